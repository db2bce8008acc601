//! What a lesson can see of the battle screen.

use super::BattleStack;
use super::end_turn_warnings::EndTurnDialog;
use super::info_pages::{InfoPage, InfoScreen};
use super::navy::MissionSetupScreen;
use super::state::BattleState;
use super::strikes::StrikeScreen;
use crate::content::schema::Window;
use crate::game::{UnitId, View};
use crate::grid::Hex;

/// What is on the battle screen at one moment.
pub struct UiSnapshot<'a> {
    pub view: &'a View,
    pub foreground: Foreground,
    pub selected: Vec<UnitId>,
    pub cursor: Hex,
    /// Whether the supply overlay is on.
    pub overlay: bool,
}

/// What is in front of the player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foreground {
    Map,
    Playback,
    Briefing,
    EndTurn,
    Window(Window),
    /// A screen that lessons have no name for.
    Other,
}

impl<'a> UiSnapshot<'a> {
    pub(super) fn of(state: &'a BattleState, stack: &BattleStack) -> Self {
        Self {
            view: &state.view,
            foreground: foreground(state, stack),
            selected: state.selection.unit_ids(&state.view),
            cursor: cursor(state, stack),
            overlay: state.layers.supply,
        }
    }

    pub fn window(&self) -> Option<Window> {
        match self.foreground {
            Foreground::Window(window) => Some(window),
            _ => None,
        }
    }
}

fn foreground(state: &BattleState, stack: &BattleStack) -> Foreground {
    let is_briefing = |screen: &InfoScreen| matches!(screen.page, InfoPage::Briefing { .. });
    match stack.popup() {
        Some(popup) if popup.downcast_ref().is_some_and(is_briefing) => Foreground::Briefing,
        Some(popup) if popup.is::<EndTurnDialog>() => Foreground::EndTurn,
        Some(popup) => popup.window().map_or(Foreground::Other, Foreground::Window),
        None if state.is_watching() => Foreground::Playback,
        None if state.selection.placing.is_some() => Foreground::Window(Window::Placing),
        None => Foreground::Map,
    }
}

/// Two screens have a cursor of their own.
fn cursor(state: &BattleState, stack: &BattleStack) -> Hex {
    if let Some(strike) = stack.popup_as::<StrikeScreen>() {
        return strike.target().hex;
    }
    if let Some(setup) = stack.popup_as::<MissionSetupScreen>() {
        return setup.cursor();
    }
    state.cursor()
}
