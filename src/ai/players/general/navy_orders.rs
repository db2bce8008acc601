//! The general's naval missions.
//!
//! A side that must capture the enemy's shore to win ships its whole army, by the shared tactics. A side that can win
//! by holding more objectives sends expeditions instead, and only where they are likely to succeed.

use super::advice::{Advice, AdviceReason};
use super::cache::SearchCache;
use super::expedition;
use super::plan::TurnPlan;
use crate::ai::analysis::overview::BattleOverview;
use crate::ai::tactics::navy as shared;
use crate::content::schema::{Domain, Measure};
use crate::game::rules::command;
use crate::game::rules::navy::{self, Amendment, MissionDelay, MissionKind, MissionStage, NavalMission, NavyOrder};
use crate::game::{Order, Unit, View};

/// How many turns an expedition waits for late units.
const STRAGGLER_TURNS: u8 = 3;

/// Whether the victory conditions let the side choose where to land, and whether to land at all.
pub fn chooses_landings(view: &View) -> bool {
    navy::is_on(view)
        && !command::is_strategic(view)
        && view.scenario.victory.iter().any(|terms| terms.most == Some(Measure::Objectives))
}

/// Changes to the missions, before any unit has acted. After those, orders to the units that are on a mission or
/// need a port.
pub fn next_order(overview: &BattleOverview, plan: &TurnPlan, cache: &SearchCache) -> Option<Advice> {
    if !navy::is_on(overview.view) {
        return None;
    }
    if !shared::has_any_unit_acted(overview)
        && let Some(advice) = admin_order(overview, plan)
    {
        return Some(advice);
    }
    let mut waiting = overview.army.iter().filter(|unit| !unit.skipped && !unit.moved && overview.may_order(unit));
    waiting.find_map(|unit| unit_order(overview, cache, unit)).map(Advice::fallback)
}

fn unit_order(overview: &BattleOverview, cache: &SearchCache, unit: &Unit) -> Option<Order> {
    let here = unit.hex()?;
    if unit.domain() != Domain::Sea || overview.view.mission_of(unit).is_some() {
        return shared::mission_unit_order(overview, unit, here);
    }
    // Looking for a port searches the whole sea, and a ship that waits for its turn would ask before every order.
    let key = (unit.id, unit.fired);
    if cache.ships_needing_no_port.borrow().contains(&key) {
        return None;
    }
    let order = shared::mission_unit_order(overview, unit, here);
    if order.is_none() {
        cache.ships_needing_no_port.borrow_mut().insert(key);
    }
    order
}

fn admin_order(overview: &BattleOverview, plan: &TurnPlan) -> Option<Advice> {
    if !chooses_landings(overview.view) {
        return shared::admin_order(overview).map(Advice::fallback);
    }
    for mission in overview.view.missions(overview.side) {
        if let Some(advice) = review_mission(overview, plan, mission) {
            return Some(advice);
        }
    }
    if let Some(order) = shared::ordered_landings::next_transfer(overview) {
        return Some(Advice::fallback(order));
    }
    if let Some(advice) = expedition::next_order(overview, plan) {
        return Some(advice);
    }
    shared::dockyard::prioritise_repairs(overview).map(Advice::fallback)
}

/// Diverts a transfer whose beach the enemy has taken first. Cancels one that is finished, stuck or in danger.
fn review_mission(overview: &BattleOverview, plan: &TurnPlan, mission: &NavalMission) -> Option<Advice> {
    let view = overview.view;
    let sailing = &mission.sailing;
    if !mission.is_running() || mission.called_off.is_some() || sailing.purpose != MissionKind::Transfer {
        return None;
    }
    // Troops that the scenario has sent to a beach go there, whatever the risk.
    if sailing.troops.iter().any(|&unit| view.computer_orders(unit).is_some()) {
        return None;
    }
    let advise = |order, reason| Some(Advice { order: overview.if_legal(Order::Navy(order))?, reason });
    let cancel = |reason| advise(NavyOrder::Cancel(mission.id), reason);
    let divert = |goal| {
        let change = Amendment { waypoints: Some(vec![sailing.assembly(), goal]), ..Amendment::default() };
        advise(NavyOrder::Amend(mission.id, change), AdviceReason::Expedition { goal })
    };
    let has_waited = |turns| mission.since.after(turns) <= view.turn;

    match mission.stage {
        MissionStage::Assembling
            if has_waited(STRAGGLER_TURNS) || !expedition::is_lane_safe(overview, plan, &sailing.lane) =>
        {
            cancel(AdviceReason::LandingTooRisky)
        }
        MissionStage::Outbound if view.owner(sailing.destination()) == Some(overview.side.enemy()) => {
            let diversion = expedition::alternative_beach(overview, mission).and_then(divert);
            diversion.or_else(|| cancel(AdviceReason::LandingTooRisky))
        }
        MissionStage::Outbound if has_waited(STRAGGLER_TURNS + 1) || mission.delay == Some(MissionDelay::NoRoom) => {
            cancel(AdviceReason::LandingTooRisky)
        }
        MissionStage::Returning if sailing.troops.is_empty() => cancel(AdviceReason::Landed),
        _ => None,
    }
}
