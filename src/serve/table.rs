//! One game on the server. It alone holds the truth and the dice; a player gets only the events that their side saw.
//!
//! `play` is held through every change, writes included, and only the game's own players ever wait for it.
//! `card` is read by every lobby, so it is held for moments.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::card::{Card, MOST_REMARKS};
use super::mailbox::Mailbox;
use super::{Site, computer, folder, lock, read_failed, write_failed};
use crate::app::seating;
use crate::game::{Event, Order, Side, View};
use crate::record::{Course, Record, SaveFile};
use crate::ui::battle::Desk;
use crate::ui::lobby::{GameId, Remark, Verdict};

/// A half-turn may have so many orders, and so many more for each unit. Some orders are free, and each takes disk.
const MOST_ORDERS: (usize, usize) = (1000, 10);
const FAULT: &str = "The server met a fault in that game. It stands at its last saved order.";

pub struct Table {
    pub id: GameId,
    site: Arc<Site>,
    card: Mutex<Card>,
    /// The game is in memory only while someone sits at it or the computer thinks.
    play: Mutex<Option<Play>>,
}

pub struct Play {
    record: Record,
    file: SaveFile,
    /// Who may give each side's orders.
    sitters: [Option<Sitter>; 2],
}

struct Sitter {
    ticket: Ticket,
    /// The computer needs no telling.
    line: Option<(Sender<News>, Arc<Mailbox>)>,
}

/// The right to give one side's orders. It lapses when the side is taken up elsewhere or the table is cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    pub side: Side,
    serial: u64,
}

pub enum News {
    /// An entry, as this side saw it.
    Seen(usize, Vec<Event>),
    /// An entry was taken back, which leaves this view.
    Undone(usize, Box<View>),
    /// A battle is over, and this is how it went.
    Ended(Course),
    /// Whether the other player is at the table.
    Company(bool),
    Said(String),
    Dismissed(String),
}

/// What a player starts with on sitting down.
pub struct Place {
    pub ticket: Ticket,
    pub desk: Desk,
    pub news: Receiver<News>,
    /// How many entries the desk has been given.
    pub entries: usize,
}

impl Ticket {
    fn fresh(side: Side) -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self { side, serial: ISSUED.fetch_add(1, Ordering::Relaxed) }
    }
}

impl Play {
    fn tell(&self, side: Side, news: News) {
        if let Some(Sitter { line: Some((sender, mailbox)), .. }) = &self.sitters[side] {
            // A visitor who has gone is about to stand up.
            let _ = sender.send(news);
            mailbox.stir();
        }
    }

    fn honours(&self, ticket: Ticket) -> bool {
        self.sitters[ticket.side].as_ref().is_some_and(|sitter| sitter.ticket == ticket)
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.record.game().state()).filter(|state| !state.is_over()).map(|state| state.active)
    }

    fn check_order_count(&self, side: Side) -> Result<(), String> {
        let given = self.record.entries().iter().rev().take_while(|entry| entry.order != Order::End).count();
        let most = MOST_ORDERS.0 + MOST_ORDERS.1 * self.record.game().view(side).fielded(side).count();
        if given < most { Ok(()) } else { Err(format!("this server allows {most} orders a turn: end the turn")) }
    }
}

impl Table {
    pub fn new(id: GameId, site: Arc<Site>, card: Card) -> Arc<Self> {
        Arc::new(Self { id, site, card: Mutex::new(card), play: Mutex::new(None) })
    }

    pub fn read<T>(&self, look: impl FnOnce(&Card) -> T) -> T {
        look(&lock(&self.card))
    }

    pub fn say(&self, side: Side, text: String) -> Result<(), String> {
        self.amend(|card| {
            // The card keeps only so many, and none may go before it is read.
            if card.chairs[side.enemy()].unread >= MOST_REMARKS {
                return Err(format!(
                    "Your opponent has {MOST_REMARKS} unread messages from you. This one was not sent."
                ));
            }
            card.note(Remark { side, text: text.clone() });
            Ok(())
        })?;
        lock(&self.play).iter().for_each(|play| play.tell(side.enemy(), News::Said(text.clone())));
        Ok(())
    }

    /// Notes that a side has read all that was said. If that cannot be written, it only shows as unread again.
    pub fn hear(&self, side: Side) {
        if self.read(|card| card.chairs[side].unread > 0) {
            let _ = self.amend(|card| {
                card.chairs[side].unread = 0;
                Ok(())
            });
        }
    }

