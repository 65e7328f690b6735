//! One bit a pixel: what a sprite really covers.

mod overlap;

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::{Arc, OnceLock},
};

use metagine_core::{Affine, IVec2, Pose, Rect, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// The side up to which a mask also keeps its rows as `u16`, all of which fit in two vector registers.
const SMALL: i32 = 16;
/// The width up to which a mask also keeps its rows as one column of words, and how many of those are compared at once.
const NARROW: i32 = 64;
const STRETCH: usize = 32;
/// Rows of wider masks that are compared at once.
const LANES: usize = 16;
/// The left end of an empty row, and minus its right end. No offset brings it within a mask.
const NOWHERE: i16 = i16::MAX;
/// The outline of no pixels, while one is being worked out.
const NO_REACH: [f32x4; 2] = [f32x4::from_array([f32::MAX; 4]), f32x4::from_array([f32::MIN; 4])];

/// The solid pixels of a picture.
///
/// ```
/// # use metagine_collision::Mask;
/// # use metagine_core::ivec2;
/// let mut shield = Mask::from_fn(8, 8, |_, _| true);
/// let shot = Mask::from_rows(&["#", "#"]);
/// assert_eq!(shield.overlap(&shot, ivec2(3, -1)), Some(ivec2(3, 0)));
/// shield.erode(&shot, ivec2(3, -1));
/// assert_eq!(shield.overlap(&shot, ivec2(3, -1)), None);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Mask {
    size: IVec2,
    /// The point, in pixels from the top-left corner, that a pose places. It starts as the centre.
    pub origin: Vec2,
    /// Rows of `stride` words, lowest bit leftmost. Each ends in a spare zero word, so any 64 bits can be read.
    words: Vec<u64>,
    #[serde(skip)]
    stride: usize,
    /// Each row's first solid column, then `LANES` empty rows.
    #[serde(skip)]
    lefts: Vec<i16>,
    /// The column after each row's last solid one, padded alike.
    #[serde(skip)]
    rights: Vec<i16>,
    /// A small mask's rows, between `SMALL` blank ones above and below.
    #[serde(skip)]
    small: [u16; 3 * SMALL as usize],
    #[serde(skip)]
    is_small: bool,
    /// A narrow mask's rows, then `STRETCH` blank ones.
    #[serde(skip)]
    column: Vec<u64>,
    /// The least and the most of x, y, x + y and x - y over the solid pixels: an octagon around them.
    #[serde(skip)]
    pub(crate) outline: [[f32; 4]; 2],
    #[serde(skip)]
    mirror: Mirror,
}

/// The same pixels from right to left, once they have been asked for. It has no say in whether two masks are equal.
#[derive(Clone, Debug, Default)]
struct Mirror(OnceLock<Arc<Mask>>);

impl PartialEq for Mirror {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Mask {
    /// The greatest width and height, which is that of a picture.
    pub const MAX_SIDE: u32 = 16_384;

    /// A mask with no solid pixel.
    ///
    /// # Panics
    /// As [`from_fn`](Self::from_fn) does.
    pub fn new(width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |_, _| false)
    }

    /// A mask that is solid wherever `solid(x, y)` is true.
    ///
    /// # Panics
    /// When a side is longer than [`MAX_SIDE`](Self::MAX_SIDE).
    #[track_caller]
    pub fn from_fn(width: u32, height: u32, mut solid: impl FnMut(u32, u32) -> bool) -> Self {
        let most = Self::MAX_SIDE;
        assert!(width.max(height) <= most, "a mask of {width}x{height} passes `Mask::MAX_SIDE`, which is {most}");
        let mut mask = Self::default();
        mask.rebuild_rows(width, height, |y, width, row| {
            for x in 0..width {
                row[x as usize / 64] |= u64::from(solid(x, y)) << (x % 64);
            }
        });
        mask.measure_outline(0..mask.size.y, true);
        mask
    }

    /// A mask from rows of text, in which everything but `.` and a space is solid.
    pub fn from_rows(rows: &[&str]) -> Self {
        let rows: Vec<Vec<bool>> =
            rows.iter().map(|row| row.chars().map(|it| it != '.' && it != ' ').collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width as u32, rows.len() as u32, |x, y| rows[y as usize].get(x as usize) == Some(&true))
    }

    /// A disc `diameter` pixels across.
    pub fn disc(diameter: u32) -> Self {
        let radius = diameter as f32 / 2.0;
        Self::from_fn(diameter, diameter, |x, y| (vec2(x as f32, y as f32) + 0.5 - radius).length() <= radius)
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The rectangle around the solid pixels, from the top-left corner. It is empty when there are none.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let [least, most] = self.outline;
        Rect { min: vec2(least[0], least[1]), max: vec2(most[0], most[1]) }
    }

    /// The upright box around the pixels that it covers in `pose`, whose [map](Pose::pixels) is `place`.
    #[inline]
    pub(crate) fn bounds_in(&self, pose: Pose, place: Affine) -> Rect {
        let bounds = place.bounds(self.bounds());
        // A pixel is covered when its centre is, so it can reach past the exact outline.
        if pose.is_plain() { bounds } else { bounds.rounded_out() }
    }

