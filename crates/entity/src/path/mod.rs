//! Points to walk through, curves through them, and A* and flow fields to find them.

mod curve;
mod finder;
mod flow;
mod spline;

use metagine_collision::Tiles;
use metagine_core::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) use self::curve::Curve;
pub use self::{finder::Pathfinder, flow::FlowField};
use crate::{Id, World, steer};

/// A point that a step misses by less than this, in pixels, has been reached.
const ROUNDING: f32 = 1e-3;

/// Points to pass through in turn.
///
/// ```
/// # use metagine_collision::Tiles;
/// # use metagine_core::vec2;
/// # use metagine_entity::Path;
/// let tiles = Tiles::from_rows(16.0, &[".#.", "..."]);
/// let mut pos = vec2(8.0, 8.0);
/// let goal = vec2(40.0, 8.0);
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
    /// Where a world last sent its follower, which in a world that wraps may be laps away from where that is.
    reached: Option<Vec2>,
}

impl Path {
    /// Through `points`, once.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), next: 0, looped: false, reached: None }
    }

    /// The same path, starting again after its last point: a patrol.
    pub fn looped(self) -> Self {
        Self { looped: true, ..self }
    }

    /// Along a smooth curve through `points`, once.
    pub fn spline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(spline::through(points.into_iter().collect(), false))
    }

    /// Round and round a smooth, closed curve through `points`.
    pub fn spline_loop(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(spline::through(points.into_iter().collect(), true)).looped()
    }

    /// The shortest way for a point through the centres of tiles that are not solid, in eight directions. A
    /// [`Pathfinder`] has more to say.
    pub fn find(tiles: &Tiles, from: Vec2, to: Vec2) -> Option<Self> {
        Pathfinder::default().find(tiles, from, to)
    }

    /// Like [`find`](Self::find), with what it costs to enter each tile, from 1, or `None` where it cannot be entered.
    pub fn find_by(tiles: &Tiles, from: Vec2, to: Vec2, cost: impl Fn(IVec2) -> Option<u16>) -> Option<Self> {
        Pathfinder::default().find_by(tiles, from, to, cost)
    }

    /// The velocity that takes something at `pos` a distance of `speed` along the path, past as many points as that
    /// reaches. It is zero once the path is done. In a world, use [`World::follow`].
    pub fn follow(&mut self, pos: Vec2, speed: f32) -> Vec2 {
        let mut reached = pos;
        let mut left = speed;
        // A loop of no length would never use the distance up.
        for _ in 0..=self.points.len() {
            let Some(&point) = self.points.get(self.next) else { break };
            let distance = reached.distance(point);
            if distance > left + ROUNDING || (distance + left).is_nan() {
                return reached - pos + steer::seek(reached, point, left);
            }
            reached = point;
            left -= distance;
            self.next = if self.looped { (self.next + 1) % self.points.len() } else { self.next + 1 };
        }
        reached - pos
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

impl<T> World<T> {
    /// Sets the velocity of an entity for the next step, so that it goes along `path` at `speed`. It keeps to the path at
    /// any time scale, and across a joined edge.
    pub fn follow(&mut self, id: Id, path: &mut Path, speed: f32) {
        self.set_motion(id, |world, pos, time| {
            let laps = path.reached.map_or(Vec2::ZERO, |reached| reached - pos - world.between(pos, reached));
            let motion = path.follow(pos + laps, speed * time);
            path.reached = Some(pos + laps + motion);
            motion
        });
    }
}
