//! The server's files, and its counting.

use std::fs;

use super::*;
use crate::serve::authorized_keys::AuthorizedKeys;
use crate::serve::keys;
use crate::serve::limits::{ConnectionLimiter, InputAllowance};

pub(super) fn reopen(
    TestServer { registry, folder }: TestServer,
    edit: impl FnOnce(&std::path::Path),
) -> Result<TestServer, String> {
    drop(registry);
    edit(folder.path());
    open(&folder, "", new_bot).map(|registry| TestServer { registry, folder })
}

pub(super) fn server_with_a_game() -> TestServer {
    let server = TestServer::new("");
    server.enrol(1, "Ada");
    server.offer(1, field("15,5", ""), GREEDY);
    server
}

/// A server on a copy of a frozen folder, and the key of its first player.
fn open_frozen(format: u8) -> (TestServer, PublicKey) {
    let frozen =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}/server"));
    let folder = TempDir::new().unwrap();
    for file in walkdir::WalkDir::new(&frozen).into_iter().flatten().filter(|file| file.file_type().is_file()) {
        let copy = folder.path().join(file.path().strip_prefix(&frozen).unwrap());
        crate::store::write_whole(&copy, &fs::read(file.path()).unwrap()).unwrap();
    }
    let ada: toml::Table = fs::read_to_string(frozen.join("players/1.toml")).unwrap().parse().unwrap();
    let ada: PublicKey = ada["keys"][0].as_str().unwrap().parse().unwrap();
    let registry = open(&folder, "", new_bot).unwrap();
    registry.resume();
    (TestServer { registry, folder }, ada)
}

#[test]
fn the_frozen_folder_of_format_1_opens_whole_and_plays_on() {
    let (server, ada) = open_frozen(1);
    assert!(fs::read_to_string(server.folder.path().join("server.toml")).unwrap().contains("format = 2"));
    let games = exec_as(&server.registry, &ada, false, "games").unwrap();
    let mut opponents: Vec<_> = games.lines().filter_map(|line| line.split('\t').nth(4)).collect();
    opponents.sort_unstable();
    assert_eq!(opponents, ["Bob", "computer: general"]);
    assert_eq!((server.orders(GameId(1)), server.orders(GameId(2))), (vec!["move 1 2,0".into()], vec![]));
    let meta: crate::serve::game_meta::GameMeta =
        crate::serve::folder::read(&server.registry.shared.folder.game_meta(GameId(2))).unwrap();
    assert_eq!(meta.talk[0].text, "Good luck");
    assert!(Home::at(server.registry.shared.folder.settings(&ada)).settings().is_file());

    // Ada has the move in both games: against the computer, which answers, and against Bob.
    let mailbox = Arc::new(Mailbox::default());
    let session = ClientSession::new(server.registry.clone(), ada, "login", mailbox.clone());
    let mut ada = TestClient { session, mailbox, home: Home::at(server.folder.path().join("unused")), size: (80, 24) };
    ada.press("<Enter><Enter>").order("move 1 2,0").order("end").sees("Bob is away");
    assert_eq!(server.orders(GameId(2)), ["move 1 2,0", "end"]);
    ada.press("q<Home><Down><Down><Down><Enter>").order("end").awaits("Turn 2/4");
    assert_eq!(server.orders(GameId(1))[..2], ["move 1 2,0", "end"]);
    assert_eq!(server.saved(GameId(1)).game().state().turn.0, 2);

    // It was begun with hints, no clock and a promise of privacy, and keeps all three.
    assert_eq!(meta.terms, GameTerms::default());
    server.registry.resign(PlayerId(1), GameId(2)).unwrap();
    assert!(server.registry.watch(GameId(2)).is_err() && server.registry.shared.results.current().recent.is_empty());
}

#[test]
fn the_frozen_folder_of_format_2_opens_whole_and_plays_on() {
    let (server, ada) = open_frozen(2);
    let lobby = server.registry.lobby_data(PlayerId(1), &ada);
    assert_eq!((lobby.motd.as_str(), lobby.chat[0].text.as_str()), ("Club night is Friday", "Hello"));
    assert_eq!(lobby.standings.iter().map(|standing| standing.rating).collect::<Vec<_>>(), [1516, 1484]);
    let seconds_left = lobby.games.iter().map(|game| game.time_left.map(|left| left.as_secs()));
    assert_eq!(seconds_left.collect::<Vec<_>>(), [Some(3 * 86_400 - 3650), Some(3 * 86_400 - 3600), None]);
    assert!(server.registry.shared.players.is_banned(PlayerId(3)));

    server.registry.act(PlayerId(2), GameId(2), GameAction::AcceptDraw).unwrap();
    assert_eq!(server.registry.shared.results.current().rating_of(PlayerId(1)).rating, 1515);
    assert_eq!(server.orders(GameId(2)), ["move 1 2,1", "end"]);
}

