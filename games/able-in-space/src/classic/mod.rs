//! The classic game: one rack after another, without end. Its numbers are in `assets/classic.ron`.

mod able;
mod bombs;
mod bot;
mod hits;
mod hud;
mod rack;
mod saucer;
#[cfg(test)]
mod tests;
mod thing;
mod tuning;

use metagine::prelude::*;

use self::{
    able::Able,
    rack::Rack,
    thing::{Space, Thing},
    tuning::{TUNING, Tuning},
};
use crate::{backdrop, capsule, game};

/// A game in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Classic {
    pub(crate) space: Space,
    /// One for each player. They share their lives.
    pub(crate) ables: Vec<Able>,
    pub(crate) lives: u32,
    pub(crate) difficulty: usize,
    pub(crate) rack: Rack,
    pub(crate) saucer: Option<Id>,
    pub(crate) since_saucer: u32,
    pub(crate) since_bomb: u32,
    pub(crate) last_bomb: usize,
    pub(crate) phase: Phase,
    pub(crate) wave: usize,
    pub(crate) score: u64,
    pub(crate) best_score: u64,
    age: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Arriving,
    Fighting,
    Dying(Timer),
    /// The aliens have reached the ground, which ends the game whatever lives are left.
    Landed(Timer),
    Cleared(Timer),
    Over,
}

impl Game for Classic {
    const ACTIONS: &[Action] = game::ACTIONS;
    const DIFFICULTIES: &[&str] = game::Difficulty::NAMES;
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        let tuning = setup.assets.data::<Tuning>(TUNING)?;
        let mut space = Space::new(setup.screen);
        space.depth = Depth::AtLeast(1);
        let mut game = Self {
            ables: (0..setup.players)
                .map(|player| Able::new(&mut space, &tuning.able, player, setup.players))
                .collect(),
            lives: tuning.able.lives,
            difficulty: setup.difficulty::<game::Difficulty>()? as usize,
            space,
            rack: Rack::default(),
            saucer: None,
            since_saucer: 0,
            since_bomb: 0,
            last_bomb: 0,
            phase: Phase::Arriving,
            wave: 0,
            score: 0,
            best_score: setup.best_score,
            age: 0,
        };
        game.next_wave(&tuning);
        Ok(game)
    }

    fn update(&mut self, tick: &mut Tick) {
        let Some(tuning) = tick.assets.data_or_report::<Tuning>(TUNING) else { return };
        if tick.count == 0 {
            tick.sound.play("sounds/start");
        }
        self.age = tick.count;
        self.play_phase(tick, &tuning);
        self.space.step(tick.assets);
        while let Some(hit) = self.space.next_hit() {
            self.resolve(hit, tick, &tuning);
        }
        self.burst_bombs(tick.assets, tuning.bombs.ground);
    }

    fn draw(&self, frame: &mut Frame) {
        backdrop::draw(frame, self.age);
        self.space.draw(frame);
        self.draw_hud(frame);
    }

    fn draw_debug(&self, frame: &mut Frame) {
        self.space.draw_debug(frame);
    }

    fn status(&self) -> Status {
        Status { over: self.phase == Phase::Over, score: self.score }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let x = self.space[self.ables[0].id].pos.x;
        vec![("wave", self.wave.to_string()), ("lives", self.lives.to_string()), ("x", x.to_string())]
    }

    fn bot(&self, bot: &mut Bot) {
        if let Some(tuning) = bot.assets.data_or_report::<Tuning>(TUNING) {
            self.autoplay(bot, &tuning);
        }
    }
}

impl Classic {
    fn play_phase(&mut self, tick: &mut Tick, tuning: &Tuning) {
        let rings = match &mut self.phase {
            Phase::Dying(timer) | Phase::Landed(timer) | Phase::Cleared(timer) => timer.tick(),
            _ => false,
        };
        match self.phase {
            Phase::Arriving => {
                self.steer(tick, tuning, false);
                if !self.rack.reveal(&mut self.space) {
                    self.phase = Phase::Fighting;
                }
            }
            Phase::Fighting if self.rack.aliens.is_empty() => {
                self.cease_fire(tick);
                tick.sound.play("sounds/wave_clear");
                self.phase = Phase::Cleared(Timer::once(tuning.rack.rest_ticks));
            }
            Phase::Fighting => self.fight(tick, tuning),
            Phase::Cleared(_) if rings => self.next_wave(tuning),
            Phase::Cleared(_) => self.steer(tick, tuning, true),
            Phase::Dying(_) if rings && self.lives > 0 => {
                for able in &self.ables {
                    (self.space[able.id].hidden, self.space[able.id].flash) = (false, 6);
                }
                self.phase = Phase::Fighting;
            }
            Phase::Dying(_) | Phase::Landed(_) if rings => {
                tick.sound.play("sounds/game_over");
                self.phase = Phase::Over;
            }
            Phase::Dying(_) | Phase::Landed(_) | Phase::Over => {}
        }
    }

    fn steer(&mut self, tick: &Tick, tuning: &Tuning, cheering: bool) {
        for (player, able) in self.ables.iter().enumerate() {
            capsule::steer(&mut self.space[able.id], tick, player, tuning.able.speed, cheering);
        }
    }

    fn fight(&mut self, tick: &mut Tick, tuning: &Tuning) {
        self.steer(tick, tuning, false);
        self.ables.iter_mut().for_each(|able| able.fire(&mut self.space, tick, &tuning.able));
        self.drop_bomb(tick, &tuning.bombs);
        self.fly_saucer(tick, &tuning.saucer);
        if self.rack.march(&mut self.space, tick, &tuning.rack) {
            self.lose_life(self.ables[0].id, tick, tuning);
            tick.sound.play("sounds/landing");
            (self.lives, self.phase) = (0, Phase::Landed(Timer::once(tuning.able.death_ticks)));
        }
    }

    pub(crate) fn lose_life(&mut self, id: Id, tick: &mut Tick, tuning: &Tuning) {
        self.ables.iter().for_each(|able| self.space[able.id].velocity = Vec2::ZERO);
        (self.space[id].hidden, self.lives) = (true, self.lives.saturating_sub(1));
        let pos = self.space[id].pos;
        thing::effect(&mut self.space, tick.assets, "able_death", pos, Color::WHITE);
        capsule::mourn(tick, pos);
        self.cease_fire(tick);
        self.phase = Phase::Dying(Timer::once(tuning.able.death_ticks));
    }

    fn cease_fire(&mut self, tick: &Tick) {
        self.burst_bombs(tick.assets, f32::MIN);
        self.since_bomb = 0;
    }

    fn next_wave(&mut self, tuning: &Tuning) {
        self.space.retain(|it| !matches!(it.data, Thing::Shield | Thing::Shot));
        for &x in &tuning.shields.xs {
            let shield = Thing::Shield.entity("shield", vec2(x, tuning.shields.y));
            self.space.spawn(Entity { style: Style { layer: -1, ..Style::default() }, ..shield });
        }
        (self.wave, self.phase, self.since_saucer) = (self.wave + 1, Phase::Arriving, 0);
        self.rack.fill(&mut self.space, &tuning.rack, self.wave);
    }
}
