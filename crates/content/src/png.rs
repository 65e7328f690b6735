use image::{ImageFormat, RgbaImage};
use metagine_core::{AssetError, AssetFile};

/// A PNG of any colour type and depth, with straight alpha.
pub(crate) fn load(file: &AssetFile) -> Result<RgbaImage, AssetError> {
    let picture = image::load_from_memory_with_format(&file.bytes()?, ImageFormat::Png);
    Ok(picture.map_err(|cause| file.error(cause))?.into_rgba8())
}
