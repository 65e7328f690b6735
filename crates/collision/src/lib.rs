//! Collision.

mod mask;

pub use mask::Mask;
