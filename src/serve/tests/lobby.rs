//! Names, offers, talk and limits.

use super::*;
use crate::dice::Dice;

#[test]
fn a_newcomer_picks_a_name_that_is_plain_and_their_own() {
    let server = TestServer::new("--max-players 3");
    server.connect(1).sees("Name: login").press("  Ada   L. <Enter>").sees("Ada L.  1 online");
    for (name, error) in [
        ("ADA l.", "already"),
        (" ", "Start the name"),
        ("../x", "may hold letters"),
        ("a\u{202e}b", "may hold letters"),
        ("a\u{3164}", "may hold letters"),
        ("Greedy", "means something else"),
        ("将軍将軍将軍将軍x", "16 columns"),
    ] {
        server.enrol(2, name).sees(error);
    }
    server.enrol(2, "将軍").press("nada l.<Enter>").sees("already").press("<Esc>nBob<Enter>").sees("Bob  1 online");
    server.enrol(3, "将軍").sees("Salient lobby");
    server.enrol(4, "Dan").sees("its limit is 3");
    server.after_a_crash().connect(2).sees("Bob  1 online");
}

#[test]
fn an_offer_shows_at_once_to_those_it_is_for_and_goes_to_the_first_to_take_it() {
    let server = TestServer::new("");
    let [mut ada, mut bob, mut eve] = [(1, "Ada"), (2, "Bob"), (3, "Eve")].map(|(key, name)| server.enrol(key, name));
    ada.sees("Bob, Eve");
    server.offer(1, field("15,5", ""), Opponent::Player("bob".into()));
    bob.sees("Invitations");
    assert!(bob.session.rings_bell());
    eve.does_not_see("Test");
    assert!(
        server.registry.join(server.player(3), FIRST).is_err()
            && server.registry.decline(server.player(3), FIRST).is_err()
    );
    ada.press("<End><Enter>").sees("when the other side is taken").press("<Enter>");
    bob.press("<End>x<Enter>").does_not_see("Test");
    ada.sees("Game 1: Bob has declined.").sees("Bob declined the game.").press("x<Enter>").does_not_see("Test");

    let open = server.offer(1, field("15,5", ""), Opponent::Anyone);
    assert!(
        server.registry.join(server.player(1), open).is_err()
            && server.registry.decline(server.player(2), open).is_err()
    );
    eve.press("<End><Enter>").sees("Your side  Allies");
    bob.press("<End><Enter><Enter>").sees("Test: Allies");
    eve.press("<Enter>").sees("no longer open");
    ada.sees("Your move").sees("Bob •");
}

#[test]
fn a_game_is_begun_from_the_lobby_on_either_side() {
    let server = TestServer::new("");
    let _bob = server.enrol(2, "Bob");
    let mut ada = server.enrol(1, "Ada");
    ada.press("<Enter><Enter>").sees("computer: ").press("<Left>s").sees("Only Bob can join").press("<Enter>");
    assert_eq!(server.exec(2, "games").unwrap(), "1\tinvitations\tSedan\tGermans\tAda\t10 turns\n");
    ada.press("x").sees("Withdraw game 1").press("<Esc>").sees("not joined").press("x<Enter>").does_not_see("Sedan");
    assert!(
        !server.registry.shared.folder.save(FIRST).exists() && !server.registry.shared.folder.game_meta(FIRST).exists()
    );
}

#[test]
fn the_terms_that_are_chosen_are_shown_with_the_map_and_are_those_of_the_game() {
    let server = TestServer::new("");
    let mut bob = server.enrol(2, "Bob");
    let mut ada = server.enrol(1, "Ada");
    ada.press("<Enter><Enter>").does_not_see("Clock").press("<Left>").sees("3 days a turn").sees("‹ off ›");
    ada.press("<Down><Down><Right><Down><Right><Down><Left><Down><Right><Enter>");
    bob.press("<End><Enter>").sees("you get +25% prestige").sees("steady").sees("1 day a turn").sees("a pair");
    bob.sees("Hints      off").sees("Rated      no").sees("Victory").press("<Enter>");

    // Bob has the second side in the first game, and the first in the second.
    for (game, handicaps) in [(FIRST, [0, 25]), (GameId(2), [25, 0])] {
        let scenario = server.saved(game).game().state().scenario.clone();
        assert!(scenario.steady_dice);
        assert_eq!(Side::BOTH.map(|side| scenario.side(side).handicap), handicaps);
        assert_eq!(server.json(2, game)["seconds_left"], 86_400);
    }
}

