//! One game on the server. Only it holds the true state and the dice. A player gets only the events that their side
//! saw.
//!
//! The lock of `loaded` is held through every change, including disk writes, and only the game's own players wait for
//! it. Every lobby reads `meta`, so its lock is held only briefly.

mod metadata;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use super::game_meta::GameMeta;
use super::mailbox::Mailbox;
use super::{ServerShared, computer, folder, lock, read_failed, write_failed};
use crate::app::controller::{GiveResult, SeenEntry, UndoneEntry};
use crate::app::restore;
use crate::game::{Order, SeenEvents, Side, View};
use crate::save::{self, Record, SaveFile};
use crate::ui::screens::battle::BattleScreen;
use crate::ui::screens::lobby::GameId;

/// A half-turn may have this many orders, and this many more for each unit. Some orders cost nothing in the game, but
/// each takes disk space.
const MAX_ORDERS: (usize, usize) = (1000, 10);
const FAULT: &str = "The server met a fault in that game. It stands at its last saved order.";

pub struct HostedGame {
    pub id: GameId,
    pub shared: Arc<ServerShared>,
    meta: Mutex<GameMeta>,
    /// The game is in memory only while a player has it open or the computer is thinking.
    loaded: Mutex<Option<LoadedGame>>,
}

pub struct LoadedGame {
    record: Record,
    file: SaveFile,
    /// Who may give each side's orders.
    controllers: [Option<SideController>; 2],
}

struct SideController {
    token: SideToken,
    /// Where to send a player's updates. `None` for the computer.
    updates: Option<(Sender<GameUpdate>, Arc<Mailbox>)>,
}

/// The right to give one side's orders. It lapses when the side is joined from another connection, or the players are
/// dismissed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SideToken {
    pub side: Side,
    serial: u64,
}

/// What a player's thread is told of their game.
pub enum GameUpdate {
    /// An order of the other side's.
    Seen(SeenEntry),
    /// This entry was undone, which leaves this view.
    Undone(usize, Box<View>),
    /// Whether the other player has the game open.
    OpponentPresent(bool),
    Chat(String),
    /// The player must go back to the lobby, for this reason.
    Dismissed(String),
}

/// What a player gets on joining.
pub struct JoinedGame {
    pub token: SideToken,
    pub battle: BattleScreen,
    pub updates: Receiver<GameUpdate>,
    /// How many entries of the save the screen has been given.
    pub entries: usize,
}

impl SideToken {
    fn fresh(side: Side) -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self { side, serial: ISSUED.fetch_add(1, Ordering::Relaxed) }
    }
}

impl LoadedGame {
    fn send(&self, side: Side, update: GameUpdate) {
        if let Some(SideController { updates: Some((sender, mailbox)), .. }) = &self.controllers[side] {
            // Sending fails only if the player is already leaving.
            let _ = sender.send(update);
            mailbox.wake();
        }
    }

    fn accepts(&self, token: SideToken) -> bool {
        self.controllers[token.side].as_ref().is_some_and(|controller| controller.token == token)
    }

    fn to_move(&self) -> Option<Side> {
        Some(self.record.game().state()).filter(|state| !state.is_over()).map(|state| state.active)
    }

    fn check_order_count(&self, side: Side) -> Result<(), String> {
        let given = self.record.entries().iter().rev().take_while(|entry| entry.order != Order::End).count();
        let most = MAX_ORDERS.0 + MAX_ORDERS.1 * self.record.game().view(side).units_on_map(side).count();
        if given < most { Ok(()) } else { Err(format!("this server allows {most} orders a turn: end the turn")) }
    }

    /// Carries out an order for a side, or says why not.
    fn give(&mut self, side: Side, order: &Order) -> Result<SeenEvents, String> {
        if self.to_move() != Some(side) {
            return Err("it is not your move".into());
        }
        if *order != Order::End {
            self.check_order_count(side)?;
        }
        self.record.give(order).map_err(|refusal| refusal.to_string())
    }
}

impl HostedGame {
    pub fn new(id: GameId, shared: Arc<ServerShared>, meta: GameMeta) -> Arc<Self> {
        Arc::new(Self { id, shared, meta: Mutex::new(meta), loaded: Mutex::new(None) })
    }

    /// Runs `work` while no order is being written.
    pub fn between_orders<T>(&self, work: impl FnOnce() -> T) -> T {
        let _loaded = lock(&self.loaded);
        work()
    }

    /// The whole game, with the seed and both armies.
    pub fn read_save(&self) -> Result<Record, String> {
        let path = self.shared.folder.save(self.id);
        let bytes = self.between_orders(|| std::fs::read(&path)).map_err(|error| read_failed(self.id, error))?;
        let loaded =
            save::load_bytes(&path, &bytes, &self.shared.wars).map_err(|problems| read_failed(self.id, problems))?;
        Ok(loaded.record)
    }

