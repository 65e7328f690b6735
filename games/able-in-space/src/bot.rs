//! The player of `--autoplay`: it leads its shots, and steps out from under bombs.

use metagine::prelude::*;

use crate::{
    AbleInSpace,
    able::MUZZLE,
    thing::{SHIELD, Thing},
    tuning::Tuning,
};

/// How many ticks ahead it looks for bombs, and how near one may pass.
const FORESIGHT: u32 = 44;
const CLEARANCE: Vec2 = vec2(16.0, 18.0);

impl AbleInSpace {
    pub(crate) fn autoplay(&self, bot: &mut Bot, tuning: &Tuning) {
        let able = self.space[self.able.id].pos;
        let pace = self.rack.step(&tuning.rack) / self.rack.aliens.len().max(1) as f32;
        let lead = |pos: Vec2, pace: f32| pos + Vec2::X * pace * (able.y + MUZZLE.y - pos.y) / tuning.able.shot_speed;
        let saucer = self.saucer.and_then(|id| self.space.get(id)).map(|it| lead(it.pos, it.velocity.x));
        let targets = self.rack.front(&self.space).map(|pos| lead(pos, pace)).chain(saucer);
        let covered = |x: f32| self.space.query(bot.assets).on(SHIELD).ray(vec2(x, able.y), vec2(x, 0.0)).is_some();
        // The nearest, but low ones are urgent, and those above a shield are hard to get at.
        let cost = |pos: &Vec2| (pos.x - able.x).abs() - pos.y + if covered(pos.x) { 70.0 } else { 0.0 };
        let goal = targets.clone().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(able);
        if targets.into_iter().any(|pos| (pos.x - able.x).abs() < 5.0) && bot.rng.chance(0.5) {
            bot.hold("fire");
        }
        let regret = |way: f32| self.danger(able, way * tuning.able.speed) + (goal.x - able.x - way * 4.0).abs();
        match [0.0, -1.0, 1.0].into_iter().min_by(|&a, &b| regret(a).total_cmp(&regret(b))) {
            Some(..0.0) => bot.hold("left"),
            Some(1.0) => bot.hold("right"),
            _ => {}
        }
    }

    /// How bad it is to set off from `pos` at `speed`, and to stop at the best moment.
    fn danger(&self, pos: Vec2, speed: f32) -> f32 {
        let room = self.space.area.grown(-CLEARANCE.x);
        let bombs = self.space.iter().filter(|(_, it)| matches!(it.data, Thing::Bomb(_)));
        let hit_ticks = |stop: u32| {
            let path =
                (1..FORESIGHT).map(|ahead| (ahead, room.nearest(pos + Vec2::X * speed * ahead.min(stop) as f32)));
            let near = |bomb: &Entity<Thing>, (ahead, able): (u32, Vec2)| {
                (bomb.pos + bomb.velocity * ahead as f32 - able).abs().cmplt(CLEARANCE).all()
            };
            bombs.clone().map(|(_, bomb)| path.clone().filter(|&at| near(bomb, at)).count()).sum::<usize>()
        };
        100.0 * [1, 9, 18].map(hit_ticks).into_iter().min().unwrap_or(0) as f32
    }
}
