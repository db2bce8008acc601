//! How the greedy player behaves, on tiny maps. It plays Germany, and France stands still.

use super::*;
use crate::ai::new_bot;
use crate::content::schema::{Class, Feature};
use crate::game::{Fate, Side, UnitId, testing};
use crate::grid::Hex;

const DEFEND: &str = "sides.axis.stance = 'defend'";

struct GreedyTestGame {
    game: Game,
    orders: Vec<String>,
}

/// Units are `TYPE HEX [KEYS]`, and places `HEX NATION [objective]`. A `-` is no hex.
fn play_greedy(grid: &str, units: &[&str], places: &[&str], rest: &str, turns: u16) -> GreedyTestGame {
    let unit = |text: &&str| {
        let words: Vec<&str> = text.splitn(3, ' ').collect();
        let hex = (words[1] != "-").then(|| format!("hex = '{}'", words[1]));
        let keys = [Some(format!("type = '{}'", words[0])), hex, words.get(2).map(|keys| keys.to_string())];
        format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
    };
    let place = |text: &&str| {
        let words: Vec<&str> = text.split(' ').collect();
        format!("{{ hex = '{}', nation = '{}', objective = {} }}", words[0], words[1], words.len() > 2)
    };
    // A unit that is due on the last turn keeps France in the war.
    let units: Vec<String> = units.iter().chain(&["french_infantry 0,0 arrives = 99"]).map(unit).collect();
    let places: Vec<String> = places.iter().map(place).collect();
    let toml = format!("units = [{}]\nplaces = [{}]\n{rest}", units.join(", "), places.join(", "));
    let mut game = Game::started(&testing::scenario(&grid.replace(' ', "\n"), &toml), 1);
    let mut commander = new_bot(Player::Greedy, 1).unwrap();
    let mut orders = Vec::new();
    while game.state().turn.0 <= turns && !game.state().is_over() {
        let view = game.view(Side::First);
        let order = if view.active == Side::First { commander.order(view) } else { Order::End };
        game.give(&order).unwrap_or_else(|why| panic!("`{order}`: {why}"));
        orders.push(order.to_string());
        assert!(orders.len() < 1000, "stuck on `{order}`");
    }
    GreedyTestGame { game, orders }
}

impl GreedyTestGame {
    fn hex(&self, unit: u32) -> Hex {
        self.game.state().unit(UnitId(unit)).and_then(|unit| unit.hex()).unwrap_or_else(|| panic!("{:?}", self.orders))
    }

    fn gave(&self, start: &str) -> bool {
        self.orders.iter().any(|order| order.starts_with(start))
    }

    /// Asserts that orders starting with these texts were given, in this sequence.
    #[track_caller]
    fn shows(&self, starts: &[&str]) {
        let mut orders = self.orders.iter();
        assert!(starts.iter().all(|start| orders.any(|order| order.starts_with(start))), "{:?}", self.orders);
    }

    #[track_caller]
    fn took(&self, hex: &str) {
        assert_eq!(self.game.state().owner(hex.parse().unwrap()), Some(Side::First), "{:?}", self.orders);
    }
}

fn plain(width: usize, height: usize) -> String {
    vec![".".repeat(width); height].join(" ")
}

#[test]
fn it_goes_round_what_it_cannot_cross() {
    let grid = "..~.C ..~.. ..~.. ..~.. ..~.. ..~.. .....";
    play_greedy(grid, &["panzer_3e 1,0"], &["4,0 france objective"], "", 4).took("4,0");
}

#[test]
fn guns_and_aircraft_strike_before_the_assault() {
    let units = ["german_infantry 2,1", "ju_87b 0,0", "lefh_18 1,1", "french_infantry 3,1 strength = 15"];
    play_greedy(&plain(6, 3), &units, &["3,1 france objective"], "", 1).shows(&["attack 3", "attack 2", "attack 1"]);
}

#[test]
fn it_picks_the_better_exchange_and_declines_a_bad_one() {
    let heavy = "char_b1 2,0 experience = 500";
    play_greedy(&plain(4, 3), &["sdkfz_231 1,1", heavy, "french_75 1,2"], &[], "", 1).shows(&["attack 1 1,2"]);
    assert!(!play_greedy(&plain(4, 3), &["sdkfz_231 1,0", heavy], &[], "", 1).gave("attack"));
}

#[test]
fn a_defender_keeps_its_objective_and_its_trenches() {
    let units = ["german_infantry 0,0", "german_infantry 7,2 entrenchment = 5", "french_75 2,0 strength = 1"];
    let held = play_greedy(
        "C....C.. ........ ........",
        &units,
        &["0,0 germany objective", "5,0 france objective"],
        DEFEND,
        3,
    );
    assert!(!held.gave("move"), "{:?}", held.orders);
}

