//! The driver's policy on faulty players.

use crate::ai::Bot;
use crate::ai::driver::{self, BotFault, BotOrder, Driver};
use crate::game::{Game, Order, View, testing};

/// Gives these orders in turn, for ever. It panics on one that does not parse.
struct ScriptedBot(&'static [&'static str]);

impl Bot for ScriptedBot {
    fn order(&mut self, view: &View) -> Order {
        self.0[view.orders_given() as usize % self.0.len()].parse().expect("a planted fault")
    }
}

/// Puts its first unit to sleep and wakes it, for ever.
struct RestlessBot;

impl Bot for RestlessBot {
    fn order(&mut self, view: &View) -> Order {
        let unit = view.units().find(|unit| unit.side == view.side()).unwrap();
        if unit.standing_order.is_some() { Order::Wake { unit: unit.id } } else { Order::Sleep { unit: unit.id } }
    }
}

fn two_tanks() -> Game {
    let units = "units = [{ type = 'panzer_4d', hex = '0,0' }, { type = 'panzer_4d', nation = 'france', hex = '9,0' }]";
    Game::started(&testing::scenario("..........", units), 1)
}

/// Plays to the end of the half-turn. Returns the number of orders, including the last, and the fault.
fn play_half_turn(game: &mut Game, driver: &mut Driver) -> (usize, Option<BotFault>) {
    let mut count = 0;
    loop {
        let BotOrder { order, fault } = driver.next_order(game.view(game.state().active));
        game.give(&order).unwrap();
        count += 1;
        if driver::ends_half_turn(&order) {
            return (count, fault);
        }
    }
}

fn first_half_turn(orders: &'static [&'static str]) -> (usize, Option<BotFault>) {
    play_half_turn(&mut two_tanks(), &mut Driver::new(Box::new(ScriptedBot(orders))))
}

#[test]
fn a_panic_forfeits_the_half_turn() {
    let (orders, fault) = first_half_turn(&["no such order"]);
    assert_eq!(orders, 1);
    assert!(fault.unwrap().to_string().starts_with("it panicked (a planted fault"));
    assert!(!driver::is_bot_panic());
}

#[test]
fn a_refused_order_forfeits_the_half_turn() {
    assert!(matches!(first_half_turn(&["move 77 1,0"]), (1, Some(BotFault::Refused(..)))));
}

#[test]
fn the_limit_on_orders_applies_to_each_half_turn() {
    let mut game = two_tanks();
    let mut driver = Driver::new(Box::new(RestlessBot));
    for _ in 0..2 {
        assert!(matches!(play_half_turn(&mut game, &mut driver), (1021, Some(BotFault::TooManyOrders(1020)))));
        game.give(&Order::End).unwrap();
    }
}
