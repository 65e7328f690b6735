//! Aseprite files: frames and their durations, tags as animations, and slices as origins and boxes.

mod bytes;
mod plain;
mod tilemap;

use std::collections::BTreeMap;

use ah_asefile::{AsepriteFile, BlendMode, Slice, SliceKey, Tag};
use image::{RgbaImage, imageops::overlay};
use metagine_core::{AssetError, AssetFile, Rect, vec2};

use self::plain::Plain;
use crate::{Animation, Drawing, Sheet, limits, sprite::in_ticks};

pub(crate) fn load(file: &AssetFile) -> Result<Sheet, AssetError> {
    sheet(&file.bytes()?).map_err(|cause| file.error(cause))
}

fn sheet(bytes: &[u8]) -> Result<Sheet, String> {
    let plain = Plain::new(bytes)?;
    let ase = AsepriteFile::read(&plain.bytes[..]).map_err(|cause| cause.to_string())?;
    limits::named_boxes(ase.slices().len().saturating_mul(ase.num_frames() as usize))?;
    let frames = (0..ase.num_frames()).map(|frame| Ok(sliced(picture(&ase, &plain, frame)?, ase.slices(), frame)));
    let frames = frames.collect::<Result<Vec<_>, String>>()?;
    limits::hit_boxes(&frames)?;
    let timed = |order: Vec<u32>, repeat| {
        let steps = order.into_iter().map(|frame| (frame as usize, ase.frame(frame).duration()));
        Animation { steps: in_ticks(steps).collect(), repeat }
    };
    let mut animations = BTreeMap::new();
    let mut room = limits::STEPS;
    for (index, &direction) in (0..).zip(&plain.directions) {
        let tag = ase.tag(index);
        let order: Vec<_> = order(tag, direction, ase.num_frames())?.take(room + 1).collect();
        room = room.checked_sub(order.len()).ok_or(format!("the tags pass the limit of {} steps", limits::STEPS))?;
        // Aseprite lets tags share a name.
        let mut names = [tag.name().into()].into_iter().chain((2..).map(|count| format!("{} {count}", tag.name())));
        let name = names.find(|name| !animations.contains_key(name)).expect("the names never end");
        animations.insert(name, timed(order, tag.repeat().is_none()));
    }
    Ok(Sheet { frames, whole: timed((0..ase.num_frames()).collect(), true), animations })
}

/// The visible layers of one frame. The library knows nothing of a cel's z-index.
fn picture(ase: &AsepriteFile, plain: &Plain, frame: u32) -> Result<RgbaImage, String> {
    let shown = |layer: &u32| ase.layer(*layer).is_visible() && !ase.cel(frame, *layer).is_empty();
    let mut layers: Vec<_> = (0..ase.num_layers()).filter(shown).collect();
    layers.sort_by_key(|&layer| {
        let z = plain.z_indices.get(&(frame, layer)).copied().unwrap_or(0);
        (layer as i32 + z, z)
    });
    if layers.is_sorted() {
        return Ok(ase.frame(frame).image());
    } else if layers.iter().any(|&layer| ase.layer(layer).blend_mode() != BlendMode::Normal) {
        return Err(format!("frame {} has both a z-index and a blend mode, which is not read", frame + 1));
    }
    let mut picture = RgbaImage::new(ase.width() as u32, ase.height() as u32);
    layers.into_iter().for_each(|layer| overlay(&mut picture, &ase.cel(frame, layer).image(), 0, 0));
    Ok(picture)
}

/// The frames that `tag` shows. Bit 0 of `direction` says to start backwards, and bit 1 to turn at each end.
fn order(tag: &Tag, direction: u8, frames: u32) -> Result<impl Iterator<Item = u32>, String> {
    let (first, last) = (tag.from_frame(), tag.to_frame().min(frames - 1));
    if first > last {
        return Err(format!("the tag {:?} covers no frame", tag.name()));
    }
    let (backwards, turns) = (direction & 1 != 0, direction & 2 != 0 && first < last);
    // As in Aseprite, each way of a ping-pong counts as one repeat, and the frame at a turn is shown once.
    let passes = tag.repeat().map_or(1 + u32::from(turns), u32::from);
    let loops = tag.repeat().is_none();
    Ok((0..passes).flat_map(move |pass| {
        let turned = u32::from(turns && pass > 0);
        let steps = turned..=last - first - if loops { turned } else { 0 };
        steps.map(move |step| if backwards != (turns && pass % 2 == 1) { last - step } else { first + step })
    }))
}

/// Takes the origin from a slice named `origin` or `pivot`, or else from the first that has a pivot, and hit boxes
/// from the slices whose names start with `hit`. Every slice is also a box of its own name, in small letters.
fn sliced(picture: RgbaImage, slices: &[Slice], frame: u32) -> Drawing {
    let mut drawing = Drawing::new(picture);
    let rect =
        |key: &SliceKey| Rect::new(key.origin.0 as f32, key.origin.1 as f32, key.size.0 as f32, key.size.1 as f32);
    let mut origins = Vec::new();
    for slice in slices {
        let name = slice.name.trim().to_lowercase();
        // A key of no size hides the slice from that frame on.
        let key = slice.keys.iter().rfind(|key| key.from_frame <= frame).filter(|key| !rect(key).is_empty());
        if name.starts_with("hit") {
            drawing.hit_boxes.get_or_insert_default().extend(key.map(rect));
        }
        drawing.boxes.extend(key.map(|key| (name.clone(), rect(key))));
        let named = name == "origin" || name == "pivot";
        if let Some(key) = key.filter(|key| named || key.pivot.is_some()) {
            let pivot = key.pivot.map(|(x, y)| rect(key).min + vec2(x as f32, y as f32));
            origins.push((!named, pivot.unwrap_or(rect(key).center())));
        }
    }
    drawing.origin = origins.into_iter().min_by_key(|(unnamed, _)| *unnamed).map_or(drawing.origin, |(_, at)| at);
    drawing
}
