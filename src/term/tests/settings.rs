use super::*;

impl TestTerminal {
    fn settings_file(&self) -> String {
        std::fs::read_to_string(self.home().settings()).unwrap()
    }

    fn paper(&self) -> vt100::Color {
        self.terminal.screen().cell(22, 0).unwrap().bgcolor()
    }
}

#[test]
fn a_setting_takes_effect_at_once_and_is_there_next_time() {
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    rig.press(",").sees("auto: 256").press(LEFT).press(DOWN).press(LEFT).press(ESC).sees("Turn 1/");
    assert!(rig.text().is_ascii() && rig.paper() == vt100::Color::Default);
    assert_eq!(rig.settings_file(), "format = 2\ncolours = \"none\"\ncharacters = \"ascii\"\n");

    let again = TestTerminal::with_files(&[("settings.toml", &rig.settings_file())], XTERM, (80, 24)).playing("sedan");
    assert_eq!(again.text(), rig.text());
}

#[test]
fn players_in_one_thread_keep_their_own_keys_and_themes() {
    let files =
        [("settings.toml", "theme = 'mine'\nkeys.units = 'F5'"), ("themes/mine.toml", "colours.paper.palette = 17")];
    let mut own = TestTerminal::with_files(&files, XTERM, (120, 40)).playing("sedan");
    let mut usual = TestTerminal::new((120, 40)).playing("sedan");
    own.sees("F5 units").press("l").sees("Turn 1/").press("\x1b[15~").sees("sort by");
    usual.sees("l units").press("\x1b[15~").sees("Turn 1/").press("l").sees("sort by");
    assert_eq!([own.paper(), usual.paper()], [17, 233].map(vt100::Color::Idx));
}

#[test]
fn a_key_that_is_taken_is_swapped_and_a_fixed_one_refused() {
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    rig.press(F2).press("\x1b[F\r").press(&DOWN.repeat(7)).sees("▸ undo");
    rig.press("\r").sees("press a key").press("\r").sees("Enter always confirms");
    rig.press("\re").sees("\"End the turn\" is now on u");
    assert_eq!(rig.settings_file(), "format = 2\n\n[keys]\nundo = \"e\"\nend_turn = \"u\"\n");
    rig.press(ESC).press(ESC).sees("u end turn").press("uu");
    assert_eq!(rig.orders(), ["end"]);

    rig.press(F2).press("\x1b[F\r").press(&DOWN.repeat(8)).press("\x7f").sees("as usual");
    assert_eq!(rig.settings_file(), "format = 2\n\n[keys]\n");
}

#[test]
fn typing_in_a_field_ignores_the_players_keys() {
    let mut rig = TestTerminal::with_files(
        &[("settings.toml", "keys = { east = ['e', 'Right'], end_turn = 'F9' }")],
        XTERM,
        (80, 24),
    )
    .playing("sedan");
    rig.press(":sleep 1\r");
    assert_eq!(rig.orders(), ["sleep 1"]);
}

#[test]
fn a_broken_file_is_explained_and_left_as_it_is() {
    let text = "mouse = 'on'\nzoom = [";
    let mut rig = TestTerminal::with_files(&[("settings.toml", text)], XTERM, (120, 40));
    rig.sees("settings.toml:2: error").press("\r").sees("New battle");
    rig.press(F2)
        .sees("1 problem")
        .press(LEFT)
        .sees("Not saved")
        .press(DOWN)
        .press(RIGHT)
        .sees("‹ none ›")
        .sees("‹ unicode ›");
    assert_eq!(rig.settings_file(), text);
}

#[test]
fn the_minimap_icons_and_zoom_follow_keys_and_settings() {
    let has_minimap = |rig: &mut TestTerminal| rig.text().contains('┏');
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    assert!(!has_minimap(&mut rig) && has_minimap(rig.press("k")) && !has_minimap(rig.press("--")));
    assert!(!rig.press("++").sees("PZ").press("\x1bOR").sees("⊂⊃").text().contains("PZ"));

    let files = [("settings.toml", "minimap = 'on'\nzoom = 'close'")];
    assert!(has_minimap(TestTerminal::with_files(&files, XTERM, (80, 24)).playing("sedan").sees(" **   ")));
}
