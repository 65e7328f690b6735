//! How a game begins, goes on and ends.

use std::{ops::ControlFlow, time::Duration};

use metagine_core::{Control, Event, Key, Pad};
use metagine_shell::{Dialog, Ending, Request};
use metagine_sim::{Game, Replay, Run, Start, Timeline};

use super::Host;
use crate::{
    HostError, Player,
    activity::{Activity, Obstacle, Play, new_run, other_rules},
    profile::Suspended,
    seats::Seating,
    source::Source,
};

/// The ticks between the last player taking a seat and the start of the game.
const JOIN_TICKS: u32 = 45;
/// What begins a game without waiting for its other players.
const BEGIN_AT_ONCE: [Control; 2] = [Control::Key(Key::Enter), Control::Pad(Pad::Start)];
/// How much of each tick may go to playing a suspended game again.
const RESUME_TIME: Duration = Duration::from_millis(12);

/// Whether the players of a new game have their seats from the last one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seated {
    Yes,
    No,
}

impl<G: Game> Host<G> {
    /// Begins the one game of a launch with no cabinet.
    pub(super) fn begin_at_once(&mut self) -> Result<(), HostError> {
        let history = !self.options.headless;
        if let Player::Replay(path, replay) = &self.options.player {
            if let Some(warning) = other_rules(&replay.header, &self.options.game, &self.assets) {
                log::warn!("{}: {warning}", path.display());
            }
            let timeline = Timeline::open(self.assets.clone(), &self.options.game.name, (**replay).clone(), history);
            let timeline = timeline.map_err(|cause| HostError::Replay { path: path.clone(), cause })?;
            self.seat(Play::new(timeline, Source::Tape, 0, false).into(), Seated::Yes);
            return Ok(());
        }
        if self.suspended().is_some() && !self.options.names_a_start() {
            self.continue_game();
        }
        if matches!(self.activity, Activity::Menus { .. }) { self.begin_new() } else { Ok(()) }
    }

    /// Begins what the options ask for. With no title to ask on, saves that are in the way are set aside.
    fn begin_new(&mut self) -> Result<(), HostError> {
        let mut start = self.complete(self.options.start());
        let run = new_run(&self.assets, start.clone()).or_else(|Obstacle { cause, saves }| {
            if saves.is_empty() {
                return Err(cause);
            }
            for name in saves {
                self.profile.set_aside(&name, &cause.to_string());
            }
            start.saves = self.profile.saves().clone();
            Run::new(self.assets.clone(), start)
        });
        self.begin(run.map_err(HostError::Start)?, Seated::No);
        Ok(())
    }

    pub(super) fn begin_in_cabinet(&mut self, picked: Start, seated: Seated) {
        let start = self.complete(picked);
        match new_run(&self.assets, start) {
            Ok(run) => self.begin(run, seated),
            Err(obstacle) => self.explain(obstacle),
        }
    }

    /// Says on the title why a game cannot begin.
    pub(super) fn explain(&mut self, Obstacle { cause, saves }: Obstacle) {
        log::error!("{cause}");
        self.with_shell(|shell, view| shell.show_title(view));
        if saves.is_empty() {
            return self.presenter.tell(format_args!("The game cannot begin: {cause}"));
        }
        let text = format!("The game cannot begin from what was saved: {cause}\n\nA fresh start keeps a copy of it.");
        let offer = Some(("start fresh", Request::StartFresh(saves)));
        self.with_shell(|shell, _| shell.show_dialog(Dialog { text, offer }));
    }

    /// What was picked, with a seed, the saves and the best score.
    pub(super) fn complete(&mut self, picked: Start) -> Start {
        let seed = self.options.seed.or(self.options.ticks.map(|_| 0)).unwrap_or_else(|| self.random());
        let best_score = picked.choices::<G>().map_or(0, |choices| self.view().scores.best(choices.mode));
        Start { seed, best_score, saves: self.profile.saves().clone(), ..picked }
    }

    fn random(&mut self) -> u64 {
        u64::from(self.rng.bits()) << 32 | u64::from(self.rng.bits())
    }

