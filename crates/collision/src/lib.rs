//! Collision.

mod mask;
mod tiles;

pub use mask::Mask;
pub use tiles::{Solidity, Tiles};
