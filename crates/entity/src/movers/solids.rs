//! The solid entities of one step, and what each is to a mover.

use metagine_collision::{Force, Nearby, Obstacle, Solidity, Tag, Torus, Wrap};
use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2};
use smallvec::SmallVec;

use super::{Movers, buckets::Buckets};
use crate::{World, routes::Routes, slot::Slot, wrap::stray_laps};

/// With no more solids than this, or no more movers, looking at every solid is quicker than sorting them into buckets.
const FEW: usize = 4;
/// A mover is put in the buckets with this many pixels to spare, so that it seldom has to be put there again.
const SPARE: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Solid {
    /// The place of its slot.
    pub(super) index: u32,
    /// Where its origin ends and how far it has come, before any mover that it depends on has moved.
    planned: [Vec2; 2],
    extent: Rect,
    pub(super) pos: Vec2,
    pub(super) motion: Vec2,
    turn: f32,
    /// The box around its whole way.
    pub(super) path: Rect,
    /// The box that it was last put in the buckets with.
    filed: Rect,
    solidity: Solidity,
    is_box: bool,
    /// The mover that it is, or else the nearest that it is attached beneath.
    pub(super) mover: Option<u32>,
    pub(super) is_forced: bool,
}

/// In the order of their slots.
#[derive(Debug, Default)]
pub(super) struct Solids {
    pub(super) list: Vec<Solid>,
    buckets: Buckets,
    /// The box around all of their paths.
    reach: Rect,
}

/// Solids by their places in the list, each with the whole laps by which it is moved in a world that wraps.
pub(super) type Found = SmallVec<(u32, Vec2), 128>;

impl Solid {
    fn bounds(&self) -> Rect {
        self.extent.moved(self.pos)
    }

    fn update_path(&mut self) {
        let swing = self.turn.abs().min(2.0) * self.extent.min.abs().max(self.extent.max.abs()).length();
        let path = self.bounds().union(self.bounds().moved(-self.motion)).grown(swing);
        self.path = if (path.size() + self.motion).is_finite() { path } else { Rect::default() };
    }
}

impl Solids {
    pub(super) fn add<T>(&mut self, index: usize, slot: &Slot<T>, routes: &Routes, assets: &Assets) {
        let entity = &slot.entity;
        let outline = entity.outline(assets);
        let pos = entity.pos;
        let motion = routes.motion(slot);
        let extent = entity.solid_extent(outline, assets);
        let mut solid = Solid {
            index: index as u32,
            planned: [pos, motion],
            extent,
            pos,
            motion,
            turn: if outline.is_some() { routes.turn(slot) } else { 0.0 },
            path: Rect::default(),
            filed: Rect::default(),
            solidity: if extent.is_empty() { Solidity::Open } else { entity.obstructs() },
            is_box: outline.is_none(),
            mover: None,
            is_forced: false,
        };
        solid.update_path();
        solid.filed = if entity.is_mover() { solid.path.grown(SPARE) } else { solid.path };
        self.list.push(solid);
    }

    pub(super) fn number(&self, index: u32) -> Option<usize> {
        self.list.binary_search_by_key(&index, |solid| solid.index).ok()
    }

    /// Makes them ready to be searched by that many movers.
    pub(super) fn prepare(&mut self, movers: usize) {
        let count = if self.list.len().min(movers) > FEW { self.list.len() } else { 0 };
        let sides = self.list.iter().map(|solid| solid.path.size().max_element().min(256.0));
        self.buckets.reset(count, sides.sum::<f32>() / self.list.len().max(1) as f32);
        self.reach = Rect::default();
        for (number, solid) in (0..).zip(&self.list) {
            self.buckets.insert(number, solid.filed);
            self.reach = self.reach.union(solid.path);
        }
    }

    /// Notes that a mover has taken a solid `further` than was planned, with `more_motion` on the way.
    pub(super) fn shift(&mut self, number: usize, further: Vec2, more_motion: Vec2, torus: Torus) {
        let solid = &mut self.list[number];
        solid.pos = solid.planned[0] + further;
        solid.pos += stray_laps(torus, solid.pos);
        solid.motion = solid.planned[1] + more_motion;
        solid.update_path();
        if solid.path.union(solid.filed) != solid.filed {
            solid.filed = solid.path.grown(SPARE);
            self.buckets.insert(number as u32, solid.filed);
        }
        self.reach = self.reach.union(solid.path);
    }

