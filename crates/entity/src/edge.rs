use arrayvec::ArrayVec;
use metagine_collision::Bend;
use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::{Entity, slot::Slot};

/// The most bounces on each axis that the path of one step follows. The last leg goes straight to its end.
const MOST_BOUNCES: usize = 16;

/// The bends that an edge puts in a path.
pub(crate) type Bends = ArrayVec<Bend, { 2 * MOST_BOUNCES }>;

/// What an entity does at the edge of its world's area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    /// Nothing.
    #[default]
    Free,
    /// Its collider stops there.
    Stop,
    /// Its collider bounces off, and the rest of the tick's motion is mirrored.
    Bounce,
    /// Once out of sight, it comes in at the other side.
    Wrap,
    /// Once out of sight, it is despawned unless its velocity, acceleration or a tween is bringing it back. So it can
    /// fly or fall in from outside.
    Despawn,
}

impl<T> Slot<T> {
    /// Whether [`Edge::Despawn`] applies.
    #[inline(always)]
    pub(crate) fn has_left(&self, area: Rect, assets: &Assets) -> bool {
        self.entity.edge == Edge::Despawn && !area.contains(self.entity.pos) && self.is_gone_for_good(area, assets)
    }

    #[cold]
    fn is_gone_for_good(&self, area: Rect, assets: &Assets) -> bool {
        let sides = self.entity.beyond(self.entity.pos, self.entity.velocity, area, assets);
        let lost = sides.cmpne(Vec2::ZERO) & (sides * self.entity.acceleration).cmpge(Vec2::ZERO);
        lost.any() && !self.extra.iter().flat_map(|extra| &extra.tweens).any(|it| it.moves())
    }
}

/// Going out of sight along one axis, with [`Edge::Wrap`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lap {
    /// How far it jumps to the other side.
    pub(crate) jump: Vec2,
    /// The share of its motion that it had made when it was last seen.
    pub(crate) time: f32,
}

impl Lap {
    /// The jump, on a straight path that begins at `from`.
    pub(crate) fn bends(&self, from: Vec2, motion: Vec2) -> [Bend; 2] {
        let exit = from + motion * self.time;
        [exit, exit + self.jump].map(|pos| Bend { time: self.time, pos })
    }
}

impl<T> Entity<T> {
    #[inline(always)]
    pub(crate) fn is_held_by_edge(&self) -> bool {
        !matches!(self.edge, Edge::Free | Edge::Despawn)
    }

    /// Whether it has a rule to [apply](Self::meet_edge) where it is. `extent` is the box around its collider.
    #[inline(always)]
    pub(crate) fn is_at_edge(&self, extent: Rect, area: Rect) -> bool {
        let pos = self.pos;
        let room = room(extent, area);
        let lanes = |a: Vec2, b: Vec2| f32x4::from_array([a.x, a.y, b.x, b.y]);
        self.is_held_by_edge() && !lanes(room.min, pos).simd_lt(lanes(pos, room.max)).all()
    }

    /// Applies its rule after a straight move from `from`, and adds the `bends` that this puts in its path.
    #[inline(always)]
    pub(crate) fn meet_edge(&mut self, from: Vec2, extent: Rect, area: Rect, assets: &Assets, bends: &mut Bends) {
        if self.edge == Edge::Wrap {
            let motion = self.pos - from;
            let mut jumped = Vec2::ZERO;
            for lap in self.laps([from, self.pos], self.velocity, area, assets) {
                bends.extend(lap.bends(from + jumped, motion));
                jumped += lap.jump;
            }
            self.pos += jumped;
            return;
        }
        let lanes = [0, 1].map(|axis| Lane::new(axis, [from, self.pos], room(extent, area), self.edge));
        for (axis, lane) in lanes.iter().enumerate() {
            if !(lane.low..=lane.high).contains(&lane.end) {
                for time in lane.turns() {
                    bends.push(Bend { time, pos: Vec2::new(lanes[0].at(time), lanes[1].at(time)) });
                }
                self.pos[axis] = lane.place(lane.end);
                self.velocity[axis] = lane.velocity(self.velocity[axis]);
            }
        }
        if bends.len() > 1 {
            bends.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
        }
    }

