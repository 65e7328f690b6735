//! The bonus stage: nothing fires, and wreckage tumbles as rigid bodies.

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::{Actor, effect},
    data::Book,
};
use crate::show::sound_at;

const WRECKS: [&str; 4] = ["wreck/plate", "wreck/strut", "wreck/tank", "wreck/dish"];
/// Nothing more is thrown in for this long before the end.
const LAST_CALL: u32 = 200;
/// Wrecks and capsules all knock into each other, though as entities they are on layers that do not meet.
const YARD: Layers = Layers::new(1, 1);

impl Mission {
    /// Walls at the sides, and a body for each capsule to shove wreckage with.
    pub(super) fn yard(&self, tick: &Tick, book: &Book) -> Physics {
        let mut physics = Physics::new(Vec2::Y * book.rules.bonus.gravity);
        for x in [tick.screen.min.x - 20.0, tick.screen.max.x + 20.0] {
            _ = physics.add(Shape::Box(Rect::new(x - 20.0, -400.0, 40.0, 800.0)), BodyDef::fixed(Vec2::ZERO));
        }
        for pilot in &self.pilots {
            _ = self.space.add_body(
                &mut physics,
                tick.assets,
                pilot.id,
                BodyDef { bounce: 1.0, layers: YARD, ..BodyDef::kinematic(Vec2::ZERO) },
            );
        }
        physics
    }

    /// Says whether the time is up.
    pub(super) fn play_bonus(&mut self, tick: &mut Tick, book: &Book) -> bool {
        let (Phase::Bonus(physics), rules) = (&mut self.phase, &book.rules.bonus) else { return true };
        if self.since.is_multiple_of(rules.every) && self.since + LAST_CALL < rules.ticks {
            let (pos, sprite) = (vec2(tick.rng.float(40.0..440.0), -14.0), tick.rng.pick(WRECKS).unwrap_or_default());
            let wreck = Actor::Wreck(rules.health, None).flying(sprite, pos, vec2((240.0 - pos.x) / 200.0, 0.3));
            let id = self.space.spawn(Entity { spin: tick.rng.float(-0.05..0.05), edge: Edge::Free, ..wreck });
            let def = BodyDef { bounce: 0.6, drag: 0.012, layers: YARD, ..BodyDef::dynamic(pos) };
            self.space[id].data = Actor::Wreck(rules.health, self.space.add_body(physics, tick.assets, id, def).ok());
        }
        self.space.drive(physics);
        for touch in physics.touches().iter().filter(|touch| touch.speed > 0.4) {
            sound_at(tick, "sounds/knock", touch.point);
        }
        let done = self.since >= rules.ticks;
        self.space.retain(|it| !matches!(it.data, Actor::Wreck(..)) || (it.pos.y < 300.0 && !done));
        done
    }

    /// A shot knocks it upwards and sets it spinning, until it breaks.
    pub(super) fn strike_wreck(&mut self, hit: Hit, damage: u32, tick: &mut Tick, book: &Book) {
        let (Phase::Bonus(physics), Actor::Wreck(health, body)) = (&mut self.phase, &mut self.space[hit.b].data) else {
            return;
        };
        let (rules, mass) =
            (&book.rules.bonus, body.and_then(|body| physics.get(body)).map_or(0.0, |state| state.mass));
        body.iter().for_each(|&body| physics.push(body, Vec2::NEG_Y * rules.kick * mass, hit.point));
        *health = health.saturating_sub(damage);
        self.score.points += u64::from(rules.hit_points);
        if *health > 0 {
            return sound_at(tick, "sounds/hit", hit.point);
        }
        self.space.despawn(hit.b);
        let paid = self.score.kill(rules.points, tick, &book.rules);
        self.show_prize(paid, hit.point);
        effect(&mut self.space, tick.assets, "saucer_burst", hit.point, Color::WHITE);
        sound_at(tick, "sounds/saucer_death", hit.point);
    }
}
