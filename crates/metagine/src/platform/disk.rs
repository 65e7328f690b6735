//! The files of a desktop.

use std::{
    any::Any,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use directories::ProjectDirs;
use metagine_host::{Disk, Folders};

use crate::output::make_folder;

/// Around the name of a file while it is being written.
const PARTIAL_PREFIX: &str = ".metagine-";
const PARTIAL_SUFFIX: &str = ".partial";

/// The platform's folders for a game's settings and data. A user with no home has none.
pub(crate) fn usual_folders(game: &str) -> Option<Folders> {
    let folders = ProjectDirs::from("", "", game)?;
    Some(Folders { settings: folders.config_dir().into(), data: folders.data_dir().into() })
}

pub(crate) fn crash_folder(folders: Option<&Folders>) -> Option<PathBuf> {
    Some(folders.map_or_else(std::env::temp_dir, |folders| folders.data.clone()).join("crashes"))
}

/// Removes what a launch that was killed in mid-write has left among a player's files.
pub(crate) fn tidy(folders: &Folders) {
    remove_partial_files(&folders.settings);
    remove_partial_files(&folders.data);
    for inner in ["captures", "crashes", "replays", "saves", "suspended"] {
        remove_partial_files(&folders.data.join(inner));
    }
}

pub(crate) struct SystemDisk;

impl Disk for SystemDisk {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        read(path, most)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).or_else(|cause| if is_absence(&cause) { Ok(()) } else { Err(cause) })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        match fs::read_dir(folder) {
            Ok(entries) => entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect(),
            Err(cause) if is_absence(&cause) => Ok(Vec::new()),
            Err(cause) => Err(cause),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn is_stream(&self, path: &Path) -> bool {
        path.exists() && !path.is_file()
    }

    fn lock(&self, folder: &Path) -> io::Result<Box<dyn Any>> {
        let file = open_lock(folder)?;
        match file.lock() {
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(cause),
            _ => Ok(Box::new(file)),
        }
    }
}

/// Windows locks only a file that is open for reading or writing, and not one that is open only to append.
fn open_lock(folder: &Path) -> io::Result<File> {
    make_folder(folder)?;
    File::options().read(true).write(true).create(true).truncate(false).open(folder.join(".lock"))
}

fn is_absence(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// No more than `most` bytes and one, so that the caller can tell a file that is too large.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a file so that any interruption leaves the old one or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, and a pipe or a device is written to, where renaming would replace them.
    let path = &followed(path);
    if SystemDisk.is_stream(path) {
        return fs::write(path, bytes);
    }
    let folder = &folder_of(path);
    make_folder(folder)?;
    remove_partial_files(folder);
    let mut file = partial_file(folder)?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions.
        _ = file.as_file().set_permissions(old.permissions());
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    // So that the new name outlasts a power cut, on the systems that can open a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Whether [`replace`] would be allowed. It changes no file.
pub(crate) fn probe(path: &Path) -> io::Result<()> {
    let path = &followed(path);
    if path.exists() {
        File::options().append(true).open(path)?;
    } else {
        File::create_new(path)?;
        fs::remove_file(path)?;
    }
    if path.is_file() { partial_file(&folder_of(path))?.close() } else { Ok(()) }
}

/// Removes what programs that were killed in mid-write have left in `folder`.
fn remove_partial_files(folder: &Path) {
    let is_partial = |name: &&String| name.starts_with(PARTIAL_PREFIX) && name.ends_with(PARTIAL_SUFFIX);
    for name in SystemDisk.list(folder).unwrap_or_default().iter().filter(is_partial) {
        let path = folder.join(name);
        if File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(path);
        }
    }
}

/// A new file that is locked for as long as its program lives, so that no other takes it for a leftover.
fn partial_file(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    loop {
        // Made as any other file is: the library's own are private to their user.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(PARTIAL_PREFIX).suffix(PARTIAL_SUFFIX).make_in(folder, create)?;
        // Where files cannot be locked, none is removed either.
        _ = file.as_file().lock();
        if file.path().exists() {
            return Ok(file);
        }
    }
}

/// Where a link leads, even if there is no file there yet.
fn followed(path: &Path) -> PathBuf {
    match (path.canonicalize(), path.read_link()) {
        (Ok(real), _) => real,
        (_, Ok(target)) if !path.exists() => path.with_file_name("").join(target),
        _ => path.into(),
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().filter(|folder| !folder.is_empty()).unwrap_or(".".as_ref()).into()
}

#[cfg(test)]
#[path = "disk_tests.rs"]
mod tests;
