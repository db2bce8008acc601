//! The dialog that shows one of a scenario's messages.

use super::handle_reading_key;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Page;
use crate::ui::kit::screen::{Backdrop, Screen};
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::{Canvas, Key, UiContext};

pub struct MessageDialog(pub String);

impl Screen<BattleState> for MessageDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        handle_reading_key(state, key, &context.keymap)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(60);
        page.text(&self.0);
        canvas.dialog(&format!("Message, turn {}", state.view.turn), &page);
        let history = canvas.keymap().key_name(Action::Campaign);
        canvas.hints(&[("Enter", "go on"), (&history, "on the map shows it again")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
