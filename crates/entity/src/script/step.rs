//! The steps of a script, as they are written.

use std::f32::consts::FRAC_PI_2;

use metagine_core::{Name, Vec2, range::within};
use serde::{Deserialize, Deserializer};

use super::{Script, Volley};
use crate::{
    Ease,
    path::Curve,
    written::{degrees, signed, unsigned},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound = "S: Deserialize<'de>")]
pub(crate) enum Step<S> {
    Wait(#[serde(deserialize_with = "unsigned")] u32),
    /// Each round aims `turn` further than the last.
    Repeat {
        #[serde(deserialize_with = "unsigned")]
        times: u32,
        #[serde(default, deserialize_with = "degrees")]
        turn: f32,
        steps: Script<S>,
    },
    Forever {
        #[serde(default, deserialize_with = "degrees")]
        turn: f32,
        steps: Script<S>,
    },
    Parallel(Vec<Script<S>>),
    MoveTo {
        #[serde(deserialize_with = "signed")]
        pos: Vec2,
        #[serde(deserialize_with = "period")]
        ticks: u32,
        #[serde(default)]
        ease: Ease,
    },
    MoveAlong {
        points: Curve,
        #[serde(deserialize_with = "period")]
        ticks: u32,
        #[serde(default)]
        ease: Ease,
    },
    Speed {
        #[serde(deserialize_with = "unsigned")]
        to: f32,
        #[serde(default, deserialize_with = "unsigned")]
        ticks: u32,
    },
    Turn {
        #[serde(deserialize_with = "degrees")]
        by: f32,
        #[serde(default, deserialize_with = "unsigned")]
        ticks: u32,
    },
    Face(Aim),
    Fire {
        kind: Name,
        #[serde(default)]
        pattern: Pattern,
        #[serde(default)]
        aim: Aim,
        #[serde(default, deserialize_with = "degrees")]
        turn: f32,
        #[serde(default, deserialize_with = "degrees")]
        scatter: f32,
        #[serde(deserialize_with = "signed")]
        speed: f32,
        #[serde(default, deserialize_with = "signed")]
        faster: f32,
        #[serde(default, deserialize_with = "signed")]
        offset: Vec2,
        #[serde(default, deserialize_with = "signed")]
        radius: f32,
    },
    Become(Name),
    Despawn,
    Do(S),
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) enum Pattern {
    #[default]
    One,
    Ring(#[serde(deserialize_with = "count")] u32),
    Fan(#[serde(deserialize_with = "count")] u32, #[serde(deserialize_with = "degrees")] f32),
}

impl Pattern {
    pub(super) fn volley(self, speed: f32) -> Volley {
        match self {
            Self::One => Volley::ring(1, speed),
            Self::Ring(count) => Volley::ring(count, speed),
            Self::Fan(count, gap) => Volley::fan(count, gap, speed),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Aim {
    Angle(#[serde(deserialize_with = "degrees")] f32),
    /// The way that the actor is going.
    Ahead,
    /// At the nearest thing on these layers, and down when there is none.
    At(u32),
}

impl Aim {
    pub(super) const DOWN: f32 = FRAC_PI_2;
}

impl Default for Aim {
    fn default() -> Self {
        Self::Angle(Self::DOWN)
    }
}

fn count<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    within::<D, u32, 1, 10_000>(from)
}

fn period<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    within::<D, u32, 1, 1_000_000>(from)
}
