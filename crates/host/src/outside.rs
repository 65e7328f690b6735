//! All that a host knows of the machine.

use std::{
    any::Any,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use metagine_audio::{Bus, Sounds};
use metagine_core::Name;

/// Where files are kept. Once a host has been made, it calls this only from other threads, where there are any.
pub trait Disk: Send + Sync + 'static {
    /// A file's bytes, but no more than `most` and one, so that the caller can tell one that is too large.
    ///
    /// # Errors
    /// `NotFound` when there is no such file, and any other when it cannot be read.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// Writes a file and makes its folder, so that any interruption leaves the old file or the new.
    ///
    /// # Errors
    /// When it cannot.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Gives a file another name in its folder.
    ///
    /// # Errors
    /// When it cannot.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes a file, if it is there.
    ///
    /// # Errors
    /// When it cannot.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// The names of the files in a folder. One that is not there has none.
    ///
    /// # Errors
    /// When it cannot be listed.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// Whether anything has that path.
    fn exists(&self, path: &Path) -> bool;

    /// Whether it is a pipe or a device, which can be written only once.
    fn is_stream(&self, _path: &Path) -> bool {
        false
    }

    /// Keeps other copies of the game out of a folder until the result is dropped.
    ///
    /// # Errors
    /// When the folder cannot be written to.
    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>>;
}

/// The time. It says when files are due to be written, and never reaches a game.
pub trait Clock: 'static {
    /// How long it is since some fixed moment.
    fn now(&self) -> Duration;
}

/// Where sound goes.
pub trait Speakers {
    /// Plays one tick.
    fn play(&mut self, sounds: &Sounds);

    /// Plays a menu's sound, even while paused.
    fn play_now(&mut self, name: Name);

    /// Holds or releases all of the game's sounds.
    fn set_paused(&mut self, paused: bool);

    /// Sets the player's volume for a bus, as an amplitude.
    fn set_volume(&mut self, bus: Bus, volume: f32);
}

/// The first of `name.ending`, `name-2.ending` and so on that is no file yet.
pub fn unused_path(disk: &dyn Disk, path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().display();
    let ending = path.extension().unwrap_or_default();
    let mut unused = path.to_owned();
    let mut number = 1;
    while disk.exists(&unused) {
        number += 1;
        unused = path.with_file_name(format!("{stem}-{number}")).with_added_extension(ending);
    }
    unused
}
