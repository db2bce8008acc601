//! Leaving a game, coming back to it, and watching it again.

use std::fs;

use super::*;

fn under_way() -> TestPlayer {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET, LURKER], ""));
    player.order("move 1 2,2").order("attack 1 3,2");
    player
}

#[test]
fn ctrl_c_leaves_from_any_screen_with_the_game_saved() {
    for keys in ["", "?", ":mo", "e", "<Esc>"] {
        let mut player = under_way();
        let farewell = player.press(keys).quit().app.exit_message().unwrap();
        assert!(farewell.contains(player.save().to_str().unwrap()), "{farewell}");
        player.restart().choose("Continue").gave(&["move 1 2,2", "attack 1 3,2"]);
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
    let mut player = under_way();
    let copy = player.home().save_named("dawn").unwrap();
    player.press("Sdawn<Enter>").sees("saved").order("sleep 2").press("Sdawn<Enter>").sees("already");
    player.press("<Enter>S../up<Enter>").sees("cannot hold").restart();
    assert_eq!(player.home().list_saves().len(), 2);
    assert_eq!(orders_of(&save::load(&copy).unwrap().record), ["move 1 2,2", "attack 1 3,2"]);
    player.choose("Load").choose("dawn").gave(&["move 1 2,2", "attack 1 3,2"]);
}

#[test]
fn continuing_does_not_play_over_a_named_save() {
    let mut player = under_way();
    let copy = player.press("Sdawn<Enter>").home().save_named("dawn").unwrap();
    let kept = fs::read_to_string(&copy).unwrap();
    player.restart().choose("Continue").order("sleep 2").gave(&["move 1 2,2", "attack 1 3,2", "sleep 2"]);
    assert!(fs::read_to_string(&copy).unwrap() == kept);
}

#[test]
fn a_save_cut_short_loads_up_to_its_last_whole_order_and_says_so() {
    let mut player = under_way();
    let text = fs::read(player.quit().save()).unwrap();
    fs::write(player.save(), &text[..text.len() - 30]).unwrap();
    player.restart().choose("Load").press("r").sees("cut short").press("<Enter>>").sees("1 of 1");
    player.reload().sees("cut short").press("<Enter>").order("sleep 2").gave(&["move 1 2,2", "sleep 2"]);
    assert!(save::verify(&player.saved()).is_ok());
    player.reload().does_not_see("notice");
}

/// Puts a file where the folder of saves belongs, which stops even an administrator from writing there.
fn bar_saves(player: &TestPlayer) -> impl FnOnce() + use<> {
    let saves = player.home().saves();
    let aside = player.folder.path().join("aside");
    fs::create_dir_all(&saves).and_then(|()| fs::rename(&saves, &aside)).and_then(|()| fs::write(&saves, "")).unwrap();
    move || fs::remove_file(&saves).and_then(|()| fs::rename(&aside, &saves)).unwrap()
}

#[test]
fn a_folder_that_cannot_be_written_is_told_of_once_and_play_goes_on() {
    let mut player = under_way();
    let mend = bar_saves(&player);
    let earlier = player.folder.path().join("aside/test-1.toml");
    player.order("sleep 2").sees("cannot be saved").press("<Enter>").order("sleep 3").does_not_see("cannot be saved");
    player.press("Sdawn<Enter>").sees("Not saved").press("<Enter>q").sees("If you leave again").press("<Enter>");
    assert_eq!(orders_of(&save::load(&earlier).unwrap().record), ["move 1 2,2", "attack 1 3,2"]);
    mend();
    player.order("wake 3").sees("being saved again");
    assert_eq!(orders_of(&player.saved()), ["move 1 2,2", "attack 1 3,2", "sleep 2", "sleep 3", "wake 3"]);
}

#[test]
fn a_game_begun_where_nothing_can_be_written_is_saved_on_leaving_or_said_to_be_lost() {
    for mended in [true, false] {
        let mut player = TestPlayer::at_menu();
        let mend = bar_saves(&player);
        let header = SaveHeader { seed: 7, players: SOLO };
        player.app = App::play(profile(&player.folder), field(&[ARMY, LURKER], ""), header, None).unwrap();
        player.sees("cannot be saved").press("<Enter>").sees("to the battle").press("<Enter>").order("sleep 2");
        if mended {
            // Another game takes the name that this one would have had.
            mend();
            fs::write(player.home().fresh_save("test"), "").unwrap();
            assert!(player.quit().app.exit_message().unwrap().contains("test-2.toml"));
            assert_eq!(
                orders_of(&save::load(&player.home().save_named("test-2").unwrap()).unwrap().record),
                ["sleep 2"]
            );
        } else {
            assert!(player.press("q<Enter>q").sees("Skirmish").app.exit_message().unwrap().contains("was not saved"));
        }
    }
}

#[test]
fn a_read_only_save_is_played_on_in_a_new_one() {
    let mut player = under_way();
    let path = player.quit().save();
    let kept = fs::read(player.save()).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    player.reload().sees("read-only").press("<Enter>").order("sleep 2");
    assert_eq!(save::load(&player.home().save_named("test-2").unwrap()).unwrap().record.orders(), 3);
    assert!(fs::read(path).unwrap() == kept);
}

#[test]
fn a_damaged_save_is_explained_in_the_menu_and_left_alone() {
    let mut player = under_way();
    let text = fs::read_to_string(player.quit().save()).unwrap().replace("move 1 2,2", "mvoe 1 2,2");
    fs::write(player.save(), &text).unwrap();
    let line = text.lines().position(|line| line.contains("mvoe")).unwrap() + 1;
    player.restart().choose("Load").choose("test-1").sees(&format!("test-1.toml:{line}")).sees("mvoe");
    assert!(player.press("<Esc>").sees("test-1").app.exit_message().is_none());
    assert!(fs::read_to_string(player.save()).unwrap() == text);
}

#[test]
fn the_replay_steps_both_ways_and_from_either_side() {
    let mut player = TestPlayer::hot_seat(field(&[ARMY, PICKET, LURKER], ""));
    player.order("move 1 2,2").order("attack 1 3,2").order("end").press("<Enter><Enter>").settle();
    player.order("move 5 14,4").order("end").quit();
    let kept = fs::read(player.save()).unwrap();
    player.app = App::replay(profile(&player.folder), player.saved(), None);
    player.press(",").sees("0 of 5").press("..").sees("2 of 5: attack 1 3,2").press(",").sees("1 of 5: move 1 2,2");
    // The game is not over, so the fog stays until the viewer asks.
    player.press("]").sees("3 of 5: end").press(".").sees("seen by Axis").does_not_see("14,4").does_not_see("Lurker");
    player.press("v").sees("seen by Allies").sees("move 5 14,4").press("v").sees("everything").sees("Lurker");
    player.press(">.").sees("5 of 5").press("[").sees("3 of 5").press("<").sees("0 of 5");
    assert!(player.press("<Esc>").app.is_finished() && fs::read(player.save()).unwrap() == kept);
}

#[test]
fn the_closing_screen_gives_the_result_and_leads_on() {
    let terms = "turns = 1\nvictory = [{ side = 'allies', grade = 'minor' }]";
    let mut player = TestPlayer::solo(field(&[ARMY, LURKER], terms));
    player.order("end").settle().sees("battle is over").sees("minor victory").sees("Allies");
    let orders = player.orders();
    player.choose("field").does_not_see("Watch the replay").press("nwe<Esc>u<Esc>:");
    assert_eq!(player.orders(), orders);
    player.reload().choose("replay").sees("Order 0").press("<Esc>").choose("Main menu");
    player.does_not_see("Continue").choose("Load").sees("finished");
}

#[test]
fn two_computers_play_to_the_end_whatever_the_spectator_types() {
    let [watched, meddled] = ["", "nw:end<Enter>u<Esc>"].map(|keys| {
        let mut player = TestPlayer::begin(field(&[ARMY, PICKET, LURKER], "turns = 2"), [Player::Greedy; 2]);
        player.press("<Enter>").press(keys).settle().sees("battle is over").orders()
    });
    assert_eq!(watched, meddled);
}
