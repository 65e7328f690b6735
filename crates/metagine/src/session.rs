//! One launch of a game, with or without a window: its run, what drives that, and where its sound goes.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use metagine_audio::{Bank, Sounds, Speaker, WavWriter};
use metagine_content::{Assets, Look};
use metagine_core::{AssetError, Bindings, Control, Event, Key, Latch, Pad, Rebinds, TICK_RATE, UVec2};
use metagine_draw::DrawList;
use metagine_render::{RenderError, Renderer};
use metagine_shell::Shell;
use metagine_sim::{Bookmark, Game, Header, Label, Replay, Run, Start, Timeline};

use crate::{
    App,
    args::Args,
    error::AppError,
    export::Export,
    output,
    records::Records,
    reload::{Change, Folders, Reloader},
    stage::Stage,
    store::{self, Place},
};

/// The ticks that rewinding goes back in each tick.
const REWIND_SPEED: u64 = 2;
/// A bot whose run nobody has asked for keeps no more than this of it.
const HOUR: u64 = 3600 * TICK_RATE as u64;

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
    pub(crate) speaker: Option<Speaker>,
    pub(crate) bookmark: Option<Bookmark<G>>,
    /// Whether recorded input plays again, for as far as there is any, before the driver's does.
    pub(crate) retracing: bool,
    pub(crate) tape_ended: bool,
    /// Why shaders do not build.
    pub(crate) failures: Vec<RenderError>,
    /// Whether F3 is on, and whether rewind is held.
    debug: bool,
    rewinding: bool,
    /// Whether `--record` has had its first run.
    recorded: bool,
    beats: u32,
    reloader: Reloader,
    bank: Arc<Bank>,
    wav: Option<WavWriter>,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(app: &App, args: Args) -> Result<Self, AppError> {
        let (look, lone) = Look::asked_for(args.look.as_deref().unwrap_or(app.look));
        let folders = Folders { pack: app.pack.clone(), overrides: args.assets.clone(), lone };
        let (reloader, assets, bank) = Reloader::open(folders, !args.headless)?;
        assets.looks.get(look).map_err(|unknown| AssetError::new("--look", unknown))?;
        let places = store::places(&app.name, args.data_dir.as_deref());
        let records = args.is_for_a_player().then(|| Records::open(places.clone(), G::SAVE_VERSION));
        let label = Label { name: app.name.clone(), version: app.version.into() };
        let (driver, timeline) = match &args.replay {
            Some(path) => (Driver::Tape, open(path, &label, assets, !args.headless)?),
            None => {
                let start =
                    Start { seed: seed(&args), saved: records.as_ref().and_then(Records::saved), ..args.start() };
                let timeline = Timeline::new(Run::new(assets, start)?, label, !args.headless);
                (if args.autoplay { Driver::Bot } else { Driver::Player }, timeline)
            }
        };
        let outputs = [&args.screenshot, &args.wav, &args.record, &args.gif];
        output::prepare_all(args.replay.as_deref(), outputs.into_iter().flatten())?;
        let wav = args.wav.as_ref().map(|path| WavWriter::create(path, bank.clone())).transpose()?;
        let mut latch = Latch::new(Bindings::new(G::ACTIONS, G::PLAYERS, &Rebinds::default()));
        latch.set_players(timeline.run().start().players);
        let (stage, [_, data]) = (Stage::new(look, G::SIZE, timeline.run().start().seed), places);
        let (shell, speaker, bookmark, retracing, tape_ended, failures, debug, rewinding, recorded, beats) =
            Default::default();
        let mut session = Self {
            folder: args.assets.clone().or(app.pack.folder().map(Into::into)),
            args,
            timeline,
            driver,
            shell,
            records,
            data,
            stage,
            latch,
            speaker,
            bookmark,
            retracing,
            tape_ended,
            failures,
            debug,
            rewinding,
            recorded,
            beats,
            reloader,
            bank,
            wav,
        };
        session.check_saved();
        session.open_cabinet(app);
        Ok(session)
    }

    pub(crate) fn assets(&self) -> &Arc<Assets> {
        self.timeline.run().assets()
    }

    pub(crate) fn open_speaker(&mut self) {
        self.speaker = (!self.args.mute).then(|| Speaker::open(self.bank.clone()));
        self.set_volumes();
    }

    /// Takes up what has been saved since the last call, and says whether the renderer needs the assets again.
    pub(crate) fn reload(&mut self) -> Result<bool, AppError> {
        let Change { assets, bank } = self.reloader.poll();
        if let Some(bank) = bank {
            self.speaker.iter_mut().for_each(|speaker| speaker.set_bank(bank.clone()));
            self.wav.iter_mut().for_each(|wav| wav.set_bank(bank.clone()));
            self.bank = bank;
        }
        let Some(assets) = assets else { return Ok(false) };
        if let Some(ended) = self.timeline.set_assets(assets).filter(|_| self.is_in_game()) {
            self.record(&ended)?;
        }
        Ok(true)
    }

    /// Takes an event, in which the mouse is in the game's pixels.
    pub(crate) fn event(&mut self, event: Event) {
        let playing = self.driver == Driver::Player && self.is_running();
        match event {
            Event::Button { control: Control::Key(Key::Backspace) | Control::Pad(Pad::LeftBumper), down, .. } => {
                self.rewinding = down && playing && G::REWIND;
            }
            Event::Focus(false) | Event::Plugged(_, false) => self.rewinding = false,
            Event::Idle(idle) => self.speaker.iter_mut().for_each(|speaker| speaker.set_paused(idle)),
            _ if event == Event::key(Key::F3, true) => self.debug ^= true,
            _ if event == Event::key(Key::F5, true) && playing && G::SAVE_STATES => self.save_state(),
            _ if event == Event::key(Key::F9, true) && playing && G::SAVE_STATES => self.load_state(),
            _ => {}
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
        if done || (self.tape_ended && self.shell.is_none()) || self.tick_cabinet()?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        self.tend();
        let (running, paused) = (self.is_running() && was_running, !self.is_running() && self.is_in_game());
        self.speaker.iter_mut().for_each(|speaker| speaker.set_paused(paused || (running && self.rewinding)));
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
                play(run.sounds(), &self.bank, &mut self.speaker, &mut self.wav)?;
            }
        } else if let Some(shell) = self.shell.as_ref().filter(|shell| !shell.is_running() && !paused) {
            self.stage.effects.clear();
            play(shell.sounds(), &self.bank, &mut self.speaker, &mut self.wav)?;
        }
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
        self.speaker.iter_mut().for_each(Speaker::tend);
        let saved = self.timeline.take_saved().filter(|_| self.driver == Driver::Player);
        if let Some(records) = &mut self.records {
            saved.into_iter().for_each(|saved| records.keep_saved(saved));
            if self.beats.is_multiple_of(TICK_RATE) {
                records.flush();
            }
            records.notices().for_each(|notice| self.stage.tell(notice));
        }
        let unwanted = self.driver == Driver::Bot && self.args.record.is_none() && self.args.gif.is_none();
        if unwanted && self.timeline.run().ticks() >= self.timeline.header().first + HOUR {
            self.timeline.start_over();
        }
    }

    /// Writes a run for `--record`. Each after the first gets a file of its own.
    pub(crate) fn record(&mut self, replay: &Replay) -> Result<(), AppError> {
        let Some(path) = &self.args.record else { return Ok(()) };
        let is_later = std::mem::replace(&mut self.recorded, true);
        output::save_replay(&if is_later { output::unused(path) } else { path.clone() }, replay)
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

    /// Writes all that was asked for. `renderer` is needed only for pictures, and a screenshot gets `size`.
    pub(crate) fn finish(&mut self, mut renderer: Option<&mut Renderer>, size: UVec2) -> Result<(), AppError> {
        self.tend();
        self.records.iter_mut().for_each(Records::flush);
        if self.is_in_game() {
            self.end_game()?;
        }
        self.wav.take().map(WavWriter::finish).transpose()?;
        let screenshot = self.args.screenshot.take();
        // Drawn even when nobody looks, so that a misspelt name in `draw` fails a headless run too.
        let list = self.frame();
        if let Some((path, renderer)) = screenshot.zip(renderer.as_mut()) {
            output::save_png(&path, &renderer.capture(list, size, 1)?)?;
        }
        if let Some((path, renderer)) = self.args.gif.as_ref().zip(renderer) {
            let again = Timeline::<G>::open(
                self.assets().clone(),
                &self.timeline.header().game.name,
                self.timeline.replay(),
                false,
            );
            let mut again = again.map_err(|cause| output::cannot_write(path, cause))?;
            let kept = self.args.gif_seconds.map_or(u64::MAX, |seconds| u64::from(seconds) * u64::from(TICK_RATE));
            again.seek(again.span().end().saturating_sub(kept));
            let (size, signals) = (self.args.size.unwrap_or(G::SIZE), crate::platform::signals());
            Export::new(again, self.stage.look, Some(size), path)
                .complete(renderer, || crate::platform::signals() > signals)?;
        }
        let run = self.timeline.run();
        if self.args.ticks.is_some() || self.args.replay.is_some() {
            let facts: String = run.game().facts().iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let (ticks, hash, score) = (run.ticks(), run.hash()?, run.game().status().score);
            crate::platform::print(&format!("tick={ticks} hash={hash:016x} score={score}{facts}"))
                .map_err(|cause| output::cannot_write("standard output".as_ref(), cause))?;
        }
        let missed = run.assets().first_miss().is_some() || self.bank.first_miss().is_some();
        if missed || run.actions().first_miss().is_some() { Err(AppError::Missed) } else { Ok(()) }
    }
}

