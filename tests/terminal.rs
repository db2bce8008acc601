//! The program in a terminal, as a player meets it.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Output};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_salient");
/// Only a test that is failing waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const SAVE: &str = "home/saves/sedan-1.toml";
const CTRL_C: &str = "\x03";
const CTRL_Z: &str = "\x1a";
const ESC: &str = "\x1b";
const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";

fn command(folder: &Path, line: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(line.split_whitespace());
    command.cwd(folder);
    command.env("SALIENT_HOME", "home");
    command.env("TERM", "xterm-256color");
    command.env("LC_ALL", "C.UTF-8");
    for name in ["NO_COLOR", "COLORTERM", "STY"] {
        command.env_remove(name);
    }
    command
}

/// Runs a command with no terminal.
fn run(folder: &TempDir, line: &str) -> Output {
    Command::new(PROGRAM)
        .args(line.split_whitespace())
        .current_dir(folder)
        .env("SALIENT_HOME", "home")
        .output()
        .unwrap()
}

fn show(folder: &TempDir, what: &str) -> Value {
    serde_json::from_slice(&run(folder, &format!("show {what} --json")).stdout).unwrap()
}

/// The program, running in a terminal of 80 by 24.
struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    child: Box<dyn Child + Send + Sync>,
    /// The terminal's settings before the program began.
    settings: String,
}

impl Terminal {
    fn start(folder: &TempDir, line: &str) -> Self {
        Self::spawn(command(folder.path(), line))
    }

