//! How a game begins, and how its players take their seats.

use metagine_shell::{Dialog, Request};
use metagine_sim::{Game, Run, Start, Timeline};

use super::Host;
use crate::{
    HostError, Player,
    activity::{Activity, Obstacle, Play, new_run, other_rules},
    source::Source,
};

/// The ticks between the last player taking a seat and the start of the game.
const JOIN_TICKS: u32 = 45;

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
        if self.view().suspended.is_some() && !self.options.names_a_start() {
            self.continue_game();
        }
        if matches!(self.activity, Activity::Menus { .. }) { self.begin_new() } else { Ok(()) }
    }

    /// Begins what the options ask for. With no title to ask on, saves that are in the way are set aside.
    pub(super) fn begin_new(&mut self) -> Result<(), HostError> {
        let start = self.complete(self.options.start());
        match new_run(&self.assets, start) {
            Ok(run) => self.begin(run, Seated::No),
            Err(Obstacle { cause, saves }) if saves.is_empty() => return Err(HostError::Start(cause)),
            Err(Obstacle { cause, saves }) => {
                for name in saves {
                    self.profile.set_aside(&name, &cause.to_string());
                }
                return self.begin_new();
            }
        }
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

    pub(super) fn random(&mut self) -> u64 {
        u64::from(self.rng.bits()) << 32 | u64::from(self.rng.bits())
    }

    fn begin(&mut self, run: Run<G>, seated: Seated) {
        self.profile.link.stop_refresh();
        self.profile.protect(run.loads());
        let source = if matches!(self.options.player, Player::Bot) { Source::Bot } else { Source::Local };
        let timeline = Timeline::new(run, self.options.game.clone(), !self.options.headless);
        let mut play = Play::new(timeline, source, self.random(), self.options.is_modded(&self.assets));
        play.make_ready(&self.profile);
        self.seat(play.into(), seated);
    }

    /// Lets the players of a game take their seats, if there are several and a screen for that.
    pub(super) fn seat(&mut self, play: Box<Play<G>>, seated: Seated) {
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

    pub(super) fn tick_joining(&mut self) {
        let Activity::Joining { ticks_left, .. } = &mut self.activity else { return };
        *ticks_left = if self.seats.is_full() { *ticks_left - 1 } else { JOIN_TICKS };
        if *ticks_left == 0 {
            self.stop_waiting();
        }
    }

    /// Begins the game that is waiting for its players, with those who have joined.
    pub(super) fn stop_waiting(&mut self) {
        match self.activity.take() {
            Activity::Joining { play, .. } => {
                self.seats.dismiss_waiting();
                self.start_playing(play);
            }
            other => self.activity = other,
        }
    }

    fn start_playing(&mut self, play: Box<Play<G>>) {
        self.presenter.begin(play.timeline.run());
        if let Some(shell) = &mut self.shell {
            shell.show_play();
            // A game that is taken up in the thick of it waits until the player is ready.
            if play.timeline.run().ticks() > 0 || !self.seats.has_focus() {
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
}
