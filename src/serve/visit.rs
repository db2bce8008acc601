//! One connection's program: a name, then the lobby, a seat at a game or a replay.

use std::sync::Arc;
use std::time::Duration;

use russh::keys::PublicKey;

use super::hall::Hall;
use super::mailbox::Mailbox;
use super::roll::PlayerId;
use super::seat::{Exit, Heard, Seat};
use crate::app::{Program, Replay};
use crate::record;
use crate::ui::lobby::{GameId, Lobby, Naming, Opponent, Request};
use crate::ui::{Input, Key, Screen};

pub struct Visit {
    hall: Arc<Hall>,
    key: PublicKey,
    mailbox: Arc<Mailbox>,
    /// `None` until a newcomer has chosen a name.
    player: Option<PlayerId>,
    stage: Stage,
    wants_settings: bool,
    is_called: bool,
}

enum Stage {
    Naming(Naming),
    Lobby(Box<Lobby>),
    Battle(Box<Seat>),
    Replay(GameId, Box<Replay>),
    Finished,
}

impl Visit {
    /// `login` is the name that was given to `ssh`, which a newcomer is offered.
    pub fn new(hall: Arc<Hall>, key: PublicKey, login: &str, mailbox: Arc<Mailbox>) -> Self {
        let mut naming = Naming::new(login, true);
        if let Err(fault) = hall.roll.check_undamaged(&key) {
            naming.refuse(fault);
        }
        let stage = Stage::Naming(naming);
        let mut visit = Self { hall, key, mailbox, player: None, stage, wants_settings: false, is_called: false };
        visit.hall.roll.owner(&visit.key).into_iter().for_each(|player| visit.admit(player));
        visit
    }

    fn admit(&mut self, player: PlayerId) {
        self.player = Some(player);
        tracing::Span::current().record("player", self.hall.roll.name(player));
        self.hall.site.presence.arrive(player, &self.mailbox);
        self.open_lobby(None, None);
    }

    fn open_lobby(&mut self, game: Option<GameId>, notice: Option<String>) {
        // The seat is given up first, so that the lobby finds the game as it was left.
        self.stage = Stage::Finished;
        let Some(player) = self.player else { return };
        let mut lobby = Lobby::new(self.hall.library.clone(), rand::random(), self.hall.bulletin(player));
        game.into_iter().for_each(|game| lobby.point_at(game));
        notice.into_iter().for_each(|notice| lobby.notify(notice));
        self.stage = Stage::Lobby(Box::new(lobby));
    }

    /// Takes in what has happened elsewhere. False if the screen cannot have changed.
    pub fn listen(&mut self) -> bool {
        let call = self.mailbox.take_call();
        self.is_called |= call.is_some();
        match (&mut self.stage, self.player) {
            (Stage::Lobby(lobby), Some(player)) => {
                lobby.restock(self.hall.bulletin(player));
                true
            }
            (Stage::Battle(seat), _) => {
                let game = seat.game();
                let Heard { has_changed, exit } = seat.listen();
                if let Some(caller) = call {
                    seat.announce_call(caller);
                }
                exit.into_iter().for_each(|exit| self.leave(game, exit));
                has_changed || call.is_some()
            }
            _ => call.is_some(),
        }
    }

    /// Whether another player has handed this one the move, or invited them, since this was last asked.
    pub fn is_called(&mut self) -> bool {
        std::mem::take(&mut self.is_called)
    }

    fn leave(&mut self, game: GameId, exit: Exit) {
        match exit {
            Exit::Lobby(reason) => self.open_lobby(Some(game), reason),
            Exit::Replay(orders) => {
                self.open_lobby(Some(game), None);
                self.ask(Request::Replay(game));
                if let Stage::Replay(_, replay) = &mut self.stage {
                    replay.go_to(orders);
                }
            }
            Exit::Settings => self.wants_settings = true,
            Exit::Quit => self.stage = Stage::Finished,
        }
    }

    fn ask(&mut self, request: Request) {
        let trouble = self.player.and_then(|player| self.serve(player, request).err());
        if matches!(self.stage, Stage::Lobby(_)) {
            self.listen();
        }
        if let (Stage::Lobby(lobby), Some(trouble)) = (&mut self.stage, trouble) {
            lobby.notify(trouble);
        }
    }

