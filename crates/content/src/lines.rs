//! The lines of a text file, for the formats that have one record a line.

use std::{fmt::Display, str::FromStr};

use metagine_core::{AssetError, AssetFile};

/// A line that is not blank, without the space around it.
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    number: usize,
    file: &'a AssetFile,
}

/// The file's text with `\n` for each kind of line end. Only numbers and ASCII keywords matter in these formats,
/// so titles and comments may be in any 8-bit encoding.
pub(crate) fn text(file: &AssetFile) -> Result<String, AssetError> {
    Ok(file.text_lossy()?.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn of<'a>(file: &'a AssetFile, text: &'a str) -> impl Iterator<Item = Line<'a>> {
    let lines = text.split('\n').zip(1..).map(move |(text, number)| Line { text: text.trim(), number, file });
    lines.filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    pub(crate) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split_whitespace()
    }

    /// Whether the first word is `key`, in any case.
    pub(crate) fn is_key(&self, key: &str) -> bool {
        self.words().next().is_some_and(|word| word.eq_ignore_ascii_case(key))
    }

    /// `word` as a `T`, which `what` describes.
    pub(crate) fn parse<T: FromStr>(&self, word: &str, what: &str) -> Result<T, AssetError> {
        word.parse().map_err(|_| self.error(format_args!("expected {what}, found \"{word:.40}\"")))
    }

    pub(crate) fn error(&self, cause: impl Display) -> AssetError {
        AssetError { line: Some(self.number), ..self.file.error(cause) }
    }
}
