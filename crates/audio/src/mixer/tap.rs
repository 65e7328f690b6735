use std::sync::atomic::{Ordering, fence};

use metagine_core::Vec2;
use rtrb::Consumer;

use super::{
    BLOCK,
    cubic::{self, ONE, Span},
    ramp::DECLICK,
};
use crate::stream::{CHUNK, Chunk, RING};

/// The frames that must be read before the first of them is the one being played.
const LEAD: u32 = 3;

/// The mixer's end of a stream.
pub(crate) struct Tap {
    ring: Consumer<Chunk>,
    /// The frames that have been read from the ring's first chunk, and its rate.
    used: usize,
    rate: u32,
    /// The last four frames that were read. The position lies between the middle two.
    recent: [Vec2; 4],
    position: u64,
    /// Whether the pump has written all there is.
    complete: bool,
    past_end: u32,
    starving: bool,
}

impl Tap {
    pub(crate) fn new(ring: Consumer<Chunk>) -> Self {
        let position = u64::from(LEAD) * ONE;
        Self { ring, used: 0, rate: 0, recent: [Vec2::ZERO; 4], position, complete: false, past_end: 0, starving: true }
    }

    /// True from when only enough is left to fade out on, until there is plenty again. Call it before each block.
    pub(super) fn is_starving(&mut self, pitch: f32, mixer_rate: u32) -> bool {
        self.complete = self.ring.is_abandoned();
        // Whatever the pump wrote before it let go must be seen below.
        fence(Ordering::Acquire);
        let seconds = DECLICK + (2 * BLOCK) as f32 / mixer_rate as f32;
        let reserve = ((seconds * pitch * self.rate as f32) as usize / CHUNK + 2).min(RING / 4);
        let wanted = if self.starving { reserve + RING / 4 } else { reserve };
        self.starving = !self.complete && self.ring.slots() < wanted;
        self.starving
    }

    /// Adds its next frames to `span`, and returns whether it has more.
    pub(super) fn mix(&mut self, span: &mut Span, pitch: f32, mixer_rate: u32) -> bool {
        let (mut rate, mut step) = (0, 0);
        for at in 0..span.left.len() {
            while self.position >= ONE {
                self.position -= ONE;
                let [_, b, c, d] = self.recent;
                self.recent = [b, c, d, self.next()];
            }
            if self.past_end >= LEAD {
                return false;
            }
            if rate != self.rate {
                (rate, step) = (self.rate, cubic::step(self.rate, pitch, mixer_rate));
            }
            span.add(at, cubic::hermite(self.recent, Vec2::splat(cubic::fraction(self.position))).into());
            self.position += step;
        }
        true
    }

    #[inline]
    fn next(&mut self) -> Vec2 {
        let Ok(chunk) = self.ring.peek() else {
            self.past_end += u32::from(self.complete);
            // Should it run dry before it has faded, holding still does not click.
            return if self.complete { Vec2::ZERO } else { self.recent[3] };
        };
        let frame = chunk.frames[self.used];
        (self.rate, self.used) = (chunk.rate, self.used + 1);
        if self.used == chunk.len {
            self.used = 0;
            self.ring.pop().ok();
        }
        frame.into()
    }
}
