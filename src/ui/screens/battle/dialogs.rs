//! The battle's small dialogs: saving under a name, disbanding a unit, restarting and conceding.

use super::state::BattleState;
use super::{BattleExit, BattleRequest, BattleTransition};
use crate::game::{Order, UnitId, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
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

/// Asks before the player leaves the game in hand for good.
pub struct ConfirmExitDialog {
    title: &'static str,
    question: &'static str,
    exit: BattleExit,
}

impl ConfirmExitDialog {
    pub fn restart() -> Self {
        let question = "Begin this battle again? It goes into a new save, and this game stays in the list to load.";
        Self { title: "Restart", question, exit: BattleExit::Restart }
    }

    pub fn concede(view: &View) -> Self {
        let question = if view.campaign().is_some() {
            "Give up the whole campaign? This cannot be undone."
        } else {
            "Give up the battle? This cannot be undone."
        };
        Self { title: "Concede", question, exit: BattleExit::Concede }
    }
}

impl Screen<BattleState> for ConfirmExitDialog {
    /// Enter does nothing, since a second press of the key that opened this must not end a game.
    fn handle_key(&mut self, key: Key, _: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Char('y') => Transition::exit(self.exit).and_close(),
            Key::Esc | Key::Char('n') => Transition::close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut BattleState) {
        let mut page = Page::new(54);
        page.text(self.question);
        page.row(Row::new().coloured("y", theme::ACCENT).faint(" for yes"));
        canvas.dialog(self.title, &page);
        canvas.hints(&[("y", "yes"), ("Esc", "no")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
