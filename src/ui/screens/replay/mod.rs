//! The replay viewer's screen. The position that it shows is handed to it a step at a time.

mod draw;
mod log_search;

use std::ops::Range;
use std::time::Duration;

use super::battle::mark_event;
use super::map_view::MapView;
use crate::ui::map::MapOverlay;
use log_search::LogSearch;

use super::reference::Reference;
use crate::game::{Event, Order, Turn, Unit, View};
use crate::ui::kit::widgets::{Scroll, TextInput};
use crate::ui::{BattleLog, Input, Key};

/// How long an order stays on show, in milliseconds, at each speed.
const SPEEDS: [(&str, u64); 3] = [("slow", 900), ("brisk", 300), ("fast", 50)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayRequest {
    /// So many orders forwards or back.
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
    /// The whole log, for `open_chronicle`.
    FullLog,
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
    /// The words that it drew from the dice.
    pub dice: Option<Range<u64>>,
    pub number: usize,
    pub total: usize,
}

pub struct ReplayScreen {
    step: ReplayStep,
    map_view: MapView,
    marks: MapOverlay,
    /// What came of the order on show.
    log: BattleLog,
    log_search: Option<LogSearch>,
    sheet: Option<ReplayPopup>,
    playing: bool,
    speed: usize,
    offers_take_over: bool,
}

enum ReplayPopup {
    Details(Scroll),
    Dice(Scroll),
    Help(Scroll),
    Chronicle,
    Reference(Reference),
    GoTo(TextInput),
    TakeOver,
    Notice(String),
}

impl ReplayScreen {
    pub fn new(step: ReplayStep) -> Self {
        let (marks, log, chronicle, sheet) = Default::default();
        let map_view = MapView::centred_on_army(&step.after);
        let mut viewer = Self {
            step,
            map_view,
            marks,
            log,
            log_search: chronicle,
            sheet,
            playing: false,
            speed: 1,
            offers_take_over: false,
        };
        viewer.show_step_events();
        viewer
    }

    pub fn offer_take_over(&mut self) {
        self.offers_take_over = true;
    }

    pub fn alert(&mut self, text: String) {
        self.sheet = Some(ReplayPopup::Notice(text));
    }

    pub fn show(&mut self, step: ReplayStep) {
        // Another battle has another map.
        if step.after.scenario.id != self.step.after.scenario.id {
            self.map_view = MapView::centred_on_army(&step.after);
        }
        self.playing &= step.number < step.total;
        self.step = step;
        self.show_step_events();
    }

    fn show_step_events(&mut self) {
        let ReplayStep { before, after, events, number, order, .. } = &self.step;
        (self.marks, self.log) = (MapOverlay::default(), BattleLog::default());
        // Some orders leave no mark on the map, and their unit is then the thing to look at.
        let subject = order.as_ref().and_then(Order::unit).or_else(|| events.iter().find_map(Event::subject));
        let subject = subject.filter(|_| *order != Some(Order::End)).and_then(|id| after.unit(id).or(before.unit(id)));
        let hex = subject.filter(|_| before.scenario.id == after.scenario.id).and_then(Unit::hex);
        self.map_view.cursor = hex.unwrap_or(self.map_view.cursor);
        for event in events.iter().filter(|_| before.scenario.id == after.scenario.id) {
            self.map_view.cursor = mark_event(&mut self.marks, before, event).unwrap_or(self.map_view.cursor);
        }
        self.log.record_order(&mut before.clone(), *number, events, || after.clone());
    }

    pub fn open_log_search(&mut self, log: BattleLog) {
        self.log_search.insert(LogSearch::new(log)).select_order(self.step.number);
        self.sheet = Some(ReplayPopup::Chronicle);
    }

    pub fn clear_log_search(&mut self) {
        self.log_search = None;
    }

    /// How soon the next order is due, while it plays. One of which nothing was seen takes no time.
    pub fn next_step_delay(&self) -> Option<Duration> {
        let pause = if self.log.lines().is_empty() { 0 } else { SPEEDS[self.speed].1 };
        self.playing.then_some(Duration::from_millis(pause))
    }

    fn can_take_over(&self) -> bool {
        self.offers_take_over && !self.step.after.is_over()
    }

    pub fn handle(&mut self, key: Key) -> Option<ReplayRequest> {
        if let Some(sheet) = self.sheet.take() {
            return self.handle_sheet(sheet, key);
        }
        let number = self.step.number;
        let was_playing = std::mem::take(&mut self.playing);
        let mut open = |sheet| self.sheet = Some(sheet);
        match key {
            Key::Char('.') | Key::Enter => return Some(ReplayRequest::Step(1)),
            Key::Char(',') | Key::Backspace => return Some(ReplayRequest::Step(-1)),
            Key::Char('>') => return Some(ReplayRequest::Order(usize::MAX)),
            Key::Char('<') => return Some(ReplayRequest::Order(0)),
            Key::Char(']') => return Some(ReplayRequest::NextHalfTurn),
            Key::Char('[') => return Some(ReplayRequest::PreviousHalfTurn),
            Key::Char('}') => return Some(ReplayRequest::NextTurn),
            Key::Char('{') => return Some(ReplayRequest::PreviousTurn),
            Key::Char(')') => return Some(ReplayRequest::NextBattle),
            Key::Char('(') => return Some(ReplayRequest::PreviousBattle),
            Key::Char('v') => return Some(ReplayRequest::Viewpoint),
            Key::Char(key @ ('n' | 'N')) if self.log_search.is_some() => {
                return self.log_search.as_ref()?.next_match(number, key == 'n').map(ReplayRequest::Order);
            }
            Key::Char('/' | 'c' | 'n' | 'N') => match &mut self.log_search {
                None => return Some(ReplayRequest::FullLog),
                Some(chronicle) => {
                    chronicle.select_order(number);
                    open(ReplayPopup::Chronicle);
                }
            },
            Key::Esc if !was_playing => return Some(ReplayRequest::Leave),
            Key::Esc => {}
            Key::Char('i') => open(ReplayPopup::Details(Scroll::default())),
            Key::Char(';') => {
                open(ReplayPopup::Reference(Reference::equipment_at(&self.step.after, self.map_view.cursor, None)))
            }
            Key::Char('x') => open(ReplayPopup::Dice(Scroll::default())),
            Key::Char('?') => open(ReplayPopup::Help(Scroll::default())),
            Key::Char('g') => open(ReplayPopup::GoTo(TextInput::default())),
            Key::Char('t') => self.sheet = self.can_take_over().then_some(ReplayPopup::TakeOver),
            Key::Char(' ') => self.playing = !was_playing && number < self.step.total,
            Key::Char('f') => (self.speed, self.playing) = ((self.speed + 1) % SPEEDS.len(), was_playing),
            _ => {
                self.map_view.handle_key(key, self.step.after.size());
                self.playing = was_playing;
            }
        }
        None
    }

    fn handle_sheet(&mut self, mut sheet: ReplayPopup, key: Key) -> Option<ReplayRequest> {
        let request = match (&mut sheet, key) {
            (ReplayPopup::Reference(work), _) => work.handle(&Input::Key(key)).then_some(None)?,
            (_, Key::Esc) | (ReplayPopup::Notice(_), Key::Enter) => return None,
            (ReplayPopup::Notice(_), _) => None,
            (ReplayPopup::Details(scroll) | ReplayPopup::Dice(scroll) | ReplayPopup::Help(scroll), _) => {
                scroll.handle_key(key).then_some(None)?
            }
            (ReplayPopup::Chronicle, _) => self.log_search.as_mut()?.handle_key(key).map(ReplayRequest::Order),
            (ReplayPopup::GoTo(field), Key::Enter) => destination(field.text()),
            (ReplayPopup::GoTo(field), _) => {
                field.edit(&Input::Key(key));
                None
            }
            (ReplayPopup::TakeOver, _) => (key == Key::Enter).then_some(ReplayRequest::TakeOver),
        };
        self.sheet = request.is_none().then_some(sheet);
        request
    }
}

/// `120` is an order, and `t5` or `turn 5` a turn.
fn destination(text: &str) -> Option<ReplayRequest> {
    let text = text.trim().to_lowercase();
    match text.strip_prefix("turn").or(text.strip_prefix('t')) {
        Some(turn) => turn.trim().parse().ok().map(|turn| ReplayRequest::Turn(Turn(turn))),
        None => text.parse().ok().map(ReplayRequest::Order),
    }
}
