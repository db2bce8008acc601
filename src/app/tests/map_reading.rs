//! What the map says without the help of the side panel.

use ratatui::style::Color;

use super::*;
use crate::content::Library;
use crate::ui::Blocks;

impl TestPlayer {
    /// The map's part of the screen.
    pub(super) fn map_text(&mut self) -> String {
        let text = self.text();
        let lines = text.lines().skip(1).take(21);
        lines.map(|line| line.chars().take(54).chain(['\n']).collect::<String>()).collect()
    }

    #[track_caller]
    fn map_shows(&mut self, words: &str) -> &mut Self {
        let text = self.map_text();
        assert!(text.contains(words), "{words:?} is not on the map:\n{text}");
        self
    }

    /// The column and line at which some words start on the map.
    #[track_caller]
    fn position_of(&mut self, words: &str) -> (u16, u16) {
        let text = self.map_shows(words).map_text();
        let found =
            text.lines().zip(1..).find_map(|(line, y)| Some((line[..line.find(words)?].chars().count() as u16, y)));
        found.unwrap()
    }

    fn background_of(&mut self, words: &str) -> Color {
        let position = self.position_of(words);
        self.frame()[position].bg
    }
}

fn channels(colour: Color) -> [u8; 3] {
    let Color::Rgb(red, green, blue) = colour else { panic!("{colour:?}") };
    [red, green, blue]
}

#[test]
fn a_column_of_counters_names_each_role_with_a_line_between_them() {
    let column = "{ type = 'german_infantry', hex = '2,1' }, { type = 'german_pioneers', hex = '2,2' },
        { type = 'german_bridging', hex = '2,3' }, { type = 'tiger_1', hex = '2,4' },";
    let mut player = TestPlayer::solo(field(&[column, LURKER], ""));
    let lines = ["INF•10", "PIO•10", "BRG•10", "TIG•10"].map(|counter| player.position_of(counter).1);
    assert!(lines.windows(2).all(|pair| pair[1] == pair[0] + 2), "{lines:?}");
}

#[test]
fn a_counter_under_an_aircraft_is_whole() {
    let mut player = TestPlayer::solo(field(&[ARMY, "{ type = 'bf_109e', hex = '1,2', strength = 7 },", LURKER], ""));
    let (x, y) = player.position_of("109• 7");
    assert_eq!(player.position_of("PZ3• 8"), (x, y + 1));
}

#[test]
fn only_the_edge_of_an_aircrafts_reach_is_lit() {
    let fighter = "{ type = 'bf_109e', hex = '1,2' },";
    let mut player = TestPlayer::solo(field(&[fighter, LURKER], "unit_types.bf_109e = { movement = 4, spotting = 7 }"));
    // A column of hexes is six cells wide. These hexes are two, four and six to the east.
    let ground = |player: &mut TestPlayer| {
        let (x, y) = player.position_of("109•10");
        [2, 4, 6].map(|hexes| player.frame()[(x + 6 * hexes + 2, y + 1)].bg)
    };
    let before = ground(&mut player);
    let after = ground(player.press("n").sees("farthest flight"));
    assert_eq!([0, 1, 2].map(|index| before[index] != after[index]), [false, true, false]);
}

#[test]
fn a_counter_says_whether_it_can_still_move_or_fire() {
    let sturdy = PICKET.replace(" }", ", entrenchment = 9 }");
    let mut player = TestPlayer::solo(field(&[ARMY, &sturdy, LURKER], ""));
    player.map_shows("PZ3• 8").order("move 1 2,2").map_shows("PZ3+ 8");
    player.order("attack 1 3,2").settle().press("<Home>").map_shows("pz3 ");
    let mut player = TestPlayer::solo(field(&[&ARMY.replace("'0,3'", "'1,3'"), PICKET, LURKER], ""));
    player.order("attack 3 3,2").settle().press("<Home>").map_shows("ART»10");
}

#[test]
fn stars_have_a_line_of_their_own_and_no_digit() {
    let mut player =
        TestPlayer::solo(field(&[&ARMY.replace("strength = 8", "strength = 8, experience = 300"), LURKER], ""));
    let (x, y) = player.press("+").position_of("PZ3 • 8");
    assert_eq!(player.position_of("***"), (x, y + 1));
}

#[test]
fn only_a_campaigns_core_has_its_mark() {
    let mut player = super::campaign::campaign(SOLO);
    let map = player.press("<Enter><Enter><Enter>").map_text();
    let core = player.record().game().state().units().filter(|unit| unit.core && unit.hex().is_some()).count();
    assert!(core > 0 && map.matches('◆').count() == core, "{map}");
    assert!(!TestPlayer::solo(field(&[ARMY, LURKER], "")).map_text().contains('◆'));
}

