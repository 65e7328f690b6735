//! The second stage: separating axes, four at a time.
//!
//! Each pair of convex shapes is turned into [`faces`]: directions, each with how far the second shape must move
//! that way to be clear of the first. Overlap, the shortest way out and the time of impact all follow from those.
//! Circles and capsules have no faces, and [`round`] handles them.

mod convex;
pub(crate) mod faces;
mod gap;
mod hull;
mod obb;
pub(crate) mod round;
mod touch;

use metagine_core::Vec2;

pub(crate) use self::{convex::BothFaces, faces::Faces, gap::Gap, hull::Hull, obb::to_upright_box};
pub use self::{convex::Convex, obb::Obb};

/// The shortest way for the second of two shapes to get out of the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    /// The unit direction.
    pub normal: Vec2,
    /// The distance.
    pub depth: f32,
}

/// The part of a motion during which the second of two shapes overlaps the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    /// The share of the motion after which they overlap; 0 when they do from the start.
    pub enter: f32,
    /// The share after which they no longer do; 1 when they do to the end.
    pub exit: f32,
    /// The unit direction from the first to the second as they meet; zero when they overlap from the start.
    pub normal: Vec2,
}
