//! One launch of a game, with or without a window: its run, its cabinet, and where its sound goes.

use std::{
    hash::{BuildHasher, RandomState},
    io::Write,
    ops::ControlFlow,
    sync::Arc,
};

use metagine_audio::{Bank, Speaker, WavWriter};
use metagine_content::{Assets, Look};
use metagine_core::{Buttons, UVec2};
use metagine_draw::DrawList;
use metagine_render::{RenderError, Renderer};
use metagine_shell::{Request, Shell};
use metagine_sim::{Game, Run, Start};

use crate::{
    App,
    args::Args,
    error::AppError,
    output,
    reload::{Change, Folders, Reloader},
    scores::Scores,
    stage::{self, Stage},
};

pub(crate) struct Session<G> {
    pub(crate) args: Args,
    pub(crate) run: Run<G>,
    pub(crate) shell: Option<Shell>,
    /// Whether F3 is on.
    pub(crate) debug: bool,
    scores: Scores,
    stage: Stage,
    reloader: Reloader,
    /// Why shaders do not build.
    pub(crate) failures: Vec<RenderError>,
    bank: Arc<Bank>,
    speaker: Option<Speaker>,
    wav: Option<WavWriter>,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(app: &App, args: Args) -> Result<Self, AppError> {
        let (look, lone) = Look::asked_for(args.look.as_deref().unwrap_or(app.look));
        let folders = Folders { pack: app.pack.clone(), overrides: args.assets.clone(), lone };
        let (reloader, assets, bank) = Reloader::open(folders, !args.headless)?;
        let theme = app.theme.filter(|_| args.is_for_a_player());
        let scores =
            if theme.is_some() { Scores::open(&app.name, args.data_dir.as_deref()) } else { Scores::default() };
        let start = start::<G>(&args, &scores);
        let shell = theme.map(|theme| Shell::new(&app.title, theme, start.best_score));
        let stage = Stage::new(&assets, look, G::SIZE, start.seed)?;
        let run = Run::new(assets, start)?;
        args.screenshot.iter().chain(&args.wav).try_for_each(|path| output::prepare(path))?;
        let wav = args.wav.as_ref().map(|path| WavWriter::create(path, bank.clone())).transpose()?;
        Ok(Self {
            args,
            run,
            shell,
            debug: false,
            scores,
            stage,
            reloader,
            failures: Vec::new(),
            bank,
            speaker: None,
            wav,
        })
    }

    pub(crate) fn assets(&self) -> &Assets {
        self.run.assets()
    }

    /// Takes up what has been saved since the last call, and says whether the renderer needs the assets again.
    pub(crate) fn reload(&mut self) -> bool {
        let Change { assets, bank } = self.reloader.poll();
        if let Some(bank) = bank {
            self.speaker.iter_mut().for_each(|speaker| speaker.set_bank(bank.clone()));
            self.bank = bank;
        }
        assets.map(|assets| self.run.set_assets(assets)).is_some()
    }

    pub(crate) fn open_speaker(&mut self) {
        self.speaker = (!self.args.mute).then(|| Speaker::open(self.bank.clone()));
    }

    pub(crate) fn pause(&mut self) {
        self.shell.iter_mut().for_each(Shell::pause);
    }

    /// Notes that ticks have stopped, or go on.
    pub(crate) fn set_idle(&mut self, idle: bool) {
        self.pause();
        self.speaker.iter_mut().for_each(|speaker| speaker.set_paused(idle));
    }

