use metagine_core::{Pose, Vec2, math::snap_both, vec2};

use crate::{Body, Mask, Shape};

/// A circle or an upright mask that goes straight. Most bodies are such, and this form of them is small enough to stay
/// in registers. See [`Pipeline::search_with`](crate::Pipeline::search_with).
#[derive(Clone, Copy, Debug)]
pub struct Simple<'a> {
    /// A mask with its top-left corner when it is at (0, 0), before rounding. Without one, it is a circle.
    pub(crate) mask: Option<&'a Mask>,
    pub(crate) corner: Vec2,
    pub(crate) radius: f32,
    pub(crate) path: [Vec2; 2],
}

impl<'a> Simple<'a> {
    /// A mask that goes from `from` to `pose`, if that is at most mirrored left to right.
    #[inline(always)]
    pub fn mask(mask: &'a Mask, from: Vec2, pose: Pose) -> Option<Self> {
        let upright = Self { mask: Some(mask), corner: -mask.origin, radius: 0.0, path: snap_both([from, pose.pos]) };
        if pose.is_plain() {
            Some(upright)
        } else if pose.rotation == 0.0 && pose.scale == vec2(-1.0, 1.0) {
            let corner = mask.origin * vec2(1.0, -1.0) - vec2(mask.size().x as f32, 0.0);
            Some(Self { mask: Some(mask.mirrored()), corner, ..upright })
        } else {
            None
        }
    }

    /// A circle that goes from `from` to `pose`.
    #[inline(always)]
    pub fn circle(radius: f32, from: Vec2, pose: Pose) -> Self {
        let radius = radius * pose.scale.abs().max_element();
        Self { mask: None, corner: Vec2::ZERO, radius, path: [from, pose.pos] }
    }

    #[inline]
    pub(crate) fn of(body: &Body<'a>) -> Option<Self> {
        match body.shape {
            _ if !body.is_straight() => None,
            Shape::Mask(mask) => Self::mask(mask, body.from, body.pose),
            Shape::Circle(radius) => Some(Self::circle(radius, body.from, body.pose)),
            _ => None,
        }
    }
}