    fn spawn(command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = format!("{:?}", pty.master.get_termios().unwrap());
        let child = pty.slave.spawn_command(command).unwrap();
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while reader.read(&mut bytes).is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok()) {
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        Self { master: pty.master, keyboard, output, parser: vt100::Parser::default(), child, settings }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    #[track_caller]
    fn until(&mut self, shows: impl Fn(&str) -> bool) -> &mut Self {
        self.until_screen(|screen| shows(&screen.contents()))
    }

    /// A frame arrives in pieces, one colour at a time, so seeing one part of it does not mean that the rest has come.
    #[track_caller]
    fn until_screen(&mut self, shows: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !shows(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else { panic!("the screen stays at:\n{}", self.text()) };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn wait_for_text(&mut self, words: &str) -> &mut Self {
        self.until(|text| text.contains(words))
    }

    /// Waits until the other side's moves have all been played back. The turn's number changes before that.
    #[track_caller]
    fn wait_for_own_turn(&mut self, turn: &str) -> &mut Self {
        self.until(|text| text.contains(turn) && text.contains("e end turn") && !text.contains("skip ahead"))
    }

    /// The list is known to be complete once a later frame, which only moves the pointer, has begun.
    #[track_caller]
    fn unit_list(&mut self) -> String {
        self.press("l").wait_for_text("sort by").press(DOWN).wait_for_text("▸2").text().replace('▸', " ")
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Waits for the program to end and to leave the terminal as it found it. Gives what is left on the screen.
    #[track_caller]
    fn ends_with(&mut self, status: u32) -> String {
        loop {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(mpsc::RecvTimeoutError::Timeout) => panic!("it is still running:\n{}", self.text()),
            }
        }
        assert_eq!(self.child.wait().unwrap().exit_code(), status, "{}", self.text());
        self.assert_restored();
        self.text()
    }

    #[track_caller]
    fn assert_restored(&self) {
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.settings);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}

/// The menu draws a fresh seed, so nothing here may depend on the dice.
#[test]
fn a_game_is_begun_from_the_menu() {
    let folder = TempDir::new().unwrap();
    let mut game = Terminal::start(&folder, "");
    game.wait_for_text("New battle")
        .press("\x1b[B\r")
        .wait_for_text("Sedan")
        .press("\r")
        .wait_for_text("human")
        .press("\r")
        .wait_for_text("to the battle");
    game.press("\r").wait_for_own_turn("Turn 1/");
    assert!(game.press(":sleep 1\r").press(CTRL_C).ends_with(0).contains(SAVE));
    assert_eq!(show(&folder, SAVE)["orders"], 1);
}

#[test]
fn a_game_is_begun_played_left_and_continued() {
    let folder = TempDir::new().unwrap();
    let mut game = Terminal::start(&folder, "play sedan --seed 1");
    game.wait_for_text("to the battle").press("\r").wait_for_own_turn("Turn 1/");
    // The first unit steps north, and then the last but one, which is the Stukas, flies to a target.
    game.press("l").wait_for_text("StG 77").press("\r");
    game.wait_for_text("#1").press(UP).press(UP).wait_for_text("move to").press("\r").wait_for_text("moved");
    game.press("l")
        .wait_for_text("StG 77")
        .press(&DOWN.repeat(11))
        .press("\rt")
        .wait_for_text("and attack")
        .press("\r");
    // The flight may have found something that changes the odds.
    let halted = |text: &str| text.contains("changed the odds");
    if halted(&game.until(|text| halted(text) || text.contains("StG 77 attacks")).text()) {
        game.press("\r").wait_for_text("StG 77 attacks");
    }
    game.press("e").wait_for_text("could still act").press("\r ");
    let army = game.wait_for_own_turn("Turn 2/").unit_list();
    assert!(game.press(CTRL_C).ends_with(0).contains(SAVE));

    let saved = fs::read_to_string(folder.path().join(SAVE)).unwrap();
    assert!(["\"move 1 9,0\"", "\"attack 12 ", "\"end\""].iter().all(|order| saved.contains(order)));
    let left = show(&folder, SAVE);
    assert!(left["turn"] == 2 && left["active"] == 0, "{left}");
    assert!(run(&folder, &format!("verify {SAVE}")).status.success());

    let mut game = Terminal::start(&folder, "");
    assert_eq!(game.wait_for_text("Continue").press("\r").wait_for_own_turn("Turn 2/").unit_list(), army);
    game.press(ESC).wait_for_text("Turn 2/").press(CTRL_C).ends_with(0);
    assert_eq!(show(&folder, SAVE), left);

    Terminal::start(&folder, "load sedan-1").wait_for_text("Turn 2/").press(CTRL_C).ends_with(0);
    Terminal::start(&folder, "replay sedan-1")
        .wait_for_text("Order 0")
        .press(".")
        .wait_for_text("move 1 9,0")
        .press(ESC)
        .ends_with(0);
}

#[test]
fn the_screen_follows_the_size_of_the_terminal() {
    let folder = TempDir::new().unwrap();
    let mut game = Terminal::start(&folder, "");
    game.wait_for_text("New battle").resize(60, 20).wait_for_text("80x24").resize(120, 40);
    game.until(|text| text.lines().nth(39).is_some_and(|line| line.contains("quit"))).press("q").ends_with(0);
}

#[test]
fn a_paste_is_never_taken_for_keys() {
    let folder = TempDir::new().unwrap();
    let mut game = Terminal::start(&folder, "play sedan --seed 1");
    game.wait_for_text("to the battle").press("\r").wait_for_text("Turn 1/");
    assert!(game.parser.screen().bracketed_paste());
    game.press("\x1b[200~nw\x1be\r\x1b[201~:\x1b[200~sleep 2\x1b[201~")
        .wait_for_text(":sleep 2")
        .press(CTRL_C)
        .ends_with(0);
    assert_eq!(show(&folder, SAVE)["orders"], 0);
}

#[test]
fn a_request_to_stop_restores_the_terminal() {
    for signal in ["TERM", "INT", "HUP", "QUIT"] {
        let folder = TempDir::new().unwrap();
        let mut game = Terminal::start(&folder, "play sedan --seed 1");
        let id = game.wait_for_text("to the battle").child.process_id().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status().unwrap().success());
        assert!(game.ends_with(0).contains(SAVE), "{signal}");
    }
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let folder = TempDir::new().unwrap();
    let mut shell = command(folder.path(), "");
    // Unlike an interactive shell, this one does not restore the terminal's modes itself.
    let script = format!("'{PROGRAM}' play sedan --seed 1; echo in the shell; read line; fg");
    *shell.get_argv_mut() = ["sh", "-mc", &script].map(Into::into).into();
    let mut game = Terminal::spawn(shell);
    game.wait_for_text("to the battle")
        .press("\r")
        .wait_for_text("Turn 1/")
        .press(CTRL_Z)
        .wait_for_text("in the shell")
        .assert_restored();
    game.press("\r").wait_for_text("Turn 1/").press("l").wait_for_text("sort by").press(CTRL_C).ends_with(0);
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_game_back() {
    let folder = TempDir::new().unwrap();
    Terminal::start(&folder, "")
        .wait_for_text("New battle")
        .press(CTRL_Z)
        .press("?")
        .wait_for_text("Enter on a unit")
        .press(CTRL_C)
        .ends_with(0);
}

#[test]
fn a_click_still_on_its_way_does_not_spill_into_the_shell() {
    const ANSWER: &str = "\x1b[1;2R";
    let folder = TempDir::new().unwrap();
    let mut game = Terminal::start(&folder, "");
    game.wait_for_text("New battle").press(ANSWER).press("q");
    while game.parser.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None {
        game.parser.process(&game.output.recv_timeout(TIMEOUT).unwrap());
    }
    // A terminal that was back in its own modes would echo it.
    assert!(game.parser.screen().alternate_screen());
    assert!(!game.press("\x1b[<0;77;7M").press(ANSWER).ends_with(0).contains("77;7"));
}

#[test]
fn the_environment_picks_the_mode_and_a_flag_overrides_it() {
    use vt100::Color;
    for (variable, value, line, paper, is_ascii) in [
        ("COLORTERM", "truecolor", "", Color::Rgb(0x11, 0x13, 0x18), false),
        ("TERM", "linux", "", Color::Idx(0), true),
        ("NO_COLOR", "1", "", Color::Default, false),
        ("NO_COLOR", "1", "--colours 256 --characters ascii", Color::Idx(233), true),
    ] {
        let folder = TempDir::new().unwrap();
        let mut command = command(folder.path(), line);
        command.env(variable, value);
        let mut game = Terminal::spawn(command);
        game.wait_for_text("Quit")
            .wait_for_text("q quit")
            .press("?")
            .wait_for_text("Enter on a unit")
            .wait_for_text("Esc back");
        game.until_screen(|screen| {
            (screen.cell(1, 1).unwrap().bgcolor(), screen.contents().is_ascii()) == (paper, is_ascii)
        });
        game.press(CTRL_C).ends_with(0);
        assert!(!folder.path().join("home/settings.toml").exists());
    }
}

#[test]
fn the_settings_command_checks_the_files_and_prints_a_theme_to_start_from() {
    let folder = TempDir::new().unwrap();
    let home = folder.path().join("home");
    fs::create_dir_all(home.join("themes")).unwrap();
    fs::write(home.join("themes/mine.toml"), run(&folder, "settings --export-theme standard").stdout).unwrap();
    fs::write(home.join("settings.toml"), run(&folder, "settings --theme mine").stdout).unwrap();
    let report = |folder| serde_json::from_slice::<Value>(&run(folder, "settings --json").stdout).unwrap();
    let sound = report(&folder);
    assert!(
        sound["settings"]["theme"] == "mine" && sound["keys"]["undo"][0] == "u" && sound["errors"][0].is_null(),
        "{sound}"
    );

    fs::write(home.join("themes/mine.toml"), "[colours]\npaper = 'blue'").unwrap();
    assert!(run(&folder, "settings").status.code() == Some(1) && report(&folder)["errors"][0]["line"] == 2);
    let refused = run(&folder, "settings --theme colourblind");
    assert!(String::from_utf8(refused.stderr).unwrap().contains("did you mean `colour-blind`?"));
}

#[test]
fn closing_the_terminal_ends_the_program() {
    // A program that is not the terminal's own gets no hang-up signal, and must notice by itself.
    for signalled in [true, false] {
        let folder = TempDir::new().unwrap();
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = command(folder.path(), "play sedan --seed 1");
        command.set_controlling_tty(signalled);
        let mut child = pty.slave.spawn_command(command).unwrap();
        let mut killer = child.clone_killer();
        let (sender, ended) = mpsc::channel();
        drop(pty.slave);
        let mut reader = pty.master.try_clone_reader().unwrap();
        let mut parser = vt100::Parser::default();
        while !(parser.screen().hide_cursor() && parser.screen().contents().contains("to the battle")) {
            let mut byte = [0];
            reader.read_exact(&mut byte).unwrap();
            parser.process(&byte);
        }
        drop((reader, pty.master));
        std::thread::spawn(move || sender.send(child.wait().unwrap()));
        let status = ended.recv_timeout(TIMEOUT).inspect_err(|_| drop(killer.kill())).expect("it is still running");
        assert_ne!(status.exit_code(), 101, "it panicked");
        assert!(run(&folder, &format!("verify {SAVE}")).status.success());
    }
}

#[test]
fn a_disk_that_fills_up_is_told_of_and_leaves_a_save_that_opens() {
    let folder = TempDir::new().unwrap();
    Terminal::start(&folder, "play sedan --seed 1 --players human,random")
        .wait_for_text("to the battle")
        .press(CTRL_C)
        .ends_with(0);
    // The limit is in blocks of 512 bytes, and leaves room for the first orders but not for a whole turn.
    let blocks = folder.path().join(SAVE).metadata().unwrap().len() / 512 + 2;
    let mut shell = command(folder.path(), "");
    let script = format!("ulimit -f {blocks}; exec '{PROGRAM}' load {SAVE}");
    *shell.get_argv_mut() = ["sh", "-c", &script].map(Into::into).into();
    let mut game = Terminal::spawn(shell);
    game.wait_for_text("to the battle")
        .press("\r:sleep 1\r:end\r")
        .wait_for_text("cannot be saved")
        .press("\r ")
        .wait_for_text("Turn 2/");
    assert!(game.press(CTRL_C).ends_with(0).contains("not saved"));

    let shown = run(&folder, &format!("show {SAVE}"));
    // The limit can happen to fall between two entries, and then nothing is cut.
    let saved = fs::read(folder.path().join(SAVE)).unwrap();
    let is_cut = !saved.trim_ascii_end().ends_with(b"done = true");
    assert_eq!(String::from_utf8(shown.stderr).unwrap().contains("cut short"), is_cut);
    assert!(
        show(&folder, SAVE)["orders"].as_u64() >= Some(1) && run(&folder, &format!("verify {SAVE}")).status.success()
    );
}

#[test]
fn a_game_cannot_be_open_twice() {
    let folder = TempDir::new().unwrap();
    let mut first = Terminal::start(&folder, "play sedan --seed 1");
    first.wait_for_text("to the battle");
    assert!(Terminal::start(&folder, "load sedan-1").ends_with(1).contains("another"));
    first.press(CTRL_C).ends_with(0);
}

#[test]
fn without_a_terminal_it_says_so_and_leaves_no_save() {
    let folder = TempDir::new().unwrap();
    for line in ["", "play sedan --seed 1"] {
        let ran = run(&folder, line);
        assert!(ran.status.code() == Some(1) && ran.stdout.is_empty(), "{ran:?}");
        assert!(String::from_utf8(ran.stderr).unwrap().contains("needs a terminal"));
    }
    assert!(!folder.path().join(SAVE).exists());
}

#[test]
fn a_broken_file_is_named_with_its_line_and_the_cause() {
    let folder = TempDir::new().unwrap();
    Terminal::start(&folder, "play sedan --seed 1")
        .wait_for_text("to the battle")
        .press("\r:sleep 1\r")
        .press(CTRL_C)
        .ends_with(0);
    let save = fs::read_to_string(folder.path().join(SAVE)).unwrap().replace("sleep 1", "slepe 1");
    let scenario = include_str!("../data/scenarios/sedan.toml").replacen("\"bunker\"", "\"bunkre\"", 1);
    for (verb, text, fault) in [("play", &scenario, "bunkre"), ("load", &save, "slepe"), ("replay", &save, "slepe")] {
        let path = folder.path().join("broken.toml");
        fs::write(&path, text).unwrap();
        let line = text.lines().position(|line| line.contains(fault)).unwrap() + 1;
        let said = Terminal::start(&folder, &format!("{verb} broken.toml")).ends_with(1);
        let first = said.lines().next().unwrap();
        assert!(first.contains(&format!("broken.toml:{line}:")) && first.contains(fault), "{verb}: {said}");
        assert!(fs::read_to_string(path).unwrap() == *text);
    }
}
