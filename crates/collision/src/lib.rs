//! 2D collision in three stages: a [`Partition`] of quadrants finds the boxes that overlap, separating axes test the
//! convex shapes, and [`Mask`]s compare the pixels. Paths and turns are swept through all three.
//!
//! ```
//! use metagine_collision::{Body, Mask, Pipeline, Rect, Shape, vec2};
//!
//! let crab = Mask::from_rows(&["#...#", "#####", "#...#"]);
//! let bodies = [
//!     Body::new(Shape::Mask(&crab), vec2(100.0, 20.0)),
//!     Body::new(Shape::Mask(&crab), vec2(100.0, 60.0)),
//!     Body::new(Shape::Box(Rect::new(0.0, 0.0, 1.0, 4.0)), vec2(100.0, 250.0)).moving(vec2(0.0, -300.0)),
//! ];
//! let mut pipeline = Pipeline::default();
//! let first = pipeline.hits(&bodies).next().unwrap();
//! assert_eq!((first.a, first.b), (1, 2));
//! assert_eq!(first.contact.point, vec2(100.5, 60.5));
//! ```
//!
//! An [`Index`] answers queries. [`slide`] moves a box among [`Tiles`], and a [`Solver`] also bounces, carries and
//! pushes. Units are pixels, and y points down.
//!
//! Results are the same bits on every platform. Shapes that only touch do not collide, and a body with no area, or
//! with a number that is not finite, collides with nothing.

mod body;
mod layers;
mod mask;
mod motion;
mod narrow;
mod partition;
mod pipeline;
mod polygon;
mod query;
mod route;
mod sat;
mod seams;
mod simple;
mod tiles;
mod torus;

pub use body::{Body, Contact, Shape};
pub use layers::Layers;
pub use mask::Mask;
pub use metagine_core::{IVec2, Pose, Rect, Vec2, ivec2, vec2};
pub use motion::{
    Fence, Force, Ground, Moved, Mover, Nearby, Obstacle, Response, Sides, Slide, Solver, Tag, Touch, slide,
};
pub use partition::{Cell, Depth, Partition};
pub use pipeline::{Counts, Hit, Pipeline, Stages};
pub use polygon::{Polygon, PolygonError};
pub use query::{Bodies, Found, Index, Query};
pub use route::Bend;
pub use sat::{Convex, Obb, Push, Sweep};
pub use simple::Simple;
pub use tiles::{Piece, Solidity, Tiles};
pub use torus::{Torus, Wrap};