#[test]
fn lobby_chat_reaches_everyone_stays_text_and_has_limits() {
    let server = TestServer::new("");
    let [mut ada, mut bob] = [(1, "Ada"), (2, "Bob")].map(|(key, name)| server.enrol(key, name));
    ada.press("cHello\x1b[2J\x07<Enter>");
    assert!(!bob.sees("Ada: Hello").bytes("xterm").contains(&7));
    server.after_a_crash().connect(2).press("c").sees("Ada: Hello");

    let registry = &server.registry;
    let say = |text: &str| {
        registry.messages.say(&registry.shared.folder, server.player(2), text, registry.shared.clock.now())
    };
    assert!(say(&"x".repeat(301)).unwrap_err().contains("300 characters"));
    for minute in 0..11 {
        for line in 0..10 {
            say(&format!("{minute}.{line}")).unwrap();
        }
        assert!(say("one more").unwrap_err().contains("10 lines a minute"));
        server.pass(60);
    }
    let chat = &registry.messages.current().chat;
    assert_eq!((chat.len(), chat[0].text.as_str()), (100, "1.0"));
}

#[test]
fn a_newcomer_is_offered_the_lessons_which_leave_no_save() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    ada.sees("New to Salient?").press("t").sees("Tutorial").press("<Enter>").sees("Lesson 1");
    let settings = server.registry.shared.folder.settings(&key(1));
    assert!(!settings.exists() && server.registry.games().is_empty());

    Home::at(settings).note_finished(Library::builtin().lesson_ids().next().unwrap().as_str()).unwrap();
    server.connect(1).does_not_see("New to Salient?").press("t").sees("1 of");
}

#[test]
fn resigning_ends_a_game_which_is_kept_until_both_have_removed_it() {
    let server = TestServer::new("--max-games 1");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    assert!(server.registry.remove(server.player(1), FIRST).is_err());
    ada.order("sleep 1").press("qx").sees("as your defeat").press("<Enter>").sees("The Axis resigned");
    bob.sees("the Axis resigned").press("<Enter>").sees("won").press("<Enter>").sees("Order 0 of 2").press("<Esc>");
    assert!(server.registry.resign(server.player(2), FIRST).is_err());

    let begin = |number| {
        server.registry.begin(
            server.player(number),
            &field("15,5", "").into(),
            Side::First,
            &Opponent::Anyone,
            GameTerms::default(),
        )
    };
    assert!(begin(1).unwrap_err().contains("limit of games a player is 1"));
    ada.press("x<Enter>").does_not_see("Test");
    assert!(server.exec(1, "save 1").is_err() && server.after_a_crash().exec(2, "save 1").is_ok());
    assert!(server.registry.join(server.player(2), begin(1).unwrap()).unwrap_err().contains("limit of games"));
    bob.press("x<Enter>");
    assert!(!server.registry.shared.folder.save(FIRST).exists());
}

#[test]
fn a_message_waits_until_it_is_read_and_stays_text() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel(field("15,5", ""));
    ada.press("Qend\x1b[2J\x07<Enter>").sees("You: end").press("<Esc>");
    bob.sees("Ada: end").sees("NEW MESSAGE");
    assert!(!bob.bytes("xterm").contains(&7));

    let server = server.after_a_crash();
    let mut bob = server.connect(2);
    bob.sees("1 message").press("<End>QNo.<Enter><Esc>").does_not_see("1 message");
    server.connect(1).sees("Bob: No.").press("<Enter><Enter>Q<Esc>").does_not_see("NEW MESSAGE");
    assert_eq!(server.orders(FIRST), [""; 0]);
}

