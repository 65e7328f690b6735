//! Whole worlds of random things that move, turn, flip, animate, attach and stack.
//!
//! `METAGINE_CASES=1000000` tries that many worlds for each property, and `METAGINE_FIRST_CASE` says where to start.

mod scene;
mod solids;
mod twin;

/// The seeds to try.
fn cases(count: u64) -> std::ops::Range<u64> {
    let number = |name, default| std::env::var(name).map_or(default, |text: String| text.parse().unwrap());
    let first = number("METAGINE_FIRST_CASE", 0);
    first..first + number("METAGINE_CASES", count)
}
