//! A temporary assets folder.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use metagine_content::Assets;
use metagine_core::{AssetError, Files};
use tempfile::TempDir;

pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn with(path: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(path, contents);
        folder
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn files(&self) -> Files {
        let mut files = Files::default();
        files.add_folder(self.0.path()).unwrap();
        files
    }

    #[track_caller]
    pub(crate) fn load(&self) -> Assets {
        Assets::load(self.files()).unwrap()
    }

    /// Asserts that loading fails with a message that holds each of `parts`.
    #[track_caller]
    pub(crate) fn refuses(&self, parts: &[&str]) {
        says(&Assets::load(self.files()).map(drop).unwrap_err(), parts);
    }
}

#[track_caller]
pub(crate) fn says(error: &AssetError, parts: &[&str]) {
    assert!(parts.iter().all(|part| error.to_string().contains(part)), "{parts:?} are not all in: {error}");
}

pub(crate) fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}
