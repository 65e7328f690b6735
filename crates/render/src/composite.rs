//! The last pass, which is the only one at the size of the window.

use metagine_content::look::Pattern;
use metagine_core::{Color, UVec2, Vec2};
use metagine_draw::DrawList;

use crate::{
    gl::{Blend, Device, Filter, Glsl, Target, Texture, glsl},
    layout,
};

const COMPOSITE: Glsl = glsl!("composite.glsl");

/// With fewer window rows than this to a scene row, there is no room for scanlines.
const LEAST_PITCH: f32 = 1.5;
/// With fewer than this, lines that followed the scene's rows would beat, so they follow the window's instead.
const FREE_PITCH: f32 = 2.4;
/// Window rows to a scene row for each pixel of a mask stripe's width.
const PITCH_PER_STRIPE: f32 = 4.0;

/// Fills `target`, or else the window, which is `size` pixels large.
pub(crate) fn run(
    device: &Device,
    (scene, bloom): (&Texture, Option<&Texture>),
    list: &DrawList,
    target: Option<&Target>,
    size: UVec2,
) {
    let look = list.look();
    let (shown, output) = layout::shown(list, size);
    let scene_size = list.size().as_vec2();
    let pitch = output / scene_size;
    let texel_pitch = output / scene.size.as_vec2();
    let blend = texel_pitch != texel_pitch.floor() || look.softness > 0.0 || look.curvature > 0.0;
    let depth = if pitch.y < LEAST_PITCH { 0.0 } else { look.scanlines };
    let rows = pitch.y < FREE_PITCH;
    let masked = |pattern| look.mask.pattern == pattern && look.mask.strength > 0.0;
    let options = [
        ("FLIP", target.is_none()),
        ("TURN", list.monitor.right() != Vec2::X),
        ("BLEND", blend),
        ("BLOOM", bloom.is_some()),
        ("LINES", depth > 0.0),
        ("ROWS", rows),
        ("GRILLE", masked(Pattern::Grille)),
        ("CLASSIC", masked(Pattern::Classic)),
        ("CURVE", look.curvature > 0.0),
        ("VIGNETTE", look.vignette > 0.0),
    ];
    let bare = || device.pass(COMPOSITE, &options.map(|(name, on)| (name, on && ["FLIP", "TURN"].contains(&name))));
    let Some(program) = device.pass(COMPOSITE, &options).or_else(bare) else { return };

    program.texture("scene", scene, if blend { Filter::Linear } else { Filter::Nearest });
    if let Some(bloom) = bloom {
        program.texture("bloom", bloom, Filter::Linear).set("bloom_strength", &[look.bloom.strength]);
    }
    program.set("scene_size", scene.size.as_vec2().as_ref()).set("output_size", output.as_ref());
    program.set("picture_right", list.monitor.right().as_ref());
    let softness = look.softness * list.subpixels() as f32;
    program.set("sharpness", texel_pitch.recip().max(Vec2::splat(softness)).min(Vec2::ONE).recip().as_ref());
    program.set("curvature", &[look.curvature]).set("vignette", &[look.vignette]);
    // At two rows to a line, both rows would sample the same height of the wave unless it is shifted.
    program.set("lines", &if rows { [output.y / 2.0, 0.25, depth] } else { [scene_size.y, 0.0, depth] });
    let stripe = (pitch.y / PITCH_PER_STRIPE).floor().max(1.0);
    program.set("mask", &[look.mask.strength, output.x / (3.0 * stripe)]);
    let peak = (1.0 + depth) * (1.0 + if masked(Pattern::Grille) { look.mask.strength } else { 0.0 });
    program.set("headroom", &[1.0 / (peak - 1.0).max(1e-3)]);

    // The window counts its rows from the bottom.
    let corner = if target.is_some() { shown.min } else { shown.min.with_y(size.y as f32 - shown.max.y) };
    device.aim_at(target, corner.as_uvec2(), shown.size().as_uvec2());
    if shown.size().as_uvec2() != size {
        device.clear(Color::BLACK);
    }
    device.fill(Blend::Replace);
}
