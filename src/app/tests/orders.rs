//! Giving orders from the map, the menus and the prompt.

use super::*;
use crate::grid::Hex;

fn quiet() -> TestPlayer {
    TestPlayer::solo(field(&[ARMY, LURKER], ""))
}

fn contact() -> TestPlayer {
    TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""))
}

#[test]
fn a_battle_opens_with_its_briefing_and_then_on_the_players_own_units() {
    let mut player = TestPlayer::begin(field(&[ARMY, LURKER], "sides.axis.briefing = 'March east.'"), SOLO);
    player.sees("March east.").sees("Prize").press("<Enter>").sees("Enter: select");

    let mut east = TestPlayer::begin(field(&[ARMY, LURKER], "first = 'allies'"), [Player::Greedy, Player::Human]);
    east.press("<Enter>").sees("select Lurker").does_not_see("Hammer");
}

#[test]
fn a_unit_is_selected_moved_and_moved_back() {
    let mut player = quiet();
    player.point(0, 3).press("<Enter><Up>").sees("move to").gave(&[]);
    let before = player.record().game().state().clone();
    player.press("<Enter>").gave(&["move 3 0,2"]);
    assert_eq!(orders_of(&player.saved()), ["move 3 0,2"]);
    player.press("u").gave(&[]).sees("undone");
    assert!(*player.saved().game().state() == before);
    player.press("<Down><Enter>").gave(&["move 3 0,4"]);
}

#[test]
fn a_move_that_showed_new_ground_stands() {
    quiet().press("n").point(5, 2).press("<Enter>u").gave(&["move 1 5,2"]).sees("can be undone");
}

#[test]
fn a_hex_out_of_reach_is_refused_with_the_reason() {
    quiet().press("n").point(12, 2).press("<Enter>").gave(&[]).sees("beyond its reach");
}

#[test]
fn one_key_moves_and_attacks_at_the_odds_shown() {
    let mut player = contact();
    player.press("nt").sees("attack Picket").sees("odds").sees("%");
    player.press("x").sees("initiative").press("<Esc>").gave(&[]);
    player.press("<Enter>");
    let from = player.unit(1).hex().unwrap();
    player.gave(&[&format!("move 1 {from}"), "attack 1 3,2"]).press("u").sees("can be undone");
    player.press("c").sees("Hammer attacks Picket").sees("rolls");
}

#[test]
fn the_attack_can_be_made_from_another_hex() {
    let from = |keys| contact().press(keys).orders().remove(0);
    assert_ne!(from("nt<Enter>"), from("nth<Enter>"));
}

#[test]
fn the_attack_waits_if_the_move_finds_a_supporting_gun() {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET, "{ type = 'french_75', hex = '4,2' }"], ""));
    player.press("ntx").does_not_see("Battery").press("<Esc><Enter>").sees("changed the odds");
    let march = format!("move 1 {}", player.unit(1).hex().unwrap());
    player.gave(&[&march]).press("x").sees("Battery").press("<Esc><Enter>").gave(&[&march, "attack 1 3,2"]);
}

#[test]
fn next_unit_goes_round_those_with_something_to_do() {
    quiet().press("nnn<Tab>w").gave(&["sleep 1"]).press("nnw").gave(&["sleep 1", "sleep 2"]);
    quiet().press("nN ").gave(&["skip 3"]);
    quiet().press("n w ").gave(&["skip 1", "sleep 2", "skip 3"]).sees("ends the turn");
}

#[test]
fn previous_unit_goes_back_from_one_that_has_finished() {
    quiet().press("nn<Down><Enter>N ").gave(&["move 2 1,5", "skip 1"]);
}

#[test]
fn a_skip_lasts_a_turn_and_sleep_until_the_unit_is_woken() {
    let mut player = quiet();
    player.press("nw  e").settle().sees("Turn 2").press("e").sees("2 units could").does_not_see("  Hammer  ");
    player.press("<Esc>").point(1, 2).press("w");
    assert_eq!(player.orders().last().unwrap(), "wake 1");
    player.press("e").sees("3 units could");
}

#[test]
fn a_unit_sent_to_a_far_hex_marches_there_over_the_turns() {
    let mut player = TestPlayer::solo(field(&[ARMY, "{ type = 'bunker', nation = 'france', hex = '15,5' }"], ""));
    player.press("n").point(10, 0).press("g").gave(&["goto 1 10,0"]);
    assert_eq!(player.unit(1).hex().unwrap().distance(Hex::new(10, 0)), 4);
    player.order("end").settle().order("end").settle();
    assert_eq!(player.unit(1).hex(), Some(Hex::new(10, 0)));
}

