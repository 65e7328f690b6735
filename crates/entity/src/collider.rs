use std::sync::Arc;

use metagine_collision::{Mask, Polygon};
use metagine_core::Rect;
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
    /// A convex polygon.
    Polygon(Arc<Polygon>),
    /// Pixels of its own, which [`Entity::erode`](crate::Entity::erode) wears away. Only they are drawn, filled from
    /// the sprite if there is one.
    Mask(Arc<Mask>),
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
