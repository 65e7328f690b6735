//! How the ticks fall among the refreshes of a display.

use metagine_core::TICK_RATE;

/// How far a rate may be from a multiple or a divisor of the tick rate and still be locked to. The game then runs that
/// much fast or slow, which the mixer's clock takes up.
const LOCK_WITHIN: f64 = 0.006;
/// A lock is kept a little further, so that a measured rate near the limit does not flip back and forth.
const UNLOCK_PAST: f64 = 0.008;
/// A picture within this fraction of a tick falls on it. Rounding would otherwise run a tick a frame early.
const ON_TICK: f64 = 1e-6;

/// What to do for one picture: run `ticks` ticks, then draw the state as it was `lag` ticks before the latest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// How many ticks to run first.
    pub ticks: u32,
    /// At least 0 and less than 1. It is `None` while every picture falls on a tick, as at 60 or 30 Hz, so that nothing
    /// needs to be drawn between ticks.
    pub lag: Option<f32>,
}

/// The steps of an ideal display, which never misses a refresh. It reads no clock.
///
/// Within 0.6% of a multiple or a divisor of 60 Hz it locks: ticks fall on refreshes, and the game runs at the
/// display's speed. At any other rate the game keeps true time, and pictures fall between ticks.
#[derive(Clone, Debug)]
pub struct Cadence {
    ticks_per_refresh: f64,
    /// While locked, the number of evenly spaced places in a tick at which a picture may fall.
    places: Option<f64>,
    /// How far the last picture was behind the latest tick.
    lag: f64,
}

impl Cadence {
    /// For a display that refreshes `hertz` times a second.
    ///
    /// # Panics
    /// If `hertz` is not a positive, finite number.
    pub fn new(hertz: f64) -> Self {
        assert!(hertz > 0.0 && hertz.is_finite(), "a display cannot refresh at {hertz} Hz");
        let mut cadence = Self { ticks_per_refresh: 1.0, places: None, lag: 0.0 };
        cadence.set_rate(hertz);
        cadence
    }

    /// The step for the next refresh.
    pub fn step(&mut self) -> Step {
        self.after_refreshes(1.0)
    }

    /// Changes the display's rate, and keeps the game's time.
    pub(super) fn set_rate(&mut self, hertz: f64) {
        let exact = f64::from(TICK_RATE) / hertz;
        let places = exact.recip().round().max(1.0);
        let locked = exact.round().max(1.0) / places;
        let tolerance = if self.places.is_some() { UNLOCK_PAST } else { LOCK_WITHIN };
        let is_near = (locked / exact - 1.0).abs() <= tolerance;
        self.ticks_per_refresh = if is_near { locked } else { exact };
        self.places = is_near.then_some(places);
    }

    /// The seconds between refreshes at which the game would keep true time.
    pub(super) fn true_period(&self) -> f64 {
        self.ticks_per_refresh / f64::from(TICK_RATE)
    }

    /// The step for a picture that comes `refreshes` after the last. A lock rounds away the error of measuring them.
    pub(super) fn after_refreshes(&mut self, refreshes: f64) -> Step {
        let past_tick = refreshes * self.ticks_per_refresh - self.lag;
        let Some(places) = self.places else { return self.draw_at(past_tick) };
        // The earliest place that can be drawn is the first one after the tick before the latest.
        let place = (past_tick * places).round().max(1.0 - places);
        let step = self.draw_at(place / places);
        if places == 1.0 { Step { lag: None, ..step } } else { step }
    }

    /// The step for a picture that comes `seconds` after the last, on no known refresh.
    pub(super) fn after_seconds(&mut self, seconds: f64) -> Step {
        self.draw_at(seconds * f64::from(TICK_RATE) - self.lag)
    }

    /// The step for a picture `past_tick` ticks after the latest tick, or before it if that is negative.
    fn draw_at(&mut self, past_tick: f64) -> Step {
        let ticks = (past_tick - ON_TICK).ceil().max(0.0);
        let lag = ticks - past_tick;
        self.lag = if lag < ON_TICK { 0.0 } else { lag };
        Step { ticks: ticks as u32, lag: Some(self.lag as f32) }
    }
}
