//! The process's own terminal.

use std::io::{self, IsTerminal, Write, stdin, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::console::DRAIN;
use super::{Console, RESTORE};
use crate::app::{Program, Shell};
use crate::platform::{self, Signal};
use crate::ui::Capabilities;

/// How long the program has to wind up once told to, before the process is ended for it.
const GRACE: Duration = Duration::from_millis(1500);

/// Whether the terminal is in our modes. Quitting, a panic and a signal may each come to restore it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

enum Wake {
    Bytes(Vec<u8>),
    Resized,
    Suspend,
    /// The process runs again after a stop.
    Continued,
    /// The terminal has gone, or the process was told to end.
    Closed,
}

/// What the environment says of the terminal.
pub fn capabilities() -> Capabilities {
    Capabilities::detect(|name| std::env::var(name).ok())
}

/// Fails unless there is a terminal to play on.
pub fn require() -> io::Result<()> {
    let lack = match stdin().is_terminal() && stdout().is_terminal() {
        true if std::env::var_os("TERM").is_none_or(|term| term != "dumb") => return Ok(()),
        true => "this needs a terminal that can move its cursor, and TERM is `dumb`",
        false => "this needs a terminal (over SSH, ask for one with `ssh -t`)",
    };
    Err(io::Error::other(format!("{lack}; for scripts use `salient run`, `show` or `sim` (see `salient --help`)")))
}

fn send(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush())
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    platform::enter_raw_mode()
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If the terminal has gone there is nothing to restore. The modes come first, as a write can block.
        let _ = platform::leave_raw_mode();
        let _ = send(RESTORE);
    }
}

/// Runs a program on the whole screen until it finishes.
pub fn run(shell: Shell, program: &mut impl Program) -> io::Result<()> {
    require()?;
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let (wake, wakes) = mpsc::channel();
    watch_signals(wake.clone())?;
    let mut console = Console::around(shell, size());
    let result = take().and_then(|()| {
        // On Windows a read that began before raw mode would wait for a whole line.
        read_keys(wake);
        serve(&mut console, program, &wakes)
    });
    leave(&mut console, &wakes);
    // A write that fails because the terminal has gone is only a hang-up.
    result.or_else(|error| if stdout().is_terminal() { Err(error) } else { Ok(()) })
}

/// A serial line has no size to tell.
fn size() -> (u16, u16) {
    platform::terminal_size().ok().filter(|&size| size != (0, 0)).unwrap_or((80, 24))
}

fn watch_signals(wake: Sender<Wake>) -> io::Result<()> {
    // Sending fails only once the program has finished.
    platform::watch_terminal(move |signal| match signal {
        Signal::Resized => _ = wake.send(Wake::Resized),
        Signal::Suspend => _ = wake.send(Wake::Suspend),
        Signal::Continued => _ = wake.send(Wake::Continued),
        Signal::Stop => close(&wake),
    })
}

/// Reads bytes on a thread of our own, since crossterm's reader spins when the terminal closes.
fn read_keys(wake: Sender<Wake>) {
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = platform::read_terminal(&mut bytes) {
            if wake.send(Wake::Bytes(bytes[..count].to_vec())).is_err() {
                return;
            }
        }
        close(&wake);
    });
}

/// Asks the program to end, and ends it if it is too busy to hear. Every order is on the disk already.
fn close(wake: &Sender<Wake>) {
    let _ = wake.send(Wake::Closed);
    std::thread::sleep(GRACE);
    if IS_TAKEN.load(Ordering::SeqCst) {
        std::thread::spawn(restore);
        std::thread::sleep(GRACE / 10);
        platform::exit_at_once();
    }
}

fn leave(console: &mut Console, wakes: &Receiver<Wake>) {
    let (mut bytes, deadline) = (Vec::new(), Instant::now() + DRAIN);
    console.take_leave(&mut bytes);
    let is_there = send(&bytes).is_ok();
    while is_there && console.is_draining() {
        match wakes.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(Wake::Bytes(bytes)) => console.drain(&bytes),
            Ok(Wake::Resized | Wake::Suspend | Wake::Continued) => {}
            Ok(Wake::Closed) | Err(_) => break,
        }
    }
    restore();
}

fn serve(console: &mut Console, program: &mut impl Program, wakes: &Receiver<Wake>) -> io::Result<()> {
    let mut bytes = Vec::new();
    while !program.is_finished() {
        console.render(program, &mut bytes);
        send(&bytes)?;
        bytes.clear();
        let first = match console.patience(program).map(|patience| wakes.recv_timeout(patience)) {
            None => wakes.recv().unwrap_or(Wake::Closed),
            Some(Ok(wake)) => wake,
            Some(Err(RecvTimeoutError::Disconnected)) => Wake::Closed,
            Some(Err(RecvTimeoutError::Timeout)) => {
                console.tick(program);
                continue;
            }
        };
        // All waiting input is taken before the next frame, so that held keys never queue frames up.
        let mut suspending = false;
        for wake in std::iter::once(first).chain(wakes.try_iter()) {
            match wake {
                Wake::Bytes(bytes) => _ = console.feed(&bytes, program),
                Wake::Resized => console.resize(size()),
                Wake::Suspend => suspending = true,
                // After a stop that we could not see coming, the shell has put back its own modes.
                Wake::Continued => {
                    platform::leave_raw_mode().and_then(|()| take())?;
                    console.start_afresh(size());
                }
                Wake::Closed => return Ok(()),
            }
        }
        if (console.wants_suspending() || suspending) && platform::can_suspend() {
            leave(console, wakes);
            platform::suspend()?;
            take()?;
            console.start_afresh(size());
        }
    }
    Ok(())
}
