//! A folder of a game's files.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use directories::ProjectDirs;

/// There is none for a user with no home.
#[derive(Clone)]
pub(crate) struct Place(Option<PathBuf>);

impl Place {
    pub(crate) fn at(folder: &Path) -> Self {
        Self(Some(folder.into()))
    }

    /// The platform's folders for settings and for data.
    pub(crate) fn usual(game: &str) -> [Self; 2] {
        let folders = ProjectDirs::from("", "", game);
        [ProjectDirs::config_dir, ProjectDirs::data_dir].map(|kind| Self(folders.as_ref().map(|it| kind(it).into())))
    }

    /// The path to show.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.clone().unwrap_or_default().join(name)
    }

    pub(crate) fn exists(&self, name: &str) -> bool {
        self.real(name).is_ok_and(|path| path.exists())
    }

    pub(crate) fn read(&self, name: &str, most: u64) -> io::Result<Vec<u8>> {
        crate::platform::read(&self.real(name)?, most)
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        crate::platform::replace(&self.real(name)?, bytes)
    }

    pub(crate) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.real(from)?, self.real(to)?)
    }

    pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.real(name)?)
    }

    /// Keeps other copies of the game out until it is dropped, or its process ends.
    pub(crate) fn lock(&self) -> io::Result<File> {
        crate::output::make_folder(&self.real("")?)?;
        let file = File::options().create(true).append(true).open(self.real(".lock")?)?;
        match file.lock() {
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
            _ => Ok(file),
        }
    }

    /// The path for a new file.
    pub(crate) fn real(&self, name: &str) -> io::Result<PathBuf> {
        let homeless = || io::Error::new(io::ErrorKind::NotFound, "there is no home folder; give --data-dir");
        Ok(self.0.as_ref().ok_or_else(homeless)?.join(name))
    }
}
