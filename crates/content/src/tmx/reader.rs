//! Hands the library each file that it asks for, one tag at a time, so that its errors can be given a line.

use std::{
    cell::RefCell,
    io::{self, Read},
    path::Path,
    rc::Rc,
};

use metagine_core::{AssetError, AssetFile, Files};

use super::plain::{self, Outline};

/// The file and the line that the library read last.
type Place = Rc<RefCell<Option<(Rc<AssetFile>, usize)>>>;

pub(super) struct Reader<'a> {
    files: &'a Files,
    place: Place,
    outline: Option<Outline>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(files: &'a Files) -> Self {
        Self { files, place: Place::default(), outline: None }
    }

    /// What was kept from the library of the first file read since the last call, which is the map.
    pub(super) fn take_outline(&mut self) -> Outline {
        self.outline.take().unwrap_or_default()
    }

    pub(super) fn explain(&self, map: &AssetFile, error: tiled::Error) -> AssetError {
        match (error, self.place.take()) {
            (tiled::Error::ResourceLoadingError { err, .. }, _) => {
                err.downcast().map_or_else(|it| map.error(it), |it| *it)
            }
            (cause, Some((file, line))) => AssetError { line: Some(line), ..file.error(cause) },
            (cause, None) => map.error(cause),
        }
    }
}

impl tiled::ResourceReader for Reader<'_> {
    type Resource = Tags;
    type Error = AssetError;

    fn read_from(&mut self, path: &Path) -> Result<Tags, AssetError> {
        let file = find(self.files, path)?;
        let (text, outline) = plain::rewrite(self.files, &file)?;
        self.outline.get_or_insert(outline);
        Ok(Tags { text, at: 0, line: 1, file: file.into(), place: self.place.clone() })
    }
}

/// The file at a path that the library has put together.
pub(super) fn find(files: &Files, path: &Path) -> Result<AssetFile, AssetError> {
    files.find(&path.to_string_lossy()).ok_or_else(|| AssetError::new(path.display(), "there is no such file"))
}

pub(super) struct Tags {
    text: Vec<u8>,
    at: usize,
    line: usize,
    file: Rc<AssetFile>,
    place: Place,
}

impl Read for Tags {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let rest = &self.text[self.at..self.text.len().min(self.at + buffer.len())];
        let tag = rest.split_inclusive(|byte| *byte == b'>').next().unwrap_or_default();
        buffer[..tag.len()].copy_from_slice(tag);
        self.at += tag.len();
        self.line += plain::line_ends(tag);
        self.place.replace(Some((self.file.clone(), self.line)));
        Ok(tag.len())
    }
}
