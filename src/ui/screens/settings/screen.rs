//! The settings screen, and its list of keys.

use std::sync::Arc;

use ratatui::layout::Rect;
use strum::VariantArray;

use super::sample_map;
use crate::content::Diagnostics;
use crate::ui::kit::keymap::bindings;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::settings::{AUTO, Setting, Settings};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, Scroll};
use crate::ui::text::words;
use crate::ui::{Canvas, Key, Keymap};

pub enum SettingsChange {
    To(Settings),
    Close,
}

pub struct SettingsScreen {
    choice: ListCursor,
    sheet: SettingsPage,
    /// What came of the last key.
    message: Row,
}

enum SettingsPage {
    Main,
    /// Whether the next key is for the chosen action.
    Keys(ListCursor, bool),
    /// Whether it was opened unasked, and so closes the whole screen.
    Problems(Scroll, bool),
}

const KEYS: usize = Setting::VARIANTS.len();
const PROBLEMS: usize = KEYS + 1;

impl SettingsScreen {
    pub fn main() -> Self {
        Self { choice: ListCursor(0), sheet: SettingsPage::Main, message: Row::new() }
    }

    pub fn problems() -> Self {
        Self { sheet: SettingsPage::Problems(Scroll::default(), true), ..Self::main() }
    }

    pub fn warn(&mut self, text: String) {
        self.message = Row::new().coloured(text, theme::BAD);
    }

    /// Whether any key at all is an answer to it.
    pub fn is_capturing_key(&self) -> bool {
        matches!(self.sheet, SettingsPage::Keys(_, true))
    }

    pub fn handle(
        &mut self,
        key: Key,
        settings: &Settings,
        themes: &[String],
        problems: &Diagnostics,
    ) -> Option<SettingsChange> {
        self.message = Row::new();
        match (&mut self.sheet, key) {
            (SettingsPage::Keys(_, listening @ true), Key::Esc | Key::Map(_)) => *listening = false,
            (SettingsPage::Keys(choice, listening @ true), _) => {
                let index = choice.0;
                *listening = false;
                return self.bind(index, Some(key), settings);
            }
            (SettingsPage::Main, Key::Esc) | (SettingsPage::Problems(_, true), Key::Esc | Key::Enter) => {
                return Some(SettingsChange::Close);
            }
            (_, Key::Esc) | (SettingsPage::Problems(..), Key::Enter) => self.sheet = SettingsPage::Main,
            (SettingsPage::Problems(scroll, _), _) => drop(scroll.handle_key(key)),
            (SettingsPage::Keys(_, listening), Key::Enter) => *listening = true,
            (&mut SettingsPage::Keys(choice, _), Key::Backspace) => return self.bind(choice.0, None, settings),
            (SettingsPage::Keys(choice, _), _) => choice.handle_key(key, bindings().count()),
            (SettingsPage::Main, Key::Enter | Key::Char(' ') | Key::Left | Key::Right) => match self.choice.0 {
                KEYS => self.sheet = SettingsPage::Keys(ListCursor(0), false),
                PROBLEMS => self.sheet = SettingsPage::Problems(Scroll::default(), false),
                index => {
                    return Some(SettingsChange::To(settings.cycled(
                        Setting::VARIANTS[index],
                        key == Key::Left,
                        themes,
                    )));
                }
            },
            (SettingsPage::Main, _) => self.choice.handle_key(key, PROBLEMS + usize::from(!problems.is_empty())),
        }
        None
    }

    fn bind(&mut self, index: usize, key: Option<Key>, settings: &Settings) -> Option<SettingsChange> {
        let action = bindings().nth(index)?.action;
        let mut keys = Keymap::clone(&settings.keys);
        if let Some(objection) = key.and_then(|key| Keymap::why_reserved(action, key)) {
            self.warn(format!("{objection}."));
            return None;
        }
        keys.rebind(action, key.map(|key| vec![key]));
        // An action that loses its last key takes this one's old keys, so that none is left out of reach.
        if let Some(loser) =
            bindings().find(|other| keys.keys(other.action).is_empty() && !settings.keys.keys(other.action).is_empty())
        {
            let mut freed = settings.keys.keys(action);
            freed.retain(|&key| keys.action(key).is_none());
            let names = freed.iter().map(Key::to_string).collect::<Vec<_>>().join(" or ");
            self.message = match freed[..] {
                [] => Row::new()
                    .coloured(format!("\"{}\" now has no key.", words::capitalised(loser.meaning)), theme::BAD),
                _ => Row::new().text(format!("\"{}\" is now on {names}.", words::capitalised(loser.meaning))),
            };
            let is_usual = freed == loser.keys;
            keys.rebind(loser.action, Some(freed).filter(|_| !is_usual));
        }
        Some(SettingsChange::To(Settings { keys: Arc::new(keys), ..settings.clone() }))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, settings: &Settings, problems: &Diagnostics) {
        match &mut self.sheet {
            SettingsPage::Main => self.draw_main(canvas, settings, problems),
            SettingsPage::Keys(choice, listening) => draw_keys(canvas, settings, *choice, *listening, &self.message),
            SettingsPage::Problems(scroll, _) => scroll.draw(canvas, "Problems in your settings", |page| {
                page.note("You can play on: what could not be read stays as usual. F2 reads the files again.");
                page.gap();
                problems.to_string().lines().for_each(|line| page.wrap(line, theme::TEXT, "  "));
            }),
        }
    }

