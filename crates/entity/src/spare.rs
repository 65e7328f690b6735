//! Working memory that outlives a rollback.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Memory for a step to work in, shared by a value and all of its copies. So a game that is restored from a snapshot
/// gets back the memory that it had. No result may depend on what another copy has left in it.
#[derive(Debug, Default)]
pub(crate) struct Spare<T>(Arc<Mutex<Option<Box<T>>>>);

impl<T> Clone for Spare<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Default> Spare<T> {
    /// The memory, or else new memory while a copy on another thread has it.
    pub(crate) fn take(&self) -> Box<T> {
        self.lock().take().unwrap_or_default()
    }

    pub(crate) fn put_back(&self, memory: Box<T>) {
        *self.lock() = Some(memory);
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Option<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
