//! A rectangle of the screen with a camera of its own.

use metagine_content::look::Group;
use metagine_core::{Color, Rect, math::snap};

use crate::{Camera, Draw, Frame, Paint, SpanKind, Style, eye::Eye, layer, span::OpenSpan};

impl<'a> Frame<'a> {
    /// Shows what `draw` draws, and the particles, through `camera` and only within its [`screen`](Camera::screen).
    /// Inside, that rectangle is the frame's [`screen`](Self::screen).
    ///
    /// Its contents keep their order, and lie at the bottom of their groups, or on the viewport's layer if that is
    /// higher. So on [`layer::HUD`] it covers the whole world, as a minimap should.
    pub fn viewport(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self)) -> Draw<'_, 'a, ViewportPaint> {
        // A look treats each group by itself, so each has a span, whose quad the sort leaves at the group's head.
        let spans = Group::ALL.map(|group| self.open_span(group.first_layer()));
        let screen = Rect { min: snap(camera.screen.min), max: snap(camera.screen.max) };
        let shake = snap(self.effects.shake() * camera.zoom.clamp(0.0, 1.0));
        let outer_eye = self.replace_eye(Eye::new(screen, self.list.subpixels(), shake, 0));
        let outer_screen = std::mem::replace(&mut self.screen, screen);
        let outer_layer = std::mem::take(&mut self.layer);

        self.camera(camera);
        draw(self);
        self.draw_world_particles();

        self.replace_eye(outer_eye);
        self.screen = outer_screen;
        self.layer = outer_layer;
        self.draw(Color::WHITE, ViewportPaint { spans, screen })
    }
}

/// A viewport being drawn.
pub struct ViewportPaint {
    spans: [OpenSpan; Group::ALL.len()],
    screen: Rect,
}

impl Paint for ViewportPaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        frame.has_world_viewport |= style.layer < layer::HUD;
        let first = self.spans[0].mark;
        frame.sort_from(first);
        let mut end = frame.list.quads.len();
        for (span, group) in self.spans.into_iter().zip(Group::ALL).rev() {
            let mark = first + frame.list.quads[first..end].partition_point(|quad| quad.layer < group.first_layer());
            frame.restyle(mark..end, Style { layer: style.layer.max(group.first_layer()), ..style });
            frame.close_span_at(span, mark + 1..end, SpanKind::Viewport(self.screen));
            end = mark;
        }
    }
}
