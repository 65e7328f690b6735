//! Fades and wipes, which cover the screen between two scenes.

use metagine_core::{Color, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::{Draw, Frame, Paint, Style, layer};

/// The side of a blind or a square, in pixels.
const CELL: f32 = 16.0;

/// How a [`wipe`](Frame::wipe) covers the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wipe {
    /// Evenly.
    Fade,
    /// With an edge that moves left.
    Left,
    /// With one that moves right.
    Right,
    /// With one that moves up.
    Up,
    /// With one that moves down.
    Down,
    /// With level bars that widen.
    Blinds,
    /// With squares that grow, from the top left to the bottom right.
    Squares,
    /// With a circle that closes on this point of the screen.
    Iris(Vec2),
}

impl<'a> Frame<'a> {
    /// Fades the screen or the viewport to `color`, HUD and all, as `share` goes from 0 to 1.
    pub fn fade(&mut self, share: f32, color: Color) -> Draw<'_, 'a, WipePaint> {
        self.wipe(Wipe::Fade, share, color)
    }

    /// Covers the screen or the viewport with `color`, HUD and all, as `share` goes from 0 to 1.
    pub fn wipe(&mut self, wipe: Wipe, share: f32, color: Color) -> Draw<'_, 'a, WipePaint> {
        let mut draw = self.draw(color, WipePaint { wipe, share });
        draw.layer(layer::WIPE);
        draw
    }
}

/// A fade or a wipe being drawn.
pub struct WipePaint {
    wipe: Wipe,
    share: f32,
}

impl Paint for WipePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        if self.share > 0.0 {
            frame.on_screen(|frame| cover(frame, self.wipe, self.share.min(1.0), style));
        }
    }
}

fn cover(frame: &mut Frame, wipe: Wipe, share: f32, style: Style) {
    let screen = frame.screen();
    let Rect { min, max } = screen;
    let covered = screen.size() * share;
    let cells = (screen.size() / CELL).ceil().as_uvec2();
    let mut fill = |rect: Rect, style: Style| _ = frame.rect(rect, style.tint).style(style);
    match wipe {
        Wipe::Fade => fill(screen, Style { tint: style.tint.faded(share), ..style }),
        Wipe::Left => fill(Rect { min: min.with_x(max.x - covered.x), max }, style),
        Wipe::Right => fill(Rect { min, max: max.with_x(min.x + covered.x) }, style),
        Wipe::Up => fill(Rect { min: min.with_y(max.y - covered.y), max }, style),
        Wipe::Down => fill(Rect { min, max: max.with_y(min.y + covered.y) }, style),
        Wipe::Blinds => {
            for row in 0..cells.y {
                fill(Rect::new(min.x, min.y + row as f32 * CELL, screen.size().x, CELL * share), style);
            }
        }
        Wipe::Squares => {
            for row in 0..cells.y {
                for column in 0..cells.x {
                    // Each grows for half of the time, and the last begins when the first is done.
                    let delay = (row + column) as f32 / cells.element_sum() as f32;
                    let side = CELL * (2.0 * share - delay).clamp(0.0, 1.0);
                    let middle = min + (vec2(column as f32, row as f32) + 0.5) * CELL;
                    fill(Rect::centered(middle, Vec2::splat(side)), style);
                }
            }
        }
        Wipe::Iris(center) => {
            let furthest = (center - min).abs().max((center - max).abs()).length() + 1.0;
            let radius = (furthest + 2.0).ceil();
            frame.circle(center, radius, style.tint).outline(radius - furthest * (1.0 - share)).style(style);
        }
    }
}
