//! Following a mover through a tick in which the obstacles move too.
//!
//! It goes straight until it meets one. Each that it is against is then a wall that its velocity must keep out of.
//! When no velocity keeps out of them all, the weakest passes into it.

use arrayvec::ArrayVec;
use metagine_core::{Rect, Vec2};

use super::{Force, Ground, Moved, Response, SKIN, Tag, Trip, nearby::Near, probe::Stop};
use crate::{Body, Solidity};

/// The most times that a mover is turned aside in a tick. After that it waits for the next.
const MOST_CONTACTS: usize = 1024;
/// Walls that nearly face each other would squirt a mover out at any speed. Past this many times theirs, they crush it.
const MOST_LEVERAGE: f32 = 4.0;
/// A mover that bounces this often without getting anywhere is being squeezed, and stops bouncing.
const MOST_RATTLES: u32 = 16;

pub(super) struct Glide {
    /// How far the mover went.
    pub(super) motion: Vec2,
    /// What has become of its own motion for a whole tick.
    pub(super) own: Vec2,
    /// Whether another mover has pushed it.
    pub(super) is_jostled: bool,
}

#[derive(Clone, Copy)]
struct Wall {
    normal: Vec2,
    /// The least that the mover must go along the normal in a whole tick.
    speed: f32,
    near: Near,
}

impl Wall {
    fn new(stop: &Stop) -> Self {
        let speed = stop.normal.dot(stop.near.motion);
        let speed = if stop.near.force == Force::Yields { speed.min(0.0) } else { speed };
        Self { normal: stop.normal, speed, near: stop.near }
    }

    /// A one-way floor gives way first, and what stands still gives way last.
    fn firmness(&self) -> (bool, Force, bool) {
        (self.near.solidity == Solidity::Solid, self.near.force, self.speed <= 0.0)
    }

    fn is(&self, near: &Near) -> bool {
        self.near.tag == near.tag && self.near.bounds == near.bounds || near.tag == Tag::Fence && self.faces(near)
    }

    /// The box of a fence depends on what was gathered, but its inner face does not.
    fn faces(&self, near: &Near) -> bool {
        let face = |rect: Rect| rect.min.dot(self.normal).max(rect.max.dot(self.normal));
        self.near.tag == Tag::Fence && face(self.near.bounds) == face(near.bounds)
    }
}

