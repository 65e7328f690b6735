//! The shape of several shots that leave together.

use std::f32::consts::TAU;

use metagine_core::{Vec2, math};

/// Shots in a ring or a fan. A script's `Fire` is one of these, and a game whose shots are entities can use it too.
///
/// ```
/// # use metagine_entity::Volley;
/// let angles: Vec<_> = Volley::fan(3, 0.25, 2.0).shots(1.0).map(|shot| shot.angle).collect();
/// assert_eq!(angles, [0.75, 1.0, 1.25]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volley {
    /// How many shots there are.
    pub count: u32,
    /// The angle from one to the next in a fan, clockwise in radians. A ring has none, and shares out the whole circle.
    pub gap: Option<f32>,
    /// How many gaps they are all turned by. Half a gap puts the aim between two shots of a ring.
    pub shift: f32,
    /// That of the first shot, in pixels a tick.
    pub speed: f32,
    /// How much faster each is than the one before.
    pub faster: f32,
}

/// One of a [`Volley`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Clockwise from the x axis, in radians.
    pub angle: f32,
    /// In pixels a tick.
    pub velocity: Vec2,
}

impl Volley {
    /// Evenly all round, with the first along the aim.
    pub fn ring(count: u32, speed: f32) -> Self {
        Self { count, gap: None, shift: 0.0, speed, faster: 0.0 }
    }

    /// `gap` apart, with the aim in their middle.
    pub fn fan(count: u32, gap: f32, speed: f32) -> Self {
        Self { gap: Some(gap), ..Self::ring(count, speed) }
    }

    /// Its shots, when it is aimed at that angle.
    #[inline]
    pub fn shots(self, aim: f32) -> impl Iterator<Item = Shot> {
        let middle = (self.count as f32 - 1.0) / 2.0;
        (0..self.count).map(move |number| {
            let place = number as f32 + self.shift;
            let aside = match self.gap {
                Some(gap) => (place - middle) * gap,
                None => place * TAU / self.count as f32,
            };
            let angle = aim + aside;
            Shot { angle, velocity: math::direction(angle) * (self.speed + number as f32 * self.faster) }
        })
    }
}
