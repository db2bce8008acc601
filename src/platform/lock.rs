//! An advisory lock on a file. It keeps out others who ask for the lock, and still lets anyone read the file.

use std::fs::{File, TryLockError};
use std::ops::{Deref, DerefMut};

use super::system;

/// An open file that can be locked. Dropping it releases the lock.
#[derive(Debug)]
pub struct LockableFile {
    file: File,
    lock: Option<system::Lock>,
}

impl LockableFile {
    pub fn new(file: File) -> Self {
        Self { file, lock: None }
    }

    pub fn try_lock(&mut self) -> Result<(), TryLockError> {
        if self.lock.is_none() {
            self.lock = Some(system::Lock::take(&self.file)?);
        }
        Ok(())
    }

    pub fn unlock(&mut self) {
        if let Some(lock) = self.lock.take() {
            lock.release(&self.file);
        }
    }
}

impl Drop for LockableFile {
    /// Closing is not enough while a child process that is starting shares the handle.
    fn drop(&mut self) {
        self.unlock();
    }
}

impl Deref for LockableFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl DerefMut for LockableFile {
    fn deref_mut(&mut self) -> &mut File {
        &mut self.file
    }
}
