//! The scenario editor's screen. It asks for edits, and is shown the scenario that comes of them.

mod draw;
mod help;
mod picker;
mod popup;
mod properties;
mod tools;

use std::sync::Arc;

use super::map_view::MapView;
use crate::content::edit::{EntryList, EntryRef, ScenarioEdit};
use crate::content::{Diagnostics, Placement, Scenario, Severity};
use crate::game::{State, View};
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::text::words;
use crate::ui::{Input, Key, map};
use popup::{EditorPopup, EditorQuestion};
use tools::EditorTool;

#[derive(Clone, Debug, PartialEq)]
pub enum EditorRequest {
    /// With what to say once it is done.
    Edit(ScenarioEdit, String),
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
pub struct FileStatus {
    pub file: String,
    pub built_in: bool,
    pub unsaved: bool,
    pub changed_on_disk: bool,
    pub missing: bool,
    pub can_undo: bool,
}

#[derive(Default)]
pub struct EditorScreen {
    pub file_status: FileStatus,
    /// The last version that had no errors.
    view: Option<View>,
    problems: Diagnostics,
    map_view: MapView,
    tool: EditorTool,
    /// The unit last singled out, by its position in the scenario. It counts while the cursor stays with it.
    chosen: Option<usize>,
    /// The last is on top.
    popups: Vec<EditorPopup>,
    /// What came of the last key, and whether that is bad news.
    message: Option<(String, bool)>,
}

impl EditorScreen {
    /// Shows a new version. Without one, the last stays on the screen.
    pub fn show(&mut self, scenario: Option<Arc<Scenario>>) {
        let Some(scenario) = scenario else { return self.reset_tool() };
        let view = View::omniscient(State::new(scenario));
        if self.view.as_ref().is_none_or(|old| old.size() != view.size()) {
            self.reset_tool();
        }
        if self.view.is_none() {
            self.map_view = MapView::centred_on_army(&view);
        }
        self.map_view.cursor = map::clamp(self.map_view.cursor, view.size());
        self.view = Some(view);
    }

    /// Lets go of whatever is in hand, which may no longer be what it was.
    fn reset_tool(&mut self) {
        (self.tool, self.chosen) = (EditorTool::Look, None);
        self.popups.retain(EditorPopup::is_about_the_file);
    }

    /// Lets go of units and places, whose numbers may have changed.
    pub fn forget_selection(&mut self) {
        let tool = std::mem::take(&mut self.tool);
        self.reset_tool();
        if !matches!(tool, EditorTool::Move(_)) {
            self.tool = tool;
        }
    }

    /// Takes the problems of the latest version, and tells of a warning that is new.
    pub fn set_diagnostics(&mut self, problems: Diagnostics) {
        let is_old = |message: &str| self.problems.iter().any(|old| old.message == message);
        if problems.has_errors() {
            self.message = None;
        } else if let Some(new) = problems.iter().find(|new| !is_old(&new.message) && self.message.is_some()) {
            self.warn(format!("Warning: {}.", new.message));
        }
        self.problems = problems;
    }

    pub fn inform(&mut self, news: impl Into<String>) {
        self.message = Some((news.into(), false));
    }

    pub fn warn(&mut self, news: impl Into<String>) {
        self.message = Some((news.into(), true));
    }

    pub fn ask_about_conflict(&mut self) {
        (self.popups, self.message) = (vec![EditorPopup::Question(EditorQuestion::Conflict)], None);
    }

    /// Follows up an edit that has been made.
    pub fn accepted(&mut self, edit: &ScenarioEdit) {
        let Some(scenario) = self.scenario() else { return };
        match (edit, &self.tool) {
            (ScenarioEdit::Add(EntryList::Units, _), _) => self.chosen = scenario.units.len().checked_sub(1),
            (ScenarioEdit::Add(EntryList::Places, _), _) => {
                self.open_card(EntryRef(EntryList::Places, scenario.places.len() - 1))
            }
            (ScenarioEdit::Remove(_), _) => self.reset_tool(),
            (_, &EditorTool::Move(unit)) => (self.tool, self.chosen) = (EditorTool::Look, Some(unit)),
            _ => {}
        }
    }

    fn scenario(&self) -> Option<Arc<Scenario>> {
        self.view.as_ref().map(|view| view.scenario.clone())
    }

    /// The units that stand or will arrive under the cursor.
    fn units_here<'a>(&self, scenario: &'a Scenario) -> impl Iterator<Item = (usize, &'a Placement)> + use<'a> {
        let cursor = self.map_view.cursor;
        scenario.placements.iter().enumerate().filter(move |(_, unit)| unit.def.hex == Some(cursor))
    }

    /// The unit that keys act on.
    fn unit(&self, scenario: &Scenario) -> Option<usize> {
        let is_at_hand = |&index: &usize| {
            scenario.units.get(index).is_some_and(|unit| unit.hex.is_none_or(|hex| hex == self.map_view.cursor))
        };
        self.chosen.filter(is_at_hand).or(self.units_here(scenario).next().map(|(index, _)| index))
    }

    fn place(&self, scenario: &Scenario) -> Option<usize> {
        scenario.places.iter().position(|place| place.hex == self.map_view.cursor)
    }

    pub fn handle(&mut self, input: &Input) -> Option<EditorRequest> {
        self.message = None;
        if *input == Input::Key(Key::Ctrl('c')) {
            let insists = matches!(self.popups.last(), Some(EditorPopup::Question(EditorQuestion::Leave)));
            return if insists { Some(EditorRequest::Leave { discard: false }) } else { self.leave() };
        }
        if let Some(popup) = self.popups.pop() {
            return self.answer(popup, input);
        }
        let &Input::Key(key) = input else { return None };
        match key {
            Key::Char('q') => return self.leave(),
            Key::Char('u') => return Some(EditorRequest::Undo),
            Key::Char('U') | Key::Ctrl('y') => return Some(EditorRequest::Redo),
            Key::Char('R') => return Some(EditorRequest::Reload),
            Key::Char('s') | Key::Ctrl('s') => return self.save(false),
            Key::Char('S') => self.ask_for_file_name(false),
            Key::Char('?') => self.popups.push(EditorPopup::Help(Scroll::default())),
            Key::Char('e') => self.popups.push(EditorPopup::Problems(Scroll::default())),
            _ => return self.scenario().and_then(|scenario| self.handle_map_key(key, &scenario)),
        }
        None
    }

    fn leave(&mut self) -> Option<EditorRequest> {
        self.popups = Vec::from_iter(self.file_status.unsaved.then_some(EditorPopup::Question(EditorQuestion::Leave)));
        (!self.file_status.unsaved).then_some(EditorRequest::Leave { discard: false })
    }

    fn save(&mut self, leave: bool) -> Option<EditorRequest> {
        if self.file_status.built_in {
            self.ask_for_file_name(leave);
        }
        (!self.file_status.built_in).then_some(EditorRequest::Save { overwrite: false, leave })
    }

    /// How many errors and warnings there are.
    fn diagnostic_counts(&self) -> Row {
        let count = |severity, colour| match self.problems.count(severity) {
            0 => Row::new(),
            count => Row::new().bold(format!("  {}", words::count(count, &format!("{severity}"))), colour),
        };
        count(Severity::Error, theme::BAD).then(count(Severity::Warning, theme::ACCENT))
    }
}
