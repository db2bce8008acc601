//! What a host does: writing the list of keys, stopping the server, and backing it up.

use std::collections::BTreeMap;
use std::path::PathBuf;

use russh::keys::agent::AgentIdentity;
use russh::keys::signature::Signer;
use russh::keys::ssh_encoding::Encode;
use russh::keys::ssh_key::public::{KeyData, SkEd25519};
use russh::keys::{HashAlg, PublicKey};

use super::rig::AcceptAnyHostKey;
use super::*;

fn signal(server: &Server, name: &str) {
    let id = server.process.id().to_string();
    assert!(Command::new("kill").args(["-s", name, &id]).status().unwrap().success());
}

/// A program that runs `salient` with the hang-up signal set as `env` is told.
#[cfg(target_os = "linux")]
fn launcher(folder: &TempDir, option: &str) -> PathBuf {
    let path = folder.path().join("launcher");
    // A shell writes it, since a file that this process has open for writing cannot be run by its other threads.
    let script = format!("#!/bin/sh\nexec env {option} '{PROGRAM}' \"$@\"\n");
    let write = r#"printf %s "$1" > "$0" && chmod +x "$0""#;
    assert!(Command::new("sh").args(["-c", write]).arg(&path).arg(script).status().unwrap().success());
    path
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_hang_up_stops_the_server_and_restores_the_players_terminals() {
    for name in ["HUP", "QUIT"] {
        let folder = TempDir::new().unwrap();
        let mut server = Server::start(&launcher(&folder, "--default-signal=HUP,QUIT"), folder.path(), &[]);
        let mut ada = enrol(&server, 1).await;
        signal(&server, name);
        assert!(last_words(&mut ada).await.contains("The server is stopping"), "{name}");
        assert!(!ada.parser.screen().alternate_screen() && !ada.parser.screen().hide_cursor());
        drop(ada);
        assert!(server.process.wait().unwrap().success());
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn under_nohup_a_hang_up_does_not_stop_the_server() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(&launcher(&folder, "--ignore-signal=HUP"), folder.path(), &[]);
    signal(&server, "HUP");
    enrol(&server, 1).await.press_and_wait("?", "Fair play").await;
    assert!(!read(&folder, "log").contains("stopping"));
}

#[tokio::test]
async fn a_bad_line_of_keys_is_logged_and_the_others_count() {
    let folder = TempDir::new().unwrap();
    let line = |number| key(number).public_key().to_string();
    let text = format!("not a key\nfrom=\"192.0.2.1\" {}\nRestrict,pty {}\n", line(1), line(2));
    std::fs::write(folder.path().join("guests"), text).unwrap();
    let server = serve(&folder, "--authorized-keys guests");
    logs(&folder, "guests:1").await;
    logs(&folder, "guests:2").await;
    assert!(log_in(dial(server.port).await, 1, WINDOW).await.is_none());
    assert!(log_in(dial(server.port).await, 2, WINDOW).await.is_some());
}

const HARDWARE_KIND: &str = "sk-ssh-ed25519@openssh.com";
const APPLICATION: &str = "ssh:";

/// Signs as a FIDO token does, by OpenSSH's PROTOCOL.u2f, with the key of this number.
struct Token(u32);

impl russh::Signer for Token {
    type Error = russh::SendError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        mut request: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        let touched_and_counter = vec![1, 0, 0, 0, 1];
        let application = HashAlg::Sha256.digest(APPLICATION.as_bytes());
        let signed = [application, touched_and_counter.clone(), HashAlg::Sha256.digest(&request)].concat();
        let signature = key(self.0).try_sign(&signed).unwrap();

        let mut blob = Vec::new();
        HARDWARE_KIND.encode(&mut blob).unwrap();
        signature.as_bytes().encode(&mut blob).unwrap();
        blob.extend(touched_and_counter);
        blob.encode(&mut request).unwrap();
        Ok(request)
    }
}

#[tokio::test]
async fn a_hardware_key_logs_in_and_is_known_after_a_restart() {
    let folder = TempDir::new().unwrap();
    let point = *key(1).public_key().key_data().ed25519().unwrap();
    let hardware = PublicKey::from(KeyData::SkEd25519(SkEd25519::new(point, APPLICATION)));
    std::fs::write(folder.path().join("guests"), hardware.to_string()).unwrap();
    let connect = async |server: &Server, number| {
        let mut handle =
            russh::client::connect_stream(Default::default(), dial(server.port).await, AcceptAnyHostKey).await.unwrap();
        let answer = handle.authenticate_publickey_with("ada", hardware.clone(), None, &mut Token(number)).await;
        answer.unwrap().success().then_some(handle)
    };

    let server = serve(&folder, "--authorized-keys guests");
    assert!(connect(&server, 2).await.is_none(), "another token's signature was accepted");
    Terminal::on(connect(&server, 1).await.unwrap(), SMALL).await.press_and_wait("\r", "Salient lobby").await;
    drop(server);
    let server = serve(&folder, "--authorized-keys guests");
    Terminal::on(connect(&server, 1).await.unwrap(), SMALL).await.press_and_wait("", "Salient lobby").await;
}

/// All that the server prints for a command, on either stream.
pub async fn output_of(server: &Server, number: u32, command: &str, has_terminal: bool) -> String {
    String::from_utf8(bytes_of(server, number, command, has_terminal).await).unwrap()
}

async fn bytes_of(server: &Server, number: u32, command: &str, has_terminal: bool) -> Vec<u8> {
    let connection = log_in(dial(server.port).await, number, WINDOW).await.unwrap();
    let mut channel = connection.channel_open_session().await.unwrap();
    if has_terminal {
        channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
    }
    channel.exec(false, command).await.unwrap();
    let mut output = Vec::new();
    while let Some(message) = channel.wait().await {
        if let ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } = message {
            output.extend(data);
        }
    }
    output
}

