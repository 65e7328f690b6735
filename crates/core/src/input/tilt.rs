use serde::{Deserialize, Serialize};

use crate::{Vec2, vec2};

/// Where a stick is, in whole steps, so that every machine and every replay has the same value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tilt(pub [i8; 2]);

impl Tilt {
    /// A stick at rest.
    pub const REST: Self = Self([0, 0]);
    /// The steps from the middle to the rim.
    pub const STEPS: f32 = 120.0;
    /// A full tilt is stored a little outside the rim, so that rounding never leaves it shorter than 1.
    const FULL: f32 = Self::STEPS + 6.0;

    /// The nearest tilt to `vector`, which is 1 long at the rim.
    pub fn new(vector: Vec2) -> Self {
        let steps = Self::exact_steps(vector).round();
        Self([steps.x as i8, steps.y as i8])
    }

    /// The tilt of a stick that was here and has moved to `vector`. It stays while it is less than a step out, so a
    /// trembling thumb adds nothing to a replay. At the rim a step is under half a degree.
    #[must_use]
    pub fn follow(self, vector: Vec2) -> Self {
        let is_near = Self::exact_steps(vector).distance_squared(self.steps()) < 1.0;
        if is_near && vector != Vec2::ZERO { self } else { Self::new(vector) }
    }

    /// Where it points, up to 1 long.
    pub fn vector(self) -> Vec2 {
        (self.steps() / Self::STEPS).clamp_length_max(1.0)
    }

    fn steps(self) -> Vec2 {
        vec2(self.0[0].into(), self.0[1].into())
    }

    fn exact_steps(vector: Vec2) -> Vec2 {
        if vector.length() > 0.99 { vector.normalize_or_zero() * Self::FULL } else { vector * Self::STEPS }
    }
}
