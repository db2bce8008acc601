//! Keeps arsenals and casualty records in line with events that know nothing of them. See `engine/bookkeeping.rs`.

use std::sync::Arc;

use super::casualties::{TallyColumn, shortfall};
use super::{Arsenal, Casualties, is_on, targeting};
use crate::content::UnitType;
use crate::game::{Event, Fate, State, Strength, Unit, UnitId};
use crate::grid::Hex;

const LOST: TallyColumn = |tally| &mut tally.lost;
const WITHDRAWN: TallyColumn = |tally| &mut tally.withdrawn;

/// The fields of a unit that its arsenal depends on.
pub(in crate::game) struct UnitSnapshot {
    pub kind: Arc<UnitType>,
    pub strength: Strength,
    pub ammo: u16,
}

impl UnitSnapshot {
    pub fn of(unit: &Unit) -> Self {
        Self { kind: unit.kind.clone(), strength: unit.strength, ammo: unit.stocks.ammo }
    }
}

pub(in crate::game) fn before_event(state: &mut State, event: &Event) {
    match *event {
        Event::Removed { unit, fate } => {
            state.strikes.store_damage.remove(&unit);
            if let Some(unit) = state.unit(unit).cloned() {
                update_arsenal_and_record(state, &unit, &UnitSnapshot::of(&unit), Some(fate));
            }
        }
        // A view learns of some of the enemy's losses only by spotting the weakened unit.
        Event::Sighted { side, ref contact, .. } if state.viewer.is_some() => {
            if let Some(known) = state.unit(contact.unit)
                && known.side != side
                && contact.toe < known.strength
            {
                let before = UnitSnapshot::of(known);
                let weakened = Unit { strength: contact.toe, ..known.clone() };
                update_arsenal_and_record(state, &weakened, &before, None);
            }
        }
        Event::Bought { side, unit, ref model, ref nation, .. } if is_on(state) => {
            let catalog = &state.scenario.catalog;
            if let Some(kind) = catalog.unit_type(model.as_str())
                && let Some(nation) = catalog.nation_named(nation.as_str())
                && !kind.weapons.is_empty()
            {
                let arsenal = Arsenal::full(&catalog.weapon_catalog, kind);
                state.strikes.record(side, nation).issue(&arsenal);
                state.strikes.arsenals[side].insert(unit, arsenal);
            }
        }
        Event::Captured { hex, .. } | Event::Bombed { hex, wrecked: true, .. } => capture_garrison(state, hex),
        _ => {}
    }
}

/// Follows losses, replacements, resupply and upgrades.
pub(in crate::game) fn after_unit_change(state: &mut State, id: UnitId, before: &UnitSnapshot) {
    let Some(unit) = state.unit(id) else { return };
    if unit.strength != before.strength || unit.stocks.ammo > before.ammo || unit.kind != before.kind {
        let unit = unit.clone();
        update_arsenal_and_record(state, &unit, before, None);
    }
}

/// `fate` is given if the unit is leaving play.
fn update_arsenal_and_record(state: &mut State, unit: &Unit, before: &UnitSnapshot, fate: Option<Fate>) {
    let is_known = state.knows(unit.side);
    let old = state.strikes.arsenals[unit.side].remove(&unit.id).unwrap_or_else(|| state.pro_rata(before));
    let mut new = if fate.is_some() { Arsenal::default() } else { arsenal_after_change(state, unit, before, &old) };
    if !is_known {
        // A view sees an enemy lose weapons, but not rounds.
        new.rounds.clone_from(&old.rounds);
    }

    let casualties = if is_on(state) && !targeting::is_hull(unit) {
        Casualties::of_crews(&state.scenario, &shortfall(&old.weapons, &new.weapons))
    } else {
        let strength_left = if fate.is_some() { 0 } else { unit.strength.0 };
        Casualties::of_men(&state.scenario, &unit.kind, Strength(before.strength.0.saturating_sub(strength_left)))
    };
    let record = state.strikes.record(unit.side, unit.nation);
    if matches!(fate, Some(Fate::Disbanded | Fate::Exited | Fate::Withdrawn)) || unit.kind != before.kind {
        record.record_change(&old, &new, WITHDRAWN);
    } else {
        record.record_change(&old, &new, LOST);
        record.units_lost += u32::from(fate.is_some());
        if fate == Some(Fate::Surrendered) {
            record.add_casualties(Casualties { prisoners: casualties.military().total(), ..Default::default() });
        } else {
            record.add_casualties(casualties);
        }
    }
    if is_known && !new.weapons.is_empty() {
        state.strikes.arsenals[unit.side].insert(unit.id, new);
    }
}

fn arsenal_after_change(state: &State, unit: &Unit, before: &UnitSnapshot, old: &Arsenal) -> Arsenal {
    if unit.kind != before.kind {
        let mut new = state.pro_rata(&UnitSnapshot::of(unit));
        // An upgrade makes no scarce rounds.
        for (id, rounds) in &mut new.rounds {
            if state.scenario.catalog.weapon_catalog.is_scarce(id) {
                *rounds = old.held(id).min(*rounds);
            }
        }
        return new;
    }
    let mut full =
        state.pro_rata(&UnitSnapshot { kind: unit.kind.clone(), strength: Strength::FULL, ammo: unit.kind.ammo });
    // Scarce rounds come only by the event `Rearmed`.
    full.rounds.retain(|id, _| !state.scenario.catalog.weapon_catalog.is_scarce(id));
    let ammo_gained = unit.stocks.ammo.saturating_sub(before.ammo);
    let ammo_missing = unit.kind.ammo.saturating_sub(before.ammo);
    let mut new = old.clone();
    new.follow_strength(&full, before.strength, unit.strength);
    new.refill(&full, ammo_gained, ammo_missing);
    new
}

/// A garrison is lost with its place, and its crews are taken prisoner.
fn capture_garrison(state: &mut State, hex: Hex) {
    let Some(mut garrison) = state.strikes.garrisons.remove(&hex) else { return };
    let Some((side, nation)) = state.places.get(&hex).and_then(|place| place.owner) else { return };
    if !state.knows(side) {
        garrison.rounds.clear();
    }
    let prisoners = Casualties::of_crews(&state.scenario, &garrison.weapons).military().total();
    let record = state.strikes.record(side, nation);
    record.record_change(&garrison, &Arsenal::default(), LOST);
    record.add_casualties(Casualties { prisoners, ..Default::default() });
}
