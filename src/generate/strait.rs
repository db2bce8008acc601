//! Puts a sea between the armies, with islands in it and ports on each shore.

use super::geometry::FrontLine;
use super::land::Landscape;
use super::terrain::TerrainKind;
use super::towns::GeneratedMap;
use crate::content::Side;
use crate::grid::Hex;
use crate::sort::StableSort;

/// The shortest map that has room for a strait and two shores.
pub const MIN_MAP_LENGTH: u32 = 12;

/// How many hexes the sea reaches to each side of the front.
pub fn half_width(length: u32) -> u32 {
    (length / 6).clamp(2, 7)
}

/// Floods the ground along the front. Returns the hex of a port on each island that it leaves.
pub fn cut(land: &mut Landscape, front: &FrontLine) -> Vec<Hex> {
    let geometry = land.geometry;
    let size = land.geometry.size;
    let (length, breadth) = geometry.extent();
    let middle = || size.hexes().filter(|&hex| front.depth(hex) == 1);
    let reach = half_width(length);
    // `offset` counts in quarter hexes, so this is a quarter of the map's breadth.
    let quarter = breadth as i32;
    for hex in size.hexes().filter(|&hex| front.depth(hex) <= reach) {
        land.terrain[hex] = TerrainKind::Sea;
    }

    let radius = if breadth >= 16 { reach.saturating_sub(3).min(2) } else { 0 };
    let turned = middle().any(|hex| geometry.flank_offset(geometry.mirrored(hex)) != geometry.flank_offset(hex));
    let mut ports = Vec::new();
    // On a map mirrored by a half turn, the second island is the mirror image of the first.
    let island_count = if radius == 0 {
        0
    } else if turned {
        1
    } else {
        2
    };
    for flank in [-quarter, quarter].into_iter().take(island_count) {
        let Some(centre) = middle().min_by_key(|&hex| geometry.flank_offset(hex).abs_diff(flank)) else { continue };
        let island: Vec<Hex> = size.within(centre, radius).flat_map(|hex| geometry.with_mirror(hex)).collect();
        for &hex in &island {
            land.terrain[hex] = if geometry.with_mirror(centre).any(|top| top == hex) {
                TerrainKind::Hills
            } else {
                TerrainKind::Plain
            };
        }
        let port = size.within(centre, radius).min_by_key(|&hex| geometry.flank_offset(hex).abs());
        ports.extend(port.into_iter().flat_map(|hex| geometry.with_mirror(hex)));
    }
    for hex in size.hexes().filter(|&hex| land.terrain[hex].is_sea()).collect::<Vec<_>>() {
        land.terrain[hex] = if land.count_neighbours(hex, |kind| !kind.is_sea()) > 0 {
            TerrainKind::Shallows
        } else {
            TerrainKind::Sea
        };
    }
    for &port in &ports {
        land.terrain[port] = TerrainKind::Port;
    }
    land.rivers.retain(|river| land.terrain[river[river.len() / 2]] == TerrainKind::River);
    ports
}

/// A side's ports on the strait, the most central first.
pub fn ports(map: &GeneratedMap, side: Side) -> Vec<Hex> {
    let on_strait = |&town: &Hex| map.owner(town) == Some(side) && map.front.depth(town) == map.start_depth;
    let mut ports: Vec<Hex> = map.towns.iter().copied().filter(on_strait).collect();
    // The tie-break lists the ports of both sides of a mirrored map in the same order.
    ports
        .stable_sort_by_key(|&port| (map.geometry().flank_offset(port).abs(), port.min(map.geometry().mirrored(port))));
    ports
}

/// Gives each side a port on the strait, or two on a broad map. `None` if a shore has no site for one.
pub fn place_ports(map: &mut GeneratedMap) -> Option<()> {
    let geometry = map.geometry();
    for &side in map.independent_sides() {
        let wanted = if geometry.breadth() >= 20 { 2 } else { 1 };
        for _ in ports(map, side).len()..wanted {
            let shore = geometry.size.hexes().filter(|&hex| {
                let firm = map.mainland[hex] && map.land.terrain[hex].is_firm() && !map.towns.contains(&hex);
                firm && map.owner(hex) == Some(side) && map.front.depth(hex) == map.start_depth
            });
            let room = |hex: Hex| map.towns.iter().map(|town| town.distance(hex)).fold(5, u32::min) as i32;
            let Some(site) = shore.min_by_key(|&hex| geometry.flank_offset(hex).abs() - 16 * room(hex)) else {
                continue;
            };
            for port in geometry.with_mirror(site) {
                map.land.terrain[port] = TerrainKind::Port;
                map.towns.push(port);
            }
        }
        ports(map, side).first()?;
    }
    Some(())
}
