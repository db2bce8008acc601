//! A visitor's side of a table: their desk, fed with what their side has seen and nothing else.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::hosted_game::{GameUpdate, HostedGame, JoinedGame, SideToken};
use super::mailbox::Mailbox;
use crate::app::restore::Pacing;
use crate::game::{Order, Side};
use crate::ui::screens::battle::{BattleRequest, BattleScreen, OnlineStatus};
use crate::ui::screens::lobby::{ChatScreen, GameId, Opponent};
use crate::ui::{Canvas, Input, Key};

pub struct OnlineGame {
    table: Arc<HostedGame>,
    ticket: SideToken,
    news: Receiver<GameUpdate>,
    desk: BattleScreen,
    pace: Pacing,
    /// How many entries the desk has been given, and how many it has shown.
    received: usize,
    shown: usize,
    /// The other player's name, unless that is the computer.
    opponent: Option<String>,
    is_accompanied: bool,
    talk: Option<ChatScreen>,
}

pub enum OnlineExit {
    /// With the reason, if it was not the player's choice.
    Lobby(Option<String>),
    Replay(usize),
    Settings,
    Quit,
}

/// What has come of the news from the table.
#[derive(Default)]
pub struct UpdateResult {
    /// The screen may need drawing again.
    pub has_changed: bool,
    pub exit: Option<OnlineExit>,
}

impl OnlineGame {
    pub fn join(
        hosted: Arc<HostedGame>,
        side: Side,
        opponent: Opponent,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Self, String> {
        let JoinedGame { token, mut battle, updates: news, entries } = hosted.join(side, mailbox)?;
        if battle.has_step() {
            battle.alert(
                "The other side has played while you were away. Here is what your units saw of it; Space skips ahead."
                    .into(),
            );
        }
        let mut seat = Self {
            table: hosted,
            ticket: token,
            news,
            desk: battle,
            pace: Pacing::default(),
            received: entries,
            shown: 0,
            opponent: matches!(opponent, Opponent::Player(_)).then(|| opponent.to_string()),
            is_accompanied: false,
            talk: None,
        };
        seat.take_stock();
        Ok(seat)
    }

    pub fn game(&self) -> GameId {
        self.table.id
    }

    pub fn receive_updates(&mut self) -> UpdateResult {
        let mut heard = UpdateResult::default();
        while let Ok(news) = self.news.try_recv() {
            // An entry shows only when it is played back.
            heard.has_changed |= !matches!(news, GameUpdate::Seen(..));
            match news {
                GameUpdate::Seen(entry, events) => {
                    self.received = entry + 1;
                    self.desk.receive(entry, events);
                }
                GameUpdate::Undone(entry, view) => {
                    (self.received, self.shown) = (entry, self.shown.min(entry));
                    self.desk.rewind(entry, &view);
                }
                GameUpdate::Ended(course) => self.desk.add_stats(course),
                GameUpdate::OpponentPresent(is_there) => {
                    self.is_accompanied = is_there;
                    self.desk.show_opponent_status();
                }
                GameUpdate::Chat(text) => {
                    self.desk.inform(format!("{}: {text}", self.opponent.as_deref().unwrap_or_default()))
                }
                GameUpdate::Dismissed(reason) => heard.exit = Some(OnlineExit::Lobby(Some(reason))),
            }
        }
        self.take_stock();
        heard
    }

    /// Says which game the bell was for, unless it is this one.
    pub fn announce_call(&mut self, game: GameId) {
        if game != self.game() {
            self.desk.inform(format!("Game {game} is waiting for you in the lobby."));
        }
    }

    fn take_stock(&mut self) {
        if self.desk.is_idle() {
            self.shown = self.received;
        }
        let unread = self.table.read_meta(|meta| meta.chairs[self.ticket.side].unread);
        self.desk.set_online_status(OnlineStatus {
            opponent: self.opponent.clone(),
            is_present: self.is_accompanied,
            unread,
        });
    }

    pub fn handle(&mut self, input: &Input) -> Option<OnlineExit> {
        let mut request = match &mut self.talk {
            Some(_) if *input == Input::Key(Key::Esc) => {
                self.table.mark_chat_read(self.ticket.side);
                self.talk = None;
                None
            }
            Some(talk) => {
                if let Some(Err(error)) = talk.handle(input).map(|text| self.table.send_chat(self.ticket.side, text)) {
                    self.talk = None;
                    self.desk.alert(error);
                }
                None
            }
            None => self.desk.handle(input),
        };
        while let Some(asked) = request.take() {
            match asked {
                BattleRequest::Give(order) => request = self.obey(&order),
                BattleRequest::Undo => self.undo(),
                BattleRequest::Talk => self.talk = Some(ChatScreen::default()),
                BattleRequest::SaveAs(_) => self.desk.warn("the server keeps the save"),
                BattleRequest::Replay(orders) => return Some(OnlineExit::Replay(orders)),
                BattleRequest::Settings => return Some(OnlineExit::Settings),
                BattleRequest::MainMenu => return Some(OnlineExit::Lobby(None)),
                BattleRequest::Quit => return Some(OnlineExit::Quit),
            }
        }
        self.take_stock();
        None
    }

    /// Has an order carried out, and gives the one that is to follow it, if any.
    fn obey(&mut self, order: &Order) -> Option<BattleRequest> {
        let (entry, events) = self.table.give(self.ticket, order)?.map_err(|refusal| self.desk.warn(refusal)).ok()?;
        self.received = entry + 1;
        self.desk.receive(entry, events);
        self.desk.play_step(false);
        self.desk.accepted(order);
        if *order == Order::End && self.opponent.is_some() {
            self.desk.show_opponent_status();
        }
        self.desk.follow_up()
    }

    fn undo(&mut self) {
        let Some((entry, view, order)) = self.table.undo(self.ticket) else { return self.desk.refuse_undo() };
        (self.received, self.shown) = (entry, self.shown.min(entry));
        self.desk.undo(entry, &view, &order);
    }

    pub fn next_tick(&self) -> Option<Duration> {
        (self.talk.is_none() && (self.desk.has_step() || self.desk.has_autoplay_order()))
            .then(|| self.pace.wait(&self.desk))
    }

    pub fn tick(&mut self) {
        if self.talk.is_none() {
            match self.desk.next_autoplay_order() {
                Some(order) => {
                    self.obey(&order);
                    self.pace.dwell_on(&order);
                }
                None => drop(self.pace.beat(&mut self.desk, false)),
            }
            self.take_stock();
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.desk.draw(canvas);
        if let (Some(talk), Some(opponent)) = (&mut self.talk, &self.opponent) {
            talk.draw(canvas, &self.table.read_meta(|meta| meta.talk.clone()), self.ticket.side, opponent);
        }
    }
}

impl Drop for OnlineGame {
    fn drop(&mut self) {
        self.table.leave(self.ticket, self.shown);
    }
}
