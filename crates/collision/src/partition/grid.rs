//! Several levels of quadrants at once, fitted to the boxes in them.

use metagine_core::{Rect, UVec2, Vec2, uvec2, vec2};
use wide::{f32x4, i32x4};

use super::{CROWDED, bins::Entry};

/// Each axis of a cell is cut into `1 << SLOT_BITS` slots.
pub(super) const SLOT_BITS: u32 = 6;
pub(super) const SLOTS: usize = 1 << SLOT_BITS;
/// The most boxes that an average cell should get, so that most cells fit one block of the leaf search.
const ROOMY: usize = 112;
/// The most levels on each axis in one descent. More cells than that would not stay in the cache.
const MOST_LEVELS: u32 = 7;

/// An area cut into `1 << levels` cells on each axis. The outermost cells reach to infinity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) area: Rect,
    pub(super) levels: UVec2,
}

impl Grid {
    /// The grid that suits `entries`, over `area` or else over where they are.
    pub(super) fn fit(boxes: &[Rect], entries: &[Entry], floor: Vec2, area: Option<Rect>) -> Self {
        let (extent, typical) = survey(boxes, entries, floor);
        let area = area.unwrap_or(extent);
        // Halve the axis with the most room, until the cells are roomy or so small that most boxes would straddle.
        let (mut levels, mut room) = (UVec2::ZERO, area.size() / typical);
        while entries.len() > CROWDED && entries.len() >> levels.element_sum() > ROOMY {
            let axis = usize::from(room.y > room.x);
            if room[axis] < 4.0 {
                break;
            }
            levels[axis] += 1;
            room[axis] = if levels[axis] < MOST_LEVELS { room[axis] / 2.0 } else { 0.0 };
        }
        Self { area, levels }
    }

    pub(super) fn with_levels(self, levels: UVec2) -> Self {
        Self { levels: levels.min(UVec2::splat(MOST_LEVELS)), ..self }
    }

    pub(super) fn cells(&self) -> usize {
        1 << self.levels.element_sum()
    }

    /// Columns and rows.
    pub(super) fn shape(&self) -> UVec2 {
        UVec2::ONE << self.levels
    }

    /// The part of `outer` that a cell takes, and where it begins when `outer` begins at `floor`.
    pub(super) fn cell(&self, number: usize, outer: Rect, floor: Vec2) -> (Rect, Vec2) {
        let place = uvec2(number as u32 & (self.shape().x - 1), number as u32 >> self.levels.x);
        let pitch = self.area.size() / self.shape().as_vec2();
        let line = |place: UVec2| self.area.min + place.as_vec2() * pitch;
        let (first, last) = (place.cmpeq(UVec2::ZERO), (place + 1).cmpeq(self.shape()));
        let min = Vec2::select(first, outer.min, outer.nearest(line(place)));
        let max = Vec2::select(last, outer.max, outer.nearest(line(place + 1)));
        (Rect { min, max }, Vec2::select(first, floor, line(place)))
    }
}

/// Where most boxes are, and a typical size, from a sample. What it misses falls into the outermost slots, which
/// costs a little time and never a pair; in return, one box far away does not stretch the grid.
fn survey(boxes: &[Rect], entries: &[Entry], floor: Vec2) -> (Rect, Vec2) {
    const FAR: f32 = 1e30;
    let samples = (entries.len() / 16).clamp(12, 256).min(entries.len());
    // Lanes are x, y, -x and -y, so that the least of each is an edge.
    let (mut least, mut second) = (f32x4::splat(FAR), f32x4::splat(FAR));
    let (mut size_bits, mut count) = (i32x4::ZERO, 0);
    for sample in 0..samples {
        // Golden-ratio steps do not fall into step with the rows of a formation.
        let spread = (u64::from((sample as u32).wrapping_mul(0x9e37_79b9)) * entries.len() as u64) >> 32;
        let rect = boxes[entries[if samples == entries.len() { sample } else { spread as usize }].index()];
        if !rect.is_empty() {
            let (start, size) = (rect.min.max(floor), rect.size());
            let start = f32x4::from_array([start.x, start.y, -start.x, -start.y]).fast_max(f32x4::splat(-FAR));
            (least, second) = (least.fast_min(start), second.fast_min(least.fast_max(start)));
            // The bits of a float grow as its logarithm, so their mean is near the geometric mean.
            size_bits += bytemuck::cast::<_, i32x4>([size.x, size.y, 0.0, 0.0]) >> 8;
            count += 1;
        }
    }
    if count == 0 {
        return (Rect::new(0.0, 0.0, 1.0, 1.0), Vec2::ONE);
    }
    let [width, height, ..] = size_bits.to_array().map(|sum| f32::from_bits((sum as u32 / count) << 8));
    let typical = vec2(width, height).clamp(Vec2::splat(1e-6), Vec2::splat(FAR));
    let corners = |edges: f32x4| bytemuck::cast::<_, Rect>(edges * f32x4::from_array([1.0, 1.0, -1.0, -1.0]));
    let (all, most) = (corners(least), corners(if count > 4 { second } else { least }));
    let reach = most.size() + typical;
    let starts = all.intersection(Rect { min: most.min - reach, max: most.max + reach });
    let margin = (starts.size() + typical) / count.max(8) as f32;
    (Rect { min: (starts.min - margin).max(floor), max: starts.max + margin + typical }, typical)
}
