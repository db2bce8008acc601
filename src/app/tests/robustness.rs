//! Any size of terminal, any name and any keys.

use super::*;
use crate::content::Library;
use crate::dice::Dice;

/// Keys that between them open every screen of a battle.
const BATTLE_TOUR: &str = "<Enter> n t x <Esc> z z z a <Esc> i <Esc> o <Esc> l <Esc> p t <Enter> <Esc> ? <Esc> \
    /<Enter> /rugged <Enter> q ; <Enter> <Esc><Esc> \
    n D <Esc> S <Esc> :oops<Enter> <Esc> t<Enter> c <Esc> <Esc> <Esc> <Esc> e <Enter>";

#[track_caller]
fn draw_checked(player: &mut TestPlayer) {
    assert_showable(&player.frame());
}

/// Checks that a terminal would show just what the buffer holds.
#[track_caller]
pub(super) fn assert_showable(frame: &ScreenBuffer) {
    for row in frame.content.chunks(usize::from(frame.area.width).max(1)) {
        for (x, symbol) in row.iter().map(|cell| cell.symbol()).enumerate() {
            let fits = match symbol.width() {
                1 => true,
                2 => row.get(x + 1).is_some_and(|next| next.symbol() == " "),
                _ => false,
            };
            assert!(fits && !symbol.contains(char::is_control), "{symbol:?} in column {x}:\n{}", text_of(frame));
        }
    }
}

fn at_every_size(player: &mut TestPlayer) {
    for size in [(0, 0), (1, 1), (0, 30), (90, 0), (3, 40), (79, 24), (80, 23), (81, 25), (111, 36), (80, 24)] {
        player.size = size;
        draw_checked(player);
    }
}

#[test]
fn every_screen_of_a_battle_draws_at_any_size() {
    let mut player = TestPlayer::begin(field(&[ARMY, PICKET, LURKER], "turns = 1"), HOT_SEAT);
    let ending = "<Enter> <Enter> :end<Enter> <Left> <Down><Enter> . i <Esc>";
    for keys in ["", "<Enter>"].into_iter().chain(BATTLE_TOUR.split(' ')).chain(ending.split(' ')) {
        at_every_size(player.press(keys).settle());
    }
    for size in [(300, 24), (80, 120), (300, 90)] {
        player.size = size;
        player.sees("Order 1");
    }
}

#[test]
fn every_screen_of_the_menu_draws_at_any_size() {
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    at_every_size(player.restart());
    for item in ["Skirmish", "Load", "Mods", "Manual", "Equipment", "Help", "New battle"] {
        at_every_size(player.choose(item));
        player.press("<Esc>");
    }
    at_every_size(player.press("<Enter><Enter>"));
    player.size = (79, 24);
    player.sees("80x24");
}

#[test]
fn wide_names_keep_to_their_cells() {
    let long = "第一装甲師団戦車連隊第二大隊本部中隊";
    let army = ARMY.replace("Hammer", long).replace("Bolt", "e\u{301}a歩兵");
    let labels: String =
        (0..30).map(|n| format!("{{ hex = '{},{}', name = 'a東京湾川' }},", n % 5 * 2, n / 5)).collect();
    let more =
        format!("map.labels = [{labels}]\nsides.axis.name = '{long}'\nunit_types.french_mountain.name = '{long}'");
    let scenario = field(&[&army, &PICKET.replace("french_infantry", "french_mountain"), LURKER], &more);
    for size in [(80, 24), (83, 24), (120, 40)] {
        let mut player = TestPlayer::begin(scenario.clone(), SOLO);
        player.size = size;
        for keys in BATTLE_TOUR.split(' ') {
            draw_checked(player.press(keys));
        }
    }

    let [plain, wide] = [field(&[ARMY, LURKER], ""), scenario].map(|scenario| {
        let mut player = TestPlayer::solo(scenario);
        let column =
            |text: String, words| text.lines().find_map(|line| Some(line.split_once(words)?.0.width())).unwrap();
        (column(player.press("n").text(), "#1"), column(player.press("l").text(), "1,2"))
    });
    assert_eq!(plain, wide);
}

