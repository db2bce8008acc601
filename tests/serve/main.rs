//! `salient serve` as a process on loopback.
#![cfg(unix)]

mod club;
mod hosting;
mod kills;
mod limits;
mod openssh;
mod rig;
mod ssh_client;

use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use russh::ChannelMsg;
use tempfile::TempDir;

use self::rig::{Server, TIMEOUT, Terminal, WINDOW, dial, key, log_in};

const PROGRAM: &str = env!("CARGO_BIN_EXE_salient");
const MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/serve/mod");
const SMALL: (u16, u16) = (80, 24);
const END: &str = "\x1b[F";
const HOME: &str = "\x1b[H";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

impl Terminal {
    async fn connect(port: u16, number: u32, size: (u16, u16)) -> Self {
        Self::on(log_in(dial(port).await, number, WINDOW).await.expect("the key was refused"), size).await
    }
}

fn serve(folder: &TempDir, flags: &str) -> Server {
    let flags: Vec<&str> = ["--mod", MOD].into_iter().chain(flags.split_whitespace()).collect();
    Server::start(Path::new(PROGRAM), folder.path(), &flags)
}

/// Lets time pass for a server that was started with `--clock-file clock`.
fn pass(folder: &TempDir, seconds: u64) {
    let file = folder.path().join("clock");
    let now = std::fs::read_to_string(&file).map_or(0, |text| text.parse().unwrap());
    // The file is replaced whole, since the server may read it at any moment.
    std::fs::write(file.with_extension("new"), (now + seconds).to_string()).unwrap();
    std::fs::rename(file.with_extension("new"), file).unwrap();
}

fn salient(folder: &TempDir, line: &str) -> Output {
    Command::new(PROGRAM).args(line.split(' ')).current_dir(folder).env("SALIENT_HOME", "home").output().unwrap()
}

fn read(folder: &TempDir, file: &str) -> String {
    std::fs::read_to_string(folder.path().join(file)).unwrap()
}

/// The orders of a save's complete entries, after `start`.
fn orders_in(save: &str) -> Vec<String> {
    let entries = save.split("[[log]]").skip(2).filter(|entry| entry.contains("done = true"));
    entries.map(|entry| entry.split('"').nth(1).unwrap().to_owned()).collect()
}

async fn logs(folder: &TempDir, words: &str) {
    waits_for(folder, "log", words).await;
}

async fn waits_for(folder: &TempDir, file: &str, words: &str) {
    let deadline = Instant::now() + TIMEOUT;
    let contents = || std::fs::read_to_string(folder.path().join(file)).unwrap_or_default();
    while !contents().contains(words) {
        assert!(Instant::now() < deadline, "{words:?} is not in {file}:\n{}", contents());
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

async fn enrol(server: &Server, number: u32) -> Terminal {
    let mut player = Terminal::connect(server.port, number, SMALL).await;
    player.press_and_wait("\r", "Salient lobby").await;
    player
}

/// From the lobby to the briefing of a game of Strait against the computer.
fn keys_to_solo_game() -> String {
    format!("\r{END}\r\r")
}

async fn last_words(player: &mut Terminal) -> &str {
    assert_eq!(player.until(|_| false).await, None);
    &player.last_words
}

#[tokio::test]
async fn it_starts_with_no_set_up_stops_cleanly_and_goes_on_where_it_left_off() {
    let folder = TempDir::new().unwrap();
    let mut server = serve(&folder, "");
    let mut ada = enrol(&server, 1).await;
    ada.press_and_wait(&keys_to_solo_game(), "Strait: Axis").await;
    ada.press_and_wait("\r:move 1 2,1\r:end\r", "Turn 2/999").await;

    let second = salient(&folder, "serve --dir data --listen 127.0.0.1:0");
    assert!(second.status.code() == Some(1) && String::from_utf8_lossy(&second.stderr).contains("another server"));
    let taken = salient(&folder, &format!("serve --listen 127.0.0.1:{}", server.port));
    assert!(taken.status.code() == Some(1) && String::from_utf8_lossy(&taken.stderr).contains("cannot listen"));
    assert!(folder.path().join("home/server/host_key").exists());

    assert!(Command::new("kill").arg(server.process.id().to_string()).status().unwrap().success());
    assert!(last_words(&mut ada).await.contains("The server is stopping"));
    assert!(!ada.parser.screen().alternate_screen() && !ada.parser.screen().hide_cursor());
    drop(ada);
    assert!(server.process.wait().unwrap().success());

    let host_key = read(&folder, "data/host_key");
    let server = serve(&folder, "");
    let mut ada = Terminal::connect(server.port, 1, SMALL).await;
    ada.press_and_wait("\r", "Turn 2/999").await;
    ada.press_and_wait("n", "2,1").await;
    assert_eq!(read(&folder, "data/host_key"), host_key);
}

#[tokio::test]
async fn only_invited_keys_get_in_and_the_list_can_change_while_it_runs() {
    let folder = TempDir::new().unwrap();
    let invite = |text: String| std::fs::write(folder.path().join("guests"), text).unwrap();
    let refused = salient(&folder, "serve --listen 127.0.0.1:0 --authorized-keys guests");
    assert!(
        refused.status.code() == Some(1)
            && String::from_utf8_lossy(&refused.stderr).contains("guests: error: cannot read")
    );

    invite(key(1).public_key().to_string());
    let server = serve(&folder, "--authorized-keys guests");
    let admits = async |number| log_in(dial(server.port).await, number, WINDOW).await.is_some();
    assert!(admits(1).await && !admits(2).await);
    invite(key(2).public_key().to_string());
    assert!(!admits(1).await && admits(2).await);
    std::fs::remove_file(folder.path().join("guests")).unwrap();
    assert!(!admits(2).await);
}

#[tokio::test]
async fn a_connection_gets_one_session_and_no_subsystem_or_forward() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "");
    let target = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = target.local_addr().unwrap().port().into();
    let connection = log_in(dial(server.port).await, 1, WINDOW).await.unwrap();
    assert!(connection.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", port).await.is_err());
    assert!(connection.tcpip_forward("127.0.0.1", port).await.is_err());

    let mut channel = connection.channel_open_session().await.unwrap();
    assert!(connection.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
    channel.request_shell(false).await.unwrap();
    let mut said = Vec::new();
    let mut status = None;
    while let Some(message) = channel.wait().await {
        match message {
            ChannelMsg::ExtendedData { data, .. } => said.extend(data),
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    assert!(String::from_utf8_lossy(&said).contains("needs a terminal") && status == Some(1));
}
