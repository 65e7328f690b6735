//! Points to walk through, and A* to find them.

use metagine_collision::{Solidity, Tiles};
use metagine_core::{IVec2, Vec2, ivec2};
use pathfinding::prelude::astar;
use serde::{Deserialize, Serialize};

use crate::steer;

/// The lengths of a step across a tile and through its corner.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;

/// Points to pass through in turn.
///
/// ```
/// # use metagine_collision::Tiles;
/// # use metagine_core::vec2;
/// # use metagine_entity::Path;
/// let tiles = Tiles::from_rows(16.0, &[".#.", "..."]);
/// let (mut pos, goal) = (vec2(8.0, 8.0), vec2(40.0, 8.0));
/// let mut path = Path::find(&tiles, pos, goal).unwrap();
/// while !path.is_done() {
///     pos += path.follow(pos, 2.0);
/// }
/// assert_eq!(pos, goal);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    points: Vec<Vec2>,
    next: usize,
    looped: bool,
}

impl Path {
    /// Through `points`, once.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), next: 0, looped: false }
    }

    /// The same path, starting again after its last point: a patrol.
    pub fn looped(self) -> Self {
        Self { looped: true, ..self }
    }

    /// The shortest way through the centres of tiles that are not solid, in eight directions and cutting no corner.
    /// There is none when either end is outside the grid, or the goal is solid or walled off.
    pub fn find(tiles: &Tiles, from: Vec2, to: Vec2) -> Option<Self> {
        Self::find_by(tiles, from, to, |cell| (tiles.get(cell) != Solidity::Solid).then_some(1))
    }

    /// Like [`find`](Self::find), with what it costs to enter each tile, from 1, or `None` where it cannot be entered.
    pub fn find_by(tiles: &Tiles, from: Vec2, to: Vec2, cost: impl Fn(IVec2) -> Option<u16>) -> Option<Self> {
        let inside = |cell: IVec2| cell.as_uvec2().cmplt(tiles.size()).all();
        let cost = |cell: IVec2| if inside(cell) { cost(cell).map(|cost| u64::from(cost.max(1))) } else { None };
        let (start, goal) = (tiles.cell_at(from), tiles.cell_at(to));
        cost(goal).filter(|_| inside(start) && (from + to).is_finite())?;
        let moves = |&cell: &IVec2| {
            let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
            steps.into_iter().filter_map(move |(x, y)| {
                let (next, straight) = (cell + ivec2(x, y), x * y == 0);
                let open = straight || cost(cell + ivec2(x, 0)).and(cost(cell + ivec2(0, y))).is_some();
                open.then_some((next, cost(next)? * if straight { STRAIGHT } else { DIAGONAL }))
            })
        };
        let least = |cell: &IVec2| {
            let apart = (cell - goal).abs();
            STRAIGHT * apart.max_element() as u64 + (DIAGONAL - STRAIGHT) * apart.min_element() as u64
        };
        let (cells, _) = astar(&start, moves, least, |cell| *cell == goal)?;
        let turns = cells.array_windows().filter(|[a, b, c]| b - a != c - b).map(|[_, turn, _]| *turn);
        // It makes for the first neighbour's centre, since it may be anywhere in its own tile.
        let first = cells.get(1).copied();
        let mut stops: Vec<_> = first.into_iter().chain(turns).chain([goal]).collect();
        stops.dedup();
        Some(Self::new(stops.into_iter().map(|cell| tiles.rect(cell).center())))
    }

    /// The velocity that takes something at `pos` along the path at `speed`. It is zero once the path is done.
    pub fn follow(&mut self, pos: Vec2, speed: f32) -> Vec2 {
        let Some(&point) = self.points.get(self.next) else { return Vec2::ZERO };
        if pos.distance(point) <= speed {
            self.next = if self.looped { (self.next + 1) % self.points.len() } else { self.next + 1 };
        }
        steer::seek(pos, point, speed)
    }

    /// The points that are still ahead.
    pub fn ahead(&self) -> &[Vec2] {
        self.points.get(self.next..).unwrap_or_default()
    }

    /// Whether the last point has been reached.
    pub fn is_done(&self) -> bool {
        self.ahead().is_empty()
    }
}
