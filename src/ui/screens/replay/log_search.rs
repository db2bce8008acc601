//! The log of a whole recorded game, to search and to jump from.

use super::{ReplayRequest, ReplayState, ReplayTransition};
use crate::ui::kit::page::{Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::log::{LogKind, LogLine};
use crate::ui::text::words;
use crate::ui::{BattleLog, Canvas, Key, UiContext};

pub struct LogSearch {
    log: BattleLog,
    query: TextInput,
    cursor: ListCursor,
}

impl LogSearch {
    pub fn new(log: BattleLog) -> Self {
        Self { log, query: TextInput::default(), cursor: ListCursor(0) }
    }

    /// With no query, the news. Otherwise every line that has all its words, including dice and moves.
    fn found(&self) -> Vec<&LogLine> {
        let query = self.query.text().to_lowercase();
        let has_all = |text: String| query.split_whitespace().all(|word| text.contains(word));
        let wanted = |line: &&LogLine| match query.trim() {
            "" => line.kind != LogKind::Detail,
            _ => has_all(line.text.to_lowercase()),
        };
        self.log.lines().iter().filter(wanted).collect()
    }

    /// Points at the first line from this order on.
    pub fn select_order(&mut self, order: usize) {
        let found = self.found();
        self.cursor = ListCursor(found.partition_point(|line| line.entry < order).min(found.len().saturating_sub(1)));
    }

    /// The nearest order after or before `now` that has a match.
    pub fn next_match(&self, now: usize, forwards: bool) -> Option<usize> {
        let mut orders = self.found().into_iter().map(|line| line.entry);
        if forwards { orders.find(|&order| order > now) } else { orders.rfind(|&order| order < now) }
    }

    /// Returns the order that Enter has chosen.
    fn handle_key(&mut self, key: Key) -> Option<usize> {
        if key == Key::Enter {
            return self.found().get(self.cursor.0).map(|line| line.entry);
        }
        if TextInput::is_editing_key(key) {
            self.query.handle_key(key);
            self.cursor = ListCursor(0);
        } else {
            self.cursor.handle_key(key, self.found().len());
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let found = self.found();
        let area = canvas.titled_page("Log of the game", &Row::new().faint(words::count(found.len(), "line")));
        let list = self.query.draw_search(canvas, area);
        let room = usize::from(area.width).saturating_sub(9);
        let row = |line: &&LogLine| {
            Row::new().faint(format!("{:>6} ", line.entry)).coloured(fit(&line.text, room), line.colour)
        };
        self.cursor.draw(canvas, list, found.iter().map(row));
        canvas.hints(&[("a-z", "search"), ("↑↓", "choose"), ("Enter", "go to that order"), ("Esc", "back")]);
    }
}

/// Shows the replay's `LogSearch`, which outlives it so that `n` and `N` can go from match to match.
pub struct LogSearchScreen;

impl Screen<ReplayState> for LogSearchScreen {
    fn handle_key(&mut self, key: Key, state: &mut ReplayState, _: &UiContext) -> ReplayTransition {
        if key == Key::Esc {
            return Transition::close();
        }
        match state.log_search.as_mut().and_then(|search| search.handle_key(key)) {
            Some(order) => Transition::request(ReplayRequest::Order(order)).and_close(),
            None => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut ReplayState) {
        if let Some(search) = &state.log_search {
            search.draw(canvas);
        }
    }
}
