//! How each entity has moved since the tick that was drawn before, for the pictures between the two.

use metagine_core::{Pose, Vec2, math};
use metagine_draw::Track;

use crate::{Entity, Id, World, slot::Slot};

/// The radians that anything can turn in a tick, beyond its spin, without that being a jump. It is under an eighth of a
/// turn, so that a sprite which faces one of eight ways does not swing between them.
const QUICKEST_TURN: f32 = 0.5;

/// How far up a chain velocities are added. Further down it, fast motion is known by being steady.
const MOST_PARENTS: usize = 16;

/// What was in one slot in one tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sighting {
    /// It is 0 for an empty slot.
    serial: u32,
    track: Track,
    rotation: f32,
    /// How far it is drawn turning in a tick.
    turn: f32,
}

impl Sighting {
    /// How the entity in its slot stood `lag` ticks ago, beside any `cut` of the camera.
    #[inline(always)]
    pub(crate) fn pose<T>(&self, id: Id, entity: &Entity<T>, lag: f32, cut: Option<Track>) -> Pose {
        if self.serial != id.serial.get() {
            return entity.pose();
        }
        let pos = entity.pos - self.track.motion_beside(cut) * lag;
        Pose { pos, scale: entity.scale, rotation: entity.rotation - self.turn * lag }
    }
}

impl<T> World<T> {
    /// Fills `now` with a sighting for each slot, given those of that many `ticks` before.
    pub(crate) fn sight_all(&self, before: &[Sighting], ticks: f32, now: &mut Vec<Sighting>) {
        now.clear();
        now.extend(self.slots.iter().enumerate().map(|(index, slot)| match slot {
            Some(slot) => self.sight(slot, before.get(index).filter(|it| it.serial == slot.serial.get()), ticks),
            None => Sighting::default(),
        }));
    }

    #[inline]
    fn sight(&self, slot: &Slot<T>, before: Option<&Sighting>, ticks: f32) -> Sighting {
        let Entity { pos, rotation, spin, .. } = slot.entity;
        let time = self.time_scale.max(1.0);
        let stride = Track::STRIDE + self.speed_of(slot) * time;
        // After a spawn or a teleport, only what the last step has added is motion.
        let stepped = pos - slot.from;
        let stepped = if stepped.abs().max_element() <= stride { stepped } else { Vec2::ZERO };
        let mut sighting = Sighting { serial: slot.serial.get(), track: Track::new(pos, stepped), rotation, turn: 0.0 };
        if let Some(before) = before {
            sighting.track = before.track.then(pos, self.between(before.track.pos, pos) / ticks, stride, stepped);
            if rotation != before.rotation {
                let turn = math::shortest(rotation - before.rotation) / ticks;
                sighting.turn = if turn.abs() <= QUICKEST_TURN + spin.abs() * time { turn } else { 0.0 };
            }
        }
        sighting
    }

    /// How fast its own velocity and those of its parents can take it along an axis.
    #[inline]
    fn speed_of(&self, slot: &Slot<T>) -> f32 {
        let parent = slot.extra.as_ref().and_then(|extra| extra.family.parent());
        let parents = std::iter::successors(parent, |&id| self.parent(id)).take(MOST_PARENTS);
        let speed = |entity: &Entity<T>| entity.velocity.abs().max_element();
        parents.fold(speed(&slot.entity), |sum, id| sum + speed(&self[id]))
    }
}
