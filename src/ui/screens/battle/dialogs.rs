//! The battle's small dialogs: saving under a name, and disbanding a unit.

use super::state::BattleState;
use super::{BattleRequest, BattleTransition};
use crate::game::{Order, UnitId};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const HINTS: [(&str, &str); 2] = [("Enter", "confirm"), ("Esc", "back")];

#[derive(Default)]
pub struct SaveAsDialog {
    name: TextInput,
}

impl Screen<BattleState> for SaveAsDialog {
    fn handle_key(&mut self, key: Key, _: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => Transition::request(BattleRequest::SaveAs(self.name.text().into())).and_close(),
            _ => {
                self.name.handle_key(key);
                Transition::stay()
            }
        }
    }

    fn handle_paste(&mut self, text: &str, _: &mut BattleState) {
        self.name.paste(text);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut BattleState) {
        let mut page = Page::new(54);
        page.note("The copy stays as it is while you play on.");
        page.row(self.name.row_after(Row::new().text("Name: "), page.width()));
        canvas.dialog("Save under a name", &page);
        canvas.hints(&HINTS);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

pub struct DisbandDialog(pub UnitId);

impl Screen<BattleState> for DisbandDialog {
    fn handle_key(&mut self, key: Key, _: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter => Transition::give(Order::Disband { unit: self.0 }).and_close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let mut page = Page::new(54);
        page.text(format!("Give up {}? There is no refund.", words::unit(&state.view, self.0)));
        canvas.dialog("Disband", &page);
        canvas.hints(&HINTS);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
