//! The pacer's behaviour, judged on the pictures that a made-up display shows. No test reads a real clock.

mod cadence;
mod display;
mod pictures;
mod steady;
mod trouble;
