//! The RON files of a player. Each has a version and is replaced whole, and none that cannot be read is written over.

use std::{
    any::Any,
    fmt::Display,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use metagine_sim::Saves;
use ron::ser::PrettyConfig;
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use crate::Disk;

/// Far more than any of them holds. A save's text can double when it is put in quotes.
const MOST_BYTES: u64 = 4 * Saves::MOST_BYTES as u64;

#[derive(Serialize, Deserialize)]
pub(super) struct Versioned<T> {
    pub(super) version: u32,
    pub(super) data: T,
}

/// What is at a path.
pub(super) enum Found<T> {
    Nothing,
    Data(T),
    /// A file of a later version, which has to be left as it is.
    Newer,
}

impl<T: Default> Found<T> {
    /// What to change and write back. There is none if the file must not be written.
    pub(super) fn or_default(self) -> Option<T> {
        match self {
            Self::Nothing => Some(T::default()),
            Self::Data(data) => Some(data),
            Self::Newer => None,
        }
    }
}

pub(super) struct Files {
    pub(super) disk: Arc<dyn Disk>,
    /// What the player has yet to be told.
    pub(super) notices: Vec<String>,
}

impl Files {
    /// Keeps other copies of the game out while `folder` is read. A folder that cannot be locked can still be read.
    pub(super) fn lock_to_read(&self, folder: &Path) -> Option<Box<dyn Any>> {
        self.disk.exists(folder).then(|| self.disk.lock(folder).ok()).flatten()
    }

    pub(super) fn read_bytes(&self, path: &Path, most: u64) -> io::Result<Option<Vec<u8>>> {
        match self.disk.read(path, most) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            Err(cause) => Err(about(path, &cause)),
        }
    }

    /// The text of a file whose format is no later than `version`.
    pub(super) fn read_text(&mut self, path: &Path, version: u32) -> io::Result<Found<String>> {
        let Some(bytes) = self.read_bytes(path, MOST_BYTES)? else { return Ok(Found::Nothing) };
        let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
        if self.is_newer(path, &text, version) {
            return Ok(Found::Newer);
        }
        Ok(Found::Data(text))
    }

    /// Whether `text` is of a later format than `version`. If so, the player is told.
    pub(super) fn is_newer(&mut self, path: &Path, text: &str, version: u32) -> bool {
        let is_newer = ron::from_str::<Versioned<IgnoredAny>>(text).is_ok_and(|file| file.version > version);
        if is_newer {
            self.tell_newer(path);
        }
        is_newer
    }

    /// What a file holds. One that is damaged is set aside.
    pub(super) fn read<T: DeserializeOwned>(&mut self, path: &Path, version: u32) -> io::Result<Found<T>> {
        let text = match self.read_text(path, version)? {
            Found::Data(text) => text,
            Found::Nothing => return Ok(Found::Nothing),
            Found::Newer => return Ok(Found::Newer),
        };
        match ron::from_str::<Versioned<T>>(&text) {
            Ok(file) => Ok(Found::Data(file.data)),
            Err(cause) => self.set_aside(path, describe(&text, &cause)).map(|()| Found::Nothing),
        }
    }

    pub(super) fn write(&self, path: &Path, version: u32, data: impl Serialize) -> io::Result<()> {
        let style = PrettyConfig::new().depth_limit(3);
        let text = ron::ser::to_string_pretty(&Versioned { version, data }, style).map_err(io::Error::other)?;
        self.write_bytes(path, (text + "\n").as_bytes())
    }

    pub(super) fn write_bytes(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.disk.write(path, bytes).map_err(|cause| about(path, &cause))
    }

    /// Moves a damaged file out of the way, under a name that no file has.
    pub(super) fn set_aside(&mut self, path: &Path, cause: impl Display) -> io::Result<()> {
        let aside = numbered(path, "damaged").find(|aside| !self.disk.exists(aside)).unwrap_or_default();
        self.disk.rename(path, &aside).map_err(|cause| about(path, &cause))?;
        self.tell(path, format_args!("is damaged ({cause}), and has been set aside as {}", file_name(&aside)));
        Ok(())
    }

    /// Copies a file to `NAME.LABEL-N`, unless there is such a copy of it already, and returns the copy's name.
    pub(super) fn back_up(&self, path: &Path, label: &str) -> io::Result<String> {
        let bytes = self.read_bytes(path, MOST_BYTES)?.unwrap_or_default();
        for copy in numbered(path, label) {
            match self.read_bytes(&copy, MOST_BYTES)? {
                Some(other) if other != bytes => continue,
                Some(_) => {}
                None => self.write_bytes(&copy, &bytes)?,
            }
            return Ok(file_name(&copy));
        }
        unreachable!("there is no end of numbers")
    }

    pub(super) fn tell_unreadable(&mut self, cause: &io::Error) {
        self.notices.push(format!("A file cannot be read, and is left as it is: {cause}"));
    }

    pub(super) fn tell_newer(&mut self, path: &Path) {
        self.tell(path, "is from a newer version of the game, so it is left as it is and nothing is saved in it");
    }

    pub(super) fn tell(&mut self, path: &Path, what: impl Display) {
        self.notices.push(format!("{} {what}", file_name(path)));
    }
}

/// What is wrong with `text`.
pub(super) fn describe(text: &str, cause: &ron::error::SpannedError) -> String {
    if text.trim().is_empty() {
        return "it is empty".into();
    }
    format!("line {}: {}", cause.span.start.line, cause.code)
}

fn numbered(path: &Path, label: &str) -> impl Iterator<Item = PathBuf> {
    (1_u64..).map(move |number| path.with_added_extension(format!("{label}-{number}")))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn about(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{}: {cause}", file_name(path)))
}
