//! What someone who is not playing can see of a game.

use super::*;
use crate::ai::driver::Driver;
use crate::game::{Event, Game, Order, units_in_contact};

fn allow_spectators(server: &TestServer) {
    for player in [1, 2] {
        server.act(player, FIRST, GameAction::AllowSpectators).unwrap();
    }
}

#[test]
fn a_live_game_can_be_watched_only_while_both_players_allow_it() {
    let server = TestServer::new("");
    let (mut ada, _bob) = server.duel_on(field("15,5", ""), RATED);
    let mut eve = server.enrol(3, "Eve");
    server.act(1, FIRST, GameAction::AllowSpectators).unwrap();
    eve.press("w").sees("nothing to watch");
    assert!(server.registry.watch(FIRST).is_err());

    server.act(2, FIRST, GameAction::AllowSpectators).unwrap();
    eve.sees("Ada v Bob").press("<Enter>").sees("Watching Test").sees("Axis, to move");
    ada.order("end");
    eve.sees("Allies, to move");
    assert!(server.exec(3, "save 1").is_err());
    server.act(1, FIRST, GameAction::BarSpectators).unwrap();
    eve.sees("closed to spectators").press("<Enter>").sees("nothing to watch");

    ada.press("QA secret<Enter><Esc>qx<Enter>");
    eve.sees("Bob beat Ada").press("<Enter>").sees("Order 0 of 2").does_not_see("secret").press("<Esc>").sees("Watch");
}

#[test]
fn a_game_against_the_computer_is_never_shown() {
    let server = TestServer::new("");
    server.enrol(1, "Ada");
    server.offer(1, field("15,5", ""), GREEDY);
    assert!(server.act(1, FIRST, GameAction::AllowSpectators).is_err());
    server.registry.resign(server.player(1), FIRST).unwrap();
    assert!(server.registry.watch(FIRST).is_err());
}

#[test]
fn a_spectator_learns_neither_where_a_hidden_unit_is_nor_whom_it_has_spotted() {
    // From 1,5 the far-sighted Lurker sees Ada's gun, and none of her units sees it.
    let screen = |lurker| {
        let server = TestServer::new("");
        let toml = format!(
            "units = [
               {{ type = 'panzer_3e', hex = '2,2' }},
               {{ type = 'lefh_18', hex = '0,0' }},
               {{ type = 'french_infantry', hex = '3,2' }},
               {{ type = 'french_reservists', hex = '{lurker}' }},
             ]
             unit_types.panzer_3e.spotting = 1
             unit_types.french_infantry.spotting = 1
             unit_types.french_reservists.spotting = 6"
        );
        let scenario = testing::scenario(&"................\n".repeat(6), &toml);
        let (mut ada, _bob) = server.duel_on(scenario, RATED);
        allow_spectators(&server);
        ada.order("end");
        let record = server.saved(FIRST);
        let shown = crate::serve::spectating::spectator_view(&record);
        assert_eq!(shown.units().map(|unit| unit.id.0).collect::<Vec<_>>(), [1, 3]);
        let is_gun_spotted = record.game().view(Side::Second).units().any(|unit| unit.id.0 == 2);
        (is_gun_spotted, server.enrol(3, "Eve").press("w<Enter>").sees("Watching").sees("str 10").bytes("xterm"))
    };
    let (far, near) = (screen("15,5"), screen("1,5"));
    assert!(far.0 != near.0 && far.1 == near.1);
}

/// If each side can work out the units on show from its own view, the spectator's view tells neither of them anything.
#[test]
fn both_sides_know_the_same_units_to_be_in_contact_as_each_half_turn_begins() {
    let library = Library::builtin();
    let mut shown = 0;
    for (seed, id) in (1..).zip(["sedan", "pungdo", "pyongyang", "solovyovo"]) {
        let mut game = Game::of(&library.war(id).unwrap(), seed);
        game.give(&Order::Start).unwrap();
        let mut drivers = Side::BOTH.map(|_| Driver::new(new_bot(Player::Greedy, seed).unwrap()));
        while !game.state().is_over() && game.state().turn.0 <= 4 {
            let side = game.state().active;
            let order = drivers[side].next_order(game.view(side)).order;
            let entry = game.give(&order).unwrap().entry;
            if entry.events.iter().any(|event| matches!(event, Event::HalfTurnBegan { .. })) {
                let [first, second] = Side::BOTH.map(|side| units_in_contact(game.view(side)));
                assert_eq!(first, second, "{id}, turn {}", game.state().turn);
                let view = game.spectator_view();
                assert!(view.units().map(|unit| unit.id).eq(first));
                shown += view.units().count();
                let mut screen = crate::ui::screens::lobby::SpectatorScreen::new(view, Default::default());
                crate::ui::Canvas::render_for_test((80, 24), |canvas| screen.draw(canvas));
            }
        }
    }
    assert!(shown > 20, "only {shown} units were shown");
}
