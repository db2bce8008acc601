//! The general's caution in landings, retreats and spending. It plays Germany, and France stands still.

use super::*;
use crate::ai::new_bot;
use crate::game::{Side, testing};
use crate::grid::Hex;

/// The game after `turns` turns, and Germany's orders.
pub(super) fn played(grid: &str, toml: &str, turns: u16) -> (Game, Vec<String>) {
    let mut game = Game::started(&testing::scenario(&grid.replace(' ', "\n"), toml), 1);
    let mut general = new_bot(Player::General, 1).unwrap();
    let mut orders = Vec::new();
    while game.state().turn.0 <= turns && !game.state().is_over() {
        let view = game.view(Side::First);
        let order = if view.active == Side::First { general.order(view) } else { Order::End };
        game.give(&order).unwrap_or_else(|why| panic!("`{order}`: {why}"));
        orders.push(order.to_string());
    }
    (game, orders)
}

pub(super) fn rows(row: &str, count: usize) -> String {
    vec![row; count].join(" ")
}

pub(super) fn gap(game: &Game, units: [u32; 2]) -> u32 {
    let [a, b] = units.map(|unit| game.unit_by_number(unit).hex().unwrap());
    a.distance(b)
}

#[test]
fn a_convoy_spreads_along_the_coast_rather_than_queue_for_the_nearest_beach() {
    let craft = |row| format!("{{ type = 'german_infantry', hex = '1,{row}', embarked = 'troopship' }}");
    let toml = format!(
        "sides.axis.sea_transports = {{ type = 'troopship', count = 8 }}
         places = [{{ hex = '5,6', nation = 'france', objective = true }}]
         units = [{}, {{ type = 'french_infantry', hex = '5,6', ammo = 0 }}]",
        (3..11).map(craft).collect::<Vec<_>>().join(", ")
    );
    // One turn to close with the shore, and one to land.
    let (_, orders) = played(&rows("~~~~~.......", 13), &toml, 2);
    assert_eq!(orders.iter().filter(|order| order.starts_with("land")).count(), 8, "{orders:?}");
}

#[test]
fn the_first_ashore_stay_to_attack_the_objective_that_the_convoy_is_making_for() {
    let craft = |row| format!("{{ type = 'german_infantry', hex = '1,{row}', embarked = 'troopship' }}");
    let toml = format!(
        "sides.axis.sea_transports = {{ type = 'troopship', count = 8 }}
         rules.general.plan.parity = 0
         places = [{{ hex = '7,3', nation = 'france', objective = true }},
                   {{ hex = '19,3', nation = 'france', objective = true }}]
         units = [{{ type = 'german_infantry', hex = '9,3' }},
                  {{ type = 'char_b1', hex = '7,3', entrenchment = 5, ammo = 0 }},
                  {{ type = 'panzer_4d', hex = '16,3' }}, {}]",
        (0..7).map(craft).collect::<Vec<_>>().join(", ")
    );
    let (game, orders) = played(&rows("~~~~~...............", 7), &toml, 1);
    assert!(gap(&game, [1, 2]) <= 2, "{orders:?}");
}

#[test]
fn a_gun_is_not_put_ashore_beside_the_enemy() {
    let toml = "sides.axis.sea_transports = { type = 'troopship', count = 1 }
                places = [{ hex = '5,4', nation = 'france', objective = true }]
                units = [{ type = 'lefh_18', hex = '3,4', embarked = 'troopship' }, { type = 'french_infantry', hex = '5,4' },
                         { type = 'german_infantry', hex = '6,4', ammo = 0 }]";
    let (_, orders) = played(&rows("~~~~....", 9), toml, 2);
    let shore = orders.iter().find_map(|order| order.strip_prefix("land 1 ")).unwrap_or_else(|| panic!("{orders:?}"));
    assert!(shore.parse::<Hex>().unwrap().distance(Hex::new(5, 4)) > 1, "{orders:?}");
}

