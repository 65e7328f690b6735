//! What changes the velocities of a kind's members in each step.

use metagine_core::{
    Vec2,
    lanes::{BLOCK, ones, widest},
    math,
};

use super::{
    group::{Group, Points},
    kind::{Chase, Course, Kind},
    targets::{NOWHERE, Targets},
};
use crate::FlowField;

/// What drag leaves of a speed below this is nothing. Numbers that are very near to zero are slow to work with.
const AT_REST: f32 = 1e-4;

pub(super) struct Steering<'a> {
    pub(super) kind: &'a Kind,
    /// How much of a tick passes.
    pub(super) time: f32,
    /// What it homes in on or chases.
    pub(super) targets: &'a Targets,
    /// The way there round walls, with where a member's middle is from its position.
    pub(super) field: Option<(&'a FlowField, Vec2)>,
}

impl Steering<'_> {
    pub(super) fn is_needed(kind: &Kind) -> bool {
        kind.entity.acceleration != Vec2::ZERO || kind.chase.is_some() || Self::has_course(kind)
    }

    fn has_course(kind: &Kind) -> bool {
        kind.course != Course::STRAIGHT || kind.homing.is_some()
    }

    pub(super) fn steer(&self, group: &mut Group) {
        let has_course = Self::has_course(self.kind);
        let kept = if self.time == 1.0 {
            1.0 - self.kind.course.drag
        } else {
            math::pow(1.0 - self.kind.course.drag, self.time)
        };
        let gain = self.kind.entity.acceleration * self.time;
        widest(
            #[inline(always)]
            || {
                for block in 0..group.blocks() {
                    let alive = group.alive[block];
                    if alive == 0 {
                        continue;
                    }
                    let pos = &group.pos[block];
                    let mut velocity = group.velocity[block];
                    let mut headings = group.heading[block];
                    if let Some(chase) = &self.kind.chase {
                        self.chase(chase, pos, alive, &mut velocity);
                    }
                    for (lane, heading) in headings.iter_mut().enumerate() {
                        velocity.set(lane, velocity.get(lane) + gain);
                        *heading = math::heading(velocity.get(lane), *heading);
                    }
                    if has_course {
                        self.change_course(pos, alive, kept, &mut velocity, &mut headings);
                    }
                    group.velocity[block] = velocity;
                    group.heading[block] = headings;
                }
            },
        );
    }

    #[inline(always)]
    fn chase(&self, chase: &Chase, pos: &Points, alive: u32, velocity: &mut Points) {
        let (mut ways, distances) = self.targets.ways_from(pos, alive);
        if let Some((field, middle)) = self.field {
            for lane in ones(alive) {
                let from = pos.get(lane) + middle;
                if let Some(waypoint) = field.waypoint(from) {
                    ways.set(lane, waypoint - from);
                }
            }
        }
        let range = chase.range * chase.range;
        let agility = if chase.inertia > 1.0 { self.time / chase.inertia } else { 1.0 };
        // A step of several ticks must not carry it past where it is going.
        let share_of_way = 1.0 / self.time.max(1.0);
        for (lane, distance) in distances.into_iter().enumerate() {
            let speed = if distance <= range { chase.speed } else { 0.0 };
            let wanted = shortened(ways.get(lane) * share_of_way, speed);
            let change = wanted - velocity.get(lane);
            // A difference of more than its speed, as after a blow, fades by a share of itself.
            let size = length(change);
            let most = agility * if size > chase.speed { size } else { chase.speed };
            velocity.set(lane, velocity.get(lane) + shortened(change, most));
        }
    }

    /// Turns them, and changes their speeds. Drag leaves the share `kept` of those.
    #[inline(always)]
    fn change_course(&self, pos: &Points, alive: u32, kept: f32, velocity: &mut Points, headings: &mut [f32; BLOCK]) {
        let course = self.kind.course;
        if let Some(homing) = &self.kind.homing {
            let most = homing.turn.abs() * self.time;
            let (ways, distances) = self.targets.ways_from(pos, alive);
            for (lane, heading) in headings.iter_mut().enumerate() {
                let turn = within(math::shortest(math::angle(ways.get(lane)) - *heading), -most, most);
                *heading += if distances[lane] < NOWHERE { turn } else { 0.0 };
            }
        }
        for (lane, heading) in headings.iter_mut().enumerate() {
            let speed = length(velocity.get(lane)) * kept + course.thrust * self.time;
            let speed = within(
                if speed < AT_REST && course.thrust <= 0.0 { 0.0 } else { speed },
                course.least_speed,
                course.most_speed,
            );
            *heading = math::shortest(*heading + course.turn * self.time);
            velocity.set(lane, math::direction(*heading) * speed);
        }
    }
}

/// `vector`, no longer than `most`.
#[inline(always)]
pub(super) fn shortened(vector: Vec2, most: f32) -> Vec2 {
    let length = length(vector);
    vector * if length > most { most / length } else { 1.0 }
}

/// `Vec2::length` has libm's square root, which is a line of assembly that no loop can widen. The bits are the same.
#[inline(always)]
fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

/// Like `clamp`, without the test of its limits that would stop a loop from using vectors.
#[inline(always)]
fn within(value: f32, least: f32, most: f32) -> f32 {
    let raised = if value < least { least } else { value };
    if raised > most { most } else { raised }
}
