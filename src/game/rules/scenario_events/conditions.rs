//! Whether a test holds. On a view it holds as far as that side knows, so it can tell the side nothing new.

use std::borrow::Cow;

use super::ObjectiveStatus;
use super::state::members;
use crate::content::schema::{Domain, Id, TestDef, UnitsTest};
use crate::content::{Area, UnitType};
use crate::game::{Side, State, Unit, UnitId};
use crate::grid::Hex;

/// `chance` and `every` are not tests of the position, and are left to the caller.
pub fn holds(state: &State, test: &TestDef) -> bool {
    // The tests that count units take longest, so they come last.
    holds_now(state, test)
        && holds_of_earlier_events(state, test)
        && holds_of_ground(state, test)
        && test.unit_tests().all(|(key, units)| holds_of_units(state, key, units))
        && test.all.iter().all(|inner| holds(state, inner))
        && (test.any.is_empty() || test.any.iter().any(|inner| holds(state, inner)))
        && test.not.as_ref().is_none_or(|inner| !holds(state, inner))
}

fn holds_now(state: &State, test: &TestDef) -> bool {
    let scenario = &state.scenario;
    test.turn.is_none_or(|turns| (turns.first()..=turns.last()).contains(&state.turn.0))
        && test.moving.as_ref().is_none_or(|side| scenario.side_named(side) == Some(state.active))
        && (test.sky.is_empty() || test.sky.contains(&state.weather.sky))
        && (test.difficulty.is_empty() || test.difficulty.contains(&scenario.difficulty))
}

fn holds_of_earlier_events(state: &State, test: &TestDef) -> bool {
    if let Some(event) = &test.after {
        let due = state.event_history(event).first_fired.map(|turn| turn.after(test.delay));
        if due.is_none_or(|due| due > state.turn) {
            return false;
        }
    }
    let has_status = |id: &Option<Id>, status| id.as_ref().is_none_or(|id| state.objective_status(id) == Some(status));
    test.missed.as_ref().is_none_or(|event| state.event_history(event).missed > 0)
        && test.chose.as_ref().is_none_or(|choice| state.has_chosen(choice))
        && has_status(&test.completed, ObjectiveStatus::Completed)
        && has_status(&test.failed, ObjectiveStatus::Failed)
}

fn holds_of_ground(state: &State, test: &TestDef) -> bool {
    if let Some(captured) = &test.captured {
        let Some(place) = state.places.get(&captured.place) else { return false };
        let captor = captured.by.as_ref().and_then(|id| state.scenario.side_named(id));
        let is_taken = captor.map_or(place.taken_by.contains(&true), |side| place.taken_by[side]);
        if !is_taken {
            return false;
        }
    }
    if let Some(side) = &test.side {
        let side = state.scenario.side_named(side);
        if places_to_hold(state, test).any(|hex| state.owner(hex) != side) {
            return false;
        }
    }
    test.bridge_down.is_none_or(|hex| state.board.repairs_needed(hex) > 0)
}

/// The places that a test's `hold` names.
pub fn places_to_hold<'a>(state: &'a State, test: &'a TestDef) -> impl Iterator<Item = Hex> + 'a {
    test.hold.iter().flat_map(move |location| {
        let area = state.scenario.area(location);
        let places: Vec<Hex> = area.hexes().iter().copied().filter(|hex| state.places.contains_key(hex)).collect();
        places
    })
}

fn holds_of_units(state: &State, key: &str, test: &UnitsTest) -> bool {
    let count = counted_units(state, key, test).len();
    (test.fewest()..=test.most()).contains(&count)
        && test.percent.is_none_or(|percent| percent_lost(state, test) >= percent.into())
}

/// The units that count for the test with this key, which is `units`, `sighted`, `attacked` or `lost`.
pub fn counted_units(state: &State, key: &str, test: &UnitsTest) -> Vec<UnitId> {
    let filter = UnitFilter::new(state, test);
    match key {
        "lost" => {
            let losses = state.losses.iter().filter(|loss| loss.fate.is_loss());
            losses.filter(|loss| filter.matches_type(loss.unit, loss.side, &loss.kind)).map(|loss| loss.unit).collect()
        }
        "attacked" => filter.attacked_units(),
        "sighted" => {
            let mut units = filter.units_on_map();
            units.retain(|&id| is_sighted(state, id));
            units
        }
        _ => filter.units_on_map(),
    }
}

