//! A lesson's overlay on the battle screen: a prompt under whatever is open, a pointer on the map, and a menu.

mod markup;
mod progress;
mod prompt;

use std::sync::Arc;

use ratatui::layout::Rect;

use self::markup::{LINES, LessonText};
use self::progress::LessonProgress;
use super::battle::{BattleScreen, Foreground, UiSnapshot};
use crate::content::Scenario;
use crate::content::schema::Id;
use crate::game::{Order, View};
use crate::ui::kit::action::Action;
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Input, Key, UiContext};

pub use markup::check_markup;

/// Where the player can go from a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LessonExit {
    Again,
    Lesson(Id),
    /// A scenario or a campaign.
    War(Id),
    MainMenu,
}

#[derive(Clone)]
enum LessonMenuItem {
    Stay,
    Skip,
    Go(LessonExit),
}

/// What a lesson does with an input.
pub enum TutorialReply {
    /// It is for the battle screen.
    Pass,
    Taken,
    Go(LessonExit),
}

pub struct TutorialOverlay {
    progress: LessonProgress,
    title: String,
    /// What the player can go on to, each with its line in the menu.
    next_options: Vec<(String, LessonExit)>,
    menu: Option<ListCursor>,
    /// The end of the lesson, or of its battle, has been announced.
    has_closed: bool,
    /// The last entry of the save.
    entry: usize,
}

impl TutorialOverlay {
    /// `None` unless the scenario is a lesson.
    pub fn new(scenario: Arc<Scenario>, title: String, next_options: Vec<(String, LessonExit)>) -> Option<Self> {
        Some(Self {
            progress: LessonProgress::new(scenario)?,
            title,
            next_options,
            menu: None,
            has_closed: false,
            entry: 0,
        })
    }

    /// Takes note of an entry of the save, given the player's view after it, and its order if that was theirs.
    pub fn record_entry(&mut self, entry: usize, order: Option<&Order>, view: &View) {
        self.entry = entry;
        self.progress.record_entry(entry, order, view);
    }

    /// Forgets `entry` and later ones.
    pub fn rewind(&mut self, entry: usize) {
        self.entry = entry.saturating_sub(1);
        self.progress.rewind(entry);
        self.has_closed &= self.progress.current().is_none();
    }

    /// A lesson is finished when its last step is done, or when the player wins its battle.
    pub fn is_finished(&self, view: &View) -> bool {
        self.progress.current().is_none() || view.outcome.is_some_and(|outcome| outcome.winner == Some(view.side()))
    }

    /// Whether the enemy is to give no orders.
    pub fn is_enemy_passive(&self) -> bool {
        !self.progress.lesson().opposed && !self.has_closed
    }

    pub fn is_menu_open(&self) -> bool {
        self.menu.is_some()
    }

    /// Brings the lesson up to date with the battle screen. Call it after anything that may have changed that.
    pub fn update(&mut self, battle: &mut BattleScreen) {
        if !self.has_closed {
            battle.close_result_screen();
        }
        let snapshot = battle.snapshot();
        if !matches!(snapshot.foreground, Foreground::Playback | Foreground::Briefing) {
            self.progress.check_screen(self.entry, &snapshot);
        }
        if !self.has_closed
            && snapshot.foreground == Foreground::Map
            && (self.is_finished(snapshot.view) || snapshot.view.is_over())
        {
            self.has_closed = true;
            self.menu = Some(ListCursor(0));
        }
    }

    fn items(&self, view: &View) -> Vec<(String, LessonMenuItem)> {
        let item = |name: &str, item| vec![(name.to_owned(), item)];
        let again = item("Start this lesson again", LessonMenuItem::Go(LessonExit::Again));
        let options = self.next_options.iter().cloned();
        let next: Vec<_> = options.map(|(name, exit)| (name, LessonMenuItem::Go(exit))).collect();
        let stay = match (view.is_over(), self.progress.lesson().opposed) {
            (true, _) => item("Look at the field", LessonMenuItem::Stay),
            (_, true) => item("Play on", LessonMenuItem::Stay),
            (_, false) => item("Play on, against an enemy who fights back", LessonMenuItem::Stay),
        };
        let first = match (self.is_finished(view), view.is_over()) {
            (true, _) => [next, stay, again].concat(),
            (false, true) => [again, next, stay].concat(),
            (false, false) => [
                item("Back to the lesson", LessonMenuItem::Stay),
                item("Skip this step", LessonMenuItem::Skip),
                again,
                next,
            ]
            .concat(),
        };
        [first, item("Main menu", LessonMenuItem::Go(LessonExit::MainMenu))].concat()
    }

    /// Whether the current step only needs reading, and the player is on the map.
    fn awaits_reading(&self, snapshot: &UiSnapshot) -> bool {
        let is_read = |index| self.progress.step(index, snapshot.view).step.until.is_none();
        !self.has_closed && snapshot.foreground == Foreground::Map && self.progress.current().is_some_and(is_read)
    }

    /// Has the first look at each input.
    pub fn handle(&mut self, input: &Input, battle: &mut BattleScreen, context: &UiContext) -> TutorialReply {
        let Input::Key(key) = *input else {
            return if self.is_menu_open() { TutorialReply::Taken } else { TutorialReply::Pass };
        };
        let snapshot = battle.snapshot();
        let is_lesson_key = context.keymap.action(key) == Some(Action::Lesson);
        if let Some(cursor) = self.menu.take() {
            if is_lesson_key || key == Key::Esc {
                return TutorialReply::Taken;
            }
            return self.handle_menu_key(key, cursor, snapshot.view);
        }
        if is_lesson_key && snapshot.foreground == Foreground::Map {
            self.menu = Some(ListCursor(0));
        } else if key == Key::Enter && self.awaits_reading(&snapshot) {
            self.progress.complete_step(self.entry, snapshot.view);
            battle.set_message(None);
        } else {
            return TutorialReply::Pass;
        }
        TutorialReply::Taken
    }

