//! The move of one member that is near a wall or an edge. An entity stands in for it, so that both follow the same rules.

use metagine_collision::{Bend, Nearby, Solver, Tiles, Torus, Touch};
use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2};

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
    #[inline(always)]
    pub(super) fn has_tile_near(&self, area: Rect) -> bool {
        !self.tiles.is_open(area)
    }

    #[inline(always)]
    pub(super) fn has_wall_near(&self, area: Rect) -> bool {
        self.has_tile_near(area) || self.solids.is_some_and(|movers| movers.has_solid_near(area, self.torus))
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
        let mut from = pose.pos;
        if entity.is_mover() {
            let moved = self.solver.advance(&walls.rules.mover(entity, motion, assets), walls.gather);
            self.bends.extend_from_slice(self.solver.bends());
            self.touches.extend_from_slice(self.solver.touches());
            from = moved.start;
            entity.pos = moved.pos;
            entity.velocity = moved.velocity;
        } else {
            entity.pos += motion;
        }

        // The solver has kept a mover within its fence.
        let has_rule = !entity.is_mover() || entity.edge == Edge::Wrap;
        let extent = entity.extent(assets);
        if has_rule && entity.is_at_edge(extent, walls.limits) {
            let mut bends = Bends::new();
            entity.meet_edge(from, extent, walls.limits, assets, &mut bends);
            if !bends.is_empty() {
                self.bends.clear();
                self.bends.extend(bends);
            }
        }
        from
    }
}
