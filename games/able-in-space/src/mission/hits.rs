//! What happens when two things meet.

use metagine::prelude::*;

use super::{
    Mission,
    actor::{Actor, Kind, Weapon, effect},
    alien::{Alien, Mood},
    data::Book,
};
use crate::show::sound_at;

/// The shots that a warden's shield takes.
const GUARD_SHOTS: u16 = 3;
const PRIZE_TICKS: u32 = 45;

impl Mission {
    pub(super) fn resolve(&mut self, hit: Hit, tick: &mut Tick, book: &Book) {
        match (self.space[hit.a].data, self.space[hit.b].data) {
            (hitter, Actor::Pilot(player)) => {
                let pilot = &self.pilots[player];
                if pilot.is_flying() && !pilot.safe.is_running() {
                    match hitter {
                        Actor::Alien(alien) => self.kill(hit.a, alien, tick, book),
                        _ => _ = self.space.despawn(hit.a),
                    }
                    self.harm(player, tick, book);
                }
            }
            // What goes through things harms each of them once, and nothing is hit before it can be seen.
            _ if !hit.began || hit.point.y < 0.0 => {}
            (Actor::Blast(damage), _) => self.strike(hit, damage, tick, book),
            (Actor::Shot { weapon, damage, scored }, target) => {
                self.score.hits += u32::from(!scored);
                if weapon == Some(Weapon::Beam) && matches!(target, Actor::Alien(_)) {
                    self.space[hit.a].data = Actor::Shot { weapon, damage, scored: true };
                } else {
                    self.space.despawn(hit.a);
                }
                if weapon == Some(Weapon::Bomb) {
                    let (rules, blast) = (&book.rules.blast, Actor::Blast(book.rules.blast.damage));
                    let shape = Entity::shaped(Collider::Circle(rules.radius), hit.point, blast);
                    self.space.spawn(Entity { layers: blast.layers(), lifetime: Some(3), ..shape });
                    effect(&mut self.space, tick.assets, "blast", hit.point, Color::WHITE);
                    sound_at(tick, "sounds/blast", hit.point);
                }
                self.strike(hit, damage, tick, book);
            }
            _ => {}
        }
    }

    fn strike(&mut self, hit: Hit, damage: u32, tick: &mut Tick, book: &Book) {
        let target = &mut self.space[hit.b];
        target.flash = 3;
        tick.effects.particles("particles/sparks", hit.point);
        match &mut target.data {
            Actor::Alien(alien) if alien.health > damage => {
                alien.health -= damage;
                sound_at(tick, "sounds/hit", hit.point);
            }
            &mut Actor::Alien(alien) => self.kill(hit.b, alien, tick, book),
            Actor::Guard(taken) => {
                *taken += 1;
                target.frame = Some(*taken);
                if target.frame >= Some(GUARD_SHOTS) {
                    self.space.despawn(hit.b);
                }
                sound_at(tick, "sounds/deflect", hit.point);
            }
            Actor::Wreck(..) => self.strike_wreck(hit, damage, tick, book),
            _ => self.strike_boss(hit, damage, tick, book),
        }
    }

    fn kill(&mut self, id: Id, alien: Alien, tick: &mut Tick, book: &Book) {
        let (Some(Entity { pos, .. }), species) = (self.space.despawn(id), book.aliens.of(alien.kind)) else { return };
        effect(&mut self.space, tick.assets, "alien_burst", pos, species.color);
        tick.effects.particles("particles/burst", pos).tint(species.color).amount(1.0 + species.health as f32 / 4.0);
        sound_at(tick, if alien.kind == Kind::Splitter { "sounds/split" } else { "sounds/alien_death" }, pos);
        let doubled = alien.mood == Mood::Diving;
        let paid = self.score.kill(species.points * if doubled { 2 } else { 1 }, tick, &book.rules);
        if doubled || paid >= 200 {
            self.show_prize(paid, pos);
        }
        if let Some(weapon) = species.banana.filter(|_| self.score.extend_streak(alien.kind, &book.rules)) {
            let within_reach = self.space.area.grown(-12.0).nearest(pos);
            self.space.spawn(Actor::Banana(weapon).flying(
                weapon.names().1,
                within_reach,
                Vec2::Y * book.rules.banana.speed,
            ));
            sound_at(tick, "sounds/banana_drop", pos);
        }
        for side in [-1.0, 1.0].into_iter().filter(|_| alien.kind == Kind::Splitter) {
            let splinter = self.spawn_alien(Kind::Splinter, (pos, Mood::Loose), pos + Vec2::X * side * 5.0, book);
            self.space[splinter].velocity = vec2(side * 1.1, -0.8);
        }
    }

    pub(super) fn show_prize(&mut self, points: u32, pos: Vec2) {
        let prize = Entity::shaped(Collider::Sprite, pos, Actor::Prize(points));
        self.space.spawn(Entity { velocity: vec2(0.0, -0.3), lifetime: Some(PRIZE_TICKS), ..prize });
    }
}