#[test]
fn a_destroyer_runs_from_a_battle_fleet_but_closes_with_its_match() {
    // Its weight for danger is zero, so only the odds between the fleets can turn it back.
    let after = |enemies: &str| {
        let toml = format!(
            "unit_types.german_destroyer.spotting = 15
             rules.general.sea.caution = 0
             units = [{{ type = 'german_destroyer', hex = '12,2' }}, {enemies}]"
        );
        gap(&played(&rows(&"~".repeat(26), 5), &toml, 1).0, [1, 2])
    };
    let fleet = [2, 1, 3].map(|row| format!("{{ type = 'dunkerque', hex = '21,{row}' }}"));
    assert!(after(&fleet.join(", ")) > 9);
    assert!(after("{ type = 'le_fantasque', hex = '21,2', strength = 5 }") < 9);
}

#[test]
fn a_crippled_bomber_stays_away_if_it_cannot_be_made_good() {
    let after = |strength: u8| {
        let toml = format!(
            "unit_types.ju_87b.spotting = 15
             places = [{{ hex = '19,2', nation = 'france', objective = true }}]
             units = [{{ type = 'ju_87b', hex = '6,2', strength = {strength} }},
                      {{ type = 'pak_40', nation = 'france', hex = '19,2' }},
                      {{ type = 'flak_88', nation = 'france', hex = '19,4' }}, {{ type = 'german_infantry', hex = '13,2' }}]"
        );
        gap(&played(&rows(&".".repeat(20), 5), &toml, 1).0, [1, 2])
    };
    assert!(after(10) < 13);
    assert!(after(2) > 13);
}

#[test]
fn a_truck_with_nothing_to_carry_drives_right_away_from_the_enemy() {
    let toml = "unit_types.opel_blitz.spotting = 15
                sides.axis.stance = 'defend'
                units = [{ type = 'opel_blitz', hex = '3,2' }, { type = 'dunkerque', hex = '0,2' }]";
    let (game, _) = played(&rows("~~..........", 5), toml, 2);
    assert_eq!(game.unit_by_number(1).hex().unwrap().col, 11, "the far edge of the map");
}

#[test]
fn an_army_in_contact_with_no_income_keeps_its_prestige_for_replacements() {
    let buys = |income: u16| {
        let tank = |row| format!("{{ type = 'panzer_4d', hex = '9,{row}' }}");
        let toml = format!(
            "sides.axis.prestige = 130
             sides.axis.income = {income}
             rules.general.buying.wear = 300
             places = [{{ hex = '0,2', nation = 'germany' }}, {{ hex = '11,2', nation = 'france', objective = true }}]
             units = [{}, {{ type = 'char_b1', hex = '11,2', entrenchment = 5 }}]",
            (0..5).map(tank).collect::<Vec<_>>().join(", ")
        );
        played(&rows("C...........", 5), &toml, 1).1.iter().any(|order| order.starts_with("buy"))
    };
    assert!(buys(200));
    assert!(!buys(0));
}

#[test]
fn a_side_that_is_ahead_presses_harder_while_a_major_victory_is_in_reach() {
    // It has the one objective that it needs. The other has a dug-in guard, and every attack on that costs.
    let toml = |ambition: u32| {
        format!(
            "turns = 9
             victory = [{{ side = 'axis', grade = 'major', all_objectives = true, by_turn = 2 }},
                        {{ side = 'axis', objectives = 1 }}, {{ side = 'allies' }}]
             places = [{{ hex = '0,1', nation = 'germany', objective = true }},
                       {{ hex = '4,1', nation = 'france', objective = true }}]
             units = [{}, {{ type = 'french_infantry', hex = '4,1', entrenchment = 6, experience = 100 }}]
             rules.general.plan = {{ ambition = {ambition}, parity = 10 }}",
            ["3,0", "3,1", "4,0", "4,2", "5,0"]
                .map(|hex| format!("{{ type = 'german_infantry', hex = '{hex}' }}"))
                .join(",")
        )
    };
    let attacks = |ambition| {
        let (_, orders) = played("....... C...C.. .......", &toml(ambition), 1);
        orders.iter().filter(|order| order.starts_with("attack")).count()
    };
    assert!(attacks(100) > attacks(0), "{} against {}", attacks(100), attacks(0));
}

