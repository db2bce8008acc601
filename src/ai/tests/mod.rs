mod bridges_supply_and_defence;
mod command;
mod driver;
mod exploits;
mod games;
mod general;
mod general_at_sea;
mod general_caution;
mod general_plans;
mod greedy;
mod heroes;
mod korea;
mod marshal;
mod marshal_at_sea;
mod navy;
mod places;
mod scenario_orders;
mod scope;
mod strikes;
mod supply;

use std::sync::Arc;

use crate::ai::new_bot;
use crate::content::{Library, Scenario, SourceFile};
use crate::game::{Game, Order, OrderEntry, View};
use crate::generate::{self, GeneratorOptions};
use crate::grid::Size;
use crate::player::Player;

fn builtin(id: &str) -> Arc<Scenario> {
    Library::builtin().scenario(id).unwrap()
}

fn skirmish(side: u16, units: u32, seed: u64) -> Arc<Scenario> {
    let size = Size { width: side, height: side };
    generated(&GeneratorOptions { size, units, seed, mirror: false, systems: Default::default() })
}

fn generated(recipe: &GeneratorOptions) -> Arc<Scenario> {
    let library = Library::builtin();
    let made = generate::scenario(&library.catalog().unwrap(), recipe).unwrap();
    library.scenario_from("skirmish".parse().unwrap(), &SourceFile::new("skirmish.toml", made.document())).unwrap()
}

/// Plays a battle out, showing `watch` each order with the view that it was given on.
/// It fails on a refused order, and on a half-turn that does not end.
fn play(
    scenario: &Arc<Scenario>,
    players: [Player; 2],
    seed: u64,
    watch: impl FnMut(&View, &Order),
) -> (Game, Vec<OrderEntry>) {
    play_bots(scenario, players.map(|player| new_bot(player, seed).unwrap()), seed, watch)
}

fn play_bots(
    scenario: &Arc<Scenario>,
    mut bots: [Box<dyn super::Bot>; 2],
    seed: u64,
    mut watch: impl FnMut(&View, &Order),
) -> (Game, Vec<OrderEntry>) {
    let mut game = Game::started(scenario, seed);
    let mut log = Vec::new();

    let mut patience = 0;
    while !game.state().is_over() {
        let view = game.view(game.state().active);
        let order = bots[view.side()].order(view);
        watch(view, &order);
        patience = if order == Order::End { 0 } else { patience + 1 };
        assert!(patience < 200 + 30 * scenario.placements.len(), "{}, seed {seed}: stuck on `{order}`", scenario.id);
        let report = game.give(&order).unwrap_or_else(|why| panic!("{}, seed {seed}: `{order}`: {why}", scenario.id));
        log.push(report.entry);
    }
    (game, log)
}

/// Has the player play until the first side's half-turn ends, and returns its orders.
fn play_first_half_turn(game: &mut Game, player: Player) -> Vec<String> {
    let side = crate::game::Side::First;
    let mut bot = new_bot(player, 1).unwrap();
    let mut orders = Vec::new();
    while game.state().active == side {
        let order = bot.order(game.view(side));
        game.give(&order).unwrap();
        orders.push(order.to_string());
    }
    orders
}
