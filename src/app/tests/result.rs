//! The screen that closes a battle.

use super::*;
use crate::game::Side;
use crate::ui::{Appearance, Charset, ColourDepth};

/// Hammer (8), Bolt (4) and Cannon (10) begin. In turn 2 Bolt is disbanded and Hammer takes the one objective.
fn fought() -> TestPlayer {
    let more = "turns = 3\nplaces = [{ hex = '0,0', nation = 'france', objective = true, prestige = 70 }]
        sides.axis.prestige = 500\nsides.allies.prestige = 40\nvictory = [{ side = 'axis', all_objectives = true }]";
    let grid = format!("C...............\n{}", "................\n".repeat(5));
    let mut player = TestPlayer::hot_seat(testing::scenario(&grid, &format!("units = [{ARMY}{LURKER}]\n{more}")));
    for order in ["end", "end", "disband 2", "move 1 0,0", "end", "end", "end", "end"] {
        while ["Hand over", "to the battle"].iter().any(|words| player.text().contains(words)) {
            player.press("<Enter>").settle();
        }
        player.order(order).settle();
    }
    player
}

#[test]
fn it_charts_both_sides_by_turn_when_the_battle_ends_and_when_it_is_loaded() {
    let mut player = fought();
    for _ in 0..2 {
        player.sees("Axis: minor victory").sees("18 : 10").sees(" 1 : 0").sees("570 : 40");
        player.press("<Left><Left>").sees("As turn 2 opened").sees("22 : 10").sees(" 0 : 1").sees("500 : 40");
        player.press("<Left><Left><Left><Right>").choose("replay from turn 2").sees("Order 2 of 8");
        player.press("<Esc>").sees("As turn 2 opened").reload();
    }
}

#[test]
fn without_colour_each_side_has_its_own_line_at_the_height_of_its_figure() {
    let mut player = fought();
    let text = text_of(
        &Appearance::standard(ColourDepth::None, Charset::Ascii)
            .render_checked((80, 24), |canvas| player.app.draw(canvas)),
    );
    assert!(text.contains("## Axis") && text.contains("oo Allies"), "{text}");
    // The top of the middle chart is the one objective, which the Allies hold first and the Axis last.
    let top = &text.lines().skip_while(|line| !line.contains("Objectives")).nth(1).unwrap()[28..52];
    assert!(top.starts_with("1+ooo") && top.ends_with("###"), "{text}");
}

#[test]
fn a_game_taken_over_forgets_the_rest_of_its_course() {
    let mut record = fought().record().branch(3, Side::First);
    assert_eq!(record.battle_stats().count(), 0);
    for _ in 0..4 {
        record.give(&crate::game::Order::End).unwrap();
    }
    let readings = &record.just_ended().unwrap().samples;
    let held: Vec<_> = readings.iter().map(|reading| reading.sides[Side::Second].objectives).collect();
    assert_eq!(held, [1; 4]);
}

#[test]
fn each_battle_of_a_campaign_has_its_charts_and_its_part_of_the_replay() {
    let mut player = super::campaign::campaign(SOLO);
    player.press("<Enter><Enter><Enter>e").order("move 1 3,0").order("end").sees("c charts");
    player.press("c").sees("30 : 10").does_not_see("Objectives").choose("Go back").sees("Splendid.");
    player.press("<Enter><Down><Enter><Enter><Enter><Enter>e").order("move 1 3,0").order("end");
    player.reload().press("c").choose("replay").sees("Order 5 of 8").press("<Esc><Esc>").sees("debriefing");
}

#[test]
fn the_review_opens_from_it_and_leads_into_the_replay_and_back() {
    let mut player = fought();
    player.choose("Review the battle").sees("trying other orders").settle().does_not_see("trying other orders");
    player.sees("turn 1, Axis to move").press("<Right><Right><Right>").sees("turn 2, Allies to move");
    player.press("<Enter>").sees("Order 5 of 8").press("<Esc>").sees("turn 2, Allies to move");
    player.press(&"<Right>".repeat(9)).sees("Axis 100%").sees("Allies 0%").press("<Esc>").sees("The battle is over");
    player
        .find("Look at")
        .choose("Watch the replay")
        .press("r")
        .sees("Chance of winning")
        .press("<Esc>")
        .sees("Order 0 of 8");
}

#[test]
fn a_mistake_in_the_review_shows_a_better_order_and_opens_the_replay_at_it() {
    let more = "turns = 1\nvictory = [{ side = 'axis', all_objectives = true }, { side = 'allies' }]";
    let raider = "{ type = 'panzer_3e', hex = '13,5', name = 'Raider' }, { type = 'french_infantry', hex = '9,0' }";
    let mut player = TestPlayer::solo(field(&[raider], more));
    player.order("move 1 12,5").order("end").settle().choose("Review the battle").settle();
    player.press("<Down>").sees("-100%  Raider: move to 12,5").sees("Better: move to Prize");
    for size in [(80, 24), (160, 50)] {
        crate::ui::in_every_mode_at(size, |screen| player.app.draw(screen));
    }
    player.press("<Enter>").sees("Order 1 of").sees("move 1 12,5");
}
