//! The files that outlast a run. Each is versioned and replaced whole, and none that cannot be read is written over.

use std::{io, path::Path};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub(crate) use crate::platform::Place;

/// The version of the files' formats.
const VERSION: u32 = 1;
/// Far more than any of them holds.
const MOST_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    data: T,
}

/// One file, and what the player should be told about it.
pub(crate) struct Stored {
    place: Place,
    name: &'static str,
    /// Whether it has to be left as it is.
    pub(crate) frozen: bool,
    pub(crate) notice: Option<String>,
    /// Whether the last write failed, which the player has then been told.
    failing: bool,
}

impl Stored {
    pub(crate) fn new(place: &Place, name: &'static str) -> Self {
        Self { place: place.clone(), name, frozen: false, notice: None, failing: false }
    }

    /// What it holds, if it is there and can be read.
    pub(crate) fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        let _lock = self.place.exists(self.name).then(|| self.place.lock());
        self.read_locked()
    }

    /// Replaces it with what `change` makes of it, while no other copy of the game can. It says whether that worked.
    pub(crate) fn update<T: Serialize + DeserializeOwned>(&mut self, change: impl FnOnce(Option<T>) -> T) -> bool {
        let lock = self.place.lock();
        let data = change(self.read_locked());
        if self.frozen {
            return false;
        }
        let text =
            ron::ser::to_string_pretty(&Versioned { version: VERSION, data }, PrettyConfig::new().depth_limit(3));
        let written =
            lock.and_then(|_lock| self.place.write(self.name, (text.map_err(io::Error::other)? + "\n").as_bytes()));
        if let (false, Err(cause)) = (std::mem::replace(&mut self.failing, written.is_err()), &written) {
            self.tell(format_args!("cannot be written ({cause}); play goes on"));
        }
        written.is_ok()
    }

    /// Moves it out of the way, under a name that no file has.
    pub(crate) fn set_aside(&mut self, cause: impl std::fmt::Display) {
        let mut names = (1..).map(|number| format!("{}.damaged-{number}", self.name));
        let free = names.find(|name| !self.place.exists(name)).unwrap_or_default();
        match self.place.rename(self.name, &free) {
            Ok(()) => self.tell(format_args!("is damaged ({cause}), and has been set aside as {free}")),
            Err(_) => self.freeze(format_args!("is damaged ({cause})")),
        }
    }

    pub(crate) fn freeze(&mut self, why: std::fmt::Arguments) {
        if !std::mem::replace(&mut self.frozen, true) {
            self.tell(format_args!("{why}, so it is left as it is and nothing is saved in it"));
        }
    }

    fn read_locked<T: DeserializeOwned>(&mut self) -> Option<T> {
        let bytes = match self.place.read(self.name, MOST_BYTES) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return None;
            }
            read => read.map_err(|cause| self.freeze(format_args!("cannot be read ({cause})"))).ok()?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        if ron::from_str::<Versioned<serde::de::IgnoredAny>>(text).is_ok_and(|file| file.version > VERSION) {
            self.freeze(format_args!("is from a newer version of the game"));
            return None;
        }
        let read = ron::from_str::<Versioned<T>>(text);
        read.map(|file| file.data)
            .map_err(|cause| self.set_aside(format_args!("line {}: {}", cause.span.start.line, cause.code)))
            .ok()
    }

    fn tell(&mut self, what: std::fmt::Arguments) {
        log::warn!("{} {what}", self.place.path(self.name).display());
        self.notice = Some(format!("{} {what}", self.name));
    }
}

/// Where a game keeps its settings, and where all else.
pub(crate) fn places(game: &str, data_dir: Option<&Path>) -> [Place; 2] {
    data_dir.map_or_else(|| Place::usual(game), |folder| [Place::at(folder), Place::at(folder)])
}

#[cfg(test)]
mod tests;
