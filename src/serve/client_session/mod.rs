//! One connection's program: choosing a name, and then the lobby and all that it leads to.
//!
//! `lobby_requests` carries out what the player asks for in the lobby.

mod lobby_requests;

use std::sync::Arc;
use std::time::Duration;

use russh::keys::PublicKey;

use super::key_access::{BANNED, KEY_DROPPED};
use super::link_codes;
use super::mailbox::Mailbox;
use super::news_banner::Banner;
use super::online_game::{OnlineGame, OnlineGameExit, UpdateResult};
use super::players::PlayerId;
use super::registry::Registry;
use super::spectating::LiveSpectator;
use crate::app::{Program, ReplayController, UnsavedLesson, UnsavedLessonExit};
use crate::ui::screens::battle::BattleExit;
use crate::ui::screens::lobby::{GameId, LobbyRequest, LobbyScreen, PlayerNameScreen};
use crate::ui::{Canvas, Input, Key, UiContext};

pub struct ClientSession {
    registry: Arc<Registry>,
    key: PublicKey,
    mailbox: Arc<Mailbox>,
    /// `None` until a newcomer has chosen a name.
    player: Option<PlayerId>,
    stage: SessionStage,
    banner: Banner,
    wants_settings: bool,
    rings_bell: bool,
}

enum SessionStage {
    Naming(PlayerNameScreen),
    Lobby(Box<LobbyScreen>),
    Battle(Box<OnlineGame>),
    /// With the game, if it is the player's own.
    Replay(Option<GameId>, Box<ReplayController>),
    Spectating(Box<LiveSpectator>),
    Lesson(Box<UnsavedLesson>),
    Finished,
}

impl ClientSession {
    /// `login` is the name that was given to `ssh`, which a newcomer is offered.
    pub fn new(registry: Arc<Registry>, key: PublicKey, login: &str, mailbox: Arc<Mailbox>) -> Self {
        let mut naming = PlayerNameScreen::new(login, true);
        if let Err(fault) = registry.shared.players.check_undamaged(&key) {
            naming.show_error(fault);
        }
        let mut session = Self {
            registry,
            key,
            mailbox,
            player: None,
            stage: SessionStage::Naming(naming),
            banner: Banner::default(),
            wants_settings: false,
            rings_bell: false,
        };
        if let Some(player) = session.registry.shared.players.owner(&session.key) {
            session.log_in(player);
        }
        session
    }

    fn log_in(&mut self, player: PlayerId) {
        let shared = &self.registry.shared;
        self.player = Some(player);
        tracing::Span::current().record("player", shared.players.name(player));
        shared.presence.arrive(player, &self.key, &self.mailbox);
        // A ban or the dropping of the key finds only the connections that have arrived, so one just before is looked
        // for now.
        if shared.players.is_banned(player) {
            self.mailbox.close(BANNED);
        } else if shared.players.owner(&self.key) != Some(player) {
            self.mailbox.close(KEY_DROPPED);
        } else {
            return self.open_lobby(None, None);
        }
        self.stage = SessionStage::Naming(PlayerNameScreen::new("", true));
    }

    fn enter_name(&mut self, typed: &str) {
        let Registry { shared, limits, .. } = &*self.registry;
        let entered = match self.player {
            Some(player) => shared.players.rename(&shared.folder, player, typed).map(|()| player),
            None if link_codes::looks_like_code(typed) => self.registry.link_key(&self.key, typed),
            None => shared.players.register(&shared.folder, &self.key, typed, limits.players.get()),
        };
        match (entered, &mut self.stage) {
            (Ok(player), _) => self.log_in(player),
            (Err(error), SessionStage::Naming(screen)) => screen.show_error(error),
            (Err(_), _) => {}
        }
    }

    fn set_stage(&mut self, stage: SessionStage) {
        self.mailbox.set_follows_lobby(matches!(stage, SessionStage::Lobby(_) | SessionStage::Spectating(_)));
        self.stage = stage;
    }

