//! One launch of a game, with or without a window: its run, and what drives that.

use std::{ops::ControlFlow, path::PathBuf, sync::Arc};

use metagine_audio::Speaker;
use metagine_content::{Assets, Look};
use metagine_core::{AssetError, Bindings, Control, Event, Key, Latch, Pad, Rebinds, TICK_RATE};
use metagine_draw::DrawList;
use metagine_render::RenderError;
use metagine_shell::Shell;
use metagine_sim::{Bookmark, Game, Label, Replay, Run, Start, Timeline};

use crate::{
    App,
    args::Args,
    error::AppError,
    output,
    platform::Chore,
    records::Records,
    reload::{Change, Folders, Reloader},
    replays,
    speakers::Speakers,
    stage::Stage,
    store::{self, Place},
};

/// The ticks that rewinding goes back in each tick.
const REWIND_SPEED: u64 = 2;
/// A bot whose run nobody has asked for keeps no more than this of it.
const HOUR: u64 = 3600 * TICK_RATE as u64;
/// The ticks between two checkpoints.
const CHECKPOINT: u32 = 5 * TICK_RATE;

/// Where a run's input comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Driver {
    Player,
    Bot,
    Tape,
}

pub(crate) struct Session<G: Game> {
    pub(crate) args: Args,
    pub(crate) timeline: Timeline<G>,
    pub(crate) driver: Driver,
    pub(crate) shell: Option<Shell>,
    /// Only a person who plays whole games has them.
    pub(crate) records: Option<Records>,
    pub(crate) data: Place,
    /// The folder on disk whose assets win.
    #[cfg_attr(not(feature = "devtools"), expect(dead_code, reason = "only the tools write assets"))]
    pub(crate) folder: Option<PathBuf>,
    pub(crate) stage: Stage,
    pub(crate) latch: Latch,
    pub(crate) speakers: Speakers,
    pub(crate) bookmark: Option<Bookmark<G>>,
    /// Whether recorded input plays again, for as far as there is any, before the driver's does.
    pub(crate) retracing: bool,
    pub(crate) tape_ended: bool,
    /// Why shaders do not build.
    pub(crate) failures: Vec<RenderError>,
    /// What has gone wrong without ending play.
    pub(crate) setbacks: Vec<AppError>,
    /// Whether `--record` has had its first run, and its file for the present one.
    pub(crate) recorded: bool,
    pub(crate) recording: Option<PathBuf>,
    /// What names the present game among the scores, the tick of its last checkpoint, and the writing of that.
    pub(crate) game_id: u64,
    pub(crate) checkpointed: u64,
    pub(crate) chore: Chore,
    /// The last game that ended, for `--gif`.
    pub(crate) last_game: Option<(Replay, Arc<Assets>)>,
    /// With `--assets`, the hash of the rules without them.
    pub(crate) own_rules: Option<u64>,
    /// Whether F3 is on, and whether rewind is held.
    debug: bool,
    rewinding: bool,
    beats: u32,
    reloader: Reloader,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(app: &App, args: Args) -> Result<Self, AppError> {
        let (look, lone) = Look::asked_for(args.look.as_deref().unwrap_or(app.look));
        let folders = Folders { pack: app.pack.clone(), overrides: args.assets.clone(), lone };
        let (reloader, assets, bank) = Reloader::open(folders, !args.headless)?;
        assets.looks.get(look).map_err(|unknown| AssetError::new("--look", unknown))?;
        let places = store::places(&app.name, args.data_dir.as_deref());
        let mut records = args.is_for_a_player().then(|| Records::open(places.clone(), G::SAVE_VERSION));
        let label = Label { name: app.name.clone(), version: app.version.into() };
        let (driver, timeline) = match &args.replay {
            Some(path) => (Driver::Tape, replays::open(path, &label, assets, !args.headless)?),
            None => {
                let start =
                    Start { seed: seed(&args), saved: records.as_mut().and_then(Records::saved), ..args.start() };
                let timeline = Timeline::new(Run::new(assets, start)?, label, !args.headless);
                (if args.autoplay { Driver::Bot } else { Driver::Player }, timeline)
            }
        };
        let outputs = [&args.screenshot, &args.wav, &args.record, &args.gif];
        output::prepare(args.replay.as_deref(), outputs.into_iter().filter_map(Option::as_deref))?;
        let own_rules =
            (records.is_some() && args.assets.is_some()).then(|| app.pack.load().map_or(0, |it| it.play_hash()));
        let mut latch = Latch::new(Bindings::new(G::ACTIONS, G::PLAYERS, &Rebinds::default()));
        latch.set_players(timeline.run().start().players);
        let (stage, [_, data]) = (Stage::new(look, G::SIZE, timeline.run().start().seed), places);
        let mut session = Self {
            folder: args.assets.clone().or(app.pack.folder().map(Into::into)),
            speakers: Speakers::new(bank, args.wav.clone()),
            args,
            timeline,
            driver,
            records,
            data,
            stage,
            latch,
            own_rules,
            reloader,
            shell: None,
            bookmark: None,
            retracing: false,
            tape_ended: false,
            failures: Vec::new(),
            setbacks: Vec::new(),
            recorded: false,
            recording: None,
            game_id: 0,
            checkpointed: 0,
            chore: Chore::default(),
            last_game: None,
            debug: false,
            rewinding: false,
            beats: 0,
        };
        session.check_rules(false);
        session.check_saved();
        session.open_cabinet(app);
        Ok(session)
    }

