//! Kills the server while three people play, two of them together on a clock and one against the computer, and while
//! a fourth resigns a rated game.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Each player's game, and the orders that they give in every two turns.
const PLAYER_SCRIPTS: [(u32, [&str; 6]); 3] = [
    (1, ["move 1 2,1", "sleep 1", "end", "wake 1", "move 1 1,1", "end"]),
    (1, ["move 2 9,1", "sleep 2", "end", "wake 2", "move 2 10,1", "end"]),
    (2, ["move 1 2,1", "sleep 1", "end", "wake 1", "move 1 1,1", "end"]),
];

fn save_of(folder: &TempDir, part: usize) -> String {
    read(folder, &format!("data/saves/{}.toml", PLAYER_SCRIPTS[part].0))
}

/// The orders in the save that this player gave.
fn saved_orders(folder: &TempDir, part: usize) -> Vec<String> {
    let orders = orders_in(&save_of(folder, part));
    orders.split_inclusive(|order| order == "end").skip(part % 2).step_by(2).flatten().cloned().collect()
}

/// Plays on from the order numbered `accepted`, and counts each that it sees accepted, until the connection ends.
async fn play(mut player: Terminal, script: [&str; 6], accepted: Arc<AtomicUsize>) -> Option<()> {
    loop {
        player
            .until(|text| ["e end turn", "Enter go on", "Enter to the battle"].iter().any(|hint| text.contains(hint)))
            .await?;
        if !player.text().contains("e end turn") {
            player.press("\r").await;
            player.until(|text| text.contains("Turn ") && !text.contains("Enter go on")).await?;
            continue;
        }
        // A refused order leaves the prompt open, so the help page opens only after one that was accepted.
        player.press(&format!(":{}\r?", script[accepted.load(Ordering::SeqCst) % script.len()])).await;
        player.until(|text| text.starts_with(" Help")).await?;
        accepted.fetch_add(1, Ordering::SeqCst);
        player.press("?").await;
        player.until(|text| !text.starts_with(" Help")).await?;
    }
}

const FLAGS: &str = "--clock-file clock --max-games 200";
const THREE_DAYS: u64 = 3 * 86_400;
/// The time that passes before each kill.
const ROUND_SECONDS: u64 = 1000;
/// The players of the rated games.
const LOSER: u32 = 3;
const WINNER: u32 = 4;

async fn games_json(server: &Server, number: u32) -> Vec<serde_json::Value> {
    serde_json::from_str(&hosting::output_of(server, number, "games --json", false).await).unwrap()
}

/// The loser, being asked whether to resign a rated game. One is begun unless the last kill came too soon to end it.
async fn about_to_resign(server: &Server) -> Terminal {
    let has_game = games_json(server, LOSER).await.iter().any(|game| game["status"] == "your_move");
    let mut loser = Terminal::connect(server.port, LOSER, SMALL).await;
    loser.press_and_wait("", "Salient lobby").await;
    if !has_game {
        loser.press_and_wait(&format!("{HOME}\r{END}\r{}\r", RIGHT.repeat(6)), "not joined").await;
        let mut winner = Terminal::connect(server.port, WINNER, SMALL).await;
        winner.press_and_wait(&format!("{HOME}{}\r\r", DOWN.repeat(3)), "Strait: Allies").await;
        loser.press_and_wait("", "Your move").await;
    }
    loser.press_and_wait("x", "Resign game").await;
    loser
}

/// Checks the ratings against the games that have been resigned, and returns how many those are.
async fn check_ratings(server: &Server, folder: &TempDir) -> usize {
    let resigned = games_json(server, LOSER).await.iter().filter(|game| game["result"] == "resigned").count();
    let mut lead = 0.0;
    for _ in 0..resigned {
        lead += (32.0 / (1.0 + 10f64.powf(2.0 * lead / 400.0))).round();
    }
    if resigned > 0 {
        // A result that the kill left uncounted is counted just after the start.
        let expected = format!("rating = {}\nwon = {resigned}\n", 1500.0 + lead);
        waits_for(folder, "data/results.toml", &expected).await;
    }
    resigned
}

