//! Runs the host's `--notify` program. It has threads of its own, so a slow or failing program delays no player.

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;

use super::lock;
use super::players::PlayerId;
use crate::ui::screens::lobby::GameId;

/// How many runs of the program there may be at once.
const MAX_RUNNING: usize = 4;
const MAX_WAITING: usize = 1000;
/// A run that takes longer is killed.
const TIME_LIMIT: Duration = Duration::from_secs(60);
const POLL_EVERY: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NotifierEvent {
    YourMove,
    ShortOfTime,
}

/// What the program reads, as one line of JSON.
#[derive(Serialize)]
pub struct Notification {
    pub event: NotifierEvent,
    pub player: String,
    pub player_id: PlayerId,
    pub game: GameId,
    pub battle: String,
    pub turn: u16,
    pub opponent: String,
    pub seconds_left: Option<u64>,
    pub ssh: String,
}

pub struct Notifier {
    queue: SyncSender<Notification>,
}

impl Notifier {
    pub fn start(program: &Path) -> Result<Self, String> {
        let fault = |cause: String| format!("--notify {}: {cause}", program.display());
        // With an absolute path, the file that is checked here is the one that is run, whatever is on `PATH`.
        let program = std::path::absolute(program).map_err(|error| fault(error.to_string()))?;
        if !program.is_file() {
            return Err(fault("there is no such file; give the path of a program, with no arguments".into()));
        }
        let (queue, waiting) = mpsc::sync_channel(MAX_WAITING);
        let waiting = Arc::new(Mutex::new(waiting));
        for _ in 0..MAX_RUNNING {
            let program = program.clone();
            let waiting = waiting.clone();
            let thread = std::thread::Builder::new().name("notifier".into());
            thread.spawn(move || run_each(program, &waiting)).map_err(|error| fault(error.to_string()))?;
        }
        Ok(Self { queue })
    }

    pub fn send(&self, notification: Notification) {
        let game = notification.game;
        if self.queue.try_send(notification).is_err() {
            tracing::warn!(%game, "a notification is dropped, since {MAX_WAITING} are waiting");
        }
    }
}

fn run_each(program: PathBuf, waiting: &Mutex<Receiver<Notification>>) {
    loop {
        let Ok(notification) = lock(waiting).recv() else { return };
        if let Err(error) = run(&program, &notification, TIME_LIMIT) {
            tracing::warn!(game = %notification.game, "the --notify program failed: {error}");
        }
    }
}

pub fn run(program: &Path, notification: &Notification, time_limit: Duration) -> io::Result<()> {
    // Writing to a pipe could wait for ever on a program that does not read it.
    let mut input = tempfile::tempfile()?;
    writeln!(input, "{}", serde_json::to_string(notification)?)?;
    input.rewind()?;

    let mut child = Command::new(program).stdin(input).stdout(Stdio::null()).spawn()?;
    let mut waited = Duration::ZERO;
    while waited < time_limit {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(()),
            Some(status) => return Err(io::Error::other(status.to_string())),
            None => std::thread::sleep(POLL_EVERY),
        }
        waited += POLL_EVERY;
    }
    child.kill()?;
    child.wait()?;
    Err(io::Error::other(format!("it was stopped after {} s", time_limit.as_secs())))
}
