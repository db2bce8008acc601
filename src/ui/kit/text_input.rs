//! A one-line text box. `tui-input` does the editing, and this maps keys to it and draws it.

use ratatui::layout::Rect;
use tui_input::InputRequest;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::page::{Row, fit};
use super::theme;
use crate::content::printable;
use crate::ui::{Canvas, Key};

/// The most characters in a box. A server keeps what is typed, so there has to be a limit.
const MAX_CHARACTERS: usize = 1000;
const FULL: &str = " full";

#[derive(Clone, Debug, Default)]
pub struct TextInput(tui_input::Input);

/// What a key does in a text box.
fn request(key: Key) -> Option<InputRequest> {
    Some(match key {
        Key::Left => InputRequest::GoToPrevChar,
        Key::Right => InputRequest::GoToNextChar,
        Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
        Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
        Key::Backspace => InputRequest::DeletePrevChar,
        Key::Delete => InputRequest::DeleteNextChar,
        Key::Ctrl('w') => InputRequest::DeletePrevWord,
        Key::Ctrl('k') => InputRequest::DeleteTillEnd,
        Key::Ctrl('u') => InputRequest::DeleteLine,
        _ => return None,
    })
}

impl TextInput {
    /// A box that holds this text, with the cursor at its end.
    pub fn new(text: String) -> Self {
        Self(tui_input::Input::new(text))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    fn insert(&mut self, text: &str) {
        for character in printable(text).chars().take(self.characters_left()) {
            self.0.handle(InputRequest::InsertChar(character));
        }
    }

    /// How many more characters fit.
    fn characters_left(&self) -> usize {
        MAX_CHARACTERS.saturating_sub(self.text().chars().count())
    }

    /// The text around the cursor, in at most `width` columns. An ellipsis marks each end that is out of sight.
    pub fn row(&self, width: usize) -> Row {
        let warning = if self.characters_left() == 0 { FULL } else { "" };
        let text = self.text();
        let cursor = text.char_indices().nth(self.0.cursor()).map_or(text.len(), |(byte, _)| byte);
        let (before, rest) = text.split_at(cursor);
        let mut rest = rest.graphemes(true);
        let under_cursor = rest.next().unwrap_or(" ");
        let after = rest.as_str();

        let width = width.saturating_sub(under_cursor.width() + warning.len());
        // A third of the box is kept for what follows the cursor, so that the player sees where it is going.
        let before = tail(before, width - after.width().min(width / 3));
        let after = fit(after, after.width().min(width.saturating_sub(before.width())));
        let mut row = Row::new().text(before).badge(under_cursor, theme::BLACK, theme::ACCENT);
        row.has_text_box = true;
        row.text(after).coloured(warning, theme::BAD)
    }

    /// A label and then the box, in at most `width` columns.
    pub fn row_after(&self, label: Row, width: u16) -> Row {
        let room = usize::from(width).saturating_sub(label.width());
        label.then(self.row(room))
    }

    /// Draws it as a search box at the top of `area`, and returns the area left for the results.
    pub fn draw_search(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        canvas.row(area, &self.row_after(Row::new().faint(" Search: "), area.width));
        Rect { y: area.y + 2, height: area.height - 2, ..area }
    }

    pub fn handle_key(&mut self, key: Key) {
        if let Key::Char(character) = key {
            self.insert(&character.to_string());
        } else if let Some(request) = request(key) {
            self.0.handle(request);
        }
    }

    /// Inserts text at the cursor, with its lines joined into one.
    pub fn paste(&mut self, text: &str) {
        let lines: Vec<&str> = text.trim().lines().collect();
        self.insert(&lines.join(" "));
    }

    /// Whether a key is for a search box, and not for the list that it narrows. The list keeps Home and End.
    pub fn is_editing_key(key: Key) -> bool {
        match key {
            Key::Char(_) => true,
            Key::Home | Key::End => false,
            _ => request(key).is_some(),
        }
    }
}

/// As much of the end of `text` as fits in `width` columns.
fn tail(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut start = text.len();
    for (byte, _) in text.grapheme_indices(true).rev() {
        if text[byte..].width() >= width {
            break;
        }
        start = byte;
    }
    format!("…{}", &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(field: &TextInput, width: usize) -> Vec<String> {
        field.row(width).runs().iter().map(|run| run.text.clone()).collect()
    }

    #[test]
    fn the_cursor_stays_in_view_and_hidden_text_is_marked() {
        let mut field = TextInput::new("abcdefghijklmnopqrstuvwxyz".into());
        assert_eq!(shown(&field, 10), ["…stuvwxyz", " ", "", ""]);
        for _ in 0..13 {
            field.handle_key(Key::Left);
        }
        assert_eq!(shown(&field, 10), ["…ijklm", "n", "op…", ""]);
        field.handle_key(Key::Home);
        field.handle_key(Key::Delete);
        assert_eq!(shown(&field, 10), ["", "b", "cdefghij…", ""]);
    }

    #[test]
    fn wide_characters_never_overflow_the_box() {
        let mut field = TextInput::new("戦車e\u{301}".repeat(9));
        for _ in 0..30 {
            assert!(field.row(12).width() <= 12);
            field.handle_key(Key::Left);
        }
    }

    #[test]
    fn a_box_that_takes_no_more_says_so() {
        let mut field = TextInput::default();
        field.paste(&"x".repeat(MAX_CHARACTERS + 1));
        assert_eq!(field.text().len(), MAX_CHARACTERS);
        assert_eq!(shown(&field, 10), ["…xxx", " ", "", " full"]);
    }
}
