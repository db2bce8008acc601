//! The file of authorized keys. What a line means is from sshd(8), under AUTHORIZED_KEYS FILE FORMAT.

use russh::keys::ssh_key::public::{KeyData, SkEd25519};

use super::*;
use crate::serve::authorized_keys::AuthorizedKeys;

/// The numbers of the keys that the file admits, and its problems.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<u8>, Vec<String>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("keys");
    std::fs::write(&path, bytes).unwrap();
    let list = AuthorizedKeys::read(&path).unwrap();
    let admitted = (1..10).filter(|&number| list.admits(&key(number)));
    (admitted.collect(), list.problems.iter().map(ToString::to_string).collect())
}

fn line(number: u8) -> String {
    key(number).to_string()
}

#[test]
fn a_comment_may_be_in_any_encoding() {
    let bytes = [b"# caf\xe9\n", line(1).as_bytes(), b" J\xfcrgen\n", line(2).as_bytes()].concat();
    assert_eq!(read(bytes), (vec![1, 2], vec![]));
}

#[test]
fn a_file_saved_as_utf_16_by_powershell_is_read() {
    let text = format!("\u{feff}{} ada\r\n{} bob\r\n", line(1), line(2));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(bytes), (vec![1, 2], vec![]));
}

#[test]
fn lines_may_end_with_a_carriage_return_alone() {
    assert_eq!(read(format!("# friends\r{} ada\r{}\r", line(1), line(2))), (vec![1, 2], vec![]));
}

#[test]
fn options_that_ask_nothing_of_this_server_are_accepted_in_any_case() {
    for options in [
        "restrict,pty",
        "RESTRICT,Pty",
        "No-X11-Forwarding,no-agent-forwarding",
        "restrict,port-forwarding,permitopen=\"localhost:80\"",
        r#"environment="GREETING=a, \"b\" c",no-user-rc"#,
    ] {
        for comment in ["", " ada@home", " two words"] {
            assert_eq!(read(format!("{options} {}{comment}\n", line(1))), (vec![1], vec![]), "{options}{comment}");
        }
    }
}

#[test]
fn a_line_with_a_condition_that_is_not_enforced_admits_nobody_and_spoils_no_other() {
    for (options, cause) in [
        ("FROM=\"10.0.0.1, 10.0.0.2\"", "does not enforce the option `from`"),
        ("restrict,expiry-time=\"20200101\"", "does not enforce the option `expiry-time`"),
        ("command=\"echo a b\"", "does not enforce the option `command`"),
        ("cert-authority", "does not enforce the option `cert-authority`"),
        ("no-such-thing", "`no-such-thing` is not an option"),
        ("environment=\"A=b", "no closing quote"),
    ] {
        let (authorized_keys, problems) = read(format!("{}\n{options} {}\n{}\n", line(1), line(2), line(3)));
        assert_eq!(authorized_keys, [1, 3], "{options}");
        assert!(problems.len() == 1 && problems[0].contains("keys:2") && problems[0].contains(cause), "{problems:?}");
    }
}

#[test]
fn two_keys_run_together_are_reported() {
    for (between, admitted) in [(" ada@home", vec![1]), (" ", vec![1]), ("", vec![])] {
        let (authorized_keys, problems) = read(format!("{}{between}{} bob\n", line(1), line(2)));
        assert_eq!(authorized_keys, admitted);
        assert!(problems.len() == 1 && problems[0].contains("second key"), "{problems:?}");
    }
}

#[test]
fn a_hardware_key_is_a_players_key() {
    let hardware = PublicKey::from(KeyData::SkEd25519(SkEd25519::new(*key(1).key_data().ed25519().unwrap(), "ssh:")));
    assert_eq!(read(format!("no-touch-required {} ada\n", hardware.to_string())).1, [""; 0]);
}
