//! The host's commands and the host's program.

use super::*;

#[test]
fn a_player_is_named_by_number_or_name_unless_that_is_ambiguous() {
    let server = TestServer::new("");
    let _players = [server.enrol(1, "Ada"), server.enrol(2, "Ada L."), server.enrol(3, "1")];
    for (command, refusal) in [
        ("ban 1", "number of Ada and the name of player 3"),
        ("rename Ada L. Bea", "Give a number, such as 2"),
        ("rename 2 ADA", "already"),
        ("rename 2 a\x1b[2J", "may hold letters"),
        ("ban nobody", "no player \"nobody\""),
        ("ban", "admin ban PLAYER"),
        ("motd --clean", "admin motd [TEXT"),
        ("adjudicate 7 draw", "no game \"7\""),
    ] {
        let error = server.admin(command).unwrap_err();
        assert!(error.contains(refusal), "{command}: {error}");
    }
    assert_eq!(server.admin("rename 2 Bea Lee").unwrap(), "Ada L. is now called Bea Lee.\n");
    server.admin("ban bea lee").unwrap();
    assert!(server.after_a_crash().admin("players").unwrap().contains("2\tBea Lee\tbanned\t1500\tSHA256:"));
}

#[test]
fn a_ban_hides_a_players_offers_and_chat_and_keeps_their_games() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel_on(field("15,5", ""), RATED);
    server.offer(2, field("15,5", "name = 'Bait'"), Opponent::Anyone);
    bob.press("qcSpam<Enter>");
    ada.press("q").sees("Bait").press("<Home>").sees("Spam");

    server.admin("ban Bob").unwrap();
    assert!(bob.mailbox.collect(Some(Duration::ZERO)).closed.unwrap().contains("banned"));
    let mut latecomer = server.connect(2);
    assert!(latecomer.mailbox.collect(Some(Duration::ZERO)).closed.is_some());
    latecomer.does_not_see("Test");
    ada.does_not_see("Bait").does_not_see("Spam").sees("Test");
    assert!(server.exec(2, "games").unwrap_err().contains("banned"));
    server.admin("unban Bob").unwrap();
    assert_eq!(server.json(2, FIRST)["status"], "their_move");
}

#[test]
fn the_host_can_end_a_game_once_and_only_for_one_of_its_players() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    server.enrol(3, "Eve");
    assert!(server.admin("adjudicate 1 win Eve").unwrap_err().contains("does not play in game 1"));
    assert_eq!(server.admin("games").unwrap(), "1\tplaying\tTest\tAda\tBob\tturn 1/99, Ada to move, 10:00 left\n");
    server.admin("adjudicate 1 win Bob").unwrap();
    ada.sees("the host gave the win to the Allies");
    assert!(server.admin("adjudicate 1 draw").unwrap_err().contains("not being played"));
    assert_eq!(server.orders(FIRST), ["resign 0"]);
}

#[cfg(unix)]
#[test]
fn a_notify_program_that_runs_too_long_is_stopped() {
    use crate::serve::notifier::{self, Notification, NotifierEvent};

    let folder = TempDir::new().unwrap();
    let program = folder.path().join("slow");
    // A shell writes it, since a file that this process has open for writing cannot be run by its other threads.
    let write = r#"printf '#!/bin/sh\nexec sleep 1000\n' > "$0" && chmod +x "$0""#;
    assert!(std::process::Command::new("sh").args(["-c", write]).arg(&program).status().unwrap().success());
    let notification = Notification {
        event: NotifierEvent::YourMove,
        player: "Ada".into(),
        player_id: PlayerId(1),
        game: FIRST,
        // This is more than a pipe holds, and the program reads none of it.
        battle: "x".repeat(200_000),
        turn: 1,
        opponent: "Bob".into(),
        seconds_left: None,
        ssh: String::new(),
    };
    let error = notifier::run(&program, &notification, Duration::ZERO).unwrap_err();
    assert!(error.to_string().contains("stopped after"), "{error}");
}
