//! The most that a file may hold. A file past a limit is refused from its header, before its contents take memory.

use metagine_collision::Mask;
use metagine_core::Rect;

use crate::Drawing;

/// The width or height of a picture.
pub const PICTURE_SIDE: u32 = 16_384;
/// The pixels in one file, over all its frames: as many as in 8192x8192.
pub const PIXELS: u64 = 1 << 26;
/// The pixels in an Aseprite file, over all its frames and layers.
pub const LAYER_PIXELS: u64 = 4 * PIXELS;
/// The layers in an Aseprite file or a map.
pub const LAYERS: usize = 1024;
/// The frames in one file.
pub const FRAMES: usize = 16_384;
/// The named boxes in one file, over all its frames.
pub const BOXES: usize = 1 << 20;
/// The steps in all the tags of an Aseprite file, with their repeats.
pub const STEPS: usize = 1 << 18;
/// How many cells from its origin a map may reach.
pub const MAP_SIDE: u32 = 65_536;
/// The cells in the rectangle around a map, and those in all of its layers together: as many as in 8192x8192.
pub const MAP_CELLS: u64 = 1 << 26;
/// The tiles in one tileset.
pub const TILESET_TILES: u32 = 65_536;
/// The tiles in all the tilesets of one map.
pub const MAP_TILES: u32 = 1 << 20;
/// The colours in a palette.
pub const PALETTE_COLORS: usize = 4096;
/// The colours that one palette swap changes.
pub const SWAP_COLORS: usize = 256;
/// The palette swaps in a game.
pub const SWAPS: usize = 1022;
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

/// Refuses that many named boxes if they pass the limit.
pub(crate) fn named_boxes(count: usize) -> Result<(), String> {
    if count > BOXES { Err(format!("{count} boxes over all frames pass the limit of {BOXES}")) } else { Ok(()) }
}

/// Refuses boxes whose masks would pass a limit.
pub(crate) fn hit_boxes(frames: &[Drawing]) -> Result<(), String> {
    let sizes = frames.iter().filter(|frame| frame.hit_boxes.is_some()).map(|frame| frame.reach().size());
    let named = frames.iter().filter_map(|frame| frame.boxes.iter().map(|(_, rect)| *rect).reduce(Rect::union));
    let too_long = sizes.clone().chain(named.map(Rect::size)).any(|size| size.max_element() > Mask::MAX_SIDE as f32);
    if too_long || sizes.map(|size| size.element_product()).sum::<f32>() > PIXELS as f32 {
        return Err(format!("the hit boxes pass the limit of {} pixels a side or {PIXELS} in a file", Mask::MAX_SIDE));
    }
    Ok(())
}

/// Refuses the swap of that number, from 1, if it or its colours pass a limit.
pub(crate) fn swap(colors: usize, number: usize) -> Result<(), String> {
    if colors > SWAP_COLORS {
        Err(format!("it changes {colors} colours, and the limit is {SWAP_COLORS}"))
    } else if number > SWAPS {
        Err(format!("a game has at most {SWAPS} palette swaps"))
    } else {
        Ok(())
    }
}
