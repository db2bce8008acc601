//! The screens of the command system: assaults, their reports, and the order of battle.

mod assault;
mod assault_estimate;
mod assault_report;
mod checklist;
mod defence_orders;
mod estimator;
mod order_of_battle;
mod reorganise;
mod unit_picker;

use self::assault::AssaultScreen;
pub use self::assault::available_units;
pub use self::assault_estimate::write_assault_brief;
pub use self::assault_report::AssaultReportScreen;
pub use self::estimator::AssaultEstimator;
use self::order_of_battle::OrderOfBattleScreen;
use self::reorganise::ReorganiseScreen;
use self::unit_picker::UnitPickerScreen;
use super::keys::{inform, refuse};
use super::state::BattleState;
use super::{BattleStack, BattleTransition};
use crate::game::rules::command::{self, CommandOrder, Lineup, UnitOrFormation};
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::Transition;
use crate::ui::text::command::unit_members;
use crate::ui::text::words;

/// The actions that belong to the command system.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommandAction {
    Assault,
    Battles,
    OrderOfBattle,
    Split,
    Aid,
    Defence,
}

pub fn perform(state: &mut BattleState, action: CommandAction, keymap: &Keymap) -> BattleTransition {
    if matches!(action, CommandAction::Aid | CommandAction::Defence) {
        state.select_pointed_unit();
    }
    let view = &state.view;
    if !command::is_on(view) {
        return inform(state, "This battle is played without command: units fight one by one.");
    }
    match action {
        CommandAction::OrderOfBattle => {
            let pointed = view.units_at(state.cursor()).find(|unit| unit.side == view.side());
            Transition::open(OrderOfBattleScreen::on(view, state.selected_unit().or(pointed)))
        }
        CommandAction::Battles => match AssaultReportScreen::near(view, state.cursor()) {
            Some(report) => Transition::open(report),
            None => {
                inform(state, format!("There has been no battle yet: {} opens one.", keymap.key_name(Action::Assault)))
            }
        },
        _ if !state.is_my_move() => Transition::stay(),
        CommandAction::Assault => plan_assault(state),
        CommandAction::Split => split_stack(state),
        _ if state.selection.unit.is_none() => {
            state.ask_for_unit(keymap);
            Transition::stay()
        }

        CommandAction::Aid => toggle_aid(state),
        CommandAction::Defence => Transition::open(defence_orders::DefenceOrdersDialog::new(state)),
    }
}

/// The hex of the open battle that is for this hex, or that the troops on this hex are attacking in.
pub fn battle_involving(view: &View, hex: Hex) -> Option<Hex> {
    if view.battle_at(hex).is_some() {
        return Some(hex);
    }
    let battle = view.battles().find(|battle| battle.attackers().any(|attacker| attacker.hex == hex))?;
    Some(battle.hex)
}

/// The hex under the cursor if it can be fought for, or else one that is next to the selection or the cursor.
fn assault_target(state: &BattleState) -> Option<Hex> {
    let view = &state.view;
    let target_at = |hex| {
        let has_enemy = view.enemy_troops_at(hex, view.side()).is_some();
        battle_involving(view, hex).or(has_enemy.then_some(hex))
    };
    if let Some(hex) = target_at(state.cursor()) {
        return Some(hex);
    }
    let origins = state.selected_units().into_iter().filter_map(Unit::hex).chain([state.cursor()]);
    let mut nearby = origins.flat_map(Hex::neighbours).filter_map(target_at);
    nearby.find(|&hex| !available_units(view, hex).is_empty())
}

fn plan_assault(state: &mut BattleState) -> BattleTransition {
    let Some(hex) = assault_target(state) else {
        return refuse(state, "put the cursor on an enemy that your troops are next to");
    };
    let view = &state.view;
    if available_units(view, hex).is_empty() {
        let refusal = state.selected_unit().and_then(|unit| command::check_attacker(view, unit, hex).err());
        let reason = refusal.map_or("nobody is next to it and free".into(), |refusal| refusal.to_string());
        return refuse(state, format!("no assault on {}: {reason}", words::place(view, hex)));
    }
    let mut ticked = state.selection.unit_ids(view);
    // A single battalion seldom assaults alone, so the screen then starts with all who can.
    if ticked.len() == 1 && !command::is_strategic(view) {
        ticked.clear();
    }
    let screen = AssaultScreen::new(view, hex, &ticked);
    state.map_view.cursor = hex;
    Transition::open(screen)
}

fn split_stack(state: &mut BattleState) -> BattleTransition {
    let view = &state.view;
    let has_own_stack = |&hex: &Hex| view.units_at(hex).filter(|unit| unit.side == view.side()).count() > 1;
    let selected_hex = state.selected_unit().and_then(Unit::hex);
    match [state.cursor()].into_iter().chain(selected_hex).find(has_own_stack) {
        Some(hex) => Transition::open(UnitPickerScreen::split(view, hex)),
        None => refuse(state, "put the cursor on a stack of yours to split it"),
    }
}

/// Stops the selected units from aiding their neighbours in battle. If none of them gives aid, it turns aid back on.
fn toggle_aid(state: &BattleState) -> BattleTransition {
    let view = &state.view;
    let units = state.selection.unit_ids(view);
    let aid = !units.iter().any(|&unit| view.gives_aid(unit));
    let members = unit_members(units.into_iter().filter(|&unit| view.gives_aid(unit) != aid));
    Transition::give(CommandOrder::Aid { members, aid })
}

/// After a purchase, lets the player move the new unit to another formation.
pub fn offer_formation_for_recruit(view: &View) -> BattleTransition {
    match view.units().filter(|unit| view.is_recruit(unit.id)).last() {
        Some(unit) if unit.formation.is_some() => {
            Transition::open(ReorganiseScreen::assign(view, view, vec![UnitOrFormation::Unit(unit.id)]))
        }
        _ => Transition::stay(),
    }
}

/// The assault that the player is looking at, which needs an estimate.
pub fn lineup_on_show(state: &BattleState, stack: &BattleStack) -> Option<Lineup> {
    let view = &state.view;
    if state.playback.has_pending() {
        return None;
    }
    if let Some(screen) = stack.popup_as::<AssaultScreen>() {
        return screen.lineup(view).ok();
    }
    if let Some(screen) = stack.popup_as::<AssaultReportScreen>() {
        return screen.open_battle(view).map(|battle| Lineup::of_battle(view, battle));
    }
    state.preview.intent.assault().cloned()
}

/// Whether the view's side has the move.
fn may_order(view: &View) -> bool {
    view.active == view.side() && !view.is_over()
}
