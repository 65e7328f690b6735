//! What the command prints and writes.

use std::{
    fmt::Display,
    io::{Write, stderr, stdout},
    path::Path,
};

use metagine_content::RgbaImage;
use metagine_core::AssetError;

/// Prints a line. Unlike `println!`, it carries on when the reader has gone, as `head` does.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(stdout(), "{line}");
}

pub(crate) fn complain(error: &impl Display) {
    let _ = writeln!(stderr(), "error: {error}");
}

pub(crate) fn save(picture: &RgbaImage, path: &Path) -> Result<(), AssetError> {
    let failed = |cause: &dyn Display| AssetError::new(path.display(), cause);
    std::fs::create_dir_all(path.parent().unwrap_or(path)).map_err(|cause| failed(&cause))?;
    picture.save_with_format(path, image::ImageFormat::Png).map_err(|cause| failed(&cause))
}

/// Such as "1 frame" or "2 frames".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
