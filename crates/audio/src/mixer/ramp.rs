use metagine_core::TICK_RATE;

/// The shortest time that any change takes, in seconds. Anything quicker is heard as a click.
pub(super) const DECLICK: f32 = 0.005;

/// The seconds that a change of so many ticks takes.
pub(super) fn seconds(ticks: u32) -> f32 {
    (ticks as f32 / TICK_RATE as f32).max(DECLICK)
}

/// A value that moves to its target in a straight line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    pub(super) value: f32,
    pub(super) target: f32,
    /// The distance it covers in a second.
    speed: f32,
    /// The seconds until it arrives. Counting these, rather than adding to the value, keeps slow fades on time.
    left: f64,
}

impl Ramp {
    pub(super) fn at(value: f32) -> Self {
        Self { value, target: value, speed: 0.0, left: 0.0 }
    }

    /// Sets off to arrive at `target` in `seconds`.
    pub(super) fn restart(&mut self, target: f32, seconds: f32) {
        *self = Self { value: self.value, target, speed: (target - self.value) / seconds, left: seconds.into() };
    }

    /// Like [`restart`](Self::restart), but leaves it be if it is already going there.
    #[inline]
    pub(super) fn aim(&mut self, target: f32, seconds: f32) {
        if target != self.target {
            self.restart(target, seconds);
        }
    }

    pub(super) fn settle(&mut self) {
        *self = Self::at(self.target);
    }

    #[inline]
    pub(super) fn advance(&mut self, seconds: f32) -> f32 {
        if self.left > 0.0 {
            self.left = (self.left - f64::from(seconds)).max(0.0);
            self.value = self.target - self.speed * self.left as f32;
        }
        self.value
    }
}