#[test]
fn it_buys_more_than_one_type_of_infantry() {
    let toml = "sides.axis.prestige = 1500
        for_sale = ['german_infantry', 'german_mountain', 'german_paratroops', 'opel_blitz']
        places = [{ hex = '1,1', nation = 'germany' }, { hex = '4,1', nation = 'germany' },
                  { hex = '19,1', nation = 'france', objective = true }]
        units = [{ type = 'panzer_2', hex = '0,0' }, { type = 'french_infantry', hex = '19,1' }]";
    let (_, orders) = played(".................... .C..C..............C ....................", toml, 2);
    let bought: Vec<&str> = orders.iter().filter_map(|order| order.strip_prefix("buy ")?.split(' ').next()).collect();
    let mountain = bought.iter().filter(|&&kind| kind == "german_mountain").count();
    assert!(bought.len() >= 10 && 10 * mountain <= 7 * bought.len(), "{bought:?}");
}

#[test]
fn a_beaten_tank_leaves_a_far_better_one_rather_than_feed_it_replacements() {
    let toml = "sides.axis = { prestige = 200, stance = 'defend' }
        for_sale = []
        places = [{ hex = '0,2', nation = 'germany', objective = true }]
        units = [{ type = 'panzer_2', hex = '8,2', strength = 3 }, { type = 'char_b1', hex = '9,2', experience = 400 },
                 { type = 'german_infantry', hex = '0,2' }]";
    let (game, orders) = played(&rows("C...........", 5), toml, 1);
    assert!(gap(&game, [1, 2]) > 1, "{orders:?}");
}

#[test]
fn a_beaten_tank_withdraws_even_when_the_enemy_has_other_targets() {
    // The weak infantry would draw the Char's fire, so the danger alone does not move the tank.
    let first_order = |mauled: u8| {
        let toml = format!(
            "sides.axis = {{ prestige = 200, stance = 'defend' }}
             rules.general.danger.mauled = {mauled}
             for_sale = []
             places = [{{ hex = '9,1', nation = 'germany', objective = true }}]
             units = [{{ type = 'panzer_2', hex = '8,3', strength = 2 }},
                      {{ type = 'char_b1', hex = '9,2', experience = 400 }},
                      {{ type = 'german_infantry', hex = '9,1', strength = 1 }}]"
        );
        let (_, orders) = played(&rows("............", 5), &toml, 1);
        orders.into_iter().find(|order| order.split(' ').nth(1) == Some("1")).unwrap_or_default()
    };
    assert_eq!(first_order(99), "replace 1");
    assert!(first_order(4).starts_with("move 1"));
}

#[test]
fn an_army_that_can_buy_no_more_units_spends_its_prestige_on_those_that_it_has() {
    let garrison_with = |limit: u32| {
        let toml = format!(
            "sides.axis = {{ prestige = 100, stance = 'defend', core_limit = 0, auxiliary_limit = {limit} }}
             for_sale = ['panzer_4d']
             places = [{{ hex = '0,1', nation = 'germany', objective = true }}]
             units = [{{ type = 'german_infantry', hex = '0,1', experience = 200 }},
                      {{ type = 'french_infantry', hex = '19,1' }}]"
        );
        played(&rows("C...................", 3), &toml, 4).0.unit_by_number(1).strength_points()
    };
    // Two stars allow two points of over-strength. With room for the tank, it saves up instead.
    assert_eq!(garrison_with(1), 12);
    assert_eq!(garrison_with(2), 10);
}

#[test]
fn an_attacker_near_the_enemy_does_not_stop_for_over_strength_unless_its_weights_allow_it() {
    let strength_with = |lull: u8| {
        let toml = format!(
            "sides.axis = {{ prestige = 100, stance = 'attack', core_limit = 0, auxiliary_limit = 1 }}
             rules.general.buying = {{ lull = {lull}, upgrade = 5000 }}
             places = [{{ hex = '5,1', nation = 'france', objective = true }}]
             units = [{{ type = 'german_infantry', hex = '0,1', experience = 200 }},
                      {{ type = 'french_infantry', hex = '19,1' }}]"
        );
        played(&rows("....................", 3), &toml, 1).0.unit_by_number(1).strength_points()
    };
    // The objective is five hexes away.
    assert_eq!(strength_with(5), 11);
    assert_eq!(strength_with(6), 10);
}
