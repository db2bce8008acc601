//! Choosing a lesson of the tutorial.

use super::{WarChooser, browser};
use crate::content::schema::{Id, System};
use crate::content::{Library, ScenarioSummary};
use crate::game::{State, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

/// The state behind the list of lessons. The menu and a server's lobby both use that list.
pub trait LessonChooser: WarChooser {
    fn begin_lesson(id: Id) -> Self::Request;
}

pub struct LessonListScreen {
    /// Each with whether it has been finished.
    summaries: Vec<(ScenarioSummary, bool)>,
    cursor: ListCursor,
    /// The chosen lesson's opening position, or why it cannot be played.
    shown: Result<View, String>,
}

impl LessonListScreen {
    /// Opens on the first that is not finished.
    pub fn new(library: &Library, finished: &[Id]) -> Self {
        let with_state = |summary: ScenarioSummary| (summary.clone(), finished.contains(&summary.id));
        let summaries: Vec<_> = library.lesson_summaries().map(with_state).collect();
        let cursor = ListCursor(summaries.iter().position(|(_, finished)| !finished).unwrap_or(0));
        let mut lessons = Self { summaries, cursor, shown: Err(String::new()) };
        lessons.load(library);
        lessons
    }

    fn load(&mut self, library: &Library) {
        let Some((summary, _)) = self.summaries.get(self.cursor.0) else { return };
        let lesson = library.lesson(summary.id.as_str()).map_err(|problems| problems.to_string());
        self.shown = lesson.map(|scenario| View::omniscient(State::new(scenario)));
    }
}

impl<S: LessonChooser> Screen<S> for LessonListScreen {
    fn handle_key(&mut self, key: Key, state: &mut S, _: &UiContext) -> Transition<S> {
        match (key, &self.shown) {
            (Key::Esc, _) => return Transition::close(),
            (Key::Enter, Ok(view)) => return Transition::request(S::begin_lesson(view.scenario.id.clone())),
            _ => {}
        }
        let before = self.cursor.0;
        self.cursor.handle_key(key, self.summaries.len());
        if self.cursor.0 != before {
            self.load(state.library());
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut S) {
        let finished = self.summaries.iter().filter(|(_, finished)| *finished).count();
        let area =
            canvas.titled_page("Tutorial", &Row::new().faint(format!("{finished} of {} done", self.summaries.len())));
        let rows = self.summaries.iter().zip(1..).map(|((summary, finished), number)| {
            let row = Row::new().faint(format!("{number:>2}")).then(browser::name(summary, 20));
            row.coloured(if *finished { "done" } else { "" }, theme::GOOD)
        });
        let (list, right) = browser::split(area, 29, 90);
        self.cursor.draw(canvas, list, rows);
        browser::draw_battle(canvas, right, &self.shown, describe);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "begin"), ("Esc", "back")]);
    }
}

fn describe(page: &mut Page, view: &View) {
    let scenario = &view.scenario;
    let steps = words::count(scenario.lesson.as_ref().map_or(0, |lesson| lesson.steps.len()), "step");
    let system = scenario.systems.last().unwrap_or(&System::Classic);
    page.left_and_right(Row::new().bold(&scenario.name, theme::ACCENT), Row::new().faint(format!("{system}, {steps}")));
    page.text(&scenario.description);
}
