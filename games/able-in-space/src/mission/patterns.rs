//! The bullet patterns of bosses.

use std::f32::consts::{FRAC_PI_2, TAU};

use metagine::prelude::*;

use super::{
    Mission,
    actor::{Actor, Kind},
    alien::Mood,
    data::{Book, Pattern},
};
use crate::show::sound_at;

/// Between two bullets of a curtain, and half of its gap.
const CURTAIN: (f32, f32) = (12.0, 26.0);

impl Mission {
    pub(super) fn fire_pattern(&mut self, pattern: Pattern, from: Vec2, tick: &mut Tick, book: &Book) {
        let (prey, speed) = (self.prey(from), self.pressure(book).1);
        let side = if tick.rng.chance(0.5) { 1.0 } else { -1.0 };
        // Each number from 0 to `count`, and how far that is from the middle one.
        let row = |count: u32| (0..count).map(move |at| (at as f32, at as f32 - (count - 1) as f32 / 2.0));
        let mut shoot = |sprite, pos, angle: f32, pace: f32| {
            let rotation = if sprite == "shots/needle" { angle - FRAC_PI_2 } else { 0.0 };
            self.space
                .spawn(Entity { rotation, ..Actor::Bullet.flying(sprite, pos, math::direction(angle) * pace * speed) });
        };
        match pattern {
            Pattern::Aimed(count) => {
                row(count).for_each(|(_, off)| shoot("shots/needle", from, (prey - from).to_angle() + off * 0.3, 2.4));
            }
            Pattern::Fan(count) => {
                row(count).for_each(|(_, off)| shoot("shots/orb", from, FRAC_PI_2 + off * 0.26, 1.5));
            }
            Pattern::Ring(count) => {
                row(count).for_each(|(at, _)| shoot("shots/orb", from, (at + side / 4.0) * TAU / count as f32, 1.3));
            }
            Pattern::Stream(count) => {
                row(count).for_each(|(at, _)| shoot("shots/needle", from, FRAC_PI_2, 1.6 + at * 0.3));
            }
            Pattern::Sweep(count) => row(count)
                .for_each(|(at, off)| shoot("shots/orb", from, FRAC_PI_2 + side * off * 0.16, 2.1 - at * 0.07)),
            Pattern::Curtain => {
                let gap = (prey.x + side * tick.rng.float(30.0..90.0)).clamp(40.0, 440.0);
                let places = row(40).map(|(at, _)| (at + 0.5) * CURTAIN.0).filter(|x| (x - gap).abs() > CURTAIN.1);
                places.for_each(|x| shoot("shots/orb", vec2(x, from.y), FRAC_PI_2, 1.1));
            }
            Pattern::Brood(count) => row(count).for_each(|(_, off)| self.launch_mite(from, off, book)),
        }
        sound_at(tick, if matches!(pattern, Pattern::Brood(_)) { "sounds/launch" } else { "sounds/boss_shot" }, from);
    }

    /// `side` is how hard it is thrown to the right.
    pub(super) fn launch_mite(&mut self, from: Vec2, side: f32, book: &Book) {
        let mite = self.spawn_alien(Kind::Mite, (from, Mood::Loose), from, book);
        self.space[mite].velocity = vec2(side * 1.2, 0.4);
    }
}
