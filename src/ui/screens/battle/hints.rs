//! Which keys the bottom line of the battle map offers. They are in order of importance, since the last may not fit.

use super::intent::Intent;
use super::selection::idle_units;
use super::state::BattleState;
use crate::content::Campaign;
use crate::content::schema::Domain;
use crate::game::Phase;
use crate::game::rules::{campaign, command, logistics, navy, strikes};
use crate::ui::kit::action::Action;

type ActionHints = Vec<(Action, &'static str)>;

pub fn hints(state: &BattleState) -> ActionHints {
    if state.advisor.is_playing() {
        return vec![(Action::Back, "take back command"), (Action::Skip, "skip ahead")];
    }
    let mut hints = basic_hints(state);
    add_strike_hints(&mut hints, state);
    add_logistics_hints(&mut hints, state);
    add_online_hints(&mut hints, state);
    add_navy_hints(&mut hints, state);
    add_campaign_hints(&mut hints, state);
    add_command_hints(&mut hints, state);
    if super::question::current(&state.view).is_some() {
        hints.retain(|&(action, _)| action != Action::EndTurn);
        hints.insert(0, (Action::EndTurn, "DECIDE"));
    }
    if !state.is_decided() && !super::online_status::forbids_hints(state) {
        hints.push((Action::Hint, "hint"));
    }
    hints.extend([
        (Action::Units, "units"),
        (Action::Objectives, "objectives"),
        (Action::Threats, "threats"),
        (Action::Find, "find"),
        (Action::Zoom, "zoom"),
        (Action::Panel, "panel"),
        (Action::Log, "log"),
        (Action::Help, "help"),
    ]);
    hints
}

fn basic_hints(state: &BattleState) -> ActionHints {
    let mut hints = Vec::new();
    if state.is_decided() {
        hints.extend([(Action::Confirm, "result"), (Action::Back, "menu")]);
    } else if state.is_watching() {
        hints.extend([(Action::Skip, "skip ahead"), (Action::Back, "menu")]);
    } else if state.view.phase == Phase::Deployment {
        if !idle_units(&state.view).is_empty() {
            hints.push((Action::NextUnit, "next reserve"));
        }
        hints.extend([(Action::EndTurn, "begin the battle"), (Action::Upgrade, "upgrade")]);
    } else if state.selection.placing.is_some() {
        hints.extend([(Action::NextUnit, "next site"), (Action::Back, "cancel")]);
    } else if let Intent::Attack { approaches, .. } = state.preview.intent {
        hints.extend([(Action::Explain, "explain"), (Action::NextTarget, "next target")]);
        if approaches > 1 {
            hints.push((Action::NextApproach, "other hex"));
        }
        hints.extend([(Action::NextUnit, "next unit"), (Action::Back, "back"), (Action::Details, "details")]);
    } else if state.selection.unit.is_some() {
        hints.push((Action::NextUnit, "next"));
        if !state.preview.targets.is_empty() {
            hints.push((Action::NextTarget, "target"));
        }
        hints.extend([
            (Action::JumpToHex, "jump"),
            (Action::Orders, "orders"),
            (Action::Skip, "skip"),
            (Action::Undo, "undo"),
            (Action::EndTurn, "end turn"),
            (Action::Details, "details"),
        ]);
    } else {
        hints.extend([
            (Action::NextUnit, "next unit"),
            (Action::EndTurn, "end turn"),
            (Action::Buy, "buy"),
            (Action::Back, "menu"),
        ]);
    }
    hints
}

fn add_strike_hints(hints: &mut ActionHints, state: &BattleState) {
    let view = &state.view;
    if state.is_my_move() && state.selected_unit().is_some_and(|unit| strikes::targets(view, unit).next().is_some()) {
        hints.insert(0, (Action::Strike, "strike"));
    }
    if state.selection.unit.is_none() && view.phase == Phase::Battle {
        hints.push((Action::Paper, "newspaper"));
        if strikes::is_on(view) {
            hints.push((Action::Garrisons, "garrisons"));
        }
    }
}

fn add_logistics_hints(hints: &mut ActionHints, state: &BattleState) {
    if !logistics::is_on(&state.view) {
        return;
    }
    if state.layers.supply {
        hints.insert(1, (Action::Supply, "hide supply"));
        hints.insert(2, (Action::Logistics, "logistics"));
    } else {
        hints.insert(1, (Action::Supply, "supply"));
        hints.push((Action::Logistics, "logistics"));
    }
}

fn add_online_hints(hints: &mut ActionHints, state: &BattleState) {
    let Some(online) = &state.online else { return };
    if online.has_human_opponent() && !state.is_my_move() && !state.playback.has_pending() {
        // There is nothing to skip while a person thinks.
        hints.retain(|&(action, _)| action != Action::Skip);
    }
    let position = if state.is_my_move() { hints.len() } else { 0 };
    hints.insert(position, (Action::Leave, "lobby"));
    if !online.has_human_opponent() {
        return;
    }
    if online.unread > 0 {
        hints.insert(0, (Action::Talk, "NEW MESSAGE"));
    } else {
        hints.insert(position, (Action::Talk, "talk"));
    }
}

fn add_navy_hints(hints: &mut ActionHints, state: &BattleState) {
    if !navy::is_on(&state.view) {
        return;
    }
    let naval = [(Action::Transfer, "ship"), (Action::Missions, "missions"), (Action::Dockyard, "dockyard")];
    let position = if state.selection.unit.is_some() { hints.len() } else { hints.len().min(3) };
    hints.splice(position..position, naval);
}

fn add_campaign_hints(hints: &mut ActionHints, state: &BattleState) {
    let view = &state.view;
    if campaign::is_refitting(view, view.side()) && state.is_my_move() {
        hints.insert(1, (Action::Army, "refit the core"));
    } else if view.campaign().is_some() {
        if view.side() == Campaign::SIDE {
            hints.push((Action::Army, "core"));
        }
        hints.push((Action::Campaign, "campaign"));
    }
}

fn add_command_hints(hints: &mut ActionHints, state: &BattleState) {
    let view = &state.view;
    if !command::is_on(view) || !state.is_my_move() {
        return;
    }
    let mut own = Vec::new();
    if could_assault_instead(state) {
        own.push((Action::Assault, "assault"));
    }
    if view.battles().next().is_some() {
        own.push((Action::Battles, "battles"));
    }
    if state.selected_units().len() > 1 && command::is_strategic(view) {
        own.push((Action::Split, "split"));
    }
    if state.selection.unit.is_none() {
        own.push((Action::OrderOfBattle, "army"));
    }
    hints.splice(1..1, own);
    if state.selected_unit().is_some_and(|unit| unit.formation.is_some()) {
        hints.push((Action::Formation, "formation"));
    }
}

/// Whether Enter would have one land unit attack another without moving first.
fn could_assault_instead(state: &BattleState) -> bool {
    let Intent::Attack { forecast, route: None, .. } = &state.preview.intent else { return false };
    let is_on_land = |id| state.view.unit(id).is_some_and(|unit| unit.domain() == Domain::Land);
    let engagement = forecast.attack.likeliest();
    is_on_land(engagement.attacker.id) && is_on_land(engagement.defender.id)
}
