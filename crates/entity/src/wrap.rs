//! A world whose opposite edges are joined.

use metagine_collision::{Torus, Wrap};
use metagine_core::{Rect, Vec2};

use crate::World;

/// Further than anything goes, and still safe to add to.
const ENDLESS: f32 = 1e30;

impl<T> World<T> {
    /// The shortest way from one place to another, which in a world that [wraps](Self::wrap) may cross an edge.
    pub fn between(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.torus().between(from, to)
    }

    /// Where else to draw what covers the area, such as a map, so that it fills `view` in a world that
    /// [wraps](Self::wrap): `for at in world.copies(frame.view()) { frame.map(&level).at(at); }`.
    pub fn copies(&self, view: Rect) -> impl Iterator<Item = Vec2> + use<T> {
        self.torus().shifts(self.area.grown(-0.01), shown(self.area, view))
    }

    #[inline]
    pub(crate) fn torus(&self) -> Torus {
        Torus { area: self.area, wrap: self.wrap }
    }

    /// What [`Edge`](crate::Edge)s meet. There are none where the world wraps.
    pub(crate) fn limits(&self) -> Rect {
        let wraps = self.torus().axes();
        let far = Vec2::splat(ENDLESS);
        Rect { min: Vec2::select(wraps, -far, self.area.min), max: Vec2::select(wraps, far, self.area.max) }
    }

    /// Brings back each entity that has left the area, with its children.
    pub(crate) fn wrap_around(&mut self) {
        let torus = self.torus();
        if !torus.axes().any() {
            return;
        }
        for index in 0..self.slots.len() {
            let Some(slot) = self.slots[index].as_mut().filter(|slot| !torus.area.contains(slot.entity.pos)) else {
                continue;
            };
            if slot.extra.as_ref().is_none_or(|extra| extra.family.link.is_none()) {
                let id = slot.id(index);
                let outside = slot.entity.pos;
                slot.entity.pos = torus.inside(outside);
                let shift = slot.entity.pos - outside;
                self.shift_descendants(id, shift);
            }
        }
    }
}

/// The whole laps that bring `pos` back into the area, if it has strayed further than searches look.
pub(crate) fn stray_laps(torus: Torus, pos: Vec2) -> Vec2 {
    if torus.wrap == Wrap::None {
        return Vec2::ZERO;
    }
    let laps = torus.inside(pos) - pos;
    Vec2::select(laps.abs().cmpgt(torus.area.size() * 1.5), laps, Vec2::ZERO)
}

/// What is to be filled of `view`. An area that is smaller than the view is shown once, as a playfield is.
pub(crate) fn shown(area: Rect, view: Rect) -> Rect {
    let is_smaller = area.size().cmplt(view.size());
    Rect { min: Vec2::select(is_smaller, area.min, view.min), max: Vec2::select(is_smaller, area.max, view.max) }
}
