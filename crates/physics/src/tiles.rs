//! A grid of tiles as a fixed body.

use metagine_collision::{Piece, Solidity, Tiles};
use metagine_core::{IVec2, Rect, Vec2, ivec2};
use rapier2d::prelude::{ColliderBuilder, RigidBody};

use crate::{BodyDef, BodyId, Physics, hooks, shape::cuboid};

const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

impl Physics {
    /// Adds one fixed body for the outline of the solid tiles, with no seams to snag on, and for the slopes, parts and
    /// one-way tiles. When the tiles change, remove it and add them again.
    pub fn add_tiles(&mut self, tiles: &Tiles) -> BodyId {
        let solid = |cell| tiles.whole(cell) == Solidity::Solid;
        let mut corners = Vec::new();
        for (side, out) in SIDES.into_iter().enumerate() {
            let faces = runs(tiles, out.perp().abs(), |cell| solid(cell) && !solid(cell + out));
            corners.extend(faces.flat_map(|run| [side, (side + 1) % 4].map(|corner| run.corners()[corner])));
        }
        let ends = (0..corners.len() as u32).step_by(2).map(|at| [at, at + 1]).collect();
        // rapier's voxels would do, but a ball that leaves them leaves a stale contact in its solver.
        let outline = (!corners.is_empty()).then(|| ColliderBuilder::polyline(corners, Some(ends)));
        let ledges = runs(tiles, IVec2::X, |cell| tiles.whole(cell) == Solidity::OneWay);
        let ledges = ledges.map(|run| cuboid(run).active_hooks(hooks::ONE_WAY));
        let is_part = |piece: &Piece| piece.polygon.is_some() || piece.bounds != tiles.rect(piece.cell);
        let parts = tiles.pieces(tiles.bounds()).filter(is_part).filter_map(part);
        let id = self.insert(outline.into_iter().chain(ledges).chain(parts).collect(), &BodyDef::fixed(Vec2::ZERO));
        self.grids.push((id, tiles.clone()));
        id
    }

    /// Moves each dynamic body whose middle is inside solid tiles out by the shortest straight way. An outline alone
    /// would keep it in.
    pub(crate) fn leave_tiles(&mut self) {
        let mut moves = Vec::new();
        for (_, tiles) in &self.grids {
            for (handle, body) in self.world.bodies.iter().filter(|(_, body)| body.is_dynamic() && !body.is_sleeping())
            {
                let middle = tiles.cell_at(body.position() * body.local_center_of_mass());
                if tiles.whole(middle) == Solidity::Solid && self.meets_tiles(body) {
                    moves.push((handle, body.translation() + way_out(tiles, middle, self.bounds(body))));
                }
            }
        }
        for (handle, pos) in moves {
            self.world.bodies[handle].set_translation(pos, true);
        }
    }

    fn meets_tiles(&self, body: &RigidBody) -> bool {
        let mut colliders = body.colliders().iter().map(|&collider| &self.world.colliders[collider]);
        colliders
            .any(|it| !it.is_sensor() && !(it.collision_groups().memberships | it.collision_groups().filter).is_empty())
    }
}

fn part(piece: Piece) -> Option<ColliderBuilder> {
    let collider = match piece.polygon {
        Some((polygon, corner)) => ColliderBuilder::convex_hull(polygon.corners())?.translation(corner),
        None => cuboid(piece.bounds),
    };
    Some(if piece.solidity == Solidity::OneWay { collider.active_hooks(hooks::ONE_WAY) } else { collider })
}

/// The shortest move along an axis that takes `bounds` past the solid tiles in line with `cell`.
fn way_out(tiles: &Tiles, cell: IVec2, bounds: Rect) -> Vec2 {
    let moves = SIDES.map(|side| {
        let depth = (1..).take_while(|&step| tiles.whole(cell + side * step) == Solidity::Solid).count();
        let last = tiles.rect(cell + side * depth as i32);
        let side = side.as_vec2();
        side * side.dot(if side.element_sum() > 0.0 { last.max - bounds.min } else { last.min - bounds.max })
    });
    moves.into_iter().min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
}

/// The longest rows or columns of the tiles that are `wanted`.
fn runs(tiles: &Tiles, along: IVec2, wanted: impl Fn(IVec2) -> bool + Copy) -> impl Iterator<Item = Rect> {
    let size = tiles.size().as_ivec2();
    let cells = (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
    cells.filter(move |&cell| wanted(cell) && !wanted(cell - along)).map(move |first| {
        let length = (1..).take_while(|&step| wanted(first + along * step)).count();
        tiles.rect(first).union(tiles.rect(first + along * length as i32))
    })
}