    /// How it wraps, if going straight along `path` has taken it out of sight. Past a corner it does so twice, and the
    /// earlier comes first.
    pub(crate) fn laps(&self, [from, to]: [Vec2; 2], velocity: Vec2, area: Rect, assets: &Assets) -> ArrayVec<Lap, 2> {
        let mut laps = ArrayVec::new();
        if self.edge != Edge::Wrap || area.contains(to) {
            return laps;
        }
        let sides = self.beyond(to, velocity, area, assets);
        let sight = self.sight(assets);
        let last_seen = Vec2::select(sides.cmpgt(Vec2::ZERO), area.max - sight.min, area.min - sight.max);
        let times = Vec2::select(to.cmpne(from), (last_seen - from) / (to - from), Vec2::ZERO);
        for axis in (0..2).filter(|&axis| sides[axis] != 0.0) {
            let mut jump = Vec2::ZERO;
            jump[axis] = -sides[axis] * (area.size()[axis] + sight.size()[axis]);
            laps.push(Lap { jump, time: times[axis].clamp(0.0, 1.0) });
        }
        laps.sort_by(|a, b| a.time.total_cmp(&b.time));
        laps
    }

    /// On each axis, -1 or 1 if at `pos` it is out of sight on that side and not heading back, and otherwise 0.
    #[cold]
    fn beyond(&self, pos: Vec2, velocity: Vec2, area: Rect, assets: &Assets) -> Vec2 {
        let sight = self.sight(assets).moved(pos);
        let before = sight.max.cmple(area.min) & velocity.cmple(Vec2::ZERO);
        let after = sight.min.cmpge(area.max) & velocity.cmpge(Vec2::ZERO);
        Vec2::from(after) - Vec2::from(before)
    }

    /// The box around its picture and its collider, from its position.
    pub(crate) fn sight(&self, assets: &Assets) -> Rect {
        let picture = self.animation(assets).map_or(Rect::default(), |sprite| sprite.bounds());
        Pose { pos: Vec2::ZERO, ..self.pose() }.exact().bounds(picture).union(self.extent(assets))
    }
}

/// Where the position of something with that extent may be.
#[inline(always)]
fn room(extent: Rect, area: Rect) -> Rect {
    Rect { min: area.min - extent.min, max: area.max - extent.max }
}

/// A move along one axis, between two walls.
#[derive(Clone, Copy)]
struct Lane {
    /// Its ends, if there were no walls.
    start: f32,
    end: f32,
    low: f32,
    high: f32,
    bounces: bool,
}

impl Lane {
    fn new(axis: usize, [from, to]: [Vec2; 2], room: Rect, edge: Edge) -> Self {
        Self {
            start: from[axis],
            end: to[axis],
            low: room.min[axis],
            high: room.max[axis],
            bounces: edge == Edge::Bounce,
        }
    }

    /// Whether the rest of the move is mirrored. What starts outside, or has no room, is only put inside.
    fn mirrors(&self) -> bool {
        self.bounces && self.low < self.high && (self.low..=self.high).contains(&self.start)
    }

    fn at(&self, time: f32) -> f32 {
        self.place(self.start + (self.end - self.start) * time)
    }

    /// Where it is when it would be at `free` without the walls.
    fn place(&self, free: f32) -> f32 {
        let inside = free.max(self.low).min(self.high);
        if !self.mirrors() || inside == free {
            return inside;
        }
        let width = self.high - self.low;
        let past = (free - inside).abs();
        let back = if past <= width { past } else { width - (past % (2.0 * width) - width).abs() };
        (inside - back.copysign(free - inside)).max(self.low).min(self.high)
    }

    /// The times at which it meets a wall.
    fn turns(&self) -> impl Iterator<Item = f32> {
        let distance = (self.end - self.start).abs();
        let first = if self.end > self.start { self.high - self.start } else { self.start - self.low };
        let count = if self.mirrors() { MOST_BOUNCES } else { 1 };
        let times = (0..count).map(move |bounce| (first + bounce as f32 * (self.high - self.low)) / distance);
        times.take_while(|time| *time < 1.0).filter(|time| *time > 0.0)
    }

    /// What becomes of its velocity.
    fn velocity(&self, velocity: f32) -> f32 {
        let past = self.end - self.end.max(self.low).min(self.high);
        let width = self.high - self.low;
        let is_back_again = past.abs() > width && self.mirrors() && past.abs() % (2.0 * width) > width;
        match (past * velocity > 0.0, self.bounces) {
            (true, true) if !is_back_again => -velocity,
            (true, false) => 0.0,
            _ => velocity,
        }
    }
}
