//! Pictures as numbered PNGs.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Receiver,
};

use image::codecs::png::CompressionType;
use metagine_content::RgbaImage;

use crate::output::{self, Destination, WriteError, cannot_write};

/// The file of the frame of that number, from 0.
pub(crate) fn frame_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:06}.png"))
}

/// Replaces the frames in `folder`.
pub(super) fn write(folder: &Path, pictures: &Receiver<RgbaImage>) -> Result<(), WriteError> {
    let mut count = 0;
    for picture in pictures {
        Destination::Exactly(frame_path(folder, count)).write(output::png(&picture, CompressionType::Fast))?;
        count += 1;
    }
    // The rest of a longer export would be taken for a part of this one.
    for path in (count..).map(|number| frame_path(folder, number)).take_while(|path| path.is_file()) {
        std::fs::remove_file(&path).map_err(|cause| cannot_write(&path, cause))?;
    }
    Ok(())
}
