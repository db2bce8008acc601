//! Handles the player's settings, the settings screen and the mouse, for whichever program is running.

use super::{Preferences, Program};
use crate::graphics::PixelSize;
use crate::ui::ScreenBuffer;
use crate::ui::kit::settings::{Setting, Settings};
use crate::ui::screens::settings::{SettingsRequest, SettingsScreen};
use crate::ui::{
    Canvas, Capabilities, Charset, ClickTargets, Drag, ImageProtocol, Input, Key, Mouse, PixelDisplay, UiContext,
};

const LAYOUT_ADVICE: &str = "Commands are the letters a to z: switch your keyboard to a Latin layout.";

pub struct Shell {
    terminal: Capabilities,
    preferences: Preferences,
    /// While it is open, the program is paused.
    settings_screen: Option<SettingsScreen>,
    /// What could be clicked in the last frame.
    click_targets: ClickTargets,
    drag: Drag,
    /// The last input, if it was a letter outside ASCII.
    foreign_letter: Option<Key>,
}

impl Shell {
    pub fn new(terminal: Capabilities, preferences: Preferences) -> Self {
        let has_problems = !preferences.problems.is_empty();
        Self {
            terminal,
            settings_screen: has_problems.then(|| SettingsScreen::showing_problems(preferences.settings_data())),
            preferences,
            click_targets: ClickTargets::default(),
            drag: Drag::default(),
            foreign_letter: None,
        }
    }

    /// For a terminal that has been seen to draw Unicode glyphs at the wrong width.
    pub fn fall_back_to_ascii(&mut self) {
        self.terminal.charset = Charset::Ascii;
    }

    /// Whether the terminal should be asked about its images.
    pub fn wants_images(&self) -> bool {
        self.preferences.settings.wants_images(self.terminal)
    }

    /// Takes the terminal's answers about its images.
    pub fn set_image_support(&mut self, protocol: Option<ImageProtocol>, cell: Option<PixelSize>) {
        self.terminal.images.protocol = protocol;
        self.terminal.images.cell = cell;
    }

    pub fn pixels(&self) -> Option<PixelDisplay> {
        self.context().appearance.pixels
    }

    pub fn uses_unicode(&self) -> bool {
        self.context().appearance.charset == Charset::Unicode
    }

    pub fn uses_mouse(&self) -> bool {
        self.preferences.settings.is_on(Setting::Mouse)
    }

    pub fn hides_program(&self) -> bool {
        self.settings_screen.is_some()
    }

    fn open_settings(&mut self) {
        self.preferences.reload();
        self.settings_screen = Some(SettingsScreen::new(self.preferences.settings_data()));
    }

    pub fn handle(&mut self, input: &Input, program: &mut dyn Program) {
        self.foreign_letter = match *input {
            Input::Key(key @ Key::Char(letter)) if letter.is_alphabetic() && !letter.is_ascii() => Some(key),
            _ => None,
        };
        let context = self.context();
        let is_capturing = self.is_capturing_key();
        match (input, &mut self.settings_screen) {
            (Input::Key(Key::Function(2)), _) if !is_capturing => self.open_settings(),
            (Input::Key(Key::Function(3)), _) if !is_capturing => {
                let Preferences { settings, themes, .. } = &self.preferences;
                self.change_settings(settings.cycled(Setting::Counters, false, themes));
            }
            (Input::Key(Key::Ctrl('c')), _) | (_, None) => {
                self.settings_screen = None;
                program.handle(input, &context);
                if program.wants_settings() {
                    self.open_settings();
                }
            }
            (Input::Key(key), Some(screen)) => match screen.handle_key(*key, &context) {
                Some(SettingsRequest::Change(settings)) => self.change_settings(settings),
                Some(SettingsRequest::Close) => self.settings_screen = None,
                None => {}
            },
            (Input::Paste(_), Some(_)) => {}
        }
    }

    /// Returns true if the mouse did anything.
    pub fn handle_mouse(&mut self, mouse: Mouse, program: &mut dyn Program) -> bool {
        let mut keys = self.click_targets.keys(&mut self.drag, mouse);
        // The keys that a click stands for must not be bound to an action, so it cancels instead.
        if self.is_capturing_key() && !keys.is_empty() {
            keys = vec![Key::Esc];
        }
        for &key in &keys {
            self.handle(&Input::Key(key), program);
        }
        !keys.is_empty()
    }

    pub fn tick(&mut self, program: &mut dyn Program) {
        if !self.hides_program() {
            program.tick();
        }
    }

    pub fn draw(&mut self, buffer: &mut ScreenBuffer, program: &mut dyn Program) {
        let context = self.context();
        // A terminal sends the letter and not the key, so the command that was meant cannot be worked out.
        let is_unbound_letter = self.foreign_letter.is_some_and(|key| context.keymap.action(key).is_none());
        self.click_targets = Canvas::render(buffer, &context, |canvas| {
            match &mut self.settings_screen {
                Some(screen) => screen.draw(canvas),
                None => program.draw(canvas),
            }
            if let Some(news) = program.banner() {
                canvas.banner(&news);
            }
            if is_unbound_letter && !canvas.has_text_box() {
                canvas.warn(LAYOUT_ADVICE);
            }
        });
    }

    fn context(&self) -> UiContext {
        let Preferences { settings, theme, .. } = &self.preferences;
        UiContext { keymap: settings.keys.clone(), appearance: settings.appearance(self.terminal, theme.clone()) }
    }

    fn change_settings(&mut self, settings: Settings) {
        let saved = self.preferences.change(settings);
        if let Some(screen) = &mut self.settings_screen {
            screen.set_data(self.preferences.settings_data());
            if let Err(error) = saved {
                screen.warn(error);
            }
        }
    }

    fn is_capturing_key(&self) -> bool {
        self.settings_screen.as_ref().is_some_and(SettingsScreen::is_capturing_key)
    }
}
