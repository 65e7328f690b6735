//! Work that play does not wait for.

use std::thread::JoinHandle;

/// Owns a value, and lends it to a thread for one piece of work at a time. The work leaves its results in the value.
pub(crate) struct Worker<T> {
    /// There is always one of the two.
    idle: Option<T>,
    busy: Option<JoinHandle<T>>,
}

impl<T: Send + 'static> Worker<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { idle: Some(value), busy: None }
    }

    /// The value, unless work is under way.
    pub(crate) fn idle(&mut self) -> Option<&mut T> {
        let is_busy = self.busy.as_ref().is_some_and(|thread| !thread.is_finished());
        if is_busy { None } else { Some(self.wait()) }
    }

    /// The value, once the work is done.
    pub(crate) fn wait(&mut self) -> &mut T {
        if let Some(thread) = self.busy.take() {
            self.idle = Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        self.idle.as_mut().expect("the thread has given the value back")
    }

    /// Starts `work`, once the last is done. A page has no threads, so there it is done at once.
    pub(crate) fn start(&mut self, work: impl FnOnce(&mut T) + Send + 'static) {
        let value = self.wait();
        if cfg!(target_family = "wasm") {
            return work(value);
        }
        self.busy = self.idle.take().map(|mut value| {
            std::thread::spawn(move || {
                work(&mut value);
                value
            })
        });
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.busy.take() {
            _ = thread.join();
        }
    }
}
