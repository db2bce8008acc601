//! The thread that runs one visitor's program. It may block on the disk or panic, and holds up nobody else.
//!
//! It never waits for the network: while a frame is in flight it takes input and news, and draws nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::keys::PublicKey;
use tokio::sync::mpsc::UnboundedSender;

use super::hall::Hall;
use super::limits::WINDOW;
use super::mailbox::{Mailbox, Post};
use super::visit::Visit;
use crate::app::Program;
use crate::term::{Console, DRAIN, RESTORE};
use crate::ui::Capabilities;

const BELL: u8 = 7;
const FAULT: &str = "The server met a fault. Your games stand at their last saved orders: connect again.";

pub struct Visitor {
    pub key: PublicKey,
    pub login: String,
    pub terminal: Capabilities,
    pub size: (u32, u32),
}

pub enum Output {
    Frame(Vec<u8>),
    /// The last bytes, and the reason for leaving if that was not the visitor's choice.
    End(Vec<u8>, Option<String>),
}

pub fn run(hall: &Arc<Hall>, visitor: Visitor, mailbox: &Arc<Mailbox>, output: &UnboundedSender<Output>) {
    let home = hall.site.folder.settings(&visitor.key);
    let had_settings = home.exists();
    let shown = catch_unwind(AssertUnwindSafe(|| {
        let mut console = Console::new(visitor.terminal, crate::store::Home::at(&home), window(visitor.size));
        let visit = Visit::new(hall.clone(), visitor.key.clone(), &visitor.login, mailbox.clone());
        show(&mut console, visit, mailbox, output)
    }));
    // Keys cost nothing to make, so one that never took a name leaves nothing behind.
    // Settings from an earlier visit belong to a player whose file is damaged or missing, and must be kept.
    if !had_settings && hall.roll.owner(&visitor.key).is_none() {
        let _ = std::fs::remove_dir_all(home);
    }
    let _ = output.send(Output::End(RESTORE.into(), shown.unwrap_or_else(|_| Some(FAULT.into()))));
}

/// A client with no size to tell sends zeros.
fn window(size: (u32, u32)) -> (u16, u16) {
    let within = |length: u32, most: u16| length.min(most.into()) as u16;
    if size == (0, 0) { (80, 24) } else { (within(size.0, WINDOW.0), within(size.1, WINDOW.1)) }
}

fn show(
    console: &mut Console,
    mut visit: Visit,
    mailbox: &Mailbox,
    output: &UnboundedSender<Output>,
) -> Option<String> {
    let (mut is_stale, mut in_flight) = (true, false);
    while !visit.is_finished() {
        if is_stale && !in_flight {
            let mut frame = Vec::from_iter(visit.is_called().then_some(BELL));
            console.render(&mut visit, &mut frame);
            (is_stale, in_flight) = (false, !frame.is_empty() && output.send(Output::Frame(frame)).is_ok());
        }
        let Post { typed, size, sent, stirred, closed } = mailbox.collect(console.patience(&visit));
        if closed.is_some() {
            return closed;
        }
        in_flight &= !sent;
        is_stale |= stirred && visit.listen();
        if let Some(size) = size {
            console.resize(window(size));
            is_stale = true;
        }
        is_stale |= !typed.is_empty() && console.feed(&typed, &mut visit);
        if console.patience(&visit) == Some(Duration::ZERO) {
            console.tick(&mut visit);
            is_stale = true;
        }
    }
    drop(visit);
    take_leave(console, mailbox, output);
    None
}

fn take_leave(console: &mut Console, mailbox: &Mailbox, output: &UnboundedSender<Output>) {
    let (mut bytes, deadline) = (Vec::new(), Instant::now() + DRAIN);
    console.take_leave(&mut bytes);
    let _ = output.send(Output::Frame(bytes));
    while let Some(left) = deadline.checked_duration_since(Instant::now()).filter(|_| console.is_draining()) {
        console.drain(&mailbox.collect(Some(left)).typed);
    }
}
