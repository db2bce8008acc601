//! Orders and previews for several units that are selected together: a stack, a part of one, or a formation.

use std::collections::BTreeSet;

use super::BattleTransition;
use super::command::{available_units, battle_involving};
use super::intent::{CursorPreview, Intent};
use super::keys::refuse;
use super::state::BattleState;
use super::unit_orders::{NamedOrder, UnitAction};
use crate::content::schema::Layer;
use crate::game::rules::command::{self, CommandOrder, Lineup, MarchColumn, UnitOrFormation};
use crate::game::{Order, StandingOrder, Unit, UnitId};
use crate::grid::Hex;
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme::Tint;
use crate::ui::text::command::unit_members;

/// What Enter would do with the selected group.
pub enum GroupIntent {
    March {
        order: Order,
        goal: Hex,
        /// Whether it gets there in this half-turn.
        arrives: bool,
    },
    Assault(Box<Lineup>),
    /// Show the battle that the group is in.
    Battle,
    Split,
}

/// Selects the smallest formation that holds more than the selection, or else just the selected unit again.
pub fn select_formation(state: &mut BattleState, keymap: &Keymap) {
    let view = &state.view;
    let selected = state.selected_units();
    let common = view.common_formation(selected.iter().map(|unit| unit.formation));
    let larger = view.formation_and_parents(common).find_map(|formation| {
        let on_map = view.units_under(formation.id).filter(|unit| unit.hex().is_some());
        let units: Vec<UnitId> = on_map.map(|unit| unit.id).collect();
        (units.len() > selected.len()).then(|| (formation.name.clone(), units))
    });
    match larger {
        Some((name, units)) => {
            let key = keymap.key_name(Action::Formation);
            state.inform(format!("{name}: Enter marches it to the cursor, and {key} takes the next formation up."));
            state.selection.group = units;
        }
        None if selected.len() > 1 => state.selection.group.clear(),
        None => state.warn("it is in no formation with other units on the map"),
    }
}

/// The selected units that can march. If none can, all of them, so that the order is refused with a reason.
fn marching_members(state: &BattleState) -> Vec<UnitOrFormation> {
    let all = unit_members(state.selection.unit_ids(&state.view));
    let able: Vec<_> = all.iter().copied().filter(|&member| MarchColumn::of(&state.view, &[member]).is_ok()).collect();
    if able.is_empty() { all } else { able }
}

/// Gives the first selected unit's order for an action, and queues the same order for the others.
pub fn order_group(state: &mut BattleState, action: UnitAction, keymap: &Keymap) -> BattleTransition {
    if matches!(action, UnitAction::Disband | UnitAction::Upgrade) {
        return refuse(state, format!("that is for one unit at a time: {} picks one", keymap.key_name(Action::Split)));
    }
    if action == UnitAction::GoTo {
        return Transition::give(CommandOrder::March { members: marching_members(state), goal: state.cursor() });
    }
    let view = &state.view;
    let units = state.selected_units();
    let orders: Vec<NamedOrder> = units.iter().filter_map(|unit| action.order(view, unit, state.cursor())).collect();
    // One key can mean opposite things to two units, such as sleep and wake. The first legal order decides.
    let first_legal = orders.iter().find(|named| view.check(&named.order).is_ok());
    let Some(first) = first_legal.or(orders.first()).cloned() else { return Transition::stay() };
    let others = orders.into_iter().filter(|named| named.name == first.name && named.order != first.order);
    state.follow_ups.group_orders = others.map(|named| named.order).collect();
    Transition::give(first.order)
}

/// Shows where the selected group could march, and decides what Enter would do.
pub fn preview_march(preview: &mut CursorPreview, state: &BattleState) {
    let view = &state.view;
    let cursor = state.cursor();
    let units = state.selected_units();
    let own_hexes: Vec<Hex> = units.iter().filter_map(|unit| unit.hex()).collect();
    let is_on_group = own_hexes.contains(&cursor);
    let is_on_enemy = view.enemy_at(cursor, Layer::Surface, view.side()).is_some();
    let members = marching_members(state);

    let mut goal = cursor;
    let mut arrives = false;
    if let Ok(column) = MarchColumn::of(view, &members) {
        let from = column.hexes().min_by_key(|hex| hex.distance(cursor)).unwrap_or(cursor);
        let leg = column.leg(view, from);
        let is_on_one_hex = column.hexes().count() == 1;
        if is_on_one_hex {
            preview.tint(leg.destinations.iter().copied(), Tint::Reach);
            if is_on_enemy
                && let Some(stop) = column.next_stop(view, &leg, from, cursor)
                && stop.distance(cursor) == 1
            {
                goal = stop;
            }
            arrives = leg.destinations.contains(&goal);
        }
        let path = match leg.route(view, goal) {
            Some(route) => Some(route.path),
            None if is_on_group => standing_goal(&units).and_then(|goal| column.itinerary(view, from, goal)),
            None => column.itinerary(view, from, goal),
        };
        preview.tint(path.unwrap_or_default(), Tint::Path);
    }
    preview.tint(own_hexes.iter().copied(), Tint::Source);

    let order = Order::from(CommandOrder::March { members, goal });
    let friend = view.units_at(cursor).find(|unit| unit.side == view.side());
    let is_in_battle = units.iter().any(|unit| view.battle_of(unit.id).is_some());
    preview.intent = match (view.check(&order), friend) {
        (Err(_), _) if is_in_battle && (is_on_enemy || is_on_group) => Intent::Command(GroupIntent::Battle),
        _ if own_hexes.iter().all(|&hex| hex == cursor) => Intent::Command(GroupIntent::Split),
        (_, Some(friend)) if !arrives && !is_on_group => Intent::Select(friend.id),
        (Ok(()), _) => Intent::Command(GroupIntent::March { order, goal, arrives }),
        (Err(refusal), _) => Intent::Refused(refusal),
    };
}

/// The hex that one of the units is already marching on.
fn standing_goal(units: &[&Unit]) -> Option<Hex> {
    units.iter().find_map(|unit| match unit.standing_order {
        Some(StandingOrder::GoTo(goal)) => Some(goal),
        _ => None,
    })
}

/// Tints the hexes that the selection could assault, and aims at one that is under the cursor.
pub fn preview_assaults(preview: &mut CursorPreview, state: &BattleState) {
    let view = &state.view;
    let units = state.selected_units();
    if !command::is_strategic(view) && units.len() < 2 {
        return;
    }
    let adjacent: BTreeSet<Hex> = units.iter().filter_map(|unit| unit.hex()).flat_map(Hex::neighbours).collect();
    for hex in adjacent {
        let Some(enemy) = view.enemy_troops_at(hex, view.side()) else { continue };
        let battle_hex = battle_involving(view, hex).unwrap_or(hex);
        let able = available_units(view, battle_hex).into_iter().filter(|unit| units.contains(unit));
        let Ok(lineup) = Lineup::ordered(view, &unit_members(able.map(|unit| unit.id)), battle_hex) else { continue };
        preview.tints.insert(hex, Tint::Target);
        preview.targets.push(enemy.id);
        if hex == state.cursor() {
            preview.intent = Intent::Command(GroupIntent::Assault(Box::new(lineup)));
        }
    }
}
