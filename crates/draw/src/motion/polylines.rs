//! Lines whose points are known again by their numbers, so that a trail flows along itself.

use metagine_core::Vec2;

use super::{Recall, Track};

/// Those that one line of a program draws, in their order.
#[derive(Default)]
pub(crate) struct Polylines {
    tracks: Vec<Track>,
    /// Where each line begins among the tracks.
    starts: Vec<usize>,
}

impl Polylines {
    /// Adds a line, and moves its `points` to where they are in this picture.
    pub(crate) fn follow(recall: Recall<Self>, points: &mut [Vec2]) {
        let Recall { before, now, ticks, lag, is_new_picture, .. } = recall;
        if is_new_picture {
            now.tracks.clear();
            now.starts.clear();
        }
        let earlier = before.line(now.starts.len());
        now.starts.push(now.tracks.len());
        for (number, point) in points.iter_mut().enumerate() {
            // A line that has grown does so from its old end.
            let track = match earlier.get(number).or(earlier.last()) {
                Some(earlier) => earlier.then(*point, (*point - earlier.pos) / ticks, Track::STRIDE, Vec2::ZERO),
                None => Track::new(*point, Vec2::ZERO),
            };
            now.tracks.push(track);
            *point = track.at(lag);
        }
    }

    fn line(&self, number: usize) -> &[Track] {
        let start_of = |number: usize| self.starts.get(number).copied().unwrap_or(self.tracks.len());
        &self.tracks[start_of(number)..start_of(number + 1)]
    }
}
