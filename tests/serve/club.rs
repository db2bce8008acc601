//! A club's life through the real OpenSSH client. Time passes only when a test writes the server's clock file.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::ssh_client::{Window, arguments, make_key, ssh};
use super::*;

const DAY: u64 = 86_400;
const FLAGS: &str = "--clock-file clock --admin-keys host.pub";

/// A server that knows Ada, Bob and Eve. The key `host` is its admin's, and has no player.
struct Club {
    server: Server,
    folder: TempDir,
}

impl Club {
    fn new() -> Self {
        Self::in_folder(TempDir::new().unwrap(), "")
    }

    fn in_folder(folder: TempDir, flags: &str) -> Self {
        for name in ["host", "ada", "bob", "eve", "laptop"] {
            make_key(&folder, name, "ed25519");
        }
        let club = Self { server: serve(&folder, &format!("{FLAGS} {flags}")), folder };
        for name in ["ada", "bob", "eve"] {
            club.window(name)
                .press_and_wait("", "Name:")
                .press_and_wait("\r", "New to Salient?")
                .press_and_wait("q", "closed");
        }
        club
    }

    fn window(&self, name: &str) -> Window {
        Window::open(&self.folder, arguments(&self.server, name, "", ""))
    }

    fn lobby(&self, name: &str) -> Window {
        let mut window = self.window(name);
        window.press_and_wait("", "Salient lobby");
        window
    }

    #[track_caller]
    fn run(&self, name: &str, command: &str) -> String {
        let (status, output, errors) = ssh(&self.folder, arguments(&self.server, name, "", command));
        assert_eq!(status, 0, "{command}: {errors}");
        output
    }

    #[track_caller]
    fn refuses(&self, name: &str, command: &str, words: &str) {
        let outcome = ssh(&self.folder, arguments(&self.server, name, "", command));
        assert!(outcome.0 != 0 && outcome.1.is_empty() && outcome.2.contains(words), "{name} {command}: {outcome:?}");
    }

    fn game(&self, name: &str, id: u32) -> Value {
        let games: Vec<Value> = serde_json::from_str(&self.run(name, "games --json")).unwrap();
        games.into_iter().find(|game| game["id"] == id).unwrap()
    }

    /// Ada and Bob at the map of game 1, with Ada to move. `terms` are the keys that change the default terms.
    fn duel(&self, terms: &str) -> (Window, Window) {
        let mut ada = self.lobby("ada");
        let mut bob = self.lobby("bob");
        ada.press_and_wait("", "2 online").press_and_wait(&invite_first_online(terms), "not joined");
        bob.press_and_wait("", "ada offers you a game").press_and_wait(&format!("{END}\r"), "accept these terms");
        bob.press_and_wait("\r\r", "ada is away");
        ada.press_and_wait("", "Your move").press_and_wait("\r\r", "e end turn");
        (ada, bob)
    }

    fn wait_for_file(&self, file: &str, words: &str) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(waits_for(&self.folder, file, words));
    }
}

