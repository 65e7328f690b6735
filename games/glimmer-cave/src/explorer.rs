//! Running, jumping and climbing. The world does the sliding and the pushing, and this forgives a player's timing.

use metagine::prelude::*;

use crate::{level::Thing, tuning::Tuning};

/// How far a stick must be tilted up or down to count.
const TILT: f32 = 0.5;

/// What the controls remember between ticks.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Explorer {
    /// Ticks for which the ground still counts as underfoot.
    coyote: u32,
    climbing: bool,
}

impl Explorer {
    /// Sets the velocity and the animation of the entity `id` from the input.
    pub(crate) fn control(&mut self, world: &mut World<Thing>, id: Id, tuning: &Tuning, tick: &mut Tick) {
        let stick = tick.input.stick();
        let ladder = self.ladder(world, id, stick.y, tick.assets);
        let pushing = world.pushing(id).is_some();
        let body = &mut world[id];
        self.climbing = ladder.is_some();
        let has_footing = body.touching.below || self.climbing;
        self.coyote = if has_footing { tuning.coyote_ticks } else { self.coyote.saturating_sub(1) };
        if self.coyote > 0 && tick.input.use_press("jump", tuning.buffer_ticks) {
            self.coyote = 0;
            self.climbing = false;
            body.velocity.y = -tuning.jump_speed;
            tick.sound.play("sounds/jump").spread(0.04);
            tick.effects.particles("dust", body.pos + vec2(0.0, 9.0));
        }
        body.drops = stick.y > TILT;
        match ladder.filter(|_| self.climbing) {
            Some(middle) => climb(body, middle, stick.y, tuning),
            None => run(body, pushing, tuning, tick),
        }
    }

    /// The middle of the ladder that the explorer holds or takes hold of, with the stick tilted down by `tilt`.
    fn ladder(&self, world: &World<Thing>, id: Id, tilt: f32, assets: &Assets) -> Option<f32> {
        let body = &world[id];
        let bounds = body.bounds(assets);
        let reach = if tilt > TILT {
            Rect::new(body.pos.x - 1.0, bounds.max.y, 2.0, 1.0)
        } else {
            Rect::new(body.pos.x - 1.0, bounds.min.y, 2.0, bounds.size().y)
        };
        let holds = self.climbing || (tilt.abs() > TILT && body.velocity.y >= 0.0);
        let rung = world.tiles.find(reach, "ladder").filter(|_| holds)?;
        Some(world.tiles.rect(rung).center().x)
    }
}

fn climb(body: &mut Entity<Thing>, middle: f32, tilt: f32, tuning: &Tuning) {
    let speed = tuning.climb_speed;
    body.acceleration = Vec2::ZERO;
    body.velocity = vec2((middle - body.pos.x).clamp(-speed, speed), tilt * speed);
    body.play("sprites/explorer:climb");
    body.frame = (tilt == 0.0).then_some(0);
}

fn run(body: &mut Entity<Thing>, pushing: bool, tuning: &Tuning, tick: &mut Tick) {
    let way = tick.input.stick().x;
    body.velocity.x += (way * tuning.run_speed - body.velocity.x).clamp(-tuning.grip, tuning.grip);
    if way != 0.0 {
        body.scale.x = way.signum();
    }
    let rise = if tick.input.held("jump") { tuning.jump_speed } else { tuning.hop_speed };
    body.velocity.y = body.velocity.y.clamp(-rise, tuning.fall_speed);
    body.acceleration.y = tuning.gravity;
    body.play(match body.touching.below {
        false if body.velocity.y < 0.0 => "sprites/explorer:jump",
        false => "sprites/explorer:fall",
        true if pushing => "sprites/explorer:push",
        true if way != 0.0 => "sprites/explorer:run",
        true => "sprites/explorer:idle",
    });
}
