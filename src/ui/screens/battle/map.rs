//! The battle map, at the root of the battle's screens.

use super::state::BattleState;
use super::{BattleTransition, hints, keys, navy, online_status, prompt_line, side_panel};
use crate::content::schema::Layer;
use crate::game::Phase;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::{LegendSign, MapOverlay};
use crate::ui::text::scenario_events;
use crate::ui::{Canvas, Key, UiContext};

pub struct BattleMapScreen;

impl Screen<BattleState> for BattleMapScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        keys::handle_key(state, key, &context.keymap)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let message = match &state.message {
            Some(message) => message.clone(),
            None => prompt_line::prompt(state, canvas.keymap()),
        };
        draw_with_message(canvas, state, &message);
    }

    /// The line under the map is left empty, since Enter belongs to the dialog.
    fn draw_as_backdrop(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        draw_with_message(canvas, state, &Row::new());
    }
}

fn draw_with_message(canvas: &mut Canvas, state: &mut BattleState, message: &Row) {
    let keymap = canvas.keymap();
    let mut map_view = state.map_view.clone();
    let mut overlay = overlay(state);
    let view = state.playback.animation.show(&mut overlay, &state.view);
    map_view.draw(canvas, view, overlay, message, |page, height| side_panel::write(page, state, height, keymap));
    state.map_view = map_view;

    let named = hints::hints(state).into_iter().map(|(action, meaning)| (keymap.key_name(action), meaning));
    let mut hints = online_status::leading_hints(state, keymap);
    hints.extend(named);
    canvas.hints(&hints);
}

fn overlay(state: &BattleState) -> MapOverlay {
    let mut overlay = state.preview.supply.overlay.clone();
    overlay.selected = state.selection.unit_ids(&state.view);
    overlay.pointer = state.layers.pointer;
    for (&hex, &tint) in state.preview.tints.iter().chain(&state.playback.marks.tints) {
        // The outlines of the supply bands would be lost on a bright move range.
        let is_too_bright = overlay.control && matches!(tint, Tint::Reach | Tint::Ride);
        overlay.tints.insert(hex, if is_too_bright { Tint::DimReach } else { tint });
    }
    // The supply bands use the same lines.
    if !state.layers.supply {
        for area in scenario_events::areas_in_own_tasks(&state.view) {
            overlay.outlined.extend(state.view.scenario.area(area).hexes());
        }
    }
    navy::add_mission_routes(&mut overlay, &state.view);
    overlay.route.clone_from(&state.preview.route);
    // The losses of the last fight take the place of the next one's forecast, until a key is pressed.
    if state.playback.marks.notes.is_empty() {
        overlay.notes.extend(state.preview.exchanges.iter().chain(&state.preview.assault_chances).cloned());
    }
    overlay.notes.extend(state.playback.marks.notes.iter().cloned());
    if state.digest.is_shown {
        overlay.notes.extend(state.digest.notes(&state.view));
    }
    add_legend(&mut overlay, state);
    overlay
}

fn add_legend(overlay: &mut MapOverlay, state: &BattleState) {
    let is_placing = state.selection.placing.is_some() || state.view.phase == Phase::Deployment;
    let is_flying = state.selected_unit().is_some_and(|unit| unit.layer() == Layer::Air);
    let reach = if is_placing {
        "can be placed here"
    } else if is_flying {
        "farthest flight"
    } else {
        "move"
    };
    overlay.explain_tint(Tint::Reach, reach);
    overlay.explain_tint(Tint::DimReach, reach);
    overlay.explain_tint(Tint::Ride, "ride");
    if state.preview.tints.values().any(|&tint| tint == Tint::Path) {
        overlay.explain(LegendSign::Tint(Tint::Path), "route");
    }
    if !state.preview.exchanges.is_empty() {
        overlay.explain(LegendSign::Note("3:1", theme::GOOD), "they lose:you lose");
    }
    if !state.preview.assault_chances.is_empty() {
        overlay.explain(LegendSign::Note("70%", theme::GOOD), "assault wins, roughly");
    }
    if state.layers.threats {
        overlay.explain(LegendSign::Tint(Tint::Threat(1)), "threatened");
        overlay.explain(LegendSign::Tint(Tint::Threat(2)), "by several");
    }
    if !overlay.outlined.is_empty() {
        overlay.explain(LegendSign::Border(theme::ACCENT), "area of a task");
    }
}
