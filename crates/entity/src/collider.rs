use std::sync::Arc;

use metagine_collision::{Mask, Polygon, Shape, Simple};
use metagine_content::{Assets, Boxes, Cel};
use metagine_core::{Name, Pose, Rect, Vec2};
use serde::{Deserialize, Serialize};

/// What an entity collides as. Each is placed around its position, and turns and scales with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Collider {
    /// The pixels of the frame that it shows, or that frame's hit boxes if the sprite has any.
    #[default]
    Sprite,
    /// A box.
    Box(Rect),
    /// A circle of this radius.
    Circle(f32),
    /// All within `radius` of the line between two points, such as a beam.
    Capsule {
        /// One end of the line.
        from: Vec2,
        /// The other end.
        to: Vec2,
        /// Half its width.
        radius: f32,
    },
    /// A convex polygon.
    Polygon(Arc<Polygon>),
    /// Pixels of its own, which [`Entity::erode`](crate::Entity::erode) wears away. Only they are drawn, filled from
    /// the sprite if there is one.
    Mask(Arc<Mask>),
    /// The [boxes](Self::boxes) of this name on the frame that it shows.
    Boxes(Arc<Name>),
}

impl Collider {
    /// The boxes of that name on the frame that the entity shows, and nothing on a frame that has none. A child with no
    /// sprite of its own goes by its parent's frame, so that a fighter can have `"hurt"` itself and `"hit"` in a child.
    /// The two never hit each other.
    pub fn boxes(name: impl Into<Name>) -> Self {
        Self::Boxes(name.into().into())
    }

    /// Its shape on whatever shows `cel`. It has none when it needs a picture and there is none.
    #[inline(always)]
    pub(crate) fn shape<'a>(&'a self, assets: &'a Assets, cel: impl FnOnce() -> Option<&'a Cel>) -> Option<Shape<'a>> {
        Some(match *self {
            Self::Sprite => Shape::Mask(&cel()?.mask),
            Self::Box(rect) => Shape::Box(rect),
            Self::Circle(radius) => Shape::Circle(radius),
            Self::Capsule { from, to, radius } => Shape::Capsule { from, to, radius },
            Self::Polygon(ref polygon) => Shape::Polygon(polygon),
            Self::Mask(ref mask) => Shape::Mask(mask),
            Self::Boxes(ref name) => Shape::Mask(named_boxes(assets, cel(), **name)?.mask()),
        })
    }

    /// Its simple form, if it has one, on whatever shows `cel` and goes straight from `from` to `pose`.
    #[inline(always)]
    pub(crate) fn simple<'a>(
        &self,
        from: Vec2,
        pose: Pose,
        cel: impl FnOnce() -> Option<&'a Cel>,
    ) -> Option<Simple<'a>> {
        match *self {
            Self::Sprite => Simple::mask(&cel()?.mask, from, pose),
            Self::Circle(radius) => Some(Simple::circle(radius, from, pose)),
            _ => None,
        }
    }

    /// Whether it lies on whole pixels.
    #[inline]
    pub(crate) fn is_pixels(&self) -> bool {
        matches!(self, Self::Sprite | Self::Mask(_) | Self::Boxes(_))
    }
}

#[inline(never)]
pub(crate) fn named_boxes<'a>(assets: &Assets, cel: Option<&'a Cel>, name: Name) -> Option<&'a Boxes> {
    assets.box_names.index_or_report(name)?;
    cel?.boxes(name)
}

impl From<Polygon> for Collider {
    fn from(polygon: Polygon) -> Self {
        Self::Polygon(polygon.into())
    }
}

impl From<Mask> for Collider {
    fn from(mask: Mask) -> Self {
        Self::Mask(mask.into())
    }
}
