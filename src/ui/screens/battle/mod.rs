//! One side's seat at the battle: its view, its selection, and the screens that open over the map.

mod advisor;
mod ambush_warning;
mod campaign;
pub mod command;
mod dialogs;
mod draw;
mod end_turn_warnings;
mod group;
mod intent;
mod keys;
pub mod navy;
mod online_status;
mod playback;
mod popup;
mod purchase;
mod result;
pub mod strikes;
pub mod supply_overlay;
mod threats;
mod tutorial_hooks;
mod unit_list;
mod unit_orders;

use std::collections::VecDeque;

use super::map_view::MapView;
use crate::content::schema::Id;
use crate::game::rules::classic::combat;
use crate::game::{Event, Order, Phase, Position, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::map::MapOverlay;
use crate::ui::text::words;
use crate::ui::{BattleLog, Input};
use command::open;
use intent::{CursorPreview, Intent};
pub use online_status::OnlineStatus;
pub(super) use playback::mark_event;
use popup::BattlePopup;

/// What the player asks of the game or the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BattleRequest {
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

pub struct BattleScreen {
    /// The side's view as far as it has been shown, which lags the game during playback.
    view: View,
    /// Events still to be shown, each with its entry in the save.
    pending: VecDeque<(usize, Event)>,
    /// The player has asked to skip the rest of the enemy's turn.
    hurried: bool,
    log: BattleLog,
    newspaper: crate::ui::text::newspaper::Newspaper,
    map_view: MapView,
    selected: Option<UnitId>,
    /// A target picked by key, where the cursor alone would mean something else.
    aim: Option<UnitId>,
    /// Which of the hexes to attack from is chosen, best first.
    approach: usize,
    placing: Option<Placing>,
    /// The attack that is to follow a move, with the odds that the player accepted.
    follow_up: Option<(Order, combat::AttackForecast)>,
    show_threats: bool,
    show_supply: bool,
    /// How many lines of the log the supply reports have covered.
    reported: usize,
    /// The side's units that have been lost since its last order, to be named as its turn opens.
    fallen: Vec<String>,
    popup: Option<BattlePopup>,
    /// Screens that come up, last first, as those in front of them are closed.
    beneath: Vec<BattlePopup>,
    focus: CursorPreview,
    /// Marks left by the last events shown, until the next key.
    marks: MapOverlay,
    message: Option<Row>,
    /// Only on a server.
    online: Option<OnlineStatus>,
    advisor: advisor::Advisor,
    staff: open::CommandUiState,
    /// Of the battles that are over.
    stats: Vec<crate::save::BattleStats>,
}

/// A unit that is looking for a hex.
#[derive(Clone, Debug)]
enum Placing {
    Purchase { model: Id, transport: Option<Id> },
    Reserve(UnitId),
}

/// Whether a unit still calls for a decision this half-turn.
pub(crate) fn has_work(view: &View, unit: &Unit) -> bool {
    if view.phase == Phase::Deployment {
        return unit.position == Position::Reserve;
    }
    let can_move =
        !unit.moved && unit.standing_order.is_none() && unit.stats().movement > 0 && view.mission_of(unit).is_none();
    let can_fire = || {
        unit.standing_order != Some(crate::game::StandingOrder::Sleep)
            && (combat::targets(view, unit).next().is_some()
                || crate::game::rules::strikes::targets(view, unit).next().is_some())
    };
    unit.hex().is_some() && !unit.skipped && (can_move || group::can_assault(view, unit) || can_fire())
}

impl BattleScreen {
    /// A desk for a game that has yet to start. It catches up by `receive` and `catch_up`.
    pub fn new(view: View) -> Self {
        Self {
            map_view: MapView::centred_on_army(&view),
            view,
            pending: VecDeque::new(),
            hurried: false,
            log: BattleLog::default(),
            newspaper: Default::default(),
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
            focus: CursorPreview::default(),
            marks: MapOverlay::default(),
            message: None,
            online: None,
            advisor: Default::default(),
            staff: Default::default(),
            stats: Vec::new(),
        }
    }

    /// Looks at the army as it now stands, with the briefing if the battle is new.
    pub fn open(&mut self, briefing: bool) {
        self.catch_up();
        (self.map_view, self.marks, self.message) = (MapView::centred_on_army(&self.view), MapOverlay::default(), None);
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
        self.newspaper.forget_from(entry);
        if self.pending.is_empty() {
            (self.view, self.marks, self.message) = (view.clone(), MapOverlay::default(), None);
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
        self.advisor.stop();
        self.follow_up = None;
        self.message = Some(Row::new().coloured(words::capitalised(&text.to_string()), theme::BAD));
    }

    /// Puts something that must not be missed in front of the player.
    pub fn alert(&mut self, text: String) {
        self.cover(BattlePopup::Alert(text));
    }

    /// Whether the battle has ended, even if its campaign has not.
    fn is_decided(&self) -> bool {
        self.view.outcome.is_some() || self.view.is_between_battles()
    }

    fn is_my_move(&self) -> bool {
        self.view.active == self.view.side() && !self.is_decided() && self.pending.is_empty()
    }

    fn selected_unit(&self) -> Option<&Unit> {
        self.view.unit(self.selected?)
    }

    /// The selected unit, or else the one that Enter would select.
    fn selected_or_pointed_unit(&self) -> Option<&Unit> {
        self.selected_unit().or(if let Intent::Select(id) = self.focus.intent { self.view.unit(id) } else { None })
    }

    fn ask_for_unit(&mut self) {
        self.warn(format!("select a unit first: Enter on it, or {}", Action::NextUnit.key()));
    }

    fn select(&mut self, unit: Option<UnitId>) {
        (self.selected, self.aim, self.approach, self.placing) = (unit, None, 0, None);
        match self.selected_unit().map(|unit| (unit.id, unit.position)) {
            Some((_, Position::OnMap(hex))) => self.map_view.cursor = hex,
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
            Some(_)
                if self.view.phase == Phase::Deployment
                    && self.selected_unit().is_some_and(|unit| unit.hex().is_some()) => {}
            Some(site) => self.map_view.cursor = site,
            None => {
                self.placing = None;
                self.warn(
                    "there is nowhere to place it: it needs a free hex by one of your own bases, clear of the enemy",
                );
            }
        }
    }

    fn nearest_site(&self) -> Option<Hex> {
        self.focus.sites.iter().copied().min_by_key(|site| site.distance(self.map_view.cursor))
    }

    fn refresh(&mut self) {
        self.selected = self.selected_unit().map(|unit| unit.id);
        let tracing = std::mem::take(&mut self.focus.supply.tracing);
        self.focus = CursorPreview::of(self);
        self.focus.supply.tracing = tracing;
        self.start_trials();
    }

    pub fn handle(&mut self, input: &Input) -> Option<BattleRequest> {
        let has_been_warned = matches!(self.popup, Some(BattlePopup::AmbushWarning { .. }));
        let mut request = match (self.popup.take(), input) {
            (Some(popup), _) => self.answer(popup, input),
            (None, Input::Key(key)) => {
                (self.message, self.marks) = (None, MapOverlay::default());
                self.overhear(*key).unwrap_or_else(|| self.command(*key))
            }
            (None, Input::Paste(_)) => None,
        };
        if !has_been_warned && !self.advisor.is_playing() {
            request = self.ask_before_ambush(request);
        }
        self.resurface();
        self.refresh();
        request
    }

    /// The attack that a move was made for, unless the move has changed the odds.
    pub fn follow_up(&mut self) -> Option<BattleRequest> {
        if let Some(order) = self.next_queued() {
            return Some(BattleRequest::Give(order));
        }
        let (order, accepted) = self.follow_up.take()?;
        self.aim = Some(accepted.likeliest().defender.id);
        self.refresh();
        let Intent::Attack { forecast, .. } = &self.focus.intent else { return None };
        if forecast.attack.has_same_fire_as(&accepted) {
            return Some(BattleRequest::Give(order));
        }
        self.warn("the move has changed the odds: look again, then Enter attacks");
        None
    }
}
