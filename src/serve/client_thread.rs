//! The thread that runs one client's session. If it blocks on the disk or panics, no other client is affected.
//!
//! It never waits for the network: while a frame is in flight it takes input and news, and draws nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::keys::PublicKey;
use tokio::sync::mpsc::UnboundedSender;

use super::client_session::ClientSession;
use super::limits::WINDOW;
use super::mailbox::{ClientWindow, Mailbox, PendingInput};
use super::registry::Registry;
use crate::app::Program;
use crate::term::{Console, DRAIN_TIMEOUT, RESTORE};
use crate::ui::Capabilities;

const BELL: u8 = 7;
const FAULT: &str = "The server met a fault. Your games stand at their last saved orders: connect again.";

pub struct ClientInfo {
    pub key: PublicKey,
    pub login: String,
    pub terminal: Capabilities,
    pub size: ClientWindow,
}

pub enum ClientOutput {
    Frame(Vec<u8>),
    /// The last bytes, and the reason for leaving if that was not the player's choice.
    End(Vec<u8>, Option<String>),
}

pub fn run(
    registry: &Arc<Registry>,
    client: ClientInfo,
    mailbox: &Arc<Mailbox>,
    output: &UnboundedSender<ClientOutput>,
) {
    let home = registry.shared.folder.settings(&client.key);
    let had_settings = home.exists();
    let mut last_bytes = Vec::new();
    let shown = catch_unwind(AssertUnwindSafe(|| {
        let mut console = Console::new(client.terminal, crate::store::Home::at(&home), window(client.size.cells));
        fit_window(&mut console, client.size);
        let session = ClientSession::new(registry.clone(), client.key.clone(), &client.login, mailbox.clone());
        let refusal = run_session(&mut console, session, mailbox, output);
        console.free_images(&mut last_bytes);
        refusal
    }));
    // Keys cost nothing to make, so one that never registered a name must leave no files behind. Settings that were
    // already there belong to a player whose file is damaged or missing, and are kept.
    if !had_settings && registry.shared.players.owner(&client.key).is_none() {
        let _ = std::fs::remove_dir_all(home);
    }
    last_bytes.extend(RESTORE);
    let _ = output.send(ClientOutput::End(last_bytes, shown.unwrap_or_else(|_| Some(FAULT.into()))));
}

/// The size to draw at. A client that does not know its size sends zeros.
fn window(size: (u32, u32)) -> (u16, u16) {
    let within = |length: u32, most: u16| length.min(most.into()) as u16;
    if size == (0, 0) { (80, 24) } else { (within(size.0, WINDOW.0), within(size.1, WINDOW.1)) }
}

fn fit_window(console: &mut Console, ClientWindow { cells, pixels }: ClientWindow) {
    let narrowed = |(a, b): (u32, u32)| (a.try_into().unwrap_or(u16::MAX), b.try_into().unwrap_or(u16::MAX));
    console.resize(window(cells));
    console.set_window_pixels(narrowed(pixels), narrowed(cells));
}

fn run_session(
    console: &mut Console,
    mut session: ClientSession,
    mailbox: &Mailbox,
    output: &UnboundedSender<ClientOutput>,
) -> Option<String> {
    let mut is_stale = true;
    let mut in_flight = false;
    while !session.is_finished() {
        if is_stale && !in_flight {
            let mut frame = Vec::from_iter(session.rings_bell().then_some(BELL));
            console.render(&mut session, &mut frame);
            is_stale = false;
            in_flight = !frame.is_empty() && output.send(ClientOutput::Frame(frame)).is_ok();
        }
        let PendingInput { typed, size, sent, has_news, closed } = mailbox.collect(console.timeout(&session));
        if closed.is_some() {
            return closed;
        }
        in_flight &= !sent;
        is_stale |= has_news && session.receive_updates();
        if let Some(size) = size {
            fit_window(console, size);
            is_stale = true;
        }
        is_stale |= !typed.is_empty() && console.feed(&typed, &mut session);
        if console.timeout(&session) == Some(Duration::ZERO) {
            console.tick(&mut session);
            is_stale = true;
        }
    }
    drop(session);
    restore_terminal(console, mailbox, output);
    None
}

fn restore_terminal(console: &mut Console, mailbox: &Mailbox, output: &UnboundedSender<ClientOutput>) {
    let mut bytes = Vec::new();
    let deadline = Instant::now() + DRAIN_TIMEOUT;
    console.begin_exit(&mut bytes);
    let _ = output.send(ClientOutput::Frame(bytes));
    while console.is_draining()
        && let Some(left) = deadline.checked_duration_since(Instant::now())
    {
        console.drain(&mailbox.collect(Some(left)).typed);
    }
}
