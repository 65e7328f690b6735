use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder};
use metagine_core::{AssetError, AssetFile};

use crate::limits;

/// A PNG of any colour type and depth, with straight alpha.
///
/// # Errors
/// When it is broken, or passes one of the [`limits`].
pub fn load(file: &AssetFile) -> Result<RgbaImage, AssetError> {
    let decoder = PngDecoder::new(Cursor::new(file.bytes()?)).map_err(|cause| file.error(cause))?;
    let (width, height) = decoder.dimensions();
    limits::pictures(width, height, 1).map_err(|cause| file.error(cause))?;
    Ok(DynamicImage::from_decoder(decoder).map_err(|cause| file.error(cause))?.into_rgba8())
}
