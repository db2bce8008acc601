//! The server's lobby and games, driven by keys, with no network. `tests/serve` has the real thing.

mod advisor;
mod authorized_keys;
mod bell_names_and_chat;
mod campaign;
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

use super::client_session::ClientSession;
use super::folder::DataFolder;
use super::mailbox::Mailbox;
use super::players::PlayerId;
use super::presence::Presence;
use super::registry::Registry;
use super::{ServerLimits, ServerShared, exec};
use crate::ai::{Bot, new_bot};
use crate::app::Program;
use crate::content::{Library, Scenario};
use crate::game::{Side, testing};
use crate::player::Player;
use crate::save::{self, Record};
use crate::store::Home;
use crate::term::Console;
use crate::ui::screens::lobby::{GameId, Opponent};
use crate::ui::{Capabilities, Input, Key, UiContext};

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

fn limits(flags: &str) -> ServerLimits {
    let command = ServerLimits::augment_args(clap::Command::new("serve").no_binary_name(true));
    ServerLimits::from_arg_matches(&command.get_matches_from(flags.split_whitespace())).unwrap()
}

type BotFactory = fn(Player, u64) -> Option<Box<dyn Bot>>;

fn open(folder: &TempDir, flags: &str, make_bot: BotFactory) -> Result<Arc<Registry>, String> {
    let folder = DataFolder::open(folder.path()).map_err(|problem| problem.to_string())?;
    let shared = ServerShared { folder, presence: Presence::default(), make_bot };
    let registry = Registry::open(shared, Library::builtin(), limits(flags), None, "ssh here".into());
    registry.map(Arc::new).map_err(|problem| problem.to_string())
}

struct TestServer {
    registry: Arc<Registry>,
    folder: TempDir,
}

impl TestServer {
    fn new(flags: &str) -> Self {
        Self::with(flags, new_bot)
    }

    fn with(flags: &str, make_bot: BotFactory) -> Self {
        let folder = TempDir::new().unwrap();
        Self { registry: open(&folder, flags, make_bot).unwrap(), folder }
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
        let registry = open(&folder, "", new_bot).unwrap();
        for hosted in registry.games().iter() {
            hosted.resume();
        }
        Self { registry, folder }
    }

    /// Someone with this key, at their first screen.
    fn connect(&self, number: u8) -> TestClient {
        let mailbox = Arc::new(Mailbox::default());
        let session = ClientSession::new(self.registry.clone(), key(number), "login", mailbox.clone());
        TestClient { session, mailbox, home: Home::at(self.folder.path().join("unused")), size: (80, 24) }
    }

    fn enrol(&self, number: u8, name: &str) -> TestClient {
        let mut client = self.connect(number);
        client.press(name).press("<Enter>");
        client
    }

    fn player(&self, number: u8) -> PlayerId {
        self.registry.players.owner(&key(number)).unwrap()
    }

    /// The player opens a game as the first side.
    fn offer(&self, number: u8, scenario: Arc<Scenario>, opponent: Opponent) -> GameId {
        self.registry.begin(self.player(number), scenario, Side::First, &opponent).unwrap()
    }

    /// Ada and Bob at the map of game 1, past its briefing, with Ada to move.
    fn duel(&self, scenario: Arc<Scenario>) -> (TestClient, TestClient) {
        let mut ada = self.enrol(1, "Ada");
        let mut bob = self.enrol(2, "Bob");
        self.offer(1, scenario, Opponent::Anyone);
        bob.press("<End><Enter><Enter><Enter>");
        ada.press("<End><Enter><Enter>");
        (ada, bob)
    }

    fn saved(&self, game: GameId) -> Record {
        save::load(&self.registry.shared.folder.save(game)).unwrap().record
    }

    fn orders(&self, game: GameId) -> Vec<String> {
        self.saved(game).entries()[1..].iter().map(|entry| entry.order.to_string()).collect()
    }

    fn exec(&self, number: u8, command: &str) -> Result<String, String> {
        exec::run(&self.registry, &key(number), command).map(|bytes| String::from_utf8(bytes).unwrap())
    }
}

struct TestClient {
    session: ClientSession,
    mailbox: Arc<Mailbox>,
    home: Home,
    size: (u16, u16),
}

impl TestClient {
    /// Takes in updates, as the client's thread does when it is woken.
    fn listen(&mut self, timeout: Duration) {
        if self.mailbox.collect(Some(timeout)).has_news {
            self.session.receive_updates();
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
            self.session.handle(&Input::Key(key), &UiContext::for_test());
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
        while self.session.next_tick().is_some() {
            self.session.tick();
        }
        self
    }

    /// The bytes that would paint the whole screen on a terminal of this kind.
    fn bytes(&mut self, term: &str) -> Vec<u8> {
        self.listen(Duration::ZERO);
        let terminal = Capabilities::detect(|name| (name == "TERM").then(|| term.to_owned()));
        let mut bytes = Vec::new();
        Console::new(terminal, self.home.clone(), self.size).render(&mut self.session, &mut bytes);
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
    fn does_not_see(&mut self, words: &str) -> &mut Self {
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
