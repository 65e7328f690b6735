use metagine_content::{Animation, Drawing, Sheet};

use super::Inspect;
use crate::{Result, output::count};

pub(super) fn describe(inspect: &Inspect, sheet: &Sheet) -> Result<Vec<String>> {
    let mut lines = vec![format!("sprite, {}", count(sheet.frames.len(), "frame"))];
    for (number, frame) in sheet.frames.iter().enumerate() {
        inspect.save(number, &frame.picture)?;
        lines.push(format!("frame {number}: {}", drawing(frame)));
    }
    if sheet.frames.len() > 1 {
        lines.push(format!("whole: {}", animation(&sheet.whole)));
    }
    lines.extend(sheet.animations.iter().map(|(name, steps)| format!("animation {name:?}: {}", animation(steps))));
    Ok(lines)
}

fn drawing(Drawing { picture, origin, hit_boxes, boxes }: &Drawing) -> String {
    let hit_boxes = hit_boxes.iter().flatten().map(|rect| ("hit box".into(), rect));
    let boxes = hit_boxes.chain(boxes.iter().map(|(name, rect)| (format!("box {name:?}"), rect)));
    let boxes: String = boxes
        .map(|(label, it): (String, _)| format!(", {label} {},{},{}x{}", it.min.x, it.min.y, it.size().x, it.size().y))
        .collect();
    format!("{}x{}, origin {},{}{boxes}", picture.width(), picture.height(), origin.x, origin.y)
}

fn animation(Animation { steps, repeat }: &Animation) -> String {
    let (frames, ticks): (Vec<_>, Vec<_>) = steps.iter().copied().unzip();
    format!("frames {frames:?} for {ticks:?} ticks, {}", if *repeat { "repeating" } else { "once" })
}
