//! What each player is shown of the other's doings.

use super::*;

#[test]
fn playback_shows_what_was_seen_an_order_at_a_time() {
    let mut player = TestPlayer::hot_seat(field(&[ARMY, PICKET, LURKER], ""));
    player.order("end").press("<Enter><Enter>").settle();
    player.order("move 5 14,4").order("move 4 2,2").order("attack 4 1,2").order("end").press("<Enter>");
    let frames: Vec<String> = player.watch().iter().map(text_of).collect();
    let first = |words| frames.iter().position(|text| text.contains(words)).unwrap_or_else(|| panic!("{words}"));
    assert!(0 < first("moves to") && first("moves to") < first("attacks") && first("attacks") < first("Turn 2/"));
    assert!(frames.iter().all(|text| !text.contains("14,4") && !text.contains("Lurker")));
    player.press("c").sees("attacks Hammer").does_not_see("14,4");
}

#[test]
fn skipping_the_enemys_turn_ends_at_the_same_position() {
    let raiders = "{ type = 'char_b1', hex = '3,4' }, { type = 'somua_s35', hex = '3,3' },";
    let [mut patient, mut hasty] =
        [(); 2].map(|()| TestPlayer::solo(field(&[ARMY, raiders, LURKER], "sides.allies.stance = 'attack'")));
    // Orders typed during the enemy's turn must go nowhere.
    patient.order("end").press("nwue").gave(&["end"]);
    assert!(patient.watch().iter().any(|frame| text_of(frame).contains("to move")));
    hasty.order("end").press(" ");
    while let Some(wait) = hasty.app.next_tick() {
        assert!(wait.is_zero());
        hasty.app.tick();
    }
    assert!(hasty.orders().iter().any(|order| order.starts_with("attack")));
    assert_eq!(hasty.sees("Turn 2/").orders(), patient.orders());
    assert_eq!(hasty.press("c").text(), patient.press("c").text());
}

#[test]
fn a_page_opened_in_the_enemys_turn_pauses_it() {
    let mut player = TestPlayer::solo(field(&[ARMY, PICKET], ""));
    player.order("end").press("?").settle().gave(&["end"]).press("<Esc>").settle().sees("Turn 2/");
}

#[test]
fn the_hand_over_is_the_same_whatever_the_position() {
    let mut blanks = Vec::new();
    for enemies in [PICKET, LURKER] {
        let mut player = TestPlayer::begin(field(&[ARMY, enemies], ""), HOT_SEAT);
        let first = player.sees("Axis").frame();
        player.press("<Enter><Enter>").order("move 1 2,2").order("end");
        let second = player.sees("Allies").does_not_see("Hammer").frame();
        assert_eq!(player.press("nlci?ue ").paste("\r").watch(), std::slice::from_ref(&second));
        assert_eq!(player.reload().watch(), std::slice::from_ref(&second));
        player.press("<Enter><Enter>").settle().press("l").does_not_see("Hammer").gave(&["move 1 2,2", "end"]);
        blanks.push((first, second));
    }
    assert_eq!(blanks[0], blanks[1]);
}

#[test]
fn an_undone_order_is_not_played_back_to_the_other_player() {
    let watcher = "{ type = 'french_infantry', hex = '1,1' },";
    let [undone, plain] = [":move 3 0,2<Enter>u", ""].map(|keys| {
        let mut player = TestPlayer::hot_seat(field(&[ARMY, watcher], ""));
        player.press(keys).gave(&[]).order("end").press("<Enter><Enter>");
        (player.watch(), player.press("c").frame())
    });
    assert_eq!(undone, plain);
}

#[test]
fn unseen_enemies_change_no_cell_of_any_screen() {
    // The first gun would support the picket. The first tank stands in Hammer's range, and the second does not.
    let hidden = [
        ("{ type = 'french_75', hex = '4,2' }, { type = 'char_b1', hex = '4,0' }", "move 6 5,0"),
        ("{ type = 'french_75', hex = '12,1' }, { type = 'somua_s35', hex = '14,3', strength = 3 }", "sleep 5"),
    ];
    for size in [(80, 24), (140, 45)] {
        let [one, other] = hidden.map(|(units, order)| {
            let mut player = TestPlayer::hot_seat(field(&[ARMY, PICKET, units], ""));
            player.size = size;
            let mut frames = tour(&mut player);
            player.order("end").press("<Enter><Enter>").settle().order(order).order("end").press("<Enter>");
            frames.extend(player.gave(&["end", order, "end"]).watch());
            frames.extend(tour(&mut player));
            frames
        });
        assert_eq!(one.len(), other.len());
        for (one, other) in one.iter().zip(&other) {
            assert_eq!(one, other);
        }
    }
}

/// Looks at everything, and gives no order.
fn tour(player: &mut TestPlayer) -> Vec<ScreenBuffer> {
    let keys = "v n t x <End> <Esc> h <Right> i <Esc> <PageUp> i <Esc> z z z v <Esc> o <End> <Esc> l <Esc> c <Esc> \
                p <Enter> <Esc> n a <Esc> e <Esc> <Esc>";
    let mut frames: Vec<ScreenBuffer> = keys.split(' ').map(|key| player.press(key).frame()).collect();
    for order in ["attack 3 4,2", "move 3 4,0", "skip 6"] {
        frames.push(player.order(order).frame());
        player.press("<Esc>");
    }
    frames
}

#[test]
fn hidden_events_and_enemy_orders_change_no_cell_of_any_screen() {
    let reserve = "{ type = 'char_b1', hex = '14,0', arrives = 9, tag = 'reserve' }, ";
    let lurker = LURKER.replace(" }", ", tag = 'lurker' }");
    let secrets = "
        areas.trap = { name = 'The trap', around = '3,3', radius = 2 }
        orders.lurker.attack = 'trap'
        objectives.raid = { side = 'allies', text = 'Raid', when.units = { side = 'allies', in = 'trap' }, prestige = 9 }
        events.later = { when.turn = 50, say = 'News.', objective.add = 'prize' }
        objectives.prize = { side = 'axis', text = 'A prize', when.captured = '15,5' }
        events.rare = { when = { turn = 1, chance = 1 }, say = 'A rare thing.' }
        events.spy = { when.units = { side = 'axis', in = '0,2' }, judge = 'truth', prestige.allies = 50 }
        events.call = { when.turn = 1, arrive = 'reserve', order = { units = 'reserve', hold = 'trap' } }
        events.dig = { when.turn = 2, change = { unit = 'lurker', entrenchment = 5 } }
    ";
    for size in [(80, 24), (140, 45)] {
        let [(plain, _), (secret, firings)] = ["", secrets].map(|more| {
            let mut player = TestPlayer::hot_seat(field(&[ARMY, PICKET, &lurker, reserve], more));
            player.size = size;
            let mut frames = tour(&mut player);
            frames.push(player.order("move 3 0,2").settle().frame());
            frames.push(player.press("u").gave(&[]).frame());
            player.order("end").press("<Enter><Enter>").settle().press("<Esc><Esc>").order("end").press("<Enter>");
            frames.extend(player.gave(&["end", "end"]).watch());
            frames.extend(tour(&mut player));
            frames.extend(["&", "y", "K"].map(|key| player.press("<Esc>").press(key).frame()));
            let events = player.record().entries().iter().flat_map(|entry| &entry.events);
            (frames, events.filter(|event| event.kind() == "event_fired").count())
        });
        assert_eq!((plain.len(), firings), (secret.len(), 2));
        for (plain, secret) in plain.iter().zip(&secret) {
            assert_eq!(plain, secret);
        }
    }
}
