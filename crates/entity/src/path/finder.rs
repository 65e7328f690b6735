//! A* over a grid of tiles.

use metagine_collision::{Body, Shape, Solidity, Tiles};
use metagine_core::{IVec2, Vec2, ivec2};
use pathfinding::prelude::{astar, bfs_reach};

use super::Path;

/// The lengths of a step across a tile and through its corner.
pub(super) const STRAIGHT: u32 = 70;
pub(super) const DIAGONAL: u32 = 99;
/// The straight ones come first.
pub(super) const STEPS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];
/// After this many cells, a search also floods out from the goal, in case that is walled off.
const PATIENCE: usize = 256;

/// How to find a [`Path`].
///
/// ```
/// # use metagine_collision::Tiles;
/// # use metagine_core::vec2;
/// # use metagine_entity::Pathfinder;
/// let tiles = Tiles::from_rows(16.0, &["..#..", ".....", "..#..", "..#.."]);
/// let ogre = Pathfinder { size: vec2(28.0, 28.0), ..Pathfinder::default() };
/// assert!(Pathfinder::default().find(&tiles, vec2(16.0, 16.0), vec2(64.0, 16.0)).is_some());
/// assert!(ogre.find(&tiles, vec2(16.0, 16.0), vec2(64.0, 16.0)).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pathfinder {
    /// The size of the box that has to fit through, whose middle follows the path. It starts as a point.
    pub size: Vec2,
    /// Whether it goes in eight directions, cutting no corner, or in four. It starts with eight.
    pub diagonals: bool,
    /// How many cells it looks at before it gives up. It starts at 262,144, which is all of a grid of 512x512.
    pub most_cells: usize,
}

impl Default for Pathfinder {
    fn default() -> Self {
        Self { size: Vec2::ZERO, diagonals: true, most_cells: 1 << 18 }
    }
}

impl Pathfinder {
    /// The shortest way through tiles that are not solid, to the middle of the goal's tile or of the block that the
    /// agent needs there. From or to the open part of a slope, it goes by the nearest open tile. There is none when either end is outside the grid, when the
    /// goal is solid, too narrow or walled off, or when the search passes its bound.
    pub fn find(&self, tiles: &Tiles, from: Vec2, to: Vec2) -> Option<Path> {
        let start = beside_slope(tiles, from);
        let goal = beside_slope(tiles, to).unwrap_or(to);
        let path =
            self.find_by(tiles, start.unwrap_or(from), goal, |cell| (tiles.get(cell) != Solidity::Solid).then_some(1))?;
        Some(Path::new(start.into_iter().chain(path.points)))
    }

    /// Like [`find`](Self::find), with what it costs to enter each tile, from 1, or `None` where it cannot be entered.
    pub fn find_by(&self, tiles: &Tiles, from: Vec2, to: Vec2, cost: impl Fn(IVec2) -> Option<u16>) -> Option<Path> {
        let inside = |cell: IVec2| cell.as_uvec2().cmplt(tiles.size()).all();
        // A block costs what its dearest cell does.
        let span = span(self.size, tiles);
        if !(from + to).is_finite() || !inside(tiles.cell_at(from)) || !inside(tiles.cell_at(to)) || !inside(span - 1) {
            return None;
        }
        let offsets = || (0..span.y).flat_map(|y| (0..span.x).map(move |x| ivec2(x, y)));
        let cost = |block: IVec2| {
            let costs =
                (inside(block) && inside(block + span - 1)).then(|| offsets().map(|offset| cost(block + offset)));
            costs?.try_fold(1, |dearest, cost| Some(u64::from(cost?).max(dearest)))
        };
        let middle = |block: IVec2| tiles.rect(block).union(tiles.rect(block + span - 1)).center();
        let nearest_block = |point: Vec2| {
            let blocks = offsets().map(|offset| tiles.cell_at(point) - offset).filter(|&block| cost(block).is_some());
            blocks.min_by(|&a, &b| middle(a).distance(point).total_cmp(&middle(b).distance(point)))
        };
        let start = nearest_block(from).unwrap_or(tiles.cell_at(from));
        let blocks = self.search(start, nearest_block(to)?, cost)?;

        let turns = blocks.array_windows().filter(|[a, b, c]| b - a != c - b).map(|[_, turn, _]| *turn);
        // It makes for the first neighbour's centre, since it may be anywhere in its own tile.
        let mut stops: Vec<_> = blocks.get(1).copied().into_iter().chain(turns).chain(blocks.last().copied()).collect();
        stops.dedup();
        // What has a size, or takes no diagonal, first gets in line with that neighbour.
        let first_step = blocks.get(1).map_or(IVec2::ZERO, |next| next - start);
        let lines_up = (self.size != Vec2::ZERO || !self.diagonals) && first_step.abs().element_sum() == 1;
        let in_line = Vec2::select(first_step.cmpeq(IVec2::ZERO), middle(start), from);
        let lead_in = (lines_up && in_line != from).then_some(in_line);
        Some(Path::new(lead_in.into_iter().chain(stops.into_iter().map(middle))))
    }

