//! One side's seat at the battle: its view, its selection, and the screens that open over the map.

mod admiralty;
mod ambush_warning;
mod bureau;
mod campaign;
mod closing;
mod commands;
mod company;
mod counsel;
mod dialogs;
mod draw;
mod group;
mod intent;
mod orders;
mod playback;
mod popup;
mod pupil;
mod roster;
mod shop;
mod staff;
mod threats;
mod worries;

use std::collections::VecDeque;

pub use self::company::Company;
use self::intent::{Focus, Intent};
pub(super) use self::playback::mark;
use self::popup::Popup;
use super::board::Board;
use super::keymap::Action;
use super::map::Overlay;
use super::page::Row;
use super::{Input, Log, theme, words};
use crate::content::schema::Id;
use crate::game::classic::combat;
use crate::game::{Event, Order, Phase, Position, Unit, UnitId, View};
use crate::grid::Hex;

/// What the player asks of the game or the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Give(Order),
    Undo,
    SaveAs(String),
    Talk,
    /// Opened after so many orders.
    Replay(usize),
    Settings,
    MainMenu,
    Quit,
}

pub struct Desk {
    /// The side's view as far as it has been shown, which lags the game during playback.
    view: View,
    /// Events still to be shown, each with its entry in the save.
    pending: VecDeque<(usize, Event)>,
    /// The player has asked to skip the rest of the enemy's turn.
    hurried: bool,
    log: Log,
    paper: super::paper::Paper,
    board: Board,
    selected: Option<UnitId>,
    /// A target picked by key, where the cursor alone would mean something else.
    aim: Option<UnitId>,
    /// Which of the hexes to attack from is chosen, best first.
    approach: usize,
    placing: Option<Placing>,
    /// The attack that is to follow a move, with the odds that the player accepted.
    follow_up: Option<(Order, combat::Forecast)>,
    show_threats: bool,
    show_supply: bool,
    /// How many lines of the log the supply reports have covered.
    reported: usize,
    /// The side's units that have been lost since its last order, to be named as its turn opens.
    fallen: Vec<String>,
    popup: Option<Popup>,
    /// Screens that come up, last first, as those in front of them are closed.
    beneath: Vec<Popup>,
    focus: Focus,
    /// Marks left by the last events shown, until the next key.
    marks: Overlay,
    message: Option<Row>,
    /// Only on a server.
    company: Option<Company>,
    counsel: counsel::Counsel,
    staff: staff::Staff,
    /// Of the battles that are over.
    courses: Vec<crate::record::Course>,
}

/// A unit that is looking for a hex.
#[derive(Clone, Debug)]
enum Placing {
    Purchase { model: Id, transport: Option<Id> },
    Reserve(UnitId),
}

/// Whether a unit still calls for a decision this half-turn.
pub(super) fn has_work(view: &View, unit: &Unit) -> bool {
    if view.phase == Phase::Deployment {
        return unit.position == Position::Reserve;
    }
    let can_move =
        !unit.moved && unit.standing.is_none() && unit.stats().movement > 0 && view.mission_of(unit).is_none();
    let can_fire = || {
        unit.standing != Some(crate::game::Standing::Sleep)
            && (combat::targets(view, unit).next().is_some()
                || crate::game::strikes::targets(view, unit).next().is_some())
    };
    unit.hex().is_some() && !unit.skipped && (can_move || group::can_assault(view, unit) || can_fire())
}

impl Desk {
    /// A desk for a game that has yet to start. It catches up by `receive` and `catch_up`.
    pub fn new(view: View) -> Self {
        Self {
            board: Board::on_army(&view),
            view,
            pending: VecDeque::new(),
            hurried: false,
            log: Log::default(),
            paper: Default::default(),
            selected: None,
            aim: None,
            approach: 0,
            placing: None,
            follow_up: None,
            show_threats: false,
            show_supply: false,
            reported: 0,
            fallen: Vec::new(),
            popup: None,
            beneath: Vec::new(),
            focus: Focus::default(),
            marks: Overlay::default(),
            message: None,
            company: None,
            counsel: Default::default(),
            staff: Default::default(),
            courses: Vec::new(),
        }
    }

    /// Looks at the army as it now stands, with the briefing if the battle is new.
    pub fn open(&mut self, briefing: bool) {
        self.catch_up();
        (self.board, self.marks, self.message) = (Board::on_army(&self.view), Overlay::default(), None);
        self.reported = self.log.lines().len();
        if briefing {
            self.brief();
        }
        self.refresh();
    }

