//! What the screens say of supply, battles, retreats and victory agrees with the position.

use super::*;

#[test]
fn a_headquarters_with_a_depot_is_not_said_to_have_no_store() {
    let toml = "systems = ['logistics']
        sides.axis = { edges = ['west'], front = ['0,0 6,0'] }
        units = [
          { type = 'supply_depot', nation = 'germany', hex = '0,0', name = 'Magazine' },
          { type = 'division_hq', nation = 'germany', hex = '1,0', name = 'Staff' },
          { type = 'panzer_3e', hex = '2,0' },
          { type = 'french_infantry', hex = '9,0' },
        ]";
    let mut player = TestPlayer::solo(testing::scenario("..........", toml));
    player.press("L").sees("100% Magazine").does_not_see("no store to draw on").sees("No store holds fuel");
    player.size = (120, 60);
    player.press("<Esc>").point(2, 0).press("i").does_not_see("no store to draw on").sees("No store holds fuel");
}

#[test]
fn a_battle_that_is_all_but_won_is_not_called_balanced() {
    let toml = "systems = ['command']
        stacking = 4
        units = [
          { type = 'german_infantry', hex = '0,0' },
          { type = 'german_infantry', hex = '0,0' },
          { type = 'german_infantry', hex = '0,0' },
          { type = 'french_reservists', hex = '1,0', strength = 2 },
        ]";
    let mut player = TestPlayer::solo(testing::scenario("....", toml));
    player.order("assault 1 2 3 1,0").press("C").settle();
    player.sees("to take it").does_not_see("in the balance").sees("ground gained");
}

#[test]
fn a_retreat_out_of_sight_is_reported() {
    // Every shot suppresses, and the attacker sees only the next hex.
    let toml = "units = [{ type = 'panzer_3e', hex = '0,0' }, { type = 'french_infantry', hex = '1,0', strength = 3 }]
        rules.fire = { normal = { suppress = 0, kill = 200 }, floor = 0 }
        unit_types.panzer_3e.spotting = 1
        unit_types.french_infantry = { name = 'Picket', attack = { hard = 0 } }";
    let mut player = TestPlayer::solo(testing::scenario("....", toml));
    // The first key closes the warning that nothing can be killed.
    player.press("<Enter>").order("attack 1 1,0");
    assert_eq!(player.unit(2).hex(), "2,0".parse().ok());
    player.press("c").sees("Picket retreats out of sight");
}

#[test]
fn each_victory_term_shows_how_far_it_has_got() {
    // Every shot kills, and the enemy cannot answer.
    let toml = "units = [
          { type = 'panzer_3e', hex = '0,0', strength = 5, tag = 'spearhead' },
          { type = 'french_infantry', hex = '1,0', tag = 'pocket' },
          { type = 'french_infantry', hex = '7,0', tag = 'pocket' },
        ]
        places = [{ hex = '0,0', nation = 'germany', objective = true }, { hex = '7,0', nation = 'france', objective = true }]
        victory = [
          { side = 'axis', damage = { tag = 'pocket', percent = 60 }, all_objectives = true },
          { side = 'axis', destroy = { tag = 'pocket' }, preserve = { tag = 'spearhead' } },
        ]
        rules.fire = { normal = { suppress = 0, kill = 0 }, floor = 0 }
        unit_types.french_infantry.attack.hard = 0";
    let mut player = TestPlayer::solo(testing::scenario("C......C", toml));
    player.size = (160, 40);
    // Five points of twenty are a quarter.
    player.order("attack 1 1,0").press("o");
    player.sees("25% of 60%").sees("1 of 2 objectives").sees("0 of 2 destroyed").sees("1 of 1 in being");
}

#[test]
fn the_log_of_a_campaign_starts_afresh_with_each_battle() {
    let mut player = campaign::campaign(SOLO);
    player.press("<Enter><Enter><Enter>e").order("move 1 3,0").press("c").sees("Prize falls");
    player.press("<Esc>").order("end").press("<Enter><Up><Up><Enter>").sees("Battle 2");
    player.press("<Enter><Enter><Enter>c").sees("Combat log").does_not_see("Prize falls");
    player.reload().press("<Enter><Enter><Enter>c").sees("Combat log").does_not_see("Prize falls");
}