#[test]
fn a_side_wears_its_nations_colour_unless_the_enemy_has_the_same() {
    let colour_of_hammer = |nations: &str| TestPlayer::solo(field(&[ARMY, PICKET], nations)).background_of("PZ3");
    assert_eq!(colour_of_hammer("nations.germany.colour = '#a01010'"), Color::Rgb(0xa0, 0x10, 0x10));
    let [red, _, blue] =
        channels(colour_of_hammer("nations.germany.colour = '#a01010'\nnations.france.colour = '#a81810'"));
    assert!(blue > 2 * red, "the theme's first side is blue");
}

#[test]
fn every_built_in_battle_tells_its_sides_apart_by_their_nations_colours() {
    for id in ["sedan", "kursk", "uranus", "husky", "alamein", "taranto", "market_garden", "sea_lion", "korea"] {
        let scenario = Library::builtin().scenario(id).unwrap();
        let nation = scenario.catalog.nation_named(scenario.sides[0].nations[0].as_str()).unwrap();
        let wanted = Color::from_u32(scenario.catalog.nation(nation).1.colour.unwrap().0);
        let mut player = TestPlayer::solo(scenario);
        while !player.text().lines().next().unwrap().contains("★ ") {
            player.press("<Esc>");
        }
        assert_eq!(player.frame()[(2, 0)].bg, wanted, "{id}");
    }
}

#[test]
fn snow_is_white_mud_is_brown_and_summer_is_green() {
    let ground = |state: &str| {
        let weather = format!("weather.fixed = [{{ sky = 'clear', ground = '{state}' }}]");
        let mut player = TestPlayer::solo(field(&[ARMY, LURKER], &weather));
        let (x, y) = player.position_of("ART");
        channels(player.frame()[(x + 2, y - 1)].bg)
    };
    let [red, green, blue] = ground("dry");
    assert!(green > red && green > blue);
    let [red, green, blue] = ground("muddy");
    assert!(red > green && green > blue);
    assert!(ground("frozen").iter().all(|&channel| channel > 170));
}

#[test]
fn the_front_runs_between_the_armies_and_not_around_a_hidden_enemy() {
    let front_cells = |units: &[&str]| {
        let frame = TestPlayer::solo(field(units, "")).frame();
        let front = Color::Rgb(0xff, 0x6a, 0x3c);
        let positions = frame.area.positions().filter(|&at| frame[at].fg == front || frame[at].bg == front);
        positions.map(|at| at.x).collect::<Vec<u16>>()
    };
    // The picket is in column 3 and the army in columns 0 and 1, and a column is six cells wide.
    let columns = front_cells(&[ARMY, PICKET, LURKER]);
    assert!(!columns.is_empty() && columns.iter().all(|x| (6..36).contains(x)), "{columns:?}");
    assert_eq!(front_cells(&[ARMY, &PICKET.replace("3,2", "6,2"), LURKER]), front_cells(&[ARMY, LURKER]));
}

#[test]
fn an_objective_keeps_its_name_in_a_crowd() {
    let centre: crate::grid::Hex = "3,2".parse().unwrap();
    let crowd: String = centre.within(2).map(|hex| format!("{{ type = 'german_infantry', hex = '{hex}' }},")).collect();
    let toml = format!(
        "units = [{crowd}{{ type = 'french_infantry', hex = '15,5' }}]\nplaces = [{{ hex = '3,2', name = 'Prokhorovka', nation = 'germany', objective = true }}]"
    );
    TestPlayer::solo(testing::scenario(&"................\n".repeat(6), &toml)).map_shows("★").map_shows("Prokh.");
}

#[test]
fn the_compact_zoom_shows_twice_the_hexes_each_way_with_class_and_strength() {
    let units = "units = [
        { type = 'panzer_3e', hex = '0,0', strength = 7 }, { type = 'lefh_18', hex = '16,17' },
        { type = 'french_infantry', hex = '39,29' }]";
    let mut player = TestPlayer::solo(testing::scenario(&format!("{}\n", ".".repeat(40)).repeat(30), units));
    player.press("<Home><Home><Home><PageUp><PageUp><PageUp>").map_shows("PZ3");
    assert!(!player.map_text().contains("ART"));
    player.press("-").map_shows("T 7").map_shows("G10");
}

#[test]
fn the_panel_folds_away_and_the_map_takes_its_room() {
    let mut player = TestPlayer::solo(field(&[ARMY, "{ type = 'german_pioneers', hex = '11,2' },", LURKER], ""));
    player
        .point(1, 2)
        .sees("ammo")
        .does_not_see("PIO")
        .press("|")
        .does_not_see("ammo")
        .sees("PIO•10")
        .press("|")
        .sees("ammo");
}