    fn begin(&mut self, run: Run<G>, seated: Seated) {
        self.profile.refresh(false);
        self.profile.protect(run.loads());
        let source = if matches!(self.options.player, Player::Bot) { Source::Bot } else { Source::Local };
        let timeline = Timeline::new(run, self.options.game.clone(), !self.options.headless);
        let mut play = Play::new(timeline, source, self.random(), self.options.is_modded(&self.assets));
        play.adopt_saves(&self.profile);
        self.seat(play.into(), seated);
    }

    /// Lets the players of a game take their seats, if there are several and a screen for that.
    fn seat(&mut self, play: Box<Play<G>>, seated: Seated) {
        if seated == Seated::No {
            self.seats.begin(&play.timeline.run().inputs());
        }
        match &mut self.shell {
            Some(shell) if seated == Seated::No && self.seats.players() > 1 => {
                shell.show_join();
                self.activity = Activity::Joining { play, ticks_left: JOIN_TICKS };
            }
            _ => self.start_playing(play),
        }
    }

    pub(super) fn lobby_event(&mut self, event: Event) {
        let before = self.seats.view();
        self.seats.event(event, Seating::Lobby);
        self.with_shell(|shell, view| shell.event(event, view));
        // The press that takes a seat does nothing else.
        let begins = event.pressed().is_some_and(|control| BEGIN_AT_ONCE.contains(&control))
            && self.seats.view() == before
            && self.view().has_anybody_seated();
        if let Activity::Joining { ticks_left, .. } = &mut self.activity
            && begins
        {
            *ticks_left = 0;
            self.seats.dismiss_waiting();
        }
    }

    pub(super) fn tick_joining(&mut self) {
        if let Activity::Joining { ticks_left, .. } = &mut self.activity
            && self.seats.is_full()
        {
            *ticks_left = ticks_left.saturating_sub(1);
        }
        match self.activity.take() {
            Activity::Joining { play, ticks_left: 0 } => self.start_playing(play),
            other => self.activity = other,
        }
    }

    fn start_playing(&mut self, play: Box<Play<G>>) {
        self.presenter.begin(play.timeline.run());
        if let Some(shell) = &mut self.shell {
            shell.show_play();
            // A game that is taken up in the thick of it waits until the player is ready.
            if play.timeline.run().ticks() > 0 {
                shell.pause();
            }
        }
        self.activity = Activity::Playing(play);
    }

    pub(super) fn play_again(&mut self) {
        self.end_game();
        let picked = self.picked();
        // Those who have dropped in or out since stay in or out, but a game's first players have its first seats.
        let is_same_party = self.seats.is_full() && self.seats.has_first(picked.players);
        self.begin_in_cabinet(picked, if is_same_party { Seated::Yes } else { Seated::No });
    }

    fn suspended(&self) -> Option<Suspended> {
        self.profile.suspended(self.options.is_modded(&self.assets)).cloned()
    }

    pub(super) fn continue_game(&mut self) {
        let Some(Suspended { score, replay }) = self.suspended() else { return };
        let Some(replay) = replay else { return self.lose_suspended("its file is damaged") };
        self.profile.refresh(false);
        match Timeline::resume(self.assets.clone(), &self.options.game, replay) {
            Ok(timeline) => {
                self.with_shell(|shell, view| {
                    shell.suggest(timeline.run().start(), view);
                    shell.show_resuming();
                });
                self.activity =
                    Activity::Resuming(Play::new(timeline, Source::Local, score.entry.id, score.modded).into());
            }
            Err(cause) => {
                log::warn!("{cause}");
                self.lose_suspended("the game has changed since");
            }
        }
    }

