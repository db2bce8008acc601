//! Chooses an army's starting hexes: battle groups along the front with their guns behind, and aircraft at airfields.

use super::armies::GeneratedUnit;
use super::army_secrecy::ArmyLayout;
use super::terrain::{TerrainKind, TerrainSet};
use super::towns::GeneratedMap;

use crate::content::Side;
use crate::content::schema::Class;
use crate::grid::{Grid, Hex};
use crate::sort::StableSort;

/// Ground units in a battle group.
const GROUP_SIZE: usize = 6;
/// How far a group spreads from its centre, and so how far apart the groups stand.
const GROUP_RADIUS: u32 = 3;

/// The hexes where a side's aircraft can start: its airfields, and then their neighbours if `reach` allows.
pub fn aircraft_start_hexes(map: &GeneratedMap, side: Side, reach: u32) -> Vec<Hex> {
    let size = map.geometry().size;
    let mut listed = Grid::filled(size, false);
    let mut hexes = Vec::new();
    for radius in 0..=reach.min(1) {
        for &airfield in map.airfields.iter().filter(|&&airfield| map.owner(airfield) == Some(side)) {
            for hex in size.within(airfield, radius) {
                if map.front.side(hex) == Some(side) && !listed[hex] {
                    listed[hex] = true;
                    hexes.push(hex);
                }
            }
        }
    }
    hexes
}

/// How many hexes behind its group's front a class stands.
fn depth_in_group(class: Class) -> u32 {
    match class {
        Class::Artillery | Class::Launcher | Class::AirDefence | Class::AntiAircraft => 1,
        _ => 0,
    }
}

/// How poor a hex is as a starting position. A large army fills its front before it forms a second line, and a small
/// one stays near the objectives.
fn start_penalty(map: &GeneratedMap, hex: Hex, to_objective: u32) -> u32 {
    let depth = map.front.depth(hex);
    let too_far_forward = if depth < map.start_depth { 20 } else { 0 };
    let off_line = depth.abs_diff(map.start_depth) + too_far_forward;
    let off_road = u32::from(!map.roads.paved[hex]);
    let on_edge = u32::from(map.geometry().edge_distance(hex) == 0);
    6 * off_line + to_objective + 2 * map.remoteness[hex] + 3 * off_road + 3 * on_edge
}

/// How poor a hex is for a unit of the group around `centre`.
fn group_penalty(map: &GeneratedMap, unit: &GeneratedUnit, hex: Hex, centre: Hex) -> u32 {
    let wanted_depth = map.front.depth(centre) + depth_in_group(unit.kind.class);
    let depth = map.front.depth(hex);
    let exposed = if depth < wanted_depth { 6 } else { 0 };
    // Infantry on foot prefers rough terrain, and all other units prefer open terrain. A road suits both.
    let is_rough = matches!(
        map.land.terrain[hex],
        TerrainKind::Forest | TerrainKind::Hills | TerrainKind::Hedges | TerrainKind::Dunes
    );
    let is_on_foot = unit.kind.is(Class::Infantry) && unit.transport.is_none();
    let is_unsuited = is_rough != is_on_foot && !map.roads.paved[hex];
    5 * depth.abs_diff(wanted_depth) + exposed + 2 * hex.distance(centre) + u32::from(is_unsuited)
}

/// A hex for each unit of the army, or `None` if they do not all fit.
pub fn deploy(
    map: &GeneratedMap,
    terrain_set: &TerrainSet,
    side: Side,
    army: &[GeneratedUnit],
    air_starts: &[Hex],
    layout: &ArmyLayout,
) -> Option<Vec<Hex>> {
    let size = map.geometry().size;
    let front = &map.front;
    let terrain = &map.land.terrain;
    let mut free =
        Grid::from_fn(size, |hex| front.side(hex) == Some(side) && map.mainland[hex] && terrain[hex].is_firm());
    // No unit starts in a neutral town.
    for &town in &map.towns {
        if map.owner(town).is_none() {
            free[town] = false;
        }
    }
    let to_objective = map.geometry().distances(&map.objectives, 1024);
    let mut ground: Vec<Hex> = size.hexes().filter(|&hex| free[hex]).collect();
    ground.stable_sort_by_key(|&hex| start_penalty(map, hex, to_objective[hex]) + layout.jitter(hex));

    let mut hexes: Vec<Option<Hex>> = vec![None; army.len()];
    let (aircraft, mut troops): (Vec<usize>, Vec<usize>) = (0..army.len()).partition(|&unit| army[unit].flies());
    let mut air_starts = air_starts.to_vec();
    air_starts.stable_sort_by_key(|&hex| layout.jitter(hex));
    for (unit, hex) in aircraft.into_iter().zip(air_starts) {
        hexes[unit] = Some(hex);
    }
    // Up to a tenth of the army, all infantry, starts on the side's own objectives.
    for &town in map.objectives.iter().filter(|&&town| map.owner(town) == Some(side)).take(army.len() / 10) {
        if let Some(last) = troops.iter().rposition(|&unit| army[unit].kind.is(Class::Infantry)) {
            hexes[troops.remove(last)] = Some(town);
            free[town] = false;
        }
    }

    // An army lists its classes in a known order, so a concealed layout starts at a random point in that order.
    let shift: u32 = ground.iter().take(GROUP_SIZE).map(|&hex| layout.jitter(hex)).sum();
    let shift = shift as usize % troops.len().max(1);
    troops.rotate_left(shift);

    let centres = group_centres(map, &ground, troops.len().div_ceil(GROUP_SIZE));
    let mut order: Vec<(usize, Hex)> = Vec::new();
    for (index, &unit) in troops.iter().enumerate() {
        let centre = centres.get(index * centres.len() / troops.len())?;
        order.push((unit, *centre));
    }
    order.stable_sort_by_key(|&(unit, _)| depth_in_group(army[unit].kind.class));
    // All the hexes of `ground` before this index are taken.
    let mut spare = 0;
    for (unit, centre) in order {
        let kind = army[unit].kind;
        let fits = |hex: &Hex| free[*hex] && terrain_set.can_enter(terrain[*hex], kind);
        let is_far_enough_back = |hex: &Hex| front.depth(*hex) >= map.start_depth + depth_in_group(kind.class);
        let in_group = size.within(centre, GROUP_RADIUS).filter(fits).filter(is_far_enough_back);
        let near = in_group.min_by_key(|&hex| group_penalty(map, &army[unit], hex, centre) + layout.jitter(hex) / 2);
        spare += ground[spare..].iter().take_while(|&&hex| !free[hex]).count();
        let hex = near.or_else(|| ground[spare..].iter().copied().find(fits))?;
        hexes[unit] = Some(hex);
        free[hex] = false;
    }
    hexes.into_iter().collect()
}

/// Up to `count` of the best hexes of `ground`, far enough apart that each has room for a group.
fn group_centres(map: &GeneratedMap, ground: &[Hex], count: usize) -> Vec<Hex> {
    let size = map.geometry().size;
    let mut claimed = Grid::filled(size, false);
    let mut chosen = Vec::new();
    for &hex in ground {
        if chosen.len() == count {
            break;
        }
        if !claimed[hex] {
            chosen.push(hex);
            for near in size.within(hex, GROUP_RADIUS) {
                claimed[near] = true;
            }
        }
    }
    chosen
}
