//! A sprite that is not one plain quad: it is missing, large or turned by whole quarters, has extras, or is on a layer
//! with rules of its own. It is kept in the list until all of its options are known, so the others pay nothing.

use metagine_content::{Cel, Region};
use metagine_core::{Color, Pose, Rect, Vec2};

use crate::{Frame, Style, eye::placed};

/// What stands in for a sprite with an unknown name.
const MISSING_SIZE: Vec2 = Vec2::splat(8.0);
const MISSING_COLOR: Color = Color::hex(0xff00ff);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Deferred {
    /// Its picture, and the origin that this has.
    pub(super) picture: Option<(Region, Vec2)>,
    /// The origin that it has been given.
    pub(super) origin: Option<Vec2>,
    pub(super) pose: Pose,
    pub(super) style: Style,
}

#[cold]
pub(super) fn defer(
    frame: &mut Frame,
    first: usize,
    cel: Option<&Cel>,
    origin: Option<Vec2>,
    pose: Pose,
    style: Style,
) {
    frame.list.quads.truncate(first);
    let pose = Pose { pos: frame.snap_on(style.layer, pose.pos), ..pose };
    frame.list.deferred = Some(Deferred { picture: cel.map(|cel| (cel.region, cel.origin)), origin, pose, style });
}

/// Ends a sprite on `layer`, and draws it if it has been deferred.
#[inline(never)]
pub(super) fn finish(frame: &mut Frame, layer: i16) {
    frame.list.note(layer);
    if frame.list.deferred.is_some() {
        draw(frame);
    }
}

#[inline(never)]
fn draw(frame: &mut Frame) {
    let Some(Deferred { picture, origin, pose, style }) = frame.list.deferred else { return };
    frame.list.deferred = None;
    let first = frame.list.quads.len();
    match (&frame.list.extras, picture) {
        (None, Some((region, own_origin))) => frame.quad(region, placed(pose, origin.unwrap_or(own_origin)), style),
        _ => draw_unusual(frame, Deferred { picture, origin, pose, style }),
    }
    frame.sharpen_label(first, pose.pos, style.layer);
}

#[cold]
fn draw_unusual(frame: &mut Frame, sprite: Deferred) {
    match frame.list.extras.take() {
        Some(extras) if sprite.picture.is_some() || extras.is_canvas() => extras.draw(frame, sprite),
        _ => _ = frame.rect(Rect::centered(sprite.pose.pos, MISSING_SIZE), MISSING_COLOR).layer(sprite.style.layer),
    }
}