    /// Those whose paths touch `area`. They are in the order of their places in the world, so that nothing depends on
    /// which was spawned first.
    #[inline(always)]
    pub(super) fn near(&self, area: Rect, torus: Torus) -> Found {
        let mut found = Found::new();
        let mut search = |shift: Vec2| {
            let area = area.moved(shift);
            self.buckets.search(area, self.list.len(), |number| {
                let path = self.list[number as usize].path;
                if (path.min.cmple(area.max) & area.min.cmple(path.max)).all() {
                    found.push((number, Vec2::ZERO - shift));
                }
            });
        };
        if torus.wrap == Wrap::None {
            search(Vec2::ZERO);
        } else {
            torus.shifts(area, torus.around(self.reach)).for_each(search);
        }
        if found.len() > 1 {
            self.sort(&mut found);
        }
        found
    }

    #[inline(never)]
    fn sort(&self, found: &mut Found) {
        found.sort_unstable_by_key(|&(number, shift)| {
            let solid = &self.list[number as usize];
            let numbers = [solid.pos + shift, solid.extent.min, solid.extent.max, solid.motion];
            (numbers.map(|it| it.to_array().map(f32::to_bits)), solid.solidity as u8, number)
        });
        found.dedup();
    }
}

impl Movers {
    /// Adds what is in the way within `area` of the mover of that `number`, or of something that is no entity.
    #[inline(always)]
    pub(crate) fn gather<T>(
        &self,
        world: &World<T>,
        assets: &Assets,
        number: Option<u32>,
        area: Rect,
        nearby: &mut Nearby,
    ) {
        let torus = world.torus();
        let tiles = &world.tiles;
        if torus.wrap == Wrap::None {
            nearby.extend(tiles.pieces(area));
        } else {
            for shift in torus.shifts(area, tiles.bounds()) {
                nearby.extend(tiles.pieces(area.moved(shift)).map(|piece| shifted(piece.into(), -shift)));
            }
        }
        if self.solids.list.is_empty() {
            return;
        }
        for &(solid, shift) in &self.solids.near(area, torus) {
            let solid = &self.solids.list[solid as usize];
            // Nothing is in its own way, nor in that of what it is attached beneath.
            if !self.chain(solid.mover).any(|mover| Some(mover) == number) {
                nearby.add(shifted(self.obstacle(solid, number, world, assets), shift));
            }
        }
    }

    #[inline]
    fn obstacle<'a, T>(
        &self,
        solid: &Solid,
        viewer: Option<u32>,
        world: &'a World<T>,
        assets: &'a Assets,
    ) -> Obstacle<'a> {
        let is_viewer_solid = viewer.is_some_and(|viewer| self.list[viewer as usize].is_solid);
        let force = match solid.mover.map(|mover| &self.list[mover as usize]) {
            None => Force::Drives,
            // Two solid movers that walk into each other are both stopped.
            Some(mover) if mover.id.slot == solid.index && !solid.is_forced && is_viewer_solid => Force::Yields,
            Some(_) => Force::Pushes,
        };
        let Solid { pos, motion, turn, solidity, .. } = *solid;
        let tag = Tag::Number(solid.index);
        let mut obstacle =
            Obstacle { bounds: solid.bounds(), outline: None, pose: Pose::at(pos), solidity, motion, turn, force, tag };
        if !solid.is_box
            && let Some(slot) = &world.slots[solid.index as usize]
        {
            obstacle.outline = slot.entity.outline(assets);
            obstacle.pose = Pose { pos, ..slot.entity.pose() };
        }
        obstacle
    }
}

#[inline]
fn shifted(obstacle: Obstacle, shift: Vec2) -> Obstacle {
    Obstacle {
        bounds: obstacle.bounds.moved(shift),
        pose: Pose { pos: obstacle.pose.pos + shift, ..obstacle.pose },
        ..obstacle
    }
}
