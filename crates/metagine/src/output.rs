//! The files that a run writes when asked to.

use std::{fs, path::Path};

use metagine_content::RgbaImage;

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

pub(crate) fn save_png(path: &Path, picture: &RgbaImage) -> Result<(), AppError> {
    picture.save_with_format(path, image::ImageFormat::Png).map_err(|cause| cannot_write(path, cause))
}

fn cannot_write(path: &Path, cause: impl ToString) -> AppError {
    AppError::Write { path: path.into(), cause: cause.to_string() }
}
