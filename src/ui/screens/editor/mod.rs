//! The scenario editor's screen. It requests edits, and is then shown the scenario that results.

mod dialogs;
mod draw;
mod help;
mod picker;
mod prompt;
mod properties;
mod tools;

use std::sync::Arc;

use self::dialogs::EditorQuestion;
use self::help::{DiagnosticsScreen, EditorHelpScreen};
use self::picker::SearchPicker;
use self::prompt::{EditorPrompt, PromptDialog};
use self::properties::PropertiesScreen;
use self::tools::EditorTool;
use super::map_view::MapView;
use crate::content::edit::{EntryList, EntryRef, ScenarioEdit};
use crate::content::{Diagnostic, Diagnostics, Placement, Scenario, Severity};
use crate::game::{State, View};
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{Screen, ScreenStack, SharedState, Transition};
use crate::ui::kit::theme::{self, ColourRole};
use crate::ui::text::words;
use crate::ui::{Canvas, Input, Key, UiContext, map};

#[derive(Clone, Debug, PartialEq)]
pub enum EditorRequest {
    /// An edit, and the message to show once it is made.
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

/// How the scenario on the screen relates to its file.
#[derive(Clone, Debug, Default)]
pub struct FileStatus {
    pub file: String,
    pub built_in: bool,
    pub unsaved: bool,
    pub changed_on_disk: bool,
    pub missing: bool,
    pub can_undo: bool,
}

/// The state that the editor's screens share.
#[derive(Default)]
struct EditorState {
    file_status: FileStatus,
    /// The last version that had no errors.
    view: Option<View>,
    problems: Diagnostics,
    map_view: MapView,
    tool: EditorTool,
    /// The unit that was last picked, by its position in the scenario. It counts while the cursor stays on it.
    chosen: Option<usize>,
    message: Option<EditorMessage>,
}

/// The result of the last key, shown above the hints.
struct EditorMessage {
    text: String,
    colour: ColourRole,
}

impl SharedState for EditorState {
    type Request = EditorRequest;
}

type EditorTransition = Transition<EditorState>;

impl EditorState {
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
        if let Some(unit) = self.chosen.and_then(|index| scenario.units.get(index))
            && unit.hex.is_none_or(|hex| hex == self.map_view.cursor)
        {
            return self.chosen;
        }
        self.units_here(scenario).next().map(|(index, _)| index)
    }

    /// The place under the cursor.
    fn place(&self, scenario: &Scenario) -> Option<usize> {
        scenario.places.iter().position(|place| place.hex == self.map_view.cursor)
    }

    fn put_tool_down(&mut self) {
        self.tool = EditorTool::Look;
        self.chosen = None;
    }

    fn inform(&mut self, text: impl Into<String>) {
        self.message = Some(EditorMessage { text: text.into(), colour: theme::TEXT });
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(EditorMessage { text: text.into(), colour: theme::BAD });
    }

    /// Leaves, or asks first if there are unsaved edits.
    fn leave(&self) -> EditorTransition {
        if self.file_status.unsaved {
            Transition::open(EditorQuestion::Leave)
        } else {
            Transition::request(EditorRequest::Leave { discard: false })
        }
    }

    /// Saves, or asks for a file name if the scenario is built in.
    fn save(&self, leave: bool) -> EditorTransition {
        if self.file_status.built_in {
            self.ask_for_file_name(leave)
        } else {
            Transition::request(EditorRequest::Save { overwrite: false, leave })
        }
    }

    fn ask_for_file_name(&self, leave: bool) -> EditorTransition {
        PromptDialog::open(EditorPrompt::FileName { leave }, format!("my_{}", self.file_status.file))
    }

    /// How many errors and warnings there are.
    fn diagnostic_counts(&self) -> Row {
        let mut row = Row::new();
        for (severity, colour) in [(Severity::Error, theme::BAD), (Severity::Warning, theme::ACCENT)] {
            let count = self.problems.count(severity);
            if count > 0 {
                row = row.bold(format!("  {}", words::count(count, &severity.to_string())), colour);
            }
        }
        row
    }
}

/// The map, at the root of the editor's screens.
struct EditorMapScreen;

