//! A lesson: a prompt under whatever screen is open, a pointer on the map, and a menu of its own.

mod progress;
mod prompt;
mod script;

use std::sync::Arc;

use ratatui::layout::Rect;

use self::progress::Progress;
pub use self::script::remarks;
use self::script::{LINES, Script};
use super::battle::Desk;
use super::keymap::Action;
use super::page::{Page, Row, fit};
use super::spots::Spot;
use super::widgets::Choice;
use super::{Input, Key, Screen, theme};
use crate::content::Scenario;
use crate::content::schema::{Id, Window};
use crate::game::{Order, UnitId, View};
use crate::grid::Hex;

/// What a desk has on the screen.
pub(super) struct Glance<'a> {
    pub view: &'a View,
    pub front: Front,
    pub in_hand: Vec<UnitId>,
    pub cursor: Hex,
    pub overlay: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Front {
    Map,
    Playback,
    Briefing,
    EndTurn,
    Window(Window),
    Other,
}

impl Glance<'_> {
    fn window(&self) -> Option<Window> {
        if let Front::Window(window) = self.front { Some(window) } else { None }
    }
}

/// Where the player can go from a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Onward {
    Again,
    Lesson(Id),
    /// A scenario or a campaign.
    War(Id),
    MainMenu,
}

#[derive(Clone)]
enum Item {
    Stay,
    Skip,
    Go(Onward),
}

/// What a lesson makes of an input.
pub enum Answer {
    /// It is for the desk.
    Pass,
    Taken,
    Go(Onward),
}

pub struct Tutor {
    progress: Progress,
    title: String,
    /// What follows the lesson, each with its line in the menu.
    sequels: Vec<(String, Onward)>,
    menu: Option<Choice>,
    /// The end of the lesson, or of its battle, has been announced.
    has_closed: bool,
    /// The last entry of the save.
    entry: usize,
}

impl Tutor {
    /// `None` unless the scenario is a lesson.
    pub fn new(scenario: Arc<Scenario>, title: String, sequels: Vec<(String, Onward)>) -> Option<Self> {
        Some(Self { progress: Progress::new(scenario)?, title, sequels, menu: None, has_closed: false, entry: 0 })
    }

    /// Takes note of an entry of the save, given the player's view after it, and its order if that was theirs.
    pub fn follow(&mut self, entry: usize, order: Option<&Order>, view: &View) {
        self.entry = entry;
        self.progress.follow(entry, order, view);
    }

    /// Forgets `entry` and later ones.
    pub fn rewind(&mut self, entry: usize) {
        self.entry = entry.saturating_sub(1);
        self.progress.rewind(entry);
        self.has_closed &= self.progress.current().is_none();
    }

    /// A battle that is won has taught its lesson, even if the player did not wait for every step.
    pub fn is_finished(&self, view: &View) -> bool {
        self.progress.current().is_none() || view.outcome.is_some_and(|outcome| outcome.winner == Some(view.side()))
    }

    /// Whether the enemy is to give no orders.
    pub fn holds_enemy(&self) -> bool {
        !self.progress.lesson().opposed && !self.has_closed
    }

    pub fn is_asking(&self) -> bool {
        self.menu.is_some()
    }

    /// Catches up with the screen. It is called after anything that may have changed that.
    pub fn watch(&mut self, desk: &mut Desk) {
        if !self.has_closed {
            desk.drop_outcome();
        }
        let glance = desk.glance();
        if !matches!(glance.front, Front::Playback | Front::Briefing) {
            self.progress.look(self.entry, &glance);
        }
        if !self.has_closed && glance.front == Front::Map && (self.is_finished(glance.view) || glance.view.is_over()) {
            (self.has_closed, self.menu) = (true, Some(Choice(0)));
        }
    }

    fn items(&self, view: &View) -> Vec<(String, Item)> {
        let item = |name: &str, item| vec![(name.to_owned(), item)];
        let again = item("Start this lesson again", Item::Go(Onward::Again));
        let onward: Vec<_> = self.sequels.iter().map(|(name, to)| (name.clone(), Item::Go(to.clone()))).collect();
        let stay = match (view.is_over(), self.progress.lesson().opposed) {
            (true, _) => item("Look at the field", Item::Stay),
            (_, true) => item("Play on", Item::Stay),
            (_, false) => item("Play on, against an enemy who fights back", Item::Stay),
        };
        let first = match (self.is_finished(view), view.is_over()) {
            (true, _) => [onward, stay, again].concat(),
            (false, true) => [again, onward, stay].concat(),
            (false, false) => {
                [item("Back to the lesson", Item::Stay), item("Skip this step", Item::Skip), again, onward].concat()
            }
        };
        [first, item("Main menu", Item::Go(Onward::MainMenu))].concat()
    }

    /// Whether the step is one to read, and is in front of the player.
    fn awaits_reading(&self, glance: &Glance) -> bool {
        let is_read = |index| self.progress.task(index, glance.view).step.until.is_none();
        !self.has_closed && glance.front == Front::Map && self.progress.current().is_some_and(is_read)
    }