    pub(crate) fn assets(&self) -> &Arc<Assets> {
        self.timeline.run().assets()
    }

    pub(crate) fn open_speaker(&mut self) {
        self.speakers.device = (!self.args.mute).then(|| Speaker::open(self.speakers.bank.clone()));
        self.set_volumes();
    }

    /// Takes up what has been saved since the last call, and says whether the renderer needs the assets again.
    pub(crate) fn reload(&mut self) -> bool {
        let Change { assets, bank } = self.reloader.poll();
        bank.into_iter().for_each(|bank| self.speakers.set_bank(bank));
        let Some(assets) = assets else { return false };
        if let Some(ended) = self.timeline.set_assets(assets).filter(|_| self.is_in_game()) {
            self.record(&ended);
        }
        self.check_rules(self.is_in_game());
        true
    }

    /// Takes an event, in which the mouse is in the game's pixels.
    pub(crate) fn event(&mut self, event: Event) {
        let playing = self.driver == Driver::Player && self.is_running();
        match event {
            Event::Button { control: Control::Key(Key::Backspace) | Control::Pad(Pad::LeftBumper), down, .. } => {
                self.rewinding = down && playing && G::REWIND;
            }
            Event::Focus(false) | Event::Plugged(_, false) => self.rewinding = false,
            Event::Idle(idle) => self.speakers.set_paused(idle),
            _ if event == Event::key(Key::F3, true) => self.debug ^= true,
            _ if event == Event::key(Key::F5, true) && playing && G::SAVE_STATES => self.save_state(),
            _ if event == Event::key(Key::F9, true) && playing && G::SAVE_STATES => self.load_state(),
            _ => {}
        }
        if matches!(event, Event::Focus(false) | Event::Idle(true)) {
            self.keep_saved(true);
            self.checkpoint();
        }
        self.latch.event(event);
        self.shell.iter_mut().for_each(|shell| shell.event(event));
    }

