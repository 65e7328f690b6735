//! Test signals, and measurements of them.

use std::f64::consts::TAU;

use metagine_audio::Frame;

pub(crate) const RATE: u32 = 48_000;
/// Frames in a tick.
pub(crate) const TICK: usize = 800;
/// A length that is too long for memory, and so is streamed.
pub(crate) const LONG: usize = 500_000;

pub(crate) fn sine(hertz: f64, rate: u32, frames: usize) -> Vec<f32> {
    (0..frames).map(|at| 0.5 * (TAU * hertz * at as f64 / f64::from(rate)).sin() as f32).collect()
}

/// A signal in which no two samples are equal, so that each tells its place.
pub(crate) fn counter(frames: usize) -> Vec<f32> {
    (0..frames).map(|at| (at + 1) as f32 / (1 << 22) as f32).collect()
}

pub(crate) fn side(frames: &[Frame], side: usize) -> Vec<f32> {
    frames.iter().map(|frame| frame[side]).collect()
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The largest change from one sample to the next. A click is a large one.
pub(crate) fn steepest(samples: &[f32]) -> f32 {
    peak(&samples.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>())
}

/// The frames at which silence turns to sound.
pub(crate) fn onsets(samples: &[f32]) -> Vec<usize> {
    (0..samples.len()).filter(|&at| samples[at] != 0.0 && (at == 0 || samples[at - 1] == 0.0)).collect()
}

/// The pitch of a simple wave at 48 kHz, from its first and last rise through zero.
pub(crate) fn hertz(samples: &[f32]) -> f32 {
    let rises: Vec<_> = (1..samples.len()).filter(|&at| samples[at - 1] < 0.0 && samples[at] >= 0.0).collect();
    (rises.len() - 1) as f32 * RATE as f32 / (rises[rises.len() - 1] - rises[0]) as f32
}

/// The ratio of `ideal` to what `actual` adds to it, in decibels.
pub(crate) fn signal_to_noise(ideal: &[f32], actual: &[f32]) -> f64 {
    assert_eq!(ideal.len(), actual.len());
    let power = |samples: &mut dyn Iterator<Item = f32>| samples.map(|it| f64::from(it * it)).sum::<f64>();
    let noise = power(&mut ideal.iter().zip(actual).map(|(ideal, actual)| ideal - actual));
    10.0 * (power(&mut ideal.iter().copied()) / noise).log10()
}

#[track_caller]
pub(crate) fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Asserts that `actual` begins with exactly `expected`.
#[track_caller]
pub(crate) fn assert_starts_with(actual: &[f32], expected: &[f32]) {
    assert!(actual.len() >= expected.len(), "only {} of {} frames", actual.len(), expected.len());
    if let Some(at) = expected.iter().zip(actual).position(|(expected, actual)| expected != actual) {
        panic!("frame {at} is {}, not {}", actual[at], expected[at]);
    }
}
