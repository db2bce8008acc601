//! Orders and previews for several units that are selected together: a stack, a formation, or any that the
//! player has picked.

use super::BattleTransition;

use super::intent::{CursorPreview, Intent};
use super::keys::refuse;
use super::state::BattleState;
use super::unit_orders::{NamedOrder, UnitAction};
use crate::content::schema::{Class, Layer};
use crate::game::rules::classic::standing_orders;
use crate::game::rules::command::{self, CommandOrder, Lineup, MarchColumn, UnitOrFormation};
use crate::game::{Order, StandingOrder, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::Keymap;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::Transition;
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::MapNote;
use crate::ui::text::command::unit_members;

/// What Enter would do with the selected group.
pub enum GroupIntent {
    March {
        order: Order,
        goal: Hex,
        /// Whether it gets there in this half-turn.
        arrives: bool,
    },
    /// Without command there are no columns, so each unit goes towards the cursor by itself.
    Advance,
    Assault(Box<Lineup>),
    /// Show the battle that the group is in.
    Battle,
    Split,
}

/// Selects the smallest formation that holds more than the selection, or else just the selected unit again. A unit in
/// no formation takes its neighbours.
pub fn select_formation(state: &mut BattleState, keymap: &Keymap) {
    if !command::is_on(&state.view) || state.selected_unit().is_some_and(|unit| unit.formation.is_none()) {
        return select_neighbours(state, keymap);
    }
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
            state.inform(format!("{name}: Enter marches it; {key} takes the formation above."));
            state.selection.group = units;
        }
        None if selected.len() > 1 => state.selection.group.clear(),
        None => select_neighbours(state, keymap),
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
    if action == UnitAction::GoTo && !command::is_on(&state.view) {
        return advance(state);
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

    let order = Order::from(CommandOrder::March { members, goal });
    let friend = view.stack(cursor, Layer::Surface).find(|unit| unit.side == view.side());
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
    for option in state.options.assaults(&state.view, &state.selected_units()) {
        preview.tints.insert(option.hex, Tint::Target);
        preview.targets.push(option.enemy);
        // A battle that has begun has its own sign there.
        if state.view.battle_at(option.lineup.hex).is_none() {
            let percent = (100.0 * option.rough_chance).clamp(10.0, 90.0);
            let background = if percent > 50.0 { theme::GOOD } else { theme::BAD };
            preview.assault_chances.push(MapNote { background, ..MapNote::new(option.hex, format!("{percent:.0}%")) });
        }
        if option.hex == state.cursor() {
            preview.intent = Intent::Command(GroupIntent::Assault(Box::new(option.lineup.clone())));
        }
    }
}

/// Whether a unit could go along with a group that `leader` leads.
fn can_follow(unit: &Unit, leader: &Unit) -> bool {
    unit.side == leader.side && unit.domain() == leader.domain() && unit.hex().is_some()
}

/// Adds the unit under the cursor to the selected one's group, or takes it out.
pub fn toggle_member(state: &mut BattleState) -> BattleTransition {
    let Some(leader) = state.selected_unit() else { return Transition::stay() };
    let pointed = state.view.units_at(state.cursor()).find(|unit| unit.id != leader.id && can_follow(unit, leader));
    let Some(pointed) = pointed.map(|unit| unit.id) else {
        return refuse(state, "put the cursor on another of your units, to add it to this one's group");
    };
    let mut group = state.selection.unit_ids(&state.view);
    match group.iter().position(|&id| id == pointed) {
        Some(index) => _ = group.remove(index),
        None => group.push(pointed),
    }
    state.selection.group = group;
    Transition::stay()
}

/// Adds to the group all that stand next to it and have not moved. If there are none, it is the one unit again.
fn select_neighbours(state: &mut BattleState, keymap: &Keymap) {
    let Some(leader) = state.selected_unit() else { return };
    let view = &state.view;
    let mut group = state.selection.unit_ids(view);
    let size_before = group.len();
    for hex in state.selected_units().into_iter().filter_map(Unit::hex).flat_map(Hex::neighbours) {
        for unit in view.units_at(hex) {
            let is_free = !unit.moved && unit.stats().movement > 0 && !unit.kind.is(Class::Store);
            if is_free && can_follow(unit, leader) && !group.contains(&unit.id) {
                group.push(unit.id);
            }
        }
    }
    if group.len() > size_before {
        let key = keymap.key_name(Action::Formation);
        state.inform(format!(
            "{} units: Enter moves them towards the cursor, and {key} adds their neighbours.",
            group.len()
        ));
        state.selection.group = group;
    } else if size_before > 1 {
        state.selection.group.clear();
    } else {
        state.warn(format!("nobody next to it can move: {} adds any unit", keymap.key_name(Action::AddToGroup)));
    }
}

/// Shows the way that the leader of a group would take, in a battle without command.
pub fn preview_advance(preview: &mut CursorPreview, state: &BattleState) {
    let cursor = state.cursor();
    let Some(leader) = state.selected_unit() else { return };
    preview.tint(standing_orders::itinerary(&state.view, leader, cursor).unwrap_or_default(), Tint::Path);
    preview.intent = Intent::Command(GroupIntent::Advance);
}

/// Sends each unit of the group towards the cursor. The nearest goes first, so that it is in nobody's way.
pub fn advance(state: &mut BattleState) -> BattleTransition {
    let goal = state.cursor();
    let mut units = state.selected_units();
    units.stable_sort_by_key(|unit| unit.hex().map(|hex| hex.distance(goal)));
    let orders: Vec<Order> = units.iter().map(|unit| Order::GoTo { unit: unit.id, goal }).collect();
    state.give_all(orders)
}
