//! Carries out what the shell asks for.

use std::ops::ControlFlow;

use metagine_audio::Bus;
use metagine_core::Name;
use metagine_draw::{Comfort, Effects};
use metagine_shell::{Offer, Request, Shell};
use metagine_sim::{Error, Game, Run, Start, Status, Timeline};

use crate::{
    App,
    records::Records,
    replays::other_rules,
    session::{Driver, Session, seed},
};

impl<G: Game> Session<G> {
    /// Puts the shell around the game, if it has a theme and a person is to play it.
    pub(crate) fn open_cabinet(&mut self, app: &App) {
        let others =
            self.assets().looks.iter().map(|(name, _)| name).filter(|name| *name != app.look && !name.starts_with('-'));
        let looks = [app.look].into_iter().chain(others).map(String::from).collect();
        let Some((theme, records)) = app.theme.zip(self.records.as_mut()) else { return };
        let mut shell =
            Shell::new(Offer::of::<G>(&app.title, theme, looks), records.settings(), records.board.scores());
        shell.suggest(&self.args.start());
        self.shell = Some(shell);
        self.apply_settings();
    }

    /// Whether the timeline is to advance.
    pub(crate) fn is_running(&self) -> bool {
        self.shell.as_ref().is_none_or(Shell::is_running)
    }

    /// Whether the timeline is the run that this launch is for, and no demo or finished game.
    pub(crate) fn is_in_game(&self) -> bool {
        self.shell.as_ref().is_none_or(Shell::is_in_game)
    }