    /// Changes the card on disk, and only then in memory. The card goes, with the save, once it is on nobody's list.
    pub fn amend(&self, change: impl FnOnce(&mut Card) -> Result<(), String>) -> Result<(), String> {
        let mut play = lock(&self.play);
        let before = self.read(Card::clone);
        let mut card = before.clone();
        change(&mut card)?;
        if !card.is_forsaken() {
            folder::write(&self.site.folder.card(self.id), &card).map_err(write_failed)?;
        } else {
            self.clear(&mut play, "That game has been removed.");
            std::fs::remove_file(self.site.folder.card(self.id)).map_err(write_failed)?;
            let _ = std::fs::remove_file(self.site.folder.save(self.id));
        }
        *lock(&self.card) = card.clone();
        if let (None, Some(Verdict::Resigned(side))) = (before.verdict, card.verdict) {
            self.clear(&mut play, &format!("Game {} is over: the {} resigned.", self.id, card.chairs[side].army));
        }

        self.site.presence.stir(|player| before.concerns(player) || card.concerns(player));
        Ok(())
    }

    /// Works on the game if it is in memory. If the work fails or panics, the game in memory may be ahead of its
    /// save, so it is dropped with nothing of that shown, and the players are sent to the lobby.
    fn guarded<T>(
        &self,
        slot: &mut Option<Play>,
        work: impl FnOnce(&mut Play) -> Result<T, String>,
    ) -> Result<T, String> {
        let play = slot.as_mut().ok_or(FAULT)?;
        let result = catch_unwind(AssertUnwindSafe(|| work(play))).unwrap_or_else(|_| Err(FAULT.into()));
        match &result {
            Err(reason) => self.clear(slot, reason),
            Ok(_) if play.sitters.iter().all(Option::is_none) => self.put_away(slot),
            Ok(_) => {}
        }
        result
    }

    /// Works on the game for a ticket's holder, unless the ticket has lapsed.
    pub(super) fn serve<T>(&self, ticket: Ticket, work: impl FnOnce(&mut Play) -> Result<T, String>) -> Option<T> {
        let mut slot = lock(&self.play);
        slot.as_ref().filter(|play| play.honours(ticket))?;
        self.guarded(&mut slot, work).ok()
    }

    fn clear(&self, slot: &mut Option<Play>, reason: &str) {
        if let Some(play) = slot.take() {
            Side::BOTH.into_iter().for_each(|side| play.tell(side, News::Dismissed(reason.into())));
        }
    }

    /// Leaves the save and the card on disk, in step.
    fn put_away(&self, slot: &mut Option<Play>) {
        let Some(play) = slot.take() else { return };
        folder::flush(play.file.path());
        let length = play.file.path().metadata().map_or(0, |file| file.len());
        lock(&self.card).length = length;
        if let Err(error) = folder::write(&self.site.folder.card(self.id), &self.read(Card::clone)) {
            tracing::error!(game = %self.id, "{error}");
        }
    }

    /// If the card says that a side has resigned, sees that the save says so too. The card is written first, so a crash
    /// or a full disk can leave the save without it.
    pub fn save_resignation(&self) {
        let mut slot = lock(&self.play);
        let Some(Verdict::Resigned(side)) = self.read(|card| card.verdict) else { return };
        // A game that has just been removed must not be written again.
        if self.read(Card::is_forsaken) || self.load(&mut slot).is_err() {
            return;
        }
        // Any failure is in the log, and is tried again when the save is asked for.
        let _ = self.guarded(&mut slot, |play| {
            // The order is refused if the save already has it.
            if play.record.direct(&Order::Resign(side)).is_ok() {
                play.file.sync(&play.record).map_err(write_failed)?;
            }
            Ok(())
        });
    }

    /// For a server that is stopping.
    pub fn close(&self) {
        self.put_away(&mut lock(&self.play));
    }

    fn load(&self, slot: &mut Option<Play>) -> Result<(), String> {
        if slot.is_none() {
            let (file, mut loaded) =
                SaveFile::open(&self.site.folder.save(self.id)).map_err(|problems| read_failed(self.id, problems))?;
            loaded.notice.iter().for_each(|notice| tracing::warn!(game = %self.id, "{notice}"));
            loaded.record.travel_light();
            self.follow(slot.insert(Play { record: loaded.record, file, sitters: [None, None] }));
        }
        Ok(())
    }

    /// For a server that is starting. Brings the card up to date with a save that a crash left ahead of it, and lets
    /// the computer go on with its turn.
    pub fn resume(self: &Arc<Self>) {
        let mut slot = lock(&self.play);
        let Ok(save) = self.site.folder.save(self.id).metadata() else { return };
        let is_behind = self.read(|card| card.length != save.len() && card.verdict.is_none());
        if slot.is_none() && (is_behind || self.read(Card::awaits_computer)) && self.load(&mut slot).is_ok() {
            // Any failure is in the log, and is tried again when a player opens the game.
            let _ = self.guarded(&mut slot, |play| self.wake_computer(play));
        }
    }

    fn follow(&self, play: &Play) {
        let awaited = self.read(Card::awaited_player);
        if lock(&self.card).follow(play.record.game().state()) {
            let card = self.read(Card::clone);
            card.verdict.iter().for_each(|verdict| tracing::info!(game = %self.id, ?verdict, "finished"));
            self.site.presence.stir(|player| card.concerns(player));
            if let Some(player) = card.awaited_player().filter(|&player| Some(player) != awaited) {
                self.site.presence.call(player, self.id);
            }
        }
    }

