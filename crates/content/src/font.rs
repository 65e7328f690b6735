//! Fonts. Each kind of file becomes a picture for each character, in the atlas.

mod file;
mod layout;
mod outline;

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage, imageops::crop_imm};
use metagine_core::{AssetError, AssetFile, Files, IVec2, Registry, Vec2, ivec2};

use crate::{Region, atlas::Packer};

/// How many spaces wide a tab is.
const TAB: f32 = 4.0;

/// One character of a [`Font`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    /// Its picture, which is empty for a space.
    pub region: Region,
    /// Its shape in white, grown by one pixel on every side.
    pub outline: Region,
    /// From the pen, at the top of the line, to the picture's top-left corner.
    pub offset: Vec2,
    /// How far right the next character starts.
    pub advance: f32,
}

/// A font at one size.
#[derive(Clone, Debug)]
pub struct Font {
    /// From the top of one line to the top of the next.
    pub line_height: f32,
    /// The gap after each glyph, which its advance includes.
    pub spacing: f32,
    /// By character code, for speed.
    latin: Box<[Glyph; 256]>,
    others: BTreeMap<char, Glyph>,
    missing: Glyph,
    kerning: BTreeMap<[char; 2], f32>,
}

/// What every kind of font file is read into.
#[derive(Default)]
struct Face {
    line_height: u32,
    spacing: u32,
    letters: BTreeMap<char, Letter>,
    kerning: BTreeMap<[char; 2], f32>,
}

/// A [`Glyph`] before it is packed. Its advance leaves out the spacing.
struct Letter {
    picture: RgbaImage,
    offset: IVec2,
    advance: f32,
}

impl Font {
    /// The endings of font files.
    pub const ENDINGS: &[&str] = &[".font.ron", ".ttf", ".otf"];

    /// Every font among `files`. An outline font is one by itself only while no `.font.ron` sets it up.
    pub(crate) fn load_all(files: &Files, packer: &mut Packer) -> Result<Registry<Self>, AssetError> {
        let (described, mut named) = (files.named(&Self::ENDINGS[..1])?, files.named(&Self::ENDINGS[1..])?);
        let sources: Vec<_> = described.values().filter_map(|it| file::source(it, files)).collect();
        named.retain(|_, bare| !sources.contains(bare));
        // A game's own outline font takes the name from a built-in font.
        let above = files.named(Self::ENDINGS).unwrap_or_default();
        for (name, file) in described {
            let kept = named.entry(name).or_insert(file);
            *kept = if above.get(name) == Some(kept) { kept } else { file };
        }
        let mut fonts = Registry::new("font");
        for (name, file) in named {
            fonts.insert(name, Self::load(file, files, packer)?);
        }
        Ok(fonts)
    }

    fn load(file: &AssetFile, files: &Files, packer: &mut Packer) -> Result<Self, AssetError> {
        let Face { line_height, spacing, letters, kerning } = file::read(file, files)?;
        let spacing = spacing as f32;
        let mut pack = |letter: Letter| letter.pack(spacing, packer).map_err(|cause| file.error(cause));
        let others = letters.into_iter().map(|(code, letter)| Ok((code, pack(letter)?)));
        let mut others = others.collect::<Result<BTreeMap<_, _>, AssetError>>()?;
        let missing = pack(hollow_box(line_height.clamp(6, 256), spacing == 0.0))?;

        let blank = |advance| Glyph { advance, ..Glyph::default() };
        let space = *others.entry(' ').or_insert(blank(missing.advance));
        others.insert('\t', blank(space.advance * TAB));
        others.entry('\u{a0}').or_insert(space);
        for invisible in ['\r', '\u{200b}', '\u{200d}', '\u{fe0f}', '\u{feff}'] {
            others.insert(invisible, blank(0.0));
        }
        let latin = Box::new(std::array::from_fn(|code| others.remove(&char::from(code as u8)).unwrap_or(missing)));
        Ok(Self { line_height: line_height as f32, spacing, latin, others, missing, kerning })
    }

    /// The glyph for `letter`, or a box when the font has none.
    #[inline]
    pub fn glyph(&self, letter: char) -> &Glyph {
        self.latin.get(letter as usize).unwrap_or_else(|| self.others.get(&letter).unwrap_or(&self.missing))
    }

    /// Whether it has a glyph of its own for `letter`.
    pub fn has(&self, letter: char) -> bool {
        *self.glyph(letter) != self.missing
    }
}

impl Letter {
    /// A picture whose corner is at the pen, and that the next one follows.
    fn whole(picture: RgbaImage) -> Self {
        Self { offset: IVec2::ZERO, advance: picture.width() as f32, picture }
    }

    /// The corner and the size of the part that is not transparent.
    fn ink(&self) -> Option<(IVec2, IVec2)> {
        let inked = self.picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] != 0);
        let places = inked.map(|(x, y, _)| [ivec2(x as i32, y as i32); 2]);
        let [min, max] = places.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        Some((min, max + 1 - min))
    }

    fn pack(&self, spacing: f32, packer: &mut Packer) -> Result<Glyph, String> {
        let advance = self.advance + spacing;
        let Some((corner, size)) = self.ink() else { return Ok(Glyph { advance, ..Glyph::default() }) };
        let ink = crop_imm(&self.picture, corner.x as u32, corner.y as u32, size.x as u32, size.y as u32).to_image();
        let mut grown = RgbaImage::from_pixel(ink.width() + 2, ink.height() + 2, Rgba([255, 255, 255, 0]));
        for (x, y, pixel) in ink.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] != 0) {
            for near in 0..9 {
                let alpha = &mut grown[(x + near % 3, y + near / 3)][3];
                *alpha = pixel[3].max(*alpha);
            }
        }
        let offset = (self.offset + corner).as_vec2();
        Ok(Glyph { region: packer.add(&ink)?, outline: packer.add(&grown)?, offset, advance })
    }
}

/// What stands in for a missing character. With `gap`, it keeps a pixel clear of the next.
fn hollow_box(line_height: u32, gap: bool) -> Letter {
    let (top, width, height) = (line_height / 6, line_height / 2, line_height * 3 / 4);
    Letter::whole(RgbaImage::from_fn(width + u32::from(gap), height, |x, y| {
        let edge = y >= top && x < width && (x == 0 || x == width - 1 || y == top || y == height - 1);
        Rgba([255, 255, 255, if edge { 255 } else { 0 }])
    }))
}
