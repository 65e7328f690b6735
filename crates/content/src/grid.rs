//! A picture cut into equal cells: a sprite sheet or a tileset.

use image::{RgbaImage, imageops::crop_imm};
use metagine_core::{UVec2, uvec2};

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Neither side is zero.
    pub(crate) cell: UVec2,
    /// Before the first column and row.
    pub(crate) margin: u32,
    /// Between cells.
    pub(crate) spacing: u32,
}

impl Grid {
    /// The columns and rows of whole cells.
    pub(crate) fn size(self, picture: &RgbaImage) -> UVec2 {
        let spacing = UVec2::splat(self.spacing);
        let room = UVec2::from(picture.dimensions()).saturating_sub(UVec2::splat(self.margin));
        (room.saturating_add(spacing) / self.cell.saturating_add(spacing)) * UVec2::from(room.cmpge(self.cell))
    }

    /// The cells in reading order.
    pub(crate) fn cut(self, picture: &RgbaImage) -> impl Iterator<Item = RgbaImage> {
        let size = self.size(picture);
        (0..size.element_product()).map(move |index| {
            let steps = uvec2(index % size.x, index / size.x);
            let corner = steps * self.cell + steps * self.spacing + self.margin;
            crop_imm(picture, corner.x, corner.y, self.cell.x, self.cell.y).to_image()
        })
    }
}
