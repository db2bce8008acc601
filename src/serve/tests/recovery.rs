//! What a server does about a restart, a damaged file or a resignation.

use std::fs;

use super::data::{reopen, server_with_a_game};
use super::*;
use crate::content::schema::Grade;
use crate::game::{Order, View};

#[test]
fn a_damaged_player_file_keeps_out_only_that_player_until_it_is_mended() {
    let server = server_with_a_game();
    server.enrol(2, "Bob");
    let path = server.registry.shared.folder.player(server.player(1));
    let sound = fs::read_to_string(&path).unwrap();
    let server = reopen(server, |_| fs::write(&path, format!("{sound}oops")).unwrap()).unwrap();

    server.connect(2).sees("Salient lobby");
    // Ada must not start afresh under a second number, and nobody may take her name meanwhile.
    server.enrol(1, "Ada again").sees("damaged").does_not_see("Salient lobby");
    assert!(server.exec(1, "games").unwrap_err().contains("damaged"));
    server.enrol(3, "Ada").sees("already");
    server.enrol(3, "Eve").sees("None yet");

    let server = reopen(server, |_| fs::write(&path, &sound).unwrap()).unwrap();
    server.connect(1).sees("Ada").sees("Your move");
}

#[test]
fn a_newcomer_never_takes_the_number_of_a_damaged_player_file() {
    let server =
        reopen(TestServer::new(""), |folder| fs::write(folder.join("players/1.toml"), b"\xff\0").unwrap()).unwrap();
    server.enrol(2, "Bob");
    assert_eq!(server.player(2), PlayerId(2));
    assert_eq!(fs::read(server.folder.path().join("players/1.toml")).unwrap(), b"\xff\0");
}

#[test]
fn a_key_in_two_player_files_belongs_to_the_older_player() {
    let twin = format!("name = 'Bob'\nkeys = ['{}', '{}']", key(1).to_string(), key(2).to_string());
    let server =
        reopen(server_with_a_game(), |folder| fs::write(folder.join("players/2.toml"), twin).unwrap()).unwrap();
    assert_eq!([server.player(1), server.player(2)], [PlayerId(1), PlayerId(2)]);
}

#[test]
fn after_a_restart_the_computer_finishes_its_turn_with_nobody_there() {
    struct StuckBot;
    impl Bot for StuckBot {
        fn order(&mut self, _: &View) -> Order {
            loop {
                std::thread::park();
            }
        }
    }
    for is_clean_stop in [true, false] {
        let server =
            TestServer::with("", |player, _| if player == Player::Human { None } else { Some(Box::new(StuckBot)) });
        let mut ada = server.enrol(1, "Ada");
        server.offer(1, field("15,5", ""), GREEDY);
        ada.press("<End><Enter><Enter>").order("end");
        if is_clean_stop {
            for hosted in server.registry.games().iter() {
                hosted.close();
            }
        }
        server.after_a_crash().connect(1).awaits("turn 2/99").sees("Your move");
    }
}

#[track_caller]
fn assert_won_by(server: &TestServer, winner: Side) {
    let record = save::from_bytes(server.exec(1, "save 1").unwrap()).unwrap().record;
    let state = record.game().state();
    assert!(state.is_over() && !record.is_edited());
    assert_eq!(state.outcome.map(|outcome| (outcome.winner, outcome.grade)), Some((Some(winner), Grade::Major)));
    assert!(save::verify(&record).is_ok());
    assert!(save::summarise(&server.registry.shared.folder.save(FIRST)).unwrap().over);
}

#[test]
fn a_resigned_games_save_has_its_result_whoever_had_the_move() {
    for (number, winner) in [(1, Side::Second), (2, Side::First)] {
        let server = TestServer::new("");
        let _players = server.duel(field("15,5", ""));
        server.registry.resign(server.player(number), FIRST).unwrap();
        assert_eq!(server.orders(FIRST), [format!("resign {}", number - 1)]);
        assert_won_by(&server, winner);
    }
}

#[test]
fn resigning_a_campaign_ends_all_of_it() {
    let server = TestServer::new("");
    server.enrol(1, "Ada").press("<Home><Down><Down><Enter><Enter><Enter>");
    server.registry.resign(server.player(1), FIRST).unwrap();
    assert!(server.saved(FIRST).game().state().campaign().is_some());
    assert_won_by(&server, Side::Second);
}

#[test]
fn resigning_between_two_battles_of_a_campaign_ends_it() {
    let server = TestServer::new("");
    server.enrol(1, "Ada").press("<Home><Down><Down><Enter><Enter><Enter>");
    let mut record = server.saved(FIRST);
    record.give_or_edit(&"decide 0 major".parse().unwrap()).unwrap();
    assert!(record.game().state().is_between_battles());

    record.give_or_edit(&Order::Resign(Side::First)).unwrap();
    let state = record.game().state();
    assert!(state.is_over());
    assert_eq!(state.outcome.unwrap().winner, Some(Side::Second));
    assert!(record.give(&Order::End).is_err() && !record.can_undo());
}

#[test]
fn a_resignation_that_is_only_on_the_card_reaches_the_save_once() {
    let server = reopen(server_with_a_game(), |folder| {
        let meta = folder.join("games/1.toml");
        fs::write(&meta, format!("verdict.resigned = 0\n{}", fs::read_to_string(&meta).unwrap())).unwrap();
    });
    let server = server.unwrap();
    assert_won_by(&server, Side::Second);
    assert_won_by(&server, Side::Second);
    assert_eq!(server.orders(FIRST), ["resign 0"]);
}

#[test]
fn nobody_can_type_a_resignation_for_the_other_side() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel(field("15,5", ""));
    ada.order("resign 1");
    assert_eq!(server.orders(FIRST), [""; 0]);
}
