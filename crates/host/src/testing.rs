//! A made-up disk, clock and speakers, with which a test runs a [`Host`](crate::Host).

use std::{
    any::Any,
    cell::Cell,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    rc::Rc,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::ThreadId,
    time::Duration,
};

use metagine_audio::{Bus, Sounds};
use metagine_core::Name;

use crate::{Clock, Disk, Speakers};

/// Files in memory. Its clones share them.
#[derive(Clone, Default)]
pub struct FakeDisk(Arc<Mutex<DiskState>>);

/// What a [`FakeDisk`] holds, and how it behaves.
#[derive(Default)]
pub struct DiskState {
    /// The bytes of each file.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// How many more files can be written, renamed or removed before all of that fails. With none, there is no end.
    pub changes_left: Option<usize>,
    /// A file that cannot be read.
    pub unreadable: Option<PathBuf>,
    /// The thread of each use.
    pub users: Vec<ThreadId>,
}

impl FakeDisk {
    /// What it holds, to look at or to change. Every use of the disk waits for as long as this is kept.
    pub fn state(&self) -> MutexGuard<'_, DiskState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn open(&self) -> MutexGuard<'_, DiskState> {
        let mut state = self.state();
        state.users.push(std::thread::current().id());
        state
    }

    fn open_to_change(&self) -> io::Result<MutexGuard<'_, DiskState>> {
        let mut state = self.open();
        if let Some(left) = &mut state.changes_left {
            *left = left.checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
        }
        Ok(state)
    }
}

impl Disk for FakeDisk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let state = self.open();
        if state.unreadable.as_deref() == Some(path) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let bytes = state.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..bytes.len().min(most as usize + 1)].into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.open_to_change()?.files.insert(path.into(), bytes.into());
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let files = &mut self.open_to_change()?.files;
        let bytes = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        files.insert(to.into(), bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.exists(path) {
            self.open_to_change()?.files.remove(path);
        }
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let state = self.open();
        let inside = state.files.keys().filter(|path| path.parent() == Some(folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.display().to_string())).collect())
    }

    fn exists(&self, path: &Path) -> bool {
        self.open().files.contains_key(path)
    }

    fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}

/// A clock that moves only when it is told to. Its clones share the time.
#[derive(Clone, Default)]
pub struct FakeClock(Rc<Cell<Duration>>);

impl FakeClock {
    /// Lets `time` pass.
    pub fn advance(&self, time: Duration) {
        self.0.set(self.0.get() + time);
    }
}

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        self.0.get()
    }
}

/// Speakers that note what they are asked for.
#[derive(Default)]
pub struct FakeSpeakers {
    /// How many ticks they have played.
    pub ticks: usize,
    /// The menus' sounds, in their order.
    pub menu_sounds: Vec<Name>,
    /// Whether the game's sounds are held.
    pub is_paused: bool,
    /// The volume of each bus, once it has been set.
    pub volumes: [Option<f32>; 3],
}

impl Speakers for FakeSpeakers {
    fn play(&mut self, _: &Sounds) {
        self.ticks += 1;
    }

    fn play_now(&mut self, name: Name) {
        self.menu_sounds.push(name);
    }

    fn set_paused(&mut self, paused: bool) {
        self.is_paused = paused;
    }

    fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.volumes[bus as usize] = Some(volume);
    }
}
