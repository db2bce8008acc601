//! The results table.

use super::data::reopen;
use super::*;

fn ratings(server: &TestServer) -> [i32; 2] {
    [1, 2].map(|number| server.registry.shared.results.current().rating_of(server.player(number)).rating)
}

fn begin(server: &TestServer, terms: GameTerms) -> GameId {
    let game = server.offer_on(1, field("15,5", ""), Opponent::Anyone, terms);
    server.registry.join(server.player(2), game).unwrap();
    game
}

#[test]
fn ratings_follow_elo_and_only_even_games_without_hints_count() {
    let server = TestServer::new("");
    let [mut ada, _bob] = [server.enrol(1, "Ada"), server.enrol(2, "Bob")];
    let resign = |loser, terms| server.registry.resign(server.player(loser), begin(&server, terms)).unwrap();
    resign(2, RATED);
    assert_eq!(ratings(&server), [1516, 1484]);
    // At 32 points ahead Ada is expected to score 0.546, so a loss costs her 17 and a draw 1.
    let drawn = server.after_a_crash();
    drawn.admin(&format!("adjudicate {} draw", begin(&drawn, RATED))).unwrap();
    assert_eq!(ratings(&drawn), [1515, 1485]);
    resign(1, RATED);
    assert_eq!(ratings(&server), [1499, 1501]);

    resign(1, GameTerms { hints: true, ..RATED });
    resign(1, GameTerms { handicaps: [25, 0], ..RATED });
    server.act(1, begin(&server, RATED), GameAction::Abort).unwrap();
    server.registry.resign(server.player(1), server.offer(1, field("15,5", ""), GREEDY)).unwrap();
    assert_eq!(ratings(&server), [1499, 1501]);
    ada.press("s").sees("2  Ada                 1499     1     0     1").sees("Bob beat Ada  not rated").sees("±17");
}

#[test]
fn a_game_that_is_played_out_is_rated() {
    let server = TestServer::new("");
    let (mut ada, mut bob) = server.duel_on(field("15,5", "turns = 1\nvictory = [{ side = 'allies' }]"), RATED);
    ada.order("end").press("q");
    bob.settle().order("end");
    ada.sees("Game 1: the Allies won.");
    assert_eq!(ratings(&server.after_a_crash()), [1484, 1516]);
}

#[test]
fn a_result_counts_once_whether_or_not_a_crash_came_before_it_was_counted() {
    for is_counted in [false, true] {
        let server = TestServer::new("");
        drop([server.enrol(1, "Ada"), server.enrol(2, "Bob")]);
        server.registry.resign(server.player(2), begin(&server, RATED)).unwrap();
        let server = reopen(server, |folder| {
            if !is_counted {
                std::fs::remove_file(folder.join("results.toml")).unwrap();
            }
        });
        assert_eq!(ratings(&server.unwrap().after_a_crash().after_a_crash()), [1516, 1484]);
    }
}

#[test]
fn a_removed_game_keeps_its_result_and_its_number() {
    let server = TestServer::new("");
    drop([server.enrol(1, "Ada"), server.enrol(2, "Bob")]);
    server.registry.resign(server.player(2), begin(&server, RATED)).unwrap();
    for number in [1, 2] {
        server.registry.remove(server.player(number), FIRST).unwrap();
    }
    let server = server.after_a_crash();
    assert_eq!((ratings(&server), begin(&server, RATED)), ([1516, 1484], GameId(2)));
}
