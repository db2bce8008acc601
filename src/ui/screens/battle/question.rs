//! The dialog in which the player takes a choice that one of the scenario's events offers.

use super::state::BattleState;
use super::{BattleStack, BattleTransition};
use crate::content::schema::QuestionDef;
use crate::game::{Order, Refusal, View};
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const WIDTH: u16 = 66;

#[derive(Default)]
pub struct QuestionDialog {
    cursor: ListCursor,
    /// For a question that is too long for the screen.
    scroll: Scroll,
    refusal: Option<Refusal>,
}

/// The question that the player could answer now.
pub fn current(view: &View) -> Option<&QuestionDef> {
    let (_, question) = view.open_question(view.side())?;
    (view.active == view.side()).then_some(question)
}

pub fn open_if_asked(view: &View, stack: &mut BattleStack) {
    if current(view).is_some() && !stack.popup_is::<QuestionDialog>() {
        stack.push(QuestionDialog::default());
    }
}

impl QuestionDialog {
    fn answer(&mut self, view: &View) -> BattleTransition {
        let order = Order::Answer(self.cursor.0 as u8 + 1);
        self.refusal = view.check(&order).err();
        if self.refusal.is_some() { Transition::stay() } else { Transition::give(order).and_close() }
    }

    fn write(&self, page: &mut Page, view: &View, question: &QuestionDef) {
        page.text(&question.text);
        page.gap();
        for (index, choice) in question.choices.iter().enumerate() {
            let is_affordable = u32::from(choice.cost) <= view.sides[view.side()].prestige.0;
            let price = if choice.cost > 0 { format!(" ({} prestige)", choice.cost) } else { String::new() };
            let mut lines = Page::new(page.width() - 2);
            let number = Row::new().coloured(format!(" {} ", index + 1), theme::ACCENT);
            lines.labelled(
                number,
                format!("{}{price}", choice.text),
                if is_affordable { theme::TEXT } else { theme::FAINT },
            );
            for (line, row) in lines.rows().iter().enumerate() {
                page.row(row.clone().list_item(index == self.cursor.0 && line == 0));
            }
        }
        if let Some(refusal) = &self.refusal {
            page.wrap(words::sentence(refusal), theme::BAD, "");
        }
    }
}

impl Screen<BattleState> for QuestionDialog {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        let Some(count) = current(&state.view).map(|question| question.choices.len()) else {
            return Transition::close();
        };
        self.refusal = None;
        match key {
            Key::Esc => {
                let key = context.keymap.key_name(Action::EndTurn);
                state.inform(format!("The choice waits. {key} puts it to you again before the turn ends."));
                return Transition::close();
            }
            Key::Enter => return self.answer(&state.view),
            Key::Char(digit @ '1'..='9') => self.cursor.0 = (digit as usize - '1' as usize).min(count - 1),
            Key::PageUp | Key::PageDown => {
                self.scroll.handle_key(key);
            }
            _ => self.cursor.handle_key(key, count),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let Some(question) = current(view) else { return };
        let title = format!("A decision, turn {}", view.turn);
        let mut scroll = self.scroll;
        scroll.draw_dialog_or_page(canvas, &title, WIDTH, |page| self.write(page, view, question));
        self.scroll = scroll;
        canvas.hints(&[("↑↓ 1-9", "choose"), ("Enter", "confirm"), ("Esc", "look at the map first")]);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
