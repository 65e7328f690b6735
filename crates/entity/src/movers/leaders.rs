//! The movers that others depend on: those that are solid, and those that have children.
//!
//! Each is worked out from its start, among the others as they are known so far. When that changes where it ends, those
//! around it are worked out again. So a stack or a train comes out right whichever of them goes first, and the order,
//! which goes by their places, decides only who gets a gap that two are after.

use std::{collections::VecDeque, ops::Range};

use metagine_collision::{Bend, Moved, Mover, Tag, Touch};
use metagine_core::Vec2;

use super::{Movers, Setting, Trail};
use crate::World;

/// The most times that one is worked out in a step. Any that still overlap then are crushed.
const MOST_TRIES: u32 = 12;
/// The most pixels by which one is moved at the end, to be out of another.
const STEP_APART: f32 = 4.0;
/// A smaller change, in pixels, is not passed on.
const SETTLED: f32 = 1.0 / 1024.0;

#[derive(Clone, Debug, Default)]
struct Leader {
    mover: u32,
    /// Its place in the order.
    rank: u32,
    /// Among the `followers`.
    followers: Range<usize>,
    /// How much further it ends than was planned, and how much more motion it has on the way.
    further: Vec2,
    more_motion: Vec2,
    moved: Option<Moved>,
    /// In the trail.
    touches: Range<usize>,
    bends: Range<usize>,
    tries: u32,
    is_queued: bool,
    /// Whether it has let another go first.
    has_waited: bool,
}

#[derive(Clone, Copy, Debug)]
enum Follower {
    /// The leader's own solid, or one that is attached beneath it.
    Solid(usize),
    Mover(u32),
}

#[derive(Debug, Default)]
pub(super) struct Leaders {
    list: Vec<Leader>,
    followers: Vec<Follower>,
    /// Each with what it is sorted by.
    order: Vec<([u32; 8], u32)>,
    queue: VecDeque<u32>,
    affected: Vec<u32>,
}

impl Leaders {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.followers.clear();
    }

    pub(super) fn result<'a>(&self, number: u32, trail: &'a Trail) -> (Moved, &'a [Touch], &'a [Bend]) {
        let leader = &self.list[number as usize];
        let moved = leader.moved.expect("every leader is worked out at least once");
        (moved, &trail.touches[leader.touches.clone()], &trail.bends[leader.bends.clone()])
    }
}

impl<T> World<T> {
    pub(super) fn add_leader(&mut self, movers: &mut Movers, number: u32) {
        let first = movers.leaders.followers.len();
        let id = movers.list[number as usize].id;
        movers.list[number as usize].leader = Some(movers.leaders.list.len() as u32);
        movers.follow_with_solid(id.slot, number);
        self.descend(id, |_, child| {
            let Some(mover) = movers.number(child.slot) else {
                movers.follow_with_solid(child.slot, number);
                return true;
            };
            movers.list[mover as usize].anchor = Some(number);
            movers.leaders.followers.push(Follower::Mover(mover));
            false
        });
        let followers = first..movers.leaders.followers.len();
        movers.leaders.list.push(Leader { mover: number, followers, ..Leader::default() });
    }
}

impl Movers {
    /// How much further than planned a mover has ended, and how much more motion it had. Without one, neither.
    pub(super) fn lead(&self, mover: Option<u32>) -> [Vec2; 2] {
        let leader = mover.and_then(|mover| self.list[mover as usize].leader).map(|it| &self.leaders.list[it as usize]);
        leader.map_or([Vec2::ZERO; 2], |leader| [leader.further, leader.more_motion])
    }

    pub(super) fn settle_leaders<T>(&mut self, setting: &Setting<T>, trail: &mut Trail) {
        trail.touches.clear();
        trail.bends.clear();
        self.line_up(setting);
        while let Some(number) = self.leaders.queue.pop_front() {
            if self.leaders.list[number as usize].is_queued {
                self.work_out(number as usize, setting, trail);
            }
        }
        // Several that each made way for the next can end a little inside each other, and then step apart.
        let mut has_parted = false;
        for rank in 0..self.leaders.order.len() {
            has_parted |= self.check_room(self.leaders.order[rank].1 as usize, STEP_APART, setting, trail);
        }
        if has_parted {
            for number in 0..self.leaders.list.len() {
                self.check_room(number, 0.0, setting, trail);
            }
        }
    }

    /// Decides whether a leader is crushed, once it has tried to get out within `reach`. Says whether it has moved.
    fn check_room<T>(&mut self, number: usize, reach: f32, setting: &Setting<T>, trail: &mut Trail) -> bool {
        let Leader { mover: place, moved: Some(mut moved), ref followers, .. } = self.leaders.list[number] else {
            return false;
        };
        let Some(mover) = self.mover(place, setting).map(|mover| Mover { pos: moved.pos, ..mover }) else {
            return false;
        };
        let may_move =
            reach > 0.0 && !moved.forced && !mover.stuck && followers.len() == 1 && self.list[place as usize].is_solid;
        let source = |area, nearby: &mut _| self.gather(setting.world, setting.assets, Some(place), area, nearby);
        let out = trail
            .solver
            .way_out(&mover, if may_move { reach } else { 0.0 }, &source)
            .filter(|out| may_move || *out == Vec2::ZERO);
        moved.crushed = out.is_none() || moved.fitted != mover.extent;
        let out = out.unwrap_or_default();
        moved.pos += out;
        let leader = &mut self.leaders.list[number];
        leader.moved = Some(moved);
        if out != Vec2::ZERO {
            leader.further += out;
            leader.more_motion += out;
            self.pass_on(number, false, setting);
        }
        out != Vec2::ZERO
    }