    fn open_lobby(&mut self, game: Option<GameId>, notice: Option<String>) {
        // The game is left first, so that the lobby shows it as it now stands.
        self.stage = SessionStage::Finished;
        let Some(player) = self.player else { return };
        // A change must not slip in between reading the lobby's data and following it.
        self.mailbox.set_follows_lobby(true);
        let mut lobby =
            LobbyScreen::new(self.registry.library(), rand::random(), self.registry.lobby_data(player, &self.key));
        if let Some(game) = game {
            lobby.select_game(game);
        }
        if let Some(notice) = notice {
            lobby.notify(notice);
        }
        self.set_stage(SessionStage::Lobby(Box::new(lobby)));
    }

    fn open_watch_list(&mut self, notice: Option<String>) {
        self.open_lobby(None, None);
        if let SessionStage::Lobby(lobby) = &mut self.stage {
            lobby.open_watch_list();
            if let Some(notice) = notice {
                lobby.notify(notice);
            }
        }
    }

    /// Takes in what has happened elsewhere. Returns false if the screen cannot have changed.
    pub fn receive_updates(&mut self) -> bool {
        let has_notices = self.receive_notices();
        let has_changed = match (&mut self.stage, self.player) {
            (SessionStage::Lobby(lobby), Some(player)) => {
                lobby.set_data(self.registry.library(), self.registry.lobby_data(player, &self.key));
                true
            }
            (SessionStage::Battle(game), _) => {
                let id = game.id();
                let UpdateResult { has_changed, dismissal } = game.receive_updates();
                if dismissal.is_some() {
                    self.open_lobby(Some(id), dismissal);
                }
                has_changed
            }
            (SessionStage::Spectating(spectator), _) => {
                if let Err(reason) = spectator.refresh() {
                    self.open_watch_list(Some(reason));
                }
                true
            }
            _ => false,
        };
        has_changed || has_notices
    }

    fn receive_notices(&mut self) -> bool {
        let notices = self.mailbox.take_notices();
        let has_notices = !notices.is_empty();
        self.rings_bell |= has_notices;
        let map_in_sight = match &self.stage {
            SessionStage::Battle(game) if game.shows_its_news() => Some(game.id()),
            _ => None,
        };
        for notice in notices {
            if !notice.is_shown_at_map || notice.game != map_in_sight {
                self.banner.show(notice, self.registry.shared.clock.now());
            }
        }
        has_notices
    }

    /// Whether to ring the bell, since a notice has come since the last call.
    pub fn rings_bell(&mut self) -> bool {
        std::mem::take(&mut self.rings_bell)
    }

    /// The registry refuses a game that is not over, and the lobby then says so.
    fn open_replay(&mut self, game: GameId, prepare: impl FnOnce(&mut ReplayController)) {
        self.open_lobby(Some(game), None);
        self.handle_lobby_request(LobbyRequest::Replay(game));
        if let SessionStage::Replay(_, replay) = &mut self.stage {
            prepare(replay);
        }
    }

    fn leave_battle(&mut self, game: GameId, exit: BattleExit) {
        match exit {
            BattleExit::Menu | BattleExit::Load | BattleExit::Restart => self.open_lobby(Some(game), None),
            BattleExit::Concede => {
                self.open_lobby(Some(game), None);
                self.handle_lobby_request(LobbyRequest::Resign(game));
            }
            BattleExit::Actions => {
                let listing = self.player.and_then(|player| self.registry.game_listing(player, game));
                if let (SessionStage::Battle(online), Some(listing)) = (&mut self.stage, listing) {
                    online.open_actions(&listing);
                }
            }
            BattleExit::Replay(orders) => self.open_replay(game, |replay| replay.go_to(orders)),
            BattleExit::Review(entry) => self.open_replay(game, |replay| replay.begin_with_review(entry)),
            BattleExit::Settings => self.wants_settings = true,
            BattleExit::Quit => self.set_stage(SessionStage::Finished),
        }
    }

