//! The server's lobby and games, driven by keys, with no network. `tests/serve` has the real thing.

mod authorized_keys;
mod bell_names_and_chat;
mod campaign;
mod counsel;
mod data;
mod games;
mod lobby;
mod recovery;
mod secrecy;
mod snapshots;

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use russh::keys::PublicKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use tempfile::TempDir;

use super::folder::Folder;
use super::hall::Hall;
use super::mailbox::Mailbox;
use super::presence::Presence;
use super::roll::PlayerId;
use super::visit::Visit;
use super::{Limits, Site, errand};
use crate::ai::{Commander, Player};
use crate::app::Program;
use crate::content::{Library, Scenario};
use crate::game::{Side, testing};
use crate::record::{self, Record};
use crate::store::Home;
use crate::term::Console;
use crate::ui::lobby::{GameId, Opponent};
use crate::ui::{Capabilities, Input, Key};

const FIRST: GameId = GameId(1);
const GREEDY: Opponent = Opponent::Computer(Player::Greedy);

/// Hammer (1) and Gun (2) face Picket (3). Lurker (4) is far out of their sight, at `lurker`.
fn field(lurker: &str, more: &str) -> Arc<Scenario> {
    let toml = format!(
        "units = [
           {{ type = 'panzer_3e', hex = '1,2', name = 'Hammer' }},
           {{ type = 'lefh_18', hex = '1,1', name = 'Gun' }},
           {{ type = 'french_infantry', hex = '3,2' }},
           {{ type = 'french_reservists', hex = '{lurker}' }},
         ]
         places = [{{ hex = '15,0', name = 'Prize', nation = 'france', objective = true }}]
         unit_types.panzer_3e = {{ movement = 5, spotting = 2 }}
         unit_types.lefh_18 = {{ spotting = 1, range = 2 }}
         unit_types.french_infantry = {{ name = 'Picket', movement = 3, spotting = 2 }}
         unit_types.french_reservists = {{ name = 'Lurker', movement = 3, spotting = 2 }}
         {more}"
    );
    testing::scenario(&format!("...............C\n{}", "................\n".repeat(5)), &toml)
}

fn key(number: u8) -> PublicKey {
    Ed25519Keypair::from_seed(&[number; 32]).public.into()
}

fn limits(flags: &str) -> Limits {
    let command = Limits::augment_args(clap::Command::new("serve").no_binary_name(true));
    Limits::from_arg_matches(&command.get_matches_from(flags.split_whitespace())).unwrap()
}

type Commanders = fn(Player, u64) -> Option<Box<dyn Commander>>;

fn open(folder: &TempDir, flags: &str, commander: Commanders) -> Result<Arc<Hall>, String> {
    let folder = Folder::open(folder.path()).map_err(|problem| problem.to_string())?;
    let site = Site { folder, presence: Presence::default(), commander };
    let hall = Hall::open(site, Library::builtin(), limits(flags), None, "ssh here".into());
    hall.map(Arc::new).map_err(|problem| problem.to_string())
}

struct Club {
    hall: Arc<Hall>,
    folder: TempDir,
}

impl Club {
    fn new(flags: &str) -> Self {
        Self::with(flags, Player::commander)
    }

    fn with(flags: &str, commander: Commanders) -> Self {
        let folder = TempDir::new().unwrap();
        Self { hall: open(&folder, flags, commander).unwrap(), folder }
    }