/// From the lobby, offers Strait to the first of the players who are online. They follow six computers and "anyone".
fn invite_first_online(terms: &str) -> String {
    format!("{HOME}\r{END}\r{}{terms}\r", RIGHT.repeat(7))
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn terms_are_seen_before_they_are_accepted_and_a_refusal_reaches_any_screen() {
    let club = Club::new();
    let mut ada = club.lobby("ada");
    let mut bob = club.lobby("bob");
    bob.press_and_wait("\x1bOQ", "Settings");
    let terms = format!("{DOWN}{DOWN}{RIGHT}{DOWN}{RIGHT}{DOWN}{LEFT}{LEFT}{DOWN}{RIGHT}{DOWN}{RIGHT}");
    ada.press_and_wait("", "2 online").press_and_wait(&invite_first_online(&terms), "not joined");
    ada.press_and_wait("t\r", "Lesson 1");
    bob.press_and_wait("", "Game 1: ada offers you a game of Strait.").press_and_wait("\x1b", "Salient lobby");
    bob.press_and_wait(&format!("{END}\r"), "accept these terms");
    for words in ["you get +25% prestige", "steady", "60 minutes a turn", "a pair, sides swapped", "on for both"] {
        bob.press_and_wait("", words);
    }
    assert!(!bob.text().contains("Hammer") && club.run("eve", "games --json") == "[]\n");
    bob.press_and_wait("x", "None yet");
    ada.press_and_wait("", "Game 1: bob has declined.");

    let mut ada = club.lobby("ada");
    ada.press_and_wait(&invite_first_online(&terms), "not joined");
    bob.press_and_wait("", "Invitations").press_and_wait(&format!("{END}\r\r\r"), "ada is away");
    ada.press_and_wait("", "Your move").press_and_wait("\r\r!", "! again");
    let agreed =
        json!({ "minutes_a_turn": 60, "handicaps": [25, 0], "steady_dice": true, "pair": true, "hints": true });
    assert_eq!((&club.game("bob", 3)["terms"], &club.game("bob", 3)["army"]), (&agreed, &json!("Axis")));
    assert_eq!(club.game("bob", 2)["help_taken"][0], json!({ "hints": 1, "hand_overs": 0 }));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_clock_stands_still_through_a_restart_and_its_end_can_be_claimed() {
    let club = Club::new();
    let (mut ada, bob) = club.duel("");
    ada.press_and_wait("!", "allow no hints").press_and_wait(":end\r", "on their clock");
    drop((ada, bob));
    pass(&club.folder, DAY);
    club.wait_for_file("data/clock.toml", "86400");

    let Club { server, folder } = club;
    drop(server);
    pass(&folder, 30 * DAY);
    let club = Club { server: serve(&folder, FLAGS), folder };
    let mut ada = club.lobby("ada");
    ada.press_and_wait(END, "2d00h left");
    pass(&club.folder, 2 * DAY - 1);
    ada.press_and_wait("", "0:01 left").press_and_wait("a", "Offer a draw");
    assert!(!ada.text().contains("Claim"));
    pass(&club.folder, 1);
    ada.press_and_wait("\x1b", "Press a to claim").press_and_wait("a\r", "ran out of time");
    ada.press_and_wait("s", "ada beat bob on time").press_and_wait("", "1516");
    assert_eq!(club.game("bob", 1)["result"], "lost");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_game_is_drawn_and_its_rematch_aborted() {
    let club = Club::new();
    let (mut ada, mut bob) = club.duel("");
    bob.press_and_wait("qs", "No rated game");
    ada.press_and_wait("QA draw?\r", "You: A draw?").press_and_wait("\x1b", "e end turn");
    bob.press_and_wait("", "Game 1: ada says: A draw?");
    ada.press_and_wait(":end\r", "bob is away");
    bob.press_and_wait("", "Game 1: your move against ada.").press_and_wait("\x1b", "Salient lobby");
    ada.press_and_wait("qa\r", "You have offered a draw");
    bob.press_and_wait("", "They offer a draw").press_and_wait("a\r", "A draw was agreed");
    bob.press_and_wait("a\r", "not joined");
    ada.press_and_wait("", "bob offers you a rematch").press_and_wait(&format!("{UP}\r\r"), "Strait: Allies");
    bob.press_and_wait("", "Your move")
        .press_and_wait(&format!("a{END}"), "ends with no result")
        .press_and_wait("\r", "aborted");
    ada.press_and_wait("", "it was aborted");
    assert_eq!([1, 2].map(|id| club.game("ada", id)["result"].clone()), ["drawn", "aborted"]);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_spectator_gets_no_hidden_unit_no_chat_and_no_save() {
    let club = Club::new();
    let (mut ada, mut bob) = club.duel("");
    let mut eve = club.lobby("eve");
    let allow = format!("qa{DOWN}\r");
    ada.press_and_wait("QOur secret\r", "You: Our secret").press_and_wait("\x1b", "e end turn");
    ada.press_and_wait(&format!("{allow}cCome and watch\r"), "ada: Come and watch").press_and_wait("\x1b", "play");
    eve.press_and_wait("", "ada: Come and watch").press_and_wait("w", "nothing to watch");
    bob.press_and_wait(&allow, "Salient lobby");
    eve.press_and_wait("", "ada v bob").press_and_wait("\r", "Watching Strait");
    ada.press_and_wait("\r\r", "INF").press_and_wait(":end\r", "bob is away");
    eve.press_and_wait("", "Allies, to move");
    assert!(["INF", "Hammer", "Anvil", "secret"].iter().all(|hidden| !eve.text().contains(hidden)), "{}", eve.text());
    club.refuses("eve", "save 1", "You have no game 1");
    club.refuses("ada", "save 1", "is not over");
    assert_eq!(club.run("eve", "games"), "");

    bob.press_and_wait("x\r", "resigned");
    eve.press_and_wait("", "Game 1 is over").press_and_wait("\r\r", "Order 0 of 2").press_and_wait("", "INF");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_second_key_is_linked_once_and_the_first_is_dropped() {
    let club = Club::new();
    let (mut lost, _bob) = club.duel("");
    lost.press_and_wait("qkl", "works once");
    let code = lost.text().split_once(" link ").unwrap().1.split_whitespace().next().unwrap().to_owned();
    club.refuses("laptop", "games", "has not played here");
    assert_eq!(club.run("laptop", &format!("link {code}")), "This key now logs in as ada.\n");
    club.refuses("host", &format!("link {code}"), "wrong, used or");
    assert!(!read(&club.folder, "log").contains(&code));

    club.lobby("laptop").press_and_wait("kx", "Drop the key").press_and_wait("\rl", "works once");
    lost.press_and_wait("", "Your key has been dropped.");
    club.refuses("ada", "games", "has not played here");
    assert_eq!(club.game("laptop", 1)["status"], "your_move");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn only_an_admin_key_runs_admin_commands_and_a_banned_key_gets_nothing() {
    let club = Club::new();
    let (mut ada, mut bob) = club.duel("");
    let commands = "players;games;rename bob x;ban bob;unban bob;adjudicate 1 draw;motd x;reload;backup;";
    for command in commands.split(';') {
        for name in ["ada", "laptop"] {
            club.refuses(name, &format!("admin {command}"), "not in the server's --admin-keys");
        }
    }
    assert!(club.run("host", "admin games").starts_with("1\tplaying\tStrait\tada\tbob\t"));
    club.run("host", "admin rename bob Robert");
    bob.press_and_wait("", "changed your name to Robert");
    club.run("host", "admin motd Club night is \x1b[2JFriday");
    ada.press_and_wait("", "From the host: Club night is ").press_and_wait("", "[2JFriday");
    club.lobby("eve").press_and_wait("", "Club night");

    club.run("host", "admin ban Robert");
    bob.press_and_wait("", "You are banned");
    for command in ["", "games", "games --json", "save 1", "link 1", "admin players"] {
        club.refuses("bob", command, "You are banned");
    }
    assert!(club.run("host", "admin players").contains("2\tRobert\tbanned\t"));
    club.run("host", "admin adjudicate 1 win ada");
    ada.press_and_wait("", "the host gave the win");
    club.run("host", "admin unban 2");
    assert_eq!(club.game("bob", 1)["result"], "lost");

    std::fs::write(club.folder.path().join("host.pub"), "").unwrap();
    club.refuses("host", "admin players", "not in the server's --admin-keys");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn an_admin_key_that_is_not_invited_cannot_play() {
    let folder = TempDir::new().unwrap();
    for name in ["host", "ada"] {
        make_key(&folder, name, "ed25519");
    }
    let club = Club { server: serve(&folder, "--admin-keys host.pub --authorized-keys ada.pub"), folder };
    assert_eq!(club.run("host", "admin players --json"), "[]\n");
    club.refuses("host", "games", "for invited players");
    club.window("host").press_and_wait("", "for invited players");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn mods_are_reloaded_unless_they_are_broken() {
    let folder = TempDir::new().unwrap();
    let scenario = folder.path().join("club/scenarios/sound.toml");
    std::fs::create_dir_all(scenario.parent().unwrap()).unwrap();
    std::fs::write(folder.path().join("club/mod.toml"), "[mod]\nname = 'Club'").unwrap();
    let club = Club::in_folder(folder, "--mod club");
    let mut ada = club.lobby("ada");

    let text = std::fs::read_to_string(format!("{MOD}/scenarios/strait.toml")).unwrap().replace("Strait", "Sound");
    std::fs::write(&scenario, text.replace("1940", "1941")).unwrap();
    club.run("host", "admin reload");
    std::fs::write(&scenario, text.replace("german_infantry", "germna_infantry")).unwrap();
    club.refuses("host", "admin reload", "sound.toml:6");
    ada.press_and_wait(&format!("\r{END}\r\r"), "Sound: Axis");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_backup_unpacks_to_a_folder_that_plays_on() {
    let club = Club::new();
    let (mut ada, _bob) = club.duel("");
    pass(&club.folder, DAY);
    ada.press_and_wait(":move 1 2,1\r?", "Help");
    let mut backup = Command::new("ssh");
    backup.args(arguments(&club.server, "host", "", "admin backup")).current_dir(&club.folder);
    let archive = backup.env_remove("SSH_AUTH_SOCK").output().unwrap().stdout;
    Window::open(&club.folder, arguments(&club.server, "host", "-t", "admin backup")).press_and_wait("", "would spoil");

    let Club { server, folder } = club;
    drop(server);
    std::fs::remove_dir_all(folder.path().join("data")).unwrap();
    zip::ZipArchive::new(std::io::Cursor::new(archive)).unwrap().extract(folder.path().join("data")).unwrap();
    // The client would refuse a server whose host key had changed.
    let club = Club { server: serve(&folder, FLAGS), folder };
    assert_eq!(club.game("bob", 1)["seconds_left"], 2 * DAY);
    assert_eq!(orders_in(&read(&club.folder, "data/saves/1.toml")), ["move 1 2,1"]);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn the_hosts_program_hears_of_absent_players_and_holds_up_nobody() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("tell them; echo");
    // It fails, and only once the test lets it.
    let script = "#!/bin/sh\ncat >> told\nuntil [ -e go ] || [ ! -e told ]; do sleep 0.1; done\nexit 3\n";
    std::fs::write(&program, script).unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o700)).unwrap();
    let Club { server, folder } = Club::in_folder(folder, "");
    drop(server);
    let flags = ["--mod", MOD, "--clock-file", "clock", "--notify", "tell them; echo"];
    let club = Club { server: Server::start(Path::new(PROGRAM), folder.path(), &flags), folder };

    let (mut ada, mut bob) = club.duel("");
    bob.press_and_wait("qq", "closed");
    ada.press_and_wait("q", "bob is away.").press_and_wait("\r\r:end\r", "on their clock");
    club.wait_for_file("told", "your_move");
    pass(&club.folder, 54 * 3600);
    club.wait_for_file("told", "short_of_time");
    club.lobby("bob").press_and_wait("\r\r", "e end turn").press_and_wait(":end\r", "Turn 2/999");
    ada.press_and_wait("", "Turn 2/999");

    let told: Vec<Value> = read(&club.folder, "told").lines().map(|line| line.parse().unwrap()).collect();
    let expected = |event, seconds_left| {
        json!({
            "event": event, "player": "bob", "player_id": 2, "game": 1, "battle": "Strait", "turn": 1,
            "opponent": "ada", "seconds_left": seconds_left, "ssh": format!("ssh -p {} 127.0.0.1", club.server.port),
        })
    };
    assert_eq!(told, [expected("your_move", 3 * DAY), expected("short_of_time", 18 * 3600)]);
    std::fs::write(club.folder.path().join("go"), "").unwrap();
    club.wait_for_file("log", "--notify program failed: exit status: 3");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn compression_shrinks_a_save_and_lasts_through_new_keys() {
    let club = Club::new();
    club.duel("").0.press_and_wait("qx\r", "resigned");
    let fetch = |options| {
        let (_, save, log) = ssh(&club.folder, arguments(&club.server, "ada", options, "save 1"));
        let received = log.split_once("Transferred: ").unwrap().1.split(' ').nth(3).unwrap();
        (save, received.parse::<usize>().unwrap())
    };
    let (save, plain_bytes) = fetch("-v");
    let (same_save, compressed_bytes) = fetch("-v -C");
    assert!(save == same_save && compressed_bytes < plain_bytes / 2, "{compressed_bytes} of {plain_bytes} bytes");

    let mut ada = Window::open(&club.folder, arguments(&club.server, "ada", "-C -o RekeyLimit=1K", ""));
    for _ in 0..5 {
        ada.press_and_wait("?", "Fair play").press_and_wait("\r", "Salient lobby");
    }
}