#[test]
fn no_control_character_reaches_the_screen() {
    const NASTY: &str = "a\x1b[2J\x07\u{9b}\t\x7fb";
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], ""));
    for opener in [":", "S"] {
        draw_checked(player.press(opener).paste(NASTY).press(NASTY));
        draw_checked(player.press("<Enter>"));
        player.press("<Esc>");
    }
    let name = if cfg!(unix) { NASTY } else { "plain" };
    std::fs::write(player.home().saves().join(format!("{name}.toml")), NASTY).unwrap();
    draw_checked(player.restart().choose("Load").find("unreadable"));
    draw_checked(player.press("<Enter>"));
}

/// Presses keys at random, with those that get things done the likeliest. Leaving the battle leads back to it.
fn mash(player: &mut TestPlayer, seed: u64, count: usize) {
    let letters = "nnnnNttthxuuea gwfrRmbdjBUDpilocv:S?z1379é界".chars().map(Key::Char);
    let keys: Vec<Key> = letters.chain(NAMED_KEYS).chain([Key::Enter; 14]).chain([Key::Esc; 3]).collect();
    let mut dice = Dice::new(seed);
    for _ in 0..count {
        player.send(&Input::Key(*dice.pick(&keys).unwrap()));
        if !matches!(player.app.stage, AppStage::Battle(_)) {
            player.reload();
        }
        if player.app.next_tick().is_some() && dice.percent(50u8) {
            player.settle();
        }
        if dice.percent(15u8) {
            draw_checked(player);
        }
    }
}

/// The pages that depend on the game alone, and not on where the cursor has been.
fn pages(player: &mut TestPlayer) -> Vec<String> {
    // Each hand-over takes an Enter, and Esc closes all else in turn until the game menu opens.
    while !player.text().contains("Back to the battle") {
        let key = if player.text().contains("Hand over") { "<Enter>" } else { "<Esc>" };
        player.press(key).settle();
    }
    player.press("<Esc>").settle().size = (100, 60);
    ["l", "o", "c"].map(|key| (player.press(key).text(), player.press("<Esc>")).0).into()
}

fn survives(scenario: Arc<Scenario>, players: [Player; 2], seed: u64, count: usize) {
    let mut player = TestPlayer::begin(scenario, players);
    mash(&mut player, seed, count);
    let live = pages(&mut player);
    let played = player.record().to_text();
    let path = player.home().saves().join("mashed.toml");
    assert!(player.orders().len() >= 5, "seed {seed} hardly played");
    let saves = player.quit().home().list_saves();
    assert!(saves.iter().any(|(save, _)| std::fs::read_to_string(save).unwrap() == played), "seed {seed}");
    std::fs::write(&path, played).unwrap();
    player.app = App::load(profile(&player.folder), &path).unwrap();
    assert!(save::verify(player.record()).is_ok(), "seed {seed}");
    for (live, loaded) in live.iter().zip(pages(&mut player)) {
        assert!(*live == loaded, "seed {seed}:\n{live}\n{loaded}");
    }
}

#[test]
fn random_keys_leave_a_sound_game_on_a_small_field() {
    let others = "{ type = 'he_111', hex = '1,2' }, { type = 'german_paratroops', hex = '2,4', embarked = 'ju_52' },
        { type = 'german_infantry', hex = '6,5', embarked = 'landing_craft' }, { type = 'panzer_2' },
        { type = 'german_infantry', hex = '0,0', transport = 'opel_blitz' }, { type = 'ms_406', hex = '3,2' },";
    for seed in 0..6 {
        let more = ["", "sides.axis.deployment = ['1,0', '1,1']", "turns = 4"][seed as usize % 3];
        survives(field(&[ARMY, others, PICKET, LURKER], more), [SOLO, HOT_SEAT][seed as usize % 2], seed, 700);
    }
}

#[test]
fn random_keys_leave_a_sound_game_on_real_ground() {
    survives(Library::builtin().scenario("sedan").unwrap(), SOLO, 1, 400);
    survives(Library::builtin().scenario("husky").unwrap(), HOT_SEAT, 2, 300);
}
