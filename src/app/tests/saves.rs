//! Leaving a game, coming back to it, and watching it again.

use std::fs;

use super::*;

fn under_way() -> TestPlayer {
    let mut seat = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    seat.order("move 1 2,2").order("attack 1 3,2");
    seat
}

#[test]
fn ctrl_c_leaves_from_any_screen_with_the_game_saved() {
    for keys in ["", "?", ":mo", "e", "<Esc>"] {
        let mut seat = under_way();
        let farewell = seat.press(keys).quit().app.exit_message().unwrap();
        assert!(farewell.contains(seat.save().to_str().unwrap()), "{farewell}");
        seat.restart().choose("Continue").gave(&["move 1 2,2", "attack 1 3,2"]);
    }
}

#[test]
fn leaving_in_the_enemys_turn_changes_nothing_that_follows() {
    let mut stayed = under_way();
    let mut left = under_way();
    stayed.order("end").settle();
    left.order("end").app.tick();
    left.reload().settle().sees("Turn 2/");
    assert_eq!(left.saved().to_text(), stayed.saved().to_text());
}

#[test]
fn a_named_save_stays_as_it_is_while_play_goes_on() {
    let mut seat = under_way();
    let copy = seat.home().save_named("dawn").unwrap();
    seat.press("Sdawn<Enter>").sees("saved").order("sleep 2").press("Sdawn<Enter>").sees("already");
    seat.press("<Enter>S../up<Enter>").sees("cannot hold").restart();
    assert_eq!(seat.home().list_saves().len(), 2);
    assert_eq!(orders_of(&save::load(&copy).unwrap().record), ["move 1 2,2", "attack 1 3,2"]);
    seat.choose("Load").choose("dawn").gave(&["move 1 2,2", "attack 1 3,2"]);
}

#[test]
fn continuing_does_not_play_over_a_named_save() {
    let mut seat = under_way();
    let copy = seat.press("Sdawn<Enter>").home().save_named("dawn").unwrap();
    let kept = fs::read_to_string(&copy).unwrap();
    seat.restart().choose("Continue").order("sleep 2").gave(&["move 1 2,2", "attack 1 3,2", "sleep 2"]);
    assert!(fs::read_to_string(&copy).unwrap() == kept);
}

#[test]
fn a_save_cut_short_loads_up_to_its_last_whole_order_and_says_so() {
    let mut seat = under_way();
    let text = fs::read(seat.quit().save()).unwrap();
    fs::write(seat.save(), &text[..text.len() - 30]).unwrap();
    seat.restart().choose("Load").press("r").sees("cut short").press("<Enter>>").sees("1 of 1");
    seat.reload().sees("cut short").press("<Enter>").order("sleep 2").gave(&["move 1 2,2", "sleep 2"]);
    assert!(save::verify(&seat.saved()).is_ok());
    seat.reload().does_not_see("notice");
}

/// Puts a file where the folder of saves belongs, which stops even an administrator from writing there.
fn bar_saves(seat: &TestPlayer) -> impl FnOnce() + use<> {
    let saves = seat.home().saves();
    let aside = seat.folder.path().join("aside");
    fs::create_dir_all(&saves).and_then(|()| fs::rename(&saves, &aside)).and_then(|()| fs::write(&saves, "")).unwrap();
    move || fs::remove_file(&saves).and_then(|()| fs::rename(&aside, &saves)).unwrap()
}

#[test]
fn a_folder_that_cannot_be_written_is_told_of_once_and_play_goes_on() {
    let mut seat = under_way();
    let mend = bar_saves(&seat);
    let earlier = seat.folder.path().join("aside/test-1.toml");
    seat.order("sleep 2").sees("cannot be saved").press("<Enter>").order("sleep 3").does_not_see("cannot be saved");
    seat.press("Sdawn<Enter>").sees("Not saved").press("<Enter>q").sees("If you leave again").press("<Enter>");
    assert_eq!(orders_of(&save::load(&earlier).unwrap().record), ["move 1 2,2", "attack 1 3,2"]);
    mend();
    seat.order("wake 3").sees("being saved again");
    assert_eq!(orders_of(&seat.saved()), ["move 1 2,2", "attack 1 3,2", "sleep 2", "sleep 3", "wake 3"]);
}

