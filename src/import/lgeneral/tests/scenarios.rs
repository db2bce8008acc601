//! Delayed units, draws and terrain with errors are read as LGeneral reads them.

use super::*;
use crate::ai::new_bot;
use crate::game::{Order, Side, UnitId};
use crate::player::Player;
use crate::save::{Record, SaveHeader};

/// Unit 6. LGeneral ignores the position of a delayed unit.
const DELAYED: &str = "unit { id = 1 nation = north x = 3 y = 1 delay = 1 }";

#[test]
fn delayed_units_are_left_out_where_the_players_can_buy() {
    let (lea, notes) = lea("[more]", DELAYED);
    assert_eq!(lea.units.len(), 5);
    assert!(notes.not_carried_over.iter().any(|what| what.contains("--no-purchases")));
}

#[test]
fn with_purchases_turned_off_delayed_units_are_kept_and_nothing_is_for_sale() {
    let source = folder_of(&game(&SCENARIO.replace("[more]", DELAYED)));
    let options = crate::import::ImportOptions { no_purchases: true, ..Default::default() };
    let imported = crate::import::convert(source.path(), &options).unwrap();
    let delayed = &imported.battles[0].def.units[5];
    assert_eq!((delayed.hex, delayed.arrives), (None, Some(2)));
    assert!(imported.data[0].unit_types.values().all(|kind| kind.nation.is_none()));
}

#[test]
fn without_purchases_a_delayed_unit_enters_at_a_place_that_its_side_holds() {
    let scenario = SCENARIO.replace("[more]", DELAYED).replace("prestige = (100 10 30 10)", "");
    let (lea, _) = imported(&game(&scenario), "lea_1915");
    let mut record = Record::begin(lea, SaveHeader { seed: 1, players: [Player::Human; 2] });
    let mut give = |order: &str| record.give(&order.parse().unwrap()).is_ok();
    assert!(!give("deploy 6 1,1"), "it is not due yet");
    assert!(give("end") && give("end"));
    assert!(!give("deploy 6 1,4"), "that is beside the enemy's town");
    assert!(give("deploy 6 1,1"));
    let reloaded = crate::save::from_bytes(record.to_text()).unwrap().record;
    assert_eq!(reloaded.game().unit_by_number(6).hex(), Some(Hex::new(1, 1)));
}

#[test]
fn each_computer_player_deploys_a_delayed_unit_when_it_is_due() {
    let scenario = SCENARIO.replace("[more]", DELAYED).replace("prestige = (100 10 30 10)", "");
    let (lea, _) = imported(&game(&scenario), "lea_1915");
    for player in [Player::Greedy, Player::General] {
        let mut record = Record::begin(lea.clone(), SaveHeader { seed: 1, players: [player, Player::Human] });
        let mut commander = new_bot(player, 1).unwrap();
        for _ in 0..2 {
            assert_eq!(record.game().unit_by_number(6).hex(), None);
            assert!(record.game().view(Side::Second).unit(UnitId(6)).is_none());
            record.give(&Order::End).unwrap();
        }
        while record.game().unit_by_number(6).hex().is_none() {
            let order = commander.order(record.game().view(Side::First));
            assert_ne!(order, Order::End, "{player:?} left it in reserve");
            record.give(&order).unwrap();
        }
    }
}

#[test]
fn a_condition_that_is_labelled_a_draw_is_no_victory() {
    let (lea, notes) = lea("result = minor", "result = draw");
    let winners: Vec<_> = lea.victory.iter().map(|term| term.side.as_ref().map(|side| side.as_str())).collect();
    assert_eq!(winners, [Some("red"), Some("blue")]);
    assert_warns(&notes, "cannot end in a draw");
}

#[test]
fn a_type_with_no_ammunition_has_no_attack() {
    let mut files = game(SCENARIO);
    files[3].1 = latin1(&UNITS.replace("ammo = 7", "ammo = 0"));
    let (lea, _) = imported(&files, "lea_1915");
    assert_eq!(lea.placements[0].kind.attack, Default::default());
    assert_eq!(lea.warnings.notice(), None);
}

#[test]
fn a_movement_type_with_no_costs_is_an_error_in_the_terrain_file() {
    let mut files = game(SCENARIO);
    files[2].1 = latin1(&TERRAIN.replace("leg {", "legs {"));
    assert_fails(&files, "test.tdb", line_of(TERRAIN, "terrain {"), "movement type `leg`");
}

#[test]
fn a_terrain_that_lacks_some_costs_is_named() {
    let mut files = game(SCENARIO);
    files[2].1 = latin1(&TERRAIN.replace("leg { fair = 1 rain = 2 snow = A }", "leg { rain = 2 snow = A }"));
    let (_, notes) = imported(&files, "lea_1915");
    assert_warns(&notes, "Meadow lacks costs for `leg`");
}