    /// Advances by one tick. `Break` ends the session.
    pub(crate) fn tick(&mut self) -> Result<ControlFlow<()>, AppError> {
        let (inputs, run) = (self.latch.tick(), self.timeline.run());
        let lost = self.driver == Driver::Player && run.game().status().over;
        let done = self.args.ticks.is_some_and(|ticks| lost || run.ticks() >= ticks);
        // The key that leaves a menu is not meant for the game.
        let was_running = self.is_running();
        if done || (self.tape_ended && self.shell.is_none()) || self.tick_cabinet().is_break() {
            return Ok(ControlFlow::Break(()));
        }
        self.tend();
        let (running, paused) = (self.is_running() && was_running, !self.is_running() && self.is_in_game());
        self.speakers.set_paused(paused || (running && self.rewinding));
        let mut played = Ok(());
        if running && self.rewinding {
            self.seek(self.timeline.run().ticks().saturating_sub(REWIND_SPEED));
        } else if running {
            self.retracing &= self.timeline.run().ticks() < *self.timeline.span().end();
            match self.driver {
                Driver::Tape => self.play_tape()?,
                _ if self.retracing => self.play_tape()?,
                Driver::Player => self.timeline.step(inputs),
                Driver::Bot => {
                    let inputs = self.timeline.bot();
                    self.timeline.step(inputs);
                }
            }
            let run = self.timeline.run();
            if !self.tape_ended {
                self.stage.effects.tick(run.cues(), run.assets());
                played = self.speakers.play(run.sounds());
            }
        } else if let Some(shell) = self.shell.as_ref().filter(|shell| !shell.is_running() && !paused) {
            self.stage.effects.clear();
            played = self.speakers.play(shell.sounds());
        }
        self.go_on_after(played);
        Ok(ControlFlow::Continue(()))
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        self.timeline.seek(tick);
        self.stage.effects.clear();
    }

    fn play_tape(&mut self) -> Result<(), AppError> {
        let played = self.timeline.play_on();
        self.tape_ended = played != Ok(true);
        match (played, &self.args.replay) {
            (Err(cause), Some(path)) => return Err(AssetError::new(path.display(), cause).into()),
            (Err(cause), None) => self.stage.tell(cause),
            (Ok(_), _) => {}
        }
        Ok(())
    }

    /// The chores that have nothing to do with play.
    fn tend(&mut self) {
        self.beats = self.beats.wrapping_add(1);
        self.stage.age_notices();
        self.speakers.device.iter_mut().for_each(Speaker::tend);
        self.keep_saved(self.beats.is_multiple_of(TICK_RATE));
        if self.beats.is_multiple_of(CHECKPOINT) {
            self.checkpoint();
        }
        let unwanted = self.driver == Driver::Bot && self.args.record.is_none() && self.args.gif.is_none();
        if unwanted && self.timeline.run().ticks() >= self.timeline.header().first + HOUR {
            self.timeline.start_over();
        }
    }

    /// Takes what the game has saved, and with `now` writes it.
    pub(crate) fn keep_saved(&mut self, now: bool) {
        let saved = self.timeline.take_saved().filter(|_| self.driver == Driver::Player);
        if let Some(records) = &mut self.records {
            saved.into_iter().for_each(|saved| records.keep_saved(saved));
            if now {
                records.flush();
            }
            records.notices().for_each(|notice| self.stage.tell(notice));
        }
    }

    /// Draws the present state.
    pub(crate) fn frame(&mut self) -> &DrawList {
        let (run, errors) = (self.timeline.run(), self.reloader.errors().iter().map(ToString::to_string));
        self.stage.record_under(run.assets(), errors.chain(self.failures.iter().map(ToString::to_string)), |frame| {
            if self.shell.as_ref().is_none_or(Shell::shows_game) {
                run.game().draw(frame);
                if self.debug {
                    run.game().draw_debug(frame);
                }
            }
            if self.rewinding {
                frame.look().grade.saturation *= 0.3;
            }
            self.shell.iter().for_each(|shell| shell.draw(frame));
        })
    }
}

pub(crate) fn seed(args: &Args) -> u64 {
    args.seed.or(args.ticks.map(|_| 0)).unwrap_or_else(crate::platform::entropy)
}
