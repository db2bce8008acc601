//! Carries out a checked order, by calling its rule.

use std::collections::BTreeSet;

use super::check::CheckedOrder;
use super::{edit, turn};
use crate::game::rules::classic::{bombing, bridges, combat, movement, spotting, standing_orders, transport};
use crate::game::rules::{campaign, command, scenario_events, strikes};
use crate::game::{Event, Order, Phase, Sim, UnitId};

/// Runs the order's rule and the phases that follow every order. Returns all the events.
pub(super) fn carry_out(sim: &mut Sim, order: &Order, checked: CheckedOrder) -> Vec<Event> {
    if let Some(unit) = order.unit()
        && sim.unit(unit).standing_order.is_some()
        && !order.keeps_standing_order()
    {
        sim.emit(Event::Instructed { unit, standing: None });
    }
    execute(sim, checked);
    turn::after_order(sim);
    std::mem::take(&mut sim.events)
}

fn execute(sim: &mut Sim, checked: CheckedOrder) {
    match checked {
        CheckedOrder::Start => turn::start(sim),
        CheckedOrder::End => turn::end(sim),
        CheckedOrder::Edit(events) => edit::execute(sim, events),
        CheckedOrder::Fire(event) => {
            sim.emit(Event::Edited { dice: None });
            scenario_events::fire_by_script(sim, &event);
        }
        CheckedOrder::Certain(events) => emit_and_look_around(sim, events),
        CheckedOrder::Entry { unit, hex, layer, events } => {
            if !spotting::discover_blocker(sim, hex, layer) {
                sim.emit_all(events);
                movement::arrive(sim, unit);
            }
        }
        CheckedOrder::Landing { unit, hex, events } => transport::disembark(sim, unit, hex, events),
        CheckedOrder::Move(route) => movement::travel(sim, route),
        CheckedOrder::GoTo { unit, goal } => standing_orders::start_go_to(sim, unit, goal),
        CheckedOrder::Attack { attacker, defender } => combat::attack(sim, attacker, defender),
        CheckedOrder::Bomb { unit } => bombing::bomb(sim, unit),
        CheckedOrder::Blow { unit, hex } => bridges::blow(sim, unit, hex),
        CheckedOrder::Rebuild { unit, hex } => bridges::rebuild(sim, unit, hex),
        CheckedOrder::Jump { unit, hex } => transport::jump(sim, unit, hex),
        CheckedOrder::Command(checked) => command::execute(sim, checked),
        CheckedOrder::Strikes(checked) => strikes::execute(sim, checked),
        CheckedOrder::Campaign(checked) => {
            if let Some(battle) = campaign::advance(sim, checked) {
                turn::begin_battle(sim, battle);
            }
        }
    }
}

/// Each unit that the events concern looks around afterwards, because mounting or upgrading can change how far it sees.
fn emit_and_look_around(sim: &mut Sim, events: Vec<Event>) {
    let is_fighting = sim.state.phase == Phase::Battle;
    let subjects: BTreeSet<UnitId> = events.iter().filter_map(Event::subject).collect();
    sim.emit_all(events);
    if is_fighting {
        for unit in subjects {
            spotting::look_around(sim, unit);
        }
    }
}
