//! Tiny scenarios for tests, and the checks that hold of any game.

use std::sync::Arc;

use super::rules::{command, logistics, navy, strikes};
use super::{Event, Game, Order, Refusal, Side, State, Unit, UnitId, tests};
use crate::content::{Library, Scenario, SourceFile};

/// A scenario on `grid` between `axis` (Germany) and `allies` (France), from 1 June 1940.
/// `toml` gives the rest: units, places, unit types and any tables but `[map]` and `[sides]` themselves.
pub fn scenario(grid: &str, toml: &str) -> Arc<Scenario> {
    let mut file: toml::Table = toml.parse().unwrap_or_else(|error| panic!("{error}"));
    let usual = format!(
        "name = 'Test'\ndate = '1940-06-01'\nturns = 99\nmap.grid = '''{grid}'''\n\
         sides.axis = {{ name = 'Axis', nations = ['germany'] }}\n\
         sides.allies = {{ name = 'Allies', nations = ['france'] }}"
    );
    file = merge_tables(usual.parse().unwrap(), file);
    let source = SourceFile::new("test.toml", file.to_string());
    Library::builtin().scenario_from("test".parse().unwrap(), &source).unwrap_or_else(|problems| panic!("{problems}"))
}

pub(super) fn merge_tables(mut under: toml::Table, over: toml::Table) -> toml::Table {
    for (key, value) in over {
        let merged = match (under.get(&key), value) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new)) => merge_tables(old.clone(), new).into(),
            (_, value) => value,
        };
        under.insert(key, merged);
    }
    under
}

/// Checks the invariants of all the systems that a battle is played with.
#[derive(Default)]
pub struct InvariantChecker {
    /// The opening state of the current battle.
    opening: Option<State>,
}

impl InvariantChecker {
    /// `events` are those of the last order.
    pub fn check(&mut self, game: &Game, events: &[Event]) {
        let state = game.state();
        tests::invariants::check(game);
        if logistics::is_on(state) {
            logistics::tests::invariants::check(game);
        }
        if command::is_on(state) {
            self.opening.take_if(|opening| !Arc::ptr_eq(&opening.scenario, &state.scenario));
            let opening = self.opening.get_or_insert_with(|| State::new(state.scenario.clone()));
            command::tests::invariants::check(game, opening);
        }
        if navy::is_on(state) {
            navy::tests::invariants::check(game);
        }
        if strikes::is_on(state) {
            strikes::tests::invariants::check(game, events);
        }
    }
}

#[track_caller]
pub fn assert_same(a: &Game, b: &Game) {
    assert!(a.state() == b.state(), "the positions differ");
    assert!(Side::BOTH.iter().all(|&side| a.view(side) == b.view(side)), "the views differ");
    assert_eq!(a.dice_drawn(), b.dice_drawn());
}

impl Game {
    pub fn started(scenario: &Arc<Scenario>, seed: u64) -> Self {
        let mut game = Self::new(scenario.clone(), Vec::new(), seed);
        game.give(&Order::Start).unwrap();
        game
    }

    /// A copy with other dice.
    pub fn with_dice(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.set_dice(crate::dice::Dice::new(seed));
        copy
    }

    /// Gives orders, separated by `;`, that must all be accepted.
    #[track_caller]
    pub fn play(&mut self, orders: &str) -> Vec<Event> {
        let mut events = Vec::new();
        for text in orders.split(';') {
            match self.give(&text.parse().unwrap()) {
                Ok(report) => events.extend(report.entry.events),
                Err(refusal) => panic!("`{text}` was refused: {refusal}"),
            }
        }
        events
    }

    /// Gives an order that must be refused and change nothing.
    #[track_caller]
    pub fn refusal(&mut self, order: &str) -> Refusal {
        let before = (self.state().clone(), self.dice_drawn());
        let refusal = self.give(&order.parse().unwrap()).map(drop).expect_err("the order was accepted");
        assert!(before == (self.state().clone(), self.dice_drawn()), "a refused order changed the game");
        refusal
    }

    #[track_caller]
    pub fn unit_by_number(&self, id: u32) -> &Unit {
        self.sim.unit(UnitId(id))
    }
}
