//! What a solver is given, and what it gives back.

use metagine_core::{Pose, Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Tag, nearby::Near};
use crate::{Shape, sat::Hull};

/// What something does when it runs into a solid, in place of sliding along it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Response {
    /// Nothing of its own.
    #[default]
    None,
    /// It bounces, and keeps this share of its speed towards the solid. The rest of the tick's motion is mirrored.
    Bounce(f32),
    /// It stops dead where it first touches.
    Stop,
}

/// The sides on which a box was stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides {
    /// By a wall on its left.
    pub left: bool,
    /// By a wall on its right.
    pub right: bool,
    /// By a ceiling.
    pub above: bool,
    /// By the ground, or it rests on the ground.
    pub below: bool,
}

impl Sides {
    /// The side that faces forwards, or backwards, along an axis.
    #[inline]
    pub(super) fn facing(&mut self, axis: usize, forwards: bool) -> &mut bool {
        match (axis, forwards) {
            (0, false) => &mut self.left,
            (0, true) => &mut self.right,
            (_, false) => &mut self.above,
            (_, true) => &mut self.below,
        }
    }
}

/// Walls around an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence {
    /// What a mover is kept within.
    pub area: Rect,
    /// Whether it bounces off them. Otherwise it slides along them.
    pub bounces: bool,
}

/// A body as a tick finds it.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// Where its origin is.
    pub pos: Vec2,
    /// The upright box around it, from its origin.
    pub extent: Rect,
    /// Its convex shape around its origin, if it is not that box. One that slides is always its box.
    pub outline: Option<(Shape<'a>, Pose)>,
    /// What [`Moved::fitted`] was after the last tick.
    pub fitted: Rect,
    /// In pixels a tick.
    pub velocity: Vec2,
    /// How far it sets out to go.
    pub motion: Vec2,
    /// How much of a tick passes.
    pub pace: f32,
    /// How far a parent takes it.
    pub carry: Vec2,
    /// How far others push it.
    pub push: Vec2,
    /// What its velocity gains in a tick, which a bounce must not add to.
    pub acceleration: Vec2,
    /// 1 where gravity pulls down, -1 where it pulls up, and 0 where there is none.
    pub down: f32,
    /// The cosine of the steepest slope that is ground.
    pub least_level: f32,
    /// With none, it slides.
    pub response: Response,
    /// How many pixels it steps aside to get round a corner.
    pub nudge: f32,
    /// Whether it passes through what is one-way.
    pub drops: bool,
    /// What it stood on after the last tick, unless it has been put elsewhere since.
    pub stood_on: Option<Ground<Tag>>,
    /// What [`Moved::dropped`] was after the last tick, with the same proviso.
    pub dropped: Option<Ground<Tag>>,
    /// Whether it was crushed in the last tick, and has not been put elsewhere since.
    pub stuck: bool,
    /// What keeps it in.
    pub fence: Option<Fence>,
    /// Whether to note its [touches](super::Solver::touches) and [bends](super::Solver::bends).
    pub reports: bool,
}

impl Mover<'_> {
    /// A box that slides, with no gravity. Its origin is at (0, 0), so its position becomes how far it moves.
    #[inline]
    pub fn new(rect: Rect, velocity: Vec2) -> Self {
        Self {
            pos: Vec2::ZERO,
            extent: rect,
            outline: None,
            fitted: rect,
            velocity,
            motion: velocity,
            pace: 1.0,
            carry: Vec2::ZERO,
            push: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            down: 0.0,
            least_level: 0.5,
            response: Response::None,
            nudge: 0.0,
            drops: false,
            stood_on: None,
            dropped: None,
            stuck: false,
            fence: None,
            reports: false,
        }
    }

    #[inline]
    pub(super) fn hull(&self) -> Option<Hull> {
        let (shape, pose) = self.outline.filter(|_| self.response != Response::None)?;
        Some(Hull::of(shape, Pose { pos: -self.extent.min, ..pose }))
    }

    /// Whether a surface that faces this way can be stood on. Without gravity, that is as if it pulled down.
    #[inline]
    pub(super) fn is_ground(&self, normal: Vec2) -> bool {
        let rise = if self.down < 0.0 { normal.y } else { -normal.y };
        rise >= self.least_level - 1e-4
    }

    #[inline]
    pub(super) fn is_rising(&self) -> bool {
        self.motion.y * self.down < 0.0
    }

    /// How far the steepest ground rises in a pixel.
    pub(super) fn steepest_rise(&self) -> f32 {
        let level = self.least_level.clamp(0.05, 1.0);
        (1.0 - level * level).sqrt() / level
    }

    pub(super) fn floor(&self) -> Option<Tag> {
        self.stood_on?.id
    }

    /// The one-way floor that it has let go of, and has yet to land from.
    #[inline]
    pub(super) fn floor_left(&self) -> Option<Ground<Tag>> {
        self.stood_on.filter(|_| self.drops).or(self.dropped).filter(|_| self.motion.y >= 0.0)
    }
}

impl Ground<Tag> {
    /// Whether `near` is the same floor: the same entity, a tile of the same row, or more of a slope.
    pub(super) fn goes_on_as(&self, near: &Near) -> bool {
        match (self.id, near.tag) {
            (Some(Tag::Tile(left)), Tag::Tile(cell)) => {
                left.y == cell.y || (self.normal.x != 0.0 && near.hull.is_some())
            }
            (left, tag) => left == Some(tag),
        }
    }
}

/// What something stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground<Id> {
    /// Which tile or entity it is. The edge of the area is neither.
    pub id: Option<Id>,
    /// The unit direction out of it, which is (0, -1) on a level floor.
    pub normal: Vec2,
}

/// How a tick leaves a [`Mover`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moved {
    /// Where its path began, once it had been put where it has room.
    pub start: Vec2,
    /// Where it is.
    pub pos: Vec2,
    /// What is left of its velocity.
    pub velocity: Vec2,
    /// The sides on which it was stopped.
    pub touching: Sides,
    /// What it stands on.
    pub ground: Option<Ground<Tag>>,
    /// The floor that it is dropping from. That does not catch it again, even if it sinks or slopes away.
    pub dropped: Option<Ground<Tag>>,
    /// The box that it moved as. That is its extent, or a smaller one when there is no room for that.
    pub fitted: Rect,
    /// Whether there is no room for it.
    pub crushed: bool,
    /// Whether something that does not yield has pushed it.
    pub forced: bool,
}

impl Moved {
    /// As if `mover` had not moved.
    #[inline]
    pub fn staying(mover: &Mover) -> Self {
        Self {
            start: mover.pos,
            pos: mover.pos,
            velocity: mover.velocity,
            touching: Sides::default(),
            ground: None,
            dropped: None,
            fitted: mover.extent,
            crushed: false,
            forced: false,
        }
    }
}

/// An obstacle that a mover ran into, or that ran into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Which it is.
    pub tag: Tag,
    /// When, from 0 to 1 of the tick.
    pub time: f32,
    /// Where.
    pub point: Vec2,
    /// The unit direction out of the obstacle.
    pub normal: Vec2,
    /// Whether the mover stayed against it.
    pub lasting: bool,
}
