//! The real OpenSSH client. It gets keys and a known-hosts file of its own, and no configuration or agent.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::*;

fn make_key(folder: &TempDir, name: &str, kind: &str) {
    let mut keygen = Command::new("ssh-keygen");
    keygen.current_dir(folder).args(["-q", "-N", "", "-f", name, "-t"]).args(kind.split(' '));
    assert!(keygen.status().expect("OpenSSH's client must be installed").success());
}

/// The arguments of `ssh` for the player with the key `name`. `options` go before the host.
fn arguments(server: &Server, name: &str, options: &str, command: &str) -> Vec<String> {
    let line = format!(
        "-F /dev/null -i {name} -o IdentitiesOnly=yes -o IdentityAgent=none -o UserKnownHostsFile=known_hosts \
         -o GlobalKnownHostsFile=/dev/null -o StrictHostKeyChecking=accept-new -o HostKeyAlias=salient \
         -p {} {options} {name}@127.0.0.1 {command}",
        server.port
    );
    line.split_whitespace().map(String::from).collect()
}

/// The exit status, the output, and the errors.
fn ssh(folder: &TempDir, arguments: Vec<String>) -> (i32, String, String) {
    let output = Command::new("ssh").args(arguments).current_dir(folder).env_remove("SSH_AUTH_SOCK").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// `ssh` in a terminal.
struct Window {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    client: Box<dyn Child + Send + Sync>,
}

impl Window {
    fn open(folder: &TempDir, arguments: Vec<String>) -> Self {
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
    fn press_and_wait(&mut self, keys: &str, words: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.parser.screen().contents().contains(words) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("{words:?} never came:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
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
