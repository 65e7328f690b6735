//! The last pass, which is the only one at the size of the window.

use metagine_content::look::{Look, Pattern, Scaling};
use metagine_core::{Color, Rect, UVec2, Vec2};
use metagine_draw::DrawList;

use crate::gl::{Blend, Device, Filter, Glsl, Target, Texture, glsl};

const COMPOSITE: Glsl = glsl!("composite.glsl");

/// With fewer window rows than this to a scene row, there is no room for scanlines.
const LEAST_PITCH: f32 = 1.5;
/// With fewer than this, lines that followed the scene's rows would beat, so they follow the window's instead.
const FREE_PITCH: f32 = 2.4;
/// Window rows to a scene row for each pixel of a mask stripe's width.
const PITCH_PER_STRIPE: f32 = 4.0;

/// The pixels of a window that show the scene: in the middle, as large as `scaling` allows, with the aspect kept.
///
/// ```
/// # use metagine_content::look::Scaling;
/// # use metagine_core::{Rect, uvec2};
/// let shown = metagine_render::viewport(uvec2(480, 270), uvec2(1280, 720), Scaling::Whole);
/// assert_eq!(shown, Rect::new(160.0, 90.0, 960.0, 540.0));
/// ```
pub fn viewport(scene: UVec2, window: UVec2, scaling: Scaling) -> Rect {
    let fit = (window.as_vec2() / scene.as_vec2()).min_element();
    let scale = if scaling == Scaling::Whole && fit >= 1.0 { fit.floor() } else { fit };
    let size = (scene.as_vec2() * scale).round().max(Vec2::ONE).min(window.as_vec2());
    let min = ((window.as_vec2() - size) / 2.0).floor();
    Rect { min, max: min + size }
}

/// The place in the scene of `list` that a point of a window shows, or else the nearest one.
pub fn scene_point(list: &DrawList, window: UVec2, point: Vec2) -> Vec2 {
    let (shown, size) = (viewport(list.size(), window, list.look().scaling), list.size().as_vec2());
    let centred = (point + 0.5 - shown.center()) / shown.size() * 2.0;
    // As the shader bends it.
    let bent = centred * (1.0 + list.look().curvature * 0.2 * Vec2::new(centred.y * centred.y, centred.x * centred.x));
    ((bent + 1.0) / 2.0 * size).max(Vec2::ZERO).min(size - 1.0)
}

/// Fills `target`, or else the window, which is `size` pixels large.
pub(crate) fn run(
    device: &Device,
    (scene, bloom): (&Texture, Option<&Texture>),
    look: &Look,
    target: Option<&Target>,
    size: UVec2,
) {
    let shown = viewport(scene.size, size, look.scaling);
    let (output, scene_size) = (shown.size(), scene.size.as_vec2());
    let pitch = output / scene_size;
    let blend = pitch != pitch.floor() || look.softness > 0.0 || look.curvature > 0.0;
    let depth = if pitch.y < LEAST_PITCH { 0.0 } else { look.scanlines };
    let rows = pitch.y < FREE_PITCH;
    let masked = |pattern| look.mask.pattern == pattern && look.mask.strength > 0.0;
    let options = [
        ("FLIP", target.is_none()),
        ("BLEND", blend),
        ("BLOOM", bloom.is_some()),
        ("LINES", depth > 0.0),
        ("ROWS", rows),
        ("GRILLE", masked(Pattern::Grille)),
        ("CLASSIC", masked(Pattern::Classic)),
        ("CURVE", look.curvature > 0.0),
        ("VIGNETTE", look.vignette > 0.0),
    ];
    let bare = || device.pass(COMPOSITE, &options.map(|(name, on)| (name, on && name == "FLIP")));
    let Some(program) = device.pass(COMPOSITE, &options).or_else(bare) else { return };

    program.texture("scene", scene, if blend { Filter::Linear } else { Filter::Nearest });
    if let Some(bloom) = bloom {
        program.texture("bloom", bloom, Filter::Linear).set("bloom_strength", &[look.bloom.strength]);
    }
    program.set("scene_size", scene_size.as_ref()).set("output_size", output.as_ref());
    program.set("sharpness", pitch.recip().max(Vec2::splat(look.softness)).min(Vec2::ONE).recip().as_ref());
    program.set("curvature", &[look.curvature]).set("vignette", &[look.vignette]);
    // At two rows to a line, both rows would sample the same height of the wave unless it is shifted.
    program.set("lines", &if rows { [output.y / 2.0, 0.25, depth] } else { [scene_size.y, 0.0, depth] });
    let stripe = (pitch.y / PITCH_PER_STRIPE).floor().max(1.0);
    program.set("mask", &[look.mask.strength, output.x / (3.0 * stripe)]);
    let peak = (1.0 + depth) * (1.0 + if masked(Pattern::Grille) { look.mask.strength } else { 0.0 });
    program.set("headroom", &[1.0 / (peak - 1.0).max(1e-3)]);

    // The window counts its rows from the bottom.
    let corner = if target.is_some() { shown.min } else { shown.min.with_y(size.y as f32 - shown.max.y) };
    device.aim_at(target, corner.as_uvec2(), output.as_uvec2());
    if output.as_uvec2() != size {
        device.clear(Color::BLACK);
    }
    device.fill(Blend::Replace);
}
