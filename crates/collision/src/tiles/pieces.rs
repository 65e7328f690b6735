//! The convex pieces that tiles collide as.

use metagine_core::{IVec2, Rect, Vec2};

use super::palette::Part;
use crate::{Body, Polygon, Shape, Solidity, Tiles};

/// A whole tile, or one convex part of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'a> {
    /// The column and row that hold it. What lies past the grid is held by the nearest cell.
    pub cell: IVec2,
    /// The upright box around it.
    pub bounds: Rect,
    /// What it does to what moves into it.
    pub solidity: Solidity,
    /// Unless it fills its bounds: its shape, and the place that this is measured from.
    pub polygon: Option<(&'a Polygon, Vec2)>,
}

impl<'a> Piece<'a> {
    /// It as a body at rest.
    pub fn body(&self) -> Body<'a> {
        match self.polygon {
            Some((polygon, corner)) => Body::new(Shape::Polygon(polygon), corner),
            None => Body::new(Shape::Box(self.bounds.moved(-self.bounds.min)), self.bounds.min),
        }
    }
}

/// Those of a rectangle of cells, in reading order. Every mover goes through some in every tick, so this is one loop and not
/// nested iterators.
#[derive(Clone)]
pub(super) struct Pieces<'a> {
    tiles: &'a Tiles,
    first_column: i32,
    last: IVec2,
    /// The cell that has been reached, and those of its parts that are still to come.
    cell: IVec2,
    parts: &'a [Part],
}

impl<'a> Pieces<'a> {
    #[inline]
    pub(super) fn new(tiles: &'a Tiles, [first, last]: [IVec2; 2]) -> Self {
        let last = if last.x < first.x { last.with_y(first.y - 1) } else { last };
        Self { tiles, first_column: first.x, last, cell: first - IVec2::X, parts: &[] }
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Piece<'a>> {
        loop {
            if let Some(part) = self.parts.split_off_first() {
                let corner = self.tiles.rect(self.cell).min;
                let polygon = part.polygon.as_ref().map(|polygon| (polygon, corner));
                return Some(Piece {
                    cell: self.cell,
                    bounds: part.bounds.moved(corner),
                    solidity: part.solidity,
                    polygon,
                });
            }
            self.cell = if self.cell.x < self.last.x {
                self.cell + IVec2::X
            } else {
                IVec2::new(self.first_column, self.cell.y + 1)
            };
            if self.cell.y > self.last.y {
                return None;
            }
            let block = self.tiles.block(self.cell);
            self.parts = &block.parts;
            if block.whole != Solidity::Open {
                return Some(Piece {
                    cell: self.cell,
                    bounds: self.tiles.rect(self.cell),
                    solidity: block.whole,
                    polygon: None,
                });
            }
        }
    }
}
