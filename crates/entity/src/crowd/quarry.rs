//! The places that members home in on, chase or aim at.

use std::ops::Range;

use metagine_collision::Torus;
use metagine_core::{Rect, Vec2, lanes::BLOCK};

use super::group::Points;

/// The square of the distance to the nearest place when there is none.
pub(super) const NOWHERE: f32 = f32::MAX;

/// The positions of everything that is on some layer, listed once in a step for each set of layers that is asked for.
#[derive(Debug, Default)]
pub(super) struct Quarry {
    lists: Vec<(u32, Range<usize>)>,
    places: Vec<Vec2>,
}

impl Quarry {
    pub(super) fn clear(&mut self) {
        self.lists.clear();
        self.places.clear();
    }

    /// The places on `layers`, which `list` adds if they are not known yet.
    pub(super) fn on(&mut self, layers: u32, list: impl FnOnce(&mut Vec<Vec2>)) -> &[Vec2] {
        if let Some((_, known)) = self.lists.iter().find(|(known, _)| *known == layers) {
            return &self.places[known.clone()];
        }
        let first = self.places.len();
        list(&mut self.places);
        self.lists.push((layers, first..self.places.len()));
        &self.places[first..]
    }
}

/// Adds `pos` to `places`, with its copies beyond each joined edge that are within half a lap of the area.
pub(super) fn add_with_copies(places: &mut Vec<Vec2>, pos: Vec2, torus: Torus) {
    let around = Rect::centered(torus.area.center(), 2.0 * torus.area.size());
    places.extend(torus.shifts(Rect { min: pos, max: pos }, around).map(|shift| pos + shift));
}

/// The way from each of a block of points to the nearest of `places`, and the square of its length. A place that is
/// exactly at a point does not count for it, so that a member does not find itself.
#[inline(always)]
pub(super) fn ways_to_nearest(from: &Points, places: &[Vec2]) -> (Points, [f32; BLOCK]) {
    let mut ways = Points::default();
    let mut least = [NOWHERE; BLOCK];
    for &place in places {
        for (lane, least) in least.iter_mut().enumerate() {
            let way = place - from.get(lane);
            let distance = way.length_squared();
            let is_nearer = (distance < *least) & (distance > 0.0);
            *least = if is_nearer { distance } else { *least };
            ways.x[lane] = if is_nearer { way.x } else { ways.x[lane] };
            ways.y[lane] = if is_nearer { way.y } else { ways.y[lane] };
        }
    }
    (ways, least)
}
