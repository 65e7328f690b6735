//! Where the scene lies in the window.

use metagine_content::look::Scaling;
use metagine_core::{Rect, UVec2, Vec2};
use metagine_draw::DrawList;

/// The pixels of a window that show a scene of that size: in the middle, as large as `scaling` allows, with the aspect
/// kept.
///
/// ```
/// # use metagine_content::look::Scaling;
/// # use metagine_core::{Rect, uvec2, vec2};
/// let shown = metagine_render::viewport(vec2(480.0, 270.0), uvec2(1280, 720), Scaling::Whole);
/// assert_eq!(shown, Rect::new(160.0, 90.0, 960.0, 540.0));
/// ```
pub fn viewport(scene: Vec2, window: UVec2, scaling: Scaling) -> Rect {
    let fit = (window.as_vec2() / scene).min_element();
    // A window of whole pixels can be a little too small for a scene whose pixels are not square.
    let whole = ((window.as_vec2() + 0.5) / scene).min_element().floor();
    let scale = if scaling == Scaling::Whole && whole >= 1.0 { whole } else { fit };
    let size = (scene * scale).round().max(Vec2::ONE).min(window.as_vec2());
    let min = ((window.as_vec2() - size) / 2.0).floor();
    Rect { min, max: min + size }
}

/// The [`viewport`] of `list` as its monitor turns and stretches it, and the size of that when it is upright.
pub(crate) fn shown(list: &DrawList, window: UVec2) -> (Rect, Vec2) {
    let monitor = list.monitor;
    let turned = |size: Vec2| monitor.right().rotate(size).abs();
    let shown = viewport(turned(monitor.stretched(list.size())), window, list.look().scaling);
    (shown, turned(shown.size()))
}

/// The place in the scene of `list` that a point of a window shows, or else the nearest one.
pub fn scene_point(list: &DrawList, window: UVec2, point: Vec2) -> Vec2 {
    let (shown, _) = shown(list, window);
    let right = list.monitor.right();
    let turned = (point + 0.5 - shown.center()) / shown.size() * 2.0;
    let centred = Vec2::new(turned.dot(right), turned.dot(right.perp()));
    // As the shader bends it.
    let bent = centred * (1.0 + list.look().curvature * 0.2 * Vec2::new(centred.y * centred.y, centred.x * centred.x));
    let size = list.size().as_vec2();
    ((bent + 1.0) / 2.0 * size).max(Vec2::ZERO).min(size - 1.0)
}
