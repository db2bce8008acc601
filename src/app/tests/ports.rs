//! Moving and assaulting where there are ships in port.

use super::*;

fn port(units: &str, more: &str) -> TestPlayer {
    let toml = format!(
        "places = [{{ hex = '2,0', name = 'Quay', nation = 'france' }}]
         units = [{units} {{ type = 'german_destroyer', nation = 'france', hex = '2,0' }}]
         {more}"
    );
    TestPlayer::solo(testing::scenario("..P~~\n...~~", &toml))
}

const TROOPS: &str = "{ type = 'german_infantry', hex = '1,0' },";

#[test]
fn enter_on_a_port_with_only_ships_in_it_moves_there_and_says_what_becomes_of_them() {
    let mut player = port(TROOPS, "");
    player.point(1, 0).press("<Enter>").point(2, 0).sees("move to Quay").sees("Ships there must put to");
    player.press("<Enter>").gave(&["move 1 2,0"]);
}

#[test]
fn a_strong_ship_does_not_hide_a_weak_garrison_from_the_assault_key() {
    let units = format!("{TROOPS} {{ type = 'french_infantry', hex = '2,0', strength = 3 }},");
    let mut player = port(&units, "systems = ['command']\nstacking = 4");
    player.point(2, 0).press("A<Enter>").gave(&["assault 1 2,0"]);
}
