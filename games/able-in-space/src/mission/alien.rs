//! Each alien is a small state machine. Its kind decides what it does when its turn comes in the formation.

use std::f32::consts::FRAC_PI_2;

use metagine::{entity::steer, prelude::*};

use super::{
    Mission,
    actor::{Actor, Kind},
    data::{Book, Entry},
    formation::Formation,
};
use crate::show::sound_at;

const ARRIVAL_TICKS: i32 = 130;
/// How long a diver warns, a sniper shows its aim, and a carrier stands open.
pub(super) const WARNING_TICKS: u32 = 45;
/// From here down nothing steers any more, so that it can be dodged.
const COMMITTED: f32 = 175.0;
/// For so long a player who has not yet fired is left in peace.
const GRACE_TICKS: u32 = 900;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Alien {
    pub kind: Kind,
    pub health: u32,
    /// Its place in the formation, before that sways.
    pub home: Vec2,
    pub mood: Mood,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mood {
    /// Until `ticks` is 0, it waits off the screen.
    Arriving {
        entry: Entry,
        ticks: i32,
    },
    Holding,
    /// It is about to act, at that place.
    Warning(Timer, Vec2),
    Diving,
    Returning,
    /// It has no place, and comes down the screen. A small one leaves at the bottom; others come round again.
    Loose,
}

impl Mission {
    pub(super) fn move_aliens(&mut self, formation: &Formation, tick: &mut Tick, book: &Book) {
        let mut ids = std::mem::take(&mut self.turns);
        ids.extend(self.space.iter().filter(|(_, it)| matches!(it.data, Actor::Alien(_))).map(|(id, _)| id));
        for id in ids.drain(..) {
            let Actor::Alien(alien) = self.space[id].data else { continue };
            let mood = self.think(id, alien, formation, tick, book);
            self.space[id].data = Actor::Alien(Alien { mood, ..alien });
        }
        self.turns = ids;
    }

    /// Sets an alien's velocity, and returns its next mood.
    fn think(&mut self, id: Id, alien: Alien, formation: &Formation, tick: &mut Tick, book: &Book) -> Mood {
        let ((pace, speed), species) = (self.pressure(book), book.aliens.of(alien.kind));
        let (prey, home, speed) = (self.prey(self.space[id].pos), alien.home + formation.shift, species.speed * speed);
        let at_peace = self.age < GRACE_TICKS && !self.pilots.iter().any(|pilot| pilot.has_fired);
        let it = &mut self.space[id];
        match alien.mood {
            Mood::Arriving { entry, ticks } => {
                let place = |ticks: i32| entry.at(home, Ease::Out.at(ticks as f32 / ARRIVAL_TICKS as f32));
                it.pos = if ticks <= 0 { place(0) } else { it.pos };
                it.velocity = place(ticks + 1) - it.pos;
                if ticks < ARRIVAL_TICKS { Mood::Arriving { entry, ticks: ticks + 1 } } else { Mood::Holding }
            }
            Mood::Holding if formation.routed && alien.kind <= Kind::Brute => Mood::Loose,
            Mood::Holding => {
                it.velocity = home - it.pos;
                let acts = !at_peace && tick.rng.chance(pace / species.every);
                if acts { self.begin_to_act(id, alien.kind, (prey, speed), tick) } else { Mood::Holding }
            }
            Mood::Warning(mut wait, at) => {
                it.velocity = home - it.pos;
                if wait.tick() {
                    self.act_out(id, alien.kind, (at, speed), tick, book)
                } else {
                    Mood::Warning(wait, at)
                }
            }
            Mood::Diving if it.pos.y > tick.screen.max.y + 12.0 => {
                (it.pos, it.velocity, it.rotation) = (home.with_y(-16.0), Vec2::ZERO, 0.0);
                it.play(species.sprite);
                Mood::Returning
            }
            Mood::Diving => {
                let wanted =
                    if it.pos.y < COMMITTED { prey - it.pos } else { it.velocity.with_y(it.velocity.y.max(1.0)) };
                it.steer(wanted.normalize_or(Vec2::Y) * speed, 0.07);
                it.rotation = it.velocity.to_angle() - FRAC_PI_2;
                Mood::Diving
            }
            Mood::Returning => {
                it.velocity = steer::seek(it.pos, home, 2.5);
                if it.pos.distance(home) <= 2.5 { Mood::Holding } else { Mood::Returning }
            }
            Mood::Loose => {
                let across = match alien.kind {
                    Kind::Mite if it.pos.y < COMMITTED => (prey.x - it.pos.x).clamp(-speed, speed),
                    Kind::Mite | Kind::Splinter => it.velocity.x,
                    _ => ((240.0 - it.pos.x) / 200.0) + 1.4 * math::sin(it.age as f32 * 0.04),
                };
                it.steer(vec2(across, if alien.kind > Kind::Brute { speed.min(1.4) } else { 0.9 }), 0.05);
                it.rotation = 0.0;
                if matches!(alien.kind, Kind::Mite | Kind::Splinter) {
                    it.edge = Edge::Despawn;
                } else if it.pos.y > tick.screen.max.y + 12.0 {
                    it.pos.y = -16.0;
                }
                Mood::Loose
            }
        }
    }

    fn begin_to_act(&mut self, id: Id, kind: Kind, (prey, speed): (Vec2, f32), tick: &mut Tick) -> Mood {
        let pos = self.space[id].pos;
        let (sprite, sound) = match kind {
            Kind::Diver => ("aliens/diver:warn", "sounds/dive_warning"),
            Kind::Sniper => ("aliens/sniper:aim", "sounds/aim"),
            Kind::Carrier => ("aliens/carrier:open", "sounds/launch"),
            _ => {
                let (sprite, spread): (_, &[f32]) = match kind {
                    Kind::Scout => ("shots/aimed", &[0.0]),
                    Kind::Drone => ("shots/zigzag", &[0.0]),
                    Kind::Brute => ("shots/drip", &[0.0]),
                    Kind::Warden => ("shots/orb", &[-0.3, 0.3]),
                    _ => ("shots/orb", &[-0.4, 0.0, 0.4]),
                };
                for &across in spread {
                    self.space.spawn(Actor::Bullet.flying(sprite, pos + vec2(0.0, 8.0), vec2(across, 1.0) * speed));
                }
                sound_at(tick, "sounds/alien_shot", pos);
                return Mood::Holding;
            }
        };
        self.space[id].play(sprite);
        sound_at(tick, sound, pos);
        Mood::Warning(Timer::once(WARNING_TICKS), prey)
    }

    /// Does what it has warned of.
    fn act_out(&mut self, id: Id, kind: Kind, (at, speed): (Vec2, f32), tick: &mut Tick, book: &Book) -> Mood {
        let it = &mut self.space[id];
        let (pos, aim) = (it.pos, (at - it.pos).normalize_or(Vec2::Y));
        it.play(if kind == Kind::Diver { "aliens/diver:dive".into() } else { book.aliens.of(kind).sprite });
        match kind {
            Kind::Diver => {
                it.velocity = vec2(-aim.x.signum() * 1.4, -0.6);
                sound_at(tick, "sounds/dive", pos);
                return Mood::Diving;
            }
            Kind::Sniper => {
                let needle = Actor::Bullet.flying("shots/needle", pos + aim * 8.0, aim * speed);
                self.space.spawn(Entity { rotation: aim.to_angle() - FRAC_PI_2, ..needle });
                sound_at(tick, "sounds/snipe", pos);
            }
            _ => [-1.0, 1.0].into_iter().for_each(|side| self.launch_mite(pos + vec2(0.0, 8.0), side, book)),
        }
        Mood::Holding
    }

    /// The line along which each sniper is about to fire.
    pub(super) fn draw_aims(&self, frame: &mut Frame) {
        for (_, it) in self.space.iter() {
            if let Actor::Alien(Alien { kind: Kind::Sniper, mood: Mood::Warning(wait, at), .. }) = it.data {
                let pos = frame.smooth(it.pos);
                let color = Color::hex(0xff3050).alpha(0.15 + 0.5 * wait.progress());
                frame.line(pos, pos + (at - pos) * 1.3, color).layer(-1);
            }
        }
    }
}
