//! The settings screen, and its list of keys.

use std::sync::Arc;

use ratatui::layout::Rect;
use strum::VariantArray;

use super::{AUTO, Setting, Settings, showcase};
use crate::content::Problems;
use crate::ui::page::{Page, Row, fit};
use crate::ui::rebinding::bindings;
use crate::ui::widgets::{Choice, Scroll};
use crate::ui::{Key, Keymap, Screen, theme, words};

pub enum Change {
    To(Settings),
    Close,
}

pub struct SettingsScreen {
    choice: Choice,
    sheet: Sheet,
    /// What came of the last key.
    message: Row,
}

enum Sheet {
    Main,
    /// Whether the next key is for the chosen action.
    Keys(Choice, bool),
    /// Whether it was opened unasked, and so closes the whole screen.
    Problems(Scroll, bool),
}

const KEYS: usize = Setting::VARIANTS.len();
const PROBLEMS: usize = KEYS + 1;

impl SettingsScreen {
    pub fn main() -> Self {
        Self { choice: Choice(0), sheet: Sheet::Main, message: Row::new() }
    }

    pub fn problems() -> Self {
        Self { sheet: Sheet::Problems(Scroll::default(), true), ..Self::main() }
    }

    pub fn warn(&mut self, text: String) {
        self.message = Row::new().ink(text, theme::BAD);
    }

    /// Whether any key at all is an answer to it.
    pub fn is_listening(&self) -> bool {
        matches!(self.sheet, Sheet::Keys(_, true))
    }

    pub fn handle(&mut self, key: Key, settings: &Settings, themes: &[String], problems: &Problems) -> Option<Change> {
        self.message = Row::new();
        match (&mut self.sheet, key) {
            (Sheet::Keys(_, listening @ true), Key::Esc | Key::Map(_)) => *listening = false,
            (Sheet::Keys(choice, listening @ true), _) => {
                let index = choice.0;
                *listening = false;
                return self.bind(index, Some(key), settings);
            }
            (Sheet::Main, Key::Esc) | (Sheet::Problems(_, true), Key::Esc | Key::Enter) => return Some(Change::Close),
            (_, Key::Esc) | (Sheet::Problems(..), Key::Enter) => self.sheet = Sheet::Main,
            (Sheet::Problems(scroll, _), _) => drop(scroll.steer(key)),
            (Sheet::Keys(_, listening), Key::Enter) => *listening = true,
            (&mut Sheet::Keys(choice, _), Key::Backspace) => return self.bind(choice.0, None, settings),
            (Sheet::Keys(choice, _), _) => choice.steer(key, bindings().count()),
            (Sheet::Main, Key::Enter | Key::Char(' ') | Key::Left | Key::Right) => match self.choice.0 {
                KEYS => self.sheet = Sheet::Keys(Choice(0), false),
                PROBLEMS => self.sheet = Sheet::Problems(Scroll::default(), false),
                index => return Some(Change::To(settings.turned(Setting::VARIANTS[index], key == Key::Left, themes))),
            },
            (Sheet::Main, _) => self.choice.steer(key, PROBLEMS + usize::from(!problems.is_empty())),
        }
        None
    }

    fn bind(&mut self, index: usize, key: Option<Key>, settings: &Settings) -> Option<Change> {
        let (action, mut keys) = (bindings().nth(index)?.action, Keymap::clone(&settings.keys));
        if let Some(objection) = key.and_then(|key| Keymap::objection(action, key)) {
            self.warn(format!("{objection}."));
            return None;
        }
        keys.choose(action, key.map(|key| vec![key]));
        // An action that loses its last key takes this one's old keys, so that none is left out of reach.
        if let Some(loser) =
            bindings().find(|other| keys.keys(other.action).is_empty() && !settings.keys.keys(other.action).is_empty())
        {
            let mut freed = settings.keys.keys(action);
            freed.retain(|&key| keys.action(key).is_none());
            let names = freed.iter().map(Key::to_string).collect::<Vec<_>>().join(" or ");
            self.message = match freed[..] {
                [] => Row::new().ink(format!("\"{}\" now has no key.", words::capital(loser.meaning)), theme::BAD),
                _ => Row::new().text(format!("\"{}\" is now on {names}.", words::capital(loser.meaning))),
            };
            let is_usual = freed == loser.keys;
            keys.choose(loser.action, Some(freed).filter(|_| !is_usual));
        }
        Some(Change::To(Settings { keys: Arc::new(keys), ..settings.clone() }))
    }

