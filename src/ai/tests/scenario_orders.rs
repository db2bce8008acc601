//! Every computer player but `random` follows a scenario's orders, and knows nothing of the enemy's.

use super::play;
use crate::game::{Game, Order, Side, UnitId, View, testing};
use crate::grid::Hex;
use crate::player::Player;

const OBEDIENT: [Player; 4] = [Player::Greedy, Player::Captain, Player::Colonel, Player::General];

/// The tank (1) and the infantry (2) have an undefended prize close by. The enemy's one unit is far away.
const FIELD: &str = "
turns = 7
weather.fixed = [{ sky = 'clear' }, { sky = 'clear' }, { sky = 'clear' }, { sky = 'clear' }]
victory = [{ side = 'axis', all_objectives = true }, { side = 'allies' }]
places = [
  { hex = '3,0', nation = 'france', objective = true },
  { hex = '12,1', nation = 'france' },
]
units = [
  { type = 'panzer_3e', hex = '1,1', tag = 'tank' },
  { type = 'german_infantry', hex = '0,1', tag = 'foot' },
  { type = 'french_reservists', hex = '17,9', tag = 'picket' },
]
areas.south = { around = '6,8', radius = 1 }
areas.east = { around = '12,1', radius = 1 }
";

fn grid() -> String {
    let open = "..................\n";
    format!("...C..............\n............C.....\n{}", open.repeat(8))
}

fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

/// Plays the battle out, and returns each hex on which the unit stood.
fn track(toml: &str, player: Player, unit: u32) -> (Vec<Hex>, Game) {
    let scenario = testing::scenario(&grid(), &format!("{toml}\norders.picket.wait = true"));
    let mut hexes = Vec::new();
    let (game, _) = play(&scenario, [player, Player::Greedy], 1, |view, _| {
        if view.side() == Side::First {
            hexes.extend(view.unit(UnitId(unit)).and_then(|unit| unit.hex()));
        }
    });
    hexes.dedup();
    (hexes, game)
}

#[test]
fn without_orders_the_prize_is_taken_and_with_wait_it_is_not() {
    for player in OBEDIENT {
        let (_, free) = track(FIELD, player, 1);
        assert_eq!(free.state().owner(hex("3,0")), Some(Side::First), "{player}");
        let (hexes, _) = track(&format!("{FIELD}orders.tank.wait = true"), player, 1);
        assert_eq!(hexes, [hex("1,1")], "{player}");
    }
}

#[test]
fn units_go_to_the_area_that_they_are_to_hold_and_stay_there() {
    for player in OBEDIENT {
        for order in ["hold", "retreat"] {
            let (hexes, _) = track(&format!("{FIELD}orders.tank.{order} = 'south'"), player, 1);
            let arrival = hexes.iter().position(|it| it.distance(hex("6,8")) <= 1);
            let since = &hexes[arrival.unwrap_or_else(|| panic!("{player}, {order}: {hexes:?}"))..];
            assert!(since.iter().all(|it| it.distance(hex("6,8")) <= 1), "{player}, {order}: {hexes:?}");
        }
    }
}

#[test]
fn an_attack_goes_by_its_waypoints_and_takes_its_place() {
    for player in OBEDIENT {
        let (hexes, game) = track(&format!("{FIELD}orders.tank = {{ attack = 'east', via = 'south' }}"), player, 1);
        assert!(hexes.iter().any(|it| it.distance(hex("6,8")) <= 2), "{player}: {hexes:?}");
        assert_eq!(game.state().owner(hex("12,1")), Some(Side::First), "{player}: {hexes:?}");
    }
}

#[test]
fn an_escort_ends_beside_those_that_it_guards() {
    for player in OBEDIENT {
        let (hexes, game) =
            track(&format!("{FIELD}orders.foot.hold = 'south'\norders.tank.escort = 'foot'"), player, 1);
        let guarded = game.unit_by_number(2).hex().unwrap();
        assert!(
            guarded.distance(hex("6,8")) <= 1 && hexes.last().unwrap().distance(guarded) <= 2,
            "{player}: {hexes:?}"
        );
    }
}

#[test]
fn paratroops_jump_on_their_drop_zone() {
    let airborne = FIELD.replace("'german_infantry',", "'german_paratroops', embarked = 'ju_52',");
    let toml =
        format!("{airborne}rules.movement.paradrop_drift = 0\norders.foot = {{ land = 'south', hold = 'south' }}");
    for player in OBEDIENT {
        let (hexes, game) = track(&toml, player, 2);
        let unit = game.unit_by_number(2);
        assert_eq!(unit.domain(), unit.kind.class.domain(), "{player}: {hexes:?}");
        assert!(unit.hex().unwrap().distance(hex("6,8")) <= 1, "{player}: {hexes:?}");
    }
}

#[test]
fn an_event_changes_the_orders() {
    let toml = format!(
        "{FIELD}orders.tank.wait = true\nevents.go = {{ when.turn = 3, order = {{ units = 'tank', attack = 'east' }} }}"
    );
    for player in OBEDIENT {
        let (_, game) = track(&toml, player, 1);
        assert_eq!(game.state().owner(hex("12,1")), Some(Side::First), "{player}");
    }
}

#[test]
fn the_computer_takes_only_choices_that_it_can_afford_and_that_have_weight() {
    let toml = format!(
        "{FIELD}events.offer.ask = {{ to = 'axis', text = '?', choices = [
           {{ id = 'never', text = 'A', weight = 0 }}, {{ id = 'dear', text = 'B', cost = 9 }}, {{ id = 'fine', text = 'C' }},
         ] }}"
    );
    for player in OBEDIENT {
        assert!(track(&toml, player, 1).1.state().has_chosen(&"fine".parse().unwrap()), "{player}");
    }
}

#[test]
fn hidden_events_and_enemy_orders_change_no_decision() {
    // The picket never leaves the far corner, where the Axis does not look.
    let secrets = [
        "orders.picket.wait = true",
        "orders.picket.hold = '17,9'
         objectives.raid = { side = 'allies', text = 'Raid', when.captured = '12,1', prestige = 0 }
         events.trap = { when.captured = '12,1', prestige.axis = -99, change.last_turn = 2 }
         events.briefing = { when = { turn = 2, chance = 60 }, say = { to = 'allies', text = 'Wait.' } }
         events.dig = { when.turn = 3, change = { unit = 'picket', entrenchment = 5 } }
         events.rethink = { when.turn = 4, order = { units = 'picket', wait = true } }",
    ];
    let field = FIELD.replace("'12,1', nation = 'france'", "'12,1', nation = 'germany'");
    for player in OBEDIENT.into_iter().chain([Player::Random]) {
        let [plain, secret] = secrets.map(|more| {
            let scenario = testing::scenario(&grid(), &format!("{field}{more}"));
            let mut orders: Vec<Order> = Vec::new();
            let mut has_seen_enemy = false;
            play(&scenario, [player, Player::Greedy], 3, |view: &View, order| {
                if view.side() == Side::First {
                    has_seen_enemy |= view.unit(UnitId(3)).is_some();
                    orders.extend(Some(order.clone()).filter(|_| !has_seen_enemy));
                }
            });
            orders
        });
        assert!(plain.len() > 5, "{player}: {plain:?}");
        assert_eq!(plain, secret, "{player}");
    }
}
