//! How fast time passes in a world: slow motion and hit-stop.

use metagine_core::Vec2;
use metagine_draw::Cues;
use serde::{Deserialize, Serialize};

use crate::{Id, World};

/// The most ticks that one step can make.
const FASTEST: f32 = 64.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// How many more steps a hit-stop lasts.
    stopped: u32,
    /// The part of a tick that has passed since the last whole one.
    phase: f32,
}

/// The time that one step makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pace {
    /// In ticks, for what moves.
    pub(crate) time: f32,
    /// How many whole ticks it completes, for what counts them, and the part of the next that it leaves begun.
    pub(crate) ticks: u32,
    pub(crate) phase: f32,
}

impl Pace {
    pub(crate) const STEADY: Self = Self { time: 1.0, ticks: 1, phase: 0.0 };

    /// How far something goes that has just reached `velocity`. It stays on the arc that whole ticks would follow, so a
    /// jump is as high at any time scale.
    #[inline(always)]
    pub(crate) fn motion(&self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        if self.time == 1.0 { velocity } else { (velocity + acceleration * (1.0 - self.time) / 2.0) * self.time }
    }
}

impl<T> World<T> {
    /// Makes the next `ticks` steps do nothing, and holds the particles with them, to give a blow its weight. Call it as
    /// `world.hit_stop(4, tick.effects)`. Shakes, flashes and sounds go on.
    pub fn hit_stop(&mut self, ticks: u32, effects: &mut Cues) {
        self.clock.stopped = self.clock.stopped.max(ticks);
        effects.hold_particles(ticks);
    }

    /// How much of a tick the next step will make: the [time scale](Self::time_scale), or 0 during a hit-stop. A game's
    /// own timers can go by this.
    pub fn pace(&self) -> f32 {
        if self.clock.stopped == 0 && self.time_scale > 0.0 { self.time_scale.min(FASTEST) } else { 0.0 }
    }

    /// Gives an entity the velocity that makes a `motion` in the next step. That is worked out from its position and the
    /// time that the step makes, and not at all when none passes.
    pub(crate) fn set_motion(&mut self, id: Id, motion: impl FnOnce(&Self, Vec2, f32) -> Vec2) {
        let time = self.pace();
        if let Some(pos) = self.get(id).map(|entity| entity.pos).filter(|_| time > 0.0) {
            self[id].velocity = motion(self, pos, time) / time;
        }
    }

    /// Lets one step's time pass, if there is any.
    pub(crate) fn tick_clock(&mut self) -> Option<Pace> {
        let time = self.pace();
        self.clock.stopped = self.clock.stopped.saturating_sub(1);
        if time == 0.0 {
            return None;
        }
        let total = if time == 1.0 { time } else { self.clock.phase + time };
        self.clock.phase = total.fract();
        Some(Pace { time, ticks: total as u32, phase: self.clock.phase })
    }
}
