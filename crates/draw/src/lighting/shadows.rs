//! The shadows of solid tiles, as triangles that the next light leaves out.
//!
//! Each is cast by an edge that faces away from the light, so the wall itself is lit and what is behind it is not.

use arrayvec::ArrayVec;
use metagine_collision::{Piece, Solidity, Tiles};
use metagine_core::{Rect, Vec2};

use crate::{Form, Frame, Quad, Style};

/// The pixels by which neighbouring shadows overlap, so that no light gets between them.
const OVERLAP: f32 = 1.0 / 32.0;

/// A convex polygon: four corners, and one more for each of up to four cuts.
type Corners = ArrayVec<Vec2, 8>;

/// Where light comes from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Point(Vec2),
    /// From far away. This is the shadow of a point.
    Parallel(Vec2),
}

impl Source {
    /// The way that the light goes at `point`.
    fn ray(self, point: Vec2) -> Vec2 {
        match self {
            Self::Point(pos) => point - pos,
            Self::Parallel(shadow) => shadow,
        }
    }

    /// The part of `lit` that is behind a clockwise edge which faces away.
    fn shadow(self, [from, to]: [Vec2; 2], lit: [Vec2; 4]) -> Corners {
        let mut shadow = Corners::from_iter(lit);
        cut(&mut shadow, to, from - to);
        cut(&mut shadow, from, self.ray(from));
        cut(&mut shadow, to, -self.ray(to));
        if let Self::Parallel(length) = self {
            cut(&mut shadow, from + length, to - from);
        }
        shadow
    }
}

impl Frame<'_> {
    /// Adds the shadows that the tiles in `area` cast within the convex `lit`.
    pub(super) fn cast_shadows(&mut self, tiles: &Tiles, area: Rect, source: Source, lit: [Vec2; 4], layer: i16) {
        let blank = Style { layer, ..Style::default() }.unplaced(self.assets.atlas.white);
        for piece in tiles.pieces(area).filter(|piece| piece.solidity == Solidity::Solid) {
            let square = piece.bounds.corners();
            let (corners, offset) = piece.polygon.map_or((&square[..], Vec2::ZERO), |(it, at)| (it.corners(), at));
            for (number, corner) in corners.iter().enumerate() {
                let edge = [*corner + offset, corners[(number + 1) % corners.len()] + offset];
                let outwards = -(edge[1] - edge[0]).perp();
                if outwards.dot(source.ray(edge[0])) <= 0.0 || is_covered(tiles, &piece, edge, outwards) {
                    continue;
                }
                let shadow = source.shadow(edge, lit);
                let Some((&corner, rest)) = shadow.split_first() else { continue };
                for [second, third] in rest.array_windows() {
                    self.push_form(
                        Quad { corner, across: second - corner, down: third - corner, ..blank },
                        Form::Shadow,
                    );
                }
            }
        }
    }
}

/// Whether an edge of `piece` lies against a whole solid tile, and so is inside a wall.
fn is_covered(tiles: &Tiles, piece: &Piece, [from, to]: [Vec2; 2], outwards: Vec2) -> bool {
    let beyond = tiles.cell_at(from.midpoint(to) + outwards / outwards.abs().max_element() * 0.25);
    beyond != piece.cell && tiles.whole(beyond) == Solidity::Solid
}

/// Keeps the part of `polygon` that is on the right of the line from `point` along `way`.
fn cut(polygon: &mut Corners, point: Vec2, way: Vec2) {
    let margin = OVERLAP * way.abs().max_element();
    let depth = |corner: Vec2| way.perp_dot(corner - point) + margin;
    let mut kept = Corners::new();
    for (number, &corner) in polygon.iter().enumerate() {
        let next = polygon[(number + 1) % polygon.len()];
        // Rounding can make a sliver cross the line more than twice. What has no room then has no area either.
        if depth(corner) >= 0.0 {
            _ = kept.try_push(corner);
        }
        if (depth(corner) >= 0.0) != (depth(next) >= 0.0) {
            _ = kept.try_push(corner.lerp(next, depth(corner) / (depth(corner) - depth(next))));
        }
    }
    *polygon = kept;
}
