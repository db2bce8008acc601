//! The host of a local game: its record, its save file and its lesson.

use super::autosave::Autosave;
use super::controller::{GameHost, GiveResult, SeenEntry, UndoResult, UndoneEntry};
use super::lesson::ActiveLesson;
use crate::game::{Order, Refusal, SeenEvents, Side, View};
use crate::save::Record;
use crate::ui::screens::battle::BattleScreen;

pub struct LocalHost {
    pub record: Record,
    pub autosave: Autosave,
    pub lesson: Option<ActiveLesson>,
    /// The side whose screen is showing, or is about to be.
    pub shown_side: Side,
    /// The other side's screen. It is kept up to date only if a person plays that side.
    pub hidden_screen: BattleScreen,
    save_warning: SaveWarning,
}

/// What the player has been told about a save that cannot be written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SaveWarning {
    None,
    /// That it has failed.
    Failure,
    /// That leaving would lose orders. The game then had this many entries.
    Leaving(usize),
}

impl LocalHost {
    pub fn new(record: Record, autosave: Autosave, shown_side: Side, hidden_screen: BattleScreen) -> Self {
        Self { record, autosave, lesson: None, shown_side, hidden_screen, save_warning: SaveWarning::None }
    }

    /// The side to move, unless the game is over.
    pub fn side_to_move(&self) -> Option<Side> {
        let state = self.record.game().state();
        (!state.is_over()).then_some(state.active)
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.record.header().is_human(side)
    }

    pub fn shown_view(&self) -> &View {
        self.record.game().view(self.shown_side)
    }

    /// Whether the person at the screen has the move.
    fn accepts_orders(&self) -> bool {
        self.side_to_move() == Some(self.shown_side) && self.is_human(self.shown_side)
    }

    /// Carries out and saves an order of the side to move. Returns what the side on the screen saw of it.
    pub fn give_for_side_to_move(&mut self, order: &Order) -> Result<SeenEntry, Refusal> {
        let own_order = (self.side_to_move() == Some(self.shown_side)).then_some(order);
        let seen = self.record.give(order)?;
        Ok(self.save_and_share(own_order, seen))
    }

    /// Resigns for the side on the screen.
    pub fn resign(&mut self) -> Result<SeenEntry, Refusal> {
        let seen = self.record.give_or_edit(&Order::Resign(self.shown_side))?;
        Ok(self.save_and_share(None, seen))
    }

    /// Saves the newest entry, and passes it to the lesson and the other screen.
    fn save_and_share(&mut self, own_order: Option<&Order>, mut seen: SeenEvents) -> SeenEntry {
        self.autosave.save_change(&self.record);
        if let Some(lesson) = &mut self.lesson {
            lesson.overlay.record_entry(self.record.orders(), own_order, self.record.game().view(self.shown_side));
        }
        let hidden_side = self.shown_side.enemy();
        if self.is_human(hidden_side) {
            SeenEntry::latest(&self.record, std::mem::take(&mut seen[hidden_side])).send_to(&mut self.hidden_screen);
        }
        SeenEntry::latest(&self.record, std::mem::take(&mut seen[self.shown_side]))
    }

    /// Tries again to save what the disk has refused so far.
    pub fn retry_save(&mut self) {
        self.autosave.retry(&self.record);
    }

    /// Tells the player if the save has moved, has begun to fail, or works again.
    pub fn report_save_status(&mut self, screen: &mut BattleScreen) {
        if let Some(path) = self.autosave.take_new_path() {
            let name = path.file_name().unwrap_or_default().display();
            screen.alert(format!(
                "Another file has taken the place of this game's save. It goes on among your saves, as {name}"
            ));
        }
        match (self.autosave.failure(), self.save_warning) {
            (Some(error), SaveWarning::None) => {
                screen.alert(format!(
                    "The game cannot be saved: {error}. You can play on. It is tried again as you play, and when you leave."
                ));
                self.save_warning = SaveWarning::Failure;
            }
            (None, SaveWarning::Failure | SaveWarning::Leaving(_)) => {
                screen.alert("The game is being saved again, and nothing was lost.".into());
                self.save_warning = SaveWarning::None;
            }
            _ => {}
        }
    }
}

impl GameHost for LocalHost {
    fn give(&mut self, order: &Order) -> GiveResult {
        if !self.accepts_orders() {
            return GiveResult::Ignored;
        }
        match self.give_for_side_to_move(order) {
            Ok(entry) => GiveResult::Accepted(entry),
            Err(refusal) => GiveResult::Refused(refusal.to_string()),
        }
    }

    fn undo(&mut self) -> UndoResult {
        if !self.accepts_orders() {
            return UndoResult::Ignored;
        }
        let Some(order) = self.record.undo() else { return UndoResult::Refused };
        self.autosave.save_change(&self.record);
        let number = self.record.entries().len();
        if let Some(lesson) = &mut self.lesson {
            lesson.overlay.rewind(number);
        }
        self.hidden_screen.rewind(number, self.record.game().view(self.shown_side.enemy()));
        UndoResult::Undone(Box::new(UndoneEntry { number, order, view: self.shown_view().clone() }))
    }

    fn save_as(&mut self, name: &str, screen: &mut BattleScreen) {
        match self.autosave.write_copy(name, &self.record) {
            Ok(path) => screen.inform(format!("Saved as {}", path.display())),
            Err(cause) => screen.alert(format!("Not saved: {cause}.")),
        }
    }

    /// The screen never asks for the chat in a local game.
    fn open_chat(&mut self) {}

    /// To leave with orders unsaved, the player must ask twice.
    fn may_leave(&mut self, screen: &mut BattleScreen) -> bool {
        self.retry_save();
        let Some(error) = self.autosave.failure() else { return true };
        let warning = SaveWarning::Leaving(self.record.entries().len());
        if self.save_warning == warning {
            return true;
        }
        screen.alert(format!("The game is still not saved: {error}. If you leave again, what is unsaved is lost."));
        self.save_warning = warning;
        false
    }
}
