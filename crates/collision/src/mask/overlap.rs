//! Whether two masks share a pixel, in the quickest way for their widths.

use std::num::NonZeroU32;

use metagine_core::{
    IVec2, ivec2,
    lanes::{flags, widest},
};
use wide::{i8x16, i16x16, u16x8};

use super::{LANES, Mask, NARROW, SMALL, STRETCH, lanes};

impl Mask {
    /// The first pixel, in reading order, that is also solid in `other` when its top-left corner is at `offset`.
    #[inline(always)]
    pub fn overlap(&self, other: &Self, offset: IVec2) -> Option<IVec2> {
        if self.is_small && other.is_small {
            self.overlap_small(other, offset)
        } else if !(offset.cmplt(self.size) & offset.cmpgt(-other.size)).all() {
            None
        } else if self.size.x.max(other.size.x) <= NARROW {
            self.overlap_narrow(other, offset)
        } else {
            self.overlap_large(other, offset)
        }
    }

    /// Whether there is an [`overlap`](Self::overlap). For small masks it has no branch on the answer.
    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self, offset: IVec2) -> bool {
        if self.is_small && other.is_small {
            self.shared_rows(other, offset).is_some_and(|[upper, lower]| upper | lower != u16x8::ZERO)
        } else {
            self.overlap(other, offset).is_some()
        }
    }

    /// All sixteen rows at once: the blank rows around `other` stand in for clipping.
    #[inline(always)]
    fn shared_rows(&self, other: &Self, offset: IVec2) -> Option<[u16x8; 2]> {
        if !(1 - SMALL..SMALL).contains(&offset.x) || !(1 - SMALL..SMALL).contains(&offset.y) {
            return None;
        }
        Some([0, 8].map(|half| {
            let ours = u16x8::from_array(lanes(&self.small, SMALL as usize + half));
            let theirs = u16x8::from_array(lanes(&other.small, (SMALL - offset.y) as usize + half));
            (ours >> offset.x.max(0) as u32) & (theirs >> (-offset.x).max(0) as u32)
        }))
    }

    #[inline(always)]
    fn overlap_small(&self, other: &Self, offset: IVec2) -> Option<IVec2> {
        let shared = self.shared_rows(other, offset)?;
        // One bit for each half of each row.
        let [upper, lower] = shared.map(|rows| bytemuck::cast::<_, i8x16>(rows).simd_eq(i8x16::ZERO).to_bitmask());
        let y = NonZeroU32::new(!(upper | lower << 16))?.trailing_zeros() / 2;
        let row = bytemuck::cast::<_, [u16; 16]>(shared)[y as usize % 16];
        Some(ivec2(row.trailing_zeros() as i32 + offset.x.max(0), y as i32))
    }

    /// Compares a stretch of rows at a time, with no branch for each. The blank rows below stand in for clipping.
    #[inline]
    fn overlap_narrow(&self, other: &Self, offset: IVec2) -> Option<IVec2> {
        let left = offset.x.max(0);
        let shifts = [left as u32, (left - offset.x) as u32];
        let mut top = offset.y.max(0);
        let bottom = self.size.y.min(offset.y + other.size.y);
        while top < bottom {
            let ours = self.column.get(top as usize..)?.first_chunk()?;
            let theirs = other.column.get((top - offset.y) as usize..)?.first_chunk()?;
            if let Some(y) = first_shared_row(ours, theirs, shifts) {
                let x = shared(ours[y % STRETCH], theirs[y % STRETCH], shifts).trailing_zeros();
                return Some(ivec2(left + x as i32, top + y as i32));
            }
            top += STRETCH as i32;
        }
        None
    }

    /// Compares the ends of sixteen rows at a time, and reads bits only where two rows reach into each other.
    fn overlap_large(&self, other: &Self, offset: IVec2) -> Option<IVec2> {
        let shift = i16x16::splat(offset.x as i16);
        let mut top = offset.y.max(0);
        let bottom = self.size.y.min(offset.y + other.size.y);
        while top < bottom {
            let ours = top as usize;
            let theirs = (top - offset.y) as usize;
            let moved = |ends: &[i16]| i16x16::from_array(lanes(ends, theirs)).saturating_add(shift);
            let left = i16x16::from_array(lanes(&self.lefts, ours)).max(moved(&other.lefts));
            let right = i16x16::from_array(lanes(&self.rights, ours)).min(moved(&other.rights));
            let mut rows = left.simd_lt(right).to_bitmask();
            while rows != 0 {
                let lane = rows.trailing_zeros() as usize % LANES;
                let mut x = i32::from(left.to_array()[lane]);
                let y = top + lane as i32;
                while x < i32::from(right.to_array()[lane]) {
                    let shared = self.bits(x, y) & other.bits(x - offset.x, y - offset.y);
                    if shared != 0 {
                        return Some(ivec2(x + shared.trailing_zeros() as i32, y));
                    }
                    x += 64;
                }
                rows &= rows - 1;
            }
            top += LANES as i32;
        }
        None
    }
}

/// The pixels that two rows share, once each has been moved left by its shift.
#[inline(always)]
fn shared(ours: u64, theirs: u64, shifts: [u32; 2]) -> u64 {
    ours.wrapping_shr(shifts[0]) & theirs.wrapping_shr(shifts[1])
}

#[inline]
fn first_shared_row(ours: &[u64; STRETCH], theirs: &[u64; STRETCH], shifts: [u32; 2]) -> Option<usize> {
    let rows = widest(
        #[inline(always)]
        move || flags(|y| shared(ours[y], theirs[y], shifts) != 0),
    );
    (rows != 0).then(|| rows.trailing_zeros() as usize)
}
