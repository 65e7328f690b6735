//! The move of one member that is near a wall or an edge. An entity stands in for it, so that both follow the same
//! rules.

use metagine_collision::{Bend, Moved, Mover, Nearby, Solver, Tiles, Torus, Touch};
use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2, lanes::ones};

use crate::{
    Edge, Entity,
    edge::Bends,
    movers::{Movers, Rules},
};

/// What is in the way of members in one step.
pub(super) struct Walls<'a> {
    pub(super) tiles: &'a Tiles,
    pub(super) tile_layers: u32,
    /// Who knows the solid entities, if there are any.
    pub(super) solids: Option<&'a Movers>,
    /// Adds the tiles and the solid entities within an area.
    pub(super) gather: &'a dyn Fn(Rect, &mut Nearby),
    pub(super) rules: Rules,
    pub(super) limits: Rect,
    pub(super) torus: Torus,
}

impl Walls<'_> {
    /// Of the boxes that have a bit in `lanes`, the bits of those that have a solid entity near them.
    #[inline(always)]
    pub(super) fn near_solids(&self, lanes: u32, area: impl Fn(usize) -> Rect) -> u32 {
        let Some(movers) = self.solids else { return 0 };
        let mut near = 0;
        for lane in ones(lanes) {
            near |= u32::from(movers.has_solid_near(area(lane), self.torus)) << lane;
        }
        near
    }
}

/// The memory of a detour, and what the last one ran into.
#[derive(Debug, Default)]
pub(super) struct Detour {
    solver: Solver,
    pub(super) bends: Vec<Bend>,
    pub(super) touches: Vec<Touch>,
}

impl Detour {
    /// Moves `entity` from `pose` by `motion`, and returns where its path began. It may have had to be put there.
    pub(super) fn advance(
        &mut self,
        entity: &mut Entity<()>,
        pose: Pose,
        motion: Vec2,
        walls: &Walls,
        assets: &Assets,
    ) -> Vec2 {
        self.bends.clear();
        self.touches.clear();
        entity.pos = pose.pos;
        entity.scale = pose.scale;
        entity.rotation = pose.rotation;
        if entity.is_mover() {
            return self.advance_among_solids(entity, motion, walls, assets);
        }
        entity.pos += motion;
        let extent = entity.extent(assets);
        if entity.is_at_edge(extent, walls.limits) {
            let mut bends = Bends::new();
            entity.meet_edge(pose.pos, extent, walls.limits, assets, &mut bends);
            self.bends.extend_from_slice(&bends);
        }
        pose.pos
    }

    fn advance_among_solids(&mut self, entity: &mut Entity<()>, motion: Vec2, walls: &Walls, assets: &Assets) -> Vec2 {
        let mover = walls.rules.mover(entity, motion, assets);
        let mut moved = self.solve(&mover, walls);
        let start = moved.start;
        self.bends.extend_from_slice(self.solver.bends());
        if entity.edge == Edge::Wrap
            && let Some((leg, jumps)) = walls.rules.wrap(entity, &mover, moved, assets, |rest| self.solve(rest, walls))
        {
            moved = leg;
            self.bends.clear();
            self.bends.extend(jumps);
        }
        entity.pos = moved.pos;
        entity.velocity = moved.velocity;
        start
    }

    fn solve(&mut self, mover: &Mover, walls: &Walls) -> Moved {
        let moved = self.solver.advance(mover, walls.gather);
        self.touches.extend_from_slice(self.solver.touches());
        moved
    }
}
