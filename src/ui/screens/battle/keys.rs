//! What each action does on the battle map.

use super::campaign::{self, CampaignHistoryScreen};
use super::command::{self, CommandAction};
use super::dialogs::{DisbandDialog, SaveAsDialog};
use super::find::FindDialog;
use super::follow_ups::AttackAfterMove;
use super::game_menu::GameMenu;
use super::group::{self, GroupIntent};
use super::info_pages::{InfoPage, InfoScreen};
use super::intent::Intent;
use super::navy::{self, NavyPage};
use super::newspaper_and_losses::{self, LossesScreen};
use super::order_prompt::OrderPrompt;
use super::orders_menu::OrdersMenu;
use super::purchase::PurchaseScreen;
use super::selection::{Placing, units_with_work};
use super::state::BattleState;
use super::unit_list::UnitListScreen;
use super::unit_orders::UnitAction;
use super::{BattleExit, BattleRequest, BattleTransition, advisor, end_turn_warnings, online_status, strikes};
use super::{digest, rewatch};
use crate::game::rules::classic::purchase;
use crate::game::rules::command::CommandOrder;
use crate::game::rules::logistics;
use crate::game::rules::navy::MissionKind;
use crate::game::{Order, Phase, Position, Unit, UnitId};
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::widgets::next_in_cycle;
use crate::ui::map::has_work;
use crate::ui::screens::equipment::EquipmentScreen;
use crate::ui::screens::manual::ManualScreen;
use crate::ui::text::words;
use crate::ui::{Key, Keymap, MapGesture};

/// Handles a key while no popup is open.
pub fn handle_key(state: &mut BattleState, key: Key, keymap: &Keymap) -> BattleTransition {
    state.clear_message_and_marks();
    let action = if state.map_view.is_jumping() { None } else { keymap.action(key) };
    state.digest.is_shown = false;
    if let Some(transition) = advisor::intercept(state, action) {
        return transition;
    }
    if state.is_watching() && matches!(action, Some(Action::Skip | Action::Confirm)) {
        state.playback.is_skipping = true;
        return Transition::stay();
    }
    let before = state.cursor();
    if state.map_view.handle_key(key, state.view.size(), keymap) {
        if state.cursor() != before {
            state.selection.clear_target();
        }
        if matches!(key, Key::Map(MapGesture::At(_))) {
            select_clicked_unit(state);
        }
        return Transition::stay();
    }
    match action {
        Some(action) => perform(state, action, keymap),
        None => Transition::stay(),
    }
}