impl Trip<'_> {
    /// Takes `start` through the tick, by its `own` motion and by what would `carry` it.
    #[inline(never)]
    pub(super) fn glide(&mut self, start: Rect, mut own: Vec2, carry: Vec2, moved: &mut Moved) -> Glide {
        let mut velocity = own + carry;
        let mut motion = Vec2::ZERO;
        let mut walls = ArrayVec::<Wall, 4>::new();
        let mut is_jostled = false;
        let mut rattles = 0;
        let mut last_bend = Vec2::ZERO;
        for _ in 0..MOST_CONTACTS {
            let left = self.lag;
            let is_wall = |near: &Near| walls.iter().any(|wall| wall.is(near));
            let Some(stop) = self.cast(start.moved(motion), velocity * left, is_wall) else {
                motion += velocity * left;
                break;
            };
            let taken = stop.distance * left;
            motion += velocity * taken;
            self.lag = left - taken;
            rattles += 1;
            if motion.distance(last_bend) > SKIN || taken * stop.near.motion.length() > SKIN {
                // It may have slid past the ends of those that it was against.
                walls.clear();
                rattles = 0;
                last_bend = motion;
                self.bend(1.0 - self.lag, motion);
            }
            let wall = Wall::new(&stop);
            if self.mover.response != Response::None {
                own = self.respond(own, carry, &wall, rattles < MOST_RATTLES);
            }
            let stays = (own + carry).dot(wall.normal) <= wall.speed + 1e-4;
            self.note(
                &stop,
                start.moved(motion),
                if last_bend == Vec2::ZERO && taken < 1e-3 { 0.0 } else { 1.0 - self.lag },
                stays,
            );
            if self.mover.response != Response::None {
                self.mark_side(&stop, stays, moved);
            }
            moved.forced |= stays && wall.speed > 0.0;
            is_jostled |= wall.speed > 0.0 && wall.near.force == Force::Pushes;
            if walls.try_push(wall).is_err() {
                break;
            }
            velocity = self.keep_out(own + carry, &mut walls);
        }
        Glide { motion, own, is_jostled }
    }

    /// The mover's own motion after it has met `wall`.
    fn respond(&self, own: Vec2, carry: Vec2, wall: &Wall, is_lively: bool) -> Vec2 {
        let mover = self.mover;
        let fence = mover.fence.filter(|_| wall.near.tag == Tag::Fence);
        let kept = match (fence.map(|fence| fence.bounces), mover.response) {
            (Some(false), _) => 0.0,
            (_, Response::Bounce(kept)) => kept.max(0.0),
            (Some(true), _) => 1.0,
            (None, _) => return Vec2::ZERO,
        };
        let kept = if is_lively { kept } else { 0.0 };
        let away = own.dot(wall.normal);
        // The velocity is that of the middle of the tick. Mirroring it as it is would gain or lose height by chance.
        let pull = (-mover.acceleration.dot(wall.normal) * mover.pace * mover.pace).max(0.0);
        // It keeps its speed off a paddle that draws back, but sinks with a lift that gravity holds it to.
        let wall_speed = wall.speed - carry.dot(wall.normal);
        let wall_speed = if pull > 0.0 { wall_speed } else { wall_speed.max(0.0) };
        let late = pull * (0.5 - self.lag);
        let rebound = |closing: f32| if kept * (closing + late) > pull { kept * (closing + late) + late } else { 0.0 };
        // What strikes it sends it off no faster than one blow would, however often that is repeated.
        let speed = if wall_speed > 0.0 {
            rebound(-away).max(wall_speed + rebound(wall_speed - away.max(0.0)))
        } else {
            wall_speed + rebound(wall_speed - away)
        };
        let own = own + wall.normal * (speed.max(away) - away);
        own.clamp_length_max(Body::MAX_MOTION)
    }

    fn mark_side(&self, stop: &Stop, stays: bool, moved: &mut Moved) {
        let is_ground = self.mover.is_ground(stop.normal);
        let axis = usize::from(stop.normal.y.abs() >= stop.normal.x.abs() || (is_ground && self.mover.down != 0.0));
        *moved.touching.facing(axis, stop.normal[axis] < 0.0) = true;
        if is_ground {
            moved.ground = stays.then_some(Ground { id: Some(stop.near.tag), normal: stop.normal });
        }
    }

    /// The velocity nearest to `wanted` that keeps out of `walls`, once those that leave none have been overruled.
    fn keep_out(&mut self, wanted: Vec2, walls: &mut ArrayVec<Wall, 4>) -> Vec2 {
        loop {
            if let Some(velocity) = nearest_outside(wanted, walls) {
                return velocity;
            }
            let Some(weakest) = (0..walls.len()).min_by_key(|&at| walls[at].firmness()) else { return wanted };
            if walls[weakest].near.motion == Vec2::ZERO && walls[weakest].near.force == Force::Drives {
                return Vec2::ZERO;
            }
            self.overruled.push(walls.remove(weakest).near.tag);
        }
    }
}

/// It is `wanted` itself, or lies along one wall, or is where two meet.
fn nearest_outside(wanted: Vec2, walls: &[Wall]) -> Option<Vec2> {
    let fastest = walls.iter().map(|wall| wall.speed.abs()).fold(0.0, f32::max);
    let limit = wanted.length() + MOST_LEVERAGE * fastest;
    let rounding = 1e-5 * (1.0 + limit);
    let along = walls.iter().map(|wall| wanted + wall.normal * (wall.speed - wall.normal.dot(wanted)));
    let pairs = walls.iter().enumerate().flat_map(|(at, a)| walls[..at].iter().map(move |b| (a, b)));
    let meeting =
        pairs.map(|(a, b)| (a.normal.perp() * b.speed - b.normal.perp() * a.speed) / a.normal.perp_dot(b.normal));
    let allowed = [wanted].into_iter().chain(along).chain(meeting).filter(|velocity| {
        velocity.length() <= limit + rounding
            && walls.iter().all(|wall| wall.normal.dot(*velocity) >= wall.speed - rounding)
    });
    allowed.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
}
