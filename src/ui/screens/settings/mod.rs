//! The settings screen.

mod keys;
mod main_page;
mod problems;
mod sample_map;

use self::keys::KeysPage;
use self::main_page::SettingsMainPage;
use self::problems::SettingsProblemsPage;
use crate::content::Diagnostics;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{ScreenStack, SharedState, Transition};
use crate::ui::kit::settings::Settings;
use crate::ui::kit::theme;
use crate::ui::{Canvas, Input, Key, UiContext};

pub enum SettingsRequest {
    Change(Settings),
    Close,
}

/// The settings as they are in force. The screens only ask for changes, and are then given the result.
#[derive(Clone, Default)]
pub struct SettingsData {
    pub settings: Settings,
    /// The names of the player's own themes.
    pub themes: Vec<String>,
    /// What is wrong in the settings file and the theme's file.
    pub diagnostics: Diagnostics,
}

struct SettingsState {
    data: SettingsData,
    /// What came of the last key.
    message: Row,
}

impl SharedState for SettingsState {
    type Request = SettingsRequest;
}

type SettingsTransition = Transition<SettingsState>;

pub struct SettingsScreen {
    state: SettingsState,
    stack: ScreenStack<SettingsState>,
}

impl SettingsScreen {
    pub fn new(data: SettingsData) -> Self {
        Self {
            state: SettingsState { data, message: Row::new() },
            stack: ScreenStack::new(SettingsMainPage::default()),
        }
    }

    /// Opens on what is wrong with the files. Leaving that page closes the settings.
    pub fn showing_problems(data: SettingsData) -> Self {
        let mut screen = Self::new(data);
        screen.stack.push(SettingsProblemsPage::unasked());
        screen
    }

    pub fn set_data(&mut self, data: SettingsData) {
        self.state.data = data;
    }

    pub fn warn(&mut self, text: String) {
        self.state.message = Row::new().coloured(text, theme::BAD);
    }

    /// Whether the next key, whatever it is, will be bound to an action.
    pub fn is_capturing_key(&self) -> bool {
        self.stack.popup_as::<KeysPage>().is_some_and(|page| page.is_capturing)
    }

    pub fn handle_key(&mut self, key: Key, context: &UiContext) -> Option<SettingsRequest> {
        self.state.message = Row::new();
        self.stack.handle(&Input::Key(key), &mut self.state, context)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.stack.draw(canvas, &mut self.state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::SourceFile;
    use crate::ui::in_every_mode;

    #[test]
    fn the_settings_screens_draw_in_every_mode() {
        let mut diagnostics = Diagnostics::default();
        let settings = Settings::read(&SourceFile::new("settings.toml", "zoom = 1"), &[], &mut diagnostics);
        let mut screen = SettingsScreen::new(SettingsData { settings, themes: Vec::new(), diagnostics });
        for (turn, key) in [Key::End, Key::Enter, Key::Esc, Key::Up, Key::Enter, Key::Enter].into_iter().enumerate() {
            screen.handle_key(key, &UiContext::for_test());
            in_every_mode(turn, |canvas| screen.draw(canvas));
        }
        assert!(screen.is_capturing_key());
    }
}
