//! The words and numbers over the game.

use metagine::prelude::*;

use super::{Classic, Phase, thing::Thing};
use crate::show::{self, BRIGHT, CYAN, YELLOW};

impl Classic {
    pub(crate) fn draw_hud(&self, frame: &mut Frame) {
        show::gauge(frame, 46.0, "SCORE", format_args!("{:05}", self.score), YELLOW);
        show::gauge(frame, 238.0, "BEST", format_args!("{:05}", self.best_score.max(self.score)), BRIGHT);
        show::gauge(frame, 370.0, "WAVE", self.wave, CYAN);
        show::lives(frame, self.lives);
        for (_, it) in self.space.iter() {
            if let Thing::Prize(points) = it.data {
                frame.text(points, it.pos).center().middle().tint(YELLOW).layer(layer::LABELS);
            }
        }
        match self.phase {
            Phase::Cleared(_) => show::say(frame, format_args!("WAVE {} CLEAR", self.wave), 111.0, 2.0, CYAN),
            Phase::Landed(_) => show::say(frame, "THEY HAVE LANDED", 111.0, 2.0, YELLOW),
            _ => {}
        }
    }
}
