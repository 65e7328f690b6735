//! One tick of a world.
//!
//! A single pass moves each entity and notes the box around its path, so that a large world goes through the cache
//! once. The few that depend on something else follow it, in this order:
//!
//! 1. Children are placed on their parents. All that nothing can stop has now moved.
//! 2. Those that solids stop, the [movers](crate::movers), make their way among them.
//! 3. The children of movers are placed again.

use metagine_collision::{Bend, Counts, Layers, Pipeline, Response, Solidity, Torus};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2, math::snap_both};

use crate::{
    Collider, Crowd, Id, MemberData, World, clock::Pace, edge::Bends, entity::at_most, movers::Movers, routes::Routes,
    search::Search, slot::Slot, tween,
};

/// The memory that steps reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) pipeline: Pipeline,
    /// For each slot, the box around its path, and its layers. The [`Search`] adds more.
    pub(crate) bounds: Vec<Rect>,
    pub(crate) layers: Vec<Layers>,
    pub(crate) search: Search,
    pub(crate) later: Later,
}

/// A slot's entries in the workspace.
type Notes<'a> = (&'a mut Rect, &'a mut Layers);

/// What the pass over all entities leaves for afterwards.
#[derive(Debug, Default)]
pub(crate) struct Later {
    expired: Vec<Id>,
    /// Those that have children and no parent.
    heads: Vec<Id>,
    /// Whether any child goes by its parent's frame.
    pub(crate) shares_frames: bool,
    pub(crate) movers: Movers,
    pub(crate) routes: Routes,
}

/// What is the same for every entity in a step.
struct Setting<'a> {
    assets: &'a Assets,
    limits: Rect,
    torus: Torus,
    pace: Pace,
    /// Whether hits go by pixels, so that a box need hold no more than those.
    is_exact: bool,
}

impl<T> World<T> {
    /// Advances by one tick: ends lifetimes, runs tweens, moves and animates every entity, places children, and finds
    /// the [hits](Self::next_hit).
    pub fn step(&mut self, assets: &Assets) {
        self.step_and(assets, |_, _, _| {});
    }

    /// Like [`step`](Self::step), and in place of it: advances a crowd with the world, and finds
    /// [its hits](Crowd::next_hit) as well.
    pub fn step_with<M: MemberData>(&mut self, crowd: &mut Crowd<M>, assets: &Assets) {
        crowd.forget_events();
        self.step_and(assets, |world, work, pace| crowd.step(world, work, pace, assets));
    }

    /// How many pairs were left after each stage of the last step's collision.
    pub fn counts(&self) -> Counts {
        self.scratch.counts.unwrap_or_default()
    }

    /// If any time passes, `more` is called while the paths of the entities are known.
    #[inline]
    fn step_and(&mut self, assets: &Assets, more: impl FnOnce(&Self, &mut Workspace, Pace)) {
        let Some(pace) = self.tick_clock() else { return self.contacts.pause() };
        let mut work = self.scratch.workspace.take();
        self.move_and_collide(&mut work, assets, pace);
        more(self, &mut work, pace);
        self.wrap_around();
        self.scratch.counts = Some(work.pipeline.counts());
        self.scratch.workspace.put_back(work);
    }

    fn move_and_collide(&mut self, work: &mut Workspace, assets: &Assets, pace: Pace) {
        self.scratch.places.touch_all();
        let is_exact = self.stages.sat && self.stages.masks;
        self.advance(work, &Setting { assets, limits: self.limits(), torus: self.torus(), pace, is_exact });
        while let Some(id) = work.later.expired.pop() {
            self.despawn(id);
        }
        self.place_children(work, assets, false);
        if self.move_among_solids(work, assets, pace) {
            self.place_children(work, assets, true);
        }
        work.later.routes.sweep_turns(&self.slots, &mut work.bounds, assets);
        self.find_hits(work, assets);
    }

    fn advance(&mut self, work: &mut Workspace, setting: &Setting) {
        // As exact as the slots' own growth.
        work.bounds.reserve_exact(self.slots.capacity().saturating_sub(work.bounds.len()));
        work.layers.reserve_exact(self.slots.capacity().saturating_sub(work.layers.len()));
        work.bounds.resize(self.slots.len(), Rect::default());
        work.layers.resize(self.slots.len(), Layers::NONE);
        work.later.heads.clear();
        work.later.shares_frames = false;
        work.later.movers.clear();
        work.later.routes.clear();
        advance_all(&mut self.slots, &mut work.bounds, &mut work.layers, &mut work.later, setting);
    }

    /// Once the movers `have_moved`, those among the children stay where they are.
    fn place_children(&mut self, work: &mut Workspace, assets: &Assets, have_moved: bool) {
        for &head in &work.later.heads {
            self.descend(head, |world, id| {
                if have_moved && world[id].is_mover() {
                    world.leave_in_place(id);
                } else {
                    world.place(id, &mut work.later.routes);
                }
                if let Some(slot) = &world.slots[id.index()] {
                    work.bounds[id.index()] = slot.swept(slot.entity.extent(assets), work.later.routes.bends(slot));
                }
                true
            });
        }
    }
}

#[inline(never)]
fn advance_all<T>(
    slots: &mut [Option<Slot<T>>],
    bounds: &mut [Rect],
    layers: &mut [Layers],
    later: &mut Later,
    setting: &Setting,
) {
    let is_steady = setting.pace == Pace::STEADY;
    for (index, (slot, notes)) in slots.iter_mut().zip(bounds.iter_mut().zip(layers)).enumerate() {
        match slot {
            None => *notes.1 = Layers::NONE,
            Some(slot) if is_steady && slot.is_simple() => slot.advance::<true>(index, notes, later, setting),
            Some(slot) => slot.advance_apart(index, notes, later, setting),
        }
    }
}