#[test]
fn the_panel_gives_the_ratings_and_sets_them_against_the_targets() {
    let toml = "units = [{ type = 'panzer_3e', hex = '0,0' }, { type = 'french_infantry', hex = '1,0' }]
        unit_types.panzer_3e = { attack = { soft = 6, hard = 9, air = 1 }, defence.ground = 11, movement = 5 }
        unit_types.french_infantry = { attack = { soft = 5, hard = 2 }, defence.ground = 7, movement = 3 }";
    let mut player = TestPlayer::solo(testing::scenario("....", toml));
    player.press("n").sees("sft hrd air def mov rng").sees("6   9   1  11   5   1");
    player.press("t").sees("attack  def.  move range").sees("6v2  11v7   5v3   1v1");
}

#[test]
fn each_overlay_has_a_legend_while_it_is_on() {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    player.does_not_see("threatened").press("v").map_shows("threatened").map_shows("by several");
    player.press("vn").map_shows(" move ").map_shows("they lose:you lose").press("<Esc>").does_not_see("they lose:");
    TestPlayer::in_lesson(2, 1).press("s").map_shows("convoy").map_shows("your ground").map_shows("Extended");
}

#[test]
fn finer_blocks_are_used_only_if_the_terminal_has_them() {
    let is_sextant = |glyph: char| ('\u{1fb00}'..='\u{1fb3b}').contains(&glyph);
    let is_octant = |glyph: char| ('\u{1cd00}'..='\u{1cde5}').contains(&glyph);
    let mut player = TestPlayer::solo(Library::builtin().scenario("sedan").unwrap());
    for (blocks, wanted) in
        [(Blocks::Quadrants, [false, false]), (Blocks::Sextants, [true, false]), (Blocks::Octants, [false, true])]
    {
        player.context.appearance.blocks = blocks;
        let text = player.text();
        assert_eq!([text.contains(is_sextant), text.contains(is_octant)], wanted, "{blocks:?}");
    }
}

#[test]
fn a_battle_opens_where_the_armies_meet() {
    let rear: String =
        (0..5).map(|row| format!("{{ type = 'supply_depot', nation = 'germany', hex = '0,{row}' }},")).collect();
    let front = "{ type = 'german_pioneers', hex = '36,2' }, { type = 'french_infantry', hex = '37,2' }";
    let grid = format!("{}\n", ".".repeat(40)).repeat(6);
    TestPlayer::solo(testing::scenario(&grid, &format!("units = [{rear}{front}]")))
        .map_shows("PIO•10")
        .map_shows("INF 10");
}

#[test]
fn the_camera_frames_a_unit_with_a_target_that_is_far_off() {
    let units = "units = [
        { type = 'german_infantry', hex = '2,2' }, { type = 'french_infantry', hex = '3,2' },
        { type = 'ju_87b', hex = '20,2' }, { type = 'german_infantry', hex = '28,2' }, { type = 'char_b1', hex = '27,2' }]";
    let mut player = TestPlayer::solo(testing::scenario(&format!("{}\n", ".".repeat(40)).repeat(6), units));
    player.press("n").map_shows("STU•10").map_shows("B1  10");
}

#[test]
fn a_briefing_has_a_map_with_names_armies_and_an_arrow() {
    let mut player = TestPlayer::begin(field(&[ARMY, LURKER], ""), SOLO);
    let map = player.press("<Tab>").text();
    assert!(["Prize", " Axis ", " Allies ", "━━", "►"].iter().all(|words| map.contains(words)), "{map}");
    let mut moved = TestPlayer::begin(field(&[ARMY, &LURKER.replace("15,5", "9,0")], ""), SOLO);
    assert_eq!(moved.press("<Tab>").frame(), player.frame(), "a hidden unit does not show");
}

#[test]
fn the_strike_planner_shows_its_targets_on_a_map() {
    let mut player = TestPlayer::hot_seat(super::strikes::range());
    let frame = player.press("nX").sees("Known defences").sees("   target").frame();
    // The map is under the list, and the last lines hold its legend and the hints.
    let colours = Rect::new(0, 4, 32, 17).positions().flat_map(|at| [frame[at].fg, frame[at].bg]).collect::<Vec<_>>();
    let cursor_on_target = Color::Rgb(0xf2, 0xc9, 0x4c);
    let line_of_fire = Color::Rgb(0xd1, 0xce, 0x90);
    assert!(colours.contains(&cursor_on_target) && colours.contains(&line_of_fire), "{colours:?}");
}
