//! How a game goes on, is kept as it goes, and ends.

use std::ops::ControlFlow;

use metagine_shell::{Dialog, Ending};
use metagine_sim::Game;

use super::Host;
use crate::{HostError, Player, activity::Activity, source::Source};

impl<G: Game> Host<G> {
    /// Runs a tick of the game under way. With no cabinet, `Break` says that it can go no further.
    pub(super) fn tick_play(&mut self) -> ControlFlow<()> {
        let Activity::Playing(play) = &mut self.activity else { return ControlFlow::Continue(()) };
        let advanced = play.advance(&mut self.seats, &mut self.presenter);
        if play.source == Source::Bot && self.options.record.is_none() && !self.options.keep_last_game {
            play.limit_recording();
        }
        let run = play.timeline.run();
        if let Some(refusal) = run.refused_save() {
            self.profile.link.tell(refusal.to_string());
        }
        if let Some(cause) = run.failure() {
            let error = HostError::Failed { tick: run.ticks(), cause: cause.into() };
            return self.fail(error);
        }
        if self.shell.is_some() && run.game().status().over {
            let ending = self.end_game().unwrap_or_default();
            self.show_ending(Ending { offers_another: true, ..ending }, None);
        }
        match (advanced, &self.options.player) {
            (Ok(true), _) => return ControlFlow::Continue(()),
            (Err(cause), Player::Replay(path, _)) => {
                self.finished.errors.push(HostError::Replay { path: path.clone(), cause });
            }
            _ => {}
        }
        ControlFlow::Break(())
    }

    /// Ends a game whose `update` has failed.
    fn fail(&mut self, error: HostError) -> ControlFlow<()> {
        if let Activity::Playing(play) = &self.activity
            && play.source != Source::Tape
        {
            self.recorder.crash(play.timeline.replay());
        }
        let ending = self.end_game().unwrap_or_default();
        if self.shell.is_none() {
            self.finished.errors.push(error);
            return ControlFlow::Break(());
        }
        log::error!("{error}");
        self.show_ending(ending, Some(format!("Sorry: {error}")));
        ControlFlow::Continue(())
    }

    pub(super) fn give_up(&mut self) {
        match self.end_game() {
            Some(ending) => self.show_ending(ending, None),
            None => self.give_up_suspended(),
        }
    }

    pub(super) fn show_ending(&mut self, ending: Ending, message: Option<String>) {
        self.with_shell(|shell, view| shell.show_ending(ending, view));
        match (message, &mut self.shell) {
            (Some(text), Some(shell)) => shell.show_dialog(Dialog { text, offer: None }),
            (Some(text), None) => self.presenter.tell(text),
            (None, _) => {}
        }
    }

    /// Suspends the game under way if it can be, and otherwise ends it.
    pub(super) fn leave_game(&mut self) {
        if self.suspend() {
            self.close_game();
        } else {
            self.end_game();
        }
    }

    /// Keeps the game under way to be continued, and says whether it is one that can be.
    fn suspend(&mut self) -> bool {
        let Activity::Playing(play) = &self.activity else { return false };
        let can_suspend = G::SUSPEND && self.options.is_for_people() && !play.timeline.run().game().status().over;
        if can_suspend {
            self.profile.suspend(play.score(&self.profile.settings().initials), play.timeline.suspend());
        }
        can_suspend
    }

    /// Ends the game under way, if there is one, and enters its score.
    pub(super) fn end_game(&mut self) -> Option<Ending> {
        let Activity::Playing(play) = &self.activity else { return None };
        let score = play.score(&self.profile.settings().initials);
        let mut ending =
            Ending { verdict: play.timeline.run().game().verdict(), score: score.entry.score, ..Ending::default() };
        if self.shell.is_some() {
            ending.place = self.profile.end_game(score, play.timeline.replay());
        } else if G::SUSPEND {
            self.profile.forget_game(play.id);
        }
        self.close_game();
        Some(ending)
    }

    /// Hands over what is left of the game under way, and goes to the menus.
    fn close_game(&mut self) {
        let Activity::Playing(mut play) = self.activity.take() else { return };
        play.keep_saves(&mut self.profile);
        let replay = play.timeline.replay();
        self.recorder.end(&replay);
        self.finished.last_game = self.options.keep_last_game.then(|| (replay, self.assets.clone()));
        self.activity = Activity::Menus { last_game: Some(play.timeline.into()) };
        if self.shell.is_some() {
            self.profile.link.refresh();
        }
    }

    /// Keeps the game as far as it has come, in case the program is killed, its display is lost or its page is closed.
    pub(super) fn checkpoint(&mut self) {
        let Activity::Playing(play) = &mut self.activity else { return };
        let ticks = play.timeline.run().ticks();
        if play.checkpoint == ticks {
            return;
        }
        play.checkpoint = ticks;
        let score = play.score(&self.profile.settings().initials);
        let replay = play.timeline.replay();
        self.recorder.checkpoint(&replay);
        if self.suspend() {
            return;
        }
        if self.shell.is_some() {
            self.profile.note_unfinished(score, replay);
        } else if G::SUSPEND {
            self.profile.forget_game(score.entry.id);
        }
    }
}

/// A panic leaves a replay that ends with the tick in which it happened, and loses nothing that was waiting.
impl<G: Game> Drop for Host<G> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return;
        }
        let is_replay = matches!(self.options.player, Player::Replay(..));
        if let Some(timeline) = self.activity.timeline_mut().filter(|_| !is_replay) {
            let replay = timeline.unfinished_replay();
            if matches!(self.activity, Activity::Playing(_)) {
                self.recorder.end(&replay);
            }
            self.recorder.crash(replay);
        }
        // Otherwise a game that no longer fits its code would crash each launch, or each Continue, for ever.
        let was_just_resumed = match &self.activity {
            Activity::Resuming(_) => true,
            Activity::Playing(play) => self.shell.is_none() && play.was_just_resumed(),
            _ => false,
        };
        if was_just_resumed {
            self.lose_suspended("it has crashed");
        }
        self.recorder.flush();
        self.profile.flush();
    }
}