    fn draw_main(&self, canvas: &mut Canvas, settings: &Settings, problems: &Diagnostics) {
        const LIST: u16 = 34;
        let area = canvas.titled_page("Settings", &Row::new());
        let look = canvas.appearance();
        let mut page = Page::new(LIST);
        page.row(Row::new());
        let rows = Setting::VARIANTS.iter().map(|&setting| {
            let value = match (settings.get(setting), setting) {
                (AUTO, Setting::Colours) => format!("auto: {}", <&str>::from(look.depth)),
                (AUTO, Setting::Characters) => format!("auto: {}", <&str>::from(look.charset)),
                (word, _) => fit(word, 16).trim_end().into(),
            };
            Row::new()
                .text(format!(" {:<12}", words::capitalised(setting.name())))
                .coloured(format!("‹ {value} ›"), theme::ACCENT)
        });
        let changed = bindings().filter(|binding| settings.keys.custom_keys(binding.action).is_some()).count();
        let keys = Row::new().text(" Keys").pad_to(13).faint(if changed > 0 {
            format!("{changed} changed")
        } else {
            "as usual".into()
        });
        let faults = Row::new()
            .coloured(format!(" {} in the files", words::count(problems.iter().count(), "problem")), theme::BAD);
        for (index, row) in rows.chain([keys]).chain(Some(faults).filter(|_| !problems.is_empty())).enumerate() {
            page.row(row.list_item(index == self.choice.0));
        }
        page.gap();
        page.note(match Setting::VARIANTS.get(self.choice.0) {
            Some(setting) => setting.purpose(),
            None if self.choice.0 == KEYS => "Enter lists every action, and lets you give it another key.",
            None => "Enter shows them.",
        });
        page.gap();
        self.message.runs().iter().for_each(|run| page.wrap(&run.text, run.colour, ""));
        canvas.page(Rect { width: LIST, ..area }, page.rows());
        sample_map::draw(canvas, Rect { x: LIST + 3, width: area.width - LIST - 1, ..area });
        canvas.hints(&[("↑↓", "choose"), ("←→", "change"), ("Esc", "back")]);
    }
}

fn draw_keys(canvas: &mut Canvas, settings: &Settings, choice: ListCursor, is_listening: bool, message: &Row) {
    let area = canvas.titled_page("Keys", &Row::new());
    let rows = bindings().enumerate().map(|(index, binding)| {
        let keys: Vec<String> = settings.keys.keys(binding.action).iter().map(Key::to_string).collect();
        let keys = match keys.join("  ") {
            _ if is_listening && index == choice.0 => Row::new().badge(" press a key ", theme::BLACK, theme::ACCENT),
            names if names.is_empty() => Row::new().coloured("none", theme::BAD),
            names => Row::new().coloured(fit(&names, 18), theme::ACCENT),
        };
        let changed = if settings.keys.custom_keys(binding.action).is_some() { "changed" } else { "" };
        Row::new().text(format!(" {}", fit(binding.meaning, 42))).then(keys).pad_to(63).faint(changed)
    });
    choice.draw(canvas, Rect { height: area.height - 1, ..area }, rows);
    canvas.row(Rect { y: area.bottom() - 1, ..area }, message);
    match is_listening {
        true => canvas.hints(&[("Esc", "leave it as it is")]),
        false => canvas.hints(&[("↑↓", "choose"), ("Enter", "change"), ("Backspace", "as usual"), ("Esc", "back")]),
    }
}

impl Settings {
    /// With a setting at the next of its choices, or the one before.
    pub fn cycled(&self, setting: Setting, backwards: bool, themes: &[String]) -> Self {
        let choices = setting.choices(themes);
        let mut turned = self.clone();
        let mut choice = ListCursor(choices.iter().position(|&word| word == self.get(setting)).unwrap_or(0));
        choice.cycle(if backwards { Key::Left } else { Key::Right }, choices.len());
        turned.set(setting, choices[choice.0]);
        turned
    }
}
