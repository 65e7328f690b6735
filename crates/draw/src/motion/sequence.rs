//! Things that have no id, and are known again by their order and by where they were heading.

use metagine_core::{Vec2, vec2};

use super::{Recall, Track};

/// A thing that is this near to where the next in order was heading is that one.
const NEAR: f32 = 1.0;
/// How many in a row can have gone in one tick.
const MOST_GONE: usize = 64;

/// What [`Frame::smooth`](crate::Frame::smooth) takes: a position or a number.
pub trait Smooth: Copy {
    /// How much it can change in a tick, from rest, without that being a jump.
    const STRIDE: f32;

    /// It as a point.
    fn to_point(self) -> Vec2;

    /// The other way.
    fn from_point(point: Vec2) -> Self;
}

impl Smooth for Vec2 {
    const STRIDE: f32 = Track::STRIDE;

    fn to_point(self) -> Vec2 {
        self
    }

    fn from_point(point: Vec2) -> Self {
        point
    }
}

/// It may be a count of ticks, or an angle that wraps by a whole turn.
impl Smooth for f32 {
    const STRIDE: f32 = 1.0;

    fn to_point(self) -> Vec2 {
        vec2(self, 0.0)
    }

    fn from_point(point: Vec2) -> Self {
        point.x
    }
}

#[derive(Default)]
pub(crate) struct Sequence {
    tracks: Vec<Track>,
    /// The first of the tick before that has not been seen again or passed over.
    next: usize,
    /// Whether they go different ways. Otherwise they scroll as one, and one that wraps goes on with the rest.
    is_mixed: bool,
}

impl Sequence {
    /// Adds a thing at `pos`, and returns where it is in this picture.
    pub(crate) fn follow(recall: Recall<Self>, pos: Vec2, stride: f32, period: Vec2) -> Vec2 {
        let Recall { before, now, ticks, lag, is_new_picture, .. } = recall;
        if is_new_picture {
            now.tracks.clear();
            now.next = 0;
            now.is_mixed = false;
        }
        let mut track = Track::new(pos, Vec2::ZERO);
        if let Some(found) = before.likeliest(now.next, pos, ticks) {
            let earlier = &before.tracks[found];
            let is_extra = now.tracks.len() >= before.tracks.len();
            let momentum = if before.is_mixed || is_extra { Vec2::ZERO } else { earlier.momentum() };
            track = earlier.then(pos, shortest(pos - earlier.pos, period) / ticks, stride, momentum);
            if !track.has_jumped() {
                now.next = found + 1;
            }
        } else if let Some(last) = before.tracks.get(now.tracks.len()).filter(|_| !before.is_mixed) {
            track = Track::new(pos, last.momentum());
        }
        now.is_mixed |= now.tracks.first().is_some_and(|first| !first.motion.abs_diff_eq(track.motion, 0.01));
        now.tracks.push(track);
        track.at(lag)
    }

    /// The one from `first` on that was heading nearest to `pos`.
    fn likeliest(&self, first: usize, pos: Vec2, ticks: f32) -> Option<usize> {
        let surprise = |number: usize| self.tracks[number].surprise(pos, ticks);
        if first < self.tracks.len() && surprise(first) <= NEAR {
            return Some(first);
        }
        let candidates = (first..self.tracks.len()).take(MOST_GONE).map(|number| (number, surprise(number)));
        candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
    }
}

/// The shortest way that looks like `way`, along each axis that has a period.
fn shortest(way: Vec2, period: Vec2) -> Vec2 {
    Vec2::select(period.cmpgt(Vec2::ZERO), way - (way / period).round() * period, way)
}
