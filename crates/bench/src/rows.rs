//! The obvious pixel mask, which is the peer of ours: plain rows of `u64`.

use std::f32::consts::TAU;

use metagine::prelude::*;

pub(crate) struct Rows {
    size: IVec2,
    words: usize,
    bits: Vec<u64>,
}

impl Rows {
    pub(crate) fn new(mask: &Mask) -> Self {
        let (size, words) = (mask.size(), (mask.size().x as usize).div_ceil(64));
        let mut bits = vec![0; words * size.y as usize];
        for (y, x) in mask.runs().flat_map(|(y, run)| run.map(move |x| (y as usize, x as usize))) {
            bits[y * words + x / 64] |= 1 << (x % 64);
        }
        Self { size, words, bits }
    }

    /// Whether they share a pixel when `other` is at `offset`.
    #[inline]
    pub(crate) fn overlaps(&self, other: &Self, offset: IVec2) -> bool {
        let (left, right, offset) = if offset.x < 0 { (other, self, -offset) } else { (self, other, offset) };
        let (top, bottom) = (offset.y.max(0), left.size.y.min(offset.y + right.size.y));
        if offset.x >= left.size.x || top >= bottom {
            return false;
        }
        let ours = &left.bits[top as usize * left.words..bottom as usize * left.words];
        let theirs = &right.bits[(top - offset.y) as usize * right.words..];
        if left.words == 1 && right.words == 1 {
            return ours.iter().zip(theirs).any(|(a, b)| a & (b << offset.x) != 0);
        }
        let (skip, shift) = (offset.x as usize / 64, offset.x % 64);
        ours.chunks_exact(left.words).zip(theirs.chunks_exact(right.words)).any(|(ours, theirs)| {
            let mut carry = 0;
            ours[skip..].iter().zip(theirs.iter().chain(&[0])).any(|(a, b)| {
                let word = b << shift | carry;
                carry = b >> 1 >> (63 - shift);
                a & word != 0
            })
        })
    }
}

/// A star of five to eight points that fills a square of this side.
pub(crate) fn star(side: u32, rng: &mut Rng) -> Mask {
    let (points, turn, radius) = (rng.int(5..=8) as f32, rng.float(0.0..TAU), side as f32 / 2.0);
    Mask::from_fn(side, side, |x, y| {
        let from_centre = uvec2(x, y).as_vec2() + 0.5 - radius;
        let spike = ((from_centre.to_angle() + turn) * points / TAU).rem_euclid(1.0) * 2.0 - 1.0;
        from_centre.length() <= radius * (0.5 + 0.5 * spike.abs()).max(1.0 / radius)
    })
}
