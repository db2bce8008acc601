//! A visitor's side of a table: their desk, fed with what their side has seen and nothing else.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::mailbox::Mailbox;
use super::table::{News, Place, Table, Ticket};
use crate::app::seating::Pace;
use crate::game::{Order, Side};
use crate::ui::battle::{Company, Desk, Request};
use crate::ui::lobby::{GameId, Opponent, Talk};
use crate::ui::{Input, Key, Screen};

pub struct Seat {
    table: Arc<Table>,
    ticket: Ticket,
    news: Receiver<News>,
    desk: Desk,
    pace: Pace,
    /// How many entries the desk has been given, and how many it has shown.
    received: usize,
    shown: usize,
    /// The other player's name, unless that is the computer.
    opponent: Option<String>,
    is_accompanied: bool,
    talk: Option<Talk>,
}

pub enum Exit {
    /// With the reason, if it was not the player's choice.
    Lobby(Option<String>),
    Replay(usize),
    Settings,
    Quit,
}

/// What has come of the news from the table.
#[derive(Default)]
pub struct Heard {
    /// The screen may need drawing again.
    pub has_changed: bool,
    pub exit: Option<Exit>,
}

impl Seat {
    pub fn take(table: Arc<Table>, side: Side, opponent: Opponent, mailbox: &Arc<Mailbox>) -> Result<Self, String> {
        let Place { ticket, mut desk, news, entries } = table.sit(side, mailbox)?;
        if desk.has_beat() {
            desk.alert(
                "The other side has played while you were away. Here is what your units saw of it; Space skips ahead."
                    .into(),
            );
        }
        let mut seat = Self {
            table,
            ticket,
            news,
            desk,
            pace: Pace::default(),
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

    pub fn listen(&mut self) -> Heard {
        let mut heard = Heard::default();
        while let Ok(news) = self.news.try_recv() {
            // An entry shows only when it is played back.
            heard.has_changed |= !matches!(news, News::Seen(..));
            match news {
                News::Seen(entry, events) => {
                    self.received = entry + 1;
                    self.desk.receive(entry, events);
                }
                News::Undone(entry, view) => {
                    (self.received, self.shown) = (entry, self.shown.min(entry));
                    self.desk.rewind(entry, &view);
                }
                News::Ended(course) => self.desk.learn(course),
                News::Company(is_there) => {
                    self.is_accompanied = is_there;
                    self.desk.show_whereabouts();
                }
                News::Said(text) => {
                    self.desk.inform(format!("{}: {text}", self.opponent.as_deref().unwrap_or_default()))
                }
                News::Dismissed(reason) => heard.exit = Some(Exit::Lobby(Some(reason))),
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
        let unread = self.table.read(|card| card.chairs[self.ticket.side].unread);
        self.desk.keep_company(Company { opponent: self.opponent.clone(), is_there: self.is_accompanied, unread });
    }

    pub fn handle(&mut self, input: &Input) -> Option<Exit> {
        let mut request = match &mut self.talk {
            Some(_) if *input == Input::Key(Key::Esc) => {
                self.table.hear(self.ticket.side);
                self.talk = None;
                None
            }
            Some(talk) => {
                if let Some(Err(trouble)) = talk.handle(input).map(|text| self.table.say(self.ticket.side, text)) {
                    self.talk = None;
                    self.desk.alert(trouble);
                }
                None
            }
            None => self.desk.handle(input),
        };
        while let Some(asked) = request.take() {
            match asked {
                Request::Give(order) => request = self.obey(&order),
                Request::Undo => self.undo(),
                Request::Talk => self.talk = Some(Talk::default()),
                Request::SaveAs(_) => self.desk.warn("the server keeps the save"),
                Request::Replay(orders) => return Some(Exit::Replay(orders)),
                Request::Settings => return Some(Exit::Settings),
                Request::MainMenu => return Some(Exit::Lobby(None)),
                Request::Quit => return Some(Exit::Quit),
            }
        }
        self.take_stock();
        None
    }

    /// Has an order carried out, and gives the one that is to follow it, if any.
    fn obey(&mut self, order: &Order) -> Option<Request> {
        let (entry, events) = self.table.give(self.ticket, order)?.map_err(|refusal| self.desk.warn(refusal)).ok()?;
        self.received = entry + 1;
        self.desk.receive(entry, events);
        self.desk.beat(false);
        self.desk.accepted(order);
        if *order == Order::End && self.opponent.is_some() {
            self.desk.show_whereabouts();
        }
        self.desk.follow_up()
    }

    fn undo(&mut self) {
        let Some((entry, view, order)) = self.table.undo(self.ticket) else { return self.desk.refuse_undo() };
        (self.received, self.shown) = (entry, self.shown.min(entry));
        self.desk.undo(entry, &view, &order);
    }

    pub fn next_tick(&self) -> Option<Duration> {
        (self.talk.is_none() && (self.desk.has_beat() || self.desk.is_delegating())).then(|| self.pace.wait(&self.desk))
    }

    pub fn tick(&mut self) {
        if self.talk.is_none() {
            match self.desk.delegated_order() {
                Some(order) => {
                    self.obey(&order);
                    self.pace.dwell_on(&order);
                }
                None => drop(self.pace.beat(&mut self.desk, false)),
            }
            self.take_stock();
        }
    }

    pub fn draw(&mut self, screen: &mut Screen) {
        self.desk.draw(screen);
        if let (Some(talk), Some(opponent)) = (&mut self.talk, &self.opponent) {
            talk.draw(screen, &self.table.read(|card| card.talk.clone()), self.ticket.side, opponent);
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.table.stand(self.ticket, self.shown);
    }
}
