//! Which of many small boxes are near no tile. Most are, in a crowd, and this finds them without a branch for each.

use metagine_core::{
    IVec2, Rect, Vec2,
    lanes::{BLOCK, flags, ones},
    math::whole,
};

use super::Tiles;

/// A box that touches more rows than this is looked at by itself.
const MOST_ROWS: i32 = 6;

impl Tiles {
    /// Of the boxes that have a bit in `lanes`, the bits of those that have [`pieces`](Self::pieces) near them.
    #[inline(always)]
    pub fn near(&self, lanes: u32, area: impl Fn(usize) -> Rect) -> u32 {
        let mut near = 0;
        for lane in ones(lanes & self.doubtful(lanes, &area)) {
            near |= u32::from(!self.is_open(area(lane))) << lane;
        }
        near
    }

    /// Leaves out those whose cells are all plain open ones, by reading each of their rows in one go.
    #[inline(always)]
    fn doubtful(&self, lanes: u32, area: &impl Fn(usize) -> Rect) -> u32 {
        // Past this, the rounding below is not exact.
        if self.size.min_element() == 0 || self.size.max_element() > 1 << 20 {
            return u32::MAX;
        }
        let limit = self.size.as_vec2() - 1.0;
        let in_cells = |point: Vec2| {
            let place = (point - self.origin) / self.tile_size;
            let place = Vec2::select(place.cmpgt(Vec2::ZERO), place, Vec2::ZERO);
            Vec2::select(place.cmplt(limit), place, limit)
        };
        let widest = self.cells.most_at_once() as i32;
        let mut firsts = [IVec2::ZERO; BLOCK];
        let mut columns = [0; BLOCK];
        let mut rows = [0; BLOCK];
        for lane in 0..BLOCK {
            let area = area(lane);
            firsts[lane] = whole(in_cells(area.min) - 0.5);
            let span = whole(in_cells(area.max) - 0.4375) - firsts[lane] + 1;
            let is_small = (span.min_element() > 0) & (span.x <= widest) & (span.y <= MOST_ROWS);
            columns[lane] = if is_small { span.x } else { 0 };
            rows[lane] = if is_small & (lanes >> lane & 1 == 1) { span.y } else { 1 };
        }

        let mut doubtful = flags(|lane| columns[lane] == 0);
        let width = self.size.x as usize;
        for row in 0..rows.into_iter().fold(1, i32::max) {
            for (lane, first) in firsts.iter().enumerate() {
                let at = (first.y + row.min(rows[lane] - 1)) as usize * width + first.x as usize;
                doubtful |= u32::from(!self.cells.are_zero(at, columns[lane] as u32)) << lane;
            }
        }
        doubtful
    }
}

#[cfg(test)]
mod tests {
    use metagine_core::{Name, Rng, ivec2, uvec2, vec2};

    use super::*;
    use crate::Solidity;

    #[test]
    fn a_block_of_boxes_is_near_the_tiles_that_each_is_by_itself() {
        let mut rng = Rng::new(1);
        let mut counts = [0; 2];
        // Each number of kinds needs more bits for a cell.
        for kinds in [0, 3, 30, 300] {
            let solidity = |_| if rng.chance(0.04) { Solidity::Solid } else { Solidity::Open };
            let mut tiles = Tiles::from_fn(uvec2(61, 47), vec2(8.0, 6.0), solidity);
            tiles.origin = vec2(-40.0, 12.0);
            for kind in 0..kinds {
                tiles.add_kind(ivec2(rng.int(0..61), rng.int(0..47)), Name::new(&kind.to_string()));
            }
            for round in 0..300 {
                let mut areas = [(); BLOCK].map(|()| {
                    let min = rng.point_in(tiles.bounds().grown(30.0)).round();
                    let longest = if rng.chance(0.2) { 120.0 } else { 15.0 };
                    let size = rng.point_in(Rect::new(0.0, 0.0, longest, longest));
                    Rect { min, max: min + if round % 2 == 0 { size } else { size.round() } }
                });
                areas[0].max.x = f32::NAN;
                areas[1].max.y = f32::INFINITY;
                let lanes = rng.bits();
                let expected = lanes & flags(|lane| !tiles.is_open(areas[lane]));
                assert_eq!(tiles.near(lanes, |lane| areas[lane]), expected);
                counts[0] += expected.count_ones();
                counts[1] += (lanes & !tiles.doubtful(lanes, &|lane| areas[lane])).count_ones();
            }
        }
        assert!(counts[0] > 2000 && counts[1] > 2000, "{counts:?}");
    }
}
