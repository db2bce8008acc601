//! The server's lobby and games, driven by keys, with no network. `tests/serve` has the real thing.

mod accounts;
mod admin;
mod advisor;
mod authorized_keys;
mod bell_names_and_chat;
mod campaign;
mod clocks;
mod data;
mod game_actions;
mod games;
mod lobby;
mod ratings;
mod recovery;
mod secrecy;
mod snapshots;
mod spectators;

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use russh::keys::PublicKey;
use russh::keys::ssh_key::private::Ed25519Keypair;
use tempfile::TempDir;

use super::client_session::ClientSession;
use super::clock::TimeSource;
use super::exec::ExecOutput;
use super::folder::DataFolder;
use super::key_access::{KeyFiles, Login};
use super::mailbox::Mailbox;
use super::players::PlayerId;
use super::registry::{Registry, RegistryOptions};
use super::timekeeper::Timekeeper;
use super::{BotFactory, ServerLimits, exec};
use crate::ai::{Bot, new_bot};
use crate::app::Program;
use crate::content::{Library, Scenario};
use crate::game::{Side, testing};
use crate::player::Player;
use crate::save::{self, Record};
use crate::store::Home;
use crate::term::Console;
use crate::ui::screens::lobby::{GameAction, GameId, GameTerms, Opponent, TurnLimit};
use crate::ui::{Capabilities, Input, Key, UiContext};

const FIRST: GameId = GameId(1);
const GREEDY: Opponent = Opponent::Computer(Player::Greedy);
const RATED: GameTerms =
    GameTerms { clock: Some(TurnLimit(10)), handicaps: [0; 2], steady_dice: false, pair: false, hints: false };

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

/// The file that gives a test server its time.
const CLOCK: &str = "test-clock";

fn open(folder: &TempDir, flags: &str, make_bot: BotFactory) -> Result<Arc<Registry>, String> {
    let options = RegistryOptions {
        library: Library::builtin(),
        load_library: Box::new(|| Ok(Library::builtin())),
        limits: limits(flags),
        key_files: KeyFiles::default(),
        ssh: "ssh here".into(),
        time_source: TimeSource::File(folder.path().join(CLOCK)),
        notifier: None,
        make_bot,
    };
    let registry = DataFolder::open(folder.path()).and_then(|folder| Registry::open(folder, options));
    registry.map(Arc::new).map_err(|problem| problem.to_string())
}

/// Runs a command for a key that is invited.
fn exec_as(registry: &Registry, key: &PublicKey, is_admin: bool, command: &str) -> Result<String, String> {
    match exec::run(registry, &Login { key: key.clone(), is_invited: true, is_admin }, command)? {
        ExecOutput::Text(bytes) => Ok(String::from_utf8(bytes).unwrap()),
        ExecOutput::Binary(_) => panic!("{command} gave no text"),
    }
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
        for file in ["server.toml", "results.toml", "lobby.toml", "clock.toml"] {
            if self.folder.path().join(file).exists() {
                std::fs::copy(self.folder.path().join(file), folder.path().join(file)).unwrap();
            }
        }
        for part in ["players", "games", "saves"] {
            std::fs::create_dir(folder.path().join(part)).unwrap();
            for file in std::fs::read_dir(self.folder.path().join(part)).unwrap().flatten() {
                std::fs::copy(file.path(), folder.path().join(part).join(file.file_name())).unwrap();
            }
        }
        let registry = open(&folder, "", new_bot).unwrap();
        registry.resume();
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
        self.registry.shared.players.owner(&key(number)).unwrap()
    }

    /// The player opens a game as the first side.
    fn offer(&self, number: u8, scenario: Arc<Scenario>, opponent: Opponent) -> GameId {
        self.offer_on(number, scenario, opponent, GameTerms::default())
    }

    fn offer_on(&self, number: u8, scenario: Arc<Scenario>, opponent: Opponent, terms: GameTerms) -> GameId {
        self.registry.begin(self.player(number), &scenario.into(), Side::First, &opponent, terms).unwrap()
    }

    /// Lets time pass, and has the timekeeper look at the clocks.
    fn pass(&self, seconds: u64) {
        let mut timekeeper = Timekeeper::new(self.registry.clone());
        let file = self.folder.path().join(CLOCK);
        let now = std::fs::read_to_string(&file).map_or(0, |text| text.parse().unwrap());
        std::fs::write(file, (now + seconds).to_string()).unwrap();
        timekeeper.check();
    }

    fn act(&self, number: u8, game: GameId, action: GameAction) -> Result<Option<GameId>, String> {
        self.registry.act(self.player(number), game, action)
    }

    /// What `games --json` says of one of the player's games.
    fn json(&self, number: u8, game: GameId) -> serde_json::Value {
        let games: Vec<serde_json::Value> = serde_json::from_str(&self.exec(number, "games --json").unwrap()).unwrap();
        games.into_iter().find(|listed| listed["id"] == game.0).unwrap()
    }

    fn admin(&self, command: &str) -> Result<String, String> {
        exec_as(&self.registry, &key(99), true, &format!("admin {command}"))
    }

    /// Ada and Bob at the map of game 1, past its briefing, with Ada to move.
    fn duel(&self, scenario: Arc<Scenario>) -> (TestClient, TestClient) {
        self.duel_on(scenario, GameTerms::default())
    }

    fn duel_on(&self, scenario: Arc<Scenario>, terms: GameTerms) -> (TestClient, TestClient) {
        let mut ada = self.enrol(1, "Ada");
        let mut bob = self.enrol(2, "Bob");
        self.offer_on(1, scenario, Opponent::Anyone, terms);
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
        exec_as(&self.registry, &key(number), false, command)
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
