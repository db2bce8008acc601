//! The dialog that shows one of a scenario's messages.

use super::handle_reading_key;
use crate::ui::kit::action::Action;
use crate::ui::kit::screen::{Backdrop, Screen};
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::{Canvas, Key, UiContext};

pub struct MessageDialog {
    text: String,
    scroll: Scroll,
}

impl MessageDialog {
    pub fn new(text: String) -> Self {
        Self { text, scroll: Scroll::default() }
    }
}

impl Screen<BattleState> for MessageDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        self.scroll.handle_key(key);
        handle_reading_key(state, key, &context.keymap)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let title = format!("Message, turn {}", state.view.turn);
        self.scroll.draw_dialog_or_page(canvas, &title, 60, |page| page.text(&self.text));
        let history = canvas.keymap().key_name(Action::Campaign);
        canvas.hints(&[("Enter", "go on"), (&history, "on the map shows it again")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
