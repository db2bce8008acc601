//! `salient preview` on a real terminal.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use assert_cmd::Command;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

const SALIENT: &str = env!("CARGO_BIN_EXE_salient");
const START: &str = include_str!("../src/cli/templates/scenario.toml");

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Terminal {
    fn preview(folder: &Path) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let mut command = CommandBuilder::new(SALIENT);
        command.args(["preview", "river.toml"]);
        command.cwd(folder);
        command.env("SALIENT_HOME", folder);
        let mut reader = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let child = pty.slave.spawn_command(command).unwrap();
        let keys = pty.master.take_writer().unwrap();
        Self {
            child,
            keys,
            output,
            parser: vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            _master: pty.master,
        }
    }

    /// Types keys, and waits for a passage to show.
    #[track_caller]
    fn expect(&mut self, keys: &str, passage: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
        let patience = std::time::Instant::now() + Duration::from_secs(60);
        while !self.parser.screen().contents().contains(passage) {
            let wait = patience.checked_duration_since(std::time::Instant::now());
            match wait.and_then(|wait| self.output.recv_timeout(wait).ok()) {
                Some(bytes) => self.parser.process(&bytes),
                None => panic!("no {passage:?} in\n{}", self.parser.screen().contents()),
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn follows_the_file_and_writes_edits_back() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("river.toml");
    fs::write(&file, START.replace("lefh_18", "lefh_81")).unwrap();
    let mut terminal = Terminal::preview(folder.path());
    terminal.expect("", "did you mean `lefh_18`?");
    fs::write(&file, START).unwrap();
    terminal.expect("", "Pontville");
    terminal.expect("g2,0\rtswamp\r\r\x03", "Unsaved edits");
    terminal.keys.write_all(b"s").unwrap();
    assert!(terminal.child.wait().unwrap().success());
    assert_eq!(fs::read_to_string(file).unwrap(), START.replace("\nf f . . . r", "\nf f s . . r"));
}

#[test]
fn says_why_it_cannot_open() {
    let home = TempDir::new().unwrap();
    for (scenario, reason) in
        [("sedam", "did you mean `sedan`?"), (".", "not a scenario"), ("sedan", "needs a terminal")]
    {
        let run = Command::new(SALIENT).args(["preview", scenario]).env("SALIENT_HOME", home.path()).assert().code(1);
        let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
        assert!(said.contains(reason), "{said}");
    }
}
