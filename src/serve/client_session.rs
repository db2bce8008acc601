//! One connection's program: choosing a name, and then the lobby, a game or a replay.

use std::sync::Arc;
use std::time::Duration;

use russh::keys::PublicKey;

use super::mailbox::Mailbox;
use super::online_game::{OnlineGame, UpdateResult};
use super::players::PlayerId;
use super::registry::Registry;
use crate::app::{Program, ReplayController};
use crate::save;
use crate::ui::screens::battle::BattleExit;
use crate::ui::screens::lobby::{GameId, LobbyRequest, LobbyScreen, Opponent, PlayerNameScreen};
use crate::ui::{Canvas, Input, Key, UiContext};

pub struct ClientSession {
    registry: Arc<Registry>,
    key: PublicKey,
    mailbox: Arc<Mailbox>,
    /// `None` until a newcomer has chosen a name.
    player: Option<PlayerId>,
    stage: SessionStage,
    wants_settings: bool,
    rings_bell: bool,
}

enum SessionStage {
    Naming(PlayerNameScreen),
    Lobby(Box<LobbyScreen>),
    Battle(Box<OnlineGame>),
    Replay(GameId, Box<ReplayController>),
    Finished,
}

impl ClientSession {
    /// `login` is the name that was given to `ssh`, which a newcomer is offered.
    pub fn new(registry: Arc<Registry>, key: PublicKey, login: &str, mailbox: Arc<Mailbox>) -> Self {
        let mut naming = PlayerNameScreen::new(login, true);
        if let Err(fault) = registry.players.check_undamaged(&key) {
            naming.show_error(fault);
        }
        let stage = SessionStage::Naming(naming);
        let mut session =
            Self { registry, key, mailbox, player: None, stage, wants_settings: false, rings_bell: false };
        if let Some(player) = session.registry.players.owner(&session.key) {
            session.log_in(player);
        }
        session
    }

    fn log_in(&mut self, player: PlayerId) {
        self.player = Some(player);
        tracing::Span::current().record("player", self.registry.players.name(player));
        self.registry.shared.presence.arrive(player, &self.mailbox);
        self.open_lobby(None, None);
    }

    fn open_lobby(&mut self, game: Option<GameId>, notice: Option<String>) {
        // The game is left first, so that the lobby shows it as it now stands.
        self.stage = SessionStage::Finished;
        let Some(player) = self.player else { return };
        let mut lobby =
            LobbyScreen::new(self.registry.library.clone(), rand::random(), self.registry.lobby_data(player));
        if let Some(game) = game {
            lobby.select_game(game);
        }
        if let Some(notice) = notice {
            lobby.notify(notice);
        }
        self.stage = SessionStage::Lobby(Box::new(lobby));
    }

    /// Takes in what has happened elsewhere. Returns false if the screen cannot have changed.
    pub fn receive_updates(&mut self) -> bool {
        let waiting_game = self.mailbox.take_waiting_game();
        self.rings_bell |= waiting_game.is_some();
        match (&mut self.stage, self.player) {
            (SessionStage::Lobby(lobby), Some(player)) => {
                lobby.set_data(self.registry.lobby_data(player));
                true
            }
            (SessionStage::Battle(game), _) => {
                let id = game.id();
                let UpdateResult { has_changed, dismissal } = game.receive_updates();
                if let Some(waiting_game) = waiting_game {
                    game.announce_waiting_game(waiting_game);
                }
                if dismissal.is_some() {
                    self.open_lobby(Some(id), dismissal);
                }
                has_changed || waiting_game.is_some()
            }
            _ => waiting_game.is_some(),
        }
    }

    /// Whether to ring the bell: another player has passed this one the move, or invited them, since the last call.
    pub fn rings_bell(&mut self) -> bool {
        std::mem::take(&mut self.rings_bell)
    }

    fn handle_lobby_request(&mut self, request: LobbyRequest) {
        let error = self.player.and_then(|player| self.carry_out(player, request).err());
        if matches!(self.stage, SessionStage::Lobby(_)) {
            self.receive_updates();
        }
        if let (SessionStage::Lobby(lobby), Some(error)) = (&mut self.stage, error) {
            lobby.notify(error);
        }
    }

