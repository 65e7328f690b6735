//! When each tick sounds.
//!
//! Ticks arrive unevenly, and the device takes frames in bursts, so playing a tick on arrival would make a march limp.
//! Instead, ticks lie on an even grid in the mix. The grid moves later when a tick misses its place, so it settles at
//! the least delay that hides the jitter. When a second of ticks have all come early, it creeps earlier again, which
//! also takes up the drift between the game's clock and the device's.

use metagine_core::TICK_RATE;

const TICKS: i64 = TICK_RATE as i64;
/// How far ahead of the mix the game may run, and how late a one-shot may start.
const FURTHEST_MS: i64 = 200;
/// Added when a tick is late, so that one a little later still fits.
const MARGIN_MS: i64 = 2;
/// Spare delay past this is left by a stall, and is dropped at once.
const JUMP_MS: i64 = 25;
/// The grid creeps by this fraction of a tick in each tick.
const CREEP: i64 = 100;

pub(super) struct Clock {
    rate: i64,
    /// The next frame to be mixed.
    now: i64,
    /// The frame of tick 1.
    origin: i64,
    /// The last tick that has arrived, or 0.
    latest: i64,
    /// The least time by which a tick came early since the tick `watched_from`.
    least_slack: i64,
    watched_from: i64,
    /// The frames by which the grid has yet to creep.
    excess: i64,
}

impl Clock {
    pub(super) fn new(rate: u32) -> Self {
        let rate = rate.clamp(8_000, 384_000).into();
        Self { rate, now: 0, origin: 0, latest: 0, least_slack: i64::MAX, watched_from: 0, excess: 0 }
    }

    pub(super) fn rate(&self) -> u32 {
        self.rate as u32
    }

    pub(super) fn advance(&mut self, frames: usize) {
        self.now += frames as i64;
    }

    /// Notes that the ticks up to `latest` have arrived, just before `burst` frames are mixed.
    pub(super) fn observe(&mut self, latest: u64, burst: usize) {
        let (before, latest) = (self.latest, latest as i64);
        if latest == before {
            return;
        }
        self.latest = latest;
        let slack = self.slack(before + 1);
        if before == 0 {
            self.shift(-slack);
        } else if slack < 0 {
            self.shift(self.frames(MARGIN_MS) - slack);
        } else {
            self.creep(slack, latest - before);
        }
        if self.slack(latest) > self.frames(FURTHEST_MS) + burst as i64 {
            self.shift(-self.slack(latest));
        }
    }

    /// The frames until `tick` is due, or `None` if it has not wholly arrived.
    pub(super) fn until(&self, tick: u64) -> Option<i64> {
        (tick as i64 <= self.latest).then(|| self.slack(tick as i64))
    }

    pub(super) fn is_stale(&self, tick: u64) -> bool {
        self.until(tick).is_some_and(|frames| frames < -self.frames(FURTHEST_MS))
    }

    fn creep(&mut self, slack: i64, ticks: i64) {
        let step = self.excess.min(ticks * self.rate / TICKS / CREEP).min(slack);
        self.origin -= step;
        self.excess -= step;
        self.least_slack = self.least_slack.min(slack) - step;
        if self.latest - self.watched_from >= TICKS {
            let (spare, margin) = (self.least_slack, self.frames(MARGIN_MS));
            self.shift(if spare > self.frames(JUMP_MS) { margin - spare } else { 0 });
            if (2 * margin..=self.frames(JUMP_MS)).contains(&spare) {
                self.excess = spare - margin;
            }
        }
    }

    /// Moves the grid, and starts to watch afresh.
    fn shift(&mut self, frames: i64) {
        self.origin += frames;
        (self.least_slack, self.watched_from, self.excess) = (i64::MAX, self.latest, 0);
    }

    fn slack(&self, tick: i64) -> i64 {
        self.origin + (tick - 1) * self.rate / TICKS - self.now
    }

    fn frames(&self, milliseconds: i64) -> i64 {
        self.rate * milliseconds / 1000
    }
}
