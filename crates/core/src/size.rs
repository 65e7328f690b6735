use crate::{UVec2, uvec2};

/// The longest side of a window or a screenshot.
const MOST_SIDE: u32 = 16_384;

/// Reads a size such as `1920x1080`.
///
/// # Errors
/// With what to write instead.
pub fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MOST_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("write a width and a height from 1 to {MOST_SIDE}, such as 1920x1080"))
}
