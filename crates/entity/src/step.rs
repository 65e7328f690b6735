//! One tick of a world.
//!
//! A single pass moves each entity and notes the box around its path, so that a large world goes through the cache
//! once. The few that slide or have a parent depend on others, and are placed after it.

use metagine_collision::{Body, Counts, Layers, Pipeline, Solidity};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2, math::snap};

use crate::{Collider, Id, World, slot::Slot, solids::Solids, tween};

/// The memory that steps reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) pipeline: Pipeline,
    /// For each slot, the box around its path, and its layers.
    pub(crate) bounds: Vec<Rect>,
    pub(crate) layers: Vec<Layers>,
    later: Later,
}

/// A slot's entries in the workspace.
type Notes<'a> = (&'a mut Rect, &'a mut Layers);

/// What the pass over all entities leaves for afterwards.
#[derive(Debug, Default)]
struct Later {
    expired: Vec<Id>,
    sliders: Vec<Id>,
    /// Those that have children and no parent.
    heads: Vec<Id>,
    solids: Solids,
}

impl Workspace {
    fn note<T>(&mut self, index: usize, slot: &Slot<T>, assets: &Assets) {
        self.bounds[index] = slot.swept(slot.entity.extent(assets));
    }
}

impl<T> World<T> {
    /// Advances by one tick: ends lifetimes, runs tweens, moves and animates every entity, places children, and finds
    /// the [hits](Self::next_hit).
    pub fn step(&mut self, assets: &Assets) {
        let mut work = self.scratch.workspace.take().unwrap_or_default();
        self.scratch.places.touch_all();
        self.advance(&mut work, assets);
        while let Some(id) = work.later.expired.pop() {
            self.despawn(id);
        }
        for at in 0..work.later.sliders.len() {
            let id = work.later.sliders[at];
            if let Some(slot) = work.later.solids.slide(&mut self.slots, id, &self.tiles, self.area, assets) {
                work.note(id.index(), slot, assets);
            }
        }
        while let Some(head) = work.later.heads.pop() {
            self.place_descendants(head, |index, slot| work.note(index, slot, assets));
        }
        let pipeline = &mut work.pipeline;
        (pipeline.partition.area, pipeline.partition.depth) = (Some(self.area), self.depth);
        pipeline.stages = self.stages;
        pipeline.search(
            &work.bounds,
            &work.layers,
            #[inline(always)]
            |index| {
                let slot = self.slots[index].as_ref()?;
                Some(Body { from: slot.from, ..slot.entity.body(assets)? })
            },
        );
        self.contacts.update(pipeline, &self.slots);
        self.scratch.workspace = Some(work);
    }

    /// How many pairs were left after each stage of the last step's collision.
    pub fn counts(&self) -> Counts {
        self.scratch.workspace.as_ref().map_or(Counts::default(), |work| work.pipeline.counts())
    }

    fn advance(&mut self, work: &mut Workspace, assets: &Assets) {
        // As exact as the slots' own growth.
        work.bounds.reserve_exact(self.slots.capacity().saturating_sub(work.bounds.len()));
        work.layers.reserve_exact(self.slots.capacity().saturating_sub(work.layers.len()));
        work.bounds.resize(self.slots.len(), Rect::default());
        work.layers.resize(self.slots.len(), Layers::NONE);
        work.later.sliders.clear();
        work.later.solids.clear();
        advance_all(&mut self.slots, &mut work.bounds, &mut work.layers, &mut work.later, self.area, assets);
    }
}

#[inline(never)]
fn advance_all<T>(
    slots: &mut [Option<Slot<T>>],
    bounds: &mut [Rect],
    layers: &mut [Layers],
    later: &mut Later,
    area: Rect,
    assets: &Assets,
) {
    for (index, (slot, (bounds, layers))) in slots.iter_mut().zip(bounds.iter_mut().zip(layers)).enumerate() {
        match slot {
            None => *layers = Layers::NONE,
            Some(slot) if slot.is_simple() => slot.advance::<true>(index, (bounds, layers), later, area, assets),
            Some(slot) => slot.advance_apart(index, (bounds, layers), later, area, assets),
        }
    }
}

impl<T> Slot<T> {
    /// Whether it is an upright sprite that depends on no other entity, as most of a crowd are. The loop has a copy
    /// of [`advance`](Self::advance) for these, without the calls that would cost it its registers.
    #[inline(always)]
    fn is_simple(&self) -> bool {
        let entity = &self.entity;
        let alone = self.extra.is_none() && !entity.slides && entity.solidity == Solidity::Open;
        alone && entity.collider == Collider::Sprite && entity.spin.to_bits() == 0 && entity.pose().is_plain()
    }

    #[inline(never)]
    fn advance_apart(&mut self, index: usize, notes: Notes, later: &mut Later, area: Rect, assets: &Assets) {
        self.advance::<false>(index, notes, later, area, assets);
    }

    #[inline(always)]
    fn advance<const SIMPLE: bool>(
        &mut self,
        index: usize,
        (bounds, layers): Notes,
        later: &mut Later,
        area: Rect,
        assets: &Assets,
    ) {
        if self.ends(area, assets) {
            std::hint::cold_path();
            *layers = Layers::NONE;
            return later.expired.push(self.id(index));
        }
        let (id, entity) = (self.id(index), &mut self.entity);
        (entity.age, entity.flash) = (entity.age.wrapping_add(1), entity.flash.saturating_sub(1));
        entity.velocity += entity.acceleration;
        let mut path = [entity.pos; 2];
        if !SIMPLE {
            entity.rotation += entity.spin;
            if let Some(extra) = &mut self.extra {
                tween::advance(&mut extra.tweens, entity);
                later.heads.extend(extra.family.is_head().then_some(id));
            }
        }
        let extent = if SIMPLE { entity.plain_extent(assets) } else { entity.extent(assets) };
        if !SIMPLE && entity.slides {
            later.sliders.push(id);
        } else {
            entity.pos += entity.velocity;
            path = entity.meet_edge(path[0], extent, area, assets);
        }
        self.from = path[0];
        if !SIMPLE && entity.solidity != Solidity::Open {
            later.solids.add(id, extent.moved(entity.pos), entity.pos - self.from, entity.solidity);
        }
        (*layers, *bounds) = (entity.layers, if SIMPLE { in_pixels(path, extent) } else { self.swept(extent) });
    }

    /// Counts down its lifetime, and tells whether that is over or it has left the area.
    #[inline(always)]
    fn ends(&mut self, area: Rect, assets: &Assets) -> bool {
        if let Some(left) = &mut self.entity.lifetime {
            *left = left.saturating_sub(1);
            if *left == 0 {
                return true;
            }
        }
        self.has_left(area, assets)
    }

    /// The box around its path. It is empty when the entity can collide with nothing.
    fn swept(&self, extent: Rect) -> Rect {
        let (from, to) = (self.from, self.entity.pos);
        match self.entity.collider {
            _ if extent.is_empty() || !(to - from).element_sum().is_finite() => Rect::default(),
            Collider::Sprite | Collider::Mask(_) => in_pixels([from, to], extent),
            _ => Rect { min: from.min(to) + extent.min, max: from.max(to) + extent.max },
        }
    }
}

/// The box around a path of whole pixels.
#[inline(always)]
fn in_pixels([from, to]: [Vec2; 2], extent: Rect) -> Rect {
    Rect { min: snap(from.min(to)) + extent.min, max: snap(from.max(to)) + extent.max }
}
