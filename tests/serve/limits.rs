//! Clients that ask too much, or do too little.

use tokio::io::AsyncReadExt;

use super::rig::{client_config, dial_with_brake, log_in_with};
use super::*;

#[tokio::test]
async fn a_full_server_says_so_and_a_silent_client_loses_its_place() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "--max-connections 1 --handshake-seconds 2");
    let mut silent = dial(server.port).await;
    let mut extra = dial(server.port).await;
    let mut said = Vec::new();
    extra.read_to_end(&mut said).await.unwrap();
    assert!(String::from_utf8_lossy(&said).contains("This server is full"));

    silent.read_to_end(&mut said).await.unwrap();
    logs(&folder, "did not speak SSH in time").await;
    let _idle = log_in(dial(server.port).await, 1, WINDOW).await.unwrap();
    logs(&folder, "allows 2 s to log in").await;
}

#[tokio::test]
async fn any_window_is_drawn_within_bounds_and_a_flood_of_input_is_refused() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "");
    let mut ada = enrol(&server, 1).await;
    ada.channel.window_change(60, 24, 0, 0).await.unwrap();
    ada.press_and_wait("", "this terminal is 60x24").await;
    ada.channel.window_change(u32::MAX, 9, 0, 0).await.unwrap();
    ada.press_and_wait("", "this terminal is 320x9").await;
    ada.channel.window_change(0, 0, 0, 0).await.unwrap();
    ada.press_and_wait("", "Salient lobby").await;

    ada.press(&format!("\x1b[200~{}", "x".repeat(200_000))).await;
    assert!(last_words(&mut ada).await.contains("2048 bytes a second"));
    assert!(!ada.parser.screen().alternate_screen());
}

/// A player in the lobby, and the way to make them stop reading.
async fn laggard(server: &Server) -> (Terminal, impl AsyncFnOnce(&Terminal)) {
    let (link, brake) = dial_with_brake(server.port).await;
    let mut player = Terminal::on(log_in(link, 1, 16 * 1024).await.unwrap(), SMALL).await;
    player.press_and_wait("\r", "Salient lobby").await;
    (player, async move |player: &Terminal| {
        brake.abort();
        // The whole lobby at this size is more than the window holds.
        player.channel.window_change(320, 100, 0, 0).await.unwrap();
    })
}

#[tokio::test]
async fn a_client_that_stops_reading_delays_not_even_its_opponent() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "--stall-seconds 86400");
    let mut bob = enrol(&server, 2).await;
    let (mut ada, stall) = laggard(&server).await;
    ada.press_and_wait(&format!("\r{END}\r{LEFT}\r"), "not joined").await;
    bob.press_and_wait("", "Invitations").await;
    bob.press_and_wait(&format!("{END}\r\r\r"), "is away").await;
    ada.press_and_wait("", "Your move").await;

    stall(&ada).await;
    ada.press("\r\r:end\r").await;
    bob.press_and_wait("", "e end turn").await;
    bob.press_and_wait(":sleep 2\r:end\r", "Turn 2/999").await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "--stall-seconds 1");
    let (ada, stall) = laggard(&server).await;
    stall(&ada).await;
    logs(&folder, "left its output unread for 1 s").await;
    enrol(&server, 2).await.press_and_wait("", "Nobody else").await;
}

#[tokio::test]
async fn a_packet_that_inflates_past_the_limit_ends_only_its_own_connection() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "");
    let mut bob = enrol(&server, 2).await;
    let connection = log_in_with(dial(server.port).await, 1, client_config(WINDOW, true)).await.unwrap();
    let mut ada = Terminal::on(connection, SMALL).await;
    ada.press_and_wait("\r", "Salient lobby").await;
    bob.press_and_wait("", "player1").await;

    ada.channel.set_env(false, "LANG", "x".repeat(4 << 20)).await.unwrap();
    assert_eq!(ada.until(|_| false).await, None);
    bob.press_and_wait("", "Nobody else").await;
    logs(&folder, "Bad packet size").await;
}