#[test]
fn a_defender_mans_an_empty_objective_and_retakes_a_lost_one() {
    let manned = play_greedy("C...... .......", &["german_infantry 5,1"], &["0,0 germany objective"], DEFEND, 3);
    assert_eq!(manned.hex(1), Hex::new(0, 0));

    let toml = format!(
        "first = 'allies'\n{DEFEND}
         places = [{{ hex = '0,0', nation = 'germany', objective = true }},
                   {{ hex = '11,0', nation = 'germany', objective = true }}]
         units = [{{ type = 'german_infantry', hex = '0,0' }}, {{ type = 'panzer_3e', hex = '1,0' }},
                  {{ type = 'french_reservists', hex = '11,1', strength = 1 }},
                  {{ type = 'char_b1', hex = '11,1', arrives = 99 }}]"
    );
    let mut game = Game::started(&testing::scenario(&plain(12, 2).replace(' ', "\n"), &toml), 1);
    game.play("move 3 11,0");
    let mut commander = new_bot(Player::Greedy, 1).unwrap();
    while game.state().turn.0 < 6 && !game.state().is_over() {
        let view = game.view(Side::First);
        game.give(&if view.active == Side::First { commander.order(view) } else { Order::End }).unwrap();
    }
    assert_eq!(game.state().objectives_held(Side::First), 2);
    assert_eq!(game.unit_by_number(1).hex(), Some(Hex::new(0, 0)));
}

#[test]
fn it_resupplies_replaces_and_upgrades() {
    let order = |unit, prestige: u32| {
        let rest = format!("sides.axis.prestige = {prestige}\n{DEFEND}");
        play_greedy("C..", &[unit], &["0,0 germany objective"], &rest, 1).orders.remove(0)
    };
    assert_eq!(order("panzer_3e 0,0 ammo = 0", 0), "resupply 1");
    assert_eq!(order("panzer_3e 0,0 strength = 4, experience = 200", 100), "replace 1");
    assert_eq!(order("panzer_3e 0,0 strength = 4, experience = 200", 2000), "replace 1 elite");
    assert_eq!(order("panzer_2 0,0", 300), "skip 1");
    assert!(order("panzer_2 0,0", 2000).starts_with("upgrade 1"));
}

#[test]
fn aircraft_turn_back_in_time_from_a_goal_out_of_range() {
    let grid = format!("A{}C", ".".repeat(88));
    let flown = play_greedy(&grid, &["bf_109e 0,0", "ju_87b 1,0"], &["0,0 germany", "89,0 france objective"], "", 20);
    assert!(flown.gave("move 1") && flown.gave("move 2"));
    assert_eq!(flown.game.state().losses, []);
}

#[test]
fn guns_stay_behind_the_line_and_trucks_out_of_contact() {
    let units = [
        "german_infantry 1,2",
        "lefh_18 0,2 transport = 'sdkfz_7'",
        "german_infantry 0,1 transport = 'opel_blitz'",
        "char_b1 9,2 experience = 500",
    ];
    for turns in 1..=3 {
        let advance = play_greedy(&plain(12, 5), &units, &["9,2 france objective"], "", turns);
        let gap = |unit| advance.hex(unit).distance(Hex::new(9, 2));
        assert!(gap(1) < 8 && gap(2) > gap(1).min(gap(3)), "{:?}", advance.orders);
    }
    let units = ["german_infantry 0,0 transport = 'opel_blitz'", "sdkfz_231 4,2", "char_b1 6,0"];
    let ride = play_greedy(&plain(8, 3), &units, &["6,0 france objective"], "", 1);
    assert!(ride.gave("move 1") && ride.hex(1).distance(Hex::new(6, 0)) > 1);
}

#[test]
fn engineers_bridge_a_river_for_the_tanks() {
    let units = ["german_bridging 2,1", "panzer_3e 1,1"];
    let crossing = play_greedy("...r.....C ...r...... ...r......", &units, &["9,0 france objective"], "", 1);
    assert!(crossing.game.state().terrain(crossing.hex(1)).has(Feature::River));
    assert!(crossing.hex(2).col > 3, "{:?}", crossing.orders);
}

#[test]
fn bombers_bomb_and_ships_hunt_and_shell() {
    play_greedy("A....C", &["he_111 0,0"], &["0,0 germany", "5,0 france objective"], "", 1)
        .shows(&["move 1 5,0", "bomb 1"]);
    let units = ["tribal 0,0 nation = 'germany'", "type_7 2,0 nation = 'france'"];
    play_greedy("~~~~ ~~~~", &units, &[], "", 6).shows(&["attack 1 2,0"]);
    let units = ["brooklyn 0,0 nation = 'germany'", "french_infantry 15,0"];
    play_greedy("~~~~~~~~~~~~~~.C", &units, &["15,0 france objective"], "", 5).shows(&["move 1", "attack 1 15,0"]);
}

