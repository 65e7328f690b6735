//! The players: moving, firing, bananas, and coming back after a loss.

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::{Actor, Space, Weapon, effect},
    data::{Book, PilotRules},
};
use crate::{capsule, show::sound_at};

/// The ticks for which a loss stops everything.
const HIT_STOP: u32 = 12;
const HALF_WIDTH: f32 = 12.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pilot {
    /// It stays in the world, hidden, between lives.
    pub id: Id,
    pub life: Life,
    pub weapon: Option<(Weapon, Timer)>,
    /// While it runs, nothing does harm.
    pub safe: Timer,
    reload: Timer,
    /// While it runs, a press is waiting for the gun.
    buffer: Timer,
    /// Whether the player has found the keys yet.
    pub has_moved: bool,
    pub has_fired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Life {
    Flying,
    Gone(Timer),
    /// There was no capsule left for it.
    Out,
}

impl Pilot {
    pub(super) fn new(space: &mut Space, rules: &PilotRules, player: usize, players: usize) -> Self {
        let (actor, collider) = (Actor::Pilot(player), Collider::Box(Rect::centered(Vec2::ZERO, rules.hit_box)));
        let id = space.spawn(Entity {
            collider,
            layers: actor.layers(),
            ..capsule::new(space.area, rules.y, (player, players), actor)
        });
        let (safe, reload, buffer) = Default::default();
        Self { id, life: Life::Flying, weapon: None, safe, reload, buffer, has_moved: false, has_fired: false }
    }

    pub(super) fn is_flying(&self) -> bool {
        self.life == Life::Flying
    }

    pub(super) fn is_out(&self) -> bool {
        self.life == Life::Out
    }

    pub(super) fn has(&self, weapon: Weapon) -> bool {
        self.weapon.is_some_and(|(held, _)| held == weapon)
    }
}

impl Mission {
    pub(super) fn fly(&mut self, player: usize, tick: &mut Tick, book: &Book) {
        let (pilot, rules) = (&mut self.pilots[player], &book.rules.pilot);
        let capsule = &mut self.space[pilot.id];
        if let Life::Gone(wait) = &mut pilot.life {
            pilot.life = if wait.tick() { Life::Out } else { pilot.life };
        }
        if pilot.is_out() && self.spares > 0 && !matches!(self.phase, Phase::Over) {
            (self.spares, pilot.life, pilot.safe) = (self.spares - 1, Life::Flying, Timer::once(rules.safe_ticks));
            sound_at(tick, "sounds/respawn", capsule.pos);
        }
        capsule.hidden = !pilot.is_flying() || matches!(self.phase, Phase::Ending);
        if capsule.hidden {
            capsule.velocity = Vec2::ZERO;
            return;
        }
        let resting = matches!(self.phase, Phase::Tally);
        capsule::steer(capsule, tick, player, rules.speed, resting);
        // The edge stops the whole capsule, and not only its hit box.
        capsule.velocity.x = tick.screen.grown(-HALF_WIDTH).nearest(capsule.pos + capsule.velocity).x - capsule.pos.x;
        capsule.style.tint = Color::WHITE.alpha(if pilot.safe.is_running() { 0.55 } else { 1.0 });
        tick.effects.particles("particles/exhaust", capsule.pos + vec2(0.0, 11.0));
        pilot.has_moved |= capsule.velocity.x != 0.0;
        [&mut pilot.safe, &mut pilot.reload, &mut pilot.buffer].into_iter().for_each(|timer| _ = timer.tick());
        if !resting && pilot.weapon.take_if(|(_, left)| left.tick()).is_some() {
            sound_at(tick, "sounds/power_down", capsule.pos);
        }
        if tick.players[player].held("fire") {
            pilot.buffer =
                Timer::once(if tick.players[player].pressed("fire") { rules.buffer } else { pilot.buffer.left() });
        }
        if pilot.buffer.is_running() && !pilot.reload.is_running() && !resting {
            self.fire(player, tick, book);
        }
        self.eat_bananas(player, tick, book);
    }

    fn fire(&mut self, player: usize, tick: &mut Tick, book: &Book) {
        let pilot = &mut self.pilots[player];
        let weapon = pilot.weapon.map(|(weapon, _)| weapon);
        let gun = weapon.and_then(|weapon| book.rules.weapons.get(&weapon)).unwrap_or(&book.rules.gun);
        (pilot.reload, pilot.buffer, pilot.has_fired) = (Timer::once(gun.reload), Timer::default(), true);
        capsule::recoil(&mut self.space[pilot.id], player);
        let muzzle = self.space[pilot.id].pos + capsule::MUZZLE;
        for rotation in gun.angles.iter().map(|degrees| degrees.to_radians()) {
            let velocity = -math::direction(rotation).perp() * gun.speed;
            let shot = Actor::Shot { weapon, damage: gun.damage, scored: false }.flying(gun.sprite, muzzle, velocity);
            self.space.spawn(Entity { rotation, ..shot });
            self.score.shots += u32::from(!matches!(self.phase, Phase::Title));
        }
        sound_at(tick, gun.sound, muzzle);
    }

    fn eat_bananas(&mut self, player: usize, tick: &mut Tick, book: &Book) {
        let (pilot, rules) = (&mut self.pilots[player], &book.rules.banana);
        let pos = self.space[pilot.id].pos;
        let near = self.space.iter().find_map(|(id, it)| match it.data {
            Actor::Banana(weapon) if it.pos.distance(pos) < rules.reach => Some((id, weapon)),
            _ => None,
        });
        if let Some((id, weapon)) = near {
            self.space.despawn(id);
            (pilot.weapon, self.space[pilot.id].flash) = (Some((weapon, Timer::once(rules.ticks))), 5);
            sound_at(tick, "sounds/banana", pos);
            tick.effects.particles("particles/burst", pos).tint(crate::show::YELLOW);
        }
    }

    /// Takes a life, unless the pilot is safe or shielded.
    pub(super) fn harm(&mut self, player: usize, tick: &mut Tick, book: &Book) {
        let pilot = &mut self.pilots[player];
        let pos = self.space[pilot.id].pos;
        if pilot.has(Weapon::Shield) {
            tick.effects.particles("particles/sparks", pos + capsule::MUZZLE).rotate(std::f32::consts::PI);
            return sound_at(tick, "sounds/bubble_pop", pos);
        }
        (pilot.life, pilot.weapon, self.frozen) =
            (Life::Gone(Timer::once(book.rules.pilot.gone_ticks)), None, HIT_STOP);
        self.space[pilot.id].hidden = true;
        self.score.lose_life();
        effect(&mut self.space, tick.assets, "able_death", pos, Color::WHITE);
        capsule::mourn(tick, pos);
    }

    /// Where the capsule nearest to `pos` is.
    pub(super) fn prey(&self, pos: Vec2) -> Vec2 {
        let all = self.pilots.iter().map(|pilot| (!pilot.is_flying(), self.space[pilot.id].pos));
        all.min_by(|a, b| a.0.cmp(&b.0).then(a.1.distance(pos).total_cmp(&b.1.distance(pos)))).map_or(pos, |it| it.1)
    }

    pub(super) fn draw_pilots(&self, frame: &mut Frame) {
        for (pilot, (_, left)) in self.pilots.iter().filter_map(|pilot| pilot.weapon.map(|weapon| (pilot, weapon))) {
            let (capsule, running_out) = (&self.space[pilot.id], left.left() < 90);
            if pilot.has(Weapon::Shield) && !capsule.hidden {
                let alpha = if running_out { 0.5 + 0.3 * math::sin(self.age as f32 * 0.25) } else { 1.0 };
                frame
                    .sprite("bubble", frame.smooth(capsule.pos))
                    .age(self.age)
                    .tint(Color::WHITE.alpha(alpha))
                    .layer(1);
            }
        }
    }
}