/// A view does not know which of its own units the enemy has in sight.
fn is_sighted(state: &State, id: UnitId) -> bool {
    let Some(unit) = state.unit(id) else { return false };
    state.intel[unit.side.enemy()].spotted(id).is_some()
}

/// The share of the scenario's own units that pass the test's filter and are lost, in whole percent.
pub fn percent_lost(state: &State, test: &UnitsTest) -> usize {
    let filter = UnitFilter::new(state, test);
    let lost = counted_units(state, "lost", test).into_iter().filter(|&id| state.placement(id).is_some()).count();
    if lost == 0 {
        return 0;
    }
    let placements = state.scenario.placements.iter().zip(1..);
    let listed =
        placements.filter(|(unit, number)| filter.matches_type(UnitId(*number), unit.side, &unit.kind)).count();
    // An upgrade can bring a unit into a class or type that the scenario does not list it with.
    100 * lost / listed.max(lost)
}

/// A `UnitsTest` with its names looked up.
struct UnitFilter<'a> {
    state: &'a State,
    test: &'a UnitsTest,
    side: Option<Side>,
    /// Indices in the scenario's placements.
    group: Option<&'a [usize]>,
    area: Option<Cow<'a, Area>>,
}

impl<'a> UnitFilter<'a> {
    fn new(state: &'a State, test: &'a UnitsTest) -> Self {
        let scenario = &state.scenario;
        Self {
            state,
            test,
            side: test.side.as_ref().and_then(|id| scenario.side_named(id)),
            group: test.tag.as_ref().map(|tag| scenario.group(tag)),
            area: test.within.as_ref().map(|location| scenario.area(location)),
        }
    }

    fn includes(&self, hex: Hex) -> bool {
        self.area.as_ref().is_none_or(|area| area.contains(hex))
    }

    fn matches(&self, id: UnitId, side: Side, kind: &UnitType, domain: Domain) -> bool {
        let test = self.test;
        self.side.is_none_or(|wanted| wanted == side)
            && (test.class.is_empty() || test.class.contains(&kind.class))
            && test.domain.is_none_or(|wanted| wanted == domain)
            && self.group.is_none_or(|group| group.binary_search(&(id.0 as usize).wrapping_sub(1)).is_ok())
            && (test.kind.is_empty() || test.kind.contains(&kind.id))
    }

    /// For a unit whose transport is not known.
    fn matches_type(&self, id: UnitId, side: Side, kind: &UnitType) -> bool {
        self.matches(id, side, kind, kind.class.domain())
    }

    fn attacked_units(&self) -> Vec<UnitId> {
        let all = &self.state.scenario_events.attacked;
        // An area's hexes are sorted as the attacks are, so most of a long battle's attacks can be passed over.
        let attacks = match self.area.as_deref().map(Area::hexes) {
            Some([first, .., last]) => all.range((*first, UnitId(0))..=(*last, UnitId(u32::MAX))),
            _ => all.range(..),
        };
        let mut units = Vec::new();
        for (&(hex, id), unit) in attacks {
            if self.matches_type(id, unit.side, &unit.kind) && self.includes(hex) {
                units.push(id);
            }
        }
        units.sort_unstable();
        units.dedup();
        units
    }

    fn units_on_map(&self) -> Vec<UnitId> {
        let state = self.state;
        let passes = |unit: &&Unit| {
            self.matches(unit.id, unit.side, &unit.kind, unit.domain())
                && unit.hex().is_some_and(|hex| self.includes(hex))
        };
        // Every event is tested after every order, so the shortest list that holds all the candidates is searched.
        if let Some(tag) = &self.test.tag {
            let units = members(&state.scenario, tag).filter_map(|id| state.unit(id));
            return units.filter(passes).map(|unit| unit.id).collect();
        }
        match &self.area {
            Some(area) if area.hexes().len() < state.scenario.placements.len() => {
                let units = area.hexes().iter().flat_map(|&hex| state.units_at(hex));
                units.filter(passes).map(|unit| unit.id).collect()
            }
            _ => state.units().filter(passes).map(|unit| unit.id).collect(),
        }
    }
}
