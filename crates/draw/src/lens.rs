//! A region of the picture in which other things are shown.

use std::ops::Range;

use metagine_core::{Color, Vec2, math::snap};

use crate::{Draw, Frame, Paint, Style, order::Mark};

/// Quads of a [`DrawList`](crate::DrawList) that show only on one side of an outline.
#[derive(Clone, Debug, PartialEq)]
pub struct Lens {
    /// The outline, on the screen.
    pub corners: [Vec2; 4],
    /// Whether they show outside it and not inside.
    pub outside: bool,
    /// Which quads they are.
    pub quads: Range<usize>,
}

impl<'a> Frame<'a> {
    /// Shows what `draw` draws only inside any four `corners`: on exactly the pixels that a
    /// [`polygon`](Self::polygon) of them fills. All of it lies on the lens's layer, in its own order.
    pub fn lens(&mut self, corners: [Vec2; 4], draw: impl FnOnce(&mut Self)) -> Draw<'_, 'a, LensPaint> {
        let (number, mark) = (self.list.lenses.len(), self.list.quads.len());
        self.list.lenses.push(Lens { corners, outside: false, quads: 0..0 });
        self.list.push(Mark::Lens(number).quad(0));
        draw(self);
        self.draw(Color::WHITE, LensPaint { number, mark, outside: false })
    }
}

/// A lens being drawn.
pub struct LensPaint {
    number: usize,
    mark: usize,
    outside: bool,
}

impl Draw<'_, '_, LensPaint> {
    /// Shows its contents everywhere but inside, as for what another lens replaces.
    pub fn outside(&mut self) -> &mut Self {
        self.paint.outside = true;
        self
    }
}

impl Paint for LensPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        frame.settle();
        let (map, list) = (frame.map_on(style.layer), &mut *frame.list);
        list.sorter.sort_layers(&mut list.quads, self.mark + 1);
        for quad in &mut list.quads[self.mark..] {
            *quad = quad.tinted(style.ink());
            (quad.layer, quad.flash) = (style.layer, quad.flash.max(style.flash));
        }
        list.shuffled = true;
        let lens = &mut list.lenses[self.number];
        let corners = lens.corners.map(|corner| map.point(snap(corner)));
        *lens = Lens { corners, outside: self.outside, quads: self.mark + 1..list.quads.len() };
    }
}
