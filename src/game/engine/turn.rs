//! The sequence of play. `PHASES` is the one list of the rules that run by themselves, and when.

use Moment::{AfterOrder, HalfTurnEnd, HalfTurnStart};

use crate::content::schema::Id;
use crate::content::schema::System::{self, Command, Logistics, Navy, Strikes};
use crate::game::model::calendar;
use crate::game::rules::classic::{bridges, entrenchment, spotting, standing_orders, supply, transport, weather};
use crate::game::rules::scenario_events::{self, TestTime};
use crate::game::rules::{arrivals, campaign, command, logistics, navy, strikes, victory};
use crate::game::{Event, PaymentReason, Phase, Side, Sim, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Moment {
    HalfTurnStart,
    /// After every order. After `end` that is once the next half-turn has started.
    AfterOrder,
    /// When the side gives `end`, before victory is decided.
    HalfTurnEnd,
}

/// A rule that runs by itself. It is given the side whose half-turn it is.
type PhaseRule = fn(&mut Sim, Side);

/// When each phase runs, the system that must be on for it, and its rule. The phases of a moment run from top to
/// bottom.
///
/// The order decides which rule gets which dice, so changing it changes how recorded games verify.
const PHASES: &[(Moment, Option<System>, PhaseRule)] = &[
    (HalfTurnStart, None, start_half_turn_and_dig_in),
    (HalfTurnStart, None, |sim, _| scenario_events::fire_due_events(sim, TestTime::HalfTurnStart)),
    (HalfTurnStart, None, arrivals::place_due_units),
    (HalfTurnStart, None, spotting::spot_for_half_turn),
    (HalfTurnStart, Some(Command), |sim, _| command::reveal_engaged_units(sim)),
    (HalfTurnStart, None, |sim, _| arrivals::finish_arrivals(sim)),
    (HalfTurnStart, None, |sim, _| spotting::update_sightings(sim)),
    (HalfTurnStart, None, |sim, _| bridges::report_changes(sim)),
    (HalfTurnStart, Some(Command), command::rest_and_reorganise),
    (HalfTurnStart, None, standing_orders::wake_near_enemies),
    (HalfTurnStart, Some(Logistics), logistics::plan_supply),
    //
    (AfterOrder, Some(Command), |sim, _| command::update_formations_and_battles(sim)),
    (AfterOrder, Some(Strikes), |sim, _| strikes::update_seen_garrisons(sim)),
    (AfterOrder, Some(Navy), |sim, _| navy::resolve_consequences(sim)),
    (AfterOrder, None, |sim, _| spotting::update_sightings(sim)),
    (AfterOrder, Some(Logistics), logistics::update_control_and_loads),
    (AfterOrder, None, |sim, _| bridges::report_changes(sim)),
    //
    (HalfTurnEnd, None, scenario_events::take_default_answers),
    (HalfTurnEnd, Some(Command), command::advance_columns),
    (HalfTurnEnd, None, standing_orders::advance_all),
    (HalfTurnEnd, Some(Navy), navy::advance_missions),
    (HalfTurnEnd, Some(Command), command::fight_assaults),
    (HalfTurnEnd, None, |sim, _| bridges::report_changes(sim)),
    (HalfTurnEnd, Some(Logistics), logistics::deliver_and_isolate),
    (HalfTurnEnd, Some(Navy), navy::repair_and_refill),
    (HalfTurnEnd, Some(Strikes), strikes::repair_places_and_stores),
    (HalfTurnEnd, None, supply::refuel_and_resupply),
    (HalfTurnEnd, Some(Strikes), strikes::rearm_from_stock),
    (HalfTurnEnd, None, |sim, _| spotting::update_sightings(sim)),
    (HalfTurnEnd, None, |sim, _| scenario_events::fire_due_events(sim, TestTime::HalfTurnEnd)),
];

fn run_phases(sim: &mut Sim, now: Moment, side: Side) {
    for &(moment, system, rule) in PHASES {
        if moment == now && system.is_none_or(|system| sim.state.scenario.has(system)) {
            rule(sim, side);
        }
    }
}

/// The scenario's events come last, so that they test the position as the players will see it. What they do can have
/// consequences of its own, so the phases run again after them.
pub(super) fn after_order(sim: &mut Sim) {
    let mut finished = Vec::new();
    loop {
        run_phases(sim, AfterOrder, sim.state.active);
        // Some phases read the events so far, and must not read them twice.
        finished.append(&mut sim.events);
        // Many orders only skip a unit, which no test can tell, so testing again would be wasted.
        if let [Event::Skipped { .. }] = finished[..] {
            break;
        }
        scenario_events::fire_due_events(sim, TestTime::AfterOrder);
        if sim.events.is_empty() {
            break;
        }
    }
    sim.events = finished;
    campaign::debrief(sim);
}

/// Carries out the order `start`.
pub(super) fn start(sim: &mut Sim) {
    let battle = match sim.state.campaign() {
        Some(_) => campaign::open(sim),
        None => Some(sim.state.scenario.id.clone()),
    };
    if let Some(battle) = battle {
        begin_battle(sim, battle);
    }
}

pub(super) fn begin_battle(sim: &mut Sim, battle: Id) {
    sim.emit(Event::BattleBegan { battle });
    let first = sim.state.scenario.first_side();
    deploy_or_begin(sim, &[first, first.enemy()]);
}

/// Starts the deployment of the first of `sides` that has one, or else turn 1.
fn deploy_or_begin(sim: &mut Sim, sides: &[Side]) {
    for &side in sides {
        let has_deployment_hexes = !sim.state.scenario.side(side).deployment.is_empty();
        if has_deployment_hexes || campaign::has_core(&sim.state, side) {
            return sim.emit(Event::HalfTurnBegan { side, phase: Phase::Deployment });
        }
    }
    begin_turn(sim, Turn(1));
}

/// Carries out the order `end`.
pub(super) fn end(sim: &mut Sim) {
    let side = sim.state.active;
    let turn = sim.state.turn;
    let enemy_follows = side == sim.state.scenario.first_side();
    if sim.state.phase == Phase::Deployment {
        let yet_to_deploy: &[Side] = if enemy_follows { &[side.enemy()] } else { &[] };
        return deploy_or_begin(sim, yet_to_deploy);
    }

    run_phases(sim, HalfTurnEnd, side);
    let out_of_time = !enemy_follows && turn.0 >= sim.state.last_turn;
    if out_of_time {
        // The victory conditions may ask for the objectives that are tested only now.
        scenario_events::settle_at_end(sim);
    }
    match victory::outcome(sim, out_of_time) {
        Some(outcome) => {
            scenario_events::settle_at_end(sim);
            sim.emit(Event::BattleEnded { outcome });
        }
        None if enemy_follows => run_phases(sim, HalfTurnStart, side.enemy()),
        None => begin_turn(sim, turn.after(1)),
    }
}

fn begin_turn(sim: &mut Sim, turn: Turn) {
    let date = calendar::date_of(&sim.state.scenario, turn);
    let weather = weather::roll(&sim.state, turn, date, &mut sim.dice);
    sim.emit(Event::TurnBegan { turn, date, weather });
    run_phases(sim, HalfTurnStart, sim.state.scenario.first_side());
}

/// Gives the move to the side. It collects its income, and its units dismount and dig in.
fn start_half_turn_and_dig_in(sim: &mut Sim, side: Side) {
    // Digging depends on which units stayed where they were, and `HalfTurnBegan` resets that.
    let digging = entrenchment::dig_all(&sim.state, side);
    sim.emit(Event::HalfTurnBegan { side, phase: Phase::Battle });

    let prestige = sim.state.scenario.side(side).income_on(sim.state.turn.0) as i32;
    if prestige > 0 {
        sim.emit(Event::Paid { side, prestige, reason: PaymentReason::Income });
    }
    transport::dismount_all(sim, side);
    sim.emit_all(digging);
}
