//! Pictures written as rows of characters, and the `.sprite.ron` files made of them.

use std::{collections::BTreeMap, num::NonZeroU16};

use image::RgbaImage;
use metagine_core::{AssetError, AssetFile, Color, Vec2};
use serde::Deserialize;

use crate::sheet::{Animation, Sheet};

const DEFAULT_TICKS: u32 = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpriteFile {
    palette: BTreeMap<char, Color>,
    frames: Vec<Vec<String>>,
    origin: Option<(i16, i16)>,
    ticks: Option<NonZeroU16>,
    repeat: Option<bool>,
    #[serde(default)]
    animations: BTreeMap<String, AnimationEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnimationEntry {
    frames: Vec<usize>,
    ticks: Option<NonZeroU16>,
    repeat: Option<bool>,
}

pub(crate) fn load(file: &AssetFile) -> Result<Sheet, AssetError> {
    let SpriteFile { palette, frames, origin, ticks, repeat, animations } = file.ron()?;
    let pictures = frames.iter().enumerate().map(|(number, rows)| {
        picture(rows, &palette).map_err(|cause| file.error(format_args!("frame {number}: {cause}")))
    });
    let animation = |entry: AnimationEntry| {
        let ticks = entry.ticks.or(ticks).map_or(DEFAULT_TICKS, |ticks| ticks.get().into());
        let steps = entry.frames.into_iter().map(|frame| (frame, ticks)).collect();
        Animation { steps, repeat: entry.repeat.or(repeat).unwrap_or(true) }
    };
    Ok(Sheet {
        pictures: pictures.collect::<Result<_, _>>()?,
        origin: origin.map(|(x, y)| Vec2::new(x.into(), y.into())),
        whole: animation(AnimationEntry { frames: (0..frames.len()).collect(), ticks, repeat }),
        animations: animations.into_iter().map(|(name, entry)| (name, animation(entry))).collect(),
    })
}

/// The picture that `rows` spell. Unless the palette says otherwise, `.` and a space are transparent.
pub(crate) fn picture(rows: &[String], palette: &BTreeMap<char, Color>) -> Result<RgbaImage, String> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    let mut bytes = Vec::new();
    for (number, row) in (1..).zip(rows) {
        if row.chars().count() != width {
            return Err(format!("row {number} is {} wide, but the first is {width}", row.chars().count()));
        }
        for letter in row.chars() {
            let color = palette.get(&letter).or(matches!(letter, '.' | ' ').then_some(&Color::CLEAR));
            let color = color.ok_or_else(|| format!("row {number} has {letter:?}, which is not in the palette"))?;
            bytes.extend(bytemuck::bytes_of(color));
        }
    }
    Ok(RgbaImage::from_vec(width as u32, rows.len() as u32, bytes).expect("each row is as wide as the first"))
}