#[test]
fn ending_the_turn_warns_of_idle_units() {
    let mut player = quiet();
    player.press("n e").sees("2 units could").sees("Bolt").sees("Cannon").press("<Esc>").gave(&["skip 1"]);
    player.press("en e").sees("1 unit could").press("<Enter>").gave(&["skip 1", "skip 2", "end"]);
    quiet().press("n   e").gave(&["skip 1", "skip 2", "skip 3", "end"]);
    contact().press("n").point(2, 2).press("<Enter>e").sees("can still attack");
}

#[test]
fn a_units_menu_gives_prices_and_reasons() {
    let mut player = quiet();
    player.press("nna").sees("prestige").sees("all the ammunition");
    player.choose("Replacements").gave(&["replace 2"]);
    assert_eq!(player.unit(2).strength_points(), 10);
}

#[test]
fn a_units_menu_says_that_replacements_take_the_turn_and_why_they_fall_short() {
    let beside = "{ type = 'french_infantry', hex = '2,4' },";
    quiet().press("nna").does_not_see("whole turn").find("Replacements").sees("This takes its whole turn.");
    TestPlayer::solo(field(&[ARMY, beside], ""))
        .point(1, 4)
        .press("a")
        .find("Replacements")
        .sees("enemies next to it let less through");
}

#[test]
fn a_turn_opens_by_naming_the_units_lost_in_the_enemys() {
    let doomed = "{ type = 'lefh_18', hex = '8,2', name = 'Forlorn', strength = 1 },";
    let hunters = ["8,1", "8,3", "9,2"].map(|hex| format!("{{ type = 'french_infantry', hex = '{hex}' }},")).concat();
    let mut player = TestPlayer::solo(field(&[ARMY, doomed, &hunters], ""));
    player.order("end").settle().sees("to move. You lost Forlorn.");
    quiet().order("end").settle().sees("to move.").does_not_see("You lost");
}

#[test]
fn the_briefing_speaks_of_a_draw_only_if_there_can_be_one() {
    let briefing = |terms: &str| TestPlayer::begin(field(&[ARMY, LURKER], &format!("victory = [{terms}]")), SOLO);
    briefing("{ side = 'axis', all_objectives = true }").sees("hold the objective").sees("it is a draw");
    briefing("{ side = 'axis', all_objectives = true }, { side = 'allies' }")
        .sees("any other result")
        .does_not_see("a draw");
}

#[test]
fn disbanding_asks_first() {
    quiet().press("nD").sees("Hammer?").press("<Esc>").gave(&[]).press("D<Enter>").gave(&["disband 1"]);
}

const WARES: &str = "
    unit_types.german_pioneers = { name = 'Sappers', cost = 100 }
    unit_types.german_paratroops = { name = 'Guards', cost = 600 }";

#[test]
fn a_unit_is_compared_bought_and_placed() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], WARES));
    player.press("p").choose("Guards").sees("costs 600 prestige, and you have 500");
    player.press(" ").find("Sappers").sees("compared with").press("<Enter>").gave(&[]);
    player.point(4, 0).press("<Enter>").gave(&[]).sees("not on or beside");
    player.point(0, 1).press("<Enter>").gave(&["buy german_pioneers 0,1"]).sees("Prestige 400");
    player.press("p<Enter><Esc><Enter>").gave(&["buy german_pioneers 0,1"]);
}

#[test]
fn a_unit_is_upgraded_in_a_town_and_nowhere_else() {
    let mut player = TestPlayer::solo(field(&[ARMY, "{ type = 'german_infantry', hex = '0,0' },", LURKER], WARES));
    player.press("nU").sees("cannot upgrade").press("<Esc>");
    player.point(0, 0).press("U").choose("Sappers").gave(&["upgrade 4 german_pioneers"]);
}

#[test]
fn reserves_are_deployed_before_the_first_turn() {
    let reserves = "{ type = 'panzer_3e', name = 'First' }, { type = 'german_infantry', name = 'Second' },";
    let mut player = TestPlayer::solo(field(&[reserves, LURKER], "sides.axis.deployment = ['1,1', '1,2', '2,1']"));
    player.sees("deployment").press("n").sees("First").point(5, 1).press("<Enter>").sees("not a deployment hex");
    player.point(1, 2).press("<Enter>e").sees("1 unit could").press("<Esc>").sees("Second");
    player.point(2, 1).press("<Enter>").gave(&["deploy 1 1,2", "deploy 2 2,1"]);
    player.point(1, 2).press("<Enter>").point(1, 1).press("<Enter>e").gave(&[
        "deploy 1 1,2",
        "deploy 2 2,1",
        "deploy 1 1,1",
        "end",
    ]);
    player.settle().sees("Turn 1/");
}