    /// Takes back what was shown of `entry` and later ones, and goes on from `view` if nothing is waiting.
    pub fn rewind(&mut self, entry: usize, view: &View) {
        self.pending.retain(|(from, _)| *from < entry);
        self.log.forget_from(entry);
        self.paper.forget_from(entry);
        if self.pending.is_empty() {
            (self.view, self.marks, self.message) = (view.clone(), Overlay::default(), None);
            self.focus.supply.tracing.take();
            self.refresh();
        }
    }

    pub fn refuse_undo(&mut self) {
        self.warn("only an order that rolled no dice and showed nothing new can be undone");
    }

    /// Rewinds, and goes back to the unit whose order it was.
    pub fn undo(&mut self, entry: usize, view: &View, order: &Order) {
        self.rewind(entry, view);
        if self.is_my_move() {
            self.select(order.unit());
            self.inform(format!("Undone: {order}"));
        }
    }

    pub fn inform(&mut self, text: impl Into<String>) {
        self.message = Some(Row::new().text(text));
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.counsel.dismiss();
        self.follow_up = None;
        self.message = Some(Row::new().ink(words::capital(&text.to_string()), theme::BAD));
    }

    /// Puts something that must not be missed in front of the player.
    pub fn alert(&mut self, text: String) {
        self.cover(Popup::Alert(text));
    }

    /// Whether the battle has ended, even if its campaign has not.
    fn is_decided(&self) -> bool {
        self.view.outcome.is_some() || self.view.is_between_battles()
    }

    fn is_my_move(&self) -> bool {
        self.view.active == self.view.side() && !self.is_decided() && self.pending.is_empty()
    }

    fn unit(&self) -> Option<&Unit> {
        self.view.unit(self.selected?)
    }

    /// The selected unit, or else the one that Enter would select.
    fn unit_meant(&self) -> Option<&Unit> {
        self.unit().or(if let Intent::Select(id) = self.focus.intent { self.view.unit(id) } else { None })
    }

    fn ask_for_unit(&mut self) {
        self.warn(format!("select a unit first: Enter on it, or {}", Action::NextUnit.key()));
    }

    fn select(&mut self, unit: Option<UnitId>) {
        (self.selected, self.aim, self.approach, self.placing) = (unit, None, 0, None);
        match self.unit().map(|unit| (unit.id, unit.position)) {
            Some((_, Position::OnMap(hex))) => self.board.cursor = hex,
            Some((id, Position::Reserve)) if self.is_my_move() => self.begin_placing(Placing::Reserve(id)),
            _ => self.selected = None,
        }
        self.take_counter();
        self.refresh();
    }

    fn begin_placing(&mut self, placing: Placing) {
        self.placing = Some(placing);
        self.refresh();
        match self.nearest_site() {
            // A unit that is being moved within its zone keeps the cursor.
            Some(_) if self.view.phase == Phase::Deployment && self.unit().is_some_and(|unit| unit.hex().is_some()) => {
            }
            Some(site) => self.board.cursor = site,
            None => {
                self.placing = None;
                self.warn(
                    "there is nowhere to place it: it needs a free hex by one of your own bases, clear of the enemy",
                );
            }
        }
    }

    fn nearest_site(&self) -> Option<Hex> {
        self.focus.sites.iter().copied().min_by_key(|site| site.distance(self.board.cursor))
    }

    fn refresh(&mut self) {
        self.selected = self.unit().map(|unit| unit.id);
        let tracing = std::mem::take(&mut self.focus.supply.tracing);
        self.focus = Focus::of(self);
        self.focus.supply.tracing = tracing;
        self.start_trials();
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        let has_been_warned = matches!(self.popup, Some(Popup::AmbushWarning { .. }));
        let mut request = match (self.popup.take(), input) {
            (Some(popup), _) => self.answer(popup, input),
            (None, Input::Key(key)) => {
                (self.message, self.marks) = (None, Overlay::default());
                self.overhear(*key).unwrap_or_else(|| self.command(*key))
            }
            (None, Input::Paste(_)) => None,
        };
        if !has_been_warned && !self.counsel.is_in_charge() {
            request = self.ask_before_ambush(request);
        }
        self.resurface();
        self.refresh();
        request
    }

    /// The attack that a move was made for, unless the move has changed the odds.
    pub fn follow_up(&mut self) -> Option<Request> {
        if let Some(order) = self.next_queued() {
            return Some(Request::Give(order));
        }
        let (order, accepted) = self.follow_up.take()?;
        self.aim = Some(accepted.likeliest().defender.id);
        self.refresh();
        let Intent::Attack { forecast, .. } = &self.focus.intent else { return None };
        if forecast.attack.has_same_fire_as(&accepted) {
            return Some(Request::Give(order));
        }
        self.warn("the move has changed the odds: look again, then Enter attacks");
        None
    }
}
