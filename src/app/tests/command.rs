//! The screens of the command system.

use super::*;

/// Units 1 to 4 in one hex: two regiments of a brigade, the first with the 52% of the manual. Unit 5 is the enemy.
pub fn stacks(enemy: &str) -> Arc<Scenario> {
    let battalion = |name, formation| {
        format!("{{ type = 'german_infantry', hex = '1,2', name = '{name}', formation = '{formation}' }},")
    };
    let own = [("Anton", "first"), ("Berta", "first"), ("Caesar", "second"), ("Dora", "second")]
        .map(|(name, of)| battalion(name, of));
    let more = "systems = ['command']\nstacking = 9\nrules.command.breakthrough.push = 5
        commanders.chief = { name = 'Oshima', ability = 'above_average' }
        commanders.spare = { name = 'Tatsumi', ability = 'gifted', nation = 'germany' }
        formations.brigade = { name = '9th Brigade', commander = 'chief' }
        formations.first = { name = '11th Regiment', parent = 'brigade' }
        formations.second = { name = '21st Regiment', parent = 'brigade' }
        rules.command.battle.breaking_morale = 0";
    field(&[&own.concat(), &format!("{{ type = 'french_infantry', hex = '{enemy}' }},").repeat(2), LURKER], more)
}

#[test]
fn a_stack_is_one_counter_that_marches_splits_and_is_skipped_as_one() {
    let mut player = TestPlayer::hot_seat(stacks("12,2"));
    player.sees("9BD•3k").press("n").sees("3,200 men in 4");
    player.press("<Right>").sees("march to 2,2").press("<Enter>").gave(&["march 1 2 3 4 2,2"]);
    let mut player = TestPlayer::hot_seat(stacks("12,2"));
    player.press("nJ").sees("Split the stack").choose("21st Regiment").sees("1,600 men in 2");
    player.press("<Down><Enter>").sees("11R•2k").sees("21r 2k").press("n ").sees("No unit has anything left");
    player.gave(&["march 3 4 1,3", "skip 1", "skip 2"]);
}

#[test]
fn an_assault_is_estimated_between_keys_and_then_fought_reported_and_left() {
    let mut player = TestPlayer::hot_seat(stacks("2,2"));
    player.press("n<Right>").sees("plan an assault");
    player.send(&Input::Key(Key::Enter));
    player
        .sees("Assault on 2,2")
        .sees("3,200 men, penalty 52%")
        .settle()
        .sees("400 trials")
        .sees("to take it")
        .sees("±");
    // A change of plan is answered before any trial is fought.
    player.find("21st Reg").send(&Input::Key(Key::Char(' ')));
    assert!(player.app.next_tick().is_some());
    player.sees("1,600 men, penalty 32%").sees("Fighting trial battles").press("<Enter>").gave(&["assault f2 2,2"]);
    player.sees("╳").press("e<Enter>").press("<Enter><Enter>").settle();
    player.sees("Battle for 2,2").sees("4 hours fought").sees("to hold it").sees("men lost sup mor fat");
    player
        .press("<End>")
        .sees("kills")
        .press("w")
        .sees("Withdraw from the battle")
        .press("<Enter>")
        .sees("is abandoned to Axis");
}

#[test]
fn the_order_of_battle_shows_a_change_before_it_is_confirmed() {
    let mut player = TestPlayer::hot_seat(stacks("12,2"));
    player.press("O").sees("Oshima").sees("1,600   32%   52%").find("11th Regiment").press("c");
    player.sees("Tatsumi").sees("32% →   2%").sees("52% →  37%").gave(&[]).press("<Enter>").gave(&["appoint f2 c2"]);
    player
        .sees("after 1 change")
        .sees("1,600    2%   22%")
        .press("u")
        .gave(&[])
        .sees("Order of battle")
        .does_not_see("Tatsumi");
    player.find("Anton").press("  f").sees("the 2 marked").sees("fatigue to 2 units").press("<Enter>");
    player.press("rwing<Enter>").gave(&["form 1 2 c2", "rename f4 Wing"]).sees("Wing");
    player.find("21st Regiment").press("<Enter>").sees("1,600 men in 2");
}

#[test]
fn without_stacks_neighbours_assault_together_and_a_recruit_is_offered_a_formation() {
    let units = "{ type = 'german_infantry', hex = '2,2', formation = 'a' }, { type = 'german_infantry', hex = '2,3', formation = 'a' },";
    let more = "systems = ['command']\nformations = { a.name = 'Alpha', b = { name = 'Bravo', nation = 'germany' } }";
    let mut player = TestPlayer::hot_seat(field(&[units, PICKET, LURKER], more));
    player.press("nG").sees("Alpha: Enter marches").press("<Esc>nt").sees("A assault").press("A<Enter>");
    player.order("buy german_infantry 0,0").sees("A formation for").choose("Bravo");
    player.gave(&["assault f1 3,2", "buy german_infantry 0,0", "assign 5 f2"]);
}

#[test]
fn no_key_on_these_screens_causes_a_panic() {
    let mut dice = crate::dice::Dice::new(5);
    let keys: Vec<Key> = "AOCEGJnfmcdrxwau e".chars().map(Key::Char).chain(NAMED_KEYS).chain([Key::Enter; 5]).collect();
    let mut player = TestPlayer::hot_seat(stacks("2,2"));
    for step in 0..1200 {
        player.send(&Input::Key(*dice.pick(&keys).unwrap()));
        player.app.tick();
        if !matches!(player.app.stage, AppStage::Battle(_)) {
            player = TestPlayer::hot_seat(stacks("2,2"));
        }
        if step % 4 == 0 {
            player.size = *dice.pick(&[(80, 24), (80, 24), (81, 25), (140, 40)]).unwrap();
            assert!(!player.text().trim().is_empty());
        }
    }
}
