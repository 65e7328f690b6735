//! The thread that waits for saves and loads them, so that the game never does.

#![expect(clippy::disallowed_types, reason = "an editor saves in real time")]

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    time::{Duration, Instant},
};

use metagine_core::AssetError;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Change, Folders, version::Version};

/// A save is several steps, such as write, delete and rename. It is over after this much quiet.
const QUIET: Duration = Duration::from_millis(40);
/// How long to wait for that quiet, and how often to look for a folder that has gone.
const PATIENCE: Duration = Duration::from_millis(200);

enum Signal {
    Saved,
    Stop,
}

/// The game's end of the thread, which stops when this is dropped.
pub(super) struct Watch {
    signals: Sender<Signal>,
    /// Each change, with all the errors that stand after it.
    pub(super) news: Receiver<(Change, Vec<AssetError>)>,
}

impl Watch {
    /// Starts from `version`, which may be out of date already.
    pub(super) fn start(folders: Folders, version: Version) -> notify::Result<Self> {
        let ((signals, inbox), (outbox, news)) = (channel(), channel());
        let saved = signals.clone();
        // Our own reading must not count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(move |_: notify::Result<Event>| drop(saved.send(Signal::Saved)), config)?;
        let mut worker = Worker { folders, watcher, version, inbox, outbox };
        worker.watch()?;
        std::thread::Builder::new().name("reload".into()).spawn(move || worker.run())?;
        Ok(Self { signals, news })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}

struct Worker {
    folders: Folders,
    watcher: RecommendedWatcher,
    version: Version,
    inbox: Receiver<Signal>,
    outbox: Sender<(Change, Vec<AssetError>)>,
}

impl Worker {
    fn run(&mut self) -> Option<()> {
        loop {
            let scan = self.folders.scan();
            let longest = if scan.is_ok() { Duration::MAX } else { PATIENCE };
            let news = match scan {
                Ok(scan) => (self.version.advance(scan), self.version.errors()),
                Err(error) => (Change::default(), vec![error]),
            };
            self.outbox.send(news).ok()?;
            self.wait(longest)?;
            let first = Instant::now();
            while self.wait(QUIET)? && first.elapsed() < PATIENCE {}
            // A folder that was deleted and made again, as by a switch of branches, has lost its watch. One that is
            // still gone is reported by the scan.
            let _ = self.watch();
        }
    }

    /// Whether something was saved in that time, unless the game has ended.
    fn wait(&self, longest: Duration) -> Option<bool> {
        match self.inbox.recv_timeout(longest) {
            Ok(Signal::Saved) => Some(true),
            Err(RecvTimeoutError::Timeout) => Some(false),
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => None,
        }
    }

    fn watch(&mut self) -> notify::Result<()> {
        self.folders.on_disk().try_for_each(|(folder, deep)| {
            self.watcher.watch(folder, if deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })
        })
    }
}
