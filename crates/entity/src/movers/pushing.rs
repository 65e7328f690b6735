//! Sliders that push crates, and crates that push the next.
//!
//! It is worked out before anything moves. A crate takes the strongest push on each of its sides, which does not depend
//! on the order, and adds that to its own move. The pusher then slides up to wherever the crate got.

use metagine_collision::{Response, Solver, Tag};
use metagine_core::Vec2;
use smallvec::SmallVec;

use super::{Movers, Setting};
use crate::Id;

#[derive(Clone, Copy, Debug, Default)]
struct Push {
    /// How far it is pushed forwards along each axis, and how far backwards.
    forwards: Vec2,
    backwards: Vec2,
    /// What is left of that once it has been carried by a crate that is pushed too.
    net: Vec2,
    /// The mover that it pushes along each axis by its own motion.
    targets: [Option<u32>; 2],
}

#[derive(Debug, Default)]
pub(super) struct Pushes {
    /// One for each mover, or none at all when nothing can be pushed.
    list: Vec<Push>,
    /// Movers that have yet to push along an axis, and how far they go.
    waiting: Vec<(u32, usize, f32)>,
}

impl Pushes {
    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    #[inline(always)]
    pub(super) fn on(&self, mover: u32) -> Vec2 {
        self.list.get(mover as usize).map_or(Vec2::ZERO, |push| push.net)
    }
}

impl Movers {
    pub(super) fn find_pushes<T>(&mut self, setting: &Setting<T>, solver: &mut Solver) {
        let is_pushable = |id: &Id| setting.world.get(*id).is_some_and(|entity| entity.pushable > 0.0);
        if !self.enlisted_solids.iter().any(is_pushable) {
            return;
        }
        self.pushes.list.resize(self.list.len(), Push::default());
        for (number, entry) in (0..).zip(&self.list) {
            if setting.world.get(entry.id).is_some_and(|entity| entity.response == Response::None) {
                let moves = (0..2).map(|axis| (number, axis, entry.motion[axis]));
                self.pushes.waiting.extend(moves.filter(|(_, _, motion)| *motion != 0.0 && motion.is_finite()));
            }
        }
        while let Some((number, axis, motion)) = self.pushes.waiting.pop() {
            self.push_ahead(number, axis, motion, setting, solver);
        }
        for number in 0..self.list.len() {
            let raw = |mover: usize| self.pushes.list[mover].forwards - self.pushes.list[mover].backwards;
            let ground = self.list[number].footing.and_then(|place| setting.world.footings[place as usize].ground?.id);
            let carried = ground.and_then(|id| self.number(id.slot)).map_or(0.0, |below| raw(below as usize).x);
            let mut net = raw(number);
            if net.x * carried > 0.0 {
                net.x = (net.x.abs() - carried.abs()).max(0.0).copysign(net.x);
            }
            self.pushes.list[number].net = net;
        }
    }

    /// The entity that a mover pushes.
    #[inline(always)]
    pub(super) fn pushed_by(&self, mover: u32) -> Option<Id> {
        let [across, down] = self.pushes.list.get(mover as usize)?.targets;
        Some(self.list[across.or(down)? as usize].id)
    }

    fn push_ahead<T>(&mut self, number: u32, axis: usize, motion: f32, setting: &Setting<T>, solver: &mut Solver) {
        let Some(mut mover) = self.mover(number, setting).filter(|mover| axis == 0 || mover.down == 0.0) else {
            return;
        };
        mover.motion[axis] = motion;
        let mut room = motion.abs();
        let mut crates = SmallVec::<(u32, f32, f32), 4>::new();
        let source = |area, nearby: &mut _| self.gather(setting.world, setting.assets, Some(number), area, nearby);
        solver.ahead(&mover, axis, &source, |tag, distance| match self.pushable(tag, axis, setting) {
            Some((target, most)) => crates.push((target, most, distance)),
            None => room = room.min(distance),
        });
        for (target, most, distance) in crates {
            let amount = (room - distance.max(0.0)).min(most);
            if amount <= 0.0 {
                continue;
            }
            if motion == self.list[number as usize].motion[axis] {
                self.pushes.list[number as usize].targets[axis].get_or_insert(target);
            }
            let push = &mut self.pushes.list[target as usize];
            let strongest = if motion > 0.0 { &mut push.forwards[axis] } else { &mut push.backwards[axis] };
            if amount > *strongest {
                *strongest = amount;
                self.pushes.waiting.push((target, axis, amount.copysign(motion)));
            }
        }
    }

    /// The mover that a tag names and the most that it can be pushed in this step, if it can be along `axis`.
    fn pushable<T>(&self, tag: Tag, axis: usize, setting: &Setting<T>) -> Option<(u32, f32)> {
        let Tag::Number(index) = tag else { return None };
        let target = self.number(index)?;
        let speed = setting.world.get(self.list[target as usize].id)?.pushable;
        let gives_way = speed > 0.0 && (axis == 0 || self.mover(target, setting)?.down == 0.0);
        gives_way.then_some((target, speed * setting.rules.time))
    }
}
