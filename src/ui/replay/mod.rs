//! The replay viewer's screen. The position that it shows is handed to it a step at a time.

mod chronicle;
mod draw;

use std::ops::Range;
use std::time::Duration;

use self::chronicle::Chronicle;
use super::battle::mark;
use super::board::Board;
use super::map::Overlay;

use super::reference::Reference;
use super::widgets::{Field, Scroll};
use super::{Input, Key, Log};
use crate::game::{Event, Order, Turn, Unit, View};

/// How long an order stays on show, in milliseconds, at each speed.
const SPEEDS: [(&str, u64); 3] = [("slow", 900), ("brisk", 300), ("fast", 50)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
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
    Chronicle,
    TakeOver,
    Leave,
}

/// One order of a recorded game, from some viewpoint.
pub struct Step {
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

pub struct Viewer {
    step: Step,
    board: Board,
    marks: Overlay,
    /// What came of the order on show.
    log: Log,
    chronicle: Option<Chronicle>,
    sheet: Option<Sheet>,
    playing: bool,
    speed: usize,
    offers_take_over: bool,
}

enum Sheet {
    Details(Scroll),
    Dice(Scroll),
    Help(Scroll),
    Chronicle,
    Reference(Reference),
    GoTo(Field),
    TakeOver,
    Notice(String),
}

impl Viewer {
    pub fn new(step: Step) -> Self {
        let (marks, log, chronicle, sheet) = Default::default();
        let board = Board::on_army(&step.after);
        let mut viewer =
            Self { step, board, marks, log, chronicle, sheet, playing: false, speed: 1, offers_take_over: false };
        viewer.narrate();
        viewer
    }

    pub fn offer_take_over(&mut self) {
        self.offers_take_over = true;
    }

    pub fn alert(&mut self, text: String) {
        self.sheet = Some(Sheet::Notice(text));
    }

    pub fn show(&mut self, step: Step) {
        // Another battle has another map.
        if step.after.scenario.id != self.step.after.scenario.id {
            self.board = Board::on_army(&step.after);
        }
        self.playing &= step.number < step.total;
        self.step = step;
        self.narrate();
    }

    fn narrate(&mut self) {
        let Step { before, after, events, number, order, .. } = &self.step;
        (self.marks, self.log) = (Overlay::default(), Log::default());
        // Some orders leave no mark on the map, and their unit is then the thing to look at.
        let subject = order.as_ref().and_then(Order::unit).or_else(|| events.iter().find_map(Event::subject));
        let subject = subject.filter(|_| *order != Some(Order::End)).and_then(|id| after.unit(id).or(before.unit(id)));
        let hex = subject.filter(|_| before.scenario.id == after.scenario.id).and_then(Unit::hex);
        self.board.cursor = hex.unwrap_or(self.board.cursor);
        for event in events.iter().filter(|_| before.scenario.id == after.scenario.id) {
            self.board.cursor = mark(&mut self.marks, before, event).unwrap_or(self.board.cursor);
        }
        self.log.tell_order(&mut before.clone(), *number, events, || after.clone());
    }

    pub fn open_chronicle(&mut self, log: Log) {
        self.chronicle.insert(Chronicle::new(log)).turn_to(self.step.number);
        self.sheet = Some(Sheet::Chronicle);
    }

    pub fn forget_chronicle(&mut self) {
        self.chronicle = None;
    }

    /// How soon the next order is due, while it plays. One of which nothing was seen takes no time.
    pub fn pace(&self) -> Option<Duration> {
        let pause = if self.log.lines().is_empty() { 0 } else { SPEEDS[self.speed].1 };
        self.playing.then_some(Duration::from_millis(pause))
    }

    fn can_take_over(&self) -> bool {
        self.offers_take_over && !self.step.after.is_over()
    }

    pub fn handle(&mut self, key: Key) -> Option<Request> {
        if let Some(sheet) = self.sheet.take() {
            return self.handle_sheet(sheet, key);
        }
        let (number, was_playing) = (self.step.number, std::mem::take(&mut self.playing));
        let mut open = |sheet| self.sheet = Some(sheet);
        match key {
            Key::Char('.') | Key::Enter => return Some(Request::Step(1)),
            Key::Char(',') | Key::Backspace => return Some(Request::Step(-1)),
            Key::Char('>') => return Some(Request::Order(usize::MAX)),
            Key::Char('<') => return Some(Request::Order(0)),
            Key::Char(']') => return Some(Request::NextHalfTurn),
            Key::Char('[') => return Some(Request::PreviousHalfTurn),
            Key::Char('}') => return Some(Request::NextTurn),
            Key::Char('{') => return Some(Request::PreviousTurn),
            Key::Char(')') => return Some(Request::NextBattle),
            Key::Char('(') => return Some(Request::PreviousBattle),
            Key::Char('v') => return Some(Request::Viewpoint),
            Key::Char(key @ ('n' | 'N')) if self.chronicle.is_some() => {
                return self.chronicle.as_ref()?.next_match(number, key == 'n').map(Request::Order);
            }
            Key::Char('/' | 'c' | 'n' | 'N') => match &mut self.chronicle {
                None => return Some(Request::Chronicle),
                Some(chronicle) => {
                    chronicle.turn_to(number);
                    open(Sheet::Chronicle);
                }
            },
            Key::Esc if !was_playing => return Some(Request::Leave),
            Key::Esc => {}
            Key::Char('i') => open(Sheet::Details(Scroll::default())),
            Key::Char(';') => {
                open(Sheet::Reference(Reference::equipment_at(&self.step.after, self.board.cursor, None)))
            }
            Key::Char('x') => open(Sheet::Dice(Scroll::default())),
            Key::Char('?') => open(Sheet::Help(Scroll::default())),
            Key::Char('g') => open(Sheet::GoTo(Field::default())),
            Key::Char('t') => self.sheet = self.can_take_over().then_some(Sheet::TakeOver),
            Key::Char(' ') => self.playing = !was_playing && number < self.step.total,
            Key::Char('f') => (self.speed, self.playing) = ((self.speed + 1) % SPEEDS.len(), was_playing),
            _ => {
                self.board.steer(key, self.step.after.size());
                self.playing = was_playing;
            }
        }
        None
    }

    fn handle_sheet(&mut self, mut sheet: Sheet, key: Key) -> Option<Request> {
        let request = match (&mut sheet, key) {
            (Sheet::Reference(work), _) => work.handle(&Input::Key(key)).then_some(None)?,
            (_, Key::Esc) | (Sheet::Notice(_), Key::Enter) => return None,
            (Sheet::Notice(_), _) => None,
            (Sheet::Details(scroll) | Sheet::Dice(scroll) | Sheet::Help(scroll), _) => {
                scroll.steer(key).then_some(None)?
            }
            (Sheet::Chronicle, _) => self.chronicle.as_mut()?.steer(key).map(Request::Order),
            (Sheet::GoTo(field), Key::Enter) => destination(field.text()),
            (Sheet::GoTo(field), _) => {
                field.edit(&Input::Key(key));
                None
            }
            (Sheet::TakeOver, _) => (key == Key::Enter).then_some(Request::TakeOver),
        };
        self.sheet = request.is_none().then_some(sheet);
        request
    }
}

/// `120` is an order, and `t5` or `turn 5` a turn.
fn destination(text: &str) -> Option<Request> {
    let text = text.trim().to_lowercase();
    match text.strip_prefix("turn").or(text.strip_prefix('t')) {
        Some(turn) => turn.trim().parse().ok().map(|turn| Request::Turn(Turn(turn))),
        None => text.parse().ok().map(Request::Order),
    }
}
