//! Runs of quads that are drawn in some special way.

use std::ops::Range;

use metagine_core::{Color, Rect, Vec2};

use crate::{Frame, Picture, ShaderCall, Style, order::Mark};

/// Neighbouring quads of a [`DrawList`](crate::DrawList). The quad before them is the span's own, and has no area. One
/// span can lie inside another.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Which quads they are.
    pub quads: Range<usize>,
    /// What is special about them.
    pub kind: SpanKind,
}

/// What is special about a [`Span`]. Places are the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpanKind {
    /// They show only on one side of an outline.
    Lens {
        /// The outline.
        corners: [Vec2; 4],
        /// Whether they show outside it and not inside.
        outside: bool,
    },
    /// They show only in this rectangle of whole pixels.
    Viewport(Rect),
    /// A shader of the game's colours them.
    Shader(ShaderCall),
    /// They show a part of a canvas, and not of the atlas.
    Canvas {
        /// The canvas.
        picture: Picture,
        /// The part's left, top, width and height.
        part: [u16; 4],
    },
    /// They are light. It is added to this colour, and the sum multiplies all that is behind.
    Darkness(Color),
}

/// A span that is being filled.
#[derive(Clone, Copy)]
pub(crate) struct OpenSpan {
    number: usize,
    /// Where its own quad is.
    pub(crate) mark: usize,
}

impl Frame<'_> {
    pub(crate) fn open_span(&mut self, layer: i16) -> OpenSpan {
        let span = OpenSpan { number: self.list.spans.len(), mark: self.list.quads.len() };
        // It changes nothing until it is closed.
        self.list.spans.push(Span { quads: 0..0, kind: SpanKind::Viewport(self.screen) });
        self.list.push(Mark::Span(span.number).quad(layer));
        span
    }

    /// Ends a span with the last quad. All of its quads are on one layer, which keeps them together in the sort.
    pub(crate) fn close_span(&mut self, span: OpenSpan, kind: SpanKind) {
        self.close_span_at(span, span.mark + 1..self.list.quads.len(), kind);
    }

    /// Ends a span wherever its quads have been moved to.
    pub(crate) fn close_span_at(&mut self, span: OpenSpan, quads: Range<usize>, kind: SpanKind) {
        self.list.spans[span.number] = Span { quads, kind };
    }

    /// Ends a span whose quads may be on any layers: puts them in order, and then gives them `style`.
    pub(crate) fn gather_span(&mut self, span: OpenSpan, kind: SpanKind, style: Style) {
        self.sort_from(span.mark + 1);
        self.restyle(span.mark..self.list.quads.len(), style);
        self.close_span(span, kind);
    }

    /// Settles all quads, and puts those from `first` on in the order of their layers.
    pub(crate) fn sort_from(&mut self, first: usize) {
        self.settle();
        self.list.sorter.sort_layers(&mut self.list.quads, first);
    }

    /// Moves settled quads to the layer of `style`, and adds its tint and its flash to theirs.
    pub(crate) fn restyle(&mut self, quads: Range<usize>, style: Style) {
        let ink = style.ink();
        for quad in &mut self.list.quads[quads] {
            *quad = quad.tinted(ink);
            quad.layer = style.layer;
            quad.flash = quad.flash.max(style.flash);
        }
        self.list.shuffled = true;
    }
}
