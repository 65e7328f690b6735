//! What the steps of a script do to whoever runs it: an entity, or a member of a crowd.

use std::f64::consts::TAU;

use metagine_core::{Name, Vec2, math};

use super::{Due, Shot, Step, Volley, step::Aim};

/// What an actor can do to the rest of the game.
pub(crate) trait ScriptHost {
    /// The shortest way from one place to another, which may cross a joined edge.
    fn between(&self, from: Vec2, to: Vec2) -> Vec2;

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
    /// Its velocity before this tick, and whether any step has set another.
    last_velocity: Vec2,
    has_new_course: bool,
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
        Self {
            pos: pos + velocity * delay,
            velocity,
            heading,
            last_velocity: velocity,
            has_new_course: false,
            delay,
            travel: None,
        }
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

    pub(crate) fn has_new_course(&self) -> bool {
        self.has_new_course
    }

    /// Carries out a step that moves or fires. The others are left to the caller.
    pub(crate) fn perform<S>(&mut self, due: &Due<S>, host: &mut dyn ScriptHost) {
        let elapsed = due.elapsed;
        match *due.step {
            Step::MoveTo { ticks, .. } | Step::MoveAlong { ticks, .. } if elapsed == ticks => self.stop(),
            Step::MoveTo { pos, ticks, ease } => {
                let left = |elapsed: u32| 1.0 - ease.at(elapsed as f32 / ticks as f32);
                let way_left = host.between(self.pos, pos);
                let last_share = left(elapsed.saturating_sub(1)) - left(elapsed);
                let whole_way = self.whole_way(way_left, left(elapsed), last_share);
                self.add_travel(way_left - whole_way * left(elapsed + 1));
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
                let heading = self.angle(aim, self.pos, host) + due.turn();
                self.set_course(heading, self.velocity.length());
            }
            Step::Fire { kind, pattern, aim, turn, scatter, speed, faster, offset, radius } => {
                let muzzle = self.pos + offset;
                let mut angle = self.angle(aim, muzzle, host) + turn + due.turn();
                if scatter != 0.0 {
                    angle += host.scatter(scatter);
                }
                for shot in (Volley { faster, ..pattern.volley(speed) }).shots(angle) {
                    let pos = if radius == 0.0 { muzzle } else { muzzle + math::direction(shot.angle) * radius };
                    host.fire(kind, pos, shot);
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

    pub(crate) fn stop(&mut self) {
        self.velocity = Vec2::ZERO;
        self.has_new_course = true;
    }

    /// Nothing keeps where a `MoveTo` began. Its whole way follows from what is left of it, and also from the last
    /// tick's motion. Each counts by the square of its share, since an ease that overshoots has ticks with almost
    /// nothing left.
    fn whole_way(&self, way_left: Vec2, share_left: f32, last_share: f32) -> Vec2 {
        let weight = share_left * share_left + last_share * last_share;
        if weight > 0.0 { (way_left * share_left + self.last_velocity * last_share) / weight } else { Vec2::ZERO }
    }

    fn add_travel(&mut self, motion: Vec2) {
        *self.travel.get_or_insert_default() += motion;
    }

    fn set_course(&mut self, heading: f32, speed: f32) {
        self.has_new_course = true;
        self.heading = math::shortest(heading);
        self.velocity = math::direction(heading) * speed;
    }

    fn angle(&self, aim: Aim, from: Vec2, host: &mut dyn ScriptHost) -> f32 {
        match aim {
            Aim::Angle(angle) => angle,
            Aim::Ahead => self.heading,
            Aim::At(layers) => host.way_to(layers, from).map_or(Aim::DOWN, math::angle),
        }
    }
}
