//! What a game's two players have said to each other, and a line to add to it.

use super::ChatMessage;
use crate::game::Side;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::TextInput;
use crate::ui::{Canvas, Input, Key};

const LINES: usize = 12;

#[derive(Default)]
pub struct ChatScreen {
    field: TextInput,
    /// How many of the latest lines are scrolled out of sight.
    back: usize,
}

impl ChatScreen {
    /// Gives a remark when one is entered.
    pub fn handle(&mut self, input: &Input) -> Option<String> {
        match input {
            Input::Key(Key::Enter) => {
                return Some(std::mem::take(self).field.text().trim().to_owned()).filter(|text| !text.is_empty());
            }
            Input::Key(Key::Up) => self.back += 1,
            Input::Key(Key::Down) => self.back = self.back.saturating_sub(1),
            _ => self.field.edit(input),
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, remarks: &[ChatMessage], own: Side, opponent: &str) {
        let mut said = Page::new(74);
        let mut page = Page::new(74);
        for ChatMessage { side, text } in remarks {
            let speaker = if *side == own { "You" } else { opponent };
            said.wrap(format!("{speaker}: {text}"), theme::side_colours(*side).text, "  ");
        }
        if remarks.is_empty() {
            said.note("Nothing has been said yet. A message waits until it is read.");
        }
        let hidden = said.rows().len().saturating_sub(LINES);
        self.back = self.back.min(hidden);
        let top = hidden - self.back;
        said.rows().iter().skip(top).take(LINES).for_each(|row| page.row(row.clone()));
        page.gap();
        page.row(self.field.row_after(Row::new().coloured("> ", theme::ACCENT), page.width()));
        canvas.dialog(&format!("Talk with {opponent}"), &page);
        canvas.hints(&[("↑↓", "scroll"), ("Enter", "send"), ("Esc", "back")][usize::from(hidden == 0)..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_remark_is_sent_whole() {
        let remark = "The bridge is mine. ".repeat(20) + "Give up.";
        let mut talk = ChatScreen::default();
        for character in remark.chars() {
            talk.handle(&Input::Key(Key::Char(character)));
        }
        assert_eq!(talk.handle(&Input::Key(Key::Enter)), Some(remark));
    }

    #[test]
    fn scrolling_stops_at_the_first_remark() {
        let remarks = vec![ChatMessage { side: Side::First, text: "Hello".into() }; LINES];
        let remarks = [&[ChatMessage { side: Side::Second, text: "First".into() }], &remarks[..]].concat();
        let mut talk = ChatScreen::default();
        let mut after = |key| {
            talk.handle(&Input::Key(key));
            Canvas::render_for_test((80, 24), |canvas| talk.draw(canvas, &remarks, Side::First, "Ann"))
        };
        let [foot, head, still, back] = [Key::Down, Key::Up, Key::Up, Key::Down].map(&mut after);
        assert!(foot != head && head == still && back == foot);
    }
}
