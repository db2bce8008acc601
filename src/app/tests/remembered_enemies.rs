//! Routes go round the hexes where enemies were last seen, and the player is asked when they cannot.

use super::*;

/// On turn 2 of a game for two. The scout, unit 2, has seen Picket on 4,0 and has been disbanded since.
/// The tank, unit 1, is on 0,0 and sees only one hex.
fn after_scouting(grid: &str, more_units: &str) -> TestPlayer {
    let toml = format!(
        "units = [
           {{ type = 'panzer_3e', hex = '0,0' }},
           {{ type = 'german_infantry', hex = '3,0' }},
           {{ type = 'french_infantry', hex = '4,0' }},
           {more_units}
         ]
         weather.zone = 'desert'
         unit_types.panzer_3e = {{ movement = 8, spotting = 1 }}
         unit_types.french_infantry.name = 'Picket'"
    );
    let mut player = TestPlayer::hot_seat(testing::scenario(grid, &toml));
    player.order("disband 2").pass_turn().sees("inf?");
    player
}

#[test]
fn a_move_goes_round_the_hex_where_an_enemy_was_last_seen() {
    let mut player = after_scouting("........\n........", "");
    player.press("<Tab>").point(6, 0).press("<Enter>").does_not_see("ambushed");
    assert_eq!(player.unit(1).hex(), "6,0".parse().ok());
}

#[test]
fn a_move_that_cannot_go_round_warns_and_asks() {
    let mut player = after_scouting("........", "");
    let before = player.orders();
    player.press("<Tab>").point(6, 0).sees("Picket was last seen");
    player.press("<Enter>").sees("Risk an ambush?").press("<Esc>");
    assert_eq!(player.orders(), before);
    player.press("<Enter><Enter>").sees("ambushed");
}

#[test]
fn an_attack_that_must_pass_a_remembered_enemy_warns_and_asks() {
    let beyond = "{ type = 'french_reservists', hex = '7,0' }, { type = 'bunker', nation = 'germany', hex = '8,0' }";
    let mut player = after_scouting(".........", beyond);
    let before = player.orders();
    player.point(0, 0).press("<Enter>t").sees("Picket was last seen").sees("ambush");
    player.press("<Enter>").sees("Risk an ambush?").press("<Esc>");
    assert_eq!(player.orders(), before);
    // Having backed out, the player's next order is not followed by the attack.
    player.order("move 1 1,0");
    assert_eq!(player.orders().len(), before.len() + 1);
}

#[test]
fn a_standing_march_stops_short_of_a_remembered_enemy() {
    let mut player = after_scouting("............", "");
    player.order("goto 1 11,0").does_not_see("ambushed");
    assert_eq!(player.unit(1).hex(), "3,0".parse().ok());
}
