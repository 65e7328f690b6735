//! When to begin each frame, and how many ticks to run in it.
//!
//! The pacer takes its time from the best of three sources:
//!
//! 1. The display's refreshes, once [`refreshes`] has found them.
//! 2. A timer at the monitor's rate, when swaps turn out not to wait for the display.
//! 3. The clock as it is, for the first half second and on a machine whose frames are slow and uneven.

mod cadence;
mod lead;
mod refreshes;

use std::{ops::RangeInclusive, time::Duration};

pub use cadence::{Cadence, Step};
use lead::Lead;
use metagine_core::TICK_RATE;
use refreshes::{Grid, Refreshes};

/// The seconds in a tick.
const TICK: f64 = 1.0 / TICK_RATE as f64;
/// Keeps a wake-up that is exactly on time from being rounded to just before its time.
const ROUNDING: f64 = 1e-6;
/// How many ticks a slow frame may catch up. The rest are dropped, so a stall is not followed by a fast-forward.
const MOST_AT_ONCE: u32 = 6;
/// The rates that a monitor is believed to have. Virtual ones claim 0 Hz, or millions.
const LIKELY_HERTZ: RangeInclusive<f64> = 20.0..=1000.0;
/// How far the measured period may be from the monitor's and still be the same. Windows calls 59.94 Hz 59.
const SAME_PERIOD: f64 = 0.03;
/// Frames that take less than this much of the monitor's period are not waiting for it.
const NO_VSYNC_BELOW: f64 = 0.85;
/// This many long swaps in a row mean that vsync works after all, as it may once a new window is on the screen.
const LONG_SWAPS: u32 = 4;

/// How a platform keeps frames in step with the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vsync {
    /// The swap returns at the refresh that shows the picture, as on X11, Windows and macOS.
    Blocking,
    /// A frame that was asked for begins just after a refresh, as in a browser and on Wayland.
    Callback,
}

/// Turns the times of frames into fixed ticks that keep in step with the display, or with the clock if vsync fails.
///
/// It reads no clock itself. For each picture, wait until [`next_frame`](Self::next_frame), read the input, do as
/// [`begin_frame`](Self::begin_frame) says, swap, and call [`end_frame`](Self::end_frame). All times count from the
/// start of the game.
#[derive(Debug)]
pub struct Pacer {
    vsync: Vsync,
    refreshes: Refreshes,
    timer: Option<Timer>,
    cadence: Cadence,
    lead: Lead,
    /// The time that the game has been brought up to. It is that of the last refresh before the frame began, so every
    /// picture is shown the same time after it.
    reached: f64,
    /// When the latest frame began.
    began: f64,
    /// When the next frame is to begin, unless that is at once.
    wake: Option<f64>,
}

/// Stands in for the refreshes of a display that is not waited for.
#[derive(Debug)]
struct Timer {
    grid: Grid,
    /// How many swaps in a row have taken over half a period.
    long_swaps: u32,
}

impl Timer {
    fn last_beat(&self, now: f64) -> f64 {
        self.grid.time_of(self.grid.refresh_before(now + ROUNDING))
    }
}

impl Pacer {
    /// For a monitor that claims the rate `hertz`, if it claims any.
    pub fn new(vsync: Vsync, hertz: Option<f64>) -> Self {
        let hertz = likely(hertz);
        Self {
            vsync,
            refreshes: Refreshes::new(hertz.recip()),
            timer: None,
            cadence: Cadence::new(hertz),
            lead: Lead::new(),
            reached: 0.0,
            began: 0.0,
            wake: None,
        }
    }

    /// Forgets what it has measured, because the window is now on another monitor, or is shown in another way.
    pub fn change_display(&mut self, hertz: Option<f64>) {
        self.refreshes = Refreshes::new(likely(hertz).recip());
        self.timer = None;
        self.lead = Lead::new();
        self.wake = None;
    }

    /// When to ask for the next frame: as late as still makes the next refresh. It is in the past if that is at once.
    pub fn next_frame(&self) -> Duration {
        Duration::from_secs_f64(self.wake.unwrap_or(0.0).max(0.0))
    }

