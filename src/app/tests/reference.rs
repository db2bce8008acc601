//! The manual and the encyclopedia of equipment.

use ratatui::layout::Rect;

use super::*;
use crate::app::{Preferences, Shell};
use crate::ui::{Capabilities, Mouse, MouseButton};

fn title(seat: &mut TestPlayer) -> String {
    seat.text().lines().next().unwrap().into()
}

#[test]
fn the_contents_lead_to_a_section_and_its_links_lead_on_and_back() {
    let mut seat = TestPlayer::at_menu();
    seat.choose("Manual").sees("Players").find("The classic rules").press("<Right><Down><Down><Enter>");
    assert!(title(&mut seat).contains("The classic rules › Units"));
    assert!(title(seat.press("<Right>")).contains("› Weather") && title(seat.press("<Left>")).contains("› Units"));
    seat.press("<Home><Tab>").sees("Enter follow");
    assert!(title(seat.press("<Enter>")).contains("Differences from PGF"));
    assert!(title(seat.press("<Esc><Tab><Enter>")).contains("Modding"));
    seat.press("c").sees("→ sections").press("<Esc>").sees("New battle");
}

#[test]
fn a_click_follows_a_link() {
    let mut seat = TestPlayer::at_menu();
    seat.choose("Manual").choose("The classic rules");
    let mut shell = Shell::new(Capabilities::detect(|_| None), Preferences::load(seat.home()));
    let mut frame = Buffer::empty(Rect::new(0, 0, 80, 24));
    shell.draw(&mut frame, &mut seat.app);
    let text = text_of(&frame);
    let (y, x) =
        text.lines().enumerate().find_map(|(y, line)| Some((y, line.split_once("Spotting")?.0.width()))).unwrap();
    for button in [MouseButton::Left, MouseButton::Released] {
        shell.handle_mouse(Mouse { button, x: x as u16, y: y as u16 }, &mut seat.app);
    }
    assert!(title(&mut seat).contains("› Spotting"));
}

#[test]
fn a_search_lists_sections_and_goes_from_match_to_match_through_all_pages() {
    let mut seat = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    seat.press("?").sees("/ the manual").press("//rugged defence").sees("sections").press("<Enter>");
    let first = title(&mut seat);
    assert!(first.contains("› Rugged defence"), "a heading comes first: {first}");
    let frame = seat.frame();
    let lit = frame.content.iter().filter(|cell| cell.bg == frame[(1, 1)].bg).map(|cell| cell.symbol());
    assert_eq!(lit.collect::<String>(), "Rugged defence");

    let count: usize = first.trim().rsplit(' ').next().unwrap().parse().unwrap();
    let titles: Vec<_> = (0..count).map(|_| title(seat.press("n"))).collect();
    assert!(titles.iter().any(|title| title.contains("Player's guide")));
    assert_eq!(titles[count - 1].rsplit_once("match").unwrap().1, first.rsplit_once("match").unwrap().1);
    assert_eq!(
        title(seat.press("N")).rsplit_once("match").unwrap().1,
        titles[count - 2].rsplit_once("match").unwrap().1
    );
    seat.press("/qqzz").sees("No section has").press("<Enter><Esc>q").sees("Help").press("<Esc>").sees("Turn 1");
}

#[test]
fn a_page_keeps_its_place_when_the_terminal_changes_size() {
    let mut seat = TestPlayer::at_menu();
    seat.press("/").find("The classic rules").press("<Enter><Right><Right><Right>");
    for size in [(150, 40), (80, 24)] {
        seat.size = size;
        assert!(title(&mut seat).contains("› Weather"));
    }
}

#[test]
fn the_help_explains_stacks() {
    let mut seat = TestPlayer::at_menu();
    seat.size = (80, 140);
    seat.press("?").sees("Reading a stack").sees("4,200 men");
}

