//! Logistics, as the screens explain it.

use super::*;

/// A road east. The garrison, unit 3, is 5 points from its headquarters, which is 1 from its store.
fn road(more: &str) -> TestPlayer {
    let toml = format!(
        "systems = ['logistics']
         turns = 30
         units = [
           {{ type = 'supply_head', nation = 'germany', hex = '0,0', name = 'Railhead' }},
           {{ type = 'division_hq', nation = 'germany', hex = '1,0', name = 'Staff' }},
           {{ type = 'german_infantry', hex = '6,0', name = 'Garrison', ammo = 0, strength = 4, quality = 4 }},
           {{ type = 'supply_head', nation = 'france', hex = '19,0' }},
           {more}
         ]
         unit_types.german_infantry.ammo = 8
         sides.axis = {{ edges = ['west'], front = ['0,0 14,0'] }}
         sides.allies = {{ edges = ['east'], front = ['15,0 19,0'] }}"
    );
    TestPlayer::hot_seat(testing::scenario(&".".repeat(20), &toml))
}

impl TestPlayer {
    /// Ends both half-turns of a hot-seat game, and stops at the first side's next screen.
    pub(super) fn pass_turn(&mut self) -> &mut Self {
        self.order("end").settle().press("<Enter>").settle();
        while !self.text().contains("? help") || self.text().contains("to the battle") {
            self.press("<Enter>").settle();
        }
        self.order("end").settle().press("<Enter>").settle()
    }
}

#[test]
fn one_key_shows_a_units_chain_from_source_to_amount() {
    // It asks for half of 8, and the normal band lets 75% through.
    let mut player = road("");
    player.point(6, 0).does_not_see("Railhead").press("s");
    player.sees("Railhead").sees("Normal 100%").sees("Staff").sees("Normal 75%, 5 mp").sees("3 due");
    player.press("s").does_not_see("Railhead").press("L").sees("in convoys").sees("Railhead").sees("Garrison");
}

#[test]
fn moving_a_headquarters_shows_who_would_drop_out_and_ending_the_turn_warns() {
    let mut player = road("{ type = 'german_infantry', hex = '11,0', name = 'Outpost' }");
    player.order("move 5 12,0").press("<Esc>e").sees("Outpost will be isolated").press("<Esc>");

    let mut player = road("{ type = 'german_infantry', hex = '11,0', name = 'Outpost' }");
    player.order("move 2 2,0").order("move 5 12,0").pass_turn();
    player.point(2, 0).press("<Enter>s<Right>").sees("Nobody drops out");
    player.press("<Left><Left>").sees("Supply from here").sees("Outpost").sees("isolated");
}

#[test]
fn a_pocket_is_reported_counted_down_and_relieved() {
    // The raider stands between the garrison and its headquarters.
    let mut player = road("{ type = 'french_infantry', hex = '4,0', name = 'Raider' }");
    player.pass_turn().sees("Supply report, turn 2").sees("Garrison is isolated");
    // Flagged on turn 1, it is first checked on turn 5: attrition 4 x 3%; surrender 100 - 20 - 40, or 3 more.
    player.sees("turn 5").sees("12%").sees("40%").press("<Enter>l").sees("isolated").press("<Esc>");
    player.point(6, 0).press("s").sees("isolated, grace 3").sees("cut");

    player.order("end").settle().press("<Enter>").settle().press("<Enter>").order("disband 5");
    player.order("end").settle().press("<Enter>").settle().press("<Enter>");
    player.order("move 2 4,0").pass_turn().sees("Garrison is relieved");
}

#[test]
fn the_keys_give_the_service_orders() {
    let mut player = road("");
    player.point(6, 0).press("<Enter>Pr").point(1, 0).press("H").point(3, 0).press("WT");
    player.gave(&["priority 3 high", "request 3 regular", "attach 3 2", "convoy 3 3,0", "load 3"]);
}

#[test]
fn the_panel_follows_a_line_through_a_move_and_its_undoing() {
    let mut player = road("");
    let summary = |player: &mut TestPlayer| {
        let text = player.point(6, 0).text();
        text.lines().find_map(|line| Some(line.split_once("supply  ")?.1.trim().to_lowercase())).expect(&text)
    };
    // The garrison is in the normal band, and in the close one when its headquarters is a hex away.
    assert!(summary(&mut player).starts_with("normal"));
    player.order("move 2 5,0").press("<Esc>");
    assert!(summary(&mut player).starts_with("close"));
    player.press("u<Esc>").gave(&[]);
    assert!(summary(&mut player).starts_with("normal"));
}
