use super::*;
use crate::game::rules::classic::movement::Reach;

const TYPES: [&str; 11] = [
    "tracked",
    "half_tracked",
    "wheeled",
    "leg",
    "towed",
    "all_terrain",
    "naval",
    "air",
    "amphibious_tracked",
    "amphibious_all_terrain",
    "mountain",
];

/// The terrains that share a row, `=` being a road over a mountain, then the costs in the order of `TYPES`.
const COSTS: &str = "
    =C  1      1      1/2/2  1      1  1      X  1  1      1      1
    .A  1/2/1  1/3/2  2/3/2  1      1  1/2/2  X  1  1/2/1  1/2/2  1
    f   2/3/2  2/3/2  4/A/A  2      1  3/4/4  X  1  2/3/2  3/4/4  2
    b   4/A/A  A      A      2      1  3/A/3  X  1  4/A/A  3/A/3  2
    hD  2/3/2  2/4/3  4/A/A  2      1  3/A/3  X  1  2/3/2  3/A/3  1
    M   A      A      A      A      A  A      X  1  A      A      2
    d   1      1      3      2      1  2      X  1  1      2      2
    s   4/X/2  4/X/2  A/X/3  2/A/1  X  A/X/3  X  1  4/X/2  A/X/3  2/A/1
    ~-  X      X      X      X      X  X      1  1  A      A      X
    r   A/X/2  A/X/2  A/X/3  A/A/2  A  A/X/2  X  1  2      2      A/A/2
    F   1/2/1  1/2/1  2/4/3  1      1  1/3/2  X  1  1/2/1  1/3/2  1
    PH  1      1      1/2/2  1      1  1      1  1  1      1      1
    E   X      X      X      X      X  X      X  1  X      X      X
    x   X      X      X      X      X  X      X  X  X      X      X";

/// Each type steps into each terrain in a lane of its own, and the fuel that it burns is the cost.
#[test]
fn the_movement_table() {
    let rows = COSTS.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let rows: Vec<_> = rows.flat_map(|row| row[0].chars().map(move |terrain| (terrain, row[1..].to_vec()))).collect();
    let lane = |(terrain, _): &(char, _)| format!("{}/{}/", format!(".{terrain}x").repeat(11), "xxx".repeat(11));
    let mut lanes = field(&rows.iter().map(lane).collect::<String>().replace('=', "M"));
    for moves_as in TYPES {
        lanes = lanes
            .types(&format!("by_{moves_as} = {{ based_on = 'tank', movement = 9, movement_type = '{moves_as}' }}"));
    }
    let cases = || rows.iter().enumerate().flat_map(|(row, costs)| (0..11).map(move |column| (2 * row, column, costs)));
    for (row, column, _) in cases() {
        lanes = lanes.axis(&format!("by_{} {},{row}", TYPES[column], 3 * column));
    }
    let roads: String = (0..11).map(|column| format!("'{},0 {},0',", 3 * column, 3 * column + 1)).collect();
    lanes = lanes.with(&format!("map.roads = [{roads}]\nrules.movement.frozen_fuel_factor = 1"));

    for (index, ground) in ["dry", "muddy", "frozen"].into_iter().enumerate() {
        let mut game = lanes.clone().weather("clear", ground).start();
        for ((row, column, (terrain, costs)), unit) in cases().zip(1..) {
            let paid = match game.give(&format!("move {unit} {},{row}", 3 * column + 1).parse().unwrap()) {
                Ok(_) if stocks(&game, unit).0 == 40 - 9 => "A".into(),
                Ok(_) => (40 - stocks(&game, unit).0).to_string(),
                Err(Refusal::Impassable { .. }) => "X".into(),
                Err(other) => other.to_string(),
            };
            let expected = costs[column].split('/').cycle().nth(index).unwrap();
            assert_eq!(paid, expected, "{} into {ground} {terrain}", TYPES[column]);
        }
    }
}

#[test]
fn a_move_is_limited_by_points_and_by_fuel() {
    let mut game = field(".f......./xxxxxxxxx/.........").axis("tank 0,0; tank 0,2 fuel=2; tank 8,2 fuel=0").start();
    assert_eq!(game.refusal("move 1 6,0"), Refusal::OutOfReach(hex("6,0")));
    assert_eq!(game.refusal("move 2 3,2"), Refusal::OutOfReach(hex("3,2")));
    assert_eq!(game.refusal("move 3 7,2"), Refusal::NoFuel);
    game.play("move 1 5,0; move 2 2,2");
    assert_eq!((stocks(&game, 1).0, stocks(&game, 2).0), (34, 0));
}

