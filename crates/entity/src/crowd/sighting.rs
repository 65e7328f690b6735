//! How the members of a group have moved since the tick that was drawn before, for the pictures between the two.

use metagine_collision::Torus;
use metagine_core::{
    Vec2,
    lanes::{BLOCK, widest},
};
use metagine_draw::Track;

use super::group::{Group, Points};

/// A group in one tick.
#[derive(Default)]
pub(super) struct Sighting {
    serials: Vec<u32>,
    pos: Vec<Points>,
    /// For each member, the way along which it is drawn back from its place.
    pub(super) motion: Vec<Points>,
}

/// What has passed between two sightings.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) ticks: f32,
    /// How much of a tick the last step made.
    pub(super) time: f32,
    pub(super) clock: u32,
    pub(super) torus: Torus,
}

impl Sighting {
    /// Becomes that of `group`, which was as `before`.
    pub(super) fn take(&mut self, group: &Group, before: &Self, passage: Passage) {
        self.serials.clear();
        self.serials.extend_from_slice(&group.serial.as_flattened()[..group.places_used()]);
        self.pos.clone_from(&group.pos);
        self.motion.clear();
        // The first place in `before` that may hold one of those that are still to come.
        let mut next = 0;
        widest(
            #[inline(always)]
            || {
                for block in 0..group.blocks() {
                    let from = before.places_of(group, block, &mut next, passage);
                    self.motion.push(motion(&from, group, block, passage));
                }
            },
        );
    }

    /// Where the members of a block of `group` were.
    #[inline(always)]
    fn places_of(&self, group: &Group, block: usize, next: &mut usize, passage: Passage) -> Points {
        let serials = &group.serial[block];
        if self.serials.get(block * BLOCK..(block + 1) * BLOCK) == Some(serials) {
            *next = (block + 1) * BLOCK;
            return self.pos[block];
        }
        // The group has been compacted or added to, which keeps the order of the serials.
        Points::from_fn(|lane| {
            if group.alive[block] & 1 << lane == 0 {
                return group.pos[block].get(lane);
            }
            while self.serials.get(*next).is_some_and(|other| other.wrapping_sub(serials[lane]).cast_signed() < 0) {
                *next += 1;
            }
            if self.serials.get(*next) == Some(&serials[lane]) {
                return self.pos[*next / BLOCK].get(*next % BLOCK);
            }
            let has_flown = group.born[block][lane] != passage.clock;
            let time = if has_flown { passage.time * passage.ticks } else { 0.0 };
            group.pos[block].get(lane) - group.velocity[block].get(lane) * time
        })
    }
}

/// How far each of a block has come `from` there in a tick, unless it has jumped.
#[inline(always)]
fn motion(from: &Points, group: &Group, block: usize, passage: Passage) -> Points {
    let pos = &group.pos[block];
    let mut ways = Points::from_fn(|lane| pos.get(lane) - from.get(lane));
    if passage.torus.axes().any() {
        ways = Points::from_fn(|lane| passage.torus.between(from.get(lane), pos.get(lane)));
    }
    let time = passage.time.max(1.0);
    Points::from_fn(|lane| {
        let step = ways.get(lane) / passage.ticks;
        // The sum is at least its speed, so it holds whichever way it has turned since.
        let stride = Track::STRIDE + group.velocity[block].get(lane).abs().element_sum() * time;
        if step.abs().cmple(Vec2::splat(stride)).all() { step } else { Vec2::ZERO }
    })
}