#[test]
fn troops_at_sea_land_on_the_hex_chosen() {
    let marines = "{ type = 'german_infantry', hex = '6,5', embarked = 'landing_craft' },";
    let mut player = TestPlayer::solo(field(&[marines, LURKER], ""));
    player.press("n<Up>").sees("land at").press("<Enter>").gave(&["land 1 6,4"]);
    assert!(player.unit(1).embarked.is_none());
}

#[test]
fn the_unit_list_sorts_and_selects() {
    let mut player = contact();
    let mut listed = |keys| {
        let text = player.press(keys).does_not_see("Picket").text();
        let mut names = ["Hammer", "Bolt", "Cannon"];
        names.sort_by_key(|name| text.find(name).unwrap());
        names
    };
    assert_eq!(listed("l"), ["Hammer", "Bolt", "Cannon"]);
    assert_eq!(listed("<Right>"), ["Bolt", "Cannon", "Hammer"], "by name");
    assert_eq!(listed("<Right><Right><Right>"), ["Bolt", "Hammer", "Cannon"], "by strength");
    assert_eq!(listed("r"), ["Cannon", "Hammer", "Bolt"]);
    player.press("<Home><Enter>w").gave(&["sleep 3"]);
}

#[test]
fn the_prompt_takes_an_order_or_says_what_is_wrong_with_it() {
    let mut player = contact();
    for (order, error) in [
        ("mvoe 1 2,2", "did you mean `move`"),
        ("move 1", "hex is missing"),
        ("move 1 12,2", "beyond its reach"),
        ("sleep 4", "no unit 4"),
        ("sleep 5", "no unit 5"),
        ("attack 1 15,5", "no enemy is spotted"),
    ] {
        player.order(order).sees(error).sees(order).press("<Esc>").gave(&[]);
    }
    player.order("move 1 2,9").press("<Backspace>2<Enter>").gave(&["move 1 2,2"]);
}

#[test]
fn pasted_text_goes_only_into_a_field() {
    let mut player = quiet();
    for keys in ["", "n", "e", "<Esc>l", "<Esc>p"] {
        let before = player.press(keys).frame();
        assert_eq!(player.paste("nw e\r\n:end\r").gave(&[]).frame(), before, "{keys}");
    }
    player.press("<Esc>:").paste("sleep 2\nend\n").sees(":sleep 2 end").press("<Enter>").gave(&[]);
    player.press("<Esc>:").paste("sleep 2\n").gave(&[]).press("<Enter>").gave(&["sleep 2"]);

    let mut menu = TestPlayer::at_menu();
    assert!(!menu.paste("q\r").app.is_finished());
}

/// How many cells of the map the overlay of threats colours.
fn threatened(player: &mut TestPlayer) -> usize {
    let plain = player.frame();
    let shown = player.press("v").frame();
    // The last five lines hold the legend, the message and the hints.
    let map_cells = &plain.content[..80 * 19];
    let recoloured =
        |other: &ScreenBuffer| map_cells.iter().zip(&other.content).filter(|(was, now)| was.bg != now.bg).count();
    assert_eq!(recoloured(&player.press("v").frame()), 0);
    recoloured(&shown)
}

#[test]
fn threats_come_from_spotted_enemies_and_grow_with_their_speed() {
    let of = |enemy: &str| threatened(&mut TestPlayer::solo(field(&[ARMY, enemy], "")));
    let [hidden, fixed, walking, driving] = [
        LURKER,
        &PICKET.replace("'french_infantry'", "'bunker', nation = 'france'"),
        PICKET,
        &PICKET.replace("french_infantry", "somua_s35"),
    ]
    .map(of);
    assert!(hidden == 0 && 0 < fixed && fixed < walking && walking <= driving, "{hidden} {fixed} {walking} {driving}");
}

#[test]
fn every_page_opens_by_its_key_and_esc_backs_out() {
    let mut player = contact();
    let map = player.press("n").frame();
    for (key, words) in [("?", "help"), ("o", "Prize"), ("i", "Panzer III"), ("c", "combat log"), ("S", "name")] {
        assert_ne!(player.press(key).sees(words).frame(), map);
        assert_eq!(player.press("<Esc>").frame(), map, "{key}");
    }
    assert!(player.press("<Esc><Esc>").choose("Quit").app.is_finished());
}
