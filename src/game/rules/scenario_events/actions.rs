//! Carries out the actions of an event that has fired. `changes.rs` has those of `change`.

use super::{ObjectiveStatus, ScenarioEvent, TestTime, bonus_objectives, changes};
use crate::content::ResolvedEvent;
use crate::content::schema::{EventDef, Id, OrdersDef, RevealDef};
use crate::game::rules::arrivals;
use crate::game::rules::classic::{movement, spotting};
use crate::game::{Event, Fate, PaymentReason, Position, Side, Sim, State, Turn, UnitId};
use crate::grid::Hex;

pub(super) fn carry_out(sim: &mut Sim, id: &Id, event: &ResolvedEvent, time: TestTime) {
    let def = &event.def;
    say(sim, id, def);
    let mut summoned = summon_awaiting(sim, id, event);
    pay(sim, event);
    for change in &def.objective {
        let statuses = [
            (&change.add, ObjectiveStatus::Open),
            (&change.complete, ObjectiveStatus::Completed),
            (&change.fail, ObjectiveStatus::Failed),
        ];
        for (objective, status) in statuses {
            if let Some(objective) = objective {
                bonus_objectives::set_status(sim, objective, status);
            }
        }
    }
    for change in &def.change {
        changes::carry_out(sim, change);
    }
    for group in &def.withdraw {
        for unit in ids_in(&sim.state, group) {
            sim.emit(Event::Removed { unit, fate: Fate::Withdrawn });
        }
    }
    for orders in &def.order {
        give_orders(sim, orders);
    }
    summoned.extend(summon_groups(sim, def));
    // A message's units always wait for the start of a half-turn, where every unit that is due is placed.
    if time == TestTime::AfterOrder && !event.is_message() {
        place_at_once(sim, &summoned);
    }
    for reveal in &def.reveal {
        show(sim, reveal);
    }
    if let Some(side) = def.ask.as_ref().and_then(|question| sim.state.scenario.side_named(&question.to)) {
        sim.emit(ScenarioEvent::Asked { side, event: id.clone() }.into());
    }
}

pub(super) fn ids_in(state: &State, group: &Id) -> Vec<UnitId> {
    state.units_in_group(group).map(|unit| unit.id).collect()
}

fn say(sim: &mut Sim, id: &Id, def: &EventDef) {
    for side in Side::BOTH {
        let scenario = &sim.state.scenario;
        let is_told = def.say.iter().any(|say| say.to.as_ref().is_none_or(|to| scenario.side_named(to) == Some(side)));
        if is_told {
            sim.emit(ScenarioEvent::Signalled { side, message: id.clone() }.into());
        }
    }
}

fn pay(sim: &mut Sim, event: &ResolvedEvent) {
    let reason = if event.is_message() { PaymentReason::Income } else { PaymentReason::Event };
    for (side, &prestige) in &event.def.prestige {
        if let Some(side) = sim.state.scenario.side_named(side)
            && prestige != 0
        {
            sim.emit(Event::Paid { side, prestige, reason });
        }
    }
}

fn give_orders(sim: &mut Sim, orders: &OrdersDef) {
    let Some(group) = &orders.units else { return };
    for side in Side::BOTH {
        let mut units = ids_in(&sim.state, group);
        units.retain(|&unit| sim.state.belongs_to(unit, side));
        if !units.is_empty() {
            sim.emit(ScenarioEvent::OrdersGiven { side, units, orders: orders.clone().into() }.into());
        }
    }
}

/// Calls on the units that name the event in `awaits`, apart from those that its `arrive` calls on its own terms.
fn summon_awaiting(sim: &mut Sim, id: &Id, event: &ResolvedEvent) -> Vec<UnitId> {
    let state = &sim.state;
    let named: Vec<UnitId> = event.def.arrive.iter().flat_map(|arrival| ids_in(state, &arrival.tag)).collect();
    let awaits = |unit: &UnitId| state.placement(*unit).is_some_and(|listed| listed.def.awaits.as_ref() == Some(id));
    let mut units: Vec<UnitId> = state.units().map(|unit| unit.id).filter(awaits).collect();
    units.retain(|unit| !named.contains(unit));
    let turn = state.turn.after(event.message_delay.unwrap_or(0));
    units.retain(|&unit| summon(sim, unit, turn, None));
    units
}

fn summon_groups(sim: &mut Sim, def: &EventDef) -> Vec<UnitId> {
    let mut summoned = Vec::new();
    for arrival in &def.arrive {
        let turn = sim.state.turn.after(arrival.delay);
        let mut sites = arrival.at.as_ref().map_or(Vec::new(), |at| sim.state.scenario.area(at).middle_first());
        for unit in ids_in(&sim.state, &arrival.tag) {
            let hex = take_site(&sim.state, unit, &mut sites);
            if summon(sim, unit, turn, hex) {
                summoned.push(unit);
            }
        }
    }
    summoned
}

/// The first of the sites that the unit could stand on. It moves to the end of the list, so that units spread out.
fn take_site(state: &State, unit: UnitId, sites: &mut Vec<Hex>) -> Option<Hex> {
    let unit = state.unit(unit)?;
    if sites.is_empty() {
        return None;
    }
    let index = sites.iter().position(|&hex| movement::can_stand(state, unit.stats(), hex)).unwrap_or(0);
    let site = sites.remove(index);
    sites.push(site);
    Some(site)
}

/// Makes a unit due on `turn`, unless it has come already or is due sooner. Returns whether it did.
fn summon(sim: &mut Sim, unit: UnitId, turn: Turn, hex: Option<Hex>) -> bool {
    let is_sooner = match sim.unit(unit).position {
        Position::Arriving { turn: due, .. } => turn < due,
        Position::Delayed(due) => turn < due && hex.is_some(),
        _ => false,
    };
    if is_sooner {
        sim.emit(ScenarioEvent::Summoned { unit, turn, hex }.into());
    }
    is_sooner
}

fn place_at_once(sim: &mut Sim, summoned: &[UnitId]) {
    for &unit in summoned {
        if sim.state.belongs_to(unit, sim.state.active) && arrivals::place_if_due(sim, unit) {
            movement::arrive(sim, unit);
        }
    }
}

fn show(sim: &mut Sim, reveal: &RevealDef) {
    let Some(side) = sim.state.scenario.side_named(&reveal.to) else { return };
    if let Some(location) = &reveal.area {
        let hexes = sim.state.scenario.area(location).hexes().to_vec();
        spotting::look(sim, side, 0, hexes);
    }
    for unit in reveal.tag.as_ref().map_or(Vec::new(), |tag| ids_in(&sim.state, tag)) {
        if sim.state.belongs_to(unit, side.enemy()) {
            spotting::reveal(sim, unit);
        }
    }
}