    fn carry_out(&mut self, player: PlayerId, request: LobbyRequest) -> Result<(), String> {
        let registry = &self.registry;
        match request {
            LobbyRequest::Begin { war, side, opponent } => {
                let game = registry.begin(player, war, side, &opponent)?;
                // The new lobby has a new secret, so this skirmish cannot be resigned, read and offered again.
                self.open_lobby(Some(game), None);
                if let Opponent::Computer(_) = opponent {
                    self.join_game(player, game)?;
                }
            }
            LobbyRequest::Join(game) => registry.join(player, game).and_then(|()| self.join_game(player, game))?,
            LobbyRequest::Enter(game) => self.join_game(player, game)?,
            LobbyRequest::Replay(game) => {
                let loaded = save::load(&registry.finished_save(player, game)?);
                let record = loaded.map_err(|problems| super::read_failed(game, problems))?.record;
                self.stage = SessionStage::Replay(game, Box::new(ReplayController::new(record)));
            }
            LobbyRequest::Decline(game) => registry.decline(player, game)?,
            LobbyRequest::Resign(game) => registry.resign(player, game)?,
            LobbyRequest::Remove(game) => registry.remove(player, game)?,
            LobbyRequest::MarkChatRead(game) => {
                registry.game_of(player, game).map(|(hosted, side)| hosted.mark_chat_read(side))?
            }
            LobbyRequest::SendChat(game, text) => {
                registry.game_of(player, game).and_then(|(hosted, side)| hosted.send_chat(side, text))?
            }
            LobbyRequest::Rename => {
                self.stage = SessionStage::Naming(PlayerNameScreen::new(&registry.players.name(player), false))
            }
            LobbyRequest::Settings => self.wants_settings = true,
            LobbyRequest::Quit => self.stage = SessionStage::Finished,
        }
        Ok(())
    }

    fn join_game(&mut self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.registry.game_of(player, game)?;
        let opponent = self.registry.opponent(hosted.read_meta(|meta| meta.chairs[side.enemy()].holder));
        self.stage = SessionStage::Battle(Box::new(OnlineGame::join(hosted, side, opponent, &self.mailbox)?));
        Ok(())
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
            BattleExit::Replay(orders) => self.open_replay(game, |replay| replay.go_to(orders)),
            BattleExit::Review(entry) => self.open_replay(game, |replay| replay.begin_with_review(entry)),
            BattleExit::Settings => self.wants_settings = true,
            BattleExit::Quit => self.stage = SessionStage::Finished,
        }
    }
}

impl Program for ClientSession {
    fn handle(&mut self, input: &Input, context: &UiContext) {
        match (&mut self.stage, input) {
            (_, Input::Key(Key::Ctrl('c'))) => self.stage = SessionStage::Finished,
            (SessionStage::Naming(_), Input::Key(Key::Esc)) => self.open_lobby(None, None),
            (SessionStage::Naming(screen), _) => {
                let Some(name) = screen.handle(input) else { return };
                let Registry { players, shared, limits, .. } = &*self.registry;
                match players.register(&shared.folder, &self.key, &name, limits.players.get()) {
                    Ok(player) => self.log_in(player),
                    Err(error) => screen.show_error(error),
                }
            }
            (SessionStage::Lobby(lobby), _) => {
                if let Some(request) = lobby.handle(input, context) {
                    self.handle_lobby_request(request);
                }
            }
            (SessionStage::Battle(game), _) => {
                let id = game.id();
                if let Some(exit) = game.handle(input, context) {
                    self.leave_battle(id, exit);
                }
            }
            (SessionStage::Replay(game, replay), Input::Key(key)) => {
                let game = *game;
                if !replay.handle(*key, context) {
                    self.open_lobby(Some(game), None);
                }
            }
            (SessionStage::Replay(..) | SessionStage::Finished, _) => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        match &self.stage {
            SessionStage::Battle(user) => user.next_tick(),
            SessionStage::Replay(_, replay) => replay.next_tick(),
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.stage {
            SessionStage::Battle(user) => user.tick(),
            SessionStage::Replay(_, replay) => replay.tick(),
            _ => {}
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.stage {
            SessionStage::Naming(naming) => naming.draw(canvas),
            SessionStage::Lobby(lobby) => lobby.draw(canvas),
            SessionStage::Battle(user) => user.draw(canvas),
            SessionStage::Replay(_, replay) => replay.draw(canvas),
            SessionStage::Finished => {}
        }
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
