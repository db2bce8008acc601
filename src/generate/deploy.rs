//! Draws an army up: battle groups along the front with their guns behind, aircraft at airfields.

use super::armies::GeneratedUnit;
use super::army_secrecy::ArmyLayout;
use super::terrain::{TerrainKind, TerrainSet};
use super::towns::GeneratedMap;

use crate::content::Side;
use crate::content::schema::Class;
use crate::grid::{Grid, Hex};

/// Ground units in a battle group.
const GROUP_SIZE: usize = 6;
/// How far a group spreads from its centre, and so how far apart the groups stand.
const GROUP_RADIUS: u32 = 3;

/// Where a side's aircraft can start: over its airfields, and then up to `reach` from them.
pub fn aircraft_start_hexes(map: &GeneratedMap, side: Side, reach: u32) -> Vec<Hex> {
    let size = map.geometry().size;
    let mut listed = Grid::filled(size, false);
    let fields = || map.airfields.iter().filter(|&&field| map.owner(field) == Some(side));
    (0..=reach.min(1))
        .flat_map(|radius| fields().flat_map(move |&field| size.within(field, radius)))
        .filter(|&hex| map.front.side(hex) == Some(side) && !std::mem::replace(&mut listed[hex], true))
        .collect()
}

/// How many hexes behind its group's front a class stands.
fn depth_in_group(class: Class) -> u32 {
    match class {
        Class::Artillery | Class::Launcher | Class::AirDefence | Class::AntiAircraft => 1,
        _ => 0,
    }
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
    let cover = &map.land.terrain;
    let mut free =
        Grid::from_fn(size, |hex| front.side(hex) == Some(side) && map.mainland[hex] && cover[hex].is_firm());
    // Towns between the armies have to be taken.
    map.towns.iter().filter(|&&town| map.owner(town).is_none()).for_each(|&town| free[town] = false);
    let from_goal = map.geometry().distances(&map.objectives, 1024);
    let mut ground: Vec<Hex> = size.hexes().filter(|&hex| free[hex]).collect();
    // A strong army fills its front before it forms a second echelon; a weak one keeps to what matters.
    ground.sort_by_cached_key(|&hex| {
        let astray =
            front.depth(hex).abs_diff(map.start_depth) + if front.depth(hex) < map.start_depth { 20 } else { 0 };
        let cramped = map.geometry().edge_distance(hex) == 0;
        6 * astray
            + from_goal[hex]
            + 2 * map.remoteness[hex]
            + 3 * u32::from(!map.roads.paved[hex])
            + 3 * u32::from(cramped)
            + layout.jitter(hex)
    });

    let mut hexes: Vec<Option<Hex>> = vec![None; army.len()];
    let (aircraft, mut troops): (Vec<usize>, Vec<usize>) = (0..army.len()).partition(|&unit| army[unit].flies());
    let mut air_starts = air_starts.to_vec();
    air_starts.sort_by_key(|&hex| layout.jitter(hex));
    aircraft.into_iter().zip(air_starts).for_each(|(unit, hex)| hexes[unit] = Some(hex));
    for &town in map.objectives.iter().filter(|&&town| map.owner(town) == Some(side)).take(army.len() / 10) {
        if let Some(last) = troops.iter().rposition(|&unit| army[unit].kind.is(Class::Infantry)) {
            (hexes[troops.remove(last)], free[town]) = (Some(town), false);
        }
    }

    // Arms are raised in a known order, so a concealed layout starts the groups at a random place in it.
    let shift: u32 = ground.iter().take(GROUP_SIZE).map(|&hex| layout.jitter(hex)).sum();
    let shift = shift as usize % troops.len().max(1);
    troops.rotate_left(shift);

    let centres = group_centres(map, &ground, troops.len().div_ceil(GROUP_SIZE));
    let mut order: Vec<(usize, Hex)> = troops
        .iter()
        .enumerate()
        .map(|(i, &unit)| Some((unit, *centres.get(i * centres.len() / troops.len())?)))
        .collect::<Option<_>>()?;
    order.sort_by_key(|&(unit, _)| depth_in_group(army[unit].kind.class));
    // Hexes before this one in `ground` are all taken.
    let mut spare = 0;
    for (unit, centre) in order {
        let kind = army[unit].kind;
        let depth = front.depth(centre) + depth_in_group(kind.class);
        let fits = |hex: &Hex| free[*hex] && terrain_set.can_enter(cover[*hex], kind);
        let screened = |hex: &Hex| front.depth(*hex) >= map.start_depth + depth_in_group(kind.class);
        let near = size.within(centre, GROUP_RADIUS).filter(fits).filter(screened).min_by_key(|&hex| {
            let rough = matches!(
                cover[hex],
                TerrainKind::Forest | TerrainKind::Hills | TerrainKind::Hedges | TerrainKind::Dunes
            );
            let on_foot = kind.is(Class::Infantry) && army[unit].transport.is_none();
            let exposed = if front.depth(hex) < depth { 6 } else { 0 };
            let hindered = rough != on_foot && !map.roads.paved[hex];
            5 * front.depth(hex).abs_diff(depth)
                + exposed
                + 2 * hex.distance(centre)
                + u32::from(hindered)
                + layout.jitter(hex) / 2
        });
        spare += ground[spare..].iter().take_while(|&&hex| !free[hex]).count();
        let hex = near.or_else(|| ground[spare..].iter().copied().find(fits))?;
        (hexes[unit], free[hex]) = (Some(hex), false);
    }
    hexes.into_iter().collect()
}

/// Up to `count` of the best hexes of `ground` that leave room for a group each.
fn group_centres(map: &GeneratedMap, ground: &[Hex], count: usize) -> Vec<Hex> {
    let size = map.geometry().size;
    let mut claimed = Grid::filled(size, false);
    let mut claim = |&hex: &Hex| {
        let open = !claimed[hex];
        if open {
            size.within(hex, GROUP_RADIUS).for_each(|near| claimed[near] = true);
        }
        open
    };
    ground.iter().copied().filter(&mut claim).take(count).collect()
}