#[test]
fn a_game_begun_where_nothing_can_be_written_is_saved_on_leaving_or_said_to_be_lost() {
    for mended in [true, false] {
        let mut seat = TestPlayer::at_menu();
        let mend = bar_saves(&seat);
        let header = SaveHeader { seed: 7, players: SOLO };
        seat.app = App::play(profile(&seat.folder), field(&[ARMY, LURKER], ""), header, None).unwrap();
        seat.sees("cannot be saved").press("<Enter>").sees("to the battle").press("<Enter>").order("sleep 2");
        if mended {
            // Another game takes the name that this one would have had.
            mend();
            fs::write(seat.home().fresh_save("test"), "").unwrap();
            assert!(seat.quit().app.exit_message().unwrap().contains("test-2.toml"));
            assert_eq!(orders_of(&save::load(&seat.home().save_named("test-2").unwrap()).unwrap().record), ["sleep 2"]);
        } else {
            assert!(seat.press("q<Enter>q").sees("Skirmish").app.exit_message().unwrap().contains("was not saved"));
        }
    }
}

#[test]
fn a_read_only_save_is_played_on_in_a_new_one() {
    let mut seat = under_way();
    let path = seat.quit().save();
    let kept = fs::read(seat.save()).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    seat.reload().sees("read-only").press("<Enter>").order("sleep 2");
    assert_eq!(save::load(&seat.home().save_named("test-2").unwrap()).unwrap().record.orders(), 3);
    assert!(fs::read(path).unwrap() == kept);
}

#[test]
fn a_damaged_save_is_explained_in_the_menu_and_left_alone() {
    let mut seat = under_way();
    let text = fs::read_to_string(seat.quit().save()).unwrap().replace("move 1 2,2", "mvoe 1 2,2");
    fs::write(seat.save(), &text).unwrap();
    let line = text.lines().position(|line| line.contains("mvoe")).unwrap() + 1;
    seat.restart().choose("Load").choose("test-1").sees(&format!("test-1.toml:{line}")).sees("mvoe");
    assert!(seat.press("<Esc>").sees("test-1").app.exit_message().is_none());
    assert!(fs::read_to_string(seat.save()).unwrap() == text);
}

#[test]
fn the_replay_steps_both_ways_and_from_either_side() {
    let mut seat = TestPlayer::hot_seat(field(&[ARMY, PICKET, LURKER], ""));
    seat.order("move 1 2,2").order("attack 1 3,2").order("end").press("<Enter><Enter>").settle();
    seat.order("move 5 14,4").order("end").quit();
    let kept = fs::read(seat.save()).unwrap();
    seat.app = App::replay(profile(&seat.folder), seat.saved(), None);
    seat.press(",").sees("0 of 5").press("..").sees("2 of 5: attack 1 3,2").press(",").sees("1 of 5: move 1 2,2");
    // The game is not over, so the fog stays until the viewer asks.
    seat.press("]").sees("3 of 5: end").press(".").sees("seen by Axis").does_not_see("14,4").does_not_see("Lurker");
    seat.press("v").sees("seen by Allies").sees("move 5 14,4").press("v").sees("everything").sees("Lurker");
    seat.press(">.").sees("5 of 5").press("[").sees("3 of 5").press("<").sees("0 of 5");
    assert!(seat.press("<Esc>").app.is_finished() && fs::read(seat.save()).unwrap() == kept);
}

#[test]
fn the_closing_screen_gives_the_result_and_leads_on() {
    let terms = "turns = 1\nvictory = [{ side = 'allies', grade = 'minor' }]";
    let mut seat = TestPlayer::solo(field(&[ARMY, LURKER], terms));
    seat.order("end").settle().sees("battle is over").sees("minor victory").sees("Allies");
    let orders = seat.orders();
    seat.choose("field").does_not_see("Watch the replay").press("nwe<Esc>u<Esc>:");
    assert_eq!(seat.orders(), orders);
    seat.reload().choose("replay").sees("Order 0").press("<Esc>").choose("Main menu");
    seat.does_not_see("Continue").choose("Load").sees("finished");
}

#[test]
fn two_computers_play_to_the_end_whatever_the_spectator_types() {
    let [watched, meddled] = ["", "nw:end<Enter>u<Esc>"].map(|keys| {
        let mut seat = TestPlayer::begin(field(&[ARMY, PICKET, LURKER], "turns = 2"), [Player::Greedy; 2]);
        seat.press("<Enter>").press(keys).settle().sees("battle is over").orders()
    });
    assert_eq!(watched, meddled);
}
