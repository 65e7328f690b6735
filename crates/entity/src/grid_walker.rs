//! Movement along the lanes of a maze.

use metagine_collision::{Solidity, Tiles};
use metagine_core::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::{Id, World};

/// The most cells that are passed in one tick.
const MOST_CELLS: usize = 256;
/// Within this many pixels of the middle of a cell is in the middle.
const CENTRED: f32 = 1.0 / 64.0;

/// Keeps something to the middles of a grid's cells, and remembers a turn until it can be taken. In a world,
/// [`World::walk`] moves an entity with one.
///
/// ```
/// # use metagine_collision::Tiles;
/// # use metagine_core::{Vec2, vec2};
/// # use metagine_entity::GridWalker;
/// let maze = Tiles::from_rows(8.0, &["#####", "#...#", "###.#", "#####"]);
/// let mut walker = GridWalker::default();
/// let mut pos = vec2(12.0, 12.0);
/// for stick in [Vec2::X, Vec2::Y].into_iter().chain([Vec2::ZERO; 30]) {
///     walker.steer(stick);
///     pos += walker.step(&maze, pos, 1.5);
/// }
/// assert_eq!(pos, vec2(28.0, 20.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridWalker {
    /// The way that it goes: one cell along an axis, or zero while it stands.
    pub heading: IVec2,
    /// The way that it will turn as soon as it can. With zero, it stops in the middle of the next cell.
    pub wanted: IVec2,
}

impl GridWalker {
    /// Asks for the way that a stick points, and keeps the last wish when that is let go. A diagonal asks for the turn
    /// and not for the way that it is going already.
    pub fn steer(&mut self, stick: Vec2) {
        let tilt = stick.abs();
        if tilt.max_element() < 0.5 || !tilt.is_finite() {
            return;
        }
        let is_diagonal = tilt.min_element() >= 0.5;
        let going = if self.heading == IVec2::ZERO { self.wanted } else { self.heading };
        let axis = usize::from(if is_diagonal { going.x != 0 } else { tilt.y > tilt.x });
        self.wanted = IVec2::AXES[axis] * stick[axis].signum() as i32;
    }

    /// The velocity that takes something at `pos` on at `speed`. It turns back at once, turns aside at the first opening,
    /// and stops at a solid tile.
    pub fn step(&mut self, tiles: &Tiles, pos: Vec2, speed: f32) -> Vec2 {
        let wanted = self.wanted;
        if wanted == -self.heading {
            self.heading = wanted;
        }
        self.step_by(tiles, pos, speed, |cell, heading| {
            [wanted, heading]
                .into_iter()
                .find(|&way| way == IVec2::ZERO || Self::exits(tiles, cell).any(|exit| exit == way))
                .unwrap_or_default()
        })
    }

    /// The ways out of `cell` that are not solid: up, left, down and right. Past the edge of the grid, it goes by the
    /// tiles at the other side, for tunnels.
    pub fn exits(tiles: &Tiles, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let size = tiles.size().as_ivec2().max(IVec2::ONE);
        let ways = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y, IVec2::X].into_iter();
        ways.filter(move |&way| tiles.get(cell.saturating_add(way).rem_euclid(size)) != Solidity::Solid)
    }

    /// Like [`step`](Self::step), for a ghost with a mind of its own. In the middle of each cell, `choose` is given that
    /// cell and the heading, and returns the way to go on, or zero to stand.
    pub fn step_by(
        &mut self,
        tiles: &Tiles,
        pos: Vec2,
        speed: f32,
        mut choose: impl FnMut(IVec2, IVec2) -> IVec2,
    ) -> Vec2 {
        if !pos.is_finite() {
            return Vec2::ZERO;
        }
        let mut left = speed.max(0.0);
        let mut cell = tiles.cell_at(pos);
        // How far it has to go to the middle of `cell`.
        let mut ahead = (tiles.rect(cell).center() - pos).dot(self.heading.as_vec2());
        if self.heading == IVec2::ZERO && pos.distance(tiles.rect(cell).center()) > left.max(CENTRED) {
            return (tiles.rect(cell).center() - pos).clamp_length_max(left);
        }
        let pitch = |heading: IVec2| tiles.tile_size().dot(heading.abs().as_vec2());
        if ahead < -CENTRED {
            cell = cell.saturating_add(self.heading);
            ahead += pitch(self.heading);
        }
        for _ in 0..MOST_CELLS {
            // One that would end in the middle, or just past it, chooses there in the next tick.
            if left <= ahead + CENTRED {
                break;
            }
            left -= ahead;
            let way = choose(cell, self.heading).signum();
            self.heading = if way.x != 0 { way.with_y(0) } else { way };
            if self.heading == IVec2::ZERO {
                break;
            }
            cell = cell.saturating_add(self.heading);
            ahead = pitch(self.heading);
        }
        tiles.rect(cell).center() - self.heading.as_vec2() * (ahead - left) - pos
    }
}

impl<T> World<T> {
    /// Sets the velocity of an entity for the next step, so that `walker` takes it on among the world's tiles at `speed`.
    pub fn walk(&mut self, id: Id, walker: &mut GridWalker, speed: f32) {
        self.set_motion(id, |world, pos, time| walker.step(&world.tiles, pos, speed * time));
    }

    /// Like [`walk`](Self::walk), with `choose` as in [`GridWalker::step_by`]. It is also given the tiles.
    pub fn walk_by(
        &mut self,
        id: Id,
        walker: &mut GridWalker,
        speed: f32,
        mut choose: impl FnMut(&Tiles, IVec2, IVec2) -> IVec2,
    ) {
        self.set_motion(id, |Self { tiles, .. }, pos, time| {
            walker.step_by(tiles, pos, speed * time, |cell, heading| choose(tiles, cell, heading))
        });
    }
}
