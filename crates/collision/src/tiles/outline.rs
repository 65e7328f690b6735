//! Any outline, cut into convex parts that each lie in one cell.

use metagine_core::{IVec2, Rect, Vec2, ivec2, vec2};

use super::palette::Part;
use crate::{
    Polygon, Solidity, Tiles,
    polygon::{Outline, clipped, edges, hull_of},
};

/// Corners are rounded to this many to a pixel, so that equal parts are found equal.
const FINENESS: f32 = 1024.0;
/// Areas that differ by less than this, in square pixels, are the same.
const CRUMB: f32 = 1.0 / 512.0;
/// Of a one-way shape only the top counts, and this much of it is kept.
const LEDGE: f32 = 1.0 / 16.0;

impl Tiles {
    /// Adds a shape, whose corners are measured from the top-left corner of `cell`. It may be concave, may cover many
    /// cells, and may reach past the grid. Corners that are not finite add nothing.
    ///
    /// ```
    /// # use metagine_collision::{Solidity, Tiles, ivec2, vec2};
    /// let mut tiles = Tiles::from_rows(16.0, &["....", "####"]);
    /// tiles.add_shape(ivec2(1, 0), &[vec2(0.0, 16.0), vec2(32.0, 0.0), vec2(32.0, 16.0)], Solidity::Solid);
    /// assert_eq!(tiles.get(ivec2(2, 0)), Solidity::Solid);
    /// ```
    pub fn add_shape(&mut self, cell: IVec2, corners: &[Vec2], solidity: Solidity) {
        if solidity == Solidity::Open || self.size.min_element() == 0 || !corners.iter().all(|it| it.is_finite()) {
            return;
        }
        for [top_left, top_right, bottom_right, bottom_left] in trapezoids(corners) {
            if solidity == Solidity::OneWay {
                let below = Vec2::Y * LEDGE;
                self.add_convex(cell, &[top_left, top_right, top_right + below, top_left + below], solidity);
            } else {
                self.add_convex(cell, &[top_left, top_right, bottom_right, bottom_left], solidity);
            }
        }
    }

    fn add_convex(&mut self, anchor: IVec2, corners: &[Vec2], solidity: Solidity) {
        for (x, column) in self.cut(anchor, corners, 0) {
            for (y, piece) in self.cut(anchor, &column, 1) {
                let corner = (ivec2(x, y).as_vec2() - anchor.as_vec2()) * self.tile_size;
                let local = piece.iter().map(|point| ((point - corner) * FINENESS).round() / FINENESS);
                self.add_part(ivec2(x, y), &hull_of(local.collect()), solidity);
            }
        }
    }

    /// What lies of a convex shape in each column or each row. The first and the last also take what is beyond them.
    fn cut<'a>(
        &self,
        anchor: IVec2,
        corners: &'a [Vec2],
        axis: usize,
    ) -> impl Iterator<Item = (i32, Outline)> + use<'a> {
        let side = self.tile_size[axis];
        let last = self.size[axis] as i32 - 1;
        let anchor = anchor[axis];
        let lines =
            corners.iter().map(|corner| anchor.saturating_add((corner[axis] / side).floor() as i32).clamp(0, last));
        (lines.clone().min().unwrap_or(1)..=lines.max().unwrap_or(0)).map(move |line| {
            let start = (line as f32 - anchor as f32) * side;
            let mut kept: Outline = corners.iter().copied().collect();
            if line > 0 {
                kept = clipped(&kept, -Vec2::AXES[axis], -start);
            }
            if line < last {
                kept = clipped(&kept, Vec2::AXES[axis], start + side);
            }
            (line, kept)
        })
    }

    fn add_part(&mut self, cell: IVec2, corners: &[Vec2], solidity: Solidity) {
        let Some(&first) = corners.first() else { return };
        let area = edges(corners).map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f32>() / 2.0;
        if area < CRUMB {
            return;
        }
        let bounds =
            corners.iter().fold(Rect { min: first, max: first }, |all, &at| all.union(Rect { min: at, max: at }));
        let is_box = bounds.size().element_product() - area < CRUMB;
        let fills = bounds.min.abs_diff_eq(Vec2::ZERO, CRUMB) && bounds.max.abs_diff_eq(self.tile_size, CRUMB);
        if is_box && fills {
            return self.add(cell, solidity);
        }
        let part = Part { bounds, polygon: (!is_box).then(|| Polygon(corners.iter().copied().collect())), solidity };
        self.reach = self.reach.union(bounds.moved(cell.as_vec2() * self.tile_size));
        self.change(cell, |block| {
            if !block.parts.contains(&part) {
                block.parts.push(part);
            }
        });
    }
}

/// The inside of an outline, cut at each corner into upright strips. Each is given clockwise from its top-left corner.
fn trapezoids(corners: &[Vec2]) -> Vec<[Vec2; 4]> {
    let mut cuts: Vec<f32> = corners.iter().map(|corner| corner.x).collect();
    cuts.sort_unstable_by(f32::total_cmp);
    cuts.dedup();
    let mut strips = Vec::new();
    for &[left, right] in cuts.array_windows() {
        let spanning = edges(corners).filter(|(from, to)| from.x.min(to.x) <= left && from.x.max(to.x) >= right);
        let at = |from: Vec2, to: Vec2, x: f32| vec2(x, from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x)));
        let mut crossings: Vec<_> = spanning.map(|(from, to)| [at(from, to, left), at(from, to, right)]).collect();
        crossings.sort_unstable_by(|a, b| (a[0].y + a[1].y).total_cmp(&(b[0].y + b[1].y)));
        strips.extend(crossings.as_chunks().0.iter().map(|[top, bottom]| [top[0], top[1], bottom[1], bottom[0]]));
    }
    strips
}
