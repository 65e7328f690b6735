//! What the steps of a script do to whoever runs it: an entity, or a member of a crowd.

use std::f64::consts::TAU;

use metagine_core::{Name, Vec2, math};

use super::{Due, Shot, Step, Volley, step::Aim};
use crate::Ease;

/// The least share of its way that a `MoveTo` leaves until its end. With none left, an ease that overshoots could not
/// tell how long the way was.
const LEAST_LEFT: f32 = 2e-4;

/// What an actor can do to the rest of the game.
pub(crate) trait Stage {
    /// The way from `from` to the nearest thing on `layers`.
    fn way_to(&mut self, layers: u32, from: Vec2) -> Option<Vec2>;

    fn fire(&mut self, kind: Name, pos: Vec2, shot: Shot);

    /// An angle by chance, of up to `most` either way.
    fn scatter(&mut self, most: f32) -> f32;
}

/// Whoever runs a script, during one tick of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pos: Vec2,
    velocity: Vec2,
    heading: f32,
    /// How long after the start of the world's step this tick begins.
    delay: f32,
    /// The sum of the moves that are under way, if any are.
    travel: Option<Vec2>,
}

impl<S> Due<'_, S> {
    fn turn(&self) -> f32 {
        (self.turn % TAU) as f32
    }

    /// Whether it is a move that is under way. Such a step changes nothing until the tick [ends](Actor::finish).
    pub(crate) fn is_travel(&self) -> bool {
        matches!(self.step, Step::MoveTo { ticks, .. } | Step::MoveAlong { ticks, .. } if self.elapsed < *ticks)
    }
}

impl Actor {
    /// One that is at `pos` as the world's step begins.
    pub(crate) fn new(pos: Vec2, velocity: Vec2, heading: f32, delay: f32) -> Self {
        Self { pos: pos + velocity * delay, velocity, heading, delay, travel: None }
    }

    /// Where it has to start the world's step, so that its present velocity is right from this tick on.
    pub(crate) fn start(&self) -> Vec2 {
        self.pos - self.velocity * self.delay
    }

    pub(crate) fn velocity(&self) -> Vec2 {
        self.velocity
    }

    pub(crate) fn heading(&self) -> f32 {
        self.heading
    }

    /// Carries out a step that moves or fires. The others are left to the caller.
    pub(crate) fn perform<S>(&mut self, due: &Due<S>, stage: &mut dyn Stage) {
        let elapsed = due.elapsed;
        match *due.step {
            Step::MoveTo { ticks, .. } | Step::MoveAlong { ticks, .. } if elapsed == ticks => {
                self.velocity = Vec2::ZERO
            }
            Step::MoveTo { pos, ticks, ease } => {
                let share_left = left_of_way(ease, elapsed + 1, ticks) / left_of_way(ease, elapsed, ticks);
                self.add_travel((pos - self.pos) * (1.0 - share_left));
            }
            Step::MoveAlong { ref points, ticks, ease } => {
                let place = |elapsed: u32| points.at(ease.at(elapsed as f32 / ticks as f32));
                self.add_travel(place(elapsed + 1) - place(elapsed));
            }
            Step::Speed { to, ticks } if elapsed < ticks.max(1) => {
                let speed = self.velocity.length();
                let ticks_left = ticks.max(1) - elapsed;
                self.set_course(self.heading, to - (to - speed) * (ticks_left - 1) as f32 / ticks_left as f32);
            }
            Step::Turn { by, ticks } if elapsed < ticks.max(1) => {
                self.set_course(self.heading + by / ticks.max(1) as f32, self.velocity.length());
            }
            Step::Face(aim) => {
                let heading = self.angle(aim, self.pos, stage) + due.turn();
                self.set_course(heading, self.velocity.length());
            }
            Step::Fire { kind, pattern, aim, turn, scatter, speed, faster, offset, radius } => {
                let muzzle = self.pos + offset;
                let mut angle = self.angle(aim, muzzle, stage) + turn + due.turn();
                if scatter != 0.0 {
                    angle += stage.scatter(scatter);
                }
                for shot in (Volley { faster, ..pattern.volley(speed) }).shots(angle) {
                    let pos = if radius == 0.0 { muzzle } else { muzzle + math::direction(shot.angle) * radius };
                    stage.fire(kind, pos, shot);
                }
            }
            _ => {}
        }
    }

    /// Ends the tick, and says whether any move is under way.
    pub(crate) fn finish(&mut self) -> bool {
        let Some(travel) = self.travel.take() else { return false };
        self.velocity = travel;
        if travel != Vec2::ZERO {
            self.heading = math::angle(travel);
        }
        true
    }

    fn add_travel(&mut self, motion: Vec2) {
        *self.travel.get_or_insert_default() += motion;
    }

    fn set_course(&mut self, heading: f32, speed: f32) {
        self.heading = math::shortest(heading);
        self.velocity = math::direction(heading) * speed;
    }

    fn angle(&self, aim: Aim, from: Vec2, stage: &mut dyn Stage) -> f32 {
        match aim {
            Aim::Angle(angle) => angle,
            Aim::Ahead => self.heading,
            Aim::At(layers) => stage.way_to(layers, from).map_or(Aim::DOWN, math::angle),
        }
    }
}

fn left_of_way(ease: Ease, elapsed: u32, ticks: u32) -> f32 {
    let left = 1.0 - ease.at(elapsed as f32 / ticks as f32);
    if left.abs() < LEAST_LEFT && elapsed < ticks { LEAST_LEFT } else { left }
}