    /// The path of the save, which is refused until the game is over.
    pub fn finished_save(&self) -> Result<PathBuf, String> {
        let game = self.id;
        self.save_resignation();
        match self.read_meta(|meta| meta.verdict) {
            Some(_) => Ok(self.shared.folder.save(game)),
            None => Err(format!("Game {game} is not over. Its save and replay show both armies, so they must wait.")),
        }
    }

    /// Runs `work` on the loaded game. If it fails or panics, the game in memory may be ahead of its save. It is then
    /// dropped before anyone sees the difference, and the players are sent to the lobby.
    fn with_loaded<T>(
        &self,
        loaded_game: &mut Option<LoadedGame>,
        work: impl FnOnce(&mut LoadedGame) -> Result<T, String>,
    ) -> Result<T, String> {
        let loaded = loaded_game.as_mut().ok_or(FAULT)?;
        let result = catch_unwind(AssertUnwindSafe(|| work(loaded))).unwrap_or_else(|_| Err(FAULT.into()));
        match &result {
            Err(reason) => self.dismiss_players(loaded_game, reason),
            Ok(_) if loaded.controllers.iter().all(Option::is_none) => self.unload(loaded_game),
            Ok(_) => {}
        }
        result
    }

    /// Like `with_loaded`, for a token's holder. `None` if the token has been cancelled, or the work failed.
    pub(super) fn with_token<T>(
        &self,
        token: SideToken,
        work: impl FnOnce(&mut LoadedGame) -> Result<T, String>,
    ) -> Option<T> {
        let mut loaded_game = lock(&self.loaded);
        loaded_game.as_ref().filter(|loaded| loaded.accepts(token))?;
        self.with_loaded(&mut loaded_game, work).ok()
    }

    fn dismiss_players(&self, loaded_game: &mut Option<LoadedGame>, reason: &str) {
        if let Some(loaded) = loaded_game.take() {
            for side in Side::BOTH {
                loaded.send(side, GameUpdate::Dismissed(reason.into()));
            }
        }
    }

    /// Drops the game from memory, with its save and its metadata in step on disk.
    fn unload(&self, loaded_game: &mut Option<LoadedGame>) {
        let Some(loaded) = loaded_game.take() else { return };
        folder::flush(loaded.file.path());
        let length = loaded.file.path().metadata().map_or(0, |file| file.len());
        lock(&self.meta).length = length;
        self.write_meta();
    }

    /// If the metadata says that a side has resigned, or lost on time or by the host's ruling, adds its resignation to
    /// the save. The metadata is written first, so a crash or a full disk can leave the save without it.
    pub fn save_resignation(&self) {
        let mut loaded_game = lock(&self.loaded);
        let verdict = self.read_meta(|meta| meta.verdict).filter(|verdict| !verdict.is_played_out());
        let Some(side) = verdict.and_then(|verdict| verdict.winner()).map(Side::enemy) else { return };
        // A game that has just been removed must not be written again.
        if self.read_meta(GameMeta::is_abandoned) || self.load(&mut loaded_game).is_err() {
            return;
        }
        // Any failure is in the log, and is tried again when the save is asked for.
        let _ = self.with_loaded(&mut loaded_game, |loaded| {
            // The order is refused if the save already has it.
            if loaded.record.give_or_edit(&Order::Resign(side)).is_ok() {
                loaded.file.sync(&loaded.record).map_err(write_failed)?;
            }
            Ok(())
        });
    }

    /// For a server that is stopping.
    pub fn close(&self) {
        self.unload(&mut lock(&self.loaded));
    }

    fn load(&self, loaded_game: &mut Option<LoadedGame>) -> Result<(), String> {
        if loaded_game.is_none() {
            let (file, mut save) = SaveFile::open_sharing(&self.shared.folder.save(self.id), &self.shared.wars)
                .map_err(|problems| read_failed(self.id, problems))?;
            if let Some(notice) = &save.notice {
                tracing::warn!(game = %self.id, "{notice}");
            }
            save.record.drop_checkpoints();
            self.refresh_meta(loaded_game.insert(LoadedGame { record: save.record, file, controllers: [None, None] }));
        }
        Ok(())
    }

    /// Updates the metadata if a crash left the save ahead of it, and lets the computer
    /// go on with its turn.
    pub fn resume(self: &Arc<Self>) {
        let mut loaded_game = lock(&self.loaded);
        let Ok(save) = self.shared.folder.save(self.id).metadata() else { return };
        let is_behind = self.read_meta(|meta| meta.length != save.len() && meta.verdict.is_none());
        if loaded_game.is_none()
            && (is_behind || self.read_meta(GameMeta::awaits_computer))
            && self.load(&mut loaded_game).is_ok()
        {
            // Any failure is in the log, and is tried again when a player opens the game.
            let _ = self.with_loaded(&mut loaded_game, |loaded| self.start_computer(loaded));
        }
    }

