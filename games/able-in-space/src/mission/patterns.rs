//! The bullet patterns of bosses.

use std::f32::consts::FRAC_PI_2;

use metagine::{entity::Volley, prelude::*};

use super::{
    Mission,
    actor::{Actor, Kind},
    alien::Mood,
    data::{Book, Pattern},
};
use crate::show::sound_at;

const NEEDLE: &str = "shots/needle";
const ORB: &str = "shots/orb";
const DOWN: f32 = FRAC_PI_2;
/// Between two bullets of a curtain, and half of its gap.
const CURTAIN_PITCH: f32 = 12.0;
const CURTAIN_GAP: f32 = 26.0;

impl Mission {
    pub(super) fn fire_pattern(&mut self, pattern: Pattern, from: Vec2, tick: &mut Tick, book: &Book) {
        let prey = self.prey(from);
        let side = if tick.rng.chance(0.5) { 1.0 } else { -1.0 };
        match pattern {
            Pattern::Aimed(count) => {
                self.fire_volley(NEEDLE, from, (prey - from).to_angle(), Volley::fan(count, 0.3, 2.4), book);
            }
            Pattern::Fan(count) => self.fire_volley(ORB, from, DOWN, Volley::fan(count, 0.26, 1.5), book),
            Pattern::Ring(count) => {
                self.fire_volley(ORB, from, 0.0, Volley { shift: side / 4.0, ..Volley::ring(count, 1.3) }, book);
            }
            Pattern::Stream(count) => {
                self.fire_volley(NEEDLE, from, DOWN, Volley { faster: 0.3, ..Volley::fan(count, 0.0, 1.6) }, book);
            }
            Pattern::Sweep(count) => {
                self.fire_volley(
                    ORB,
                    from,
                    DOWN,
                    Volley { faster: -0.07, ..Volley::fan(count, side * 0.16, 2.1) },
                    book,
                );
            }
            Pattern::Curtain => {
                let gap = (prey.x + side * tick.rng.float(30.0..90.0)).clamp(40.0, 440.0);
                let places = (0..40).map(|number| (number as f32 + 0.5) * CURTAIN_PITCH);
                for x in places.filter(|x| (x - gap).abs() > CURTAIN_GAP) {
                    self.fire_volley(ORB, vec2(x, from.y), DOWN, Volley::ring(1, 1.1), book);
                }
            }
            Pattern::Brood(count) => {
                for number in 0..count {
                    self.launch_mite(from, number as f32 - (count - 1) as f32 / 2.0, book);
                }
            }
        }
        sound_at(tick, if matches!(pattern, Pattern::Brood(_)) { "sounds/launch" } else { "sounds/boss_shot" }, from);
    }

    fn fire_volley(&mut self, sprite: &str, from: Vec2, aim: f32, volley: Volley, book: &Book) {
        let (_, speed) = self.pressure(book);
        for shot in volley.shots(aim) {
            let rotation = if sprite == NEEDLE { shot.angle - DOWN } else { 0.0 };
            self.space.spawn(Entity { rotation, ..Actor::Bullet.flying(sprite, from, shot.velocity * speed) });
        }
    }

    /// `side` is how hard it is thrown to the right.
    pub(super) fn launch_mite(&mut self, from: Vec2, side: f32, book: &Book) {
        let mite = self.spawn_alien(Kind::Mite, (from, Mood::Loose), from, book);
        self.space[mite].velocity = vec2(side * 1.2, 0.4);
    }
}
