//! The line under the map, which says what Enter would do.

use super::group::GroupIntent;
use super::intent::Intent;
use super::selection::{Placing, stack_of};
use super::state::BattleState;
use super::{ambush_warning, online_status};
use crate::content::Campaign;
use crate::game::{Phase, Refusal, Unit};
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::map::has_work;
use crate::ui::text::words;

pub fn prompt(state: &BattleState, keymap: &Keymap) -> Row {
    let view = &state.view;
    let key = |action| Row::new().bold(keymap.key_name(action), theme::ACCENT);
    if view.is_between_battles() && view.side() == Campaign::SIDE {
        return Row::new().faint("The battle is over. ").then(key(Action::Confirm)).coloured(": go on", theme::ACCENT);
    }
    if view.phase == Phase::Deployment && state.selection.placing.is_none() && state.is_my_move() {
        let row = key(Action::Confirm).text(" moves a unit in the lit zone. ");
        return row.then(key(Action::EndTurn)).text(" begins the battle, and shows the enemy.");
    }
    if view.is_over() {
        return Row::new().faint("The battle is over.");
    }
    if state.is_watching() {
        return online_status::waiting_line(state);
    }
    intent_prompt(state, keymap)
}

fn enter(effect: impl std::fmt::Display) -> Row {
    Row::new().enter_hint(effect)
}

fn intent_prompt(state: &BattleState, keymap: &Keymap) -> Row {
    let view = &state.view;
    let place = words::place(view, state.cursor());
    match &state.preview.intent {
        Intent::Nothing => enter("next unit"),
        Intent::Select(id) if view.unit(*id).is_some_and(|unit| stack_of(view, unit).len() > 1) => {
            enter("select the stack")
        }
        Intent::Select(id) => enter(format!("select {}", words::unit(view, *id))),
        Intent::Orders if state.selected_unit().is_some_and(|unit| has_work(view, unit)) => {
            Row::new().text("Move the cursor to a lit hex or a target. ").enter_hint("other orders")
        }
        Intent::Orders => {
            let key = keymap.key_name(Action::NextUnit);
            Row::new().faint(format!("It has done what it can. {key} selects the next unit."))
        }
        Intent::Move(route) | Intent::Attack { route: Some(route), .. } if route.remembered_enemy.is_some() => {
            let risk = ambush_warning::describe_risk(view, route).unwrap_or_default();
            Row::new().coloured(format!("{risk}. "), theme::BAD).enter_hint("risk an ambush")
        }
        Intent::Move(route) if route.mounted => enter(format!("ride to {place}")),
        Intent::Move(_) => enter(format!("move to {place}")),
        Intent::Attack { route, forecast, .. } => {
            let defender = forecast.attack.likeliest().defender.id;
            let target = if forecast.is_against_stack() { "the stack" } else { words::unit(view, defender) };
            match route.as_ref().and_then(|route| route.path.last()) {
                Some(hex) => enter(format!("move to {hex} and attack {target}")),
                None => enter(format!("attack {target}")),
            }
        }
        Intent::Command(intent) => group_prompt(state, intent),
        Intent::Give(_, verb) => enter(format!("{verb} at {place}")),
        Intent::Refused(_) if is_redeploying_from_cursor(state) => {
            Row::new().text("Choose a lit hex for it, or leave it here with Esc.")
        }
        Intent::Refused(refusal @ Refusal::OutOfReach(_)) => {
            let advice = format!("{}: march there", keymap.key_name(Action::GoTo));
            Row::new().faint(format!("{refusal}. ")).coloured(advice, theme::ACCENT)
        }
        Intent::Refused(refusal) => Row::new().faint(words::sentence(refusal)),
    }
}

/// Whether the unit that is being placed already stands under the cursor.
fn is_redeploying_from_cursor(state: &BattleState) -> bool {
    let Some(Placing::Reserve(id)) = state.selection.placing else { return false };
    state.view.unit(id).and_then(Unit::hex) == Some(state.cursor())
}

fn group_prompt(state: &BattleState, intent: &GroupIntent) -> Row {
    let place = |hex| words::place(&state.view, hex);
    let (lead, effect) = match intent {
        GroupIntent::March { goal, arrives: true, .. } => ("", format!("march to {}", place(*goal))),
        GroupIntent::March { goal, .. } => {
            ("", format!("march on {}, {}", place(*goal), describe_pace(&state.selected_units())))
        }
        GroupIntent::Advance => ("", format!("move them all towards {}", place(state.cursor()))),
        GroupIntent::Assault(lineup) if state.view.battle_at(lineup.hex).is_some() => {
            ("", format!("reserves for {}", place(lineup.hex)))
        }
        GroupIntent::Assault(lineup) => ("", format!("plan an assault on {}", place(lineup.hex))),
        GroupIntent::Battle => ("They are in battle. ", "see how it stands, or withdraw".into()),
        GroupIntent::Split => ("Point at where to march, or at an enemy. ", "split the stack".into()),
    };
    Row::new().text(lead).enter_hint(effect)
}

/// Names the slowest unit if it holds back more than half of the group.
fn describe_pace(units: &[&Unit]) -> String {
    let speed = |unit: &Unit| unit.transport.as_ref().unwrap_or(unit.stats()).movement;
    if let Some(slowest) = units.iter().min_by_key(|unit| speed(unit)) {
        let faster = units.iter().filter(|unit| speed(unit) > speed(slowest)).count();
        if 2 * faster > units.len() {
            return format!("at the pace of {}", slowest.title());
        }
    }
    "over as many turns as it takes".into()
}
