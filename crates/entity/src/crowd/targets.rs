//! The places that members home in on, chase or aim at.

use metagine_collision::{Body, Index, Shape, Torus};
use metagine_core::{
    Rect, Vec2,
    lanes::{BLOCK, ones},
};

use super::group::Points;

/// The square of the distance to the nearest place when there is none.
pub(super) const NOWHERE: f32 = f32::MAX;
/// Up to this many targets, measuring the way to each is quicker than searching a tree.
const FEW: usize = 320;

/// The targets for each set of layers that has been asked for. Each is listed at most once in a step.
#[derive(Debug, Default)]
pub(super) struct TargetCache {
    torus: Torus,
    lists: Vec<Targets>,
}

/// The positions of everything that is on some layers.
#[derive(Debug, Default)]
pub(super) struct Targets {
    layers: u32,
    is_current: bool,
    /// The first `count` are their own, and the rest are their copies beyond joined edges.
    places: Vec<Vec2>,
    count: usize,
    /// It is kept up to date only while they are many. The bodies that it knows are numbered from 0 to `indexed`.
    index: Index,
    indexed: usize,
}

impl TargetCache {
    pub(super) fn begin_step(&mut self, torus: Torus) {
        self.torus = torus;
        for targets in &mut self.lists {
            targets.is_current = false;
        }
    }

    /// The targets on `layers`, whose places `list` adds if they are not known yet.
    pub(super) fn on(&mut self, layers: u32, list: impl FnOnce(&mut Vec<Vec2>)) -> &Targets {
        let number = self.lists.iter().position(|targets| targets.layers == layers).unwrap_or_else(|| {
            self.lists.push(Targets { layers, ..Targets::default() });
            self.lists.len() - 1
        });
        let targets = &mut self.lists[number];
        if !targets.is_current {
            targets.is_current = true;
            targets.places.clear();
            list(&mut targets.places);
            targets.add_copies(self.torus);
            targets.update_index();
        }
        targets
    }
}

impl Targets {
    /// Where they are.
    pub(super) fn places(&self) -> &[Vec2] {
        &self.places[..self.count]
    }

    /// The way from a point to the nearest target. One that is exactly at the point does not count, so that a member
    /// does not find itself. Of two that are as near, it is the first.
    pub(super) fn way_from(&self, from: Vec2) -> Option<Vec2> {
        let mut least = (NOWHERE, 0);
        let mut measure = |number: usize| {
            let distance = self.places[number].distance_squared(from);
            if distance > 0.0 && (distance, number) < least {
                least = (distance, number);
            }
            least.0
        };
        if self.places.len() > FEW {
            self.index.around(u32::MAX, from, &mut measure);
        } else {
            for number in 0..self.places.len() {
                measure(number);
            }
        }
        let (distance, number) = least;
        (distance < NOWHERE).then(|| self.places[number] - from)
    }

    /// The same for those of a block that are `alive`, with the squares of the ways' lengths.
    #[inline(always)]
    pub(super) fn ways_from(&self, from: &Points, alive: u32) -> (Points, [f32; BLOCK]) {
        if self.places.len() > FEW {
            return self.search_from(from, alive);
        }
        let mut ways = Points::default();
        let mut least = [NOWHERE; BLOCK];
        for &place in &self.places {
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

    #[inline(never)]
    fn search_from(&self, from: &Points, alive: u32) -> (Points, [f32; BLOCK]) {
        let mut ways = Points::default();
        let mut distances = [NOWHERE; BLOCK];
        for lane in ones(alive) {
            if let Some(way) = self.way_from(from.get(lane)) {
                ways.set(lane, way);
                distances[lane] = way.length_squared();
            }
        }
        (ways, distances)
    }

    /// Adds the copies that are within half a lap of the area.
    fn add_copies(&mut self, torus: Torus) {
        self.count = self.places.len();
        if !torus.axes().any() {
            return;
        }
        let around = Rect::centered(torus.area.center(), 2.0 * torus.area.size());
        for number in 0..self.count {
            let pos = self.places[number];
            let shifts = torus.shifts(Rect { min: pos, max: pos }, around).filter(|shift| *shift != Vec2::ZERO);
            self.places.extend(shifts.map(|shift| pos + shift));
        }
    }

    fn update_index(&mut self) {
        if self.places.len() > FEW {
            for number in 0..self.places.len().max(self.indexed) {
                let body = self.places.get(number).map(|&place| Body::new(Shape::Circle(1.0), place));
                self.index.set(number, body.as_ref());
            }
            self.indexed = self.places.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use metagine_core::Rng;

    use super::*;

    #[test]
    fn the_nearest_target_is_that_of_measuring_each_as_their_number_changes() {
        let mut rng = Rng::new(1);
        let mut cache = TargetCache::default();
        // Whole pixels make ties, and put some points on targets.
        let mut point = || rng.point_in(Rect::new(0.0, 0.0, 90.0, 90.0)).round();
        for count in [0, 1, 900, 400, 30, 2000, FEW, FEW + 1] {
            let places: Vec<_> = (0..count).map(|_| point()).collect();
            cache.begin_step(Torus::default());
            let targets = cache.on(1, |list| list.extend(&places));
            for _ in 0..40 {
                let from = Points::from_fn(|_| point());
                let (ways, distances) = targets.ways_from(&from, u32::MAX);
                for (lane, distance) in distances.into_iter().enumerate() {
                    let all = places.iter().map(|place| place - from.get(lane)).filter(|way| *way != Vec2::ZERO);
                    let nearest = all.min_by_key(|way| way.length_squared() as u32);
                    assert_eq!((distance < NOWHERE).then_some(ways.get(lane)), nearest);
                    assert_eq!(targets.way_from(from.get(lane)), nearest);
                }
            }
        }
    }
}