    /// Draws the battle screen, with the lesson's prompt under it.
    pub fn draw(&self, canvas: &mut Canvas, battle: &mut BattleScreen, can_undo: bool) {
        let snapshot = battle.snapshot();
        let step = self.progress.current();
        let task = step.map(|index| self.progress.step(index, snapshot.view));
        let text = match task {
            _ if self.has_closed => None,
            Some(task) => Some(prompt::text(task, &snapshot, can_undo)),
            None if snapshot.foreground == Foreground::Playback => Some(prompt::PLAYBACK.into()),
            None => Some("That was the last step. {back} closes this screen.".into()),
        };
        if let Some(text) = text {
            let pointer = task.and_then(|task| prompt::pointer(task, &snapshot));
            let is_reading = self.awaits_reading(&snapshot);
            let on_map = snapshot.foreground == Foreground::Map;
            let lesson_text = LessonText::new(&text, canvas.keymap());
            let width = (canvas.area().width - 2).min(110);
            let lines = lesson_text.lines(width).len().clamp(LINES.start, LINES.end) as u16;
            if is_reading {
                battle.set_message(Some(Row::new().enter_hint("go on")));
            }
            let room = canvas.reserve_lines(lines + 1, |canvas| battle.draw_with_pointer(canvas, pointer));
            self.draw_heading(canvas, room, on_map);
            lesson_text.draw(canvas, Rect::new(1, room.y + 1, width, lines));
        } else {
            battle.draw(canvas);
        }
        if let Some(cursor) = self.menu {
            self.draw_menu(canvas, battle.snapshot().view, cursor);
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, is_on_map: bool) {
        let line = Rect { height: 1, ..area };
        canvas.fill(line, theme::CHOSEN);
        let mut right = Row::new();
        if is_on_map {
            let keymap = canvas.keymap();
            right = right.bold(keymap.key_name(Action::Lesson), theme::ACCENT).text(" skip, restart");
            if let Some(&key) = keymap.keys(Action::Lesson).first() {
                let width = right.width() as u16 + 1;
                canvas.add_click_target(
                    Rect { x: line.right().saturating_sub(width), width, ..line },
                    ClickTarget::Key(key),
                );
            }
        }
        let mut page = Page::new(area.width - 2);
        page.left_and_right(self.progress_row(), right);
        canvas.page(Rect { x: 1, width: page.width(), ..line }, page.rows());
    }

    fn draw_menu(&self, canvas: &mut Canvas, view: &View, cursor: ListCursor) {
        let mut page = Page::new(66);
        let items = self.items(view);
        let (title, text) = match (self.is_finished(view), view.is_over()) {
            (true, _) => (format!("{}: finished", self.title), self.progress.lesson().closing.as_str()),
            (false, true) => (self.title.clone(), "The battle has ended before the lesson did."),
            (false, false) => (self.title.clone(), ""),
        };
        let lesson_text = LessonText::new(text, canvas.keymap());
        let room = usize::from(canvas.area().height).saturating_sub(items.len() + 5);
        let lines = lesson_text.lines(page.width());
        if !text.is_empty() {
            page.extend(lines.iter().take(room).map(|line| lesson_text.row(line)));
        }
        page.gap();
        for (index, (name, _)) in items.iter().enumerate() {
            page.row(Row::new().text(format!(" {name}")).list_item(index == cursor.0));
        }
        canvas.dialog(&title, &page);
        canvas.hints(&[("↑↓", "choose"), ("Enter", "confirm"), ("Esc", "back")]);
    }

    /// Enter closes the menu. Any other key leaves it open.
    fn handle_menu_key(&mut self, key: Key, mut cursor: ListCursor, view: &View) -> TutorialReply {
        let items = self.items(view);
        if key != Key::Enter {
            cursor.handle_key(key, items.len());
            self.menu = Some(cursor);
            return TutorialReply::Taken;
        }
        match items.into_iter().nth(cursor.0) {
            Some((_, LessonMenuItem::Go(exit))) => return TutorialReply::Go(exit),
            Some((_, LessonMenuItem::Skip)) => self.progress.complete_step(self.entry, view),
            Some((_, LessonMenuItem::Stay)) | None => {}
        }
        TutorialReply::Taken
    }

    /// The lesson's title and how far it has got, or else why a step has been skipped.
    fn progress_row(&self) -> Row {
        const MAX_TICKS: usize = 20;
        let count = self.progress.steps_done().count();
        let step = format!("step {} of {count}", self.progress.current().map_or(count, |index| index + 1));
        if let Some(name) = &self.progress.lost_unit {
            return Row::new().bold(format!("{name} is gone, so on to {step}"), theme::WHITE);
        }
        let mut ticks = String::new();
        if count <= MAX_TICKS {
            ticks.extend(self.progress.steps_done().map(|is_done| if is_done { '■' } else { '·' }));
        }
        let title = Row::new().bold(fit(&self.title, 30).trim_end(), theme::WHITE);
        title.coloured(format!("  {ticks}  "), theme::GOOD).text(step)
    }
}
