//! Mission: three acts of waves, each with a boss, then the ending, and then all of it again but harder.

mod actor;
mod alien;
mod bonus;
mod boss;
mod bot;
mod cards;
mod data;
mod formation;
mod hits;
mod hud;
mod patterns;
mod pilot;
mod scenery;
mod score;
#[cfg(test)]
mod tests;
mod visor;

use metagine::prelude::*;

pub(crate) use self::{
    actor::Kind,
    data::{ALIENS, Aliens},
};
use self::{
    actor::{Actor, Space},
    boss::Boss,
    data::{Act, Book, Stage},
    formation::Formation,
    pilot::Pilot,
    score::Score,
};
use crate::game;

const TITLE_TICKS: u32 = 200;
const ENDING_TICKS: u32 = 1100;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mission {
    space: Space,
    pilots: Vec<Pilot>,
    /// The capsules in reserve, which the players share.
    spares: u32,
    score: Score,
    difficulty: usize,
    /// How many times the ending has been reached, and the place in `acts.ron`.
    lap: u32,
    act: usize,
    stage: usize,
    /// How many stages have been begun.
    wave: u32,
    phase: Phase,
    /// The ticks in this phase, and in all.
    since: u32,
    age: u32,
    /// The ticks for which everything stands still.
    frozen: u32,
    /// Those that have yet to act in this tick. It is empty between ticks.
    turns: Vec<Id>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Phase {
    /// An act's name shows.
    Title,
    Wave(Formation),
    Boss(Boss),
    Bonus(Box<Physics>),
    Tally,
    Ending,
    Over,
}

impl Game for Mission {
    const ACTIONS: &[Action] = game::ACTIONS;
    const DIFFICULTIES: &[&str] = game::Difficulty::NAMES;
    const PLAYERS: usize = 2;

    fn new(setup: &mut Setup) -> Result<Self> {
        let (book, difficulty, mut space) =
            (Book::open(setup.assets)?, setup.difficulty::<game::Difficulty>()? as usize, Space::new(setup.screen));
        book.check(setup.assets)?;
        space.depth = Depth::AtLeast(1);
        let pilots =
            (0..setup.players).map(|player| Pilot::new(&mut space, &book.rules.pilot, player, setup.players)).collect();
        let spares = book.rules.difficulties[difficulty].lives.saturating_sub(1) * setup.players as u32;
        let (lap, act, stage, wave, since, age, frozen, turns) = Default::default();
        let score = Score::new(setup.best_score);
        Ok(Self {
            space,
            pilots,
            spares,
            score,
            difficulty,
            lap,
            act,
            stage,
            wave,
            phase: Phase::Title,
            since,
            age,
            frozen,
            turns,
        })
    }

    fn update(&mut self, tick: &mut Tick) {
        let Ok(book) = Book::open(tick.assets) else { return };
        self.play_music(tick, &book);
        if self.frozen > 0 {
            self.frozen -= 1;
            return;
        }
        (self.age, self.since) = (self.age.wrapping_add(1), self.since.saturating_add(1));
        (0..self.pilots.len()).for_each(|player| self.fly(player, tick, &book));
        if self.play_phase(tick, &book) {
            self.next_phase(tick, &book);
        }
        self.space.step(tick.assets);
        while let Some(hit) = self.space.next_hit() {
            self.resolve(hit, tick, &book);
        }
        self.spares += self.score.tick(tick, &book.rules);
        if self.pilots.iter().all(Pilot::is_out) && !matches!(self.phase, Phase::Over) {
            tick.sound.play("sounds/game_over");
            self.phase = Phase::Over;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let Ok(book) = Book::open(frame.assets) else { return };
        self.draw_scenery(frame, &book);
        self.space.draw(frame);
        self.draw_pilots(frame);
        self.draw_aims(frame);
        self.draw_signal(frame, &book);
        frame.on(layer::HUD, |frame| self.draw_hud(frame, &book));
    }

    fn draw_debug(&self, frame: &mut Frame) {
        self.space.draw_debug(frame);
    }

    fn status(&self) -> Status {
        Status { over: matches!(self.phase, Phase::Over), score: self.score.points }
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let facts =
            [("wave", self.wave), ("act", self.act as u32 + 1), ("loop", self.lap + 1), ("lives", self.lives())];
        facts.map(|(key, value)| (key, value.to_string())).into()
    }

    fn bot(&self, bot: &mut Bot) {
        Book::open(bot.assets).iter().for_each(|book| self.autoplay(bot, book));
    }
}

impl Mission {
    /// A reload may have taken the present one away.
    fn act<'a>(&self, book: &'a Book) -> &'a Act {
        &book.acts.0[self.act.min(book.acts.0.len() - 1)]
    }

    fn stage<'a>(&self, book: &'a Book) -> &'a Stage {
        let stages = &self.act(book).stages;
        &stages[self.stage.min(stages.len() - 1)]
    }

    fn lives(&self) -> u32 {
        self.spares + self.pilots.iter().filter(|pilot| pilot.is_flying()).count() as u32
    }

    /// What multiplies how often aliens act, and how fast their shots fly.
    fn pressure(&self, book: &Book) -> (f32, f32) {
        let (difficulty, more) = (&book.rules.difficulties[self.difficulty], book.rules.loop_step * self.lap as f32);
        (difficulty.pace * (1.0 + 0.2 * self.act as f32) + more, difficulty.speed + more / 2.0)
    }

    fn play_music(&self, tick: &mut Tick, book: &Book) {
        match self.phase {
            Phase::Over => tick.sound.stop_music(),
            Phase::Boss(_) => _ = tick.sound.music("music/boss"),
            Phase::Bonus(_) => _ = tick.sound.music("music/bonus"),
            Phase::Ending => _ = tick.sound.music("music/ending"),
            Phase::Tally if !matches!(self.stage(book), Stage::Wave(..)) => tick.sound.stop_music(),
            _ => _ = tick.sound.music(self.act(book).music),
        }
    }

    /// Says whether the phase has come to its end.
    fn play_phase(&mut self, tick: &mut Tick, book: &Book) -> bool {
        match self.phase {
            Phase::Title => {
                if self.since == 1 {
                    tick.sound.play("sounds/act");
                }
                self.since >= TITLE_TICKS
            }
            Phase::Wave(_) => self.play_wave(tick, book),
            Phase::Boss(_) => self.play_boss(tick, book),
            Phase::Bonus(_) => self.play_bonus(tick, book),
            Phase::Tally => self.score.count_up(self.since, tick, &book.rules.tally),
            Phase::Ending => self.since >= ENDING_TICKS,
            Phase::Over => false,
        }
    }

    fn next_phase(&mut self, tick: &mut Tick, book: &Book) {
        self.since = 0;
        self.phase = match self.phase {
            Phase::Title => self.begin_stage(tick, book),
            Phase::Tally if self.stage + 1 < self.act(book).stages.len() => {
                self.stage += 1;
                self.begin_stage(tick, book)
            }
            Phase::Tally if self.act + 1 < book.acts.0.len() => {
                (self.act, self.stage) = (self.act + 1, 0);
                Phase::Title
            }
            Phase::Tally => Phase::Ending,
            Phase::Ending => {
                (self.lap, self.act, self.stage) = (self.lap + 1, 0, 0);
                Phase::Title
            }
            _ => {
                self.clear_bullets(tick);
                tick.sound.play("sounds/wave_clear");
                Phase::Tally
            }
        };
    }

    fn begin_stage(&mut self, tick: &mut Tick, book: &Book) -> Phase {
        self.wave += 1;
        self.score.begin_stage();
        match self.stage(book) {
            Stage::Wave(..) => {
                tick.sound.play("sounds/signal");
                Phase::Wave(Formation::default())
            }
            Stage::Boss(name) => self.summon(*name, tick, book).map_or(Phase::Tally, Phase::Boss),
            Stage::Bonus => Phase::Bonus(self.yard(tick, book).into()),
        }
    }

    fn clear_bullets(&mut self, tick: &mut Tick) {
        self.space.retain(|it| {
            if it.data == Actor::Bullet {
                tick.effects.particles("particles/sparks", it.pos).amount(0.4);
            }
            it.data != Actor::Bullet
        });
    }
}