    /// Advances by one tick, with the input for the game's actions and for the shell's. `Break` ends the session.
    pub(crate) fn tick(&mut self, game: Buttons, shell: Buttons) -> Result<ControlFlow<()>, AppError> {
        let status = self.run.game().status();
        let lost = status.over && !self.args.autoplay;
        if self.args.ticks.is_some_and(|ticks| lost || self.run.ticks() >= ticks) {
            return Ok(ControlFlow::Break(()));
        } else if status.over && self.args.autoplay {
            self.run.restart()?;
        }
        // The key that leaves a menu is not meant for the game.
        let was_playing = self.shell.as_ref().is_none_or(Shell::is_playing);
        match self.shell.as_mut().and_then(|it| it.tick(shell, status)) {
            Some(Request::NewGame) => {
                self.run = Run::new(self.run.assets().clone(), start::<G>(&self.args, &self.scores))?;
            }
            Some(Request::KeepScore(score)) => self.scores.keep(mode::<G>(&self.args), score),
            Some(Request::Quit) => return Ok(ControlFlow::Break(())),
            None => {}
        }
        let paused = self.shell.as_ref().is_some_and(Shell::is_paused);
        self.speaker.iter_mut().for_each(|speaker| speaker.set_paused(paused));
        if !was_playing && !paused {
            self.stage.effects.clear();
        }
        let sounds = match &self.shell {
            Some(shell) if !shell.is_playing() && !paused => shell.sounds(),
            _ if paused || !was_playing => return Ok(ControlFlow::Continue(())),
            _ => {
                let buttons = if self.args.autoplay { self.run.bot() } else { game };
                self.run.step(buttons);
                self.stage.effects.tick(self.run.cues(), self.run.assets());
                self.run.sounds()
            }
        };
        sounds.check(&self.bank);
        self.speaker.iter_mut().for_each(|speaker| speaker.submit(sounds));
        self.wav.iter_mut().try_for_each(|wav| wav.submit(sounds))?;
        Ok(ControlFlow::Continue(()))
    }

    /// Draws the present state.
    pub(crate) fn frame(&mut self) -> &DrawList {
        self.stage.record(self.run.assets(), |frame| {
            if self.shell.as_ref().is_none_or(Shell::shows_game) {
                self.run.game().draw(frame);
                if self.debug {
                    self.run.game().draw_debug(frame);
                }
            }
            self.shell.iter().for_each(|shell| shell.draw(frame));
            let errors = self.reloader.errors().iter().map(ToString::to_string);
            stage::draw_errors(frame, errors.chain(self.failures.iter().map(ToString::to_string)));
        })
    }

    /// Writes all that was asked for. `renderer` is needed only for a screenshot, which gets `size`.
    pub(crate) fn finish(mut self, renderer: Option<&mut Renderer>, size: UVec2) -> Result<(), AppError> {
        if self.shell.as_ref().is_some_and(Shell::shows_game) {
            self.scores.keep(mode::<G>(&self.args), self.run.game().status().score);
        }
        self.wav.take().map(WavWriter::finish).transpose()?;
        let screenshot = self.args.screenshot.take();
        // Drawn even when nobody looks, so that a misspelt name in `draw` fails a headless run too.
        let list = self.frame();
        if let Some((path, renderer)) = screenshot.zip(renderer) {
            output::save_png(&path, &renderer.capture(list, size, 1)?)?;
        }
        if self.args.ticks.is_some() {
            let game = self.run.game();
            let facts: String = game.facts().iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let (ticks, hash, score) = (self.run.ticks(), self.run.hash()?, game.status().score);
            writeln!(std::io::stdout(), "tick={ticks} hash={hash:016x} score={score}{facts}")
                .map_err(|cause| AppError::Write { path: "standard output".into(), cause: cause.to_string() })?;
        }
        let missed = self.assets().first_miss().is_some() || self.bank.first_miss().is_some();
        if missed || self.run.actions().first_miss().is_some() { Err(AppError::Missed) } else { Ok(()) }
    }
}

fn mode<G: Game>(args: &Args) -> &str {
    args.mode.as_deref().or(G::MODES.first().copied()).unwrap_or_default()
}

fn start<G: Game>(args: &Args, scores: &Scores) -> Start {
    let seed = args.seed.or(args.ticks.map(|_| 0)).unwrap_or_else(|| RandomState::new().hash_one(()));
    Start { seed, mode: args.mode.clone(), best_score: scores.best(mode::<G>(args)) }
}
