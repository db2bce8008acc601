//! Decides who has won, at the end of each half-turn.

use super::{arrivals, interactions};
use crate::content::schema::{Grade, Id, Measure, VictoryDef};
use crate::game::{Fate, Outcome, Side, Sim, State, Strength, UnitId};
use crate::grid::Hex;

/// The result of the battle, if it is over now that a half-turn has ended.
pub(in crate::game) fn outcome(sim: &Sim, out_of_time: bool) -> Option<Outcome> {
    let state = &sim.state;
    let has_forces = Side::BOTH.map(|side| sim.is_partly_known(side) || arrivals::has_forces(state, side));
    let has_exited = |side| state.losses.iter().any(|loss| loss.side == side && !loss.fate.is_loss());
    let is_wiped_out = Side::BOTH.map(|side| !has_forces[side] && !has_exited(side));
    // An army that has left by its exits is not beaten, but it can do no more, so the battle ends as if time were up.
    let has_withdrawn = |side: Side| !has_forces[side] && !is_wiped_out[side];
    let is_last_chance = out_of_time || Side::BOTH.into_iter().any(has_withdrawn);

    for (condition, index) in state.scenario.victory.iter().zip(0..) {
        let is_due = match condition.by_turn {
            Some(deadline) => state.turn.0 <= deadline,
            None => is_last_chance,
        };
        if !is_due {
            continue;
        }
        let winner = condition.side.as_ref().and_then(|id| state.scenario.side_named(id));
        let is_met = match winner {
            Some(side) => !is_wiped_out[side] && meets_condition(state, condition, side),
            None => is_wiped_out == [false; 2],
        };
        if is_met {
            return Some(Outcome { winner, grade: condition.grade, condition: Some(index) });
        }
    }

    let draw = Outcome { winner: None, grade: Grade::Minor, condition: None };
    let major_victory = |side| Outcome { winner: Some(side), grade: Grade::Major, condition: None };
    match is_wiped_out {
        [false, false] => is_last_chance.then_some(draw),
        [true, true] => Some(draw),
        [false, true] => Some(major_victory(Side::First)),
        [true, false] => Some(major_victory(Side::Second)),
    }
}

/// The scenario's units of a side that carry a tag.
pub fn tagged_units<'a>(state: &'a State, side: Side, tag: &'a Id) -> impl Iterator<Item = UnitId> + 'a {
    let placements = state.scenario.placements.iter().zip(1..);
    placements
        .filter(move |(unit, _)| unit.side == side && unit.def.tag.as_ref() == Some(tag))
        .map(|(_, id)| UnitId(id))
}

/// The hexes by which a victory condition wants this unit to leave the map.
pub fn exits(state: &State, unit: UnitId) -> impl Iterator<Item = Hex> {
    let placement = state.placement(unit);
    let wanted = state.scenario.victory.iter().filter_map(move |condition| {
        let placement = placement?;
        let exit = condition.exit.as_ref()?;
        let side = state.scenario.side_named(condition.side.as_ref()?)?;
        (placement.side == side && placement.def.tag.as_ref() == Some(&exit.tag)).then_some(&exit.hexes)
    });
    wanted.flatten().copied()
}

/// What a side's units are worth, without those that can never arrive.
pub fn army_value(state: &State, side: Side) -> u64 {
    let army = state.units().filter(|unit| unit.side == side && !arrivals::can_never_arrive(state, unit));
    army.map(|unit| u64::from(unit.value())).sum()
}

/// The share of their opening strength that a side's tagged units have lost, in whole percent.
/// A view counts each enemy as it was last seen.
pub fn percent_destroyed(state: &State, side: Side, tag: &Id) -> u64 {
    let mut opening = 0;
    let mut left = 0;
    for id in tagged_units(state, side, tag) {
        let full = state.placement(id).and_then(|unit| unit.def.strength).map_or(Strength::FULL, Strength::of_points);
        let is_lost = state.losses.iter().any(|loss| loss.unit == id && loss.fate.is_loss());
        let last_seen = state.viewer.and_then(|viewer| state.intel[viewer].sightings.get(&id));
        let known = state.unit(id).map(|unit| unit.strength).or(last_seen.map(|sighting| sighting.contact.toe));
        opening += u64::from(full.0);
        if !is_lost {
            left += u64::from(known.unwrap_or(full).min(full).0);
        }
    }
    ((opening - left) * 100).checked_div(opening).unwrap_or(100)
}

/// Whether `side` passes all of a condition's tests, whatever the turn.
pub fn meets_condition(state: &State, condition: &VictoryDef, side: Side) -> bool {
    holds_required_places(state, condition, side)
        && passes_unit_tests(state, condition, side)
        && condition.when.as_ref().is_none_or(|test| interactions::test_holds(state, test))
        && condition.most.is_none_or(|measure| score(state, measure, side) > score(state, measure, side.enemy()))
}

fn holds_required_places(state: &State, condition: &VictoryDef, side: Side) -> bool {
    let in_supply = condition.in_supply.then(|| interactions::in_supply_for_victory(state, side));
    let holds = |hex| state.owner(hex) == Some(side) && in_supply.as_ref().is_none_or(|in_supply| in_supply(hex));
    let objectives_held = state.objectives().filter(|&(hex, _)| holds(hex)).count();
    if condition.all_objectives && objectives_held < state.objectives().count() {
        return false;
    }
    objectives_held >= condition.objectives.into() && condition.hold.iter().all(|&hex| holds(hex))
}

/// The tests on tagged units: destroy, preserve, damage and exit.
fn passes_unit_tests(state: &State, condition: &VictoryDef, side: Side) -> bool {
    let fate = |unit| state.losses.iter().find(|loss| loss.unit == unit).map(|loss| loss.fate);
    let is_lost = |unit| fate(unit).is_some_and(Fate::is_loss);
    if let Some(test) = &condition.destroy
        && !enough_tagged(state, side.enemy(), &test.tag, test.count, is_lost)
    {
        return false;
    }
    if let Some(test) = &condition.preserve
        && !enough_tagged(state, side, &test.tag, test.count, |unit| !is_lost(unit))
    {
        return false;
    }
    if let Some(test) = &condition.damage
        && percent_destroyed(state, side.enemy(), &test.tag) < u64::from(test.percent)
    {
        return false;
    }
    let Some(test) = &condition.exit else { return true };
    enough_tagged(state, side, &test.tag, test.count, |unit| fate(unit) == Some(Fate::Exited))
}

/// Whether at least `count` of the side's units with this tag pass the test. Without a count, all of them must.
fn enough_tagged(state: &State, side: Side, tag: &Id, count: Option<u16>, passes: impl Fn(UnitId) -> bool) -> bool {
    let needed = count.map_or_else(|| tagged_units(state, side, tag).count(), usize::from);
    tagged_units(state, side, tag).filter(|&unit| passes(unit)).count() >= needed
}

fn score(state: &State, measure: Measure, side: Side) -> u64 {
    match measure {
        Measure::Objectives => state.objectives_held(side) as u64,
        Measure::Value => army_value(state, side),
    }
}
