//! Draws an army up: battle groups along the front with their guns behind, aircraft at airfields.

use super::army_secrecy::Layout;
use super::country::Country;
use super::cover::{Cover, Palette};
use super::forces::Recruit;

use crate::content::Side;
use crate::content::schema::Class;
use crate::grid::{Grid, Hex};

/// Ground units in a battle group.
const GROUP: usize = 6;
/// How far a group spreads from its centre, and so how far apart the groups stand.
const SPREAD: u32 = 3;

/// Where a side's aircraft can start: over its airfields, and then up to `reach` from them.
pub fn aprons(country: &Country, side: Side, reach: u32) -> Vec<Hex> {
    let size = country.frame().size;
    let mut listed = Grid::filled(size, false);
    let fields = || country.airfields.iter().filter(|&&field| country.owner(field) == Some(side));
    (0..=reach.min(1))
        .flat_map(|radius| fields().flat_map(move |&field| size.within(field, radius)))
        .filter(|&hex| country.front.side(hex) == Some(side) && !std::mem::replace(&mut listed[hex], true))
        .collect()
}

/// How many hexes behind its group's front a class stands.
fn rank(class: Class) -> u32 {
    match class {
        Class::Artillery | Class::Launcher | Class::AirDefence | Class::AntiAircraft => 1,
        _ => 0,
    }
}

/// A hex for each unit of the army, or `None` if they do not all fit.
pub fn deploy(
    country: &Country,
    palette: &Palette,
    side: Side,
    army: &[Recruit],
    aprons: &[Hex],
    layout: &Layout,
) -> Option<Vec<Hex>> {
    let (size, front, cover) = (country.frame().size, &country.front, &country.land.cover);
    let mut free =
        Grid::from_fn(size, |hex| front.side(hex) == Some(side) && country.mainland[hex] && cover[hex].is_firm());
    // Towns between the armies have to be taken.
    country.towns.iter().filter(|&&town| country.owner(town).is_none()).for_each(|&town| free[town] = false);
    let from_goal = country.frame().distances(&country.objectives, 1024);
    let mut ground: Vec<Hex> = size.hexes().filter(|&hex| free[hex]).collect();
    // A strong army fills its front before it forms a second echelon; a weak one keeps to what matters.
    ground.sort_by_cached_key(|&hex| {
        let astray = front.depth(hex).abs_diff(country.line) + if front.depth(hex) < country.line { 20 } else { 0 };
        let cramped = country.frame().margin(hex) == 0;
        6 * astray
            + from_goal[hex]
            + 2 * country.remoteness[hex]
            + 3 * u32::from(!country.roads.paved[hex])
            + 3 * u32::from(cramped)
            + layout.jitter(hex)
    });

    let mut hexes: Vec<Option<Hex>> = vec![None; army.len()];
    let (aircraft, mut troops): (Vec<usize>, Vec<usize>) = (0..army.len()).partition(|&unit| army[unit].flies());
    let mut aprons = aprons.to_vec();
    aprons.sort_by_key(|&hex| layout.jitter(hex));
    aircraft.into_iter().zip(aprons).for_each(|(unit, hex)| hexes[unit] = Some(hex));
    for &town in country.objectives.iter().filter(|&&town| country.owner(town) == Some(side)).take(army.len() / 10) {
        if let Some(last) = troops.iter().rposition(|&unit| army[unit].kind.is(Class::Infantry)) {
            (hexes[troops.remove(last)], free[town]) = (Some(town), false);
        }
    }

    // Arms are raised in a known order, so a concealed layout starts the groups at a random place in it.
    let shift: u32 = ground.iter().take(GROUP).map(|&hex| layout.jitter(hex)).sum();
    let shift = shift as usize % troops.len().max(1);
    troops.rotate_left(shift);

    let centres = centres(country, &ground, troops.len().div_ceil(GROUP));
    let mut order: Vec<(usize, Hex)> = troops
        .iter()
        .enumerate()
        .map(|(i, &unit)| Some((unit, *centres.get(i * centres.len() / troops.len())?)))
        .collect::<Option<_>>()?;
    order.sort_by_key(|&(unit, _)| rank(army[unit].kind.class));
    // Hexes before this one in `ground` are all taken.
    let mut spare = 0;
    for (unit, centre) in order {
        let kind = army[unit].kind;
        let depth = front.depth(centre) + rank(kind.class);
        let fits = |hex: &Hex| free[*hex] && palette.admits(cover[*hex], kind);
        let screened = |hex: &Hex| front.depth(*hex) >= country.line + rank(kind.class);
        let near = size.within(centre, SPREAD).filter(fits).filter(screened).min_by_key(|&hex| {
            let rough = matches!(cover[hex], Cover::Forest | Cover::Hills | Cover::Hedges | Cover::Dunes);
            let on_foot = kind.is(Class::Infantry) && army[unit].transport.is_none();
            let exposed = if front.depth(hex) < depth { 6 } else { 0 };
            let hindered = rough != on_foot && !country.roads.paved[hex];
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
fn centres(country: &Country, ground: &[Hex], count: usize) -> Vec<Hex> {
    let size = country.frame().size;
    let mut claimed = Grid::filled(size, false);
    let mut claim = |&hex: &Hex| {
        let open = !claimed[hex];
        if open {
            size.within(hex, SPREAD).for_each(|near| claimed[near] = true);
        }
        open
    };
    ground.iter().copied().filter(&mut claim).take(count).collect()
}
