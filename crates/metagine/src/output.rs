//! Whole files on disk.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use metagine_content::RgbaImage;
use metagine_sim::Replay;

use crate::{error::AppError, platform::replace};

/// [Prepares](prepare) each output, and refuses one that would replace `input` or another output.
pub(crate) fn prepare_all<'a>(
    input: Option<&Path>,
    outputs: impl Iterator<Item = &'a PathBuf>,
) -> Result<(), AppError> {
    // One that is not there yet is known by its folder.
    let real = |path: &Path| {
        path.canonicalize()
            .ok()
            .or_else(|| Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    let mut taken: Vec<_> = input.and_then(real).into_iter().collect();
    for path in outputs {
        prepare(path)?;
        if real(path).is_some_and(|real| taken.contains(&real)) {
            return Err(cannot_write(path, "another flag names the same file"));
        }
        taken.extend(real(path));
    }
    Ok(())
}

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
