//! Points: chains of quick kills, streaks of one kind, and the tally after a stage.

use metagine::prelude::*;

use super::{
    actor::Kind,
    data::{Rules, TallyRules},
};

/// The ticks of the tally at which the accuracy starts to count up, and at which the bonus for no loss is given.
pub(super) const TALLY_STEPS: (u32, u32) = (30, 140);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub points: u64,
    pub best: u64,
    /// The kills in the chain, and the time left for the next.
    chain: u32,
    pub chain_time: Timer,
    /// The kind that was killed last, and how many of it in a row.
    pub streak: Option<(Kind, u32)>,
    extra_lives: u64,
    /// Of this stage.
    pub shots: u32,
    pub hits: u32,
    pub harmed: bool,
    /// The accuracy that the tally has counted up to.
    pub counted: u32,
}

impl Score {
    pub(super) fn new(best: u64) -> Self {
        Self { best, ..Self::default() }
    }

    pub(super) fn begin_stage(&mut self) {
        (self.shots, self.hits, self.harmed, self.counted) = Default::default();
    }

    /// Returns the lives that have been earned.
    pub(super) fn tick(&mut self, tick: &mut Tick, rules: &Rules) -> u32 {
        if self.chain_time.tick() {
            self.chain = 0;
        }
        let earned = self.points.checked_div(rules.pilot.extra_life_every).is_some_and(|due| due > self.extra_lives);
        if earned {
            self.extra_lives += 1;
            tick.sound.play("sounds/extra_life");
        }
        earned.into()
    }

    pub(super) fn multiplier(&self, rules: &Rules) -> u32 {
        (1 + self.chain / rules.chain.kills.max(1)).min(rules.chain.most)
    }

    /// Adds a kill to the chain, and returns what it has paid.
    pub(super) fn kill(&mut self, points: u32, tick: &mut Tick, rules: &Rules) -> u32 {
        let before = self.multiplier(rules);
        (self.chain, self.chain_time) = (self.chain + 1, Timer::once(rules.chain.ticks));
        if self.multiplier(rules) > before {
            tick.sound.play("sounds/multiplier").pitch(math::pow(2.0, (before - 1) as f32 / 6.0));
        }
        self.points += u64::from(points * before);
        points * before
    }

    /// Adds a kill to the streak, and says whether that has earned a banana.
    pub(super) fn extend_streak(&mut self, kind: Kind, rules: &Rules) -> bool {
        let count = 1 + self.streak.filter(|streak| streak.0 == kind).map_or(0, |streak| streak.1);
        self.streak = (count < rules.banana.streak).then_some((kind, count));
        self.streak.is_none()
    }

    pub(super) fn lose_life(&mut self) {
        (self.chain, self.chain_time, self.harmed) = (0, Timer::default(), true);
    }

    /// In per cent.
    pub(super) fn accuracy(&self) -> u32 {
        (100 * self.hits).checked_div(self.shots).unwrap_or(0).min(100)
    }

    /// Plays one tick of the tally, and says whether that was its last.
    pub(super) fn count_up(&mut self, since: u32, tick: &mut Tick, rules: &TallyRules) -> bool {
        if since >= TALLY_STEPS.0 && self.counted < self.accuracy() {
            (self.counted, self.points) = (self.counted + 1, self.points + u64::from(rules.per_percent));
            if since.is_multiple_of(4) {
                tick.sound.play("sounds/tally").pitch(1.0 + self.counted as f32 / 200.0);
            }
        }
        if since == TALLY_STEPS.1 && !self.harmed {
            self.points += u64::from(rules.unharmed);
            tick.sound.play("sounds/perfect");
        }
        since >= rules.ticks.max(TALLY_STEPS.1)
    }
}
