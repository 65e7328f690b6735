//! A boss: it arrives before a light, fights in phases, loses its limbs, and blows up.

use metagine::prelude::*;

use super::{
    Mission, Phase,
    actor::Actor,
    data::{Book, BossPlan, Guns},
    formation::Formation,
};
use crate::show::sound_at;

pub(super) const ARRIVAL_TICKS: u32 = 260;
const DEATH_TICKS: u32 = 110;
/// For how long a gun glows before it fires.
const TELL_TICKS: u32 = 22;
/// What multiplies the damage to the vent that the signal names.
const WEAKNESS: u32 = 3;
const LIMB_POINTS: u32 = 500;
/// How far it sways each way.
const SWAY: f32 = 120.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Boss {
    pub plan: Name,
    pub body: Id,
    pub health: u32,
    pub full_health: u32,
    /// Which vent is its weak point.
    pub weak: usize,
    pub phase: usize,
    /// The attack that comes next, and when.
    attack: usize,
    wait: Timer,
    sway: f32,
    dying: Option<Timer>,
}

impl Mission {
    pub(super) fn summon(&mut self, name: Name, tick: &mut Tick, book: &Book) -> Option<Boss> {
        let plan = tick.assets.data_or_report::<BossPlan>(name)?;
        let pos = vec2(tick.screen.center().x, -70.0);
        let body = plan.parts.spawn(&mut self.space, pos);
        self.space.tween(body, To::Pos(pos.with_y(plan.y)), ARRIVAL_TICKS - 20, Ease::Out);
        tick.sound.play("sounds/boss_alarm");
        let toughness = book.rules.difficulties[self.difficulty].boss_health * (0.4 + 0.6 * self.pilots.len() as f32);
        let (health, weak) = (((plan.health as f32 * toughness) as u32).max(1), tick.rng.int(0..3) as usize);
        Some(Boss {
            plan: name,
            body,
            health,
            full_health: health,
            weak,
            phase: 0,
            attack: 0,
            wait: Timer::once(60),
            sway: 0.0,
            dying: None,
        })
    }

    /// Says whether the boss is gone.
    pub(super) fn play_boss(&mut self, tick: &mut Tick, book: &Book) -> bool {
        let Phase::Boss(mut boss) = self.phase else { return true };
        let Some(plan) = tick.assets.data_or_report::<BossPlan>(boss.plan) else { return true };
        self.move_aliens(&Formation::default(), tick, book);
        if self.since == ARRIVAL_TICKS {
            tick.sound.play("sounds/signal");
            self.parts().for_each(|it| it.layers = it.data.layers());
        } else if boss.health == 0 && self.blow_up(&mut boss, &plan, tick) {
            return true;
        } else if boss.health > 0 && self.since > ARRIVAL_TICKS {
            self.fight(&mut boss, &plan, tick, book);
        }
        self.phase = Phase::Boss(boss);
        false
    }

    fn parts(&mut self) -> impl Iterator<Item = &mut Entity<Actor>> {
        self.space
            .iter_mut()
            .map(|(_, it)| it)
            .filter(|it| matches!(it.data, Actor::Body | Actor::Limb(_) | Actor::Vent(_)))
    }

    fn fight(&mut self, boss: &mut Boss, plan: &BossPlan, tick: &mut Tick, book: &Book) {
        let share = boss.health as f32 / boss.full_health as f32;
        let Some((number, phase)) = plan.phases.iter().enumerate().find(|(_, phase)| share > phase.until) else {
            return;
        };
        if std::mem::replace(&mut boss.phase, number) != number {
            (boss.attack, boss.wait) = (0, Timer::once(80));
            self.clear_bullets(tick);
            tick.sound.play("sounds/boss_phase");
            tick.effects.shake(3.0, 30);
            if number + 1 == plan.phases.len() {
                self.space[boss.body].play(plan.angry);
            }
        }
        boss.sway += phase.sway;
        let place =
            vec2(tick.screen.center().x + SWAY * math::sin(boss.sway), plan.y + 6.0 * math::sin(boss.sway * 3.0));
        self.space[boss.body].velocity = place - self.space[boss.body].pos;

        let Some(&(guns, pattern, rest)) = phase.attacks.get(boss.attack % phase.attacks.len().max(1)) else { return };
        let is_gun =
            |actor: Actor| if guns == Guns::Body { actor == Actor::Body } else { matches!(actor, Actor::Limb(_)) };
        let glow = 1.0 - (boss.wait.left() as f32 / TELL_TICKS as f32).min(1.0);
        self.parts().for_each(|it| it.style.flash = if is_gun(it.data) { (glow * 90.0) as u8 } else { 0 });
        if boss.wait.tick() {
            let mut ids = std::mem::take(&mut self.turns);
            // A limb that carries another leaves the firing to that.
            let fires = |id| guns == Guns::Body || self.space.children(id).is_empty();
            ids.extend(self.space.iter().filter(|(id, it)| is_gun(it.data) && fires(*id)).map(|(id, _)| id));
            let rest = if ids.is_empty() { TELL_TICKS as f32 } else { rest as f32 / self.pressure(book).0.sqrt() };
            ids.drain(..).for_each(|id| self.fire_pattern(pattern, self.space[id].pos + vec2(0.0, 18.0), tick, book));
            self.turns = ids;
            (boss.attack, boss.wait) = (boss.attack + 1, Timer::once(rest as u32));
        }
    }

