//! A whole game: the levels in turn, the lives and the score.

use metagine::prelude::*;

use crate::{
    level::{Level, Outcome},
    screens,
    tuning::Tuning,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Phase {
    Playing,
    /// The level stands still while it fades, so that the player sees what happened.
    Fading(Outcome),
    Ending,
}

/// All the state that there is, which is why rewind needs no code.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Cave {
    pub(crate) level: Level,
    pub(crate) index: usize,
    pub(crate) lives: u32,
    pub(crate) phase: Phase,
    /// Ticks since the phase began.
    pub(crate) clock: u32,
    /// The points of finished levels. The rest go with a failed try, since its gems come back.
    banked: u64,
    over: bool,
}

impl Cave {
    fn end_try(&mut self, outcome: Outcome, tick: &mut Tick) {
        (self.phase, self.clock) = (Phase::Fading(outcome), 0);
        match outcome {
            Outcome::Escaped => _ = tick.sound.play("sounds/exit").duck(0.3),
            Outcome::Died => {
                self.lives = self.lives.saturating_sub(1);
                self.level.world[self.level.hero].play("sprites/explorer:hurt");
                tick.sound.play("sounds/hurt");
                tick.effects.shake(3.0, 14);
            }
            Outcome::Retried => {}
        }
    }

    fn go_on(&mut self, outcome: Outcome, tuning: &Tuning, tick: &mut Tick) {
        if outcome == Outcome::Escaped {
            self.banked += std::mem::take(&mut self.level.points);
            self.index += 1;
        }
        if self.index >= tuning.levels.len() {
            self.banked += u64::from(self.lives) * tuning.life_points;
            (self.phase, self.clock) = (Phase::Ending, 0);
            return;
        }
        if self.lives == 0 {
            self.over = true;
            return;
        }
        // A press during the fade is not meant for the next try.
        tick.input.use_press("jump", tuning.buffer_ticks);
        match Level::new(self.index, tuning, tick.assets, tick.screen) {
            Ok(level) => {
                self.level = level;
                self.phase = Phase::Playing;
                self.clock = 0;
            }
            Err(cause) => tick.fail(cause),
        }
    }
}

impl Game for Cave {
    const ACTIONS: &[Action] = &[
        Action::LEFT,
        Action::RIGHT,
        Action::UP,
        Action::DOWN,
        Action::new("jump", &[Key::Space, Key::KeyZ]).pad(&[Pad::South]),
        Action::new("retry", &[Key::KeyR]).pad(&[Pad::North]),
    ];
    const REWIND: bool = true;

    fn new(setup: &mut Setup) -> Result<Self> {
        let tuning = setup.assets.data::<Tuning>("tuning")?;
        let level = Level::new(0, &tuning, setup.assets, setup.screen)?;
        Ok(Self { level, index: 0, lives: tuning.lives, phase: Phase::Playing, clock: 0, banked: 0, over: false })
    }

    fn update(&mut self, tick: &mut Tick) {
        let Some(tuning) = tick.assets.data_or_report::<Tuning>("tuning").filter(|_| !self.over) else { return };
        tick.sound.music("sounds/glimmer");
        self.clock += 1;
        match self.phase {
            Phase::Playing => {
                if let Some(outcome) = self.level.update(&tuning, tick) {
                    self.end_try(outcome, tick);
                }
            }
            Phase::Fading(outcome) if self.clock >= tuning.fade_ticks => self.go_on(outcome, &tuning, tick),
            Phase::Fading(_) => {}
            Phase::Ending => self.over = self.clock >= tuning.ending_ticks,
        }
    }

    fn draw(&self, frame: &mut Frame) {
        if self.phase == Phase::Ending {
            return screens::ending(frame, self.clock, self.status());
        }
        frame.background(screens::DARK);
        self.level.draw(frame);
        screens::hud(frame, self);
    }

    fn status(&self) -> Status {
        Status { over: self.over, score: self.banked + self.level.points }
    }

    fn verdict(&self) -> &'static str {
        if matches!(self.phase, Phase::Ending) { "DAYLIGHT!" } else { "GAME OVER" }
    }
}