    /// How far any corner of a solid pixel is from the origin.
    pub fn radius(&self) -> f32 {
        let furthest = self.runs().map(|(y, run)| {
            let ends =
                [ivec2(run.start, y), ivec2(run.end, y + 1)].map(|corner| (corner.as_vec2() - self.origin).abs());
            ends[0].max(ends[1]).length()
        });
        furthest.fold(0.0, f32::max)
    }

    /// Its rows, if it is small enough for each to be a `u16`.
    #[inline]
    pub(crate) fn small_rows(&self) -> Option<[u16; SMALL as usize]> {
        self.is_small.then(|| lanes(&self.small, SMALL as usize))
    }

    /// How many pixels are solid.
    pub fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether `pixel` is solid. Those outside are not.
    #[inline]
    pub fn get(&self, pixel: IVec2) -> bool {
        pixel.as_uvec2().cmplt(self.size.as_uvec2()).all() && self.bit(pixel.x, pixel.y) != 0
    }

    /// Makes one pixel solid or clear. One outside is ignored.
    pub fn set(&mut self, pixel: IVec2, solid: bool) {
        self.paint(IVec2::ONE, pixel, solid, |_, _| 1);
    }

    /// Makes solid what `brush` covers when its top-left corner is at `offset`.
    pub fn stamp(&mut self, brush: &Self, offset: IVec2) {
        self.paint(brush.size, offset, true, |x, y| brush.bits(x, y));
    }

    /// Clears what `brush` covers when its top-left corner is at `offset`.
    pub fn erode(&mut self, brush: &Self, offset: IVec2) {
        self.paint(brush.size, offset, false, |x, y| brush.bits(x, y));
    }

    /// Each horizontal run of solid pixels, as its row and columns.
    pub fn runs(&self) -> impl Iterator<Item = (i32, Range<i32>)> {
        (0..self.size.y).flat_map(move |y| self.runs_within(y, 0..self.size.x).map(move |run| (y, run)))
    }

    /// The runs of one row, cut to `columns`.
    pub(crate) fn runs_within(&self, y: i32, columns: Range<i32>) -> impl Iterator<Item = Range<i32>> {
        let mut x = columns.start.max(self.lefts[y as usize].into());
        let end = columns.end.min(self.rights[y as usize].into());
        let skip = move |mut x: i32, over: u64| {
            while x < end {
                let same = (self.bits(x, y) ^ over).trailing_zeros();
                x += same as i32;
                if same < 64 {
                    break;
                }
            }
            x
        };
        std::iter::from_fn(move || {
            let start = skip(x, 0);
            x = skip(start, u64::MAX);
            (start < end).then_some(start..x.min(end))
        })
    }

    /// Its pixels from right to left. Their origin means nothing.
    pub(crate) fn mirrored(&self) -> &Self {
        let (size, last) = (self.size.as_uvec2(), self.size.x - 1);
        self.mirror
            .0
            .get_or_init(|| Self::from_fn(size.x, size.y, |x, y| self.bit(last - x as i32, y as i32) != 0).into())
    }

    /// 1 for a solid pixel. It must be inside.
    #[inline]
    pub(crate) fn bit(&self, x: i32, y: i32) -> u64 {
        self.words[y as usize * self.stride + x as usize / 64] >> (x & 63) & 1
    }

    /// The 64 pixels from (`x`, `y`) rightwards. That pixel must be inside.
    #[inline]
    fn bits(&self, x: i32, y: i32) -> u64 {
        let [low, high] = lanes(&self.words, y as usize * self.stride + x as usize / 64);
        ((u128::from(high) << 64 | u128::from(low)) >> (x & 63)) as u64
    }

    /// Sets or clears a picture of `size` at `offset`, whose pixels `bits` gives 64 at a time.
    fn paint(&mut self, size: IVec2, offset: IVec2, solid: bool, bits: impl Fn(i32, i32) -> u64) {
        let (min, max) = (offset.max(IVec2::ZERO), offset.saturating_add(size).min(self.size));
        for y in min.y..max.y {
            let mut x = min.x;
            while x < max.x {
                let count = (64 - x % 64).min(max.x - x);
                let painted = (bits(x - offset.x, y - offset.y) & u64::MAX >> (64 - count)) << (x % 64);
                let word = &mut self.words[y as usize * self.stride + x as usize / 64];
                *word = if solid { *word | painted } else { *word & !painted };
                x += count;
            }
        }
        self.measure(min.y..max.y);
    }

