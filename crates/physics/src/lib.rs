//! Rigid bodies on rapier2d, in pixels and ticks, with y downwards. [`Physics`] is a plain value, so it goes into a
//! game's snapshots like any other field.
//!
//! ```
//! use metagine_collision::{Shape, Tiles, vec2};
//! use metagine_physics::{BodyDef, Physics};
//!
//! let mut physics = Physics::new(vec2(0.0, 0.2));
//! physics.add_tiles(&Tiles::from_rows(16.0, &["....", "....", "####"]));
//! let ball = physics.add(Shape::Circle(4.0), BodyDef::dynamic(vec2(32.0, 0.0)))?;
//! (0..120).for_each(|_| physics.step());
//! assert_eq!(physics.get(ball).unwrap().pos.round(), vec2(32.0, 28.0));
//! # Ok::<(), metagine_physics::BodyError>(())
//! ```

mod body;
mod hooks;
mod joint;
mod physics;
mod shape;
mod tiles;
mod touch;

pub use body::{BodyDef, BodyError, BodyId, BodyState, Kind};
pub use joint::{Joint, JointId};
pub use physics::Physics;
pub use touch::Touch;

/// rapier counts in seconds.
const TICKS: f32 = metagine_core::TICK_RATE as f32;
