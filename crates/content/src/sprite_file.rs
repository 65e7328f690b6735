//! Sprites described in RON: `.sprite.ron` spells its frames, and `.sheet.ron` cuts them from a PNG.

use std::{collections::BTreeMap, num::NonZeroU16};

use image::RgbaImage;
use metagine_core::{AssetError, AssetFile, Color, Rect, uvec2, vec2};
use serde::Deserialize;

use crate::{Animation, Drawing, Sheet, grid::Grid, limits, rows};

const DEFAULT_TICKS: u32 = 8;

/// The left, the top, the width and the height.
type WrittenBox = (i16, i16, u16, u16);

/// Declares a file's struct with the fields that both kinds have, since RON cannot flatten one struct into another.
macro_rules! sprite_file {
    ($name:ident { $($fields:tt)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($fields)*
            origin: Option<(i16, i16)>,
            hit_box: Option<WrittenBox>,
            #[serde(default)]
            boxes: Vec<BoxEntry>,
            ticks: Option<NonZeroU16>,
            repeat: Option<bool>,
            #[serde(default)]
            animations: BTreeMap<String, AnimationEntry>,
        }

        impl $name {
            fn options(&self) -> Options<'_> {
                let Self { origin, hit_box, ref boxes, ticks, repeat, ref animations, .. } = *self;
                Options { origin, hit_box, boxes, ticks, repeat, animations }
            }
        }
    };
}

sprite_file!(RowsFile {
    palette: BTreeMap<char, Color>,
    frames: Vec<Vec<String>>,
});

sprite_file!(GridFile {
    size: (NonZeroU16, NonZeroU16),
    #[serde(default)]
    margin: u16,
    #[serde(default)]
    spacing: u16,
    count: Option<usize>,
});

struct Options<'a> {
    origin: Option<(i16, i16)>,
    hit_box: Option<WrittenBox>,
    boxes: &'a [BoxEntry],
    ticks: Option<NonZeroU16>,
    repeat: Option<bool>,
    animations: &'a BTreeMap<String, AnimationEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnimationEntry {
    frames: Vec<usize>,
    ticks: Option<NonZeroU16>,
    repeat: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoxEntry {
    name: String,
    rect: WrittenBox,
    /// Without them, it is on every frame.
    frames: Option<Vec<usize>>,
}

fn rect((x, y, width, height): WrittenBox) -> Rect {
    Rect::new(x.into(), y.into(), width.into(), height.into())
}

pub(crate) fn rows(file: &AssetFile) -> Result<Sheet, AssetError> {
    let sprite: RowsFile = file.ron()?;
    limits::pictures(0, 0, sprite.frames.len()).map_err(|cause| file.error(cause))?;
    let pictures = sprite.frames.iter().enumerate().map(|(number, frame)| {
        rows::spell(frame, &sprite.palette)
            .map_err(|(row, cause)| file.error_at(|text| text == row, format!("frame {number}: {cause}")))
    });
    sprite.options().sheet(file, pictures.collect::<Result<_, _>>()?)
}

pub(crate) fn grid(file: &AssetFile, picture: &RgbaImage) -> Result<Sheet, AssetError> {
    let sheet: GridFile = file.ron()?;
    let cell = uvec2(sheet.size.0.get().into(), sheet.size.1.get().into());
    let grid = Grid { cell, margin: sheet.margin.into(), spacing: sheet.spacing.into() };
    let cells = grid.size(picture).element_product() as usize;
    let count = sheet.count.unwrap_or(cells);
    if count > cells || cells == 0 {
        let (width, height) = picture.dimensions();
        let cause = format!("a picture of {width}x{height} holds {cells} cells of {}x{}", cell.x, cell.y);
        return Err(file.error(format_args!("{cause}, not {}", count.max(1))));
    }
    limits::pictures(cell.x, cell.y, count).map_err(|cause| file.error(cause))?;
    sheet.options().sheet(file, grid.cut(picture).take(count).collect())
}

impl Options<'_> {
    fn sheet(&self, file: &AssetFile, pictures: Vec<RgbaImage>) -> Result<Sheet, AssetError> {
        let count = pictures.len();
        if count == 0 {
            return Err(file.error("there are no frames"));
        }
        for (name, AnimationEntry { frames, .. }) in self.animations {
            let cause = match frames.iter().max() {
                Some(last) if *last < count => continue,
                Some(last) => format!("{name:?} shows frame {last}, but there are {count} frames, counted from 0"),
                None => format!("{name:?} has no frames"),
            };
            return Err(file.error_at(|text| text == name, cause));
        }
        let frames = pictures.into_iter().map(Drawing::new).map(|frame| Drawing {
            origin: self.origin.map_or(frame.origin, |(x, y)| vec2(x.into(), y.into())),
            hit_boxes: self.hit_box.map(|written| vec![rect(written)]),
            ..frame
        });
        let mut frames: Vec<_> = frames.collect();
        self.add_boxes(file, &mut frames)?;
        limits::hit_boxes(&frames).map_err(|cause| file.error(cause))?;
        Ok(Sheet {
            frames,
            whole: self.animation(&AnimationEntry { frames: (0..count).collect(), ticks: None, repeat: None }),
            animations: self.animations.iter().map(|(name, entry)| (name.clone(), self.animation(entry))).collect(),
        })
    }

    fn add_boxes(&self, file: &AssetFile, frames: &mut [Drawing]) -> Result<(), AssetError> {
        let count = frames.len();
        let placed = self.boxes.iter().map(|entry| entry.frames.as_ref().map_or(count, Vec::len));
        limits::named_boxes(placed.sum()).map_err(|cause| file.error(cause))?;
        for BoxEntry { name, rect: written, frames: numbers } in self.boxes {
            let error = |cause: String| file.error_at(|text| text == name, format!("the box {name:?} {cause}"));
            if rect(*written).is_empty() {
                return Err(error("has no area; it is written as (x, y, width, height)".into()));
            }
            for number in numbers.clone().unwrap_or_else(|| (0..count).collect()) {
                let missing = || error(format!("is on frame {number}, but there are {count} frames, counted from 0"));
                frames.get_mut(number).ok_or_else(missing)?.boxes.push((name.clone(), rect(*written)));
            }
        }
        Ok(())
    }

    fn animation(&self, entry: &AnimationEntry) -> Animation {
        let ticks = entry.ticks.or(self.ticks).map_or(DEFAULT_TICKS, |ticks| ticks.get().into());
        let steps = entry.frames.iter().map(|&frame| (frame, ticks)).collect();
        Animation { steps, repeat: entry.repeat.or(self.repeat).unwrap_or(true) }
    }
}
