//! Limits how many screens play the effects of a move or a fight at once.
//!
//! Effects take several frames for each order, and so most of a busy server's time. They are only decoration, so a
//! screen that finds no room shows the result without them.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct EffectLimiter(Arc<Semaphore>);

/// The right to play effects, until it is dropped.
pub struct EffectPermit {
    _permit: OwnedSemaphorePermit,
}

impl EffectLimiter {
    pub fn new(screens: u16) -> Self {
        Self(Arc::new(Semaphore::new(screens.into())))
    }

    pub fn admit(&self) -> Option<EffectPermit> {
        Some(EffectPermit { _permit: self.0.clone().try_acquire_owned().ok()? })
    }
}
