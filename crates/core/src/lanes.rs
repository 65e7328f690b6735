//! Work on many values at once, in the widest vector lanes that the processor has.
//!
//! Loops over a [`BLOCK`] are written as plain arithmetic, and the compiler turns them into vector instructions. It
//! never reorders or fuses their operations, so the results are the same bits at every width.

use fearless_simd::{Level, dispatch};
use wide::i8x16;

/// How many values are taken together. A `u32` has a bit for each.
pub const BLOCK: usize = u32::BITS as usize;

/// Runs `work`, compiled once for each width of vector. Only what is inlined into it gains, so mark the closure and the
/// loops that it calls with `#[inline(always)]`.
#[inline(always)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _ => work())
}

/// The bits of the places in a block for which `test` holds.
#[inline(always)]
pub fn flags(test: impl Fn(usize) -> bool) -> u32 {
    let mut bytes = [0_i8; BLOCK];
    for (lane, byte) in bytes.iter_mut().enumerate() {
        *byte = -i8::from(test(lane));
    }
    let [low, high]: [i8x16; 2] = bytemuck::cast(bytes);
    low.to_bitmask() | high.to_bitmask() << 16
}

/// The places of the set bits, from the lowest.
#[inline]
pub fn ones(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn flags_and_ones_undo_each_other() {
        let mut rng = Rng::new(1);
        for bits in std::iter::repeat_with(|| rng.bits()).take(100).chain([0, u32::MAX]) {
            assert_eq!(widest(|| flags(|lane| ones(bits).any(|place| place == lane))), bits);
        }
    }
}
