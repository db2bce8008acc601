//! The whole program, driven by keys.

mod advisor;
mod any_war;
mod autoplay;
mod campaign;
mod chosen_mods;
mod command;
mod copies;
mod cut_text;
mod damaged_saves;
mod fog;
mod map_reading;
mod menus;
mod modes;
mod navy;
mod odds;
mod orders;
mod ports;
mod random_input;
mod reference;
mod remembered_enemies;
mod replay;
mod result;
mod robustness;
mod saves;
mod scenario_events;
mod screen_reports;
mod screens;
mod snapshots;
mod strikes;
mod supply;
mod turn_shortcuts;
mod tutorial;
mod tutorial_off_script;
mod typing;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::layout::Rect;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::{App, AppStage, Profile, Program};
use crate::content::{Scenario, War};
use crate::game::{Unit, testing};
use crate::player::Player;
use crate::save::{self, Record, SaveHeader};
use crate::store::Home;
use crate::ui::ScreenBuffer;
use crate::ui::{Canvas, Input, Key, UiContext};

const SOLO: [Player; 2] = [Player::Human, Player::Greedy];
const HOT_SEAT: [Player; 2] = [Player::Human; 2];

/// Units 1 to 3, in the west.
const ARMY: &str = "{ type = 'panzer_3e', hex = '1,2', name = 'Hammer', strength = 8 },
    { type = 'german_infantry', hex = '1,4', name = 'Bolt', strength = 4 },
    { type = 'lefh_18', hex = '0,3', name = 'Cannon' },";
/// Two hexes from Hammer, and in its sight.
const PICKET: &str = "{ type = 'french_infantry', hex = '3,2' },";
/// Far out of sight.
const LURKER: &str = "{ type = 'french_reservists', hex = '15,5' },";

const NAMED_KEYS: [Key; 13] = [
    Key::Enter,
    Key::Esc,
    Key::Tab,
    Key::BackTab,
    Key::Backspace,
    Key::Up,
    Key::Down,
    Key::Left,
    Key::Right,
    Key::PageUp,
    Key::PageDown,
    Key::Home,
    Key::End,
];

/// Open country with a town for each side and a pond in the south. The figures that tests count on are fixed here.
fn field(units: &[&str], more: &str) -> Arc<Scenario> {
    let grid = format!("C...............\n{}......~~.......C", "................\n".repeat(4));
    let toml = format!(
        "units = [{}]
         places = [
           {{ hex = '0,0', name = 'Depot', nation = 'germany' }},
           {{ hex = '15,5', name = 'Prize', nation = 'france', objective = true }},
         ]
         sides.axis.prestige = 500
         unit_types.panzer_3e = {{ movement = 5, spotting = 2 }}
         unit_types.german_infantry = {{ movement = 3, spotting = 2, cost = 72 }}
         unit_types.french_infantry = {{ name = 'Picket', movement = 3, spotting = 2 }}
         unit_types.french_reservists = {{ name = 'Lurker', movement = 3, spotting = 2 }}
         unit_types.french_75 = {{ name = 'Battery', range = 2 }}
         unit_types.lefh_18 = {{ movement = 1, spotting = 1, range = 2 }}
         {more}",
        units.concat()
    );
    testing::scenario(&grid, &toml)
}

/// Someone at the keyboard, with a folder of their own.
struct TestPlayer {
    app: App,
    folder: TempDir,
    size: (u16, u16),
    context: UiContext,
}

fn profile(folder: &TempDir) -> Profile {
    Profile::open(Home::at(folder.path()), Vec::new()).unwrap()
}

impl TestPlayer {
    fn at_menu() -> Self {
        let folder = TempDir::new().unwrap();
        Self { app: App::menu(profile(&folder)), folder, size: (80, 24), context: UiContext::for_test() }
    }

    /// A new game, at its first screen.
    fn begin(war: impl Into<War>, players: [Player; 2]) -> Self {
        Self::seeded(war, SaveHeader { seed: 7, players })
    }

    fn seeded(war: impl Into<War>, header: SaveHeader) -> Self {
        let folder = TempDir::new().unwrap();
        let app = App::play(profile(&folder), war, header, None).unwrap();
        Self { app, folder, size: (80, 24), context: UiContext::for_test() }
    }

    /// A game against the computer, past the briefing.
    fn solo(scenario: Arc<Scenario>) -> Self {
        let mut player = Self::begin(scenario, SOLO);
        player.press("<Enter>");
        player
    }

    /// A game for two, past the first hand-over and briefing.
    fn hot_seat(scenario: Arc<Scenario>) -> Self {
        let mut player = Self::begin(scenario, HOT_SEAT);
        player.press("<Enter><Enter>");
        player
    }

    fn home(&self) -> Home {
        Home::at(self.folder.path())
    }