impl Screen<EditorState> for EditorMapScreen {
    fn handle_key(&mut self, key: Key, state: &mut EditorState, context: &UiContext) -> EditorTransition {
        if state.map_view.is_jumping()
            && let Some(scenario) = state.scenario()
        {
            return state.handle_map_key(key, &scenario, &context.keymap);
        }
        match key {
            Key::Char('q') => state.leave(),
            Key::Char('u') => Transition::request(EditorRequest::Undo),
            Key::Char('U') | Key::Ctrl('y') => Transition::request(EditorRequest::Redo),
            Key::Char('R') => Transition::request(EditorRequest::Reload),
            Key::Char('s') | Key::Ctrl('s') => state.save(false),
            Key::Char('S') => state.ask_for_file_name(false),
            Key::Char('?') => Transition::open(EditorHelpScreen::default()),
            Key::Char('e') => Transition::open(DiagnosticsScreen::default()),
            _ => match state.scenario() {
                Some(scenario) => state.handle_map_key(key, &scenario, &context.keymap),
                None => Transition::stay(),
            },
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut EditorState) {
        state.draw(canvas);
    }
}

pub struct EditorScreen {
    state: EditorState,
    stack: ScreenStack<EditorState>,
}

impl Default for EditorScreen {
    fn default() -> Self {
        Self { state: EditorState::default(), stack: ScreenStack::new(EditorMapScreen) }
    }
}

impl EditorScreen {
    pub fn handle(&mut self, input: &Input, context: &UiContext) -> Option<EditorRequest> {
        self.state.message = None;
        if *input != Input::Key(Key::Ctrl('c')) {
            return self.stack.handle(input, &mut self.state, context);
        }
        // A second Ctrl-C leaves without an answer. The edits are then kept in a backup file.
        if self.stack.popup_as() == Some(&EditorQuestion::Leave) {
            return Some(EditorRequest::Leave { discard: false });
        }
        self.stack.clear();
        self.stack.apply(self.state.leave())
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(view) = &self.state.view {
            canvas.use_colours_of(&view.scenario);
        }
        self.stack.draw(canvas, &mut self.state);
    }

    /// Shows a new version. If it did not load, the last one stays on the screen.
    pub fn show(&mut self, scenario: Option<Arc<Scenario>>) {
        let Some(scenario) = scenario else {
            self.reset_tool();
            return;
        };
        let view = View::omniscient(State::new(scenario));
        if self.state.view.as_ref().is_none_or(|old| old.size() != view.size()) {
            self.reset_tool();
        }
        let state = &mut self.state;
        if state.view.is_none() {
            state.map_view = MapView::on_the_front(&view);
        }
        state.map_view.cursor = map::clamp(state.map_view.cursor, view.size());
        state.view = Some(view);
    }

    /// Puts the tool down and closes the screens about units, places and hexes, which may have changed or gone.
    fn reset_tool(&mut self) {
        self.state.put_tool_down();
        self.stack.retain(|screen| {
            let is_scenario_prompt = screen.downcast_ref().is_some_and(PromptDialog::is_about_scenario);
            !(is_scenario_prompt || screen.is::<SearchPicker>() || screen.is::<PropertiesScreen>())
        });
    }

    /// Forgets the chosen unit or place, whose number may have changed. A tool that holds no unit is kept.
    pub fn forget_selection(&mut self) {
        let tool = std::mem::take(&mut self.state.tool);
        self.reset_tool();
        if !matches!(tool, EditorTool::Move(_)) {
            self.state.tool = tool;
        }
    }

    /// Takes the diagnostics of the latest version. A new warning replaces the message about the edit that caused it.
    pub fn set_diagnostics(&mut self, diagnostics: Diagnostics) {
        let state = &mut self.state;
        let is_new = |new: &&Diagnostic| state.problems.iter().all(|old| old.message != new.message);
        if diagnostics.has_errors() {
            state.message = None;
        } else if state.message.is_some()
            && let Some(new) = diagnostics.iter().find(is_new)
        {
            state.warn(format!("Warning: {}.", new.message));
        }
        state.problems = diagnostics;
    }

    pub fn set_file_status(&mut self, status: FileStatus) {
        self.state.file_status = status;
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.state.inform(text);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.state.warn(text);
    }

    pub fn ask_about_conflict(&mut self) {
        self.state.message = None;
        self.stack.clear();
        self.stack.push(EditorQuestion::Conflict);
    }

    /// Updates the selection and the tool after an edit has been made.
    pub fn accepted(&mut self, edit: &ScenarioEdit) {
        let Some(scenario) = self.state.scenario() else { return };
        match (edit, &self.state.tool) {
            (ScenarioEdit::Add(EntryList::Units, _), _) => self.state.chosen = scenario.units.len().checked_sub(1),
            (ScenarioEdit::Add(EntryList::Places, _), _) => {
                self.stack.push(PropertiesScreen::new(EntryRef(EntryList::Places, scenario.places.len() - 1)));
            }
            (ScenarioEdit::Remove(_), _) => self.reset_tool(),
            (_, &EditorTool::Move(unit)) => {
                self.state.tool = EditorTool::Look;
                self.state.chosen = Some(unit);
            }
            _ => {}
        }
    }
}
