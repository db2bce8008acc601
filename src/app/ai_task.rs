//! One order of the computer's, worked out on another thread so that input stays live however long it takes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::ai::driver::{BotOrder, Driver};
use crate::game::View;

pub struct AiTask(Receiver<(Driver, BotOrder)>);

impl AiTask {
    pub fn begin(mut driver: Driver, view: View) -> Self {
        let (answer, answered) = mpsc::channel();
        std::thread::spawn(move || {
            let order = driver.next_order(&view);
            // The player may have left the game meanwhile.
            let _ = answer.send((driver, order));
        });
        Self(answered)
    }

    /// Waits up to `timeout` for the order. The driver is handed back with it.
    pub fn await_order(&self, timeout: Duration) -> Option<(Driver, BotOrder)> {
        match self.0.recv_timeout(timeout) {
            Ok(answer) => Some(answer),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => unreachable!("the driver catches the computer's panics"),
        }
    }
}