/// Carries out an action. Every action is named here, so that a new one does not compile until it has a meaning.
pub fn perform(state: &mut BattleState, action: Action, keymap: &Keymap) -> BattleTransition {
    match action {
        // These work at any time, or make their own checks.
        Action::Back => back_out(state),
        Action::Help => InfoScreen::open(InfoPage::Help),
        Action::Objectives => InfoScreen::open(InfoPage::Objectives),
        Action::Details => InfoScreen::open(InfoPage::Details),
        Action::Log => InfoScreen::open(InfoPage::Log),
        Action::Manual => Transition::open(ManualScreen::new()),
        Action::Equipment => {
            Transition::open(EquipmentScreen::at_hex(&state.view, state.cursor(), state.selected_unit()))
        }
        Action::Units => Transition::open(UnitListScreen::default()),
        Action::Paper => newspaper_and_losses::open_newspaper(state),
        Action::Losses => Transition::open(LossesScreen::default()),
        Action::Find => Transition::open(FindDialog::default()),
        Action::NextNews => digest::go_to_next(state, false),
        Action::PreviousNews => digest::go_to_next(state, true),
        Action::Threats => toggle_threats(state),
        Action::Settings => Transition::exit(BattleExit::Settings),
        Action::Leave => Transition::exit(BattleExit::Menu),
        Action::Talk => online_status::open_chat(state),
        Action::Save if state.online.is_some() => online_status::explain_save(state),
        Action::Save => Transition::open(SaveAsDialog::default()),
        Action::Lesson => inform(state, "This is not a lesson: the tutorial is in the main menu."),
        Action::Army => campaign::open_core_army(state),
        Action::Campaign => Transition::open(CampaignHistoryScreen::default()),
        Action::Supply | Action::Logistics if !logistics::is_on(&state.view) => {
            inform(state, "This battle has no logistics: units resupply where they stand.")
        }
        Action::Supply => {
            state.layers.supply = !state.layers.supply;
            Transition::stay()
        }
        Action::Logistics => InfoScreen::open(InfoPage::Logistics),
        Action::Assault => command::perform(state, CommandAction::Assault, keymap),
        Action::Battles => command::perform(state, CommandAction::Battles, keymap),
        Action::OrderOfBattle => command::perform(state, CommandAction::OrderOfBattle, keymap),

        Action::Split => command::perform(state, CommandAction::Split, keymap),
        Action::Defence => command::perform(state, CommandAction::Defence, keymap),
        Action::Aid => command::perform(state, CommandAction::Aid, keymap),
        Action::Transfer => navy::open(state, NavyPage::Setup(MissionKind::Transfer)),
        Action::SupplyRun => navy::open(state, NavyPage::Setup(MissionKind::Supply)),
        Action::Missions => navy::open(state, NavyPage::Missions),
        Action::Dockyard => navy::open(state, NavyPage::Dockyard),
        Action::Strike => strikes::open_planner(state),
        Action::Garrisons => strikes::open_garrisons(state),

        Action::Hint | Action::HandUnit | Action::HandFormation | Action::HandTurn
            if online_status::forbids_hints(state) =>
        {
            inform(state, "The terms of this game allow no hints or hand-overs.")
        }

        // The rest work only while the player has the move.
        _ if state.is_decided() => campaign::end_screen(&state.view),
        _ if !state.is_my_move() || state.advisor.is_playing() => Transition::stay(),
        Action::Confirm => confirm(state, keymap),
        Action::Undo => Transition::request(BattleRequest::Undo),
        Action::EndTurn => end_turn_warnings::end_turn(&state.view),
        Action::NextUnit => next_unit_or_site(state, false, keymap),
        Action::PreviousUnit => next_unit_or_site(state, true, keymap),
        Action::Prompt => Transition::open(OrderPrompt::default()),
        Action::Buy => super::purchase::open(state),
        Action::Hint => advisor::show_hint(state, keymap),
        Action::HandUnit => advisor::hand_over_unit(state, keymap),
        Action::HandFormation => advisor::hand_over_formation(state, keymap),
        Action::HandTurn => advisor::offer_to_finish_turn(state, keymap),
        Action::Orders => with_unit(state, keymap, |_| Transition::open(OrdersMenu::default())),
        Action::Rewatch => rewatch::begin(state),
        Action::AddToGroup => with_unit(state, keymap, group::toggle_member),
        Action::Formation => with_unit(state, keymap, |state| {
            group::select_formation(state, keymap);
            Transition::stay()
        }),
        Action::NextTarget => with_unit(state, keymap, next_target),
        Action::NextApproach => with_attack(state, keymap, next_approach),
        Action::Explain => with_attack(state, keymap, |_| InfoScreen::open(InfoPage::Odds)),
        Action::Skip => order_units(state, UnitAction::Skip, keymap),
        Action::GoTo => order_units(state, UnitAction::GoTo, keymap),
        Action::Sleep => order_units(state, UnitAction::Sleep, keymap),
        Action::Resupply => order_units(state, UnitAction::Resupply, keymap),
        Action::Replace => order_units(state, UnitAction::Replace, keymap),
        Action::ReplaceElite => order_units(state, UnitAction::ReplaceElite, keymap),
        Action::Mount => order_units(state, UnitAction::Mount, keymap),
        Action::Embark => order_units(state, UnitAction::Embark, keymap),
        Action::Land => order_units(state, UnitAction::Land, keymap),
        Action::Jump => order_units(state, UnitAction::Jump, keymap),
        Action::Bridge => order_units(state, UnitAction::Bridge, keymap),
        Action::Airlift => super::airlift::open(state),
        Action::Bomb => order_units(state, UnitAction::Bomb, keymap),
        Action::Upgrade => order_units(state, UnitAction::Upgrade, keymap),
        Action::Disband => order_units(state, UnitAction::Disband, keymap),
        Action::Priority => order_units(state, UnitAction::Priority, keymap),
        Action::Attach => order_units(state, UnitAction::Attach, keymap),
        Action::Waypoint => order_units(state, UnitAction::Waypoint, keymap),
        Action::Load => order_units(state, UnitAction::Load, keymap),
        Action::Entrain => order_units(state, UnitAction::Entrain, keymap),

        // `MapView` has handled these.
        Action::North
        | Action::South
        | Action::West
        | Action::East
        | Action::NorthWest
        | Action::NorthEast
        | Action::SouthWest
        | Action::SouthEast
        | Action::LeapNorth
        | Action::LeapSouth
        | Action::LeapWest
        | Action::LeapEast
        | Action::Zoom
        | Action::ZoomIn
        | Action::ZoomOut
        | Action::Minimap
        | Action::Panel
        | Action::JumpToHex => Transition::stay(),
    }
}