    /// Starts again at a new size in the same memory, with no outline. `fill` gets each row's number, width and blank
    /// words.
    #[inline(always)]
    pub(crate) fn rebuild_rows(&mut self, width: u32, height: u32, mut fill: impl FnMut(u32, u32, &mut [u64])) {
        let width = width.min(Self::MAX_SIDE);
        let height = height.min(Self::MAX_SIDE);
        self.size = ivec2(width as i32, height as i32);
        self.origin = self.size.as_vec2() / 2.0;
        self.stride = stride(width);
        self.is_small = self.size.max_element() <= SMALL;
        self.small = [0; _];
        self.outline = [[0.0; 4]; 2];
        refill(&mut self.words, self.stride * height as usize, 0);
        refill(&mut self.lefts, height as usize + LANES, NOWHERE);
        refill(&mut self.rights, height as usize + LANES, -NOWHERE);
        refill(&mut self.column, if self.size.x <= NARROW { height as usize + STRETCH } else { 0 }, 0);
        for y in 0..height as usize {
            fill(y as u32, width, &mut self.words[y * self.stride..][..self.stride]);
            self.measure_row(y);
        }
    }

    /// Brings all that is derived from the bits up to date after `changed` rows were written.
    fn measure(&mut self, changed: Range<i32>) {
        self.mirror.0.take();
        let [least, most] = self.outline.map(f32x4::from_array);
        let mut shrunk = false;
        for y in changed.clone().map(|y| y as usize) {
            let [from, to] = self.reach(y);
            self.measure_row(y);
            let [start, end] = self.reach(y);
            shrunk |= (from.simd_eq(least) & start.simd_gt(from) | to.simd_eq(most) & end.simd_lt(to)).any();
        }
        // The other rows matter only when one that touched the outline has drawn back from it.
        self.measure_outline(if shrunk { 0..self.size.y } else { changed }, shrunk || self.bounds().is_empty());
    }

    #[inline(always)]
    fn measure_row(&mut self, y: usize) {
        let row = &self.words[y * self.stride..][..self.stride];
        let mut ends = [NOWHERE, -NOWHERE];
        for (at, &word) in row[..self.stride - 1].iter().enumerate() {
            let first = at as i16 * 64;
            let left = ends[0].min(first + word.trailing_zeros() as i16);
            ends = select_unpredictable(word == 0, ends, [left, first + 64 - word.leading_zeros() as i16]);
        }
        [self.lefts[y], self.rights[y]] = ends;
        if y < SMALL as usize {
            self.small[SMALL as usize + y] = row[0] as u16;
        }
        if let Some(word) = self.column.get_mut(y) {
            *word = row[0];
        }
    }

    /// Widens the outline to hold `rows`, or makes it `afresh` from them.
    fn measure_outline(&mut self, rows: Range<i32>, afresh: bool) {
        let kept = if afresh { NO_REACH } else { self.outline.map(f32x4::from_array) };
        let reaches = rows.map(|y| self.reach(y as usize));
        let outline = reaches.fold(kept, |[least, most], [from, to]| [least.fast_min(from), most.fast_max(to)]);
        self.outline = if outline == NO_REACH { [[0.0; 4]; 2] } else { outline.map(f32x4::to_array) };
    }

    /// One row's part in the outline.
    fn reach(&self, y: usize) -> [f32x4; 2] {
        let [left, right, y] = [self.lefts[y], self.rights[y], y as i16].map(f32::from);
        let ends = [[left, y, left + y, left - y - 1.0], [right, y + 1.0, right + y + 1.0, right - y]];
        if left < right { ends.map(f32x4::from_array) } else { NO_REACH }
    }
}

/// A mask of no size.
impl Default for Mask {
    fn default() -> Self {
        Self {
            size: IVec2::ZERO,
            origin: Vec2::ZERO,
            words: Vec::new(),
            stride: stride(0),
            lefts: Vec::new(),
            rights: Vec::new(),
            small: [0; _],
            is_small: true,
            column: Vec::new(),
            outline: [[0.0; 4]; 2],
            mirror: Mirror::default(),
        }
    }
}

#[inline(always)]
fn refill<T: Clone>(values: &mut Vec<T>, len: usize, value: T) {
    values.clear();
    values.resize(len, value);
}

fn stride(width: u32) -> usize {
    width.div_ceil(64) as usize + 1
}

#[inline]
fn lanes<T: Copy, const N: usize>(values: &[T], from: usize) -> [T; N] {
    let values = &values[from..from + N];
    std::array::from_fn(|lane| values[lane])
}

/// What a snapshot holds of a mask.
#[derive(Deserialize)]
struct Stored {
    size: IVec2,
    origin: Vec2,
    words: Vec<u64>,
}

impl TryFrom<Stored> for Mask {
    type Error = &'static str;

    fn try_from(Stored { size, origin, words }: Stored) -> Result<Self, Self::Error> {
        let size = size.as_uvec2();
        if size.max_element() > Self::MAX_SIDE || words.len() != stride(size.x) * size.y as usize {
            return Err("a mask's pixels do not fit its size");
        }
        let solid = |x: u32, y: u32| words[y as usize * stride(size.x) + x as usize / 64] >> (x % 64) & 1 != 0;
        Ok(Self { origin, ..Self::from_fn(size.x, size.y, solid) })
    }
}
