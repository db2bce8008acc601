//! Logging in and playing with the real OpenSSH client.

use std::net::TcpListener;

use super::ssh_client::{Window, arguments, make_key, ssh};
use super::*;

#[test]
#[ignore = "needs OpenSSH's client"]
fn two_players_play_through_a_resize_rekeys_and_a_lost_connection_and_fetch_the_save() {
    let folder = TempDir::new().unwrap();
    make_key(&folder, "ada", "ed25519");
    make_key(&folder, "bob", "rsa");
    let server = serve(&folder, "");
    let rekeying = "-o RekeyLimit=1K -o LogLevel=DEBUG1 -E ada.log";
    let mut ada = Window::open(&folder, arguments(&server, "ada", rekeying, ""));
    let mut bob = Window::open(&folder, arguments(&server, "bob", "", ""));
    bob.press_and_wait("", "Name: bob").press_and_wait("\r", "Salient lobby");
    ada.press_and_wait("", "Name: ada")
        .press_and_wait("\r", "Salient lobby")
        .press_and_wait(&format!("\r{END}\r{LEFT}\r"), "not joined");
    bob.press_and_wait("", "Invitations").press_and_wait(&format!("{END}\r\r\r"), "ada is away");
    ada.press_and_wait("", "Your move").press_and_wait("\r\r:move 1 2,1\r:end\r", "bob is at the map");

    bob.press_and_wait("", "e end turn")
        .resize(70, 20)
        .press_and_wait("", "this terminal is 70x20")
        .resize(140, 45)
        .press_and_wait("", "★ Objectives");
    bob.press_and_wait(":move 2 9,1\r", "9,1");
    drop(bob);
    ada.press_and_wait("", "bob is away");
    let mut bob = Window::open(&folder, arguments(&server, "bob", "", ""));
    bob.press_and_wait("", "Your move").press_and_wait("\r", "e end turn").press_and_wait(":end\r", "Turn 2/999");
    ada.press_and_wait("", "Turn 2/999");
    assert!(read(&folder, "ada.log").matches("SSH2_MSG_NEWKEYS received").count() > 3, "it never changed keys");

    let fetch = || ssh(&folder, arguments(&server, "bob", "-o RekeyLimit=1K", "save 1"));
    assert!(matches!(fetch(), (1, save, error) if save.is_empty() && error.contains("is not over")));
    ada.press_and_wait("qx\r", "resigned").press_and_wait("q", "closed");
    assert!(ada.client.wait().unwrap().success() && !ada.parser.screen().alternate_screen());
    bob.press_and_wait("", "the Axis resigned");
    let (status, save, _) = fetch();
    assert_eq!((status, orders_in(&save).join("; ")), (0, "move 1 2,1; end; move 2 9,1; end; resign 0".into()));
    std::fs::write(folder.path().join("fetched.toml"), save).unwrap();
    assert!(salient(&folder, "verify fetched.toml").status.success());
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn each_sound_kind_of_key_gets_in_and_others_are_told_why_not() {
    let folder = TempDir::new().unwrap();
    let kinds = ["ed25519", "ecdsa -b 256", "ecdsa -b 384", "ecdsa -b 521", "rsa -b 2048"];
    let names = kinds.map(|kind| kind.replace(' ', ""));
    for (name, kind) in
        names.iter().map(String::as_str).zip(kinds).chain([("stranger", "ed25519"), ("weak", "rsa -b 1024")])
    {
        make_key(&folder, name, kind);
    }
    let guests: String = names.iter().map(|name| read(&folder, &format!("{name}.pub"))).collect();
    std::fs::write(folder.path().join("guests"), guests).unwrap();
    let tries = |server: &Server, name: &str, options: &str, status: i32, words: &str| {
        let outcome = ssh(&folder, arguments(server, name, options, "games"));
        assert!(outcome.0 == status && outcome.2.contains(words), "{name}: {outcome:?}");
    };

    let server = serve(&folder, "--authorized-keys guests");
    for name in names.iter() {
        tries(&server, name, "", 1, "has not played here");
    }
    tries(&server, "stranger", "", 255, "for invited players");
    tries(&server, "weak", "", 255, "2048 bits or more");
    tries(&server, "rsa-b2048", "-o PubkeyAcceptedAlgorithms=ssh-rsa", 255, "SHA-1");
    let (_, _, log) = ssh(&folder, arguments(&server, "ed25519", "-v", "games"));
    let advertised = log.lines().find(|line| line.contains("server-sig-algs")).unwrap();
    assert!(advertised.contains("rsa-sha2-512") && !advertised.contains("ssh-rsa"), "{advertised}");
    tries(&server, "stranger", "-o BatchMode=yes", 255, "Permission denied");
    drop(server);
    let server = serve(&folder, "");
    tries(&server, "weak", "", 255, "2048 bits or more");
    tries(&server, "stranger", "-o PubkeyAuthentication=no", 255, "ssh-keygen");
    drop(server);
    let server = serve(&folder, "--max-per-address 1");
    let _first = std::net::TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    tries(&server, "stranger", "", 255, "limit of connections from one address is 1");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn commands_forwards_and_file_transfer_are_refused() {
    let folder = TempDir::new().unwrap();
    make_key(&folder, "ada", "ed25519");
    let server = serve(&folder, "");
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = target.local_addr().unwrap().port();
    for (options, command, status, words) in [
        ("", "touch ran", 1, "runs no commands"),
        ("-T", "", 1, "needs a terminal"),
        ("-s", "sftp", 255, "subsystem request failed"),
        (&format!("-W 127.0.0.1:{port}"), "", 255, "administratively prohibited"),
        (&format!("-N -o ExitOnForwardFailure=yes -R 127.0.0.1:{port}:127.0.0.1:{port}"), "", 255, "forwarding failed"),
    ] {
        let outcome = ssh(&folder, arguments(&server, "ada", options, command));
        assert!(outcome.0 == status && outcome.1.is_empty() && outcome.2.contains(words), "{options}: {outcome:?}");
    }
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err() && !folder.path().join("ran").exists());
}
