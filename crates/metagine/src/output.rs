//! Whole files on disk. The `metagine` command writes its own with these too.

use std::{
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use metagine_content::RgbaImage;
use metagine_host::unused_path;

use crate::platform::{SystemDisk, probe, replace};

/// A file that cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: String,
}

/// Makes the folders for `outputs`, and finds out before a long run whether they can be written. It changes no file.
///
/// # Errors
/// When one cannot, or would replace an input or another output.
pub fn prepare<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), WriteError> {
    // One that is not there yet is known by its folder. A device such as /dev/null can be shared.
    let real = |path: &Path| match path.canonicalize() {
        Ok(real) => real.is_file().then_some(real),
        Err(_) if path.exists() => None,
        Err(_) => Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?)),
    };
    let inputs = inputs.into_iter().map(|path| (path, "the same file is also an input"));
    let inputs = inputs.chain([(Path::new("/dev/stdout"), "standard output goes there")]);
    let mut taken: Vec<_> = inputs.filter_map(|(path, why)| Some((real(path)?, why))).collect();
    for path in outputs {
        make_folder(path.parent().unwrap_or(path)).and_then(|()| probe(path)).map_err(|it| cannot_write(path, it))?;
        let Some(real) = real(path) else { continue };
        if let Some((_, why)) = taken.iter().find(|(other, _)| *other == real) {
            return Err(cannot_write(path, why));
        }
        taken.push((real, "another flag names the same file"));
    }
    Ok(())
}

/// Makes a folder, and those above it.
///
/// # Errors
/// When it cannot. The error names a file that is in the way.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).map_err(|cause| match folder.ancestors().find(|it| it.exists() && !it.is_dir()) {
        Some(file) => io::Error::new(io::ErrorKind::NotADirectory, format!("{} is not a folder", file.display())),
        None => cause,
    })
}

/// For clap: the path of a PNG.
///
/// # Errors
/// When it has the ending of another kind of file.
pub fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let fits = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png"));
    if fits { Ok(path) } else { Err("it is written as a PNG, so its name has to end in .png") }
}

/// Writes a picture so that any interruption leaves the old file or the new.
///
/// # Errors
/// When it cannot be written.
pub fn save_png(path: &Path, picture: &RgbaImage) -> Result<(), WriteError> {
    Destination::Exactly(path.into()).write(png(picture, CompressionType::Default)).map(drop)
}

pub(crate) fn png(picture: &RgbaImage, compression: CompressionType) -> image::ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    picture.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, FilterType::Adaptive))?;
    Ok(bytes)
}

/// Where a file goes.
pub(crate) enum Destination {
    Exactly(PathBuf),
    /// Here or, if that is taken, in the first numbered file beside it that is not.
    Numbered(PathBuf),
}

impl Destination {
    /// Writes the whole file or none of it, and returns its path.
    pub(crate) fn write(self, encoded: Result<Vec<u8>, impl Display>) -> Result<PathBuf, WriteError> {
        // So that two threads do not pick one name.
        static PICKING: Mutex<()> = Mutex::new(());
        let _picking = PICKING.lock();
        let path = match self {
            Self::Exactly(path) => path,
            Self::Numbered(path) => unused_path(&SystemDisk, &path),
        };
        let bytes = encoded.map_err(|cause| cannot_write(&path, cause))?;
        replace(&path, &bytes).map_err(|cause| cannot_write(&path, cause))?;
        Ok(path)
    }
}

pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> WriteError {
    WriteError { path: path.into(), cause: cause.to_string() }
}
