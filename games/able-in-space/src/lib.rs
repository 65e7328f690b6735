//! Able, a monkey in a capsule, defends Earth.
//!
//! [`AbleInSpace`] is the whole state of a game, in either of its modes. Their numbers are in `assets/classic.ron` and
//! `assets/mission/`.

mod backdrop;
mod capsule;
mod classic;
mod dodge;
mod game;
mod mission;
mod screens;
mod show;
#[cfg(test)]
mod tests;

pub use game::AbleInSpace;
pub use screens::theme;
