//! Collision.

mod bits;
mod layers;
mod mask;
mod partition;
mod tiles;

pub use layers::Layers;
pub use mask::Mask;
pub use partition::{Cell, Depth, Partition};
pub use tiles::{Solidity, Tiles};
