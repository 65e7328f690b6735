//! `.sound.ron`: a patch, and perhaps more layered on it.

use metagine_core::{AssetError, AssetFile};

use super::{
    RATE, Score, frames,
    patch::Patch,
    pattern::Line,
    score::{MOST_PARTS, Part},
};
use crate::clip::MOST_FRAMES;

pub(crate) fn sound(file: &AssetFile) -> Result<Score, AssetError> {
    arrange(&file.ron()?).map_err(|cause| file.error(cause))
}

fn arrange(top: &Patch) -> Result<Score, String> {
    if top.layers.len() >= MOST_PARTS {
        return Err(format!("a sound can have at most {} layers", MOST_PARTS - 1));
    }
    if top.layers.iter().any(|layer| !layer.layers.is_empty() || layer.looped) {
        return Err("`layers` and `looped` belong to the whole sound, not to a layer".into());
    }
    let one_note = Line { steps: 1, notes: vec![(0..1, None)] };
    let (mut parts, mut end) = (Vec::new(), 0);
    for patch in std::iter::once(top).chain(&top.layers) {
        if let Some(field) = patch.unloopable_field(parts.is_empty()).filter(|_| top.looped) {
            return Err(format!("a looped sound is one unbroken note at one volume, so `{field}` has no use here"));
        }
        let line = patch.notes.as_ref().unwrap_or(&one_note);
        let (delay, length) = (patch.delay.map_or(0.0, |it| it.0), if top.looped { top } else { patch }.length());
        let frame_of = |step: u64| frames(delay + length * step as f64);
        end = end.max(frame_of(line.steps));
        parts.push_mut(Part::new(patch.tone(top.looped)?)).add(line, frame_of);
    }
    match end {
        0 => Err("its length must be above 0".into()),
        1..=MOST_FRAMES => Ok(Score::new("synth sound", parts, end, 0)),
        _ => Err(format!("a sound can last at most {} s; make it a tune", MOST_FRAMES / u64::from(RATE))),
    }
}
