//! What happens when two things meet.

use metagine::prelude::*;

use super::{
    Classic, Phase,
    thing::{Thing, effect},
    tuning::Tuning,
};
use crate::show::sound_at;

const PRIZE_TICKS: u32 = 90;

impl Classic {
    pub(crate) fn resolve(&mut self, hit: Hit, tick: &mut Tick, tuning: &Tuning) {
        let (assets, space) = (tick.assets, &mut self.space);
        let (hitter, pos) = (space[hit.a].data, space[hit.b].pos);
        if let Thing::Alien { .. } = hitter {
            let (cel, at) = (space[hit.a].cel(assets), space[hit.a].pos);
            return cel.into_iter().for_each(|cel| space[hit.b].erode(assets, &cel.mask, at));
        }
        space.despawn(hit.a);
        match space[hit.b].data {
            Thing::Alien { points, color, .. } => {
                space.despawn(hit.b);
                self.rack.remove(hit.b);
                effect(space, assets, "alien_burst", pos, color);
                tick.effects.particles("particles/burst", pos).tint(color).amount(0.5);
                sound_at(tick, "sounds/alien_death", pos);
                self.award(points, tick, tuning);
            }
            Thing::Saucer => {
                space.despawn(hit.b);
                effect(space, assets, "saucer_burst", pos, Color::WHITE);
                sound_at(tick, "sounds/saucer_death", pos);
                let points = self.saucer_points(&tuning.saucer);
                let prize = Entity::shaped(Collider::Sprite, pos, Thing::Prize(points));
                self.space.spawn(Entity { lifetime: Some(PRIZE_TICKS), ..prize });
                self.award(points, tick, tuning);
            }
            Thing::Shield => {
                if let Some(craters) = assets.sprites.get_or_report("crater".into()) {
                    space[hit.b].erode(assets, &craters.frame(tick.rng.bits()).mask, hit.point);
                }
                effect(space, assets, "spark", hit.point, Color::WHITE);
                sound_at(tick, "sounds/shield_hit", hit.point);
            }
            Thing::Bomb(_) => {
                space.despawn(hit.b);
                effect(space, assets, "spark", hit.point, Color::WHITE);
                sound_at(tick, "sounds/shots_clash", hit.point);
            }
            Thing::Able if self.phase == Phase::Fighting => self.lose_life(hit.b, tick, tuning),
            Thing::Able | Thing::Shot | Thing::Prize(_) | Thing::Effect => {}
        }
    }

    fn award(&mut self, points: u32, tick: &mut Tick, tuning: &Tuning) {
        let before = self.score;
        self.score += u64::from(points);
        if (before + 1..=self.score).contains(&tuning.able.extra_life_at) {
            self.lives += 1;
            tick.sound.play("sounds/extra_life");
        }
    }
}