    fn leave_lesson(&mut self, exit: UnsavedLessonExit) {
        match exit {
            UnsavedLessonExit::Leave(notice) => self.open_lobby(None, notice),
            UnsavedLessonExit::War(war) => {
                self.open_lobby(None, None);
                if let SessionStage::Lobby(lobby) = &mut self.stage {
                    lobby.open_setup(war);
                }
            }
            UnsavedLessonExit::Settings => self.wants_settings = true,
            UnsavedLessonExit::Quit => self.set_stage(SessionStage::Finished),
        }
    }
}

impl Program for ClientSession {
    fn handle(&mut self, input: &Input, context: &UiContext) {
        self.banner.key_pressed(|| self.registry.shared.clock.now());
        match (&mut self.stage, input) {
            (_, Input::Key(Key::Ctrl('c'))) => self.set_stage(SessionStage::Finished),
            (SessionStage::Naming(_), Input::Key(Key::Esc)) => self.open_lobby(None, None),
            (SessionStage::Naming(screen), _) => {
                if let Some(typed) = screen.handle(input) {
                    self.enter_name(&typed);
                }
            }
            (SessionStage::Lobby(lobby), _) => {
                if let Some(request) = lobby.handle(input, context) {
                    self.handle_lobby_request(request);
                }
            }
            (SessionStage::Battle(game), _) => {
                let id = game.id();
                match game.handle(input, context) {
                    Some(OnlineGameExit::Battle(exit)) => self.leave_battle(id, exit),
                    Some(OnlineGameExit::Action(action)) => self.handle_lobby_request(LobbyRequest::Act(id, action)),
                    None => {}
                }
            }
            (SessionStage::Replay(game, replay), Input::Key(key)) => {
                let game = *game;
                match (replay.handle(*key, context), game) {
                    (true, _) => {}
                    (false, Some(_)) => self.open_lobby(game, None),
                    (false, None) => self.open_watch_list(None),
                }
            }
            (SessionStage::Spectating(spectator), Input::Key(key)) => {
                if !spectator.screen.handle_key(*key, context) {
                    self.open_watch_list(None);
                }
            }
            (SessionStage::Lesson(lesson), _) => {
                if let Some(exit) = lesson.handle(input, context) {
                    self.leave_lesson(exit);
                }
            }
            (SessionStage::Replay(..) | SessionStage::Spectating(_) | SessionStage::Finished, _) => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        match &self.stage {
            SessionStage::Battle(game) => game.next_tick(),
            SessionStage::Replay(_, replay) => replay.next_tick(),
            SessionStage::Lesson(lesson) => lesson.next_tick(),
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.stage {
            SessionStage::Battle(game) => game.tick(),
            SessionStage::Replay(_, replay) => replay.tick(),
            SessionStage::Lesson(lesson) => lesson.tick(),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.stage {
            SessionStage::Naming(naming) => naming.draw(canvas),
            SessionStage::Lobby(lobby) => lobby.draw(canvas),
            SessionStage::Battle(game) => game.draw(canvas),
            SessionStage::Replay(_, replay) => replay.draw(canvas),
            SessionStage::Spectating(spectator) => spectator.screen.draw(canvas),
            SessionStage::Lesson(lesson) => lesson.draw(canvas),
            SessionStage::Finished => {}
        }
    }

    fn banner(&self) -> Option<String> {
        self.banner.text()
    }

    fn wants_settings(&mut self) -> bool {
        std::mem::take(&mut self.wants_settings)
    }

    fn is_finished(&self) -> bool {
        matches!(self.stage, SessionStage::Finished)
    }
}

impl Drop for ClientSession {
    fn drop(&mut self) {
        if self.player.is_some() {
            self.registry.shared.presence.depart(&self.mailbox);
        }
    }
}
