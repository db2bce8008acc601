//! Earlier versions of the file, for undo.

use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest versions are forgotten once all of them come to more than this.
const MAX_BYTES: usize = 128 << 20;

/// A version's bytes, and a description of the edit between it and its neighbour on the side of the current version.
type FileVersion = (Arc<[u8]>, String);

#[derive(Default)]
pub struct EditHistory {
    past: VecDeque<FileVersion>,
    undone: Vec<FileVersion>,
}

impl EditHistory {
    pub fn record(&mut self, before: Arc<[u8]>, description: String) {
        let room = (MAX_BYTES / before.len().max(1)).max(1);
        self.past.push_back((before, description));
        self.past.drain(..self.past.len().saturating_sub(room));
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn undo(&mut self, present: Arc<[u8]>) -> Option<FileVersion> {
        self.past.pop_back().inspect(|(_, description)| self.undone.push((present, description.clone())))
    }

    pub fn redo(&mut self, present: Arc<[u8]>) -> Option<FileVersion> {
        self.undone.pop().inspect(|(_, description)| self.past.push_back((present, description.clone())))
    }
}
