//! What stands between a terminal and any program: the player's settings, their screen, and the mouse.

use ratatui::buffer::Buffer;

use super::{Preferences, Program};
use crate::ui::kit::settings::{Setting, Settings, SettingsChange, SettingsScreen};
use crate::ui::{Appearance, Canvas, Capabilities, Charset, ClickTargets, Drag, Input, Key, Mouse};

const LAYOUT_ADVICE: &str = "Commands are the letters a to z: switch your keyboard to a Latin layout.";

pub struct Shell {
    terminal: Capabilities,
    preferences: Preferences,
    /// While it is open the program stands still behind it.
    settings_screen: Option<SettingsScreen>,
    /// Of the last frame.
    click_targets: ClickTargets,
    drag: Drag,
    /// The last input, if it was a letter outside ASCII.
    foreign_letter: Option<Key>,
}

impl Shell {
    pub fn new(terminal: Capabilities, preferences: Preferences) -> Self {
        let settings_screen = (!preferences.problems.is_empty()).then(SettingsScreen::problems);
        Self {
            terminal,
            preferences,
            settings_screen,
            click_targets: ClickTargets::default(),
            drag: Drag::default(),
            foreign_letter: None,
        }
    }

    fn appearance(&self) -> Appearance {
        self.preferences.settings.appearance(self.terminal, self.preferences.theme.clone())
    }

    /// The terminal has been seen to draw our glyphs at the wrong width.
    pub fn fall_back_to_ascii(&mut self) {
        self.terminal.charset = Charset::Ascii;
    }

    pub fn uses_unicode(&self) -> bool {
        self.appearance().charset == Charset::Unicode
    }

    pub fn uses_mouse(&self) -> bool {
        self.preferences.settings.is_on(Setting::Mouse)
    }

    pub fn hides_program(&self) -> bool {
        self.settings_screen.is_some()
    }

    fn open_settings(&mut self) {
        self.preferences.reload();
        self.settings_screen = Some(SettingsScreen::main());
    }

    fn change(&mut self, to: Settings) {
        if let (Err(error), Some(screen)) = (self.preferences.change(to), &mut self.settings_screen) {
            screen.warn(error);
        }
    }

    pub fn handle(&mut self, input: &Input, program: &mut dyn Program) {
        self.foreign_letter = match *input {
            Input::Key(key @ Key::Char(letter)) if letter.is_alphabetic() && !letter.is_ascii() => Some(key),
            _ => None,
        };
        let Preferences { settings, themes, problems, .. } = &self.preferences;
        let is_listening = self.settings_screen.as_ref().is_some_and(SettingsScreen::is_capturing_key);
        match (input, &mut self.settings_screen) {
            (Input::Key(Key::Function(2)), _) if !is_listening => self.open_settings(),
            (Input::Key(Key::Function(3)), _) if !is_listening => {
                self.change(settings.cycled(Setting::Counters, false, themes))
            }
            (Input::Key(Key::Ctrl('c')), _) | (_, None) => {
                self.settings_screen = None;
                settings.keys.lend(|| program.handle(input));
                if program.wants_settings() {
                    self.open_settings();
                }
            }
            (Input::Key(key), Some(screen)) => match screen.handle(*key, settings, themes, problems) {
                Some(SettingsChange::To(settings)) => self.change(settings),
                Some(SettingsChange::Close) => self.settings_screen = None,
                None => {}
            },
            (Input::Paste(_), Some(_)) => {}
        }
    }

    /// Whether the mouse did anything.
    pub fn handle_mouse(&mut self, mouse: Mouse, program: &mut dyn Program) -> bool {
        let mut keys = self.click_targets.keys(&mut self.drag, mouse);
        // A click is no key to give to an action.
        if self.settings_screen.as_ref().is_some_and(SettingsScreen::is_capturing_key) && !keys.is_empty() {
            keys = vec![Key::Esc];
        }
        keys.iter().for_each(|&key| self.handle(&Input::Key(key), program));
        !keys.is_empty()
    }

    pub fn tick(&mut self, program: &mut dyn Program) {
        if !self.hides_program() {
            self.preferences.settings.keys.lend(|| program.tick());
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, program: &mut dyn Program) {
        let Preferences { settings, problems, .. } = &self.preferences;
        // A terminal sends the letter and not the key, and layouts differ, so the command that was meant is unknown.
        let is_unbound_letter = self.foreign_letter.is_some_and(|key| settings.keys.action(key).is_none());
        self.click_targets = Canvas::render(buffer, &self.appearance(), |screen| {
            match &mut self.settings_screen {
                Some(settings_screen) => settings_screen.draw(screen, settings, problems),
                None => settings.keys.lend(|| program.draw(screen)),
            }
            if is_unbound_letter && !screen.has_text_box() {
                screen.warn(LAYOUT_ADVICE);
            }
        });
    }
}
