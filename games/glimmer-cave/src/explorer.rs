//! Running and jumping. The world does the sliding, and this forgives a player's timing.

use metagine::prelude::*;

use crate::{level::Thing, tuning::Tuning};

/// What the controls remember between ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Explorer {
    /// Ticks for which the ground still counts as underfoot.
    coyote: u32,
}

impl Explorer {
    /// Sets the velocity and the animation of `body` from the input.
    pub(crate) fn control(&mut self, body: &mut Entity<Thing>, pushing: bool, tuning: &Tuning, tick: &mut Tick) {
        let (way, grounded) = (tick.input.stick().x, body.touching.below);
        body.velocity.x += (way * tuning.run_speed - body.velocity.x).clamp(-tuning.grip, tuning.grip);
        if pushing {
            // A bump stops the explorer dead, so starting again from rest would make the push stutter.
            body.velocity.x = way.signum() * tuning.push_speed;
        }
        if way != 0.0 {
            body.scale.x = way.signum();
        }

        self.coyote = if grounded { tuning.coyote_ticks } else { self.coyote.saturating_sub(1) };
        if self.coyote > 0 && tick.input.use_press("jump", tuning.buffer_ticks) {
            self.coyote = 0;
            body.velocity.y = -tuning.jump_speed;
            tick.sound.play("sounds/jump").spread(0.04);
            tick.effects.particles("dust", body.pos + vec2(0.0, 9.0));
        }
        let rise = if tick.input.held("jump") { tuning.jump_speed } else { tuning.hop_speed };
        body.velocity.y = (body.velocity.y + tuning.gravity).max(-rise).min(tuning.fall_speed);

        body.play(match grounded {
            false if body.velocity.y < 0.0 => "sprites/explorer:jump",
            false => "sprites/explorer:fall",
            true if pushing => "sprites/explorer:push",
            true if way != 0.0 => "sprites/explorer:run",
            true => "sprites/explorer:idle",
        });
    }
}
