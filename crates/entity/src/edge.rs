use metagine_content::Assets;
use metagine_core::{Pose, Rect, Vec2};
use serde::{Deserialize, Serialize};

use crate::Entity;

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
    /// Once out of sight and not heading back, it is despawned. It can fly in from outside.
    Despawn,
}

impl<T> Entity<T> {
    /// Whether [`Edge::Despawn`] applies.
    #[inline(always)]
    pub(crate) fn has_left(&self, area: Rect, assets: &Assets) -> bool {
        self.edge == Edge::Despawn && !area.contains(self.pos) && self.beyond(area, assets) != Vec2::ZERO
    }

    /// Applies the other rules after a move from `from`. `extent` is the box around its collider.
    #[inline(always)]
    pub(crate) fn meet_edge(&mut self, from: &mut Vec2, extent: Rect, area: Rect, assets: &Assets) {
        match self.edge {
            Edge::Stop | Edge::Bounce => {
                let inside = Rect { min: area.min - extent.min, max: area.max - extent.max }.nearest(self.pos);
                if inside != self.pos {
                    self.turn_back(inside);
                }
            }
            Edge::Wrap if !area.contains(self.pos) => {
                let jump = self.beyond(area, assets) * (area.size() + self.sight(assets).size());
                (self.pos, *from) = (self.pos - jump, *from - jump);
            }
            _ => {}
        }
    }

    fn turn_back(&mut self, inside: Vec2) {
        let outwards = ((self.pos - inside) * self.velocity).cmpgt(Vec2::ZERO);
        let turned = if self.edge == Edge::Bounce { -self.velocity } else { Vec2::ZERO };
        (self.pos, self.velocity) = (inside, Vec2::select(outwards, turned, self.velocity));
    }

    /// On each axis, -1 or 1 if it is out of sight on that side and not heading back, and otherwise 0.
    #[inline(never)]
    fn beyond(&self, area: Rect, assets: &Assets) -> Vec2 {
        let sight = self.sight(assets).moved(self.pos);
        let before = sight.max.cmple(area.min) & self.velocity.cmple(Vec2::ZERO);
        let after = sight.min.cmpge(area.max) & self.velocity.cmpge(Vec2::ZERO);
        Vec2::from(after) - Vec2::from(before)
    }

    /// The box around its picture and its collider, from its position.
    fn sight(&self, assets: &Assets) -> Rect {
        let picture = self.animation(assets).map_or(Rect::default(), |sprite| sprite.bounds());
        Pose { pos: Vec2::ZERO, ..self.pose() }.exact().bounds(picture).union(self.extent(assets))
    }
}