#[test]
fn troops_cross_the_sea_to_an_objective_that_they_cannot_walk_to() {
    let ships = "sides.axis.sea_transports = { type = 'troopship', count = 1 }";
    let grid = "..P~~~~~~~...C ...~~~.~~~.... ~~~~~~~~~~~~~~";
    let places = ["2,0 germany", "13,0 france objective"];
    let voyage = play_greedy(grid, &["german_infantry 0,1"], &places, ships, 8);
    voyage.shows(&["move 1 2,0", "embark 1", "move 1", "land 1"]);
    voyage.took("13,0");
    assert!(
        !play_greedy("P...C ~~~~~", &["german_infantry 0,0"], &["0,0 germany", "4,0 france objective"], ships, 3)
            .gave("embark")
    );
}

#[test]
fn a_ship_leaves_a_port_free_for_the_troops_to_take() {
    let units = ["tribal 0,1 nation = 'germany'", "german_infantry 8,0"];
    play_greedy("~P....... ~~~~~~~~~", &units, &["1,0 france objective"], "", 4).took("1,0");
}

#[test]
fn troops_fly_where_they_cannot_walk() {
    let aircraft = "sides.axis.air_transports = { type = 'ju_52', count = 1 }";
    let grid = "A~~~~~A..C .~~~~~....";
    let places = ["0,0 germany", "6,0 germany", "9,0 france objective"];
    for (unit, arrival) in [("german_paratroops 0,1", "jump 1"), ("german_infantry 0,1", "land 1 6,0")] {
        let flight = play_greedy(grid, &[unit], &places, aircraft, 7);
        flight.shows(&["embark 1", arrival]);
        flight.took("9,0");
    }
}

#[test]
fn reserves_are_deployed_towards_the_front() {
    let grid = "C........C";
    let places = ["0,0 germany", "9,0 france objective"];
    play_greedy(grid, &["panzer_3e -"], &places, "sides.axis.deployment = ['1,0', '4,0']", 1).shows(&["deploy 1 4,0"]);
    play_greedy(grid, &["panzer_3e -"], &places, "", 1).shows(&["deploy 1 1,0"]);
}

#[test]
fn a_deployment_hex_with_a_hidden_enemy_on_it_does_not_hang_the_game() {
    let units = ["panzer_3e -", "french_infantry 8,0"];
    let grid = ".........C";
    let places = ["9,0 france objective"];
    play_greedy(grid, &units, &places, "sides.axis.deployment = ['8,0']", 1).shows(&["end"]);
    play_greedy(grid, &units, &places, "sides.axis.deployment = ['8,0', '1,0']", 1).shows(&["deploy 1 1,0"]);
}

#[test]
fn it_plays_to_the_victory_terms() {
    let terms = |test| format!("victory = [{{ side = 'axis', grade = 'major', by_turn = 40, {test} }}]");
    let exit = terms("exit = { tag = 'column', hexes = ['0,0'] }");
    let escape = play_greedy(&plain(14, 2), &["panzer_3e 11,0 tag = 'column'"], &["13,0 france objective"], &exit, 5);
    assert_eq!(escape.game.state().losses[0].fate, Fate::Exited);

    let units = ["panzer_3e 0,0", "supply_depot 14,10 nation = 'france', tag = 'dump'"];
    let hunt = play_greedy(&plain(18, 12), &units, &[], &terms("destroy = { tag = 'dump' }"), 40);
    assert_eq!(hunt.game.state().outcome.and_then(|outcome| outcome.winner), Some(Side::First), "{:?}", hunt.orders);
}

#[test]
fn headquarters_keep_out_of_the_way() {
    let units = ["division_hq 5,0 nation = 'germany'", "char_b1 6,0"];
    let retreat = play_greedy(&plain(9, 1), &units, &["8,0 france objective"], "", 1);
    assert!(retreat.hex(1).col < 4, "{:?}", retreat.orders);
}

#[test]
fn it_buys_a_mixed_force() {
    let grid = "........... .C..A...... ........... ..........C";
    let places = ["1,1 germany", "4,1 germany", "10,3 france objective"];
    let army = play_greedy(grid, &["german_infantry 0,0"], &places, "sides.axis.prestige = 3000", 3);
    for class in [Class::Infantry, Class::Tank, Class::Artillery, Class::Fighter, Class::TacticalBomber] {
        assert!(army.game.state().units_on_map(Side::First).any(|(unit, _)| unit.kind.is(class)), "no {class}");
    }
}
