//! Keeps the mix under full scale by turning it down just before a peak, rather than cutting the peak off.

use crate::Frame;

pub(super) const LOOKAHEAD: usize = 64;
const CEILING: f32 = 0.98;
/// The gain recovers by this share of itself in a second: 6 dB in about 0.1 s.
const RECOVERY: f32 = 7.0;
/// The seconds after a peak before it starts to. This outlasts a cycle of a bass note, which would otherwise distort.
const HOLD: f32 = 0.025;

pub(super) struct Limiter {
    delayed: [Frame; LOOKAHEAD],
    next: usize,
    gain: f32,
    /// While `hold` lasts, the gain falls by `fall` a frame until it reaches `floor`.
    floor: f32,
    fall: f32,
    hold: u32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { delayed: [[0.0; 2]; LOOKAHEAD], next: 0, gain: 1.0, floor: 1.0, fall: 0.0, hold: 0 }
    }
}

impl Limiter {
    /// Below the ceiling it changes nothing but the delay.
    pub(super) fn process(&mut self, left: &[f32], right: &[f32], out: &mut [Frame], rate: u32) {
        let rise = 1.0 + RECOVERY / rate as f32;
        // More than the gain can rise while a frame waits, so a frame that passes this test never comes out too loud.
        let safe = CEILING / (1.0 + 2.0 * LOOKAHEAD as f32 * (rise - 1.0));
        let Self { mut next, mut gain, mut floor, mut fall, mut hold, .. } = *self;
        for ((&left, &right), out) in left.iter().zip(right).zip(out) {
            let peak = left.abs().max(right.abs());
            if peak > CEILING && peak * gain > safe {
                hold = (HOLD * rate as f32) as u32;
                if peak * floor > CEILING {
                    floor = CEILING / peak;
                    fall = fall.max((gain - floor) / LOOKAHEAD as f32);
                }
            }
            if hold > 0 {
                hold -= 1;
                gain -= fall;
                if gain <= floor {
                    (gain, fall) = (floor, 0.0);
                }
            } else if gain < 1.0 {
                gain = (gain * rise).min(1.0);
                floor = gain;
            }
            *out = std::mem::replace(&mut self.delayed[next % LOOKAHEAD], [left, right]).map(|sample| sample * gain);
            next = (next + 1) % LOOKAHEAD;
        }
        (self.next, self.gain, self.floor, self.fall, self.hold) = (next, gain, floor, fall, hold);
    }
}
