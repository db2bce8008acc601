//! Asking a player what they are to be called.

use ratatui::layout::Rect;

use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
use crate::ui::{Canvas, Input, Key, map};

/// In columns.
pub const MAX_NAME_WIDTH: usize = 16;

pub struct PlayerNameScreen {
    field: TextInput,
    /// The name in the field was not typed, so typing replaces it.
    is_suggested: bool,
    is_newcomer: bool,
    /// What was wrong with the name when it was last entered.
    error: String,
}

impl PlayerNameScreen {
    pub fn new(suggestion: &str, is_newcomer: bool) -> Self {
        let mut field = TextInput::default();
        field.paste(&suggestion.chars().take(MAX_NAME_WIDTH).collect::<String>());
        Self { field, is_suggested: true, is_newcomer, error: String::new() }
    }

    /// Returns the name when it is entered.
    pub fn handle(&mut self, input: &Input) -> Option<String> {
        let is_typing = matches!(input, Input::Key(Key::Char(_)) | Input::Paste(_));
        if std::mem::take(&mut self.is_suggested) && is_typing {
            self.field = TextInput::default();
        }
        match input {
            Input::Key(Key::Enter) => return Some(self.field.text().to_owned()),
            Input::Key(key) => self.field.handle_key(*key),
            Input::Paste(text) => self.field.paste(text),
        }
        None
    }

    pub fn show_error(&mut self, error: String) {
        self.error = error;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let area = canvas.area();
        let mut page = Page::new(54);
        map::draw_backdrop(canvas, Rect { height: area.height - 1, ..area });
        page.row(Row::new());
        page.text("What should other players call you?");
        page.gap();
        page.row(self.field.row_after(Row::new().faint("Name: "), page.width()));
        page.wrap(&self.error, theme::BAD, "");
        page.note("The server knows you by your SSH key. Come back with the same key, and your games will be here.");
        if self.is_newcomer {
            page.gap();
            page.note("If you play here from another computer, press k in the lobby there, and type its code here.");
        }
        canvas.dialog(if self.is_newcomer { "Welcome to Salient" } else { "Your name" }, &page);
        canvas.hints(&[("Enter", "confirm"), ("Esc", if self.is_newcomer { "leave" } else { "back" })]);
    }
}