    /// The file that was last written.
    fn save(&self) -> PathBuf {
        self.home().list_saves().remove(0).0
    }

    fn saved(&self) -> Record {
        save::load(&self.save()).unwrap().record
    }

    fn quit(&mut self) -> &mut Self {
        self.send(&Input::Key(Key::Ctrl('c')));
        assert!(self.app.is_finished());
        self
    }

    fn restart(&mut self) -> &mut Self {
        self.quit();
        self.app = App::menu(profile(&self.folder));
        self
    }

    fn reload(&mut self) -> &mut Self {
        self.quit();
        self.app = App::load(profile(&self.folder), &self.save()).unwrap();
        self
    }

    /// Types the characters. A name in angle brackets, such as `<Enter>`, is that key.
    fn press(&mut self, mut keys: &str) -> &mut Self {
        while let Some(first) = keys.chars().next() {
            let named = NAMED_KEYS.iter().find_map(|&key| Some((key, keys.strip_prefix(&format!("<{key:?}>"))?)));
            let (key, rest) = named.unwrap_or((Key::Char(first), &keys[first.len_utf8()..]));
            self.send(&Input::Key(key));
            keys = rest;
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&Input::Paste(text.into()));
        self
    }

    /// Takes the cursor to a hex of a small map.
    fn point(&mut self, col: usize, row: usize) -> &mut Self {
        self.press(&format!("<Home><Home><Home><PageUp>{}{}", "<Right>".repeat(col), "<Down>".repeat(row)))
    }

    fn order(&mut self, order: &str) -> &mut Self {
        self.press(&format!(":{order}<Enter>"))
    }

    /// Moves down a list to the item with these words.
    #[track_caller]
    fn find(&mut self, words: &str) -> &mut Self {
        for _ in 0..40 {
            if self.text().lines().any(|line| line.split_once('▸').is_some_and(|(_, item)| item.contains(words))) {
                return self;
            }
            self.press("<Down>");
        }
        panic!("there is no {words:?} to choose:\n{}", self.text());
    }

    #[track_caller]
    fn choose(&mut self, words: &str) -> &mut Self {
        self.find(words).press("<Enter>")
    }

    /// Lets the program run until it waits for a key.
    fn settle(&mut self) -> &mut Self {
        while self.app.next_tick().is_some() {
            self.app.tick();
        }
        self
    }

    /// Each picture that is shown until the program waits for a key.
    fn watch(&mut self) -> Vec<ScreenBuffer> {
        let mut frames = vec![self.frame()];
        while self.app.next_tick().is_some() {
            self.app.tick();
            frames.push(self.frame());
        }
        frames.dedup();
        frames
    }

    fn frame(&mut self) -> ScreenBuffer {
        let (width, height) = self.size;
        let mut buffer = ScreenBuffer::empty(Rect::new(0, 0, width, height));
        Canvas::render(&mut buffer, &self.context, |canvas| self.app.draw(canvas));
        buffer
    }

    fn text(&mut self) -> String {
        text_of(&self.frame())
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        // Too slow for every run, this puts each screen that any test looks at on every kind of terminal.
        if std::env::var_os("EVERY_MODE").is_some() {
            crate::ui::in_every_mode_at(self.size, |screen| self.app.draw(screen));
        }
        let text = self.text();
        assert!(text.to_lowercase().contains(&words.to_lowercase()), "{words:?} is not on the screen:\n{text}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.to_lowercase().contains(&words.to_lowercase()), "{words:?} is on the screen:\n{text}");
        self
    }

    #[track_caller]
    fn record(&self) -> &Record {
        let AppStage::Battle(session) = &self.app.stage else { panic!("no battle is on") };
        session.record()
    }

    fn unit(&self, id: u32) -> &Unit {
        self.record().game().unit_by_number(id)
    }

    fn orders(&self) -> Vec<String> {
        orders_of(self.record())
    }

    #[track_caller]
    fn gave(&mut self, orders: &[&str]) -> &mut Self {
        assert_eq!(self.orders(), orders, "\n{}", self.text());
        self
    }

    fn send(&mut self, input: &Input) {
        self.app.handle(input, &self.context);
    }
}

fn orders_of(record: &Record) -> Vec<String> {
    record.entries()[1..].iter().map(|entry| entry.order.to_string()).collect()
}

/// The buffer as a terminal shows it, where a wide character covers the next cell.
fn text_of(buffer: &ScreenBuffer) -> String {
    let mut text = String::new();
    for row in buffer.content.chunks(usize::from(buffer.area.width).max(1)) {
        let mut cells = row.iter();
        while let Some(cell) = cells.next() {
            text += cell.symbol();
            if cell.symbol().width() > 1 {
                cells.next();
            }
        }
        text.push('\n');
    }
    text
}
