//! Telling motion from a jump.

use metagine_core::Vec2;

/// How many times as fast as in the last tick a thing may go and still be moving.
const SPEED_UP: f32 = 1.5;
/// A step that differs from the last by less than this share of its length is motion, however long it is.
const STEADY: f32 = 0.25;

/// Where one thing was in a tick, and how it got there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Track {
    /// Its place.
    pub pos: Vec2,
    /// How far that is from the one before, for each tick between them.
    step: Vec2,
    /// The way along which it is drawn back from its place. After a jump that is not the step.
    pub motion: Vec2,
}

impl Track {
    /// The pixels that anything can go in a tick, from rest, without that being a jump.
    pub const STRIDE: f32 = 6.0;

    /// A thing that is seen for the first time, after that `motion`.
    #[inline]
    pub fn new(pos: Vec2, motion: Vec2) -> Self {
        Self { pos, step: motion, motion }
    }

    /// The same thing at `pos`, where it has come by `step` in each tick. That is motion if it is no longer than
    /// `stride`, or is much like the last. Otherwise it is a jump, and the thing is drawn with the motion `otherwise`.
    #[inline]
    pub fn then(&self, pos: Vec2, step: Vec2, stride: f32, otherwise: Vec2) -> Self {
        let length = step.abs().max_element();
        let is_short = length <= stride + SPEED_UP * self.motion.abs().max_element();
        let is_steady = (step - self.step).abs().max_element() <= STEADY * length;
        let is_motion = (is_short || is_steady) && step.is_finite();
        Self { pos, step, motion: if is_motion { step } else { otherwise } }
    }

    /// Its motion beside a [camera's cut](crate::Frame::camera_cut). What has made the same step is the hero, who has to
    /// stay with the camera.
    #[inline]
    pub fn motion_beside(&self, cut: Option<Self>) -> Vec2 {
        cut.filter(|cut| cut.step.abs_diff_eq(self.step, 0.01)).map_or(self.motion, |cut| cut.motion)
    }

    /// Where it is `lag` ticks earlier.
    #[inline]
    pub fn at(&self, lag: f32) -> Vec2 {
        self.pos - self.motion * lag
    }

    #[inline]
    pub(crate) fn has_jumped(&self) -> bool {
        self.motion != self.step
    }

    /// What it would go on with after a jump, as a scrolling picture does when it wraps.
    pub(crate) fn momentum(&self) -> Vec2 {
        if self.has_jumped() { Vec2::ZERO } else { self.motion }
    }

    /// How far `pos` is from where it would be after `ticks` more steps like its last.
    pub(crate) fn surprise(&self, pos: Vec2, ticks: f32) -> f32 {
        let miss = |step: Vec2| (self.pos + step * ticks - pos).abs().max_element();
        miss(self.step).min(miss(self.motion))
    }
}
