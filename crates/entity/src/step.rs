//! One tick of a world.
//!
//! A single pass moves each entity and notes the box around its path, so that a large world goes through the cache
//! once. The few that slide or have a parent depend on others, and are placed after it.

use metagine_collision::{Body, Counts, Layers, Pipeline, Solidity};
use metagine_content::Assets;
use metagine_core::{Rect, math::snap};

use crate::{Collider, Id, World, slot::Slot, solids::Solids, tween};

/// The memory that steps reuse.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) pipeline: Pipeline,
    /// For each slot, the box around its path, and its layers.
    pub(crate) bounds: Vec<Rect>,
    pub(crate) layers: Vec<Layers>,
    expired: Vec<Id>,
    sliders: Vec<Id>,
    /// Those that have children and no parent.
    heads: Vec<Id>,
    solids: Solids,
}

impl Workspace {
    fn note<T>(&mut self, index: usize, slot: &Slot<T>, assets: &Assets) {
        self.bounds[index] = swept(slot, slot.entity.extent(assets));
    }
}

impl<T> World<T> {
    /// Advances by one tick: ends lifetimes, runs tweens, moves and animates every entity, places children, and finds
    /// the [hits](Self::next_hit).
    pub fn step(&mut self, assets: &Assets) {
        let mut work = self.scratch.workspace.take().unwrap_or_default();
        self.scratch.places.touch_all();
        self.advance(&mut work, assets);
        while let Some(id) = work.expired.pop() {
            self.despawn(id);
        }
        for at in 0..work.sliders.len() {
            let id = work.sliders[at];
            if let Some(slot) = work.solids.slide(&mut self.slots, id, &self.tiles, self.area, assets) {
                work.note(id.index(), slot, assets);
            }
        }
        while let Some(head) = work.heads.pop() {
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
                // Only a frame of an animation can be blank when the box around all of them is not.
                let body = slot.entity.body(assets).filter(|body| !body.shape.is_blank())?;
                Some(Body { from: slot.from, ..body })
            },
        );
        self.contacts.update(pipeline, &self.slots);
        self.scratch.workspace = Some(work);
    }

    /// How many pairs were left after each stage of the last step's collision.
    pub fn counts(&self) -> Counts {
        self.scratch.workspace.as_ref().map_or(Counts::default(), |work| work.pipeline.counts())
    }

    #[inline(never)]
    fn advance(&mut self, work: &mut Workspace, assets: &Assets) {
        // As exact as the slots' own growth.
        work.bounds.reserve_exact(self.slots.capacity().saturating_sub(work.bounds.len()));
        work.layers.reserve_exact(self.slots.capacity().saturating_sub(work.layers.len()));
        work.bounds.resize(self.slots.len(), Rect::default());
        work.layers.resize(self.slots.len(), Layers::NONE);
        work.sliders.clear();
        work.solids.clear();
        let area = self.area;
        let notes = work.bounds.iter_mut().zip(&mut work.layers);
        for (index, (slot, (bounds, layers))) in self.slots.iter_mut().zip(notes).enumerate() {
            let Some(slot) = slot else {
                *layers = Layers::NONE;
                continue;
            };
            let (id, entity) = (slot.id(index), &mut slot.entity);
            if let Some(left) = &mut entity.lifetime {
                *left = left.saturating_sub(1);
            }
            if entity.lifetime == Some(0) || entity.has_left(area, assets) {
                *layers = Layers::NONE;
                work.expired.push(id);
                continue;
            }
            (entity.age, entity.flash) = (entity.age.wrapping_add(1), entity.flash.saturating_sub(1));
            entity.velocity += entity.acceleration;
            entity.rotation += entity.spin;
            slot.from = entity.pos;
            if let Some(extra) = &mut slot.extra {
                tween::advance(&mut extra.tweens, entity);
                if extra.family.is_head() {
                    work.heads.push(id);
                }
            }
            let extent = entity.extent(assets);
            if entity.slides {
                work.sliders.push(id);
            } else {
                entity.pos += entity.velocity;
                entity.meet_edge(&mut slot.from, extent, area, assets);
            }
            if entity.solidity != Solidity::Open {
                work.solids.add(id, extent.moved(entity.pos), entity.pos - slot.from, entity.solidity);
            }
            (*layers, *bounds) = (entity.layers, swept(slot, extent));
        }
    }
}

/// The box around an entity's path. It is empty when the entity can collide with nothing.
#[inline(always)]
fn swept<T>(slot: &Slot<T>, extent: Rect) -> Rect {
    let (from, to) = (slot.from, slot.entity.pos);
    if extent.is_empty() || !(to - from).element_sum().is_finite() {
        return Rect::default();
    }
    let (mut min, mut max) = (from.min(to), from.max(to));
    if matches!(slot.entity.collider, Collider::Sprite | Collider::Mask(_)) {
        (min, max) = (snap(min), snap(max));
    }
    Rect { min: min + extent.min, max: max + extent.max }
}