#[test]
fn every_screen_draws_at_any_size_on_any_terminal() {
    let server = TestServer::new("");
    let _bob = server.enrol(2, "将軍将軍将軍将軍");
    let scenario = field("15,5", "name = '第一装甲師団戦車連隊第二大隊本部'");
    for _ in 0..20 {
        server.offer(2, scenario.clone(), Opponent::Anyone);
    }
    let mut ada = server.connect(1);
    let tour = "Ada <Enter> ? <Esc><Enter> <Enter> <Esc><Esc><End> <Enter> <Enter><Enter>Q <Esc>qx <Enter>r <Enter>";
    for (step, keys) in tour.split(' ').enumerate() {
        ada.press(keys);
        ada.listen(Duration::ZERO);
        crate::ui::in_every_mode(step, |screen| ada.session.draw(screen));
    }
    ada.sees("Order 1 of 1: resign 1")
        .press("<Esc>")
        .sees("▲")
        .sees("resigned")
        .press("<Home>")
        .sees("▼")
        .sees("New battle");
}

#[test]
fn every_page_of_the_club_draws_at_any_size_on_any_terminal() {
    let server = TestServer::new("");
    let _players = server.duel_on(field("15,5", ""), RATED);
    server.admin("rename 2 将軍将軍将軍将軍").unwrap();
    server.admin(&format!("motd {}", "将軍 ".repeat(99))).unwrap();
    server.admin("adjudicate 1 draw").unwrap();
    let live = server.act(1, FIRST, GameAction::Rematch).unwrap().unwrap();
    server.registry.join(server.player(2), live).unwrap();
    for player in [1, 2] {
        server.act(player, live, GameAction::AllowSpectators).unwrap();
    }
    let mut eve = server.enrol(3, "Eve");
    for (step, keys) in ["", "s", "<Esc>kl", "<Esc>cHello<Enter>", "<Esc>w", "<Enter>"].into_iter().enumerate() {
        eve.press(keys).listen(Duration::ZERO);
        crate::ui::in_every_mode(step, |screen| eve.session.draw(screen));
    }
    eve.sees("Watching");
}

#[test]
fn no_keys_from_two_players_spoil_a_game() {
    const KEYS: [&str; 16] = [
        "<Enter>",
        "<Enter>",
        "<Enter>",
        "<Esc>",
        "<Up>",
        "<Right>",
        "<Left>",
        "n",
        "t",
        "u",
        "e",
        "e<Enter>",
        " ",
        "Qa<Enter><Esc>",
        "w",
        "q<Enter>",
    ];
    for seed in 0..3 {
        let server = TestServer::new("");
        let mut authorized_keys = <[TestClient; 2]>::from(server.duel(field("9,3", "turns = 12")));
        let mut dice = Dice::new(seed);
        for _ in 0..300 {
            let number = dice.below(2) as usize;
            if authorized_keys[number].session.is_finished() || dice.percent(4u8) {
                authorized_keys[number] = server.connect(number as u8 + 1);
                authorized_keys[number].press("<End><Enter>");
            }
            // Only the map is tried here, since the lobby leads on to battles that are slow to load.
            if server.registry.game_of(server.player(1), FIRST).unwrap().0.read_meta(|meta| meta.verdict.is_none()) {
                authorized_keys[number].press(dice.pick(&KEYS).unwrap()).session.tick();
            }
        }
        let record = server.saved(FIRST);
        assert!(record.orders() > 3 && save::verify(&record).is_ok(), "seed {seed}: {} orders", record.orders());
    }
}

#[test]
fn the_manual_and_the_encyclopedia_open_from_the_help() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    ada.press("?").sees("the manual").press("//rugged defence<Enter>").sees("match").press("q").sees("Fair play");
    ada.press(";/tiger<Enter>").sees("German tank").press("<Esc><Esc>").sees("Salient lobby");
}