    /// What to do in the frame that begins at `now`.
    pub fn begin_frame(&mut self, now: Duration) -> Step {
        let now = now.as_secs_f64();
        self.began = now;
        if self.vsync == Vsync::Callback {
            self.refreshes.add_beat(now);
        }
        let step = if let Some(timer) = &self.timer {
            self.step_to_refresh(timer.last_beat(now), timer.grid.period)
        } else if let Some(fit) = self.refreshes.fit() {
            self.step_to_refresh(fit.last_refresh(now), fit.grid.period)
        } else {
            let seconds = self.reach(now);
            self.cadence.after_seconds(seconds)
        };
        Step { ticks: step.ticks.min(MOST_AT_ONCE), ..step }
    }

    /// Notes that the frame's picture was complete at `drawn`, and that its swap returned at `swapped`.
    pub fn end_frame(&mut self, drawn: Duration, swapped: Duration) {
        if self.vsync == Vsync::Callback {
            return;
        }
        let drawn = drawn.as_secs_f64();
        let swapped = swapped.as_secs_f64();
        if let Some(timer) = &mut self.timer {
            let was_long = swapped - drawn > timer.grid.period / 2.0;
            timer.long_swaps = if was_long { timer.long_swaps + 1 } else { 0 };
            if timer.long_swaps == LONG_SWAPS {
                self.change_display(Some(self.refreshes.nominal.recip()));
            }
        } else {
            self.measure_frame(drawn, swapped);
        }
        self.wake = self.plan_wake(swapped);
    }

    /// How many ticks to run at `now` while no pictures are drawn.
    pub fn ticks_without_picture(&mut self, now: Duration) -> u32 {
        let ticks = ((now.as_secs_f64() - self.reached) / TICK).floor().max(0.0);
        self.reached += ticks * TICK;
        (ticks as u32).min(MOST_AT_ONCE)
    }

    /// When [`ticks_without_picture`](Self::ticks_without_picture) has another tick.
    pub fn next_tick(&self) -> Duration {
        Duration::from_secs_f64(self.reached + TICK + ROUNDING)
    }

    /// Drops the ticks up to `now`, because the game was idle.
    pub fn skip_to(&mut self, now: Duration) {
        self.reach(now.as_secs_f64());
    }

    /// Brings the game up to `time`, but never back, and returns the seconds by which it moved.
    fn reach(&mut self, time: f64) -> f64 {
        let seconds = (time - self.reached).max(0.0);
        self.reached += seconds;
        seconds
    }

    fn step_to_refresh(&mut self, time: f64, period: f64) -> Step {
        let refreshes = self.reach(time) / period;
        self.cadence.set_rate(period.recip());
        self.cadence.after_refreshes(refreshes)
    }

    /// Learns from a frame whose swap was expected to wait for the display.
    fn measure_frame(&mut self, drawn: f64, swapped: f64) {
        let nominal = self.refreshes.nominal;
        let was_delayed = self.wake.is_some();
        let is_late = |grid: Grid| grid.refresh_of(swapped) > grid.refresh_of(self.reached) + 1;
        let missed = was_delayed && self.refreshes.fit().is_some_and(|fit| is_late(fit.grid));
        // Work of a whole period already rules out sleep. A longer stall would only take longer to forget.
        self.lead.note_frame((drawn - self.began).min(nominal), missed);
        self.refreshes.add_beat(swapped);
        if self.refreshes.mean_interval().is_some_and(|interval| interval < nominal * NO_VSYNC_BELOW) {
            let period = Cadence::new(nominal.recip()).true_period();
            self.timer = Some(Timer { grid: Grid { origin: self.reached, period }, long_swaps: 0 });
        }
    }

    fn plan_wake(&self, now: f64) -> Option<f64> {
        if let Some(timer) = &self.timer {
            return Some(timer.last_beat(self.began) + timer.grid.period);
        }
        // Frames of steady length make a grid even without vsync. Sleeping by that one would only prolong it.
        let is_monitor = |grid: Grid| (grid.period / self.refreshes.nominal - 1.0).abs() < SAME_PERIOD;
        let fit = self.refreshes.fit().filter(|fit| is_monitor(fit.grid))?;
        let wake = fit.last_refresh(now) + fit.grid.period - self.lead.seconds(fit.jitter());
        (wake > now).then_some(wake)
    }
}

fn likely(hertz: Option<f64>) -> f64 {
    hertz.filter(|hertz| LIKELY_HERTZ.contains(hertz)).unwrap_or(TICK_RATE.into())
}
