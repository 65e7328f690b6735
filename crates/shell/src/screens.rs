//! How each screen of the cabinet is drawn.

use std::fmt::Display;

use metagine_core::{Color, vec2};
use metagine_draw::Frame;

use crate::{
    Shell,
    shell::{MOURNING, Screen},
};

const LAYER: i16 = crate::Theme::LAYER;

impl Shell {
    /// Draws the present screen, over the game if that [shows](Self::shows_game).
    pub fn draw(&self, frame: &mut Frame) {
        let (accent, text) = (self.theme.accent, self.theme.text);
        let blink = if self.age % 60 < 40 { accent } else { Color::CLEAR };
        match self.screen {
            Screen::Play => {}
            Screen::Title => {
                match self.theme.title {
                    Some(draw) => draw(frame, self.age),
                    None => line(frame, &self.title, 0.3, 3.0, accent),
                }
                line(frame, "PRESS SPACE", 0.8, 1.0, blink);
                if self.best_score > 0 {
                    line(frame, format_args!("BEST {}", self.best_score), 0.02, 1.0, text);
                }
            }
            Screen::Pause => {
                veil(frame, 1.0);
                line(frame, "PAUSED", 0.38, 2.0, accent);
                line(frame, "SPACE goes on    Q gives up", 0.54, 1.0, text);
            }
            Screen::GameOver { score, record } => {
                veil(frame, (self.age as f32 / 20.0).min(1.0));
                if let Some(draw) = self.theme.game_over {
                    draw(frame, self.age);
                }
                line(frame, "GAME OVER", 0.44, 3.0, accent);
                line(frame, format_args!("{} {score}", if record { "NEW BEST" } else { "SCORE" }), 0.6, 1.0, text);
                if self.age >= MOURNING {
                    line(frame, "PRESS SPACE", 0.7, 1.0, blink);
                }
            }
        }
    }
}

/// Dims the game.
fn veil(frame: &mut Frame, strength: f32) {
    frame.rect(frame.screen(), Color::BLACK.alpha(0.75 * strength)).layer(LAYER);
}

/// A centred line of text, `down` of the way down the screen.
fn line(frame: &mut Frame, text: impl Display, down: f32, scale: f32, color: Color) {
    let pos = frame.screen().size() * vec2(0.5, down);
    frame.text(text, pos).center().scale(scale).tint(color).layer(LAYER);
}
