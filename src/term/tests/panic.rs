//! A panic needs a process of its own, so this test runs itself again in a terminal.

use std::io::{Read, Write};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;
use crate::app::{Preferences, Program, Shell};
use crate::ui::{Canvas, Input, UiContext};

const IN_TERMINAL: &str = "SALIENT_TEST_IN_TERMINAL";

struct Fragile;

impl Program for Fragile {
    fn handle(&mut self, _: &Input, _: &UiContext) {
        assert!(crate::ai::driver::catch_bot_panic(|| panic!("a computer player's fault")).is_err());
        panic!("a planted fault");
    }

    fn next_tick(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self) {}

    fn draw(&mut self, _: &mut Canvas) {}

    fn is_finished(&self) -> bool {
        false
    }
}

#[test]
fn a_panic_restores_the_terminal_before_it_is_reported() {
    if let Some(home) = std::env::var_os(IN_TERMINAL) {
        return crate::term::run(Shell::new(XTERM, Preferences::load(Home::at(home))), &mut Fragile).unwrap();
    }
    let folder = TempDir::new().unwrap();
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let settings = pty.master.get_termios();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    command.env(IN_TERMINAL, folder.path());
    command.env("TERM", "xterm");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);

    let mut reader = pty.master.try_clone_reader().unwrap();
    let mut keyboard = pty.master.take_writer().unwrap();
    let mut terminal = vt100::Parser::default();
    let mut bytes = [0; 4096];
    let mut has_typed = false;
    while let Ok(count @ 1..) = reader.read(&mut bytes) {
        terminal.process(&bytes[..count]);
        if terminal.screen().alternate_screen() && !std::mem::replace(&mut has_typed, true) {
            keyboard.write_all(b"x").unwrap();
        }
    }
    let screen = terminal.screen();
    assert!(!child.wait().unwrap().success() && screen.contents().contains("a planted fault"), "{}", screen.contents());
    assert!(!screen.contents().contains("a computer player's fault"), "a caught panic must leave the terminal alone");
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!((screen.mouse_protocol_mode(), pty.master.get_termios()), (vt100::MouseProtocolMode::None, settings));
}