    /// Gives a side to a player, in place of any other connection of theirs. Their screen will play back what they have
    /// missed.
    pub fn join(self: &Arc<Self>, side: Side, mailbox: &Arc<Mailbox>) -> Result<JoinedGame, String> {
        let mut loaded_game = lock(&self.loaded);
        let meta = self.read_meta(GameMeta::clone);
        if let Some(ending) = meta.ending_in_words(self.id)
            && meta.verdict.is_some_and(|result| !result.is_played_out())
        {
            return Err(ending);
        }
        self.load(&mut loaded_game)?;
        self.with_loaded(&mut loaded_game, |loaded| {
            let [battle] =
                restore::battle_screens(&loaded.record, [side], self.read_meta(|meta| meta.chairs[side].shown));
            loaded
                .send(side, GameUpdate::Dismissed(format!("You have taken up game {} on another terminal.", self.id)));
            let token = SideToken::fresh(side);
            let (sender, update) = mpsc::channel();
            loaded.controllers[side] = Some(SideController { token, updates: Some((sender, mailbox.clone())) });
            loaded.send(side, GameUpdate::OpponentPresent(loaded.controllers[side.enemy()].is_some()));
            loaded.send(side.enemy(), GameUpdate::OpponentPresent(true));
            self.start_computer(loaded)?;
            Ok(JoinedGame { token, battle, updates: update, entries: loaded.record.entries().len() })
        })
    }

    /// Gives up a side, whose player has been shown `shown` entries.
    pub fn leave(&self, token: SideToken, shown: usize) {
        self.with_token(token, |loaded| {
            loaded.controllers[token.side] = None;
            loaded.send(token.side.enemy(), GameUpdate::OpponentPresent(false));
            let slot = &mut lock(&self.meta).chairs[token.side];
            slot.shown = slot.shown.max(shown).min(loaded.record.entries().len());
            Ok(())
        });
    }

    fn start_computer(self: &Arc<Self>, loaded: &mut LoadedGame) -> Result<(), String> {
        let Some(side) = loaded.to_move().filter(|&side| loaded.controllers[side].is_none()) else { return Ok(()) };
        let header = loaded.record.header();
        if let Some(bot) = (self.shared.make_bot)(header.players[side], header.seed) {
            let token = SideToken::fresh(side);
            computer::start(self.clone(), token, bot)?;
            loaded.controllers[side] = Some(SideController { token, updates: None });
        }
        Ok(())
    }

    /// The computer's view, if it has the move. Otherwise this returns `None` and cancels its token.
    pub fn view_to_move(&self, token: SideToken) -> Option<View> {
        self.with_token(token, |loaded| {
            if loaded.to_move() != Some(token.side) {
                loaded.controllers[token.side] = None;
                return Ok(None);
            }
            Ok(Some(loaded.record.game().view(token.side).clone()))
        })?
    }

    /// Carries out an order, and saves it before anyone is told. It is ignored if the token has lapsed.
    pub fn give(self: &Arc<Self>, token: SideToken, order: &Order) -> GiveResult {
        let side = token.side;
        let result = self.with_token(token, |loaded| {
            let mut seen = match loaded.give(side, order) {
                Ok(seen) => seen,
                Err(reason) => return Ok(GiveResult::Refused(reason)),
            };
            loaded.file.sync(&loaded.record).map_err(write_failed)?;
            let own = SeenEntry::latest(&loaded.record, std::mem::take(&mut seen[side]));
            let theirs = SeenEntry::latest(&loaded.record, std::mem::take(&mut seen[side.enemy()]));
            tracing::debug!(game = %self.id, entry = own.number, %order, "saved");
            self.refresh_meta(loaded);
            loaded.send(side.enemy(), GameUpdate::Seen(theirs));
            self.start_computer(loaded)?;
            Ok(GiveResult::Accepted(own))
        });
        result.unwrap_or(GiveResult::Ignored)
    }

    /// Takes back the side's last order, if it rolled no dice and revealed nothing.
    pub fn undo(&self, token: SideToken) -> Option<UndoneEntry> {
        let side = token.side;
        self.with_token(token, |loaded| {
            if loaded.to_move() != Some(side) {
                return Ok(None);
            }
            let Some(order) = loaded.record.undo() else { return Ok(None) };
            loaded.file.sync(&loaded.record).map_err(write_failed)?;
            let number = loaded.record.entries().len();
            for slot in &mut lock(&self.meta).chairs {
                slot.shown = slot.shown.min(number);
            }
            let game = loaded.record.game();
            let enemy_view = game.view(side.enemy()).clone();
            loaded.send(side.enemy(), GameUpdate::Undone(number, Box::new(enemy_view)));
            Ok(Some(UndoneEntry { number, order, view: game.view(side).clone() }))
        })?
    }
}