#[tokio::test]
async fn a_commands_lines_end_with_a_carriage_return_only_on_a_terminal() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "");
    let mut ada = enrol(&server, 1).await;
    ada.press_and_wait(&keys_to_solo_game(), "Strait: Axis").await;
    ada.press_and_wait("\rqx\r", "resigned").await;
    for command in ["games", "save 1", "help"] {
        let piped = output_of(&server, 1, command, false).await;
        assert!(piped.ends_with('\n') && !piped.contains('\r'), "{command}: {piped:?}");
        assert_eq!(output_of(&server, 1, command, true).await, piped.replace('\n', "\r\n"), "{command}");
    }
}

/// Every file under the server's folder but its lock, with what it holds.
fn files_in(folder: &TempDir) -> BTreeMap<PathBuf, String> {
    let root = folder.path().join("data");
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.is_file() && !path.ends_with("lock") {
            files.insert(path.strip_prefix(&root).unwrap().to_owned(), std::fs::read_to_string(&path).unwrap());
        }
    }
    files
}

/// Asks the server for a backup, and unpacks it for another.
async fn back_up_and_restore(server: &Server) -> TempDir {
    let archive = bytes_of(server, ADMIN, "admin backup", false).await;
    let restored = TempDir::new().unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap().extract(restored.path().join("data")).unwrap();
    restored
}

const ADMIN: u32 = 9;
const F3: &str = "\x1bOR";

#[tokio::test]
async fn a_backup_restores_everything() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("admins"), key(ADMIN).public_key().to_string()).unwrap();
    let server = serve(&folder, "--admin-keys admins");
    assert_eq!(files_in(&back_up_and_restore(&server).await), files_in(&folder), "of a server that nobody has used");

    let mut ada = enrol(&server, 1).await;
    ada.press_and_wait(&format!("{F3}{}", keys_to_solo_game()), "Strait: Axis").await;
    ada.press_and_wait("\r:move 1 2,1\r:end\r", "Turn 2/999").await;
    ada.press_and_wait("qcHello\r", "player1: Hello").await;
    // The game's metadata is written once more when the computer, too, has left the game.
    let length = format!("length = {}", read(&folder, "data/saves/1.toml").len());
    waits_for(&folder, "data/games/1.toml", &length).await;
    let restored = back_up_and_restore(&server).await;
    assert!(files_in(&folder).keys().any(|path| path.ends_with("settings.toml")));
    assert_eq!(files_in(&restored).keys().collect::<Vec<_>>(), files_in(&folder).keys().collect::<Vec<_>>());
    assert_eq!(files_in(&restored), files_in(&folder));

    let server = serve(&restored, "");
    let mut ada = Terminal::connect(server.port, 1, SMALL).await;
    ada.press_and_wait("\r", "e end turn").await;
    ada.press_and_wait(":end\r", "Turn 3/999").await;
}

#[tokio::test]
async fn a_player_whose_file_is_damaged_keeps_their_settings() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder, "");
    enrol(&server, 1).await.press_and_wait(&format!("{F3}?"), "Fair play").await;
    drop(server);
    std::fs::write(folder.path().join("data/players/1.toml"), read(&folder, "data/players/1.toml") + "oops").unwrap();
    let before = files_in(&folder);

    let server = serve(&folder, "");
    logs(&folder, "players/1.toml:4").await;
    let mut ada = Terminal::connect(server.port, 1, SMALL).await;
    ada.press_and_wait("", "damaged").await;
    ada.press("\r\x03").await;
    last_words(&mut ada).await;
    assert_eq!(files_in(&folder), before);
}