    /// Seats a player, in place of any other connection of theirs. The desk is to play back what they have missed.
    pub fn sit(self: &Arc<Self>, side: Side, mailbox: &Arc<Mailbox>) -> Result<Place, String> {
        let mut slot = lock(&self.play);
        if self.read(|card| matches!(card.verdict, Some(Verdict::Resigned(_)))) {
            return Err(format!("Game {} has been resigned.", self.id));
        }
        self.load(&mut slot)?;
        self.guarded(&mut slot, |play| {
            let [desk] = seating::desks(&play.record, [side], self.read(|card| card.chairs[side].shown));
            play.tell(side, News::Dismissed(format!("You have taken up game {} on another terminal.", self.id)));
            let (ticket, (sender, news)) = (Ticket::fresh(side), mpsc::channel());
            play.sitters[side] = Some(Sitter { ticket, line: Some((sender, mailbox.clone())) });
            play.tell(side, News::Company(play.sitters[side.enemy()].is_some()));
            play.tell(side.enemy(), News::Company(true));
            self.wake_computer(play)?;
            Ok(Place { ticket, desk, news, entries: play.record.entries().len() })
        })
    }

    /// Gives up a side, whose player has been shown so many entries.
    pub fn stand(&self, ticket: Ticket, shown: usize) {
        self.serve(ticket, |play| {
            play.sitters[ticket.side] = None;
            play.tell(ticket.side.enemy(), News::Company(false));
            let chair = &mut lock(&self.card).chairs[ticket.side];
            chair.shown = chair.shown.max(shown).min(play.record.entries().len());
            Ok(())
        });
    }

    fn wake_computer(self: &Arc<Self>, play: &mut Play) -> Result<(), String> {
        let Some(side) = play.to_move().filter(|&side| play.sitters[side].is_none()) else { return Ok(()) };
        let header = play.record.header();
        if let Some(commander) = (self.site.commander)(header.players[side], header.seed) {
            let ticket = Ticket::fresh(side);
            computer::start(self.clone(), ticket, commander)?;
            play.sitters[side] = Some(Sitter { ticket, line: None });
        }
        Ok(())
    }

    /// The computer's view while it has the move. After that it stands up.
    pub fn view_to_move(&self, ticket: Ticket) -> Option<View> {
        self.serve(ticket, |play| {
            let view = (play.to_move() == Some(ticket.side)).then(|| play.record.game().view(ticket.side).clone());
            play.sitters[ticket.side].take_if(|_| view.is_none());
            Ok(view)
        })?
    }

    /// Carries out an order and saves it, before anyone is told. Gives its entry's number and what its giver saw,
    /// or why it was refused; or nothing if the giver has been dismissed.
    pub fn give(self: &Arc<Self>, ticket: Ticket, order: &Order) -> Option<Result<(usize, Vec<Event>), String>> {
        let side = ticket.side;
        self.serve(ticket, |play| {
            let allowed = match order {
                _ if play.to_move() != Some(side) => Err("it is not your move".into()),
                Order::End => Ok(()),
                _ => play.check_order_count(side),
            };
            let mut seen = match allowed.and_then(|()| play.record.give(order).map_err(|refusal| refusal.to_string())) {
                Ok(seen) => seen,
                Err(refusal) => return Ok(Err(refusal)),
            };
            play.file.sync(&play.record).map_err(write_failed)?;
            let entry = play.record.entries().len() - 1;
            tracing::debug!(game = %self.id, entry, %order, "saved");
            self.follow(play);
            if let Some(course) = play.record.just_ended() {
                Side::BOTH.into_iter().for_each(|side| play.tell(side, News::Ended(course.clone())));
            }
            play.tell(side.enemy(), News::Seen(entry, std::mem::take(&mut seen[side.enemy()])));
            self.wake_computer(play)?;
            Ok(Ok((entry, std::mem::take(&mut seen[side]))))
        })
    }

    /// Takes back the last order if it taught nothing. Gives it, with its entry's number and the view before it.
    pub fn undo(&self, ticket: Ticket) -> Option<(usize, View, Order)> {
        self.serve(ticket, |play| {
            let Some(order) = (play.to_move() == Some(ticket.side)).then(|| play.record.undo()).flatten() else {
                return Ok(None);
            };
            play.file.sync(&play.record).map_err(write_failed)?;
            let (entry, view) = (play.record.entries().len(), |side| play.record.game().view(side).clone());
            lock(&self.card).chairs.iter_mut().for_each(|chair| chair.shown = chair.shown.min(entry));
            play.tell(ticket.side.enemy(), News::Undone(entry, Box::new(view(ticket.side.enemy()))));
            Ok(Some((entry, view(ticket.side), order)))
        })?
    }
}