/// Shows a message, and stays on the screen.
pub fn inform(state: &mut BattleState, text: impl Into<String>) -> BattleTransition {
    state.inform(text);
    Transition::stay()
}

/// Shows why something cannot be done, and stays on the screen.
pub fn refuse(state: &mut BattleState, reason: impl ToString) -> BattleTransition {
    state.warn(reason);
    Transition::stay()
}

/// A click on one's own unit selects it, unless the selected unit may still have an order that concerns that hex.
fn select_clicked_unit(state: &mut BattleState) {
    state.refresh_preview();
    let is_busy = state.selected_unit().is_some_and(|unit| has_work(&state.view, unit));
    if let Intent::Select(id) = state.preview.intent
        && !is_busy
    {
        select_or_redeploy(state, id);
        // The map must stay where it is for a second click.
        state.map_view.camera.pan(0, 0, state.map_view.cursor);
    }
}

fn select_or_redeploy(state: &mut BattleState, id: UnitId) {
    state.select(Some(id));
    if state.view.phase == Phase::Deployment {
        state.begin_placing(Placing::Reserve(id));
    }
}

fn back_out(state: &mut BattleState) -> BattleTransition {
    if state.selection.placing.is_none() && state.selection.unit.is_none() {
        return Transition::open(GameMenu::default());
    }
    state.select(None);
    Transition::stay()
}

fn toggle_threats(state: &mut BattleState) -> BattleTransition {
    state.layers.threats = !state.layers.threats;
    if state.layers.threats {
        inform(state, "Spotted enemies could attack the marked hexes next turn.")
    } else {
        inform(state, "Threats hidden.")
    }
}

/// Does what the preview says that Enter would do.
fn confirm(state: &mut BattleState, keymap: &Keymap) -> BattleTransition {
    match std::mem::take(&mut state.preview.intent) {
        Intent::Nothing => {
            select_next_unit(state, false, keymap);
            Transition::stay()
        }
        Intent::Select(id) => {
            select_or_redeploy(state, id);
            Transition::stay()
        }
        Intent::Orders => Transition::open(OrdersMenu::default()),
        Intent::Refused(refusal) => refuse(state, refusal),
        Intent::Move(route) => Transition::give(Order::Move { unit: route.unit, to: state.cursor() }),
        Intent::Give(order, _) | Intent::Attack { order, route: None, .. } => Transition::give(order),
        Intent::Attack { order, route: Some(route), forecast, .. } => {
            let Some(&to) = route.path.last() else { return Transition::stay() };
            state.follow_ups.attack = Some(AttackAfterMove { order, forecast: forecast.attack });
            Transition::give(Order::Move { unit: route.unit, to })
        }
        Intent::Command(GroupIntent::March { order, .. }) => Transition::give(order),
        Intent::Command(GroupIntent::Advance) => group::advance(state),
        Intent::Command(GroupIntent::Assault(_)) => perform(state, Action::Assault, keymap),
        Intent::Command(GroupIntent::Battle) => perform(state, Action::Battles, keymap),
        Intent::Command(GroupIntent::Split) => perform(state, Action::Split, keymap),
    }
}

fn next_unit_or_site(state: &mut BattleState, backwards: bool, keymap: &Keymap) -> BattleTransition {
    if state.selection.placing.is_none() || state.view.phase != Phase::Battle {
        select_next_unit(state, backwards, keymap);
    } else if let Some(site) = next_in_cycle(&state.preview.sites, Some(state.cursor()), backwards) {
        state.map_view.cursor = site;
    }
    Transition::stay()
}

fn select_next_unit(state: &mut BattleState, backwards: bool, keymap: &Keymap) {
    let current = state.selection.unit_ids(&state.view);
    let near = state.selected_unit().and_then(Unit::hex).unwrap_or(state.cursor());
    let next = if backwards {
        state.round.previous(&state.view, &current, near)
    } else {
        state.round.next(&state.view, &current, near)
    };
    state.select(next);
    if next.is_some() {
        return;
    }
    let mut text = format!("No unit has anything left to do: {} ends the turn.", keymap.key_name(Action::EndTurn));
    let reserves = state.view.units().filter(|unit| unit.position == Position::Reserve).count();
    if reserves > 0 {
        text += &format!(" {} in reserve: see {}.", words::count(reserves, "unit"), keymap.key_name(Action::Units));
    }
    state.inform(text);
}

