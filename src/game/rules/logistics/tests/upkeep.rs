//! Upkeep and hunger. A `foot` has 500 men, so with `COUNTED` it eats 1 supply in a turn of rest.

use super::*;
use crate::game::Strength;
use crate::game::rules::classic::combat::{Engagement, ModifierReason};
use crate::game::rules::logistics::{in_supply, is_hungry, rations_carried};

pub const COUNTED: &str = "rules.upkeep.men_per_point = 500\nrules.upkeep.free_share = 0\n";

/// Units 1 and 2 are a depot that never refills, and a headquarters that eats 0.8.
fn army(stock: u32, more_units: &str, more: &str) -> Game {
    let units = format!("depot 0,0 stock.supply = {stock}, rate.supply = 0; hq 1,0; {more_units}");
    row(&units, &format!("{COUNTED}{more}"))
}

impl Game {
    pub fn stock(&self, store: u32) -> u64 {
        self.account(store).stock.supply
    }

    pub fn rations(&self, unit: u32) -> u16 {
        rations_carried(self.state(), self.unit_by_number(unit)).0
    }

    pub fn is_hungry(&self, unit: u32) -> bool {
        is_hungry(self.state(), self.unit_by_number(unit))
    }

    fn outlook(&self) -> crate::game::rules::logistics::RationOutlook {
        SupplyNetwork::of(self.view(AXIS), AXIS).ration_outlook()
    }
}

#[test]
fn units_eat_by_their_men_and_half_as_much_again_on_the_move() {
    let mut game = army(100, "foot 2,0; foot 3,0 strength = 5", "");
    game.play(TURN);
    assert_eq!(game.stock(1), 10_000 - 80 - 100 - 50);
    game.play("move 3 4,0; end; end");
    assert_eq!(game.stock(1), 9770 - 80 - 150 - 50);
    assert_eq!(game.state().ledger(AXIS).eaten, supply(230 + 280));
    assert_eq!(game.rations(3), 250, "a Close unit's packs stay full");
}

#[test]
fn a_long_line_keeps_a_unit_fed_but_not_its_packs_full() {
    // The unit is in the Extended band, and gets half of 100, and then half of 150.
    let mut game = army(100, "foot 9,0", "");
    game.play(TURN);
    assert_eq!(game.rations(3), 200);
    game.play(TURN);
    assert_eq!(game.rations(3), 175);
    game.pass(20);
    assert!(!game.is_hungry(3));
}

#[test]
fn a_unit_with_no_line_eats_for_two_turns_and_then_goes_hungry_until_it_is_fed() {
    let mut game = army(100, "foot 12,0", "");
    assert_eq!(game.outlook().units[&UnitId(3)].turns_left, Some(2));
    game.pass(2);
    assert_eq!((game.rations(3), game.is_hungry(3)), (50, false));
    assert_eq!(game.outlook().units[&UnitId(3)].turns_left, Some(0));
    game.pass(1);
    assert!(game.is_hungry(3));
    game.play("move 3 6,0; end");
    assert!(!game.is_hungry(3));
}

#[test]
fn a_hungry_unit_wastes_away_after_its_grace_and_does_not_dig() {
    let mut game = army(100, "foot 12,0", "rules.isolation.grace = 99\nrules.entrenchment.first_level = 200");
    game.pass(3);
    let dug = game.unit_by_number(3).entrenchment;
    game.pass(3);
    assert_eq!(game.unit_by_number(3).strength, Strength::FULL, "hungry on turn 3, it is safe to turn 6");
    assert_eq!(game.unit_by_number(3).entrenchment, dug);
    game.pass(2);
    assert_eq!(game.unit_by_number(3).strength, Strength(9400));
    game.pass(32);
    assert!(game.state().unit(UnitId(3)).is_none());
}

