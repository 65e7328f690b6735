//! The most that a file may hold. A file past a limit is refused from its header, before its contents take memory.

/// The width or height of a picture.
pub const PICTURE_SIDE: u32 = 16_384;
/// The pixels in one file, over all its frames: as many as in 8192x8192.
pub const PIXELS: u64 = 1 << 26;
/// The frames in one file.
pub const FRAMES: usize = 16_384;
/// The colours in a palette.
pub const PALETTE_COLORS: usize = 4096;
/// The entries along each axis of a look-up table.
pub const LUT_SIZE: u32 = 129;

/// Refuses `frames` pictures of `width` by `height` pixels if they pass a limit.
pub(crate) fn pictures(width: u32, height: u32, frames: usize) -> Result<(), String> {
    if width.max(height) > PICTURE_SIDE {
        Err(format!("a picture of {width}x{height} passes the limit of {PICTURE_SIDE} pixels a side"))
    } else if frames > FRAMES {
        Err(format!("{frames} frames pass the limit of {FRAMES}"))
    } else if u64::from(width * height) * frames as u64 > PIXELS {
        Err(format!("{frames} x {width}x{height} pixels pass the limit of {PIXELS} in a file"))
    } else {
        Ok(())
    }
}
