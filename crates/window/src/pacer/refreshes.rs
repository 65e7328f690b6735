//! When the display refreshes.
//!
//! No platform says so directly. All that is seen is a beat for each frame: the time at which a swap returned or a
//! callback came, a little after some refresh. A straight line through many beats averages their jitter away.
//! Times are in seconds.

use std::collections::VecDeque;

/// How many beats in a row must lie on a grid before it is believed.
const BEATS_TO_FIT: usize = 32;
/// How many beats the line goes through. More would be steadier, and slower to follow a drifting clock.
const BEATS_KEPT: usize = 256;
/// The grid is dropped when more than this many of the last 32 beats were off it.
const MOST_MISFITS: u32 = 6;
/// How far a beat may be from its refresh and still be on the grid.
const MOST_JITTER: f64 = 0.003;
/// How far a beat may seem to come before its refresh. A busy machine makes beats far later than this, never earlier.
const MOST_EARLY: f64 = 0.004;
/// Beats closer than this come from no display.
const SHORTEST_PERIOD: f64 = 0.001;

/// Evenly spaced refreshes, which are numbered.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The time of refresh 0.
    pub(super) origin: f64,
    pub(super) period: f64,
}

impl Grid {
    pub(super) fn time_of(self, refresh: i64) -> f64 {
        self.origin + refresh as f64 * self.period
    }

    /// The refresh that a beat at `time` belongs to.
    pub(super) fn refresh_of(self, time: f64) -> i64 {
        self.refresh_before(time + MOST_EARLY.min(self.period / 2.0))
    }

    pub(super) fn refresh_before(self, time: f64) -> i64 {
        ((time - self.origin) / self.period).floor() as i64
    }

    /// The least-squares line through beats of at least two refreshes.
    fn through(beats: &VecDeque<Beat>) -> Self {
        let count = beats.len() as f64;
        let mean_refresh = beats.iter().map(|beat| beat.refresh as f64).sum::<f64>() / count;
        let mean_time = beats.iter().map(|beat| beat.time).sum::<f64>() / count;
        let mut covariance = 0.0;
        let mut variance = 0.0;
        for beat in beats {
            let from_mean = beat.refresh as f64 - mean_refresh;
            covariance += from_mean * (beat.time - mean_time);
            variance += from_mean * from_mean;
        }
        let period = covariance / variance;
        Self { origin: mean_time - mean_refresh * period, period }
    }

    fn lateness(self, beat: Beat) -> f64 {
        beat.time - self.time_of(beat.refresh)
    }

    fn fits(self, beat: Beat) -> bool {
        self.lateness(beat).abs() <= MOST_JITTER.min(self.period / 3.0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Beat {
    refresh: i64,
    time: f64,
}

/// A grid, and the beats that it goes through.
#[derive(Debug)]
pub(super) struct Fit {
    pub(super) grid: Grid,
    beats: VecDeque<Beat>,
    /// The refresh of the latest beat, whether or not that was on the grid.
    latest: i64,
    /// A bit for each of the last 32 beats, set if it was off the grid.
    misfits: u32,
}

impl Fit {
    /// The grid that all of `times` lie on, if there is one. The period `guess` only serves to count missed refreshes.
    fn find(times: &VecDeque<f64>, guess: f64) -> Option<Self> {
        let mut beats = VecDeque::with_capacity(BEATS_KEPT);
        let mut latest = Beat { refresh: 0, time: times[0] };
        for &time in times {
            let refreshes = ((time - latest.time) / guess).round().max(1.0);
            latest = Beat { refresh: latest.refresh + refreshes as i64, time };
            beats.push_back(latest);
        }
        let grid = Grid::through(&beats);
        let is_good = grid.period >= SHORTEST_PERIOD && beats.iter().all(|&beat| grid.fits(beat));
        is_good.then_some(Self { grid, beats, latest: latest.refresh, misfits: 0 })
    }

    fn add(&mut self, time: f64) {
        let beat = Beat { refresh: self.grid.refresh_of(time), time };
        self.misfits <<= 1;
        if beat.refresh > self.latest && self.grid.fits(beat) {
            if self.beats.len() == BEATS_KEPT {
                self.beats.pop_front();
            }
            self.beats.push_back(beat);
            self.grid = Grid::through(&self.beats);
        } else {
            self.misfits |= 1;
        }
        self.latest = self.latest.max(beat.refresh);
    }

    /// The time of the last refresh that has happened by `now`.
    pub(super) fn last_refresh(&self, now: f64) -> f64 {
        self.grid.time_of(self.grid.refresh_before(now).max(self.latest))
    }

    /// How far ahead of the grid the earliest beat came.
    pub(super) fn jitter(&self) -> f64 {
        self.beats.iter().map(|&beat| -self.grid.lateness(beat)).fold(0.0, f64::max)
    }
}

/// Finds the grid from beats, follows it, and drops it when the beats leave it.
#[derive(Debug)]
pub(super) struct Refreshes {
    /// The period that the monitor claims.
    pub(super) nominal: f64,
    recent: VecDeque<f64>,
    fit: Option<Fit>,
}

impl Refreshes {
    pub(super) fn new(nominal: f64) -> Self {
        Self { nominal, recent: VecDeque::with_capacity(BEATS_TO_FIT), fit: None }
    }

    pub(super) fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()
    }

    pub(super) fn add_beat(&mut self, time: f64) {
        if self.recent.len() == BEATS_TO_FIT {
            self.recent.pop_front();
        }
        self.recent.push_back(time);
        if let Some(fit) = &mut self.fit {
            fit.add(time);
        }
        self.fit.take_if(|fit| fit.misfits.count_ones() > MOST_MISFITS);
        if self.fit.is_none() && self.recent.len() == BEATS_TO_FIT {
            let find = |guess| Fit::find(&self.recent, guess);
            self.fit = find(self.nominal).or_else(|| find(self.median_interval().max(SHORTEST_PERIOD)));
        }
    }

    /// The mean time between the recent beats, once there are enough of them.
    pub(super) fn mean_interval(&self) -> Option<f64> {
        let last = self.recent.get(BEATS_TO_FIT - 1)?;
        Some((last - self.recent[0]) / (BEATS_TO_FIT - 1) as f64)
    }

    fn median_interval(&self) -> f64 {
        let mut intervals: [f64; BEATS_TO_FIT - 1] = std::array::from_fn(|at| self.recent[at + 1] - self.recent[at]);
        intervals.sort_by(f64::total_cmp);
        intervals[intervals.len() / 2]
    }
}
