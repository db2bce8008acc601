//! Asking a player what they are to be called.

use ratatui::layout::Rect;

use crate::ui::page::{Page, Row};
use crate::ui::widgets::Field;
use crate::ui::{Input, Key, Screen, map, theme};

/// In columns.
pub const LONGEST_NAME: usize = 16;

pub struct Naming {
    field: Field,
    /// The name in the field was not typed, so typing replaces it.
    is_suggested: bool,
    is_newcomer: bool,
    /// What was wrong with the name when it was last entered.
    fault: String,
}

impl Naming {
    pub fn new(suggestion: &str, is_newcomer: bool) -> Self {
        let mut field = Field::default();
        field.edit(&Input::Paste(suggestion.chars().take(LONGEST_NAME).collect()));
        Self { field, is_suggested: true, is_newcomer, fault: String::new() }
    }

    /// Gives the name when it is entered.
    pub fn handle(&mut self, input: &Input) -> Option<String> {
        if std::mem::take(&mut self.is_suggested) && matches!(input, Input::Key(Key::Char(_)) | Input::Paste(_)) {
            self.field = Field::default();
        }
        self.field.edit(input);
        (*input == Input::Key(Key::Enter)).then(|| self.field.text().to_owned())
    }

    pub fn refuse(&mut self, fault: String) {
        self.fault = fault;
    }

    pub fn draw(&self, screen: &mut Screen) {
        let (area, mut page) = (screen.area(), Page::new(54));
        map::draw_backdrop(screen, Rect { height: area.height - 1, ..area });
        page.row(Row::new());
        page.text("What should other players call you?");
        page.gap();
        page.row(self.field.row_after(Row::new().faint("Name: "), page.width()));
        page.wrap(&self.fault, theme::BAD, "");
        page.note("The server knows you by your SSH key. Come back with the same key, and your games will be here.");
        screen.dialog(if self.is_newcomer { "Welcome to Salient" } else { "Your name" }, &page);
        screen.hints(&[("Enter", "confirm"), ("Esc", if self.is_newcomer { "leave" } else { "back" })]);
    }
}
