//! Getting through a turn: aiming, jumping, the order of units, groups, the enemy's turn and the game menu.

use super::*;
use crate::game::Side;
use crate::grid::Hex;
use crate::ui::PlaybackSpeed;

fn open_field(units: &str) -> Arc<Scenario> {
    testing::scenario(
        &"................\n".repeat(8),
        &format!("units = [{units} {{ type = 'french_infantry', hex = '15,7' }}]"),
    )
}

impl TestPlayer {
    /// The hex that the side panel is about.
    fn cursor(&mut self) -> Hex {
        let text = self.text();
        let panel = text.lines().map(|line| line.chars().skip(55).collect::<String>());
        let mut headings = panel.filter(|line| line.contains('─'));
        headings.find_map(|line| line.split(' ').next()?.parse().ok()).unwrap_or_else(|| panic!("{text}"))
    }

    /// The first line of the side panel, without the unit's number.
    fn selected(&mut self) -> String {
        let line: String = self.text().lines().nth(1).unwrap().chars().skip(55).collect();
        line.split('#').next().unwrap().trim().into()
    }
}

#[test]
fn every_target_shows_its_exchange_and_the_first_aimed_at_is_the_best() {
    let units = "{ type = 'panzer_3e', hex = '3,3' }, { type = 'char_b1', hex = '3,2', experience = 500 },
        { type = 'french_reservists', hex = '4,4' },";
    let mut player = TestPlayer::solo(open_field(units));
    let map = player.press("n").map_text();
    let exchanges: Vec<(u32, u32)> = map.lines().take(19).flat_map(exchanges_in).collect();
    assert!(matches!(exchanges[..], [(a, b), (c, d)] if a < b && c > d), "the tank is above the reservists:\n{map}");
    player.press("t").sees("attack Réservistes").press("t").sees("attack Char B1");
}

/// Each pair of digits with a colon between them.
fn exchanges_in(line: &str) -> Vec<(u32, u32)> {
    let glyphs: Vec<char> = line.chars().collect();
    let around_colons = glyphs.windows(3).filter(|three| three[1] == ':');
    around_colons.filter_map(|three| three[0].to_digit(10).zip(three[2].to_digit(10))).collect()
}

#[test]
fn every_label_in_view_leads_to_its_own_hex_in_three_keys() {
    let mut player = TestPlayer::solo(open_field("{ type = 'german_infantry', hex = '0,0' },"));
    player.frame();
    let labelled = player.press("'").map_text();
    player.press("<Esc>").does_not_see("Back to the battle");
    // The map is at its top left corner, so the letters count from hex 0,0. Some of them are other actions' keys.
    for (col, column_letter) in (0..).zip('a'..='i') {
        for (row, row_letter) in (0..).zip('a'..='h') {
            assert!(labelled.contains(&format!("{column_letter}{row_letter}")), "{labelled}");
            assert_eq!(player.press(&format!("'{column_letter}{row_letter}")).cursor(), Hex::new(col, row));
        }
    }
    player.gave(&[]);
}

#[test]
fn a_unit_or_place_is_found_by_part_of_its_name_but_a_hidden_enemy_is_not() {
    let mut player = TestPlayer::solo(field(&[&ARMY.replace("Bolt", "Châlons"), PICKET, LURKER], ""));
    assert_eq!(player.press("\"chal<Enter>").selected(), "Châlons");
    player.press("\"RIZ<Enter>g").gave(&["goto 2 15,5"]);
    player.press("\"lurk").sees("Nothing that you can see").press("<Esc>\"pick").sees("3,2");
}

#[test]
fn the_next_unit_is_a_scout_then_aircraft_then_guns_then_the_nearest_and_never_a_depot() {
    let units = "{ type = 'german_infantry', hex = '0,7', name = 'Far' }, { type = 'supply_depot', nation = 'germany', hex = '3,3' },
        { type = 'lefh_18', hex = '0,0', name = 'Idle guns' }, { type = 'german_infantry', hex = '5,2', name = 'Near' },
        { type = 'lefh_18', hex = '4,2', name = 'Guns' }, { type = 'ju_87b', hex = '1,1', name = 'Stukas' },
        { type = 'sdkfz_222', hex = '2,6', name = 'Scouts' }, { type = 'french_infantry', hex = '6,2' },";
    let mut player = TestPlayer::solo(open_field(units));
    let order = ["Scouts", "Stukas", "Guns", "Near", "Far", "Idle guns", "Scouts", "Stukas", "Guns"];
    assert_eq!(order.map(|_| player.press("n").selected()), order);
    assert_eq!(["N", "N"].map(|key| player.press(key).selected()), ["Stukas", "Scouts"]);
}

