//! The cabinet: opening it, and carrying out what it asks for.

use std::ops::ControlFlow;

use metagine_shell::{Offer, Request, Settings, Shell, Theme, View};
use metagine_sim::{Game, Replay, Start, Timeline};

use super::{Host, beginning::Seated, view};
use crate::{
    HostError, Speakers,
    activity::{Activity, new_run, other_rules},
    seats::Dismissal,
    source::Source,
};

impl<G: Game> Host<G> {
    pub(super) fn open_cabinet(&mut self, theme: Theme) -> Result<(), HostError> {
        let own_look = self.options.own_look();
        // The glow of a look that is made for lines would white out a game of sprites.
        let has_beams = self.assets.looks.get(own_look).is_ok_and(|look| look.beam > 0.0);
        let other_looks = self.assets.looks.iter().filter(|(_, look)| has_beams || look.beam == 0.0);
        let other_looks = other_looks.map(|(name, _)| name).filter(|name| *name != own_look && !name.starts_with('-'));
        let looks = [own_look].into_iter().chain(other_looks).map(String::from).collect();
        self.shell = Some(Shell::new(Offer::of::<G>(&self.options.title, theme, looks)));

        if self.options.difficulty.is_some() {
            self.profile.override_settings().difficulty.clone_from(&self.options.difficulty);
        }
        if self.options.look.is_none() {
            self.apply_look();
        }
        self.apply_settings();
        let asked = self.options.start();
        self.with_shell(|shell, view| shell.suggest(&asked, view));

        // A trial, so that a game that cannot begin says so now.
        let start = self.complete(self.picked());
        match new_run::<G>(&self.assets, start) {
            Err(obstacle) if obstacle.saves.is_empty() => return Err(HostError::Start(obstacle.cause)),
            Err(obstacle) => self.explain(obstacle),
            Ok(_) => {}
        }
        Ok(())
    }

    /// Calls `act` if there is a cabinet.
    pub(super) fn with_shell(&mut self, act: impl FnOnce(&mut Shell, &View)) {
        if let Some(shell) = &mut self.shell {
            act(shell, &view(&self.profile, &self.seats, self.options.is_modded(&self.assets)));
        }
    }

    pub(super) fn tick_shell(&mut self, speakers: &mut dyn Speakers) -> ControlFlow<()> {
        self.with_shell(Shell::tick);
        for request in self.shell.as_mut().map(Shell::take_requests).unwrap_or_default() {
            self.carry_out(request, speakers)?;
        }
        match self.profile.link.take_replay() {
            // The player may have gone elsewhere while it was read.
            Some(_) if !self.shell.as_ref().is_some_and(Shell::shows_scores) => {}
            Some(Ok(replay)) => self.watch(replay),
            Some(Err(cause)) => self.presenter.tell(format_args!("It cannot be watched: {cause}")),
            None => {}
        }
        ControlFlow::Continue(())
    }

    fn carry_out(&mut self, request: Request, speakers: &mut dyn Speakers) -> ControlFlow<()> {
        match (request, &mut self.activity) {
            (Request::Play, _) => self.begin_in_cabinet(self.picked(), Seated::No),
            (Request::PlayAgain, _) => self.play_again(),
            (Request::StartFresh(saves), _) => {
                for name in saves {
                    self.profile.set_aside(&name, "the game could not begin with it");
                }
            }
            (Request::Continue, _) => self.continue_game(),
            (Request::Suspend, _) => {
                self.leave_game();
                self.with_shell(Shell::show_title);
            }
            (Request::GiveUp, _) => self.give_up(),
            (Request::Demo, _) => self.show_demo(),
            (Request::Watch(id), _) => self.profile.fetch_replay(id),
            (Request::Stop, _) => self.stop(),
            (Request::Sign(initials), _) => self.profile.sign(initials),
            (Request::SaveState, Activity::Playing(play)) => play.save_state(&mut self.presenter),
            (Request::LoadState, Activity::Playing(play)) => play.load_state(&mut self.seats, &mut self.presenter),
            (Request::SaveState | Request::LoadState, _) => {}
            (Request::DropOut(player), _) => self.seats.dismiss(player, Dismissal::ByPlayer),
            (Request::ChangeSettings(settings), _) => self.change_settings(*settings, speakers),
            (Request::Sound(name), _) => speakers.play_now(name),
            (Request::Quit, _) => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    /// What has been picked on the title.
    pub(super) fn picked(&self) -> Start {
        self.shell.as_ref().map_or_else(|| self.options.start(), |shell| shell.start(&self.view()))
    }

    fn change_settings(&mut self, settings: Settings, speakers: &mut dyn Speakers) {
        let has_new_look = settings.look != self.profile.settings().look;
        self.profile.change_settings(settings);
        if has_new_look {
            self.apply_look();
        }
        self.apply_settings();
        for (bus, volume) in self.volumes() {
            speakers.set_volume(bus, volume);
        }
    }

    fn show_demo(&mut self) {
        let start = self.complete(self.picked());
        // A game that cannot begin says so when somebody asks for it.
        if let Ok(run) = new_run(&self.assets, start) {
            self.presenter.begin(&run);
            self.activity = Activity::Demo(Timeline::new(run, self.options.game.clone(), true).into());
            self.with_shell(|shell, _| shell.show_demo());
        }
    }

    fn watch(&mut self, replay: Replay) {
        if let Some(warning) = other_rules(&replay.header, &self.options.game, &self.assets) {
            self.presenter.tell(warning);
        }
        match Timeline::open(self.assets.clone(), &self.options.game.name, replay, true) {
            Ok(timeline) => {
                self.presenter.begin(timeline.run());
                self.activity = Activity::Watching(timeline.into());
                self.with_shell(|shell, _| shell.show_replay());
            }
            Err(cause) => self.presenter.tell(format_args!("It cannot be watched: {cause}")),
        }
    }

    /// Runs a tick of the demo or of the replay that is being watched.
    pub(super) fn tick_show(&mut self, source: Source) {
        let Some(timeline) = self.activity.timeline_mut() else { return };
        let stepped = source.step(timeline, &mut self.seats);
        let run = timeline.run();
        let is_over = source == Source::Bot && run.game().status().over;
        match (stepped, run.failure()) {
            (Err(cause), _) => self.presenter.tell(cause),
            (_, Some(failure)) => self.presenter.tell(format_args!("The game failed: {failure}")),
            (Ok(true), None) if !is_over => return,
            (Ok(_), None) => {}
        }
        self.stop();
    }

    /// Ends the demo, the replay, or the wait for a game to begin.
    fn stop(&mut self) {
        match self.activity.take() {
            // It stays behind the menu of a finished game, from which it may have been chosen.
            Activity::Watching(timeline) => self.activity = Activity::Menus { last_game: Some(timeline) },
            Activity::Demo(_) | Activity::Resuming(_) | Activity::Joining { .. } => {}
            other @ (Activity::Menus { .. } | Activity::Playing(_)) => {
                self.activity = other;
                return;
            }
        }
        self.with_shell(|shell, _| shell.go_back());
    }
}
