//! The replay viewer's screen. The position that it shows is handed to it a step at a time.

mod dialogs;
mod log_search;
mod map;
mod pages;

use std::ops::Range;
use std::time::Duration;

use self::log_search::{LogSearch, LogSearchScreen};
use self::map::ReplayMapScreen;
use super::map_view::MapView;
use crate::game::{Event, Order, Turn, View};
use crate::grid::Hex;
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{ScreenStack, SharedState, Transition};
use crate::ui::kit::theme;
use crate::ui::map::{MapOverlay, mark_event};
use crate::ui::text::words;
use crate::ui::{BattleLog, Canvas, Input, Key, UiContext};

/// How long an order stays on show, in milliseconds, at each speed.
const SPEEDS: [(&str, u64); 3] = [("slow", 900), ("brisk", 300), ("fast", 50)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayRequest {
    /// This many orders forwards or back.
    Step(isize),
    NextHalfTurn,
    PreviousHalfTurn,
    NextTurn,
    PreviousTurn,
    NextBattle,
    PreviousBattle,
    Order(usize),
    Turn(Turn),
    /// The next of: everything, the first side's view, the second's.
    Viewpoint,
    /// Asks for the whole game's log, which `open_log_search` takes.
    FullLog,
    Review,
    TakeOver,
    Leave,
}

/// One order of a recorded game, from some viewpoint.
pub struct ReplayStep {
    pub before: View,
    pub after: View,
    pub events: Vec<Event>,
    /// Hidden if it was the other side's.
    pub order: Option<Order>,
    /// The positions in the dice's stream that it used.
    pub dice: Option<Range<u64>>,
    pub number: usize,
    pub total: usize,
}

/// The state that the replay's screens share.
struct ReplayState {
    step: ReplayStep,
    map_view: MapView,
    marks: MapOverlay,
    /// What came of the order on show.
    log: BattleLog,
    /// Kept between searches, once the whole game's log has been asked for.
    log_search: Option<LogSearch>,
    is_playing: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    offers_take_over: bool,
}

impl SharedState for ReplayState {
    type Request = ReplayRequest;
}

type ReplayTransition = Transition<ReplayState>;

impl ReplayState {
    fn can_take_over(&self) -> bool {
        self.offers_take_over && !self.step.after.is_over()
    }

    /// Marks the step's events on the map, moves the cursor to them, and writes their log.
    fn show_step_events(&mut self) {
        let ReplayStep { before, after, events, number, .. } = &self.step;
        self.marks = MapOverlay::default();
        if before.scenario.id == after.scenario.id {
            // Some orders leave no mark on the map, and the cursor then stays on their unit.
            if let Some(hex) = self.step.subject_hex() {
                self.map_view.cursor = hex;
            }
            for event in events {
                if let Some(hex) = mark_event(&mut self.marks, before, event) {
                    self.map_view.cursor = hex;
                }
            }
        }
        self.log = BattleLog::default();
        self.log.record_order(&mut before.clone(), *number, events, || after.clone());
    }
}

impl ReplayStep {
    /// Where the unit is that the step is about.
    fn subject_hex(&self) -> Option<Hex> {
        if self.order == Some(Order::End) {
            return None;
        }
        let ordered = self.order.as_ref().and_then(Order::unit);
        let id = ordered.or_else(|| self.events.iter().find_map(Event::subject))?;
        self.after.unit(id).or(self.before.unit(id))?.hex()
    }

    /// The order, its number, and whose view this is.
    fn caption(&self) -> Row {
        let view = &self.after;
        let mut viewpoint = if view.knows(view.side().enemy()) {
            "everything".into()
        } else {
            format!("as seen by {}", words::side(view, view.side()))
        };
        if view.campaign().is_some() {
            viewpoint = format!("{}, {viewpoint}", view.scenario.name);
        }
        let row = Row::new().text(format!("Order {} of {}: ", self.number, self.total));
        let row = match &self.order {
            Some(order) => row.coloured(order.to_string(), theme::ACCENT),
            None => row.faint("an enemy order"),
        };
        row.faint(format!("  ({viewpoint})"))
    }
}

pub struct ReplayScreen {
    state: ReplayState,
    stack: ScreenStack<ReplayState>,
}

impl ReplayScreen {
    pub fn new(step: ReplayStep) -> Self {
        let mut state = ReplayState {
            map_view: MapView::on_the_front(&step.after),
            step,
            marks: MapOverlay::default(),
            log: BattleLog::default(),
            log_search: None,
            is_playing: false,
            speed: 1,
            offers_take_over: false,
        };
        state.show_step_events();
        Self { state, stack: ScreenStack::new(ReplayMapScreen) }
    }

    pub fn offer_take_over(&mut self) {
        self.state.offers_take_over = true;
    }

    pub fn alert(&mut self, text: String) {
        self.stack.push(NoticeDialog(text));
    }

    pub fn show(&mut self, step: ReplayStep) {
        let state = &mut self.state;
        // Another battle has another map.
        if step.after.scenario.id != state.step.after.scenario.id {
            state.map_view = MapView::on_the_front(&step.after);
        }
        if step.number >= step.total {
            state.is_playing = false;
        }
        state.step = step;
        state.show_step_events();
    }

    /// Answers `ReplayRequest::FullLog`.
    pub fn open_log_search(&mut self, log: BattleLog) {
        let mut search = LogSearch::new(log);
        search.select_order(self.state.step.number);
        self.state.log_search = Some(search);
        self.stack.push(LogSearchScreen);
    }

    pub fn clear_log_search(&mut self) {
        self.state.log_search = None;
    }

    /// How soon the next order is due, while the replay plays. An order of which nothing was seen takes no time.
    pub fn next_step_delay(&self) -> Option<Duration> {
        if !self.state.is_playing {
            return None;
        }
        let (_, milliseconds) = SPEEDS[self.state.speed];
        Some(if self.state.log.lines().is_empty() { Duration::ZERO } else { Duration::from_millis(milliseconds) })
    }

    pub fn handle_key(&mut self, key: Key, context: &UiContext) -> Option<ReplayRequest> {
        self.stack.handle(&Input::Key(key), &mut self.state, context)
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        canvas.use_colours_of(&self.state.step.after.scenario);
        self.stack.draw(canvas, &mut self.state);
    }
}
