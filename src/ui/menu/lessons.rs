//! Choosing a lesson of the tutorial.

use super::Shelf;

use super::browser;
use crate::content::Summary;
use crate::content::schema::{Id, System};
use crate::game::{State, View};
use crate::ui::page::{Page, Row};
use crate::ui::widgets::Choice;
use crate::ui::{Key, Screen, theme, words};

pub struct Lessons {
    /// Each with whether it has been finished.
    summaries: Vec<(Summary, bool)>,
    choice: Choice,
    /// The chosen lesson's opening position, or why it cannot be played.
    shown: Result<View, String>,
}

impl Lessons {
    /// Opens on the first that is not finished.
    pub fn new(shelf: &Shelf) -> Self {
        let with_state = |summary: Summary| (summary.clone(), shelf.learnt.contains(&summary.id));
        let summaries: Vec<_> = shelf.library.lesson_summaries().map(with_state).collect();
        let choice = Choice(summaries.iter().position(|(_, finished)| !finished).unwrap_or(0));
        let mut lessons = Self { summaries, choice, shown: Err(String::new()) };
        lessons.load(shelf);
        lessons
    }

    fn load(&mut self, shelf: &Shelf) {
        let Some((summary, _)) = self.summaries.get(self.choice.0) else { return };
        let lesson = shelf.library.lesson(summary.id.as_str()).map_err(|problems| problems.to_string());
        self.shown = lesson.map(|scenario| View::all_seeing(State::new(scenario)));
    }

    pub fn chosen(&self) -> Option<Id> {
        self.shown.as_ref().ok().map(|view| view.scenario.id.clone())
    }

    pub fn steer(&mut self, key: Key, shelf: &Shelf) {
        let before = self.choice.0;
        self.choice.steer(key, self.summaries.len());
        if self.choice.0 != before {
            self.load(shelf);
        }
    }

    pub fn draw(&self, screen: &mut Screen) {
        let finished = self.summaries.iter().filter(|(_, finished)| *finished).count();
        let area = screen.sheet("Tutorial", &Row::new().faint(format!("{finished} of {} done", self.summaries.len())));
        let rows = self.summaries.iter().zip(1..).map(|((summary, finished), number)| {
            let row = Row::new().faint(format!("{number:>2}")).then(browser::name(summary, 20));
            row.ink(if *finished { "done" } else { "" }, theme::GOOD)
        });
        let (list, right) = browser::split(area, 29, 90);
        self.choice.draw(screen, list, rows);
        browser::draw_battle(screen, right, &self.shown, describe);
        screen.hints(&[("↑↓", "choose"), ("Enter", "begin"), ("Esc", "back")]);
    }
}

fn describe(page: &mut Page, view: &View) {
    let scenario = &view.scenario;
    let steps = words::count(scenario.lesson.as_ref().map_or(0, |lesson| lesson.steps.len()), "step");
    let system = scenario.systems.last().unwrap_or(&System::Classic);
    page.ends(Row::new().bold(&scenario.name, theme::ACCENT), Row::new().faint(format!("{system}, {steps}")));
    page.text(&scenario.description);
}