    /// Plays a suspended game again for a part of this tick, which is all of it unless the game has been updated.
    pub(super) fn tick_resuming(&mut self) -> ControlFlow<()> {
        let Activity::Resuming(mut play) = self.activity.take() else { return ControlFlow::Continue(()) };
        let deadline = self.clock.now() + RESUME_TIME;
        let mut played = play.timeline.play_on();
        while played == Ok(true) && self.clock.now() < deadline {
            played = play.timeline.play_on();
        }
        match played {
            Ok(true) => self.activity = Activity::Resuming(play),
            Ok(false) if play.timeline.run().failure().is_none() => {
                // A trial says which of today's saves this version of the game would not use whole.
                let start = Start { saves: self.profile.saves().clone(), ..play.timeline.run().start().clone() };
                if let Ok(trial) = Run::<G>::new(self.assets.clone(), start) {
                    self.profile.protect(trial.loads());
                }
                play.adopt_saves(&self.profile);
                self.seat(play, Seated::No);
            }
            _ => {
                self.lose_suspended("the game has changed since");
                if self.shell.is_none()
                    && let Err(error) = self.begin_new()
                {
                    self.finished.errors.push(error);
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Ends the suspended game, which cannot go on, and tells the player why.
    fn lose_suspended(&mut self, why: &str) {
        let Some(ending) = self.end_suspended() else { return };
        let text =
            format!("The game that was waiting cannot go on, because {why}. Its score of {} stands.", ending.score);
        log::warn!("{text}");
        self.show_ending(ending, Some(text));
    }

    fn end_suspended(&mut self) -> Option<Ending> {
        let Suspended { score, replay } = self.suspended()?;
        let points = score.entry.score;
        let place = self.profile.end_game(score, replay.map(Replay::without_last_state));
        Some(Ending { verdict: "GAME OVER", score: points, place, offers_another: false })
    }

    pub(super) fn give_up(&mut self) {
        if let Some(ending) = self.end_game().or_else(|| self.end_suspended()) {
            self.show_ending(ending, None);
        }
    }

    fn show_ending(&mut self, ending: Ending, message: Option<String>) {
        self.with_shell(|shell, view| shell.show_ending(ending, view));
        match (message, &mut self.shell) {
            (Some(text), Some(shell)) => shell.show_dialog(Dialog { text, offer: None }),
            (Some(text), None) => self.presenter.tell(text),
            (None, _) => {}
        }
    }

    /// Runs a tick of the game under way. With no cabinet, `Break` says that it can go no further.
    pub(super) fn tick_play(&mut self) -> ControlFlow<()> {
        let Activity::Playing(play) = &mut self.activity else { return ControlFlow::Continue(()) };
        let advanced = play.advance(&mut self.seats, &mut self.presenter);
        if play.source == Source::Bot && self.options.record.is_none() && !self.options.keep_last_game {
            play.limit_recording();
        }
        let run = play.timeline.run();
        if let Some(refusal) = run.refused_save() {
            self.profile.tell(refusal.to_string());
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

    /// Suspends the game under way if it can be, and otherwise ends it.
    pub(super) fn leave_game(&mut self) {
        match &self.activity {
            Activity::Playing(play) if self.can_suspend(play) => {
                let replay = play.timeline.suspend();
                self.profile.suspend(play.score(&self.profile.settings().initials), replay);
                self.close_game();
            }
            _ => _ = self.end_game(),
        }
    }

    fn can_suspend(&self, play: &Play<G>) -> bool {
        G::SUSPEND && self.options.is_for_people() && !play.timeline.run().game().status().over
    }

    /// Ends the game under way, if there is one, and enters its score.
    fn end_game(&mut self) -> Option<Ending> {
        let Activity::Playing(play) = &self.activity else { return None };
        let score = play.score(&self.profile.settings().initials);
        let mut ending =
            Ending { verdict: play.timeline.run().game().verdict(), score: score.entry.score, ..Ending::default() };
        if self.shell.is_some() {
            ending.place = self.profile.end_game(score, Some(play.timeline.replay()));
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
        self.profile.refresh(self.shell.is_some());
    }

    /// Keeps the game as far as it has come, in case the program is killed, its display is lost or its page is closed.
    pub(super) fn checkpoint(&mut self) {
        let Activity::Playing(play) = &mut self.activity else { return };
        let ticks = play.timeline.run().ticks();
        if play.checkpoint == ticks {
            return;
        }
        play.checkpoint = ticks;
        let Activity::Playing(play) = &self.activity else { return };
        let score = play.score(&self.profile.settings().initials);
        let replay = play.timeline.replay();
        self.recorder.checkpoint(&replay);
        if self.can_suspend(play) {
            self.profile.suspend(score, play.timeline.suspend());
        } else if self.shell.is_some() {
            self.profile.note_unfinished(score, replay);
        } else if G::SUSPEND {
            self.profile.forget_game(play.id);
        }
    }
}