async fn waits_for_clock(server: &Server, seconds_left: u64) {
    let deadline = Instant::now() + TIMEOUT;
    loop {
        let found = games_json(server, 0).await[0]["seconds_left"].clone();
        if found == seconds_left {
            return;
        }
        assert!(Instant::now() < deadline, "the clock has {found} s and not {seconds_left}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

async fn survives(kills: usize) {
    let folder = TempDir::new().unwrap();
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut server = serve(&folder, FLAGS);
    let mut ada = enrol(&server, 0).await;
    let mut bob = enrol(&server, 1).await;
    ada.press_and_wait(&format!("\r{END}\r{LEFT}\r"), "not joined").await;
    bob.press_and_wait("", "Invitations").await;
    bob.press_and_wait(&format!("{END}\r\r"), "Strait: Allies").await;
    enrol(&server, 2).await.press_and_wait(&keys_to_solo_game(), "Strait: Axis").await;

    enrol(&server, LOSER).await;
    enrol(&server, WINNER).await;

    let mut unseen = 0;
    let mut resigned = 0;
    let mut seconds_left = THREE_DAYS;
    for kill in 1..=kills {
        pass(&folder, ROUND_SECONDS);
        waits_for(&folder, "data/clock.toml", &format!("= {}\n", kill as u64 * ROUND_SECONDS)).await;
        let mut loser = about_to_resign(&server).await;
        let before = [0, 1, 2].map(|part| save_of(&folder, part));
        let counts = [0, 1, 2].map(|part| Arc::new(AtomicUsize::new(saved_orders(&folder, part).len())));
        let mut players = Vec::new();
        for (part, (_, script)) in PLAYER_SCRIPTS.into_iter().enumerate() {
            let mut player = Terminal::connect(server.port, part as u32, SMALL).await;
            player.press_and_wait("", "Salient lobby").await;
            player.press(&format!("{END}\r")).await;
            player.until(|text| !text.contains("Salient lobby")).await.unwrap();
            players.push((player, script, counts[part].clone()));
        }
        let players: Vec<_> =
            players.into_iter().map(|(player, script, count)| tokio::spawn(play(player, script, count))).collect();

        // The delay is counted from an order, so that the kill comes during play however slow the machine is.
        let total = || counts.iter().map(|count| count.load(Ordering::SeqCst)).sum::<usize>();
        let due = total() + dice.random_range(1..12);
        let deadline = Instant::now() + TIMEOUT;
        while total() < due {
            assert!(Instant::now() < deadline, "play has stopped:\n{}", read(&folder, "log"));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        tokio::time::sleep(Duration::from_millis(dice.random_range(0..30))).await;
        loser.press("\r").await;
        tokio::time::sleep(Duration::from_micros(dice.random_range(0..20_000))).await;
        drop(server);
        let saw_resignation = loser.until(|text| text.contains("Axis resigned on")).await.is_some();
        for player in players {
            player.await.unwrap();
        }

        for (part, (_, script)) in PLAYER_SCRIPTS.into_iter().enumerate() {
            let given = saved_orders(&folder, part);
            let accepted = counts[part].load(Ordering::SeqCst);
            assert!((accepted..=accepted + 1).contains(&given.len()), "kill {kill}: {accepted} accepted of {given:?}");
            assert!(given.iter().eq(script.iter().cycle().take(given.len())), "kill {kill}: {given:?}");
            let whole = before[part].rfind("done = true").unwrap();
            assert!(save_of(&folder, part).starts_with(&before[part][..whole]), "kill {kill} changed the past");
            unseen += given.len() - accepted;
        }
        pass(&folder, 10 * THREE_DAYS);
        server = serve(&folder, FLAGS);

        let half_turns = |save: &str| orders_in(save).iter().filter(|order| *order == "end").count();
        let has_move_passed = half_turns(&save_of(&folder, 0)) > half_turns(&before[0]);
        seconds_left = if has_move_passed { THREE_DAYS } else { seconds_left - ROUND_SECONDS };
        waits_for_clock(&server, seconds_left).await;
        let resigned_before = std::mem::replace(&mut resigned, check_ratings(&server, &folder).await);
        assert!(resigned >= resigned_before + usize::from(saw_resignation), "kill {kill} lost a resignation");
    }
    let verified = salient(&folder, "verify data/saves/1.toml data/saves/2.toml");
    assert!(verified.status.success(), "{verified:?}");
    assert!(!read(&folder, "log").contains("ERROR"), "{}", read(&folder, "log"));
    let orders: usize = (0..3).map(|part| saved_orders(&folder, part).len()).sum();
    println!(
        "{kills} kills in {orders} orders; {unseen} orders were saved but not yet shown; {resigned} rated games ended"
    );
}

#[tokio::test]
async fn a_kill_loses_nothing() {
    survives(2).await;
}

#[tokio::test]
#[ignore = "takes a minute or two"]
async fn a_hundred_kills_lose_nothing() {
    survives(100).await;
}
