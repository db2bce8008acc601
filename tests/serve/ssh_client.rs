//! The real OpenSSH client. It gets keys and a known-hosts file of its own, and no configuration or agent.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::*;

pub fn make_key(folder: &TempDir, name: &str, kind: &str) {
    let mut keygen = Command::new("ssh-keygen");
    keygen.current_dir(folder).args(["-q", "-N", "", "-f", name, "-t"]).args(kind.split(' '));
    assert!(keygen.status().expect("OpenSSH's client must be installed").success());
}

/// The arguments of `ssh` for the player with the key `name`. `options` go before the host.
pub fn arguments(server: &Server, name: &str, options: &str, command: &str) -> Vec<String> {
    let line = format!(
        "-F /dev/null -i {name} -o IdentitiesOnly=yes -o IdentityAgent=none -o UserKnownHostsFile=known_hosts \
         -o GlobalKnownHostsFile=/dev/null -o StrictHostKeyChecking=accept-new -o HostKeyAlias=salient \
         -p {} {options} {name}@127.0.0.1 {command}",
        server.port
    );
    line.split_whitespace().map(String::from).collect()
}

/// The exit status, the output, and the errors.
pub fn ssh(folder: &TempDir, arguments: Vec<String>) -> (i32, String, String) {
    let output = Command::new("ssh").args(arguments).current_dir(folder).env_remove("SSH_AUTH_SOCK").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// `ssh` in a terminal.
pub struct Window {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    pub parser: vt100::Parser,
    pub client: Box<dyn Child + Send + Sync>,
}

impl Window {
    pub fn open(folder: &TempDir, arguments: Vec<String>) -> Self {
        let mut command = CommandBuilder::new("ssh");
        command.args(arguments);
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        command.env_remove("SSH_AUTH_SOCK");
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let client = pty.slave.spawn_command(command).unwrap();
        let mut screen = pty.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Self {
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            parser: Default::default(),
            client,
        }
    }

    /// Presses keys, and waits for words.
    #[track_caller]
    pub fn press_and_wait(&mut self, keys: &str, words: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.parser.screen().contents().contains(words) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("{words:?} never came:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.client.try_wait() {
            let _ = self.client.kill();
        }
    }
}
