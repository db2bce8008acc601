//! The navy's paperwork. A side that must storm the enemy's shore ships its whole army, by the usual drill. One that
//! can win by holding more than he does sends expeditions instead, and only where and when they are likely to pay.

use super::advice::{Advice, AdviceReason};
use super::expedition;
use super::plan::TurnPlan;
use crate::ai::analysis::situation::Situation;
use crate::ai::tactics::navy as drill;
use crate::content::schema::Measure;
use crate::game::rules::command;
use crate::game::rules::navy::{self, Amendment, MissionDelay, MissionKind, MissionStage, NavalMission, NavyOrder};
use crate::game::{Order, View};

/// The turns that an expedition waits for stragglers.
const STRAGGLER_TURNS: u8 = 3;

/// Whether the victory terms let it choose where to land, if at all.
pub fn chooses_landings(view: &View) -> bool {
    navy::is_on(view)
        && !command::is_strategic(view)
        && view.scenario.victory.iter().any(|terms| terms.most == Some(Measure::Objectives))
}

/// A change to the missions before anything has stirred, and then the orders of those who are on one or in dock.
pub fn next_order(situation: &Situation, plan: &TurnPlan) -> Option<Advice> {
    let view = situation.view;
    if !navy::is_on(view) {
        return None;
    }
    let usual = |order| Advice { order, reason: AdviceReason::Fallback };
    let paperwork = || match chooses_landings(view) {
        _ if drill::has_any_unit_acted(situation) => None,
        false => drill::admin_order(situation).map(usual),
        true => (view.missions(situation.side).iter().find_map(|mission| review_mission(situation, plan, mission)))
            .or_else(|| expedition::next_order(situation, plan))
            .or_else(|| drill::dockyard::prioritise_repairs(situation).map(usual)),
    };
    paperwork().or_else(|| {
        let waiting = situation.army.iter().filter(|unit| !unit.skipped && !unit.moved && situation.may_order(unit));
        waiting.filter_map(|unit| drill::mission_unit_order(situation, unit, unit.hex()?)).next().map(usual)
    })
}

/// Diverts a fleet that has been forestalled, frees one that has done its work, and recalls one that is stuck or in danger.
fn review_mission(situation: &Situation, plan: &TurnPlan, mission: &NavalMission) -> Option<Advice> {
    let view = situation.view;
    let sailing = &mission.sailing;
    if !mission.is_running() || mission.called_off.is_some() || sailing.purpose != MissionKind::Transfer {
        return None;
    }
    let advice =
        |order, reason| Some(Advice { order: Order::Navy(order), reason }).filter(|it| view.check(&it.order).is_ok());
    let recall = |reason| advice(NavyOrder::Cancel(mission.id), reason);
    let divert = |goal| {
        let change = Amendment { waypoints: Some(vec![sailing.assembly(), goal]), ..Amendment::default() };
        advice(NavyOrder::Amend(mission.id, change), AdviceReason::Expedition { goal })
    };
    let overdue = |turns| mission.since.after(turns) <= view.turn;
    match mission.stage {
        MissionStage::Assembling
            if overdue(STRAGGLER_TURNS) || !expedition::is_lane_safe(situation, plan, &sailing.lane) =>
        {
            recall(AdviceReason::LandingTooRisky)
        }
        MissionStage::Outbound if view.owner(sailing.destination()) == Some(situation.side.enemy()) => {
            expedition::alternative_beach(situation, mission)
                .and_then(divert)
                .or_else(|| recall(AdviceReason::LandingTooRisky))
        }
        MissionStage::Outbound if overdue(STRAGGLER_TURNS + 1) || mission.delay == Some(MissionDelay::NoRoom) => {
            recall(AdviceReason::LandingTooRisky)
        }
        MissionStage::Returning if sailing.troops.is_empty() => recall(AdviceReason::Landed),
        _ => None,
    }
}
