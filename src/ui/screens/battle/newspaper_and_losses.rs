//! The newspaper and the table of losses, as screens of a battle.

use super::BattleTransition;
use super::keys::{self, refuse};
use super::state::BattleState;
use crate::content::schema::Window;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::newspaper::NewspaperScreen;
use crate::ui::text::strikes::losses;
use crate::ui::{Canvas, Key, Keymap, UiContext};

pub fn open_newspaper(state: &mut BattleState) -> BattleTransition {
    match NewspaperScreen::open(&state.journal.newspaper) {
        Some(screen) => Transition::open(screen),
        None => refuse(state, "the first issue comes with turn 1"),
    }
}

/// Handles the keys that the newspaper, the losses and the screens of strikes have in common. Esc and the screen's
/// `own` action close it, and the keys of the newspaper and the losses go to those. `None` for any other key.
pub fn handle_shared_key(
    state: &mut BattleState,
    key: Key,
    own: Option<Action>,
    keymap: &Keymap,
) -> Option<BattleTransition> {
    if key == Key::Esc {
        return Some(Transition::close());
    }
    match keymap.action(key)? {
        action if Some(action) == own => Some(Transition::close()),
        action @ (Action::Paper | Action::Losses) => Some(keys::perform(state, action, keymap).and_close()),
        _ => None,
    }
}

impl Screen<BattleState> for NewspaperScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if key == Key::Enter {
            return Transition::close();
        }
        if let Some(transition) = handle_shared_key(state, key, Some(Action::Paper), &context.keymap) {
            return transition;
        }
        NewspaperScreen::handle_key(self, key, &state.journal.newspaper);
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        NewspaperScreen::draw(self, canvas, &state.view, &state.journal.newspaper);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Newspaper)
    }
}

#[derive(Default)]
pub struct LossesScreen {
    scroll: Scroll,
}

impl Screen<BattleState> for LossesScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if key == Key::Enter {
            return Transition::close();
        }
        if let Some(transition) = handle_shared_key(state, key, Some(Action::Losses), &context.keymap) {
            return transition;
        }
        self.scroll.handle_key(key);
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        self.scroll.draw(canvas, "Losses", |page| losses::write(page, &state.view));
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Losses)
    }
}
