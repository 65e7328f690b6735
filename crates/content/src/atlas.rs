//! Every picture of a game on a few square pages, so that a whole frame is one draw call.

use std::collections::BTreeMap;

use etagere::{AtlasAllocator, size2};
use image::{Rgba, RgbaImage, imageops::crop_imm};
use metagine_core::{Color, Vec2, vec2};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use crate::limits;

/// The side of a full page: the largest texture that GLES 3.0 promises.
const PAGE: u32 = 2048;
/// Each picture repeats its edge this far out, so that sampling just past it never shows a neighbour.
const BORDER: u32 = 1;
/// A picture that is larger than a page is cut into pieces of this side, four of which fill a page.
const PIECE: u32 = PAGE / 2 - 2 * BORDER;
/// The left edge of such a picture. No page reaches it, and parts of the picture are named as parts of any other.
const LARGE: u16 = 0x8000;

/// A picture's place in the [`Atlas`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Left, top, width and height in the page's pixels.
    pub rect: [u16; 4],
    /// Which page, or which [large](Self::is_large) picture.
    pub page: u8,
}

impl Region {
    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.rect[2].into(), self.rect[3].into())
    }

    /// Whether it belongs to a picture that is larger than a page, and must be drawn as its [`Atlas::pieces`].
    #[inline]
    pub fn is_large(self) -> bool {
        self.rect[0] >= LARGE
    }
}

/// Pages of one size, with premultiplied alpha.
#[derive(Debug)]
pub struct Atlas {
    /// There is always at least one.
    pub pages: Vec<RgbaImage>,
    /// One white pixel, from which shapes are drawn.
    pub white: Region,
    /// A column of pixels across a vector monitor's beam: a bright core in a faint halo.
    pub beam: Region,
    /// The pieces of each large picture, with their places in it.
    large: Vec<Vec<([u16; 2], Region)>>,
}

impl Atlas {
    /// How many times as wide as its core the [`beam`](Self::beam) is.
    pub const BEAM_SPREAD: f32 = 6.0;

    /// The parts of pages that make up a [large](Region::is_large) region, each with its place in the region.
    pub fn pieces(&self, region: Region) -> impl Iterator<Item = (Vec2, Region)> {
        let [left, top, width, height] = region.rect;
        let left = left.saturating_sub(LARGE);
        self.large.get(usize::from(region.page)).into_iter().flatten().filter_map(move |&([x, y], piece)| {
            let (from_x, from_y) = (x.max(left), y.max(top));
            let across = (x + piece.rect[2]).min(left.saturating_add(width)).checked_sub(from_x)?;
            let down = (y + piece.rect[3]).min(top.saturating_add(height)).checked_sub(from_y)?;
            let rect = [piece.rect[0] + from_x - x, piece.rect[1] + from_y - y, across, down];
            Some((vec2((from_x - left).into(), (from_y - top).into()), Region { rect, ..piece }))
        })
    }
}

fn beam() -> RgbaImage {
    const SAMPLES: u32 = 60;
    RgbaImage::from_fn(1, SAMPLES, |_, y| {
        let from_middle = ((y as f32 + 0.5) / SAMPLES as f32 * 2.0 - 1.0).abs();
        // Its edge is a ramp as wide as the core, which smooths a slanted line.
        let core = (1.5 - from_middle * Atlas::BEAM_SPREAD).clamp(0.0, 1.0);
        let halo = 0.3 * (1.0 - from_middle) * (1.0 - from_middle);
        Rgba([255, 255, 255, Color::WHITE.alpha(core.max(halo)).a])
    })
}

/// An [`Atlas`] being filled.
pub(crate) struct Packer {
    spaces: Vec<AtlasAllocator>,
    /// By a hash of the pixels, so that a picture that comes again takes no more room.
    packed: BTreeMap<u128, Region>,
    atlas: Atlas,
}

impl Packer {
    pub(crate) fn new() -> Self {
        let atlas = Atlas { pages: Vec::new(), white: Region::default(), beam: Region::default(), large: Vec::new() };
        let mut packer = Self { spaces: Vec::new(), packed: BTreeMap::new(), atlas };
        packer.atlas.white = packer.add(&RgbaImage::from_pixel(1, 1, Rgba([255; 4]))).expect("one pixel fits");
        packer.atlas.beam = packer.add(&beam()).expect("one column fits");
        packer
    }

    /// Packs a picture with straight alpha.
    pub(crate) fn add(&mut self, picture: &RgbaImage) -> Result<Region, String> {
        let (width, height) = picture.dimensions();
        limits::pictures(width, height, 1)?;
        if width.min(height) == 0 {
            return Ok(Region::default());
        }
        let hash = xxh3_128_with_seed(picture, width.into());
        if let Some(region) = self.packed.get(&hash) {
            return Ok(*region);
        }
        let region = if width.max(height) > PAGE - 2 * BORDER { self.cut(picture) } else { self.copy(picture) }?;
        self.packed.insert(hash, region);
        Ok(region)
    }

    fn cut(&mut self, picture: &RgbaImage) -> Result<Region, String> {
        let (width, height) = picture.dimensions();
        let page = u8::try_from(self.atlas.large.len());
        let page = page.map_err(|_| format!("a game holds at most 256 pictures that are larger than {PAGE}x{PAGE}"))?;
        let mut pieces = Vec::new();
        for y in (0..height).step_by(PIECE as usize) {
            for x in (0..width).step_by(PIECE as usize) {
                pieces.push(([x as u16, y as u16], self.add(&crop_imm(picture, x, y, PIECE, PIECE).to_image())?));
            }
        }
        self.atlas.large.push(pieces);
        Ok(Region { rect: [LARGE, 0, width as u16, height as u16], page })
    }

    fn copy(&mut self, picture: &RgbaImage) -> Result<Region, String> {
        let (width, height) = picture.dimensions();
        let (page, left, top) = self.allocate(width + 2 * BORDER, height + 2 * BORDER)?;
        let pixels: &mut [[u8; 4]] = bytemuck::cast_slice_mut(&mut self.atlas.pages[usize::from(page)]);
        let colors: &[Color] = bytemuck::cast_slice(picture);
        for y in 0..height + 2 * BORDER {
            let source = &colors[(y.saturating_sub(BORDER).min(height - 1) * width) as usize..][..width as usize];
            let row = &mut pixels[((top + y) * PAGE + left) as usize..][..(width + 2 * BORDER) as usize];
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = source[x.saturating_sub(BORDER as usize).min(source.len() - 1)].premultiplied();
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
            let rows = used.next_power_of_two();
            let mut pixels = std::mem::take(page).into_raw();
            pixels.truncate((PAGE * rows * 4) as usize);
            pixels.shrink_to_fit();
            *page = RgbaImage::from_vec(PAGE, rows, pixels).expect("these are whole rows");
        }
        self.atlas
    }
}