/// Runs `then` once a unit is selected. If none is, the one under the cursor is selected first.
fn with_unit(
    state: &mut BattleState,
    keymap: &Keymap,
    then: impl FnOnce(&mut BattleState) -> BattleTransition,
) -> BattleTransition {
    state.select_pointed_unit();
    if state.selected_unit().is_none() {
        state.ask_for_unit(keymap);
        return Transition::stay();
    }
    then(state)
}

/// Runs `then` if the selected unit is aiming at an enemy.
fn with_attack(
    state: &mut BattleState,
    keymap: &Keymap,
    then: fn(&mut BattleState) -> BattleTransition,
) -> BattleTransition {
    with_unit(state, keymap, |state| {
        if matches!(state.preview.intent, Intent::Attack { .. }) {
            return then(state);
        }
        let key = keymap.key_name(Action::NextTarget);
        refuse(state, format!("aim at an enemy first: put the cursor on it, or press {key}"))
    })
}

fn next_target(state: &mut BattleState) -> BattleTransition {
    let next = next_in_cycle(&state.preview.targets, state.selection.target, false);
    let Some(target) = next.and_then(|id| state.view.unit(id)) else {
        return refuse(state, "it has no target within reach");
    };
    if let Some(hex) = target.hex() {
        state.selection.target = Some(target.id);
        state.selection.approach = 0;
        state.map_view.cursor = hex;
    }
    Transition::stay()
}

fn next_approach(state: &mut BattleState) -> BattleTransition {
    state.selection.approach += 1;
    Transition::stay()
}

/// Gives the order that an action stands for to the selected unit, or to each unit of the selected group.
fn order_units(state: &mut BattleState, action: UnitAction, keymap: &Keymap) -> BattleTransition {
    with_unit(state, keymap, |state| {
        if state.selected_units().len() > 1 {
            group::order_group(state, action, keymap)
        } else {
            order_one_unit(state, action)
        }
    })
}

fn order_one_unit(state: &mut BattleState, action: UnitAction) -> BattleTransition {
    let Some(unit) = state.selected_unit() else { return Transition::stay() };
    if action == UnitAction::Disband && !unit.has_acted() {
        return Transition::open(DisbandDialog(unit.id));
    }
    if action == UnitAction::Upgrade {
        return match purchase::check_upgrade_site(&state.view, unit) {
            Ok(()) => Transition::open(PurchaseScreen::upgrading(&state.view, unit)),
            Err(refusal) => refuse(state, format!("cannot upgrade: {refusal}")),
        };
    }
    match action.order(&state.view, unit, state.cursor()) {
        Some(named) => Transition::give(named.order),
        None => Transition::stay(),
    }
}

/// Moves the selection on after the game has accepted an order.
pub fn after_order(state: &mut BattleState, order: &Order, keymap: &Keymap) -> BattleTransition {
    state.selection.placing = None;
    state.selection.clear_target();
    if state.advisor.is_playing() {
        state.selection.unit = None;
        return Transition::stay();
    }
    let selected = state.selection.unit_ids(&state.view);
    let is_for_group = selected.len() > 1 && order.unit().is_some_and(|id| selected.contains(&id));
    let is_deploying = state.view.phase == Phase::Deployment;
    match order {
        Order::Command(CommandOrder::March { goal, .. }) => {
            state.map_view.cursor = state.selected_unit().and_then(Unit::hex).unwrap_or(*goal);
        }
        Order::Command(_) => {}
        Order::Skip { .. } | Order::Sleep { .. } if state.follow_ups.has_legal_group_order(&state.view) => {}
        Order::Skip { .. } | Order::Sleep { .. } => select_next_unit(state, false, keymap),
        _ if is_for_group => {}
        Order::End => state.selection.unit = None,
        Order::Deploy { .. } if is_deploying && units_with_work(&state.view).is_empty() => state.select(None),
        Order::Deploy { .. } if is_deploying => select_next_unit(state, false, keymap),
        _ if order.unit() != state.selection.unit => state.select(order.unit()),
        _ => {}
    }
    match order {
        Order::Buy { .. } => command::offer_formation_for_recruit(&state.view),
        _ => Transition::stay(),
    }
}
