//! What the aliens drop.

use metagine::prelude::*;

use super::{
    Classic,
    thing::{Thing, effect},
    tuning::BombTuning,
};
use crate::show::sound_at;

impl Classic {
    /// Drops the next kind of bomb that is not in the air, once the aliens have reloaded.
    pub(crate) fn drop_bomb(&mut self, tick: &mut Tick, tuning: &BombTuning) {
        self.since_bomb += 1;
        let patience = tuning.patience[self.difficulty];
        let reload = tuning.reloads.iter().rfind(|(score, _)| self.score >= *score);
        if reload.is_none_or(|&(_, ticks)| (self.since_bomb as f32) < ticks as f32 * patience) {
            return;
        }
        let in_turn = (1..=tuning.kinds.len()).map(|ahead| (self.last_bomb + ahead) % tuning.kinds.len());
        let mut free = in_turn.filter(|&kind| self.space.iter().all(|(_, it)| it.data != Thing::Bomb(kind)));
        let Some(number) = free.next() else { return };
        let (kind, front, able) = (
            &tuning.kinds[number],
            self.rack.front(&self.space),
            self.space[self.ables[self.wave % self.ables.len()].id].pos,
        );
        let nearest = |a: &Vec2, b: &Vec2| (a.x - able.x).abs().total_cmp(&(b.x - able.x).abs());
        let Some(from) = (if kind.aimed { front.min_by(nearest) } else { tick.rng.pick(front) }) else { return };
        let bomb = Thing::Bomb(number).entity(kind.sprite, from + vec2(0.0, 8.0));
        self.space.spawn(Entity { velocity: Vec2::Y * kind.speed, ..bomb });
        sound_at(tick, "sounds/alien_shot", from);
        (self.since_bomb, self.last_bomb) = (0, number);
    }

    /// Bursts the bombs that are as low as `ground`.
    pub(crate) fn burst_bombs(&mut self, assets: &Assets, ground: f32) {
        self.space.each(|space, id| {
            let Entity { data, pos, .. } = space[id];
            if matches!(data, Thing::Bomb(_)) && pos.y >= ground {
                space.despawn(id);
                effect(space, assets, "spark", pos, Color::WHITE);
            }
        });
    }
}