#[test]
fn neighbours_and_picked_units_move_in_one_order_without_command() {
    let units = "{ type = 'german_infantry', hex = '1,1' }, { type = 'german_infantry', hex = '2,1' },
        { type = 'german_infantry', hex = '1,5' },";
    let mut player = TestPlayer::solo(open_field(units));
    player.point(1, 1).press("<Enter>G").sees("2 units").point(1, 5).press(".").point(8, 1).sees("move them all");
    player.press("<Enter>").gave(&["goto 2 8,1", "goto 1 8,1", "goto 3 8,1"]);
    assert!((1..=3).all(|unit| player.unit(unit).moved));
}

/// The enemy's tank drives up in sight, destroys an outpost and takes a town, while a reserve is due.
fn after_a_bad_turn(adjust: impl FnOnce(&mut UiContext)) -> (TestPlayer, Vec<ScreenBuffer>) {
    let toml = "units = [
            { type = 'german_infantry', hex = '3,0', name = 'Outpost', strength = 1 },
            { type = 'sdkfz_222', hex = '5,3', name = 'Scouts' },
            { type = 'german_pioneers', hex = '0,3', name = 'Relief', arrives = 2 },
            { type = 'char_b1', hex = '5,0', experience = 500 }, { type = 'somua_s35', hex = '8,1' }]
        places = [{ hex = '7,0', name = 'Mill', nation = 'germany' }]
        unit_types.sdkfz_222.spotting = 9";
    let mut player =
        TestPlayer::begin(testing::scenario(&format!(".......C....\n{}", "............\n".repeat(3)), toml), HOT_SEAT);
    adjust(&mut player.context);
    player.press("<Enter><Enter>").order("end").press("<Enter>").settle().press("<Enter>").settle();
    for order in ["move 4 4,0", "attack 4 3,0", "move 5 7,0", "end"] {
        player.order(order).settle();
    }
    let frames = player.press("<Enter>").watch();
    (player, frames)
}

#[test]
fn a_digest_opens_the_turn_and_leads_to_each_hex() {
    let (mut player, _) = after_a_bad_turn(|_| {});
    player.sees("Since your last turn").sees("Mill has fallen").sees("Lost: Outpost").sees("Arrived: Relief");
    assert_eq!(["]", "]", "]", "["].map(|key| player.press(key).cursor().to_string()), ["7,0", "3,0", "0,3", "3,0"]);
    player.press("n").does_not_see("Since your last turn").reload().press("<Enter>").settle().sees("Mill has fallen");
}

#[test]
fn the_enemys_turn_can_be_watched_again_and_the_game_stays_as_it_is() {
    let (mut player, _) = after_a_bad_turn(|_| {});
    let before = (player.press("<Home>").frame(), player.orders());
    let frames: Vec<String> = player.press("<").watch().iter().map(text_of).collect();
    assert!(frames[0].contains("INF• 1") || frames[0].contains("INF  1"), "the outpost is there again:\n{}", frames[0]);
    assert!(
        frames.iter().any(|text| text.contains("attacks Outpost"))
            && frames.iter().any(|text| text.contains("Mill falls"))
    );
    assert!((player.frame(), player.orders()) == before);
    player.press("< ").sees("go on");
    assert_eq!(player.app.next_tick(), None, "it is paused");
    player.press("<Esc>").does_not_see("again");
}

#[test]
fn playback_follows_the_settings() {
    let shows = |frames: &[ScreenBuffer], words: &str| {
        frames.iter().any(|frame| text_of(frame).lines().nth(22).unwrap().contains(words))
    };
    let (_, usual) = after_a_bad_turn(|_| {});
    let (_, still) = after_a_bad_turn(|context| context.appearance.playback.hides_effects = true);
    let (_, fights) = after_a_bad_turn(|context| context.appearance.playback.only_fights = true);
    let (_, instant) = after_a_bad_turn(|context| context.appearance.playback.speed = PlaybackSpeed::Instant);
    assert!(shows(&usual, "moves to 4,0") && shows(&usual, "attacks Outpost") && still.len() + 9 <= usual.len());
    assert!(shows(&fights, "attacks Outpost") && !shows(&fights, "moves to 4,0"));
    assert_eq!(instant.len(), 2, "the turn's start, and then its end");
}