    /// Another server on a copy of the files as they stand, which is what a crash leaves.
    fn after_a_crash(&self) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::copy(self.folder.path().join("server.toml"), folder.path().join("server.toml")).unwrap();
        for part in ["players", "games", "saves"] {
            std::fs::create_dir(folder.path().join(part)).unwrap();
            for file in std::fs::read_dir(self.folder.path().join(part)).unwrap().flatten() {
                std::fs::copy(file.path(), folder.path().join(part).join(file.file_name())).unwrap();
            }
        }
        let hall = open(&folder, "", Player::commander).unwrap();
        hall.tables().iter().for_each(|table| table.resume());
        Self { hall, folder }
    }

    /// Someone with this key, at their first screen.
    fn connect(&self, number: u8) -> Guest {
        let mailbox = Arc::new(Mailbox::default());
        let visit = Visit::new(self.hall.clone(), key(number), "login", mailbox.clone());
        Guest { visit, mailbox, home: Home::at(self.folder.path().join("unused")), size: (80, 24) }
    }

    fn enrol(&self, number: u8, name: &str) -> Guest {
        let mut guest = self.connect(number);
        guest.press(name).press("<Enter>");
        guest
    }

    fn player(&self, number: u8) -> PlayerId {
        self.hall.roll.owner(&key(number)).unwrap()
    }

    /// The player opens a game as the first side.
    fn offer(&self, number: u8, scenario: Arc<Scenario>, opponent: Opponent) -> GameId {
        self.hall.begin(self.player(number), scenario, Side::First, &opponent).unwrap()
    }

    /// Ada and Bob at the map of game 1, past its briefing, with Ada to move.
    fn duel(&self, scenario: Arc<Scenario>) -> (Guest, Guest) {
        let (mut ada, mut bob) = (self.enrol(1, "Ada"), self.enrol(2, "Bob"));
        self.offer(1, scenario, Opponent::Anyone);
        bob.press("<End><Enter><Enter><Enter>");
        ada.press("<End><Enter><Enter>");
        (ada, bob)
    }

    fn saved(&self, game: GameId) -> Record {
        record::load(&self.hall.site.folder.save(game)).unwrap().record
    }

    fn orders(&self, game: GameId) -> Vec<String> {
        self.saved(game).entries()[1..].iter().map(|entry| entry.order.to_string()).collect()
    }

    fn errand(&self, number: u8, command: &str) -> Result<String, String> {
        errand::answer(&self.hall, &key(number), command).map(|bytes| String::from_utf8(bytes).unwrap())
    }
}

struct Guest {
    visit: Visit,
    mailbox: Arc<Mailbox>,
    home: Home,
    size: (u16, u16),
}

impl Guest {
    /// Takes in the news, as the visitor's thread does when it is stirred.
    fn listen(&mut self, patience: Duration) {
        if self.mailbox.collect(Some(patience)).stirred {
            self.visit.listen();
        }
    }

    /// Types the characters. A name in angle brackets, such as `<Enter>`, is that key.
    fn press(&mut self, mut keys: &str) -> &mut Self {
        const NAMED: [Key; 9] =
            [Key::Enter, Key::Tab, Key::Esc, Key::Up, Key::Down, Key::Left, Key::Right, Key::Home, Key::End];
        while let Some(first) = keys.chars().next() {
            let named = NAMED.iter().find_map(|&key| Some((key, keys.strip_prefix(&format!("<{key:?}>"))?)));
            let (key, rest) = named.unwrap_or((Key::Char(first), &keys[first.len_utf8()..]));
            self.listen(Duration::ZERO);
            self.visit.handle(&Input::Key(key));
            keys = rest;
        }
        self
    }

    fn order(&mut self, order: &str) -> &mut Self {
        self.press(&format!(":{order}<Enter>"))
    }

    /// Plays back all that has come.
    fn settle(&mut self) -> &mut Self {
        self.listen(Duration::ZERO);
        while self.visit.next_tick().is_some() {
            self.visit.tick();
        }
        self
    }

    /// The bytes that would paint the whole screen on a terminal of this kind.
    fn bytes(&mut self, term: &str) -> Vec<u8> {
        self.listen(Duration::ZERO);
        let terminal = Capabilities::detect(|name| (name == "TERM").then(|| term.to_owned()));
        let mut bytes = Vec::new();
        Console::new(terminal, self.home.clone(), self.size).render(&mut self.visit, &mut bytes);
        bytes
    }

    fn text(&mut self) -> String {
        let mut terminal = vt100::Parser::default();
        terminal.process(&self.bytes("xterm-256color"));
        terminal.screen().contents()
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(words), "{words:?} is not on the screen:\n{text}");
        self
    }

    #[track_caller]
    fn misses(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(words), "{words:?} is on the screen:\n{text}");
        self
    }

    /// For what another thread brings about. Only a test that is failing waits long.
    #[track_caller]
    fn awaits(&mut self, words: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.settle().text().contains(words) && Instant::now() < deadline {
            self.listen(Duration::from_secs(1));
        }
        self.sees(words)
    }
}
