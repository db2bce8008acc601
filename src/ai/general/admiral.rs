//! The navy's paperwork. A side that must storm the enemy's shore ships its whole army, by the usual drill. One that
//! can win by holding more than he does sends expeditions instead, and only where and when they are likely to pay.

use super::expedition;
use super::plan::Plan;
use super::reason::{Advice, Reason};
use crate::ai::greedy::navy as drill;
use crate::ai::greedy::situation::Situation;
use crate::content::schema::Measure;
use crate::game::navy::{self, Amendment, Delay, Mission, NavyOrder, Purpose, Stage};
use crate::game::{Order, View, command};

/// The turns that an expedition waits for stragglers.
const PATIENCE: u8 = 3;

/// Whether the victory terms let it choose where to land, if at all.
pub fn picks_its_ground(view: &View) -> bool {
    navy::is_on(view)
        && !command::is_strategic(view)
        && view.scenario.victory.iter().any(|terms| terms.most == Some(Measure::Objectives))
}

/// A change to the missions before anything has stirred, and then the orders of those who are on one or in dock.
pub fn next(situation: &Situation, plan: &Plan) -> Option<Advice> {
    let view = situation.view;
    if !navy::is_on(view) {
        return None;
    }
    let usual = |order| Advice { order, reason: Reason::Drill };
    let paperwork = || match picks_its_ground(view) {
        _ if drill::has_stirred(situation) => None,
        false => drill::next(situation).map(usual),
        true => (view.missions(situation.side).iter().find_map(|mission| review(situation, plan, mission)))
            .or_else(|| expedition::next(situation, plan))
            .or_else(|| drill::dockyard::rank(situation).map(usual)),
    };
    paperwork().or_else(|| {
        let waiting = situation.army.iter().filter(|unit| !unit.skipped && !unit.moved && situation.may_order(unit));
        waiting.filter_map(|unit| drill::decide(situation, unit, unit.hex()?)).next().map(usual)
    })
}

/// Diverts a fleet that has been forestalled, frees one that has done its work, and recalls one that is stuck or in danger.
fn review(situation: &Situation, plan: &Plan, mission: &Mission) -> Option<Advice> {
    let (view, sailing) = (situation.view, &mission.sailing);
    if !mission.is_running() || mission.called_off.is_some() || sailing.purpose != Purpose::Transfer {
        return None;
    }
    let advice =
        |order, reason| Some(Advice { order: Order::Navy(order), reason }).filter(|it| view.check(&it.order).is_ok());
    let recall = |reason| advice(NavyOrder::Cancel(mission.id), reason);
    let divert = |goal| {
        let change = Amendment { waypoints: Some(vec![sailing.assembly(), goal]), ..Amendment::default() };
        advice(NavyOrder::Amend(mission.id, change), Reason::Expedition { goal })
    };
    let overdue = |turns| mission.since.after(turns) <= view.turn;
    match mission.stage {
        Stage::Assembling if overdue(PATIENCE) || !expedition::is_open(situation, plan, &sailing.lane) => {
            recall(Reason::Perilous)
        }
        Stage::Outbound if view.owner(sailing.destination()) == Some(situation.side.enemy()) => {
            expedition::diversion(situation, mission).and_then(divert).or_else(|| recall(Reason::Perilous))
        }
        Stage::Outbound if overdue(PATIENCE + 1) || mission.delay == Some(Delay::NoRoom) => recall(Reason::Perilous),
        Stage::Returning if sailing.troops.is_empty() => recall(Reason::Landed),
        _ => None,
    }
}
