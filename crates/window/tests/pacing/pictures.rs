//! What a player sees of a run of pictures. Times are in seconds.

use metagine_core::Rng;
use metagine_window::Step;

/// The speed of the thing that is watched, in scene pixels a tick.
const SPEED: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    /// When its frame read the input and ran its ticks.
    pub(crate) began: f64,
    /// The true time of the refresh that showed it.
    pub(crate) shown: f64,
    pub(crate) step: Step,
    /// How many ticks had been run by then.
    pub(crate) latest_tick: u32,
}

impl Picture {
    /// The game's time that it shows, in ticks.
    pub(crate) fn game_time(&self) -> f64 {
        f64::from(self.latest_tick) - f64::from(self.step.lag.unwrap_or(0.0))
    }
}

/// How many pixels steady motion strays, at worst, from a line of `tick_rate` ticks a second through its mean.
pub(crate) fn stray(pictures: &[Picture], tick_rate: f64) -> f64 {
    let offsets: Vec<_> = pictures.iter().map(|it| (it.game_time() - it.shown * tick_rate) * SPEED).collect();
    let middle = mean(&offsets);
    offsets.iter().map(|offset| (offset - middle).abs()).fold(0.0, f64::max)
}

/// How many pictures did not move on by exactly `ticks` from the one before.
pub(crate) fn stutters(pictures: &[Picture], ticks: f64) -> usize {
    pictures.windows(2).filter(|pair| pair[1].game_time() - pair[0].game_time() != ticks).count()
}

/// How many refreshes showed no new picture.
pub(crate) fn missed_refreshes(pictures: &[Picture], hertz: f64) -> usize {
    let refreshes = (pictures[pictures.len() - 1].shown - pictures[0].shown) * hertz;
    refreshes.round() as usize + 1 - pictures.len()
}

pub(crate) fn ticks_per_second(pictures: &[Picture]) -> f64 {
    let first = pictures[0];
    let last = pictures[pictures.len() - 1];
    (last.game_time() - first.game_time()) / (last.began - first.began)
}

/// For each picture, the time from its ticks to the screen.
pub(crate) fn tick_to_screen(pictures: &[Picture]) -> Vec<f64> {
    pictures.iter().map(|picture| picture.shown - picture.began).collect()
}

/// For keys pressed at random times, the time until the first picture that shows some of a tick that has read the key.
pub(crate) fn key_to_picture(pictures: &[Picture], rng: &mut Rng) -> Vec<f64> {
    let mut delays = Vec::new();
    let mut pressed = pictures[0].began;
    loop {
        pressed += f64::from(rng.float(0.0..0.1));
        let later = &pictures[pictures.partition_point(|picture| picture.began < pressed)..];
        // A lag is less than a tick, so a frame that runs a tick shows some of it.
        let Some(moved) = later.iter().find(|picture| picture.step.ticks > 0) else { return delays };
        delays.push(moved.shown - pressed);
    }
}

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub(crate) fn worst(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}
