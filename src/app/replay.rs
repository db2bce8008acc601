//! Stepping through a recorded game.

use std::time::Duration;

use crate::game::{Event, Game, Order, Side, View};
use crate::save::Record;
use crate::ui::screens::replay::{ReplayRequest, ReplayScreen, ReplayStep};
use crate::ui::{BattleLog, Canvas, Key, UiContext};

pub struct ReplayController {
    record: Record,
    /// How many orders have been played.
    position: usize,
    /// `None` sees everything.
    viewpoint: Option<Side>,
    screen: ReplayScreen,
    /// The game that the viewer has asked to carry on from here.
    taken_over: Option<Record>,
}

fn view_of(game: &Game, viewpoint: Option<Side>) -> View {
    viewpoint.map_or_else(|| View::omniscient(game.state().clone()), |side| game.view(side).clone())
}

/// Applies an entry, and gives its events as they were seen.
fn advance(game: &mut Game, record: &Record, number: usize, viewpoint: Option<Side>) -> Vec<Event> {
    let mut seen = record.reapply(number, game);
    viewpoint.map_or_else(|| record.entries()[number].events.clone(), |side| std::mem::take(&mut seen[side]))
}

fn step(record: &Record, number: usize, viewpoint: Option<Side>) -> ReplayStep {
    let mut game = number.checked_sub(1).map_or_else(|| record.opening(), |before| record.game_at(before));
    let entry = &record.entries()[number];
    let giver = game.state().active;
    let before = view_of(&game, viewpoint);
    let is_known = viewpoint.is_none_or(|side| side == giver);
    let drawn = game.dice_drawn();
    let events = advance(&mut game, record, number, viewpoint);
    ReplayStep {
        before,
        after: view_of(&game, viewpoint),
        events,
        order: is_known.then(|| entry.order.clone()),
        dice: entry.dice.filter(|_| is_known).map(|position| drawn..position),
        number,
        total: record.orders(),
    }
}

/// The whole game's log.
fn full_log(record: &Record, viewpoint: Option<Side>) -> BattleLog {
    let mut game = record.opening();
    let mut log = BattleLog::default();
    let mut view = view_of(&game, viewpoint);
    for number in 0..=record.orders() {
        let events = advance(&mut game, record, number, viewpoint);
        log.record_order(&mut view, number, &events, || view_of(&game, viewpoint));
    }
    log
}

impl ReplayController {
    pub fn new(record: Record) -> Self {
        // A game still being played keeps its fog unless the viewer asks otherwise.
        let viewpoint = record.next_human().filter(|_| !record.game().state().is_over());
        Self {
            screen: ReplayScreen::new(step(&record, 0, viewpoint)),
            record,
            position: 0,
            viewpoint,
            taken_over: None,
        }
    }

    /// Lets the viewer carry the game on from any point, which `take_game` then gives.
    pub fn with_take_over(mut self) -> Self {
        self.screen.offer_take_over();
        self
    }

    pub fn with_notice(mut self, notice: Option<String>) -> Self {
        notice.into_iter().for_each(|notice| self.screen.alert(notice));
        self
    }

    pub fn go_to(&mut self, orders: usize) {
        self.handle_request(ReplayRequest::Order(orders));
    }

    pub fn take_game(&mut self) -> Option<Record> {
        self.taken_over.take()
    }

    /// Returns false when the player leaves.
    pub fn handle(&mut self, key: Key, context: &UiContext) -> bool {
        match self.screen.handle_key(key, context) {
            Some(ReplayRequest::Leave) => return false,
            Some(request) => self.handle_request(request),
            None => {}
        }
        true
    }

    fn handle_request(&mut self, request: ReplayRequest) {
        let entries = self.record.entries();
        let last = self.record.orders();
        let now = self.position;
        let opens_half_turn = |&number: &usize| entries[number].order == Order::End;
        let turn_opened = |number: usize| {
            entries[number].events.iter().find_map(|event| match event {
                Event::TurnBegan { turn, .. } => Some(*turn),
                _ => None,
            })
        };
        let opens_turn = |&number: &usize| turn_opened(number).is_some();
        let opens_battle =
            |&number: &usize| entries[number].events.iter().any(|event| matches!(event, Event::BattleBegan { .. }));
        let next_battle = || (now + 1..=last).find(opens_battle);
        self.position = match request {
            ReplayRequest::Leave => now,
            ReplayRequest::Step(by) => now.saturating_add_signed(by).min(last),
            ReplayRequest::Order(number) => number.min(last),
            ReplayRequest::NextHalfTurn => (now + 1..=last).find(opens_half_turn).unwrap_or(last),
            ReplayRequest::PreviousHalfTurn => (0..now).rfind(opens_half_turn).unwrap_or(0),
            ReplayRequest::NextTurn => (now + 1..=last).find(opens_turn).unwrap_or(last),
            ReplayRequest::PreviousTurn => (0..now).rfind(opens_turn).unwrap_or(0),
            ReplayRequest::NextBattle => next_battle().unwrap_or(last),
            ReplayRequest::PreviousBattle => (0..now).rfind(opens_battle).unwrap_or(0),
            ReplayRequest::Turn(turn) => {
                let first = (0..=now).rfind(opens_battle).unwrap_or(0);
                let last = next_battle().map_or(last, |it| it - 1);
                (first..=last).find(|&number| turn_opened(number) >= Some(turn)).unwrap_or(last)
            }
            ReplayRequest::Viewpoint => {
                self.viewpoint =
                    self.viewpoint.map_or(Some(Side::First), |side| (side == Side::First).then_some(Side::Second));
                self.screen.clear_log_search();
                now
            }
            ReplayRequest::FullLog => return self.screen.open_log_search(full_log(&self.record, self.viewpoint)),
            ReplayRequest::TakeOver => {
                let side = self.viewpoint.unwrap_or_else(|| self.record.game_at(now).state().active);
                self.taken_over = Some(self.record.branch(now, side));
                return;
            }
        };
        self.screen.show(step(&self.record, self.position, self.viewpoint));
    }

    pub fn next_tick(&self) -> Option<Duration> {
        self.screen.next_step_delay()
    }

    pub fn tick(&mut self) {
        if self.screen.next_step_delay().is_some() {
            self.handle_request(ReplayRequest::Step(1));
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        self.screen.draw(canvas);
    }
}