    /// Has the first look at an input.
    pub fn handle(&mut self, input: &Input, desk: &mut Desk) -> Answer {
        let (glance, key) = (desk.glance(), input.key());
        let is_own = key.and_then(Action::of) == Some(Action::Lesson);
        let items = self.items(glance.view);
        match (self.menu.take(), key) {
            (Some(_), key) if is_own || key == Some(Key::Esc) => {}
            (Some(choice), Some(Key::Enter)) => match items.get(choice.0).map(|(_, item)| item.clone()) {
                Some(Item::Go(onward)) => return Answer::Go(onward),
                Some(Item::Skip) => self.progress.pass(self.entry, glance.view),
                Some(Item::Stay) | None => {}
            },
            (Some(mut choice), key) => {
                key.into_iter().for_each(|key| choice.steer(key, items.len()));
                self.menu = Some(choice);
            }
            (None, _) if is_own && glance.front == Front::Map => self.menu = Some(Choice(0)),
            (None, Some(Key::Enter)) if self.awaits_reading(&glance) => {
                self.progress.pass(self.entry, glance.view);
                desk.announce(None);
            }
            (None, _) => return Answer::Pass,
        }
        Answer::Taken
    }

    /// Draws the desk, and the lesson under it.
    pub fn draw(&self, screen: &mut Screen, desk: &mut Desk, can_undo: bool) {
        let (glance, step) = (desk.glance(), self.progress.current());
        let task = step.map(|index| self.progress.task(index, glance.view));
        let text = match task {
            _ if self.has_closed => None,
            Some(task) => Some(prompt::text(task, &glance, can_undo)),
            None if glance.front == Front::Playback => Some(prompt::PLAYBACK.into()),
            None => Some("That was the last step. {back} closes this screen.".into()),
        };
        if let Some(text) = text {
            let pointer = task.and_then(|task| prompt::pointer(task, &glance));
            let (is_reading, on_map) = (self.awaits_reading(&glance), glance.front == Front::Map);
            let (script, width) = (Script::new(&text), (screen.area().width - 2).min(110));
            let lines = script.lines(width).len().clamp(LINES.start, LINES.end) as u16;
            if is_reading {
                desk.announce(Some(Row::new().enter("go on")));
            }
            let room = screen.making_room(lines + 1, |screen| desk.draw_pointing(screen, pointer));
            self.draw_heading(screen, room, on_map);
            script.draw(screen, Rect::new(1, room.y + 1, width, lines));
        } else {
            desk.draw(screen);
        }
        if let Some(choice) = self.menu {
            self.draw_menu(screen, desk.glance().view, choice);
        }
    }

    fn draw_heading(&self, screen: &mut Screen, room: Rect, on_map: bool) {
        let (line, mut page) = (Rect { height: 1, ..room }, Page::new(room.width - 2));
        let count = self.progress.ticks().count();
        let step = format!("step {} of {count}", self.progress.current().map_or(count, |index| index + 1));
        let left = match &self.progress.casualty {
            Some(name) => Row::new().bold(format!("{name} is gone, so on to {step}"), theme::WHITE),
            None => {
                let ticks = self.progress.ticks().map(|done| if done { '■' } else { '·' }).filter(|_| count <= 20);
                let title = Row::new().bold(fit(&self.title, 30).trim_end(), theme::WHITE);
                title.ink(format!("  {}  ", ticks.collect::<String>()), theme::GOOD).text(step)
            }
        };
        screen.fill(line, theme::CHOSEN);
        let key = Action::Lesson.key();
        let right = if on_map { Row::new().bold(&key, theme::ACCENT).text(" skip, restart") } else { Row::new() };
        if let Some(key) = key.parse().ok().filter(|_| on_map) {
            let width = right.width() as u16 + 1;
            screen.spot(Rect { x: line.right().saturating_sub(width), width, ..line }, Spot::Key(key));
        }
        page.ends(left, right);
        screen.page(Rect { x: 1, width: page.width(), ..line }, page.rows());
    }

    fn draw_menu(&self, screen: &mut Screen, view: &View, choice: Choice) {
        let (mut page, items) = (Page::new(66), self.items(view));
        let (title, text) = match (self.is_finished(view), view.is_over()) {
            (true, _) => (format!("{}: finished", self.title), self.progress.lesson().closing.as_str()),
            (false, true) => (self.title.clone(), "The battle has ended before the lesson did."),
            (false, false) => (self.title.clone(), ""),
        };
        let (script, room) = (Script::new(text), usize::from(screen.area().height).saturating_sub(items.len() + 5));
        let lines = script.lines(page.width());
        lines.iter().take(if text.is_empty() { 0 } else { room }).for_each(|line| page.row(script.row(line)));
        page.gap();
        for (index, (name, _)) in items.iter().enumerate() {
            page.row(Row::new().text(format!(" {name}")).choice(index == choice.0));
        }
        screen.dialog(&title, &page);
        screen.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }
}