#[test]
fn a_hungry_unit_fights_a_grade_worse_and_its_enemy_can_see_that() {
    let units = "depot 0,0; hq 1,0; foot 12,0; foe 13,0; head 14,0 nation = 'france'";
    let mut game = field(&".".repeat(16), units, "rules.isolation.grace = 99");
    game.pass(3);
    game.play("end");
    let view = game.view(ALLIES);
    let fight = Engagement::of(view, game.unit_by_number(4), view.unit(UnitId(3)).unwrap()).unwrap();
    let exchange = fight.exchange(false);
    assert!(exchange.attack.as_ref().unwrap().defence.terms().contains(&(ModifierReason::Hungry, -1)));
    assert!(exchange.reply.as_ref().unwrap().attack.terms().contains(&(ModifierReason::Hungry, -1)));
}

#[test]
fn a_store_says_how_long_it_will_last_and_feeds_by_priority_when_short() {
    // Three eat 2.8 a turn, of which the depot replaces 1.
    let units = "depot 0,0 stock.supply = 9, rate.supply = 1; hq 1,0; foot 2,0; foot 3,0 priority = 'high'";
    let mut game = row(units, COUNTED);
    let store = game.outlook().stores[&UnitId(1)];
    assert_eq!((store.turns_held(), store.turns_left()), (Some(3), Some(5)), "it has 10 after its first refill");
    game.pass(12);
    assert_eq!([2, 3, 4].map(|unit| game.is_hungry(unit)), [true, true, false]);
}

#[test]
fn a_headquarters_turns_to_its_next_store_when_the_nearest_runs_short() {
    let units = "depot 0,0; depot 3,0 stock.supply = 0, rate.supply = 1; hq 4,0; foot 5,0; foot 6,0";
    let mut game = row(units, COUNTED);
    game.pass(10);
    assert_eq!([3, 4, 5].map(|unit| game.is_hungry(unit)), [false; 3]);
}

#[test]
fn a_scenario_that_does_not_mention_upkeep_feeds_every_unit_that_has_a_line() {
    // The depot is empty and never refills, there is one truck, and one unit asks for nothing.
    let units = "depot 0,0 stock.supply = 0, rate.supply = 0; hq 9,0; foot 10,0; foot 11,0 priority = 'off'; foot 18,0";
    let mut game = row(units, "sides.axis.trucks.count = 1");
    game.pass(15);
    assert_eq!([2, 3, 4, 5].map(|unit| game.is_hungry(unit)), [false; 4]);
}

#[test]
fn a_depot_in_a_pocket_feeds_its_units_only_from_its_stock() {
    let units = "depot 9,0 stock.supply = 1; hq 10,0; foot 11,0; foe 3,0";
    let mut game = field(&".".repeat(13), units, "");
    game.play(TURN);
    assert_eq!(game.stock(1), 100 - 20 - 25);
    game.pass(5);
    assert!(game.is_hungry(3));
}

#[test]
fn a_place_is_in_supply_for_victory_while_its_garrison_is_not_hungry() {
    let more = "places = [{ hex = '12,0', nation = 'germany', objective = true }]";
    let mut game = army(100, "foot 12,0", more);
    game.pass(2);
    assert!(in_supply(game.state(), AXIS)(hex("12,0")));
    game.pass(1);
    assert!(!in_supply(game.state(), AXIS)(hex("12,0")), "its road is open, but nothing comes along it");
    game.play("move 3 13,0");
    assert!(!in_supply(game.state(), AXIS)(hex("12,0")), "stepping out of the place does not help");
}

#[test]
fn with_no_men_per_point_nobody_eats() {
    let mut game = row("foot 12,0", "rules.upkeep.men_per_point = 0");
    game.pass(4);
    assert!(!game.is_hungry(1));
}

#[test]
fn the_forecast_does_not_count_what_is_reserved_as_ammunition() {
    let mut game = army(6, "foot 2,0 ammo = 0", "");
    assert_eq!(game.outlook().units[&UnitId(3)].turns_left, Some(2));
    game.pass(3);
    assert!(game.is_hungry(3));
}
