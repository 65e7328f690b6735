//! A mask against a mask, at every whole-pixel offset along their way.

use metagine_core::{Vec2, math::snap};

use super::staircase::Staircase;
use crate::{Mask, Sweep};

/// An upright mask, and the whole position of its top-left corner.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) mask: &'a Mask,
    pub(super) corner: Vec2,
}

impl<'a> Placed<'a> {
    /// With its origin at a whole position.
    #[inline(always)]
    pub(super) fn upright(mask: &'a Mask, pos: Vec2) -> Self {
        Self { mask, corner: pos + snap(-mask.origin) }
    }
}

pub(super) struct Met {
    pub(super) time: f32,
    /// The top-left corner of a pixel that both cover, and how far `b` has moved by then.
    pub(super) pixel: Vec2,
    pub(super) shift: Vec2,
    pub(super) lasting: bool,
}

/// The first offset at which `b`, moving by whole pixels, shares a pixel with `a`. Their hulls overlap in `sweep`.
#[inline(always)]
pub(super) fn meet(a: Placed, b: Placed, motion: Vec2, sweep: Sweep) -> Option<Met> {
    let (offset, motion) = ((b.corner - a.corner).as_ivec2(), motion.as_ivec2());
    let steps = motion.abs().element_sum();
    // The count of steps taken is always within one of the time's share of them.
    let (first, last) = ((sweep.enter * steps as f32) as i32 - 1, (sweep.exit * steps as f32) as i32 + 2);
    let mut stairs = Staircase::new(motion, first);
    for _ in first.max(0)..=last.min(steps) {
        if let Some(pixel) = a.mask.overlap(b.mask, offset + stairs.shift()) {
            let lasting = a.mask.overlap(b.mask, offset + motion).is_some();
            let (pixel, shift) = (a.corner + pixel.as_vec2(), stairs.shift().as_vec2());
            return Some(Met { time: stairs.time(), pixel, shift, lasting });
        }
        stairs.step();
    }
    None
}