    pub(super) fn strike_boss(&mut self, hit: Hit, damage: u32, tick: &mut Tick, book: &Book) {
        let Phase::Boss(boss) = &mut self.phase else { return };
        let is_weak = self.space[hit.b].data == Actor::Vent(boss.weak);
        sound_at(tick, if is_weak { "sounds/weak_hit" } else { "sounds/hit" }, hit.point);
        self.score.points += if is_weak { 30 } else { 10 };
        match &mut self.space[hit.b].data {
            Actor::Limb(health) if *health > damage => *health -= damage,
            Actor::Limb(_) => {
                let (paid, pos) = (self.score.kill(LIMB_POINTS, tick, &book.rules), self.space[hit.b].pos);
                self.show_prize(paid, pos);
                self.break_off(hit.b, tick);
                self.frozen = 5;
            }
            _ => boss.health = boss.health.saturating_sub(damage * if is_weak { WEAKNESS } else { 1 }),
        }
        // The whole of a large part turning white at every shot would be a strobe.
        self.space[hit.b].flash = if is_weak { 3 } else { 0 };
        if is_weak {
            tick.effects.particles("particles/burst", hit.point).tint(crate::show::YELLOW).amount(0.5);
        }
    }

    /// Sends a part tumbling, with all that it carries.
    fn break_off(&mut self, id: Id, tick: &mut Tick) {
        while let Some(&child) = self.space.children(id).first() {
            self.break_off(child, tick);
        }
        self.space.detach(id);
        let (part, side) = (&mut self.space[id], tick.rng.float(-1.0..1.0));
        (part.data, part.layers, part.edge) = (Actor::Effect, Layers::NONE, Edge::Despawn);
        (part.velocity, part.acceleration, part.spin) = (vec2(side, -1.2), vec2(0.0, 0.06), side * 0.08);
        part.style = Style { tint: Color::hex(0x606070), layer: -3, ..Style::default() };
        tick.effects.particles("particles/wreck", part.pos);
        tick.effects.shake(3.0, 14);
        sound_at(tick, "sounds/part_break", part.pos);
    }

    /// Says whether nothing is left of it.
    fn blow_up(&mut self, boss: &mut Boss, plan: &BossPlan, tick: &mut Tick) -> bool {
        if boss.dying.is_none() {
            self.clear_bullets(tick);
            self.space.retain(|it| !matches!(it.data, Actor::Alien(_)));
            self.parts().for_each(|it| (it.layers, it.style.flash) = (Layers::NONE, 0));
            (self.space[boss.body].velocity, self.frozen) = (vec2(0.0, 0.15), 20);
            tick.sound.play("sounds/boss_death");
        }
        let (timer, pos) = (boss.dying.get_or_insert(Timer::once(DEATH_TICKS)), self.space[boss.body].pos);
        if timer.tick() {
            self.space.despawn(boss.body);
            self.score.points += u64::from(plan.points);
            self.show_prize(plan.points, pos);
            tick.effects.particles("particles/wreck", pos).amount(5.0);
            tick.effects.flash(Color::WHITE.alpha(0.8), 40);
            tick.effects.shake(8.0, 50);
            sound_at(tick, "sounds/blast", pos);
            return true;
        } else if timer.left().is_multiple_of(15) {
            self.space.children(boss.body).first().copied().into_iter().for_each(|part| self.break_off(part, tick));
        } else if timer.left().is_multiple_of(9) {
            let at = tick.rng.point_in(Rect::centered(pos, vec2(90.0, 50.0)));
            super::actor::effect(&mut self.space, tick.assets, "blast", at, Color::WHITE);
        }
        false
    }
}