    fn search(&self, start: IVec2, goal: IVec2, cost: impl Fn(IVec2) -> Option<u64> + Copy) -> Option<Vec<IVec2>> {
        let steps = if self.diagonals { &STEPS[..] } else { &STEPS[..4] };
        let moves = |&cell: &IVec2| {
            steps.iter().filter_map(move |&step| {
                let straight = step.element_product() == 0;
                let open = straight || cost(cell + step.with_y(0)).and(cost(cell + step.with_x(0))).is_some();
                open.then_some((
                    cell + step,
                    cost(cell + step)? * u64::from(if straight { STRAIGHT } else { DIAGONAL }),
                ))
            })
        };
        let corner_cost = if self.diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let least = |cell: &IVec2| {
            let apart = (cell - goal).abs();
            u64::from(STRAIGHT) * apart.max_element() as u64 + u64::from(corner_cost) * apart.min_element() as u64
        };

        // A diagonal cuts no corner, so it leads nowhere that straight steps do not.
        let neighbours = |&cell: &IVec2| {
            STEPS[..4].iter().map(move |step| cell + step).filter(|&next| next == start || cost(next).is_some())
        };
        let mut flood = Some(bfs_reach(goal, neighbours));
        let mut seen = 0;
        let mut is_hopeless = false;
        let is_over = |cell: &IVec2| {
            seen += 1;
            if seen > PATIENCE
                && let Some(cells) = &mut flood
            {
                match cells.next() {
                    Some(reached) if reached == start => flood = None,
                    Some(_) => {}
                    None => is_hopeless = true,
                }
            }
            *cell == goal || is_hopeless || seen > self.most_cells
        };
        let (cells, _) = astar(&start, moves, least, is_over)?;
        (cells.last() == Some(&goal)).then_some(cells)
    }
}

/// The columns and rows that something of that `size` needs. What is larger than a tile stands on such a block of them,
/// which goes by its top-left cell.
pub(super) fn span(size: Vec2, tiles: &Tiles) -> IVec2 {
    (size / tiles.tile_size() - 1e-3).ceil().max(Vec2::ONE).as_ivec2()
}

/// If `point` is in the open part of a tile that is partly solid, the middle of the nearest open one that it can see.
fn beside_slope(tiles: &Tiles, point: Vec2) -> Option<Vec2> {
    let cell = tiles.cell_at(point);
    if tiles.get(cell) != Solidity::Solid {
        return None;
    }
    let open = STEPS.iter().map(|step| cell + step).filter(|&next| tiles.get(next) != Solidity::Solid);
    let seen = open.map(|next| tiles.rect(next).center()).filter(|&middle| {
        let sight = Body::new(Shape::Circle(0.01), point).moving(middle - point);
        let mut solids = tiles.pieces(sight.swept_bounds()).filter(|piece| piece.solidity == Solidity::Solid);
        solids.all(|piece| piece.body().contact(&sight).is_none())
    });
    seen.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}