    pub fn draw(&mut self, screen: &mut Screen, settings: &Settings, problems: &Problems) {
        match &mut self.sheet {
            Sheet::Main => self.draw_main(screen, settings, problems),
            Sheet::Keys(choice, listening) => draw_keys(screen, settings, *choice, *listening, &self.message),
            Sheet::Problems(scroll, _) => scroll.draw(screen, "Problems in your settings", |page| {
                page.note("You can play on: what could not be read stays as usual. F2 reads the files again.");
                page.gap();
                problems.to_string().lines().for_each(|line| page.wrap(line, theme::TEXT, "  "));
            }),
        }
    }

    fn draw_main(&self, screen: &mut Screen, settings: &Settings, problems: &Problems) {
        const LIST: u16 = 34;
        let (area, look) = (screen.sheet("Settings", &Row::new()), screen.appearance());
        let mut page = Page::new(LIST);
        page.row(Row::new());
        let rows = Setting::VARIANTS.iter().map(|&setting| {
            let value = match (settings.get(setting), setting) {
                (AUTO, Setting::Colours) => format!("auto: {}", <&str>::from(look.depth)),
                (AUTO, Setting::Characters) => format!("auto: {}", <&str>::from(look.charset)),
                (word, _) => fit(word, 16).trim_end().into(),
            };
            Row::new()
                .text(format!(" {:<12}", words::capital(setting.name())))
                .ink(format!("‹ {value} ›"), theme::ACCENT)
        });
        let changed = bindings().filter(|binding| settings.keys.chosen(binding.action).is_some()).count();
        let keys = Row::new().text(" Keys").tab(13).faint(if changed > 0 {
            format!("{changed} changed")
        } else {
            "as usual".into()
        });
        let faults =
            Row::new().ink(format!(" {} in the files", words::count(problems.iter().count(), "problem")), theme::BAD);
        for (index, row) in rows.chain([keys]).chain(Some(faults).filter(|_| !problems.is_empty())).enumerate() {
            page.row(row.choice(index == self.choice.0));
        }
        page.gap();
        page.note(match Setting::VARIANTS.get(self.choice.0) {
            Some(setting) => setting.purpose(),
            None if self.choice.0 == KEYS => "Enter lists every action, and lets you give it another key.",
            None => "Enter shows them.",
        });
        page.gap();
        self.message.runs().iter().for_each(|run| page.wrap(&run.text, run.ink, ""));
        screen.page(Rect { width: LIST, ..area }, page.rows());
        showcase::draw(screen, Rect { x: LIST + 3, width: area.width - LIST - 1, ..area });
        screen.hints(&[("↑↓", "choose"), ("←→", "change"), ("Esc", "back")]);
    }
}

fn draw_keys(screen: &mut Screen, settings: &Settings, choice: Choice, is_listening: bool, message: &Row) {
    let area = screen.sheet("Keys", &Row::new());
    let rows = bindings().enumerate().map(|(index, binding)| {
        let keys: Vec<String> = settings.keys.keys(binding.action).iter().map(Key::to_string).collect();
        let keys = match keys.join("  ") {
            _ if is_listening && index == choice.0 => Row::new().badge(" press a key ", theme::BLACK, theme::ACCENT),
            names if names.is_empty() => Row::new().ink("none", theme::BAD),
            names => Row::new().ink(fit(&names, 18), theme::ACCENT),
        };
        let changed = if settings.keys.chosen(binding.action).is_some() { "changed" } else { "" };
        Row::new().text(format!(" {}", fit(binding.meaning, 42))).then(keys).tab(63).faint(changed)
    });
    choice.draw(screen, Rect { height: area.height - 1, ..area }, rows);
    screen.row(Rect { y: area.bottom() - 1, ..area }, message);
    match is_listening {
        true => screen.hints(&[("Esc", "leave it as it is")]),
        false => screen.hints(&[("↑↓", "choose"), ("Enter", "change"), ("Backspace", "as usual"), ("Esc", "back")]),
    }
}

impl Settings {
    /// With a setting at the next of its choices, or the one before.
    pub fn turned(&self, setting: Setting, backwards: bool, themes: &[String]) -> Self {
        let (choices, mut turned) = (setting.choices(themes), self.clone());
        let mut choice = Choice(choices.iter().position(|&word| word == self.get(setting)).unwrap_or(0));
        choice.turn(if backwards { Key::Left } else { Key::Right }, choices.len());
        turned.set(setting, choices[choice.0]);
        turned
    }
}
