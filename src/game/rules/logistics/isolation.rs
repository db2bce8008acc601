//! What happens to units that are cut off: a period of grace, then attrition and surrender.

use std::collections::BTreeSet;

use super::hex_control::land_units;
use super::planning::stop_event;
use super::{LogisticsEvent, SupplyLine, SupplyNetwork, unit_stats};
use crate::content::schema::Trait;
use crate::game::model::calendar;
use crate::game::rules::classic::combat;
use crate::game::{Event, Fate, Side, Sim, State, Strength, Turn, Unit, UnitId};

/// Hundredths of a percent, in which chances of surrender are exact.
const CERTAIN: u32 = 10_000;

/// The risks to an isolated unit if nothing changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IsolationRisk {
    pub since: Turn,
    /// How many more of its half-turns end safely, counting one in progress.
    pub grace: u16,
    /// The turn of its next check, to which the chances apply.
    pub check: Turn,
    /// In percent.
    pub attrition: u8,
    /// In hundredths of a percent: if attrition spares it, and if attrition strikes.
    pub surrender: [u32; 2],
}

impl IsolationRisk {
    /// The chance, from 0 to 1, that it surrenders at that check.
    pub fn chance_of_surrender(&self) -> f64 {
        let struck = f64::from(self.attrition) / 100.0;
        let [spared, worn] = self.surrender.map(f64::from);
        ((1.0 - struck) * spared + struck * worn) / f64::from(CERTAIN)
    }
}

/// The turn on which the unit became isolated. A view knows it of spotted enemies too.
pub fn isolated_since(state: &State, unit: &Unit) -> Option<Turn> {
    match state.visible_state(unit.id) {
        Some(seen) => seen.isolated,
        None => state.account(unit).isolated,
    }
}

/// The first turn on which an isolated unit is past its grace, and so fights worse.
pub fn weakened_from(state: &State, unit: &Unit) -> Option<Turn> {
    if !unit_stats::is_served(state, unit) {
        return None;
    }
    Some(isolated_since(state, unit)?.after(state.rules().isolation.grace).after(1))
}

pub fn is_weakened(state: &State, unit: &Unit) -> bool {
    weakened_from(state, unit).is_some_and(|from| state.turn >= from)
}

fn after_attrition(state: &State, toe: Strength) -> Strength {
    Strength(toe.0.saturating_sub(Strength::FULL.0 / 100 * u16::from(state.rules().isolation.attrition_loss)))
}

fn surrender_chance(state: &State, unit: &Unit, toe: Strength) -> u32 {
    let rules = &state.rules().isolation;
    let quality = u32::from(unit_stats::quality(state, unit));
    if unit.kind.has(Trait::NeverSurrenders) {
        return 0;
    }
    if u32::from(toe.0) < u32::from(rules.collapse).saturating_sub(quality) * 100 {
        return CERTAIN;
    }
    let fanatic = unit.kind.has(Trait::Fanatic) || unit.kind.has(Trait::Paradrop);
    let resolve = if fanatic { rules.fanatic_resolve } else { rules.resolve };
    CERTAIN.saturating_sub(u32::from(resolve) * quality * 100 + u32::from(toe.0))
}

/// Returns `None` unless the unit is isolated.
pub fn isolation_risk(state: &State, unit: &Unit) -> Option<IsolationRisk> {
    let rules = &state.rules().isolation;
    let since = state.account(unit).isolated?;
    let hex = unit.hex()?;
    let next_end = calendar::next_end_of_half_turn(state, unit.side);
    let check = next_end.max(since.after(rules.grace).after(1));
    let modifier = u32::from(state.terrain(hex).attrition.unwrap_or(1));
    let attrition = (u32::from(rules.attrition_chance) * u32::from(check.0 - since.0) * modifier).min(100) as u8;
    let surrender =
        [unit.strength, after_attrition(state, unit.strength)].map(|toe| surrender_chance(state, unit, toe));
    Some(IsolationRisk { since, grace: check.0 - next_end.0, check, attrition, surrender })
}

/// Reports where the line that the side believes in is really cut, so that the player sees why the unit is isolated.
fn report_real_breaks(believed: &SupplyNetwork, truth: &SupplyNetwork, unit: &Unit) -> Vec<Event> {
    let stop = |to, path: &[_]| stop_event(&truth.costs, to, path);
    let rear = |store: UnitId| stop(store, believed.strategic(believed.state().unit(store)?)?.path());
    match believed.line(unit) {
        Some(SupplyLine::Headquarters { tactical, depot, dump }) => match stop(unit.id, &tactical.path) {
            Some(report) => vec![report],
            None => ([depot, dump].into_iter().flatten())
                .filter_map(|link| stop(tactical.headquarters, &link.path).or_else(|| rear(link.store)))
                .collect(),
        },
        Some(SupplyLine::Fallback { depot, dump }) => {
            [depot, dump].into_iter().flatten().filter_map(|way| stop(unit.id, &way.path)).collect()
        }
        None => rear(unit.id).into_iter().collect(),
    }
}

/// The events that isolate and relieve the side's units, going by the true state.
pub(super) fn update_isolated(truth: &SupplyNetwork, view: &State) -> Vec<Event> {
    let state = truth.state();
    let side = truth.costs.side;
    let mut believed = None;
    let mut events = Vec::new();
    let mut reported: BTreeSet<_> =
        state.side_logistics(side).stops.iter().filter(|&(_, &turn)| turn == state.turn).map(|(&hex, _)| hex).collect();
    for (unit, _) in state.units_on_map(side) {
        let was_isolated = state.account(unit).isolated.is_some();
        let cut_off = truth.is_cut_off(unit);
        if cut_off {
            let believed = believed.get_or_insert_with(|| SupplyNetwork::of(view, side));
            let is_news = |report: &Event| matches!(report, Event::Logistics(LogisticsEvent::Stopped { hex, .. }) if reported.insert(*hex));
            events.extend(report_real_breaks(believed, truth, unit).into_iter().filter(is_news));
        }
        if cut_off && !was_isolated {
            events.push(LogisticsEvent::Isolated { unit: unit.id }.into());
        } else if was_isolated && !cut_off {
            events.push(LogisticsEvent::Relieved { unit: unit.id }.into());
        }
    }
    events
}

pub(super) fn roll_attrition_and_surrender(sim: &mut Sim, side: Side) {
    let at_risk =
        land_units(&sim.state, side).filter_map(|(unit, _)| Some((unit.clone(), isolation_risk(&sim.state, unit)?)));
    for (unit, risk) in at_risk.filter(|(_, risk)| risk.grace == 0).collect::<Vec<_>>() {
        let struck = sim.dice.percent(risk.attrition);
        if struck {
            sim.emit(Event::Logistics(LogisticsEvent::Withered {
                unit: unit.id,
                toe: after_attrition(&sim.state, unit.strength),
            }));
        }
        if sim.dice.chance(risk.surrender[usize::from(struck)], CERTAIN) {
            combat::eliminate(sim, &unit, Fate::Surrendered);
        } else if sim.unit(unit.id).strength == Strength(0) {
            combat::eliminate(sim, &unit, Fate::Destroyed);
        }
    }
}