#[test]
fn data_written_by_hand_is_read() {
    let meta = "battle = 'Sedan'\nturn = 3\nturns = 10\nto_move = 1\nmoved = 0\nlength = 9\nverdict.resigned = 1\n\
        talk = [{ side = 0, text = 'Well played' }]\n\
        chairs = [\n{ army = 'Germans', holder.player = 7, shown = 4, unread = 0, removed = false },\n\
        { army = 'French', holder.computer = 'greedy', shown = 0, unread = 1, removed = false }]";
    let server = reopen(TestServer::new(""), |folder| {
        fs::write(folder.join("server.toml"), "format = 1").unwrap();
        fs::write(folder.join("games/12.toml"), meta).unwrap();
        fs::write(
            folder.join("players/7.toml"),
            format!("name = 'Ada'\nkeys = ['{} a@b', '{}']", key(1).to_string(), key(2).to_string()),
        )
        .unwrap();
    });
    let server = server.unwrap();
    for number in [1, 2] {
        assert_eq!(server.exec(number, "games").unwrap(), "12\tfinished\tSedan\tGermans\tcomputer: greedy\twon\n");
    }
    assert_eq!(server.offer(1, field("15,5", ""), GREEDY), GameId(13));
}

#[test]
fn data_that_is_newer_in_use_or_someone_elses_is_refused() {
    let server = TestServer::new("");
    assert!(open(&server.folder, "", new_bot).err().unwrap().contains("another server"));
    for (file, text, cause) in [
        ("server.toml", Some("\nformat = 3\nmore = true"), "server.toml:2"),
        ("server.toml", Some("format = 3"), "in format 3, and this version of Salient reads format 2"),
        ("results.toml", Some("counted = []\nratings = 7"), "results.toml:2"),
        ("clock.toml", Some("running_seconds = -1"), "clock.toml:1"),
        ("lobby.toml", Some("motd = "), "lobby.toml:1"),
        ("server.toml", None, "in use for something else"),
    ] {
        let edit = |folder: &std::path::Path| match text {
            Some(text) => fs::write(folder.join(file), text).unwrap(),
            None => fs::remove_file(folder.join(file)).unwrap(),
        };
        let refusal = reopen(server_with_a_game(), edit).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_damaged_game_spoils_no_other_and_a_newcomer_inherits_none() {
    let server = server_with_a_game();
    for number in [2, 3] {
        assert_eq!(server.offer(1, field("15,5", ""), GREEDY), GameId(number));
    }
    let server = reopen(server, |folder| {
        fs::write(folder.join("games/3.toml"), "battle = ").unwrap();
        fs::write(folder.join("saves/2.toml"), "format = 1\nseed = 'secret'").unwrap();
    });
    let server = server.unwrap();
    server
        .connect(1)
        .press("<Enter>")
        .sees("game 2 cannot be read")
        .does_not_see("secret")
        .press("<Enter><Down><Enter>")
        .sees("Test: Axis");
    assert_eq!(server.offer(1, field("15,5", ""), GREEDY), GameId(4));

    let server = reopen(server, |folder| fs::remove_file(folder.join("players/1.toml")).unwrap()).unwrap();
    server.enrol(2, "Bob").sees("None yet");
}

#[test]
fn the_host_key_is_made_once_and_kept_private() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("host_key");
    assert_eq!(keys::host_key(&path).unwrap(), keys::host_key(&path).unwrap());
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    fs::write(&path, "damaged").unwrap();
    assert!(keys::host_key(&path).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"damaged");
}

#[test]
fn the_guest_list_takes_what_openssh_writes_and_points_at_the_rest() {
    let folder = TempDir::new().unwrap();
    let [a, b, c, d] = [1, 2, 3, 4].map(|number| key(number).to_string());
    let tabbed = b.replace(' ', "\t");
    let text = format!(
        "\u{feff}{a} Ada's #1 laptop\r\n\n # Bob\n  {tabbed}\nrestrict,no-pty {c} c\nfrom=\"a\" {d} d\nhello\n"
    );
    fs::write(folder.path().join("keys"), text).unwrap();
    let AuthorizedKeys { keys: authorized_keys, problems } = AuthorizedKeys::read(&folder.path().join("keys")).unwrap();
    assert!(authorized_keys.iter().map(PublicKey::key_data).eq([1, 2, 3].map(key).iter().map(PublicKey::key_data)));
    assert_eq!(problems.iter().map(|problem| problem.line()).collect::<Vec<_>>(), [Some(6), Some(7)]);
    assert!(AuthorizedKeys::read(&folder.path().join("missing")).is_err());
}

#[test]
fn connections_are_counted_by_household_and_in_all() {
    let limiter = ConnectionLimiter::new(limits("--max-connections 3 --max-per-address 1"));
    let admit = |address: &str| limiter.admit(address.parse().unwrap());
    let first = admit("192.0.2.1").unwrap();
    let _second = admit("2001:db8::1").unwrap();
    for address in ["::ffff:192.0.2.1", "2001:db8::2"] {
        assert!(admit(address).err().unwrap().contains("from one address is 1"));
    }
    let _third = admit("2001:db8:0:1::1").unwrap();
    assert!(admit("192.0.2.2").err().unwrap().contains("full"));
    drop(first);
    assert!(admit("192.0.2.1").is_ok());
}

#[test]
fn input_may_come_in_one_burst_and_then_at_a_steady_rate() {
    let start = Instant::now();
    let mut allowance = InputAllowance::new(2048, 65_536, start);
    let at = |seconds| start + Duration::from_secs(seconds);
    assert!(allowance.spend(65_536, at(100)));
    assert!((101..200).all(|second| allowance.spend(2048, at(second))));
    assert!(!allowance.spend(2049, at(200)));
}