    pub(crate) fn tick_cabinet(&mut self) -> ControlFlow<()> {
        let Some(shell) = &mut self.shell else { return ControlFlow::Continue(()) };
        let status = self.timeline.run().game().status();
        if shell.is_in_game() {
            shell.verdict = self.timeline.run().game().verdict();
        }
        shell.tick(if self.driver == Driver::Tape { Status { over: self.tape_ended, ..status } } else { status });
        for request in shell.requests() {
            match request {
                Request::Play => self.begin(Driver::Player),
                Request::Demo => self.begin(Driver::Bot),
                Request::Ended => self.end_game(),
                Request::Sign => self.change_records(|records, shell| records.board.sign(&shell.settings.initials)),
                Request::Watch(id) => self
                    .watch(id)
                    .unwrap_or_else(|cause| self.stage.tell(format_args!("It cannot be watched: {cause}"))),
                Request::SaveState => self.save_state(),
                Request::LoadState => self.load_state(),
                Request::Apply => {
                    self.change_records(|records, shell| records.keep_settings(&shell.settings));
                    self.apply_settings();
                }
                Request::Sound(name) => self.speakers.device.iter_mut().for_each(|speaker| speaker.play_now(name)),
                Request::Quit => return ControlFlow::Break(()),
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps the run's replay where it was asked for, and its score if that has a place.
    pub(crate) fn end_game(&mut self) {
        let replay = self.timeline.replay();
        self.record(&replay);
        let (entry, id) = (self.entry(&replay.header), self.game_id);
        self.change_records(|records, _| records.board.end_game(id, entry, &replay));
        self.last_game = self.args.gif.is_some().then(|| (replay, self.assets().clone()));
    }

    /// Keeps scores apart while `--assets` changes the rules. With `midway`, a game that has had other rules keeps
    /// that mark.
    pub(crate) fn check_rules(&mut self, midway: bool) {
        let modded = self.own_rules.is_some_and(|own| own != self.assets().play_hash());
        self.records.iter_mut().for_each(|records| records.board.modded = modded || (midway && records.board.modded));
        self.change_records(|_, _| {});
    }

    /// Notes that the window has entered or left fullscreen other than through the options.
    pub(crate) fn note_fullscreen(&mut self, fullscreen: bool, keep: bool) {
        if let Some((records, shell)) = self.records.as_mut().zip(self.shell.as_mut()) {
            shell.settings.fullscreen = fullscreen;
            if keep { records.keep_settings(&shell.settings) } else { records.shown.fullscreen = fullscreen }
        }
    }

    /// Sets aside save data that the game has just failed to load.
    pub(crate) fn check_saved(&mut self) {
        if let Some((records, cause)) = self.records.as_mut().zip(self.timeline.run().unreadable_save()) {
            records.disown_saved(cause);
        }
    }

    pub(crate) fn save_state(&mut self) {
        self.bookmark = Some(self.timeline.bookmark());
        self.stage.tell("State saved");
    }

    pub(crate) fn load_state(&mut self) {
        self.bookmark.iter().for_each(|bookmark| self.timeline.go_to(bookmark));
        self.stage.effects.clear();
        self.stage.tell(if self.bookmark.is_some() { "State loaded" } else { "No state has been saved in this game" });
    }

    pub(crate) fn set_volumes(&mut self) {
        if let Some((speaker, shell)) = self.speakers.device.as_mut().zip(self.shell.as_ref()) {
            for (bus, tenths) in Bus::ALL.into_iter().zip(shell.settings.volumes) {
                // Squared, so that the steps sound even.
                speaker.set_volume(bus, share(tenths) * share(tenths));
            }
        }
    }

    fn begin(&mut self, driver: Driver) {
        self.check_rules(false);
        let (assets, label) = (self.assets().clone(), self.timeline.header().game.clone());
        let Some(shell) = &mut self.shell else { return };
        let start =
            Start { seed: seed(&self.args), saved: self.records.as_mut().and_then(Records::saved), ..shell.start() };
        self.latch.set_players(start.players);
        match Run::new(assets, start) {
            Ok(run) => self.switch_to(Timeline::new(run, label, true), driver),
            Err(cause) => {
                log::error!("{cause}");
                self.stage.tell(format_args!("The game cannot begin: {cause}"));
                return shell.go_home();
            }
        }
        (self.game_id, self.checkpointed) = (crate::platform::entropy(), 0);
        self.check_saved();
    }

    fn watch(&mut self, id: u64) -> Result<(), Error> {
        let Some(records) = &self.records else { return Ok(()) };
        let (mut replay, game) = (records.board.replay(id)?, self.timeline.header().game.clone());
        other_rules(&replay.header, &game, self.assets()).into_iter().for_each(|warning| self.stage.tell(warning));
        // The next game takes its label from this timeline.
        replay.header.game.version = game.version;
        self.switch_to(Timeline::open(self.assets().clone(), &game.name, replay, true)?, Driver::Tape);
        self.shell.iter_mut().for_each(Shell::watch);
        Ok(())
    }

    fn switch_to(&mut self, timeline: Timeline<G>, driver: Driver) {
        let comfort = self.stage.effects.comfort;
        self.stage.effects = Effects::new(timeline.run().start().seed);
        self.stage.effects.comfort = comfort;
        (self.timeline, self.driver, self.bookmark, self.tape_ended) = (timeline, driver, None, false);
    }

    fn change_records(&mut self, change: impl FnOnce(&mut Records, &Shell)) {
        if let Some((records, shell)) = self.records.as_mut().zip(self.shell.as_mut()) {
            change(records, shell);
            shell.scores = records.board.scores();
        }
    }

    fn apply_settings(&mut self) {
        let Some(shell) = &self.shell else { return };
        let settings = &shell.settings;
        // `--look` holds until the player picks another.
        if self.stage.chosen.replace(settings.look.clone()).map_or(self.args.look.is_none(), |old| old != settings.look)
        {
            let look = settings.look.as_deref().map(Name::new);
            self.stage.look = look.filter(|&look| self.assets().looks.index(look).is_some()).unwrap_or(self.stage.look);
        }
        self.stage.scaling = settings.scaling;
        self.stage.effects.comfort =
            Comfort { shake: share(settings.shake), reduce_flashing: settings.reduce_flashing };
        self.latch.set_bindings(shell.bindings());
        self.set_volumes();
    }
}

fn share(tenths: u8) -> f32 {
    f32::from(tenths.min(10)) / 10.0
}