impl<T> Slot<T> {
    /// Whether it only flies, and depends on no other entity, as most do. The loop has a copy of
    /// [`advance`](Self::advance) for these, without the calls that would cost it its registers.
    #[inline(always)]
    fn is_simple(&self) -> bool {
        let entity = &self.entity;
        // One branch for them all.
        let is_special = self.extra.is_some()
            | entity.slides
            | (entity.solidity != Solidity::Open)
            | !matches!(entity.response, Response::None)
            | (entity.spin.to_bits() | entity.pushable.to_bits() != 0);
        !is_special
    }

    #[inline(never)]
    fn advance_apart(&mut self, index: usize, notes: Notes, later: &mut Later, setting: &Setting) {
        self.advance::<false>(index, notes, later, setting);
    }

    #[inline(always)]
    fn advance<const SIMPLE: bool>(
        &mut self,
        index: usize,
        (bounds, layers): Notes,
        later: &mut Later,
        setting: &Setting,
    ) {
        let Setting { assets, limits, .. } = *setting;
        let pace = if SIMPLE { Pace::STEADY } else { setting.pace };
        let id = self.id(index);
        if self.ends(pace.ticks, limits, assets) {
            std::hint::cold_path();
            *layers = Layers::NONE;
            return later.expired.push(id);
        }
        let entity = &mut self.entity;
        entity.age = entity.age.wrapping_add(pace.ticks);
        entity.flash = entity.flash.saturating_sub(pace.ticks as u8);
        entity.velocity += entity.acceleration * pace.time;
        *layers = entity.layers;
        let from = entity.pos;
        self.from = from;
        self.route = 0;
        let motion = if SIMPLE { entity.velocity } else { self.turn_and_tween(index, later, setting) };
        if !SIMPLE && later.movers.enlist(id, &self.entity, motion) {
            return;
        }
        let entity = &mut self.entity;
        entity.pos = from + motion;
        let is_at_edge;
        if matches!(entity.collider, Collider::Sprite) && entity.pose().is_plain() {
            let extent = entity.plain_extent(assets);
            is_at_edge = entity.is_at_edge(extent, limits);
            *bounds = if SIMPLE { in_pixels([from, from + motion], extent) } else { self.swept(extent, &[]) };
        } else {
            let rough = if setting.is_exact { entity.rough_extent(assets) } else { None };
            let extent = rough.unwrap_or_else(
                #[inline(always)]
                || entity.extent(assets),
            );
            is_at_edge = entity.is_held_by_edge()
                && entity.is_at_edge(if rough.is_some() { at_most(extent) } else { extent }, limits);
            *bounds = self.swept(extent, &[]);
        }
        if is_at_edge {
            self.meet_edge(index, bounds, &mut later.routes, setting);
        }
    }

    #[cold]
    #[inline(never)]
    fn meet_edge(&mut self, index: usize, bounds: &mut Rect, routes: &mut Routes, setting: &Setting) {
        let extent = self.entity.extent(setting.assets);
        if !self.entity.is_at_edge(extent, setting.limits) {
            return;
        }
        let mut bends = Bends::new();
        self.entity.meet_edge(self.from, extent, setting.limits, setting.assets, &mut bends);
        routes.set(index, self, routes.turn(self), &bends);
        *bounds = self.swept(extent, &bends);
    }

    /// Returns how far it sets out to move.
    #[inline(always)]
    fn turn_and_tween(&mut self, index: usize, later: &mut Later, setting: &Setting) -> Vec2 {
        let id = self.id(index);
        let entity = &mut self.entity;
        let pace = &setting.pace;
        let mut motion = pace.motion(entity.velocity, entity.acceleration);
        let mut turn = entity.spin * pace.time;
        entity.rotation += turn;
        if let Some(extra) = &mut self.extra {
            let spun = entity.rotation;
            motion = tween::advance(&mut extra.tweens, entity, pace, setting.torus).unwrap_or(motion);
            turn += entity.rotation - spun;
            if let Some(link) = &mut extra.family.link {
                link.own_motion = if entity.is_mover() { Vec2::ZERO } else { motion };
                link.own_turn = turn;
                later.shares_frames |= link.shares_frame;
            } else if extra.family.is_head() {
                later.heads.push(id);
            }
        }
        if turn != 0.0 {
            later.routes.set(index, self, turn, &[]);
        }
        motion
    }

    /// Counts down its lifetime, and tells whether that is over or it has left the area.
    #[inline(always)]
    fn ends(&mut self, ticks: u32, area: Rect, assets: &Assets) -> bool {
        if let Some(left) = &mut self.entity.lifetime {
            *left = left.saturating_sub(ticks);
            if *left == 0 {
                return true;
            }
        }
        self.has_left(area, assets)
    }

    /// The box around its path. It is empty when the entity can collide with nothing.
    #[inline(always)]
    pub(crate) fn swept(&self, extent: Rect, bends: &[Bend]) -> Rect {
        let (from, to) = (self.from, self.entity.pos);
        let ends = Rect { min: from.min(to), max: from.max(to) };
        let path = bends.iter().fold(ends, |path, bend| path.union(Rect { min: bend.pos, max: bend.pos }));
        if extent.is_empty() || !(to - from).element_sum().is_finite() {
            Rect::default()
        } else if self.entity.collider.is_pixels() {
            in_pixels([path.min, path.max], extent)
        } else {
            Rect { min: path.min + extent.min, max: path.max + extent.max }
        }
    }
}

/// The box around a path of whole pixels.
#[inline(always)]
fn in_pixels([from, to]: [Vec2; 2], extent: Rect) -> Rect {
    let [min, max] = snap_both([from.min(to), from.max(to)]);
    Rect { min: min + extent.min, max: max + extent.max }
}
