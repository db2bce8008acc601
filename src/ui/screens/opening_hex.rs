//! Where the map opens: on the viewer's troops, at the place where most of them face the enemy.

use crate::content::schema::{Class, Domain};
use crate::game::View;
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::map;

/// Of a larger army only so many units are looked at, since each is compared with all the others.
const MOST_UNITS: usize = 200;
/// Units within this many hexes of one another are on the screen together.
const NEAR: u32 = 4;

fn thinned(hexes: Vec<Hex>) -> Vec<Hex> {
    let step = hexes.len().div_ceil(MOST_UNITS).max(1);
    hexes.into_iter().step_by(step).collect()
}

/// The viewer's fighting units, or else any of its units, or else the hexes that it deploys on.
fn own_hexes(view: &View) -> Vec<Hex> {
    let units = || view.units_on_map(view.side());
    let fighters = units().filter(|(unit, _)| {
        let is_in_the_rear = matches!(unit.kind.class, Class::Store | Class::Headquarters);
        unit.kind.class.domain() == Domain::Land && !is_in_the_rear
    });
    let mut hexes: Vec<Hex> = fighters.map(|(_, hex)| hex).collect();
    if hexes.is_empty() {
        hexes.extend(units().map(|(_, hex)| hex));
    }
    if hexes.is_empty() {
        hexes.extend(&view.scenario.side(view.side()).deployment);
    }
    thinned(hexes)
}

/// The enemy's spotted units, or else its places.
fn enemy_hexes(view: &View) -> Vec<Hex> {
    let enemy = view.side().enemy();
    let mut hexes: Vec<Hex> = view.units_on_map(enemy).map(|(_, hex)| hex).collect();
    if hexes.is_empty() {
        hexes.extend(view.places.iter().filter(|(_, place)| place.side() == Some(enemy)).map(|(&hex, _)| hex));
    }
    thinned(hexes)
}

/// The hex for the cursor, and those that should be in view with it, the most important first.
pub fn choose(view: &View) -> (Hex, Vec<Hex>) {
    if view.scenario.lesson.is_some() {
        // A lesson shows the whole army, and has the player move the cursor to the front.
        let army: Vec<Hex> = view.units_on_map(view.side()).map(|(_, hex)| hex).collect();
        return (map::middle_of(&army).unwrap_or_default(), army);
    }
    let own = own_hexes(view);
    let enemies = enemy_hexes(view);
    let nearest_enemy = |hex: Hex| enemies.iter().copied().min_by_key(|enemy| enemy.distance(hex));
    let merit = |hex: Hex| {
        let crowd = own.iter().chain(&enemies).filter(|other| other.distance(hex) <= NEAR).count() as i64;
        let gap = nearest_enemy(hex).map_or(0, |enemy| enemy.distance(hex));
        crowd - 2 * i64::from(gap)
    };
    let cursor = own.iter().copied().min_by_key(|&hex| -merit(hex)).unwrap_or(map::middle(view.size()));

    let mut surroundings: Vec<Hex> = own.iter().chain(&enemies).copied().collect();
    let opponent = nearest_enemy(cursor);
    surroundings.stable_sort_by_key(|hex| (Some(*hex) != opponent, hex.distance(cursor)));
    (cursor, surroundings)
}
