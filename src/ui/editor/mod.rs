//! The scenario editor's screen. It asks for edits, and is shown the scenario that comes of them.

mod card;
mod draw;
mod help;
mod picker;
mod popup;
mod tools;

use std::sync::Arc;

use self::popup::{Popup, Question};
use self::tools::Tool;
use super::board::Board;
use super::page::Row;
use super::widgets::Scroll;
use super::{Input, Key, map, theme, words};
use crate::content::edit::{Edit, Entry, List};
use crate::content::{Placement, Problems, Scenario, Severity};
use crate::game::{State, View};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// With what to say once it is done.
    Edit(Edit, String),
    Undo,
    Redo,
    Reload,
    Save {
        overwrite: bool,
        leave: bool,
    },
    SaveAs {
        name: String,
        leave: bool,
    },
    Leave {
        discard: bool,
    },
}

/// How things stand between the screen and the file.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub file: String,
    pub built_in: bool,
    pub unsaved: bool,
    pub changed_on_disk: bool,
    pub missing: bool,
    pub can_undo: bool,
}

#[derive(Default)]
pub struct Editor {
    pub standing: Standing,
    /// The last version that had no errors.
    view: Option<View>,
    problems: Problems,
    board: Board,
    tool: Tool,
    /// The unit last singled out, by its position in the scenario. It counts while the cursor stays with it.
    chosen: Option<usize>,
    /// The last is on top.
    popups: Vec<Popup>,
    /// What came of the last key, and whether that is bad news.
    message: Option<(String, bool)>,
}

impl Editor {
    /// Shows a new version. Without one, the last stays on the screen.
    pub fn show(&mut self, scenario: Option<Arc<Scenario>>) {
        let Some(scenario) = scenario else { return self.drop_work() };
        let view = View::all_seeing(State::new(scenario));
        if self.view.as_ref().is_none_or(|old| old.size() != view.size()) {
            self.drop_work();
        }
        if self.view.is_none() {
            self.board = Board::on_army(&view);
        }
        self.board.cursor = map::clamp(self.board.cursor, view.size());
        self.view = Some(view);
    }

    /// Lets go of whatever is in hand, which may no longer be what it was.
    fn drop_work(&mut self) {
        (self.tool, self.chosen) = (Tool::Look, None);
        self.popups.retain(Popup::is_about_the_file);
    }

    /// Lets go of units and places, whose numbers may have changed.
    pub fn lose_track(&mut self) {
        let tool = std::mem::take(&mut self.tool);
        self.drop_work();
        if !matches!(tool, Tool::Move(_)) {
            self.tool = tool;
        }
    }

    /// Takes the problems of the latest version, and tells of a warning that is new.
    pub fn report(&mut self, problems: Problems) {
        let is_old = |message: &str| self.problems.iter().any(|old| old.message == message);
        if problems.has_errors() {
            self.message = None;
        } else if let Some(new) = problems.iter().find(|new| !is_old(&new.message) && self.message.is_some()) {
            self.warn(format!("Warning: {}.", new.message));
        }
        self.problems = problems;
    }

    pub fn say(&mut self, news: impl Into<String>) {
        self.message = Some((news.into(), false));
    }

    pub fn warn(&mut self, news: impl Into<String>) {
        self.message = Some((news.into(), true));
    }

    pub fn ask_about_conflict(&mut self) {
        (self.popups, self.message) = (vec![Popup::Question(Question::Conflict)], None);
    }

    /// Follows up an edit that has been made.
    pub fn accepted(&mut self, edit: &Edit) {
        let Some(scenario) = self.scenario() else { return };
        match (edit, &self.tool) {
            (Edit::Add(List::Units, _), _) => self.chosen = scenario.units.len().checked_sub(1),
            (Edit::Add(List::Places, _), _) => self.open_card(Entry(List::Places, scenario.places.len() - 1)),
            (Edit::Remove(_), _) => self.drop_work(),
            (_, &Tool::Move(unit)) => (self.tool, self.chosen) = (Tool::Look, Some(unit)),
            _ => {}
        }
    }

    fn scenario(&self) -> Option<Arc<Scenario>> {
        self.view.as_ref().map(|view| view.scenario.clone())
    }

    /// The units that stand or will arrive under the cursor.
    fn units_here<'a>(&self, scenario: &'a Scenario) -> impl Iterator<Item = (usize, &'a Placement)> + use<'a> {
        let cursor = self.board.cursor;
        scenario.placements.iter().enumerate().filter(move |(_, unit)| unit.def.hex == Some(cursor))
    }

    /// The unit that keys act on.
    fn unit(&self, scenario: &Scenario) -> Option<usize> {
        let is_at_hand = |&index: &usize| {
            scenario.units.get(index).is_some_and(|unit| unit.hex.is_none_or(|hex| hex == self.board.cursor))
        };
        self.chosen.filter(is_at_hand).or(self.units_here(scenario).next().map(|(index, _)| index))
    }

    fn place(&self, scenario: &Scenario) -> Option<usize> {
        scenario.places.iter().position(|place| place.hex == self.board.cursor)
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        self.message = None;
        if *input == Input::Key(Key::Ctrl('c')) {
            let insists = matches!(self.popups.last(), Some(Popup::Question(Question::Leave)));
            return if insists { Some(Request::Leave { discard: false }) } else { self.leave() };
        }
        if let Some(popup) = self.popups.pop() {
            return self.answer(popup, input);
        }
        let &Input::Key(key) = input else { return None };
        match key {
            Key::Char('q') => return self.leave(),
            Key::Char('u') => return Some(Request::Undo),
            Key::Char('U') | Key::Ctrl('y') => return Some(Request::Redo),
            Key::Char('R') => return Some(Request::Reload),
            Key::Char('s') | Key::Ctrl('s') => return self.save(false),
            Key::Char('S') => self.ask_for_file_name(false),
            Key::Char('?') => self.popups.push(Popup::Help(Scroll::default())),
            Key::Char('e') => self.popups.push(Popup::Problems(Scroll::default())),
            _ => return self.scenario().and_then(|scenario| self.work(key, &scenario)),
        }
        None
    }

    fn leave(&mut self) -> Option<Request> {
        self.popups = Vec::from_iter(self.standing.unsaved.then_some(Popup::Question(Question::Leave)));
        (!self.standing.unsaved).then_some(Request::Leave { discard: false })
    }

    fn save(&mut self, leave: bool) -> Option<Request> {
        if self.standing.built_in {
            self.ask_for_file_name(leave);
        }
        (!self.standing.built_in).then_some(Request::Save { overwrite: false, leave })
    }

    /// How many errors and warnings there are.
    fn tally(&self) -> Row {
        let count = |severity, ink| match self.problems.count(severity) {
            0 => Row::new(),
            count => Row::new().bold(format!("  {}", words::count(count, &format!("{severity}"))), ink),
        };
        count(Severity::Error, theme::BAD).then(count(Severity::Warning, theme::ACCENT))
    }
}
