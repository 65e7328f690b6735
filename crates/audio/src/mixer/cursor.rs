use std::{ops::Range, sync::Arc};

use super::cubic::{self, ONE, Span};
use crate::clip::Clip;

/// A place in a sound that is in memory.
pub(crate) struct Cursor {
    clip: Arc<Clip>,
    rate: u32,
    position: u64,
    /// The frame at which it ends or goes back.
    end: usize,
    /// The frame that it goes back to.
    restart: Option<usize>,
    /// The same, once it has gone back.
    restarted: Option<usize>,
}

impl Cursor {
    pub(crate) fn new(clip: Arc<Clip>, rate: u32, region: Option<Range<u64>>) -> Self {
        let frames = clip.left.len();
        let region = region.map(|it| it.start..it.end.min(frames as u64)).filter(|it| !it.is_empty());
        let (restart, end) = region.map_or((None, frames), |it| (Some(it.start as usize), it.end as usize));
        Self { clip, rate, position: 0, end, restart, restarted: None }
    }

    /// Adds its next frames to `span`, and returns whether it has more.
    #[inline]
    pub(super) fn mix(&mut self, span: &mut Span, pitch: f32, mixer_rate: u32) -> bool {
        let step = cubic::step(self.rate, pitch, mixer_rate);
        let (frames, mut at) = (span.left.len(), 0);
        while at < frames {
            let (position, fours) = (self.position, self.clear_fours(step, (frames - at) / 4));
            let done = if fours == 0 {
                let left = self.at_edge(&self.clip.left);
                span.add(at, [left, self.clip.right.as_ref().map_or(left, |right| self.at_edge(right))]);
                1
            } else {
                if let Some(right) = &self.clip.right {
                    span.add_fours(at, fours, right, [0.0, 1.0], position, step);
                }
                span.add_fours(at, fours, &self.clip.left, [1.0, self.clip.right.is_none().into()], position, step);
                4 * fours
            };
            at += done;
            self.position += step * done as u64;
            if let Some(past) = self.position.checked_sub(self.end as u64 * ONE) {
                let Some(restart) = self.restart else { return false };
                self.restarted = self.restart;
                self.position = restart as u64 * ONE + past % ((self.end - restart) as u64 * ONE);
            }
        }
        true
    }

    /// How many of the next `most` groups of four frames need no sample from beyond either end.
    #[inline]
    fn clear_fours(&self, step: u64, most: usize) -> usize {
        let room = (self.end.saturating_sub(2) as u64 * ONE).saturating_sub(self.position);
        if self.position < (self.restarted.unwrap_or(0) as u64 + 1) * ONE {
            0
        } else if room >= 4 * most as u64 * step {
            most
        } else {
            (room / (4 * step)) as usize
        }
    }

    /// One frame, with samples beyond the ends taken from round the loop, or as silence.
    fn at_edge(&self, samples: &[f32]) -> f32 {
        let here = (self.position / ONE) as usize;
        let before = if self.restarted == Some(here) { Some(self.end - 1) } else { here.checked_sub(1) };
        let before = before.map_or(0.0, |at| samples[at]);
        let after = |at: usize| match self.restart {
            _ if at < self.end => samples[at],
            Some(restart) => samples[restart + (at - self.end) % (self.end - restart)],
            None => 0.0,
        };
        cubic::hermite([before, samples[here], after(here + 1), after(here + 2)], cubic::fraction(self.position))
    }
}