    fn follow_with_solid(&mut self, index: u32, mover: u32) {
        if let Some(solid) = self.solids.number(index) {
            self.solids.list[solid].mover = Some(mover);
            self.leaders.followers.push(Follower::Solid(solid));
        }
    }

    /// Queues them all, with the lowest first, since what is above rests on that.
    fn line_up<T>(&mut self, setting: &Setting<T>) {
        self.leaders.order.clear();
        for number in 0..self.leaders.list.len() {
            let Some(mover) = self.mover(self.leaders.list[number].mover, setting) else { continue };
            let rect = mover.extent.moved(mover.pos);
            let height = if mover.down < 0.0 { rect.min.y } else { -rect.max.y };
            let Vec2 { x, y } = mover.motion;
            let key = [height, rect.min.x, rect.max.x, rect.min.y, x, y, mover.pos.x, mover.pos.y];
            self.leaders.order.push((key.map(sortable), number as u32));
        }
        self.leaders.order.sort_unstable();
        for (rank, &(_, number)) in (0..).zip(&self.leaders.order) {
            self.leaders.list[number as usize].rank = rank;
            self.leaders.list[number as usize].is_queued = true;
            self.leaders.queue.push_back(number);
        }
    }

    fn work_out<T>(&mut self, number: usize, setting: &Setting<T>, trail: &mut Trail) {
        let place = self.leaders.list[number].mover;
        let Some(mover) = self.mover(place, setting) else { return };
        let Some(slot) = &setting.world.slots[self.list[place as usize].id.index()] else { return };
        let [first_touch, first_bend] = [trail.touches.len(), trail.bends.len()];
        let outcome = self.solve(place, &mover, setting, trail);
        if let Some(ahead) = self.yet_to_move(&trail.touches[first_touch..]) {
            // Otherwise a long train would close up a gap at a time, and run out of tries.
            self.leaders.list[number].has_waited = true;
            self.leaders.queue.push_front(number as u32);
            self.leaders.queue.push_front(ahead);
            return;
        }
        let further = outcome.moved.pos - slot.entity.pos;
        let more_motion = outcome.motion - setting.routes.motion(slot);

        let leader = &mut self.leaders.list[number];
        let was_forced = leader.moved.is_some_and(|moved| moved.forced);
        let has_moved =
            !further.abs_diff_eq(leader.further, SETTLED) || !more_motion.abs_diff_eq(leader.more_motion, SETTLED);
        // Once it has had to give way, it does not take that back because the others have given way to it.
        let forced = was_forced || outcome.moved.forced;
        leader.moved = Some(Moved { forced, ..outcome.moved });
        leader.touches = first_touch..trail.touches.len();
        leader.bends = first_bend..trail.bends.len();
        leader.tries += 1;
        leader.is_queued = false;
        let is_new = further != leader.further || more_motion != leader.more_motion || forced != was_forced;
        if is_new && (further + more_motion).is_finite() {
            leader.further = further;
            leader.more_motion = more_motion;
            self.pass_on(number, has_moved || forced != was_forced, setting);
        }
    }

    /// A leader among `touches` that has been neither worked out nor put off.
    fn yet_to_move(&self, touches: &[Touch]) -> Option<u32> {
        let mut leaders = touches.iter().filter_map(|touch| {
            let Tag::Number(index) = touch.tag else { return None };
            self.list[self.solids.list[self.solids.number(index)?].mover? as usize].leader
        });
        leaders.find(|&leader| {
            self.leaders.list[leader as usize].tries == 0 && !self.leaders.list[leader as usize].has_waited
        })
    }

    /// Moves a leader's solids to where it now ends. If that `matters`, it queues the leaders that it may affect.
    fn pass_on<T>(&mut self, number: usize, matters: bool, setting: &Setting<T>) {
        let Leader { mover, further, more_motion, ref followers, moved, .. } = self.leaders.list[number];
        let mut affected = std::mem::take(&mut self.leaders.affected);
        for place in followers.clone() {
            match self.leaders.followers[place] {
                Follower::Mover(child) => affected.push(child),
                Follower::Solid(solid) => {
                    let before = self.solids.list[solid].path;
                    self.solids.shift(solid, further, more_motion, setting.world.torus());
                    self.solids.list[solid].is_forced = moved.is_some_and(|moved| moved.forced);
                    let around = before.union(self.solids.list[solid].path).grown(1.0);
                    let near = self.solids.near(around, setting.world.torus());
                    affected.extend(near.iter().filter_map(|&(other, _)| self.solids.list[other as usize].mover));
                }
            }
        }
        let leader = |mover: u32| self.list[mover as usize].leader;
        affected.sort_unstable_by_key(|&other| leader(other).map(|it| self.leaders.list[it as usize].rank));
        for other in affected.drain(..).filter(|&other| matters && other != mover).filter_map(leader) {
            let leader = &mut self.leaders.list[other as usize];
            if !leader.is_queued && leader.tries < MOST_TRIES {
                leader.is_queued = true;
                self.leaders.queue.push_back(other);
            }
        }
        self.leaders.affected = affected;
    }
}

/// Bits that sort as the numbers do.
fn sortable(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }
}