    fn serve(&mut self, player: PlayerId, request: Request) -> Result<(), String> {
        let hall = &self.hall;
        match request {
            Request::Begin { war, side, opponent } => {
                let game = hall.begin(player, war, side, &opponent)?;
                // The new lobby has a new secret, so this skirmish cannot be resigned, read and offered again.
                self.open_lobby(Some(game), None);
                if let Opponent::Computer(_) = opponent {
                    self.sit(player, game)?;
                }
            }
            Request::Join(game) => hall.join(player, game).and_then(|()| self.sit(player, game))?,
            Request::Enter(game) => self.sit(player, game)?,
            Request::Replay(game) => {
                let loaded = record::load(&hall.finished_save(player, game)?);
                let record = loaded.map_err(|problems| super::read_failed(game, problems))?.record;
                self.stage = Stage::Replay(game, Box::new(Replay::new(record)));
            }
            Request::Decline(game) => hall.decline(player, game)?,
            Request::Resign(game) => hall.resign(player, game)?,
            Request::Remove(game) => hall.remove(player, game)?,
            Request::Hear(game) => hall.own(player, game).map(|(table, side)| table.hear(side))?,
            Request::Say(game, text) => hall.own(player, game).and_then(|(table, side)| table.say(side, text))?,
            Request::Rename => self.stage = Stage::Naming(Naming::new(&hall.roll.name(player), false)),
            Request::Settings => self.wants_settings = true,
            Request::Quit => self.stage = Stage::Finished,
        }
        Ok(())
    }

    fn sit(&mut self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (table, side) = self.hall.own(player, game)?;
        let opponent = self.hall.opponent(table.read(|card| card.chairs[side.enemy()].holder));
        self.stage = Stage::Battle(Box::new(Seat::take(table, side, opponent, &self.mailbox)?));
        Ok(())
    }
}

impl Program for Visit {
    fn handle(&mut self, input: &Input) {
        match (&mut self.stage, input) {
            (_, Input::Key(Key::Ctrl('c'))) => self.stage = Stage::Finished,
            (Stage::Naming(_), Input::Key(Key::Esc)) => self.open_lobby(None, None),
            (Stage::Naming(naming), _) => {
                let Hall { roll, site, limits, .. } = &*self.hall;
                match naming.handle(input).map(|name| roll.sign(&site.folder, &self.key, &name, limits.players.get())) {
                    Some(Ok(player)) => self.admit(player),
                    Some(Err(fault)) => naming.refuse(fault),
                    None => {}
                }
            }
            (Stage::Lobby(lobby), _) => lobby.handle(input).into_iter().for_each(|request| self.ask(request)),
            (Stage::Battle(seat), _) => {
                let game = seat.game();
                seat.handle(input).into_iter().for_each(|exit| self.leave(game, exit));
            }
            (Stage::Replay(game, replay), Input::Key(key)) => {
                let game = *game;
                if !replay.handle(*key) {
                    self.open_lobby(Some(game), None);
                }
            }
            (Stage::Replay(..) | Stage::Finished, _) => {}
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        match &self.stage {
            Stage::Battle(seat) => seat.next_tick(),
            Stage::Replay(_, replay) => replay.next_tick(),
            _ => None,
        }
    }

    fn tick(&mut self) {
        match &mut self.stage {
            Stage::Battle(seat) => seat.tick(),
            Stage::Replay(_, replay) => replay.tick(),
            _ => {}
        }
    }

    fn draw(&mut self, screen: &mut Screen) {
        match &mut self.stage {
            Stage::Naming(naming) => naming.draw(screen),
            Stage::Lobby(lobby) => lobby.draw(screen),
            Stage::Battle(seat) => seat.draw(screen),
            Stage::Replay(_, replay) => replay.draw(screen),
            Stage::Finished => {}
        }
    }

    fn wants_settings(&mut self) -> bool {
        std::mem::take(&mut self.wants_settings)
    }

    fn is_finished(&self) -> bool {
        matches!(self.stage, Stage::Finished)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        if self.player.is_some() {
            self.hall.site.presence.depart(&self.mailbox);
        }
    }
}
