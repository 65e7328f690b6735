use serde::{Deserialize, Serialize};

/// Counts ticks. The default has finished.
///
/// ```
/// # use metagine_entity::Timer;
/// let mut reload = Timer::every(3);
/// assert_eq!([(); 6].map(|()| reload.tick()), [false, false, true, false, false, true]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timer {
    left: u32,
    length: u32,
    repeats: bool,
}

impl Timer {
    /// Rings once, on the given tick from now. 0 counts as 1.
    pub const fn once(ticks: u32) -> Self {
        let length = if ticks == 0 { 1 } else { ticks };
        Self { left: length, length, repeats: false }
    }

    /// Rings again and again, this many ticks apart.
    pub const fn every(ticks: u32) -> Self {
        Self { repeats: true, ..Self::once(ticks) }
    }

    /// Counts one tick, and says whether it rings.
    pub fn tick(&mut self) -> bool {
        let rings = self.left == 1;
        self.left = if rings && self.repeats { self.length } else { self.left.saturating_sub(1) };
        rings
    }

    /// Whether it will ring again.
    pub fn is_running(&self) -> bool {
        self.left > 0
    }

    /// The ticks until it rings.
    pub fn left(&self) -> u32 {
        self.left
    }

    /// How much of the wait has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress_after(0.0)
    }

    /// Its progress after a `part` of one more tick.
    pub(crate) fn progress_after(&self, part: f32) -> f32 {
        1.0 - (self.left as f32 - part).max(0.0) / self.length.max(1) as f32
    }
}
