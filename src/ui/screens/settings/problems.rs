//! The page that lists what is wrong in the settings file and the theme.

use super::{SettingsRequest, SettingsState, SettingsTransition};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct SettingsProblemsPage {
    scroll: Scroll,
    /// It opened by itself as the program started, so leaving it goes on to the program.
    is_unasked: bool,
}

impl SettingsProblemsPage {
    pub fn unasked() -> Self {
        Self { scroll: Scroll::default(), is_unasked: true }
    }
}

impl Screen<SettingsState> for SettingsProblemsPage {
    fn handle_key(&mut self, key: Key, _: &mut SettingsState, _: &UiContext) -> SettingsTransition {
        if self.is_unasked && matches!(key, Key::Enter | Key::Esc) {
            return Transition::request(SettingsRequest::Close);
        }
        self.scroll.scroll_or_close(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut SettingsState) {
        self.scroll.draw(canvas, "Problems in your settings", |page| {
            page.note("You can play on: what could not be read stays as usual. F2 reads the files again.");
            page.gap();
            for line in state.data.diagnostics.to_string().lines() {
                page.wrap(line, theme::TEXT, "  ");
            }
        });
    }
}
