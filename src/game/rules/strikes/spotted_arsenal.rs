//! What a side sees of the weapons and magazines of a spotted unit or garrison.

use super::arsenal::{self, Counts};
use super::{Arsenal, garrison};
use crate::game::{State, Unit};

/// The arsenal that a unit's strength implies, with full magazines.
fn implied(state: &State, unit: &Unit) -> Arsenal {
    Arsenal::pro_rata(&state.scenario.catalog.weapon_catalog, &unit.kind, unit.strength, unit.kind.ammo)
}

fn is_armed(state: &State, unit: &Unit) -> bool {
    super::is_on(state) && !unit.kind.weapons.is_empty()
}

/// The unit's weapons, unless its strength implies them.
pub(in crate::game) fn uneven_weapons(state: &State, unit: &Unit) -> Option<Counts> {
    if !is_armed(state, unit) {
        return None;
    }
    let held = state.arsenal(unit);
    if held.weapons == implied(state, unit).weapons { None } else { Some(held.weapons.clone()) }
}

/// The magazines that are not full and do not let every weapon fire once. A strike needs no more than that, so the
/// others do not matter.
fn low_rounds(state: &State, held: &Arsenal, full: &Counts) -> Counts {
    let mut low = Counts::new();
    for (ammunition, needed) in arsenal::load(&state.scenario.catalog.weapon_catalog, &held.weapons, 1) {
        let rounds = held.held(&ammunition);
        if rounds < needed && full.get(&ammunition) != Some(&rounds) {
            low.insert(ammunition, rounds);
        }
    }
    low
}

pub(in crate::game) fn low_rounds_of_unit(state: &State, unit: &Unit) -> Counts {
    if !is_armed(state, unit) {
        return Counts::new();
    }
    low_rounds(state, &state.arsenal(unit), &implied(state, unit).rounds)
}

pub(super) fn low_rounds_of_garrison(state: &State, held: &Arsenal) -> Counts {
    low_rounds(state, held, &garrison::capacity(state, &held.weapons))
}

/// The arsenal of an enemy unit in a view. `None` for any other unit.
pub(super) fn as_seen(state: &State, unit: &Unit) -> Option<Arsenal> {
    if !super::is_on(state) {
        return None;
    }
    let seen = state.visible_state(unit.id)?;
    let mut arsenal = implied(state, unit);
    if let Some(weapons) = &seen.weapons {
        arsenal.weapons.clone_from(weapons);
    }
    arsenal.rounds.extend(seen.rounds.clone());
    Some(arsenal)
}
