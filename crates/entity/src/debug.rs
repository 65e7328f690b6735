//! How a world's collision is shown.

use metagine_collision::{Body, Partition, Shape, Solidity};
use metagine_core::{Color, Vec2, math::direction, vec2};
use metagine_draw::Frame;

use crate::World;

/// Above the game, and beneath the cabinet.
const DEBUG_LAYER: i16 = 29_000;
/// Neighbouring cells get different ones.
const CELL_COLORS: [u32; 7] = [0xff5470, 0x4fe08a, 0x52a8ff, 0xffd23e, 0xd07bff, 0x4ff0f0, 0xff9a3c];

impl<T> World<T> {
    /// Shows the last step's collision: the cells that were searched, each in a colour; a ring of that colour around
    /// every entity in it; the masks, shapes and tiles; the points of the hits; and the pairs left after each stage.
    pub fn draw_debug(&self, frame: &mut Frame) {
        self.draw_cells(frame, true);
        for (_, entity) in self.iter().filter(|(_, entity)| {
            entity.layers != Default::default() || entity.is_mover() || entity.solidity != Solidity::Open
        }) {
            if let Some(body) = entity.body(frame.assets) {
                draw_shape(frame, body, Color::WHITE);
            }
        }
        for piece in self.tiles.pieces(frame.view()) {
            let color = if piece.solidity == Solidity::Solid { Color::hex(0x52a8ff) } else { Color::hex(0xffd23e) };
            draw_shape(frame, piece.body(), color.alpha(0.5));
        }
        for hit in self.hits() {
            frame.line(hit.point, hit.point + hit.normal * 6.0, Color::hex(0xff2020)).layer(DEBUG_LAYER);
        }
        let (counts, corner) = (self.counts(), frame.view().min + vec2(4.0, 16.0));
        let text = format_args!("partition {}\nSAT {}\nmasks {}", counts.partition, counts.sat, counts.masks);
        frame.text(text, corner).layer(DEBUG_LAYER);
    }

    /// Outlines the cells that the last step searched, and with `members` also the entities in each.
    pub fn draw_cells(&self, frame: &mut Frame, members: bool) {
        let workspace = self.scratch.workspace.lock();
        let Some(work) = workspace.as_ref().filter(|_| self.scratch.counts.is_some() && self.stages.partition) else {
            return;
        };
        // Steps do not pay for listing members, so the same search is made again here.
        let searched = &work.pipeline.partition;
        let mut traced = Partition::new(self.area, searched.depth);
        if members {
            (traced.area, traced.trace) = (searched.area, true);
            traced.layered_pairs(&work.bounds, &work.layers);
        }
        let partition = if members { &traced } else { searched };
        let mut rings = vec![0.0; if members { work.bounds.len() } else { 0 }];
        for (cell, color) in partition.cells().iter().zip(CELL_COLORS.map(Color::hex).into_iter().cycle()) {
            frame.outline(cell.rect, color.alpha(0.6)).layer(DEBUG_LAYER);
            if members {
                frame.text(cell.count, cell.rect.max - vec2(3.0, 12.0)).right().tint(color).layer(DEBUG_LAYER);
            }
            for member in partition.members(cell).iter().map(|&member| member as usize) {
                rings[member] += 1.0;
                frame.outline(work.bounds[member].grown(rings[member]), color).layer(DEBUG_LAYER);
            }
        }
    }
}

pub(crate) fn draw_shape(frame: &mut Frame, body: Body, color: Color) {
    let corners: Vec<Vec2> = match body.shape {
        _ if body.bounds().is_empty() => return,
        Shape::Mask(mask) => {
            frame.mask(mask, body.pose).tint(Color::WHITE.alpha(0.6)).layer(DEBUG_LAYER);
            return;
        }
        Shape::Circle(radius) | Shape::Capsule { radius, .. } => {
            let ends: Vec<_> = body.hull().collect();
            let rim = |step: u8| {
                let outwards = direction(f32::from(step) * std::f32::consts::TAU / 24.0);
                let end = ends.iter().max_by(|a, b| a.dot(outwards).total_cmp(&b.dot(outwards)));
                end.map(|end| end + outwards * radius * body.pose.scale.abs().max_element())
            };
            (0..24).filter_map(rim).collect()
        }
        _ => body.hull().collect(),
    };
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        frame.line(from - 0.5, to - 0.5, color).layer(DEBUG_LAYER);
    }
}
