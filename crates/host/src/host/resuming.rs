//! Taking up a suspended game, or ending it.

use std::{ops::ControlFlow, time::Duration};

use metagine_shell::Ending;
use metagine_sim::{Game, Run, Start, Timeline};

use super::{Host, beginning::Seated};
use crate::{
    activity::{Activity, Play},
    profile::Suspended,
    source::Source,
};

/// How much of each tick may go to playing a suspended game again.
const RESUME_TIME: Duration = Duration::from_millis(12);
const UPDATED: &str = "the game has changed since";

impl<G: Game> Host<G> {
    fn suspended(&self) -> Option<Suspended> {
        self.profile.suspended(self.options.is_modded(&self.assets)).cloned()
    }

    pub(super) fn continue_game(&mut self) {
        let Some(Suspended { score, replay }) = self.suspended() else { return };
        let Some(replay) = replay else { return self.lose_suspended("its file is damaged") };
        self.profile.link.stop_refresh();
        match Timeline::resume(self.assets.clone(), &self.options.game, replay) {
            Ok(timeline) => {
                // So that starting again gives another game like it.
                self.profile.override_settings().difficulty = Some(score.entry.difficulty);
                self.with_shell(|shell, view| {
                    shell.suggest(timeline.run().start(), view);
                    shell.show_resuming();
                });
                let play = Play::new(timeline, Source::Local, score.entry.id, score.modded);
                self.activity = Activity::Resuming(play.into());
            }
            Err(cause) => self.lose_suspended(&format!("{UPDATED} ({cause})")),
        }
    }

    /// Plays a suspended game again for a part of this tick. Unless the game has been updated, there is nothing to play.
    pub(super) fn tick_resuming(&mut self) -> ControlFlow<()> {
        let Activity::Resuming(play) = &mut self.activity else { return ControlFlow::Continue(()) };
        let deadline = self.clock.now() + RESUME_TIME;
        let mut played = play.timeline.play_on();
        while played == Ok(true) && self.clock.now() < deadline {
            played = play.timeline.play_on();
        }
        if played == Ok(true) {
            return ControlFlow::Continue(());
        }
        let Activity::Resuming(play) = self.activity.take() else { return ControlFlow::Continue(()) };
        match (played, play.timeline.run().failure()) {
            (_, Some(failure)) => self.lose_suspended(&format!("{UPDATED} ({failure})")),
            (Err(_), None) => self.lose_suspended(UPDATED),
            (Ok(_), None) => {
                self.take_up(play);
                return ControlFlow::Continue(());
            }
        }
        if self.shell.is_none()
            && let Err(error) = self.begin_new()
        {
            self.finished.errors.push(error);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Goes on with a game that is where it was suspended.
    fn take_up(&mut self, mut play: Box<Play<G>>) {
        // A trial says which of today's saves this version of the game would not use whole.
        let start = Start { saves: self.profile.saves().clone(), ..play.timeline.run().start().clone() };
        if let Ok(trial) = Run::<G>::new(self.assets.clone(), start) {
            self.profile.protect(trial.loads());
        }
        play.make_ready(&self.profile);
        // Another copy of the game may take it up too, and then each has to keep its own score.
        let old_id = std::mem::replace(&mut play.id, self.random());
        self.profile.move_suspended(old_id, play.score(&self.profile.settings().initials), play.timeline.suspend());
        self.seat(play, Seated::No);
    }

    /// Ends the suspended game, since the player has given it up.
    pub(super) fn give_up_suspended(&mut self) {
        if let Some(suspended) = self.suspended() {
            let score = suspended.score.entry.score;
            let place = self.profile.end_suspended(suspended, false);
            self.show_ending(ending(score, place), None);
        }
    }

    /// Ends the suspended game, which cannot go on, and tells the player why. Its file is kept.
    pub(super) fn lose_suspended(&mut self, why: &str) {
        if let Some(suspended) = self.suspended() {
            let score = suspended.score.entry.score;
            let place = self.profile.end_suspended(suspended, true);
            let text = format!("The game that was waiting cannot go on, because {why}. Its score of {score} stands.");
            log::warn!("{text}");
            self.show_ending(ending(score, place), Some(text));
        }
    }
}

fn ending(score: u64, place: Option<usize>) -> Ending {
    Ending { verdict: "GAME OVER", score, place, offers_another: false }
}
