//! The events of the systems beyond the classic one are read back as they were written.

use super::*;

#[test]
fn a_game_with_command_loads_verifies_and_goes_on_the_same() {
    let scenario = testing::scenario(
        "C.......C\n.........\n.........",
        &format!("systems = ['command']\nstacking = 4\n{SKIRMISH}"),
    );
    let mut whole = Record::begin(scenario, SaveHeader { seed: 1, players: [Player::Greedy; 2] });
    give(&mut whole, "form 1 2; assault 1 3,1; end");
    let mut resumed = open(whole.to_text()).unwrap().record;
    assert_same(resumed.game(), whole.game());
    play_on(&mut whole, usize::MAX);
    play_on(&mut resumed, usize::MAX);
    assert_eq!(resumed.entries(), whole.entries());
    verify(&open(whole.to_text()).unwrap().record).unwrap();
}
