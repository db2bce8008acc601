//! The navy's screens.

use super::*;
use crate::game::rules::navy::MissionStage;
use crate::game::{Side, UnitId};

/// Units 1 to 9 are a division at Home, 10 and 11 are steamers, 12 a damaged destroyer and 13 another out at sea.
pub fn harbour() -> TestPlayer {
    let battalion =
        |n| format!("{{ type = 'german_infantry', hex = '2,2', name = 'Bn {n}', formation = 'r{}' }},", (n + 2) / 3);
    let toml = format!(
        "systems = ['navy', 'logistics']\nstacking = 20
         units = [{}
           {{ type = 'troopship', nation = 'germany', hex = '3,2', name = 'Anna' }},
           {{ type = 'troopship', nation = 'germany', hex = '3,2', name = 'Berta' }},
           {{ type = 'german_destroyer', hex = '3,1', name = 'Wespe', damage = ['knot', 'flooding'] }},
           {{ type = 'german_destroyer', hex = '9,0', name = 'Biene', damage = ['gun_mount'] }},
           {{ type = 'supply_depot', nation = 'germany', hex = '1,2' }},
           {{ type = 'supply_depot', nation = 'germany', hex = '14,2', stock.supply = 10 }},
           {{ type = 'pillbox', nation = 'france', hex = '17,0' }},
         ]
         places = [
           {{ hex = '2,2', name = 'Home', nation = 'germany', level = 2, yard = 3 }},
           {{ hex = '13,2', name = 'Away', nation = 'germany' }},
         ]
         formations.division.name = 'Sea Division'
         formations.r1 = {{ name = 'Red', parent = 'division' }}
         formations.r2 = {{ name = 'White', parent = 'division' }}
         formations.r3 = {{ name = 'Blue', parent = 'division' }}
         unit_types.troopship = {{ displacement = 3000, movement = 5 }}
         unit_types.german_destroyer = {{ displacement = 2400, movement = 7 }}
         unit_types.german_infantry.men = 500",
        (1..=9).map(battalion).collect::<String>()
    );
    let grid = "...~~~~~~~~~~...~.\n...~~~~~~~~~~...~~\n..P~~~~~~~~~~P..~~\n...~~~~~~~~~~...~~\n...~~~~~~~~~~...~~";
    TestPlayer::solo(testing::scenario(grid, &toml))
}

impl TestPlayer {
    fn sail_on(&mut self, turns: usize) -> &mut Self {
        for _ in 0..turns {
            self.order("end").settle();
        }
        self
    }
}

#[test]
fn a_division_is_shipped_in_two_trips_with_five_keys() {
    let mut player = harbour();
    player.point(2, 2).press("F").sees("9 units").sees("2,250 t").sees("Sea Division");
    player.press("<Enter>").sees("2,400 t").press("<Enter>").sees("Away").sees("turn 7, 7 Jun");
    player
        .press("<Enter>")
        .sees("in 2 trips")
        .sees("Trip 2")
        .sees("part of White")
        .sees("1,000 t of 1,200 t")
        .gave(&[]);
    player.press("<Enter>").gave(&["transfer 1-9 10-11 2,2 13,2"]).sees("━");
    player.sail_on(3).press("M").sees("returning").sees("8 of 9 ashore").sees("Trip 2").press("<Esc>");
    player.sail_on(6).does_not_see("━").press("M").sees("completed").sees("9 of 9 ashore");
    assert!((1..=9).all(|id| player.unit(id).hex() == "13,2".parse().ok()));
}

#[test]
fn troops_escorts_waypoints_and_conduct_are_the_players_choice() {
    let mut player = harbour();
    player
        .point(2, 2)
        .press("F <Enter>")
        .sees("Mark some troops")
        .find("White")
        .press(" <Enter>")
        .find("Biene")
        .press(" <Enter>");
    player.point(7, 4).sees("sail by 7,4").press("<Enter>").point(14, 2).sees("not on the coast").press("<Enter>");
    player.point(13, 0).press("<Enter><Right>r").sees("evade").sees("of their own").press("<Enter>");
    player.gave(&["transfer 4-6 10,13 2,2 7,4 13,0 evade apart"]);
}

#[test]
fn a_mission_is_changed_and_cancelled_from_its_screen() {
    let mut player = harbour();
    player
        .order("transfer f2 10 2,2 13,2")
        .press("M<Left>")
        .sees("halt")
        .press("c<Enter>")
        .find("Berta")
        .press(" <Enter><Enter><Enter>");
    player.press("Mx").sees("x again").press("x").sees("cancelled");
    let change = "mission 1 troops 1-3 ships 10-11 route 2,2 13,2 halt rejoin";
    player.gave(&["transfer f2 10 2,2 13,2", "mission 1 halt", change, "cancel 1"]);
    assert_eq!(player.record().game().state().missions(Side::First)[0].stage, MissionStage::Cancelled);
}

#[test]
fn a_supply_run_shows_its_load_before_it_is_confirmed() {
    let mut player = harbour();
    player
        .point(2, 2)
        .press("V<Enter><Enter>")
        .sees("Supply: Home to Away")
        .sees("then every 4 turns")
        .sees("supply, ");
    player.press("<Enter>").gave(&["supply 10 2,2 13,2"]);
}

#[test]
fn a_ships_sheet_tells_each_damage_and_where_and_when_it_is_mended() {
    let mut player = harbour();
    player.point(3, 1).sees("20% flooded").press("i").sees("it makes 5 of 7").sees("Lost knot").sees("-1 move");
    // The yard's 300 a day pump it out in 7 days, and with the port's 200 finish the knot a day later.
    player.sees("mended at Home").sees("turn 7, 7 Jun").sees("turn 8, 8 Jun").sees("all but 1 job");
}

#[test]
fn the_dockyard_shows_the_queue_sets_priorities_and_sends_a_ship_in() {
    let mut player = harbour();
    player.press("Y").sees("500 points a turn").sees("Flooding").sees("turn 8").press("<Right>").sees("high");
    player.find("Biene").sees("Where Biene can be mended").press("g");
    assert_eq!(player.orders()[0], "repair 12 high");
    assert!(player.unit(13).hex().unwrap().distance("2,2".parse().unwrap()) <= 1);
    assert_eq!(player.record().game().state().ship_condition(UnitId(12)).hits.len(), 2);
}

#[test]
fn without_the_system_the_keys_say_so() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    for key in ["F", "V", "M", "Y"] {
        player.press(key).sees("without the navy system");
    }
}

#[test]
fn no_run_of_keys_breaks_the_navys_screens() {
    let keys = [
        "F",
        "V",
        "M",
        "Y",
        " ",
        "c",
        "x",
        "g",
        "r",
        "z",
        "<Enter>",
        "<Enter>",
        "<Enter>",
        "<Esc>",
        "<Tab>",
        "<Backspace>",
        "<Down>",
        "<Up>",
        "<Right>",
        "<Left>",
        "<End>",
        "<PageDown>",
    ];
    let mut player = harbour();
    let mut dice = crate::dice::Dice::new(3);
    for step in 0..500 {
        if !matches!(player.app.stage, super::AppStage::Battle(_)) {
            player = harbour();
        }
        if step % 50 == 49 {
            player.press("<Esc><Esc><Esc><Esc>").order("end").settle();
        }
        player.size = if step % 7 == 0 { (120, 40) } else { (80, 24) };
        assert!(!player.press(dice.pick(&keys).unwrap()).text().contains("lost unit"));
    }
}
