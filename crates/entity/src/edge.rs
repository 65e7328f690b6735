use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::{Entity, slot::Slot};

/// What an entity does at the edge of its world's area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    /// Nothing.
    #[default]
    Free,
    /// Its collider stops there.
    Stop,
    /// Its collider stops there, and it turns back.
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
        let sides = self.entity.beyond(area, assets);
        let lost = sides.cmpne(Vec2::ZERO) & (sides * self.entity.acceleration).cmpge(Vec2::ZERO);
        lost.any() && !self.extra.iter().flat_map(|extra| &extra.tweens).any(|it| it.moves())
    }
}

impl<T> Entity<T> {
    /// Applies the other rules after a move from `from`, and returns the two ends of the path. `extent` is the box
    /// around its collider.
    #[inline(always)]
    pub(crate) fn meet_edge(&mut self, from: Vec2, extent: Rect, area: Rect, assets: &Assets) -> [Vec2; 2] {
        let (to, room) = (self.pos, Rect { min: area.min - extent.min, max: area.max - extent.max });
        let lanes = |a: Vec2, b: Vec2| f32x4::from_array([a.x, a.y, b.x, b.y]);
        if self.edge == Edge::Free || lanes(room.min, to).simd_lt(lanes(to, room.max)).all() {
            return [from, to];
        }
        [from + self.at_edge(room, area, assets), self.pos]
    }

    /// Returns how far it has jumped. `room` is where its position may be.
    #[cold]
    fn at_edge(&mut self, room: Rect, area: Rect, assets: &Assets) -> Vec2 {
        match self.edge {
            Edge::Stop | Edge::Bounce => {
                let inside = room.nearest(self.pos);
                if inside != self.pos {
                    self.turn_back(inside);
                }
            }
            Edge::Wrap if !area.contains(self.pos) => {
                let jump = self.beyond(area, assets) * (area.size() + self.sight(assets).size());
                self.pos -= jump;
                return -jump;
            }
            _ => {}
        }
        Vec2::ZERO
    }

    fn turn_back(&mut self, inside: Vec2) {
        let outwards = ((self.pos - inside) * self.velocity).cmpgt(Vec2::ZERO);
        let turned = if self.edge == Edge::Bounce { -self.velocity } else { Vec2::ZERO };
        (self.pos, self.velocity) = (inside, Vec2::select(outwards, turned, self.velocity));
    }

    /// On each axis, -1 or 1 if it is out of sight on that side and not heading back, and otherwise 0.
    #[cold]
    fn beyond(&self, area: Rect, assets: &Assets) -> Vec2 {
        let sight = self.sight(assets).moved(self.pos);
        let before = sight.max.cmple(area.min) & self.velocity.cmple(Vec2::ZERO);
        let after = sight.min.cmpge(area.max) & self.velocity.cmpge(Vec2::ZERO);
        Vec2::from(after) - Vec2::from(before)
    }

    /// The box around its picture and its collider, from its position.
    #[cold]
    fn sight(&self, assets: &Assets) -> Rect {
        let picture = self.animation(assets).map_or(Rect::default(), |sprite| sprite.bounds());
        Pose { pos: Vec2::ZERO, ..self.pose() }.exact().bounds(picture).union(self.extent(assets))
    }
}
