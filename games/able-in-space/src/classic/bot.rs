//! The player of `--autoplay`: it leads its shots, and steps out from under bombs.

use metagine::prelude::*;

use super::{
    Classic,
    thing::{SHIELD, Thing},
    tuning::Tuning,
};
use crate::{
    capsule::MUZZLE,
    dodge::{self, Threat},
};

impl Classic {
    pub(crate) fn autoplay(&self, bot: &mut Bot, tuning: &Tuning) {
        let able = self.space[self.ables[bot.player].id].pos;
        let pace = self.rack.step(&tuning.rack) / self.rack.aliens.len().max(1) as f32;
        let lead = |pos: Vec2, pace: f32| pos + Vec2::X * pace * (able.y + MUZZLE.y - pos.y) / tuning.able.shot_speed;
        let saucer = self.saucer.and_then(|id| self.space.get(id)).map(|it| lead(it.pos, it.velocity.x));
        let targets = self.rack.front(&self.space).map(|pos| lead(pos, pace)).chain(saucer);
        let covered = |x: f32| self.space.query(bot.assets).on(SHIELD).ray(vec2(x, able.y), vec2(x, 0.0)).is_some();
        // The nearest, but low ones are urgent, and those above a shield are hard to get at.
        let cost = |pos: Vec2| (pos.x - able.x).abs() - pos.y + if covered(pos.x) { 70.0 } else { 0.0 };
        let goal = targets.clone().map(|pos| (cost(pos), pos.x)).min_by(|a, b| a.0.total_cmp(&b.0));
        if targets.into_iter().any(|pos| (pos.x - able.x).abs() < 5.0) && bot.rng.chance(0.5) {
            bot.hold("fire");
        }
        let bombs = self.space.iter().filter(|(_, it)| matches!(it.data, Thing::Bomb(_)));
        let threats = bombs.map(|(_, it)| Threat { pos: it.pos, velocity: it.velocity, clearance: vec2(16.0, 18.0) });
        dodge::steer(bot, (able, tuning.able.speed), goal.map_or(able.x, |goal| goal.1), threats);
    }
}
