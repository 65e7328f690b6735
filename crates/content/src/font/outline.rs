//! TrueType and OpenType fonts, drawn once at one size with every glyph on whole pixels.

use std::collections::BTreeMap;

use ab_glyph::{Font, FontRef, ScaleFont};
use image::{Rgba, RgbaImage};
use metagine_core::{AssetError, AssetFile, IVec2, ivec2};
use unicode_normalization::UnicodeNormalization;

use super::{Face, Letter, file::FontFile};
use crate::limits;

/// Kerning is looked up for every pair among this many of the lowest characters.
const KERNED: usize = 400;
/// A quarter of the limit for pictures, since each glyph also has an outline and borders.
const MOST_PIXELS: f32 = (limits::PIXELS / 4) as f32;

pub(super) fn read(file: &AssetFile, options: &FontFile) -> Result<Face, AssetError> {
    let bytes = file.bytes()?;
    let font = FontRef::try_from_slice(&bytes).map_err(|_| file.error("this is not a TrueType or OpenType font"))?;
    let scale = options.size * font.height_unscaled() / font.units_per_em().unwrap_or(f32::NAN);
    if !(1.0..=1024.0).contains(&scale) {
        return Err(file.error("this font gives no sensible height for its lines"));
    }
    let scaled = font.as_scaled(scale);
    let mut ids: BTreeMap<_, _> = match &options.characters {
        Some(characters) => characters.nfc().chain([' ']).map(|code| (code, font.glyph_id(code))).collect(),
        None => (' '..='\u{1ffff}').map(|code| (code, font.glyph_id(code))).filter(|it| it.1.0 != 0).collect(),
    };
    ids.retain(|code, id| id.0 != 0 && !code.is_control());

    let (baseline, line_height) = (scaled.ascent().round(), (scaled.height() + scaled.line_gap()).round() as u32);
    let mut face = Face { line_height: line_height.max(1), ..Face::default() };
    let mut pixels = 0.0;
    for (&code, &id) in &ids {
        let advance = scaled.h_advance(id).round();
        let mut letter = Letter { picture: RgbaImage::new(0, 0), offset: IVec2::ZERO, advance };
        if let Some(outline) = font.outline_glyph(id.with_scale_and_position(scale, (0.0, baseline))) {
            let bounds = outline.px_bounds();
            pixels += (bounds.width() + 2.0) * (bounds.height() + 2.0);
            if pixels > MOST_PIXELS {
                let (count, size) = (ids.len(), options.size);
                let cure = "list the `characters` that the game needs in a .font.ron file";
                return Err(file.error(format_args!("{count} glyphs of size {size} take too much room; {cure}")));
            }
            letter.offset = ivec2(bounds.min.x as i32, bounds.min.y as i32);
            letter.picture = RgbaImage::new(bounds.width() as u32, bounds.height() as u32);
            outline.draw(|x, y, cover| {
                let cover = if options.smooth { cover } else { cover.round() };
                letter.picture[(x, y)] = Rgba([255, 255, 255, (cover * 255.0).round() as u8]);
            });
        }
        face.letters.insert(code, letter);
    }
    for (&left, &left_id) in ids.iter().take(KERNED) {
        let pairs = ids.iter().take(KERNED).map(|(&right, &id)| ([left, right], scaled.kern(left_id, id).round()));
        face.kerning.extend(pairs.filter(|(_, shift)| *shift != 0.0));
    }
    Ok(face)
}