#[test]
fn a_unit_stays_on_the_map_until_the_shot_lands_and_any_key_skips_that() {
    let units =
        "{ type = 'tiger_1', hex = '1,1', experience = 500 }, { type = 'renault_r35', hex = '2,1', strength = 1 },";
    let mut player = TestPlayer::solo(open_field(units));
    let frames: Vec<String> = player.press("nt<Enter>").watch().iter().map(text_of).collect();
    assert!(frames[0].contains("R35  1") && frames.iter().any(|text| text.contains("▒▒▒▒▒▒")), "{}", frames[0]);
    assert!(!player.map_text().contains("R35"));

    let mut player = TestPlayer::solo(open_field(units));
    assert!(player.press("nt<Enter>").app.next_tick().is_some());
    assert_eq!(player.press("<Down>").app.next_tick(), None);
    assert_eq!(player.cursor(), Hex::new(2, 2), "the key does what it always does");
}

#[test]
fn conceding_asks_first_and_is_saved_as_a_defeat() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    player.press("<Esc>").choose("Concede").press("<Enter>").sees("cannot be undone").press("<Esc>").gave(&[]);
    player.press("<Esc>").choose("Concede").press("y").sees("Axis: resigned").sees("█▀▀▀▄  █▀▀▀▀  █▀▀▀▀");
    assert_eq!(player.saved().game().state().outcome.unwrap().winner, Some(Side::Second));
}

#[test]
fn a_restart_keeps_the_old_game_which_the_menu_can_load() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    player.order("move 1 2,2").press("<Esc><Esc>").choose("Restart").press("y").gave(&[]).press("<Enter>");
    let orders = |path: &PathBuf| save::load(path).unwrap().record.orders();
    let mut saved: Vec<usize> = player.home().list_saves().iter().map(|(path, _)| orders(path)).collect();
    saved.sort_unstable();
    assert_eq!(saved, [0, 1]);
    player.press("<Esc>").choose("Load").press("<Down><Enter>").gave(&["move 1 2,2"]);
}

#[test]
fn a_restart_in_a_campaign_goes_back_only_to_this_battle() {
    let mut player = super::campaign::campaign(SOLO);
    player.press("<Enter><Enter><Enter>e").order("move 1 3,0").order("end").sees("★ ★ ★").press("<Enter><Down><Enter>");
    let opening = player.sees("Battle 2").orders();
    player.press("<Enter><Enter><Enter>e").order("move 1 1,0").press("<Esc><Esc>").choose("Restart").press("y");
    assert_eq!(player.sees("Battle 2").orders(), opening);
}

#[test]
fn one_key_refits_the_whole_core_and_the_upgrade_list_opens_on_an_upgrade() {
    use crate::game::rules::campaign::testing::{FIELD, WAR, war};
    let field = FIELD.replace("formation = 'van' }", "formation = 'van', core = true, strength = 7 }");
    let campaign = WAR.replace("replaces = ['van']\ncore_limit = 3", "new_core = true\ncore_limit = 3");
    let mut player = TestPlayer::begin(war(&campaign, &field).unwrap(), SOLO);
    player.press("<Enter><Enter>").sees("needs refit").sees("Refit them all");
    player.press("a").does_not_see("needs refit").sees("none needs it");
    assert!(player.orders().len() > 1 && player.orders().iter().all(|order| order.ends_with("elite")));
    let cost_before = player.unit(1).kind.cost;
    player.press("U<Enter>");
    assert!(player.unit(1).kind.cost > cost_before, "{}", player.text());
}

#[test]
fn a_formation_marches_on_a_hex_with_its_own_aircraft_overhead() {
    let units = "{ type = 'german_infantry', hex = '0,1', formation = 'first' },
        { type = 'german_infantry', hex = '0,3', formation = 'first' }, { type = 'ju_87b', hex = '9,2' },";
    let command = "systems = ['command']\nformations.first = { name = '11th Regiment' }";
    let mut player = TestPlayer::solo(field(&[units, LURKER], command));
    player.point(0, 1).press("<Enter>G").point(9, 2).press("<Enter>").gave(&["march 1 2 9,2"]);
}
