//! Values that change smoothly over some ticks: on their own, or as the fields of an entity.

use std::{f32::consts::TAU, mem::discriminant};

use metagine_collision::Torus;
use metagine_core::{Color, Vec2, math};
use serde::{Deserialize, Serialize};

use crate::{Entity, Id, Timer, World, clock::Pace};

/// How a tween gathers and loses speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    /// Evenly.
    #[default]
    Linear,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It starts and ends slowly.
    InOut,
    /// It overshoots a little, and comes back.
    Back,
    /// It lands like a dropped ball.
    Bounce,
    /// It springs to and fro around its end.
    Elastic,
}

impl Ease {
    /// The share of the way that is done after a share of the time. It is exactly 0 at 0, and 1 at 1.
    pub fn at(self, time: f32) -> f32 {
        let time = time.clamp(0.0, 1.0);
        let left = 1.0 - time;
        match self {
            Self::Linear => time,
            Self::In => time * time,
            Self::Out => 1.0 - left * left,
            Self::InOut => time * time * (3.0 - 2.0 * time),
            Self::Back => 1.0 - left * left * (2.75 * left - 1.75),
            Self::Bounce => 1.0 - left * left * math::cos(time * time * TAU * 1.75).abs(),
            Self::Elastic => 1.0 - left * left * left * math::cos(time * TAU * 3.0),
        }
    }
}

/// What a [`Tween`] can change.
pub trait Mix: Copy {
    /// The value that is `share` of the way to `other`.
    fn mix(self, other: Self, share: f32) -> Self;
}

impl Mix for f32 {
    fn mix(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }
}

impl Mix for Vec2 {
    fn mix(self, other: Self, share: f32) -> Self {
        self * (1.0 - share) + other * share
    }
}

impl Mix for Color {
    fn mix(self, other: Self, share: f32) -> Self {
        Color::mix(self, other, share)
    }
}

/// A value on its way to another.
///
/// ```
/// # use metagine_entity::{Ease, Tween};
/// let mut shown = Tween::new(0.0, 100.0, 4, Ease::Linear);
/// assert_eq!([(); 5].map(|()| shown.tick()), [25.0, 50.0, 75.0, 100.0, 100.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tween<V> {
    from: V,
    to: V,
    timer: Timer,
    ease: Ease,
}

impl<V: Mix> Tween<V> {
    /// Goes from one value to another in `ticks`.
    pub fn new(from: V, to: V, ticks: u32, ease: Ease) -> Self {
        Self { from, to, timer: Timer::once(ticks), ease }
    }

    /// Advances by one tick, and returns the new value.
    pub fn tick(&mut self) -> V {
        self.advance(&Pace::STEADY)
    }

    fn advance(&mut self, pace: &Pace) -> V {
        for _ in 0..pace.ticks {
            self.timer.tick();
        }
        self.from.mix(self.to, self.ease.at(self.timer.progress_after(pace.phase)))
    }

    /// The value now.
    pub fn value(&self) -> V {
        self.from.mix(self.to, self.ease.at(self.timer.progress()))
    }

    /// Whether it has yet to arrive.
    pub fn is_running(&self) -> bool {
        self.timer.is_running()
    }
}

/// A field of an entity, and the value that a tween takes it to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum To {
    /// The position. The tween sets the velocity, so the entity is swept, and leaves it at rest.
    Pos(Vec2),
    /// The scale.
    Scale(Vec2),
    /// The rotation.
    Rotation(f32),
    /// The tint, whose alpha fades.
    Tint(Color),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Running {
    Pos(Tween<Vec2>),
    Scale(Tween<Vec2>),
    Rotation(Tween<f32>),
    Tint(Tween<Color>),
}

impl Running {
    /// Whether it has yet to bring its entity somewhere.
    pub(crate) fn moves(&self) -> bool {
        matches!(self, Self::Pos(tween) if tween.is_running())
    }

    fn is_running(&self) -> bool {
        match self {
            Self::Pos(tween) | Self::Scale(tween) => tween.is_running(),
            Self::Rotation(tween) => tween.is_running(),
            Self::Tint(tween) => tween.is_running(),
        }
    }
}

/// Runs `tweens` for a step, and returns the motion that one of them asks for.
pub(crate) fn advance<T>(tweens: &mut Vec<Running>, entity: &mut Entity<T>, pace: &Pace, torus: Torus) -> Option<Vec2> {
    let mut motion = None;
    tweens.retain_mut(|running| {
        match running {
            Running::Pos(tween) if tween.is_running() => {
                entity.velocity = *motion.insert(torus.between(entity.pos, tween.advance(pace))) / pace.time;
                // It stays for one more step, to take that velocity away again.
                return true;
            }
            Running::Pos(_) => entity.velocity = *motion.insert(Vec2::ZERO),
            Running::Scale(tween) => entity.scale = tween.advance(pace),
            Running::Rotation(tween) => entity.rotation = tween.advance(pace),
            Running::Tint(tween) => entity.style.tint = tween.advance(pace),
        }
        running.is_running()
    });
    motion
}

impl<T> World<T> {
    /// Takes a field of an entity to a new value over the next `ticks` steps, in place of any tween on that field.
    pub fn tween(&mut self, id: Id, to: To, ticks: u32, ease: Ease) {
        let Some(entity) = self.get(id) else { return };
        let new = match to {
            To::Pos(to) => Running::Pos(Tween::new(entity.pos, to, ticks, ease)),
            To::Scale(to) => Running::Scale(Tween::new(entity.scale, to, ticks, ease)),
            To::Rotation(to) => Running::Rotation(Tween::new(entity.rotation, to, ticks, ease)),
            To::Tint(to) => Running::Tint(Tween::new(entity.style.tint, to, ticks, ease)),
        };
        if let Some(extra) = self.extra_mut(id) {
            extra.tweens.retain(|old| discriminant(old) != discriminant(&new));
            extra.tweens.push(new);
        }
    }

    /// Whether any tween on the entity has yet to arrive.
    pub fn is_tweening(&self, id: Id) -> bool {
        self.extra(id).is_some_and(|extra| extra.tweens.iter().any(Running::is_running))
    }
}
