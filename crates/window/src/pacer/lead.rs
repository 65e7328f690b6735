//! How long before a refresh a frame must begin in order to be shown by it. Times are in seconds.

/// The time left to the driver and the compositor at first.
const FIRST_MARGIN: f64 = 0.003;
/// Added to the margin when it proves too short. It is never taken back, since only another miss could test that.
const MARGIN_STEP: f64 = 0.002;
/// What is left of the longest work after each frame. It halves in about 140 frames.
const DECAY: f64 = 0.995;

#[derive(Debug)]
pub(super) struct Lead {
    /// The longest that ticking and drawing have taken lately.
    peak_work: f64,
    margin: f64,
}

impl Lead {
    pub(super) fn new() -> Self {
        Self { peak_work: 0.0, margin: FIRST_MARGIN }
    }

    /// Notes how long a frame took, and whether it missed the refresh that it was meant for.
    pub(super) fn note_frame(&mut self, work: f64, missed: bool) {
        let was_usual = work < self.peak_work + MARGIN_STEP;
        if missed && was_usual {
            self.margin += MARGIN_STEP;
        }
        self.peak_work = work.max(self.peak_work * DECAY);
    }

    /// Jitter counts twice: the true refresh is no later than the earliest beat, and a machine whose beats are uneven
    /// also wakes late.
    pub(super) fn seconds(&self, jitter: f64) -> f64 {
        self.peak_work + self.margin + 2.0 * jitter
    }
}
