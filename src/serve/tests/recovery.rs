//! What a server does about a restart, a damaged file or a resignation.

use std::fs;

use super::data::{club_with_a_game, reopen};
use super::*;
use crate::game::{Order, View};

#[test]
fn a_damaged_player_file_keeps_out_only_that_player_until_it_is_mended() {
    let club = club_with_a_game();
    club.enrol(2, "Bob");
    let path = club.hall.site.folder.player(club.player(1));
    let sound = fs::read_to_string(&path).unwrap();
    let club = reopen(club, |_| fs::write(&path, format!("{sound}oops")).unwrap()).unwrap();

    club.connect(2).sees("Salient lobby");
    // Ada must not start afresh under a second number, and nobody may take her name meanwhile.
    club.enrol(1, "Ada again").sees("damaged").misses("Salient lobby");
    assert!(club.errand(1, "games").unwrap_err().contains("damaged"));
    club.enrol(3, "Ada").sees("already");
    club.enrol(3, "Eve").sees("None yet");

    let club = reopen(club, |_| fs::write(&path, &sound).unwrap()).unwrap();
    club.connect(1).sees("Ada").sees("Your move");
}

#[test]
fn a_newcomer_never_takes_the_number_of_a_damaged_player_file() {
    let club = reopen(Club::new(""), |folder| fs::write(folder.join("players/1.toml"), b"\xff\0").unwrap()).unwrap();
    club.enrol(2, "Bob");
    assert_eq!(club.player(2), PlayerId(2));
    assert_eq!(fs::read(club.folder.path().join("players/1.toml")).unwrap(), b"\xff\0");
}

#[test]
fn a_key_in_two_player_files_belongs_to_the_older_player() {
    let twin = format!("name = 'Bob'\nkeys = ['{}', '{}']", key(1).to_string(), key(2).to_string());
    let club = reopen(club_with_a_game(), |folder| fs::write(folder.join("players/2.toml"), twin).unwrap()).unwrap();
    assert_eq!([club.player(1), club.player(2)], [PlayerId(1), PlayerId(2)]);
}

#[test]
fn after_a_restart_the_computer_finishes_its_turn_with_nobody_there() {
    struct Stuck;
    impl Commander for Stuck {
        fn order(&mut self, _: &View) -> Order {
            loop {
                std::thread::park();
            }
        }
    }
    for is_clean_stop in [true, false] {
        let club = Club::with("", |player, _| if player == Player::Human { None } else { Some(Box::new(Stuck)) });
        let mut ada = club.enrol(1, "Ada");
        club.offer(1, field("15,5", ""), GREEDY);
        ada.press("<End><Enter><Enter>").order("end");
        if is_clean_stop {
            club.hall.tables().iter().for_each(|table| table.close());
        }
        club.after_a_crash().connect(1).awaits("turn 2/99").sees("Your move");
    }
}
