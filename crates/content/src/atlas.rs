//! Every picture of a game on a few square pages, so that a whole frame is one draw call.

use etagere::{AtlasAllocator, size2};
use image::{Rgba, RgbaImage};
use metagine_core::{Color, Vec2, vec2};

/// The side of a full page: the largest texture that GLES 3.0 promises.
const PAGE: u32 = 2048;
/// Each picture repeats its edge this far out, so that sampling just past it never shows a neighbour.
const BORDER: u32 = 1;

/// A picture's place in the [`Atlas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Left, top, width and height in the page's pixels.
    pub rect: [u16; 4],
    /// Which page.
    pub page: u8,
}

impl Region {
    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.rect[2].into(), self.rect[3].into())
    }
}

/// Pages of one size, with premultiplied alpha.
#[derive(Debug)]
pub struct Atlas {
    /// There is always at least one.
    pub pages: Vec<RgbaImage>,
    /// One white pixel, from which shapes are drawn.
    pub white: Region,
}

/// An [`Atlas`] being filled.
pub(crate) struct Packer {
    spaces: Vec<AtlasAllocator>,
    atlas: Atlas,
}

impl Packer {
    pub(crate) fn new() -> Self {
        let mut packer = Self { spaces: Vec::new(), atlas: Atlas { pages: Vec::new(), white: Region::default() } };
        packer.atlas.white = packer.add(&RgbaImage::from_pixel(1, 1, Rgba([255; 4]))).expect("one pixel fits");
        packer
    }

    /// Packs a picture with straight alpha.
    pub(crate) fn add(&mut self, picture: &RgbaImage) -> Result<Region, String> {
        let (width, height) = picture.dimensions();
        let most = PAGE - 2 * BORDER;
        if width.max(height) > most {
            return Err(format!("a frame of {width}x{height} is larger than the limit of {most}x{most}"));
        } else if width.min(height) == 0 {
            return Ok(Region::default());
        }
        let (page, left, top) = self.allocate(width + 2 * BORDER, height + 2 * BORDER)?;
        let pixels = &mut self.atlas.pages[usize::from(page)];
        for y in 0..height + 2 * BORDER {
            for x in 0..width + 2 * BORDER {
                let source =
                    picture[(x.saturating_sub(BORDER).min(width - 1), y.saturating_sub(BORDER).min(height - 1))];
                pixels[(left + x, top + y)] = Rgba(bytemuck::cast::<_, Color>(source.0).premultiplied());
            }
        }
        Ok(Region { rect: [left + BORDER, top + BORDER, width, height].map(|part| part as u16), page })
    }

    fn allocate(&mut self, width: u32, height: u32) -> Result<(u8, u32, u32), String> {
        let size = size2(width as i32, height as i32);
        loop {
            let found =
                self.spaces.iter_mut().enumerate().rev().find_map(|(page, space)| Some((page, space.allocate(size)?)));
            if let Some((page, place)) = found {
                return Ok((page as u8, place.rectangle.min.x as u32, place.rectangle.min.y as u32));
            } else if self.spaces.len() > usize::from(u8::MAX) {
                return Err(format!("the game's pictures fill all {} pages of {PAGE}x{PAGE}", self.spaces.len()));
            }
            self.spaces.push(AtlasAllocator::new(size2(PAGE as i32, PAGE as i32)));
            self.atlas.pages.push(RgbaImage::new(PAGE, PAGE));
        }
    }

    /// The atlas, without the blank rows at the bottom of a single page.
    pub(crate) fn finish(mut self) -> Atlas {
        if let ([space], [page]) = (&self.spaces[..], &mut self.atlas.pages[..]) {
            let used = space.iter().map(|place| place.rectangle.max.y as u32).max().unwrap_or(1);
            *page = image::imageops::crop_imm(page, 0, 0, PAGE, used.next_power_of_two()).to_image();
        }
        self.atlas
    }
}
