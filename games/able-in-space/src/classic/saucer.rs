//! The saucer that crosses the top of the screen now and then.

use metagine::prelude::*;

use super::{Classic, thing::Thing, tuning::SaucerTuning};
use crate::show::pan;

/// How far outside the screen it starts.
const RUN_UP: f32 = 16.0;

impl Classic {
    pub(crate) fn fly_saucer(&mut self, tick: &mut Tick, tuning: &SaucerTuning) {
        if let Some(saucer) = self.saucer.and_then(|id| self.space.get(id)) {
            tick.sound.hum("sounds/saucer").pan(pan(tick.screen, saucer.pos));
            return;
        }
        self.since_saucer += 1;
        if self.since_saucer >= tuning.wait_ticks && self.rack.aliens.len() >= tuning.fewest_aliens {
            let (x, heading) = match self.shots_fired() % 2 {
                0 => (tick.screen.min.x - RUN_UP, Vec2::X),
                _ => (tick.screen.max.x + RUN_UP, Vec2::NEG_X),
            };
            let saucer = Thing::Saucer.entity("aliens/saucer", vec2(x, tuning.y));
            self.saucer =
                Some(self.space.spawn(Entity { velocity: heading * tuning.speed, edge: Edge::Despawn, ..saucer }));
            self.since_saucer = 0;
        }
    }

    fn shots_fired(&self) -> usize {
        self.ables.iter().map(|able| able.shots_fired).sum()
    }

    /// What the saucer is worth to the shot that was fired last.
    pub(crate) fn saucer_points(&self, tuning: &SaucerTuning) -> u32 {
        let place = self.shots_fired().saturating_sub(1).checked_rem(tuning.points.len());
        place.map_or(0, |place| tuning.points[place])
    }
}