fn play(
    sounds: &Sounds,
    bank: &Bank,
    speaker: &mut Option<Speaker>,
    wav: &mut Option<WavWriter>,
) -> Result<(), AppError> {
    sounds.check(bank);
    speaker.iter_mut().for_each(|speaker| speaker.submit(sounds));
    Ok(wav.iter_mut().try_for_each(|wav| wav.submit(sounds))?)
}

pub(crate) fn seed(args: &Args) -> u64 {
    args.seed.or(args.ticks.map(|_| 0)).unwrap_or_else(crate::platform::entropy)
}

/// The replay of `--replay`.
fn open<G: Game>(path: &Path, game: &Label, assets: Arc<Assets>, history: bool) -> Result<Timeline<G>, AssetError> {
    let failed = |cause: &dyn std::fmt::Display| AssetError::new(path.display(), cause);
    let bytes = crate::platform::read(path, Replay::MOST_BYTES).map_err(|cause| failed(&cause))?;
    let replay = Replay::from_bytes(&bytes).map_err(|cause| failed(&cause))?;
    if let Some(warning) = other_rules(&replay.header, game, &assets) {
        log::warn!("{}", failed(&warning));
    }
    Timeline::open(assets, &game.name, replay, history).map_err(|cause| failed(&cause))
}

/// What to say of a replay of this game that was made under other rules.
pub(crate) fn other_rules(header: &Header, game: &Label, assets: &Assets) -> Option<String> {
    let other = match &header.game {
        Label { name, .. } if *name != game.name => return None,
        Label { version, .. } if *version != game.version => format!("version {version} of the game"),
        _ if header.assets != assets.play_hash() => "other assets".into(),
        _ => return None,
    };
    Some(format!("this replay was made with {other}, and may not play as it did; its score was {}", header.score))
}
