//! Move-and-slide among a world's tiles and solid entities, which may be moving themselves.

use metagine_collision::{Body, Index, Shape, Slide, Solidity, Tiles, slide};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2};

use crate::{
    Id,
    slot::{Slot, living, living_mut},
};

/// Boxes this close count as touching.
const NEAR: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
struct Solid {
    id: Id,
    /// Where it is now, and how it has moved in this step.
    rect: Rect,
    motion: Vec2,
    solidity: Solidity,
}

/// The solid entities of one step, in the order of their slots.
#[derive(Debug, Default)]
pub(crate) struct Solids {
    list: Vec<Solid>,
    /// The box around the path of each.
    paths: Vec<Body<'static>>,
    index: Index,
}

impl Solid {
    fn path(&self) -> Body<'static> {
        Body::new(Shape::Box(self.rect.union(self.rect.moved(-self.motion))), Vec2::ZERO)
    }

    /// How its motion moves a box that was at `rect` before it: it carries one that stood on it, and pushes one that
    /// was in its way.
    fn shove(&self, rect: Rect, rising: bool) -> Vec2 {
        let before = self.rect.moved(-self.motion);
        let (ahead, behind) = (rect.min - before.max, before.min - rect.max);
        let in_line = ahead.max(behind).cmplt(Vec2::splat(-NEAR));
        if in_line.x && behind.y.abs() <= NEAR {
            return if rising { Vec2::Y * self.motion.y.min(0.0) } else { self.motion };
        }
        let forwards = Vec2::select(ahead.cmpge(Vec2::splat(-NEAR)), (self.motion - ahead).max(Vec2::ZERO), Vec2::ZERO);
        let back = Vec2::select(behind.cmpge(Vec2::splat(-NEAR)), (self.motion + behind).min(Vec2::ZERO), Vec2::ZERO);
        let push = if self.solidity == Solidity::Solid { forwards + back } else { Vec2::Y * back.y };
        push * Vec2::new(in_line.y.into(), in_line.x.into())
    }
}

impl Solids {
    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.paths.clear();
        self.index.clear();
    }

    pub(crate) fn add(&mut self, id: Id, rect: Rect, motion: Vec2, solidity: Solidity) {
        let solid = Solid { id, rect, motion, solidity };
        self.index.set(self.list.len(), Some(&solid.path()));
        self.paths.push(solid.path());
        self.list.push(solid);
    }

    /// Moves one entity by its velocity, and by whatever carries or pushes it.
    pub(crate) fn slide<'a, T>(
        &mut self,
        slots: &'a mut [Option<Slot<T>>],
        id: Id,
        tiles: &Tiles,
        area: Rect,
        assets: &Assets,
    ) -> Option<&'a Slot<T>> {
        let entity = &living(slots, id)?.entity;
        let (extent, velocity) = (entity.extent(assets), entity.velocity);
        let near = |rect: Rect| {
            let found = self.index.query(&self.paths[..]).bounds(rect).into_iter().map(|at| &self.list[at]);
            found.filter(|solid| solid.id != id && living(slots, solid.id).is_some())
        };
        let obstacles = |rect: Rect| tiles.within(rect).chain(near(rect).map(|solid| (solid.rect, solid.solidity)));
        let start = extent.moved(entity.pos);
        let shoves = near(start.grown(NEAR)).map(|solid| solid.shove(start, velocity.y < 0.0));
        // Standing on two platforms does not carry it twice as far.
        let shove = shoves.fold(Vec2::ZERO, |most, it| Vec2::select(it.abs().cmpgt(most.abs()), it, most));
        let shoved = if shove == Vec2::ZERO { shove } else { slide(start, shove, obstacles).motion };
        let Slide { motion, blocked } = slide(start.moved(shoved), velocity, obstacles);

        let slot = living_mut(slots, id)?;
        let entity = &mut slot.entity;
        (entity.pos, entity.touching) = (entity.pos + shoved + motion, blocked);
        if blocked.left || blocked.right {
            entity.velocity.x = 0.0;
        }
        if blocked.above || blocked.below {
            entity.velocity.y = 0.0;
        }
        [slot.from, _] = entity.meet_edge(slot.from, extent, area, assets);
        if let Ok(at) = self.list.binary_search_by_key(&id, |solid| solid.id) {
            self.list[at] = Solid { rect: extent.moved(entity.pos), motion: entity.pos - slot.from, ..self.list[at] };
            self.paths[at] = self.list[at].path();
            self.index.set(at, Some(&self.paths[at]));
        }
        Some(slot)
    }
}