#[test]
fn frost_doubles_fuel_for_ground_units_only() {
    let frozen = field("........./~~~~~~~~~").weather("clear", "frozen");
    let mut game = frozen.axis("tank 0,0 fuel=7; fighter 0,0; destroyer 0,1").start();
    assert_eq!(game.refusal("move 1 4,0"), Refusal::OutOfReach(hex("4,0")));
    game.play("move 1 3,0; move 2 5,0; move 3 5,1");
    assert_eq!([1, 2, 3].map(|unit| stocks(&game, unit).0), [1, 35, 35]);
}

#[test]
fn a_whole_move_hex_is_entered_only_as_the_first_and_last_step() {
    let mut game = field("..M..").axis("tank 0,0; tank 3,0").start();
    assert_eq!(game.refusal("move 1 2,0"), Refusal::OutOfReach(hex("2,0")));
    assert_eq!(game.refusal("move 2 1,0"), Refusal::OutOfReach(hex("1,0")));
    game.play("move 2 2,0");
}

#[test]
fn a_road_helps_only_along_its_length_and_bridges_rivers() {
    let mut game = field("..r../..f..").with("map.roads = ['0,0 1,0 2,0 3,0 4,0']").axis("tank 0,0; tank 2,1").start();
    game.play("move 1 4,0; move 2 2,0");
    assert_eq!((stocks(&game, 1).0, stocks(&game, 2).0), (36, 38), "the second goes round by the road");

    let mut game = field(".r.").with("map.roads = ['1,0 2,0']").axis("tank 0,0").start();
    game.play("move 1 1,0");
    assert_eq!(stocks(&game, 1).0, 34, "from the bank, a bridge hex is a river");
}

#[test]
fn dismounted_bridging_troops_carry_friends_over_a_river() {
    let river =
        field("..r..").types("pontoons = { based_on = 'infantry', traits = ['bridging', 'organic_transport'] }");
    let mut game = river.clone().axis("tank 0,0; pontoons 2,0 transport='land_transport'").start();
    game.play("mount 2");
    assert_eq!(game.refusal("move 1 4,0"), Refusal::OutOfReach(hex("4,0")));
    game.play("dismount 2; move 1 4,0");
    assert_eq!(stocks(&game, 1).0, 36);
    assert_eq!(river.axis("tank 0,0; infantry 2,0").start().refusal("move 1 4,0"), Refusal::OutOfReach(hex("4,0")));
}

#[test]
fn units_pass_through_friends_but_stop_only_where_there_is_room() {
    let mut game = field("....").axis("tank 0,0; infantry 1,0; fighter 2,0; fortification 3,0").start();
    assert_eq!(game.refusal("move 1 1,0"), Refusal::Occupied(hex("1,0")));
    assert_eq!(game.refusal("move 1 0,0"), Refusal::AlreadyThere(hex("0,0")));
    assert_eq!(game.refusal("move 4 2,0"), Refusal::Immobile);
    game.play("move 1 2,0");
    assert_eq!(game.state().units_at(hex("2,0")).count(), 2);
}

#[test]
fn a_higher_stacking_limit_holds_that_many_friends_and_no_enemy() {
    let stacked = field(".....").with("stacking = 2").with(LETHAL).types("tank.initiative = 9");
    let mut game = stacked.axis("tank 0,0; tank 0,0; tank 1,0").allies("infantry 3,0 strength=4; infantry 3,0").start();
    game.play("move 1 1,0");
    assert_eq!(game.refusal("move 2 1,0"), Refusal::Occupied(hex("1,0")));
    assert_eq!(fight(&mut game, "move 3 2,0; attack 3 3,0").defender, UnitId(5), "the strongest defends");
    assert_eq!(game.refusal("move 2 3,0"), Refusal::Occupied(hex("3,0")));
    game.play("move 2 2,0");
}

#[test]
fn a_zone_of_control_ends_a_move_in_its_own_layer() {
    // The enemy on 2,1 touches 1,0, 2,0 and 3,0.
    let lane = field("....../xx.xxx");
    for (mover, enemy, farthest) in
        [("tank", "tank", 1), ("fighter", "fighter", 1), ("tank", "fighter", 5), ("fighter", "tank", 5)]
    {
        let game = lane.clone().axis(&format!("{mover} 0,0")).allies(&format!("{enemy} 2,1")).start();
        let reach = Reach::of(game.view(AXIS), game.unit_by_number(1));
        assert_eq!(reach.destinations().last().unwrap().col, farthest, "{mover} past {enemy}");
    }

    let mut game = lane.axis("tank 1,0; tank 3,0").allies("tank 2,1").start();
    game.play("move 2 5,0");
    assert_eq!(game.refusal("move 1 3,0"), Refusal::OutOfReach(hex("3,0")));
    game.play("move 1 2,0");
}

#[test]
fn an_unspotted_enemy_has_no_zone() {
    let mut game = field("......./xxxx.xx").types("tank.spotting = 1").axis("tank 0,0").allies("tank 4,1").start();
    game.play("move 1 6,0");
    assert_eq!(place_of(&game, 1), "6,0");
}
