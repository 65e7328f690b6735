//! The tiles' part in a query.

use metagine_core::{Rect, Vec2};

use super::{Bodies, First, Passage, Query, nearer};
use crate::{Body, Tiles};

/// A cast looks at the tiles along this many of their sides at a time.
const STRIDE: f32 = 2.0;

impl<B: Bodies> Query<'_, B> {
    /// The tiles, if they are on a layer that is asked for.
    fn wanted_tiles(&self) -> Option<&Tiles> {
        let (tiles, layers) = self.bodies.tiles()?;
        (layers & self.layers != 0 && !self.through_tiles).then_some(tiles)
    }

    /// Offers `each` the wanted tiles near `area`, with how far the area was moved to be near them.
    #[inline]
    pub(super) fn each_tile(&self, area: Rect, mut each: impl FnMut(B::Id, &Body, Vec2)) {
        let Some(tiles) = self.wanted_tiles() else { return };
        for shift in self.bodies.torus().shifts(area, tiles.bounds()) {
            for piece in tiles.pieces(area.moved(shift)) {
                if let Some(id) = self.bodies.tile(piece.cell).filter(|&id| Some(id) != self.except) {
                    each(id, &piece.body(), shift);
                }
            }
        }
    }

    /// The nearer to `point` of `best` and the wanted tiles, which are searched in ever wider squares.
    pub(super) fn nearest_tile(&self, point: Vec2, mut best: Option<(f32, B::Id)>) -> Option<(f32, B::Id)> {
        let Some(tiles) = self.wanted_tiles().filter(|_| point.is_finite()) else { return best };
        let point = self.bodies.torus().inside(point);
        let furthest = (tiles.bounds().min - point).abs().max((tiles.bounds().max - point).abs()).length();
        let mut reach = tiles.tile_size().max_element().max(1.0);
        loop {
            self.each_tile(Rect { min: point, max: point }.grown(reach), |id, body, shift| {
                best = nearer(best, (body.distance(point + shift), id));
            });
            if reach >= furthest || best.is_some_and(|(distance, _)| distance < reach) {
                return best;
            }
            reach *= 2.0;
        }
    }

    pub(super) fn first_tile(&self, still: Body, motion: Vec2) -> Option<First<B::Id>> {
        let (tiles, layers) = self.bodies.tiles().filter(|_| !self.through_tiles)?;
        let is_named = self.layers == u32::MAX || layers & self.layers != 0;
        let start = still.bounds().grown(1.0);
        let passage = Passage::new(start, motion);
        let [enter, exit] = passage.through(tiles.bounds()).filter(|_| !tiles.bounds().is_empty())?;
        let enter = enter.max(0.0);
        let exit = exit.min(1.0);
        let strides = (motion.abs() * (exit - enter) / tiles.tile_size() / STRIDE).max_element().ceil().max(1.0);
        let time = |stride: u32| enter + (exit - enter) * stride as f32 / strides;
        let mut first: Option<First<B::Id>> = None;
        for stride in 0..strides as u32 {
            if first.is_some_and(|first| first.contact.time < time(stride)) {
                break;
            }
            let area = start.moved(motion * time(stride)).union(start.moved(motion * time(stride + 1)));
            for piece in tiles.pieces(area).filter(|piece| passage.through(piece.bounds).is_some()) {
                let id = self.bodies.tile(piece.cell);
                if (id.is_none() || id != self.except)
                    && let Some(met) = First::between(id.filter(|_| is_named), &piece.body(), &still, motion)
                    && tiles.is_exposed(&piece, &met.contact)
                {
                    First::keep_earlier(&mut first, met);
                }
            }
        }
        first
    }
}
