//! Whole files on disk.

use std::{
    fs,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use metagine_content::RgbaImage;
use metagine_sim::Replay;

use crate::error::AppError;

/// Makes the folder for `path`, and finds out before a long run whether it can be written. It changes no file.
pub(crate) fn prepare(path: &Path) -> Result<(), AppError> {
    let probe = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        match fs::File::create_new(path) {
            Ok(_) => fs::remove_file(path),
            Err(_) => fs::File::options().append(true).create(true).open(path).map(drop),
        }
    };
    probe().map_err(|cause| cannot_write(path, cause))
}

/// No more than `most` bytes and one, so that the caller can tell a file that is too large.
pub(crate) fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// Writes a file so that any interruption leaves the old one or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link is followed, and a pipe or a device is written to, where renaming would replace them.
    let path = &path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes).and_then(|()| file.commit())
}

pub(crate) fn save_png(path: &Path, picture: &RgbaImage) -> Result<(), AppError> {
    let mut bytes = Cursor::new(Vec::new());
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
    picture.write_with_encoder(encoder).map_err(|cause| cannot_write(path, cause))?;
    replace(path, bytes.get_ref()).map_err(|cause| cannot_write(path, cause))
}

pub(crate) fn save_replay(path: &Path, replay: &Replay) -> Result<(), AppError> {
    let bytes = replay.to_bytes().map_err(|cause| cannot_write(path, cause))?;
    replace(path, &bytes).map_err(|cause| cannot_write(path, cause))
}

/// The first of `name.ending`, `name-2.ending` and so on that is no file yet.
pub(crate) fn unused(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| {
        let name = format!("{}-{number}", path.file_stem().unwrap_or_default().display());
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    [path.to_owned()].into_iter().chain(numbered).find(|path| !path.exists()).unwrap_or_default()
}

pub(crate) fn cannot_write(path: &Path, cause: impl ToString) -> AppError {
    AppError::Write { path: path.into(), cause: cause.to_string() }
}
