//! One order of the computer's, worked out on another thread so that input stays live however long it takes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::ai::Bot;
use crate::game::{Order, View};

pub struct AiTask(Receiver<(Box<dyn Bot>, Order)>);

impl AiTask {
    pub fn begin(mut commander: Box<dyn Bot>, view: View) -> Self {
        let (answer, answered) = mpsc::channel();
        std::thread::spawn(move || {
            let order = commander.order(&view);
            // The player may have left the game meanwhile.
            let _ = answer.send((commander, order));
        });
        Self(answered)
    }

    /// The order, with the commander handed back, if it comes within `patience`.
    pub fn await_order(&self, timeout: Duration) -> Option<(Box<dyn Bot>, Order)> {
        match self.0.recv_timeout(timeout) {
            Ok(answer) => Some(answer),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("the computer player has failed"),
        }
    }
}
