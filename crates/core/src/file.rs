//! An asset file, embedded or on disk, and the error that names one.

use std::{
    borrow::Cow,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use unicode_normalization::UnicodeNormalization;

/// A file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct AssetError {
    /// The file.
    pub path: String,
    /// The line of a text file, from 1.
    pub line: Option<usize>,
    /// What is wrong with it.
    pub cause: String,
}

impl AssetError {
    /// An error about the whole of the file at `path`.
    pub fn new(path: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { path: path.to_string(), line: None, cause: cause.to_string() }
    }
}

/// Where a file's bytes are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// In the program.
    Embedded(&'static [u8]),
    /// On disk, read when asked for.
    Disk(PathBuf),
}

/// One asset file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetFile {
    /// Its path inside the assets folder, with `/` between the parts and accents composed, as they are typed.
    pub path: String,
    /// Where its bytes are.
    pub source: Source,
    /// Which of the stacked folders it came from. A higher one overrides a lower one.
    pub(crate) layer: usize,
    pub(crate) held: Option<Arc<[u8]>>,
}

impl AssetFile {
    /// A file whose bytes are in the program.
    pub fn embedded(path: &str, bytes: &'static [u8]) -> Self {
        Self::new(path, Source::Embedded(bytes))
    }

    /// A single file on disk, named by the last part of its path.
    pub fn on_disk(path: &Path) -> Self {
        Self::new(&path.file_name().unwrap_or_default().to_string_lossy(), Source::Disk(path.into()))
    }

    pub(crate) fn new(path: &str, source: Source) -> Self {
        Self { path: tidy(path), source, layer: 0, held: None }
    }

    /// The same file under another path among the assets. Messages still give its real one.
    pub fn known_as(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }

    /// The same file with `bytes` as its contents, whatever becomes of its source.
    pub fn holding(&self, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { held: Some(bytes.into()), ..self.clone() }
    }

    /// The contents that it was given by [`holding`](Self::holding).
    pub fn held(&self) -> Option<&Arc<[u8]>> {
        self.held.as_ref()
    }

    /// The path without `ending` (such as `".sprite.ron"`), if it has that ending in any case.
    pub fn stem(&self, ending: &str) -> Option<&str> {
        let (stem, rest) = self.path.split_at_checked(self.path.len().checked_sub(ending.len())?)?;
        rest.eq_ignore_ascii_case(ending).then_some(stem)
    }

    /// An error that names this file.
    pub fn error(&self, cause: impl fmt::Display) -> AssetError {
        match &self.source {
            Source::Embedded(_) => AssetError::new(&self.path, cause),
            Source::Disk(path) => AssetError::new(path.display(), cause),
        }
    }

    /// An error on the first line that has, in quotes, a text that `blamed` accepts.
    pub fn error_at(&self, blamed: impl Fn(&str) -> bool, cause: impl fmt::Display) -> AssetError {
        let has_it = |line: &str| line.split('"').skip(1).step_by(2).any(&blamed);
        let line = self.text().ok().and_then(|text| text.lines().position(has_it));
        AssetError { line: line.map(|index| index + 1), ..self.error(cause) }
    }

    /// Whether `error` is about this file.
    pub fn is_named_by(&self, error: &AssetError) -> bool {
        self.error("").path == error.path
    }

    /// Its contents.
    ///
    /// # Errors
    /// When it cannot be read.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, AssetError> {
        match (&self.held, &self.source) {
            (Some(bytes), _) => Ok(Cow::Borrowed(bytes)),
            (None, Source::Embedded(bytes)) => Ok(Cow::Borrowed(bytes)),
            (None, Source::Disk(path)) => std::fs::read(path).map(Cow::Owned).map_err(|cause| self.error(cause)),
        }
    }

    /// Its contents as text, without a byte-order mark.
    ///
    /// # Errors
    /// When it cannot be read, or is not UTF-8.
    pub fn text(&self) -> Result<String, AssetError> {
        self.checked_text(str::from_utf8(&self.bytes()?).ok())
    }

    /// Like [`text`](Self::text), but with U+FFFD for each byte that is not UTF-8.
    ///
    /// # Errors
    /// When it cannot be read, or is binary or UTF-16.
    pub fn text_lossy(&self) -> Result<String, AssetError> {
        self.checked_text(Some(&String::from_utf8_lossy(&self.bytes()?)))
    }

    fn checked_text(&self, text: Option<&str>) -> Result<String, AssetError> {
        let text = text.filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| self.error("this is not UTF-8 text; save it again as UTF-8"))?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    /// Its contents as RON. An optional field needs no `Some`.
    ///
    /// # Errors
    /// When it cannot be read, or does not hold a `T`. The error has the line.
    pub fn ron<T: DeserializeOwned>(&self) -> Result<T, AssetError> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        // ron ends comments, and counts lines, only at a line feed.
        options
            .from_str(&self.text()?.replace("\r\n", "\n").replace('\r', "\n"))
            .map_err(|error| AssetError { line: Some(error.span.end.line), ..self.error(ron_cause(error.code)) })
    }
}

/// Where a value stands in place of a field's name, ron suggests making a name of it.
fn ron_cause(error: ron::Error) -> String {
    match error {
        ron::Error::SuggestRawIdentifier(found) if found.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("expected a field, written as `name: value`, and found {found}")
        }
        error => error.to_string(),
    }
}

/// `path` with `/` between its parts, each `..` resolved that can be, and composed accents: macOS stores them apart.
pub(crate) fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let path = parts.join("/");
    if path.is_ascii() { path } else { path.nfc().collect() }
}
