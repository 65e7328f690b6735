use std::sync::Arc;

use metagine_collision::{Mask, Polygon};
use metagine_core::{Name, Rect, Vec2};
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

    /// Whether it lies on whole pixels.
    #[inline]
    pub(crate) fn is_pixels(&self) -> bool {
        matches!(self, Self::Sprite | Self::Mask(_) | Self::Boxes(_))
    }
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