/// A menu with a mod on, whose nation has two tanks and a gun.
fn armoury() -> TestPlayer {
    let mut seat = TestPlayer::at_menu();
    let units = "nations.atlantis.name = 'Atlantis'
        [unit_types]
        crab = { based_on = 'panzer_3e', name = 'Krabbé', nation = 'atlantis', attack.hard = 30, from = '1801-01', until = 1802 }
        clam = { based_on = 'panzer_3e', name = 'Clam', nation = 'atlantis', attack.hard = 37, from = '1803-01', until = 1805 }
        eel = { based_on = 'lefh_18', name = 'Eel', nation = 'atlantis', from = '1801-01', traits = ['bridging'] }";
    super::menus::install(&seat, "sunken", units);
    seat.restart().choose("Equipment").does_not_see("Atlanti").press("<Esc>");
    seat.choose("Mods").choose("sunken").press("<Esc>").choose("Equipment");
    seat
}

#[test]
fn equipment_is_filtered_searched_sorted_and_compared_with_the_mods_that_are_on() {
    let mut seat = armoury();
    seat.press("n").sees("nation: Atlantis").sees(" 3 of ");
    seat.press("y").sees("year: 1801").sees(" 2 of ").does_not_see("Clam").press("a").sees("year: all");
    seat.press("nccc").sees("class: tank").sees(" 2 of ").does_not_see("Eel").press("a");
    seat.press("/krabbe<Enter>").sees(" 1 of ").press("a/atlantis tank<Enter>").sees(" 2 of ").does_not_see("Eel");
    seat.press(&"<Right>".repeat(5)).sees("By hard attack").sees("▸Clam").press("r").sees("▸Krabbé");
    seat.press(" <Down>").sees("Clam against Krabbé").sees("37  30  +7").press("<Enter>").sees("Its fire at armour");
    seat.press("<Esc>a/bridges atlantis<Enter>").size = (80, 60);
    seat.press("<Enter>").sees("Bridges rivers: dismounted on a river").sees("must fire before it moves");
    seat.press("<Esc>/x").sees("No type fits").press("<Enter><Enter> r<Right>").sees(" 0 of ");
}

#[test]
fn a_battle_s_own_types_can_be_read_from_the_menu() {
    let mut seat = TestPlayer::at_menu();
    seat.press(";B").sees("Equipment: ").press("b").does_not_see("Equipment: ");
    assert!((0..30).any(|_| seat.press("b").text().contains("Korea")));
    seat.press("/japan").does_not_see(" 0 of ");
}

#[test]
fn in_a_battle_it_opens_on_the_unit_under_the_cursor_and_compares_it_with_the_one_in_hand() {
    let mut seat = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    seat.point(3, 2).press(";").sees("▸Picket").does_not_see("against").press("<Esc>");
    seat.press("nt;").sees("Picket against Panzer III").press("<Esc>i;").sees("▸Picket").press("<Esc>").sees("Details");
}

#[test]
fn it_shows_nothing_of_what_the_fog_hides() {
    let secret = "unit_types.secret = { name = 'Secret', class = 'tank', cost = 1, target = 'hard', spotting = 1, \
        movement = 1, movement_type = 'tracked' }";
    let pages = |enemy: &str| {
        let mut seat = TestPlayer::solo(field(&[ARMY, enemy], secret));
        seat.size = (100, 120);
        let fresh = seat.point(15, 5).press(";").text();
        assert_eq!(fresh, seat.reload().press("<Enter>").point(15, 5).press(";").text());
        fresh
    };
    let at = |hex| format!("{{ type = 'secret', nation = 'france', hex = '{hex}' }},");
    assert_eq!(pages(&at("15,5")), pages(LURKER));
    assert!(pages(&at("3,2")).contains("Secret"));
}

#[test]
fn no_key_upsets_either() {
    let keys: Vec<Key> = NAMED_KEYS.into_iter().chain("/nNcCyYar é界".chars().map(Key::Char)).collect();
    let mut seat = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    let mut dice = crate::dice::Dice::new(5);
    for opener in ["/", ";"] {
        for step in 0..300 {
            if seat.text().contains("Turn 1/") {
                seat.press(opener).size = [(80, 24), (170, 30)][step % 2];
            }
            seat.send(&Input::Key(*dice.pick(&keys).unwrap()));
        }
        seat.reload().press("<Enter>").gave(&[]);
    }
}
