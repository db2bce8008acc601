//! Keeps frames from piling up on a slow link.
//!
//! SSH buffers megabytes before it blocks a writer. So every few kilobytes we ask the terminal for its cursor's
//! position. The answer shows that it has drawn everything before the query. New frames wait while too many queries
//! are unanswered.

use std::time::{Duration, Instant};

const CURSOR_QUERY: &[u8] = b"\x1b[6n";
const BYTES_PER_QUERY: usize = 2048;
const MAX_UNANSWERED: u8 = 2;
/// After this long, the answers are assumed to be lost.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct FramePacer {
    /// Whether the terminal has ever answered. One that has not is not asked again, nor waited for.
    answers: bool,
    unanswered: u8,
    unasked_bytes: usize,
    last_asked: Option<Instant>,
}

impl FramePacer {
    pub fn ask(&mut self, out: &mut Vec<u8>) {
        out.extend(CURSOR_QUERY);
        self.unanswered = self.unanswered.saturating_add(1);
        self.unasked_bytes = 0;
        self.last_asked = Some(Instant::now());
    }

    pub fn sent(&mut self, bytes: usize, out: &mut Vec<u8>) {
        self.unasked_bytes = self.unasked_bytes.saturating_add(bytes);
        if self.answers && self.unasked_bytes >= BYTES_PER_QUERY {
            self.ask(out);
        }
    }

    /// Counts an answer. Returns true for the terminal's first answer to a query.
    pub fn answered(&mut self) -> bool {
        let was_asked = self.unanswered > 0;
        self.unanswered = self.unanswered.saturating_sub(1);
        was_asked && !std::mem::replace(&mut self.answers, true)
    }

    pub fn has_answered(&self) -> bool {
        self.answers
    }

    pub fn awaits_answer(&self) -> bool {
        self.answers && self.unanswered > 0
    }

    /// When to stop waiting, if frames are being held back.
    pub fn held_until(&self) -> Option<Instant> {
        if !self.answers || self.unanswered < MAX_UNANSWERED {
            return None;
        }
        Some(self.last_asked? + LONGEST_WAIT)
    }

    pub fn give_up(&mut self) {
        self.unanswered = 0;
    }
}
