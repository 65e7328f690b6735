//! A region of the picture in which other things are shown.

use metagine_core::{Color, Vec2};

use crate::{Draw, Frame, Paint, SpanKind, Style, layer, span::OpenSpan};

/// How many lenses can be one inside another.
pub const MOST_NESTED_LENSES: usize = 16;

impl<'a> Frame<'a> {
    /// Shows what `draw` draws only inside any four `corners`: on exactly the pixels that a
    /// [`polygon`](Self::polygon) of them fills. All of it lies on the lens's layer, in its own order.
    ///
    /// A camera that `draw` sets holds only for the lens's contents, which then include the particles.
    pub fn lens(&mut self, corners: [Vec2; 4], draw: impl FnOnce(&mut Self)) -> Draw<'_, 'a, LensPaint> {
        let span = self.open_span(0);
        let mut has_camera = false;
        if self.open_lenses == MOST_NESTED_LENSES {
            self.assets.report_undrawn("at most 16 lenses can be one inside another; the next is left empty");
        } else {
            has_camera = self.fill_lens(draw);
        }
        self.draw(Color::WHITE, LensPaint { span, corners, outside: false, has_camera })
    }

    /// Returns whether `draw` has set a camera.
    fn fill_lens(&mut self, draw: impl FnOnce(&mut Self)) -> bool {
        let outer = self.eye;
        self.eye.is_aimed = false;
        self.open_lenses += 1;
        draw(self);
        self.open_lenses -= 1;
        if self.eye.is_aimed {
            self.draw_world_particles();
        }
        self.replace_eye(outer).is_aimed
    }
}

/// A lens being drawn.
pub struct LensPaint {
    span: OpenSpan,
    corners: [Vec2; 4],
    outside: bool,
    has_camera: bool,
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
        if self.has_camera && style.layer < layer::HUD && frame.open_lenses == 0 {
            frame.quads_of_lens_cameras += frame.list.quads.len() - self.span.mark;
        }
        let map = frame.map_on(style.layer);
        let corners = self.corners.map(|corner| map.point(frame.snap_on(style.layer, corner)));
        frame.gather_span(self.span, SpanKind::Lens { corners, outside: self.outside }, style);
    }
}
