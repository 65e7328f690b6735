//! The words and numbers over the game.

use metagine::prelude::*;

use crate::{AbleInSpace, game::Phase, thing::Thing};

pub(crate) const DIM: Color = Color::hex(0x8693c4);
pub(crate) const BRIGHT: Color = Color::hex(0xc9d6f2);
pub(crate) const YELLOW: Color = Color::hex(0xffd23e);
pub(crate) const CYAN: Color = Color::hex(0x6ef0ff);
const LAYER: i16 = layer::HUD;

impl AbleInSpace {
    pub(crate) fn draw_hud(&self, frame: &mut Frame) {
        let best = self.best_score.max(self.score);
        for (x, label, value, digits, color) in [
            (46.0, "SCORE", self.score, 5, YELLOW),
            (238.0, "BEST", best, 5, BRIGHT),
            (380.0, "WAVE", self.wave as u64, 1, CYAN),
        ] {
            frame.text(label, vec2(x - 3.0, 4.0)).right().tint(DIM).layer(LAYER);
            frame.text(format_args!("{value:0digits$}"), vec2(x + 3.0, 4.0)).tint(color).layer(LAYER);
        }
        for life in 0..self.able.lives.min(5) {
            frame.sprite("life", vec2(467.0 - 14.0 * life as f32, 8.0)).layer(LAYER);
        }
        for (_, it) in self.space.iter() {
            if let Thing::Prize(points) = it.data {
                let color = if it.age % 12 < 6 { YELLOW } else { Color::WHITE };
                frame.text(points, it.pos - vec2(0.0, 4.0)).center().tint(color).layer(LAYER);
            }
        }
        let middle = frame.screen().center() - vec2(0.0, 24.0);
        match self.phase {
            Phase::Cleared(_) => {
                frame
                    .text(format_args!("WAVE {} CLEAR", self.wave), middle)
                    .center()
                    .scale(2.0)
                    .tint(CYAN)
                    .layer(LAYER);
            }
            Phase::Landed(_) => {
                _ = frame.text("THEY HAVE LANDED", middle).center().scale(2.0).tint(YELLOW).layer(LAYER);
            }
            _ => {}
        }
    }
}
