//! A mask against a mask, at every whole-pixel offset along their way.

use metagine_core::{
    IVec2, Vec2,
    math::{snap, whole},
    vec2,
};

use super::staircase::Staircase;
use crate::{Mask, sat::faces::Faces};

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

/// Two masks, of which `b` moves by whole pixels.
#[derive(Clone, Copy)]
pub(super) struct Approach<'a> {
    a: Placed<'a>,
    b: &'a Mask,
    offset: IVec2,
    motion: IVec2,
}

impl<'a> Approach<'a> {
    #[inline(always)]
    pub(super) fn new(a: Placed<'a>, b: Placed<'a>, motion: Vec2) -> Self {
        Self { a, b: b.mask, offset: whole(b.corner - a.corner), motion: whole(motion) }
    }

    /// Between their hulls, at the start.
    #[inline(always)]
    pub(super) fn faces(self) -> [Faces; 2] {
        Faces::of_masks(self.a.mask, self.b, self.offset.as_vec2())
    }

    /// Whether they share a pixel once `b` has moved by `shift`.
    #[inline(always)]
    pub(super) fn touches(self, shift: IVec2) -> bool {
        self.a.mask.overlaps(self.b, self.offset + shift)
    }

    /// Whether their boxes share no more than one pixel once `b` has moved by `shift`.
    #[inline(always)]
    pub(super) fn is_corner(self, shift: Vec2) -> bool {
        let shared = self.a.mask.bounds().intersection(self.b.bounds().moved(self.offset.as_vec2() + shift));
        shared.size().max_element() <= 1.0
    }

    /// How they meet if they share a pixel before they move.
    #[inline(always)]
    pub(super) fn at_start(self) -> Option<Met> {
        self.after(IVec2::ZERO, || 0.0)
    }

    /// The first later offset at which they share a pixel. Their hulls overlap between the two times.
    #[inline(always)]
    pub(super) fn on_the_way(self, [enter, exit]: [f32; 2]) -> Option<Met> {
        let steps = self.motion.abs().element_sum();
        // The count of steps taken is always within one of the time's share of them.
        let share = whole(vec2(enter, exit) * steps as f32);
        let (first, last) = ((share.x - 2).max(1), (share.y + 2).min(steps));
        let mut stairs = Staircase::new(self.motion, first);
        for _ in first..last + 1 {
            if let Some(met) = self.after(stairs.shift(), || stairs.time()) {
                return Some(met);
            }
            stairs.step();
        }
        None
    }

    #[inline(always)]
    fn after(self, shift: IVec2, time: impl FnOnce() -> f32) -> Option<Met> {
        let pixel = self.a.mask.overlap(self.b, self.offset + shift)?;
        let lasting = self.touches(self.motion);
        Some(Met { time: time(), pixel: self.a.corner + pixel.as_vec2(), shift: shift.as_vec2(), lasting })
    }
}
