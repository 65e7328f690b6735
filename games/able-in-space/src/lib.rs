//! Able, a monkey in a capsule, defends Earth.
//!
//! [`AbleInSpace`] is the whole state of a game. Its numbers are in `assets/tuning.ron`.

mod able;
mod backdrop;
mod bombs;
mod bot;
mod game;
mod hits;
mod hud;
mod rack;
mod saucer;
mod screens;
mod thing;
mod tuning;

#[cfg(test)]
mod tests;

pub use game::AbleInSpace;
pub use screens::theme;
