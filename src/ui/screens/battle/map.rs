//! The battle map, at the root of the battle's screens.

use super::state::BattleState;
use super::{BattleTransition, hints, keys, navy, prompt_line, side_panel};
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::Screen;
use crate::ui::kit::theme::Tint;
use crate::ui::map::MapOverlay;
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
    let mut map_view = state.map_view.clone();
    map_view.draw(canvas, &state.view, &overlay(state), message, |page, height| side_panel::write(page, state, height));
    state.map_view = map_view;

    let keymap = canvas.keymap();
    let named = hints::hints(state).into_iter().map(|(action, meaning)| (keymap.key_name(action), meaning));
    canvas.hints(&named.collect::<Vec<_>>());
}

fn overlay(state: &BattleState) -> MapOverlay {
    let mut overlay = state.preview.supply.overlay.clone();
    overlay.selected = state.selection.unit;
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
    overlay.flashes.extend(state.playback.marks.flashes.iter().cloned());
    overlay
}
