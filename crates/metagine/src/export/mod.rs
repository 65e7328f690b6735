//! A part of a run as pictures. It is played again, a frame at a time, and written on another thread.

mod frames;
mod gif;

use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel},
    thread::JoinHandle,
};

use indicatif::ProgressBar;
use metagine_content::RgbaImage;
use metagine_core::UVec2;
use metagine_host::Presenter;
use metagine_render::Renderer;
use metagine_sim::{Game, Timeline};
use metagine_window::Cadence;

pub(crate) use self::frames::frame_path;
use crate::{error::AppError, output::Destination};

/// What the pictures are made into.
pub(crate) enum Format {
    Gif(Destination),
    /// Numbered PNGs in this folder, so many a second.
    Frames(PathBuf, f64),
}

impl Format {
    fn rate(&self) -> f64 {
        match self {
            Self::Gif(_) => gif::RATE,
            Self::Frames(_, rate) => *rate,
        }
    }

    fn write(self, pictures: &Receiver<RgbaImage>) -> Result<PathBuf, AppError> {
        match self {
            Self::Gif(destination) => Ok(destination.write(gif::encode(pictures))?),
            Self::Frames(folder, _) => Ok(frames::write(&folder, pictures).map(|()| folder)?),
        }
    }
}

pub(crate) struct Export<G> {
    timeline: Timeline<G>,
    presenter: Presenter,
    cadence: Cadence,
    /// The size under the whole look. Without one it is the scene alone, which leaves the window's glow undisturbed.
    size: Option<UVec2>,
    /// A picture for which the writer had no room.
    waiting: Option<RgbaImage>,
    pictures: SyncSender<RgbaImage>,
    writer: JoinHandle<Result<PathBuf, AppError>>,
}

impl<G: Game> Export<G> {
    /// `presenter` has shown the run as far as `timeline` has come.
    pub(crate) fn new(timeline: Timeline<G>, mut presenter: Presenter, size: Option<UVec2>, format: Format) -> Self {
        let cadence = Cadence::new(format.rate());
        presenter.list.monitor.size = Some(size.unwrap_or(G::SIZE));
        // The first picture may be on the way from this tick.
        presenter.lag = Some(0.0);
        presenter.draw(timeline.run().assets(), |frame| timeline.run().game().draw(frame));
        let (pictures, received) = sync_channel(4);
        let writer = std::thread::spawn(move || format.write(&received));
        Self { timeline, presenter, cadence, size, waiting: None, pictures, writer }
    }

    /// Makes one more picture unless the writer is behind, and says whether any are left. It never waits.
    pub(crate) fn advance(&mut self, renderer: &mut Renderer) -> Result<bool, AppError> {
        let Some(picture) = self.next(renderer)? else { return Ok(false) };
        if let Err(TrySendError::Full(picture)) = self.pictures.try_send(picture) {
            self.waiting = Some(picture);
        }
        Ok(true)
    }

    /// Makes all that is left, with a progress bar on a terminal, until `stop` says so.
    pub(crate) fn complete(mut self, renderer: &mut Renderer, stop: impl Fn() -> bool) -> Result<PathBuf, AppError> {
        let first = self.timeline.run().ticks();
        let ticks = self.timeline.span().end() - first;
        let bar = ProgressBar::new(ticks);
        if ticks == 0 && self.size.is_some() {
            self.waiting = Some(self.picture(renderer, 1)?);
        }
        while let Some(picture) = self.next(renderer)? {
            if self.pictures.send(picture).is_err() || stop() {
                break;
            }
            bar.set_position(self.timeline.run().ticks() - first);
        }
        bar.finish_and_clear();
        self.close().join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Lets the writer finish.
    pub(crate) fn close(self) -> JoinHandle<Result<PathBuf, AppError>> {
        self.writer
    }

    fn next(&mut self, renderer: &mut Renderer) -> Result<Option<RgbaImage>, AppError> {
        if self.waiting.is_some() {
            return Ok(self.waiting.take());
        }
        let step = self.cadence.step();
        let mut ticks = 0;
        while ticks < step.ticks && play_on(&mut self.timeline, &mut self.presenter) {
            ticks += 1;
        }
        if ticks == 0 && step.ticks > 0 {
            return Ok(None);
        }
        // A run that ends before the picture's time is shown as it ends.
        self.presenter.lag = step.lag.filter(|_| ticks == step.ticks);
        self.picture(renderer, ticks).map(Some)
    }

    fn picture(&mut self, renderer: &mut Renderer, ticks: u32) -> Result<RgbaImage, AppError> {
        let run = self.timeline.run();
        let list = self.presenter.draw(run.assets(), |frame| run.game().draw(frame));
        Ok(match self.size {
            Some(size) => renderer.capture(list, size, ticks)?,
            None => stretched(renderer.capture_scene(list)?, list.monitor.window_for(G::SIZE, 1)),
        })
    }
}

/// Runs and presents the next recorded tick, and says whether there was one.
pub(crate) fn play_on<G: Game>(timeline: &mut Timeline<G>, presenter: &mut Presenter) -> bool {
    let has_played = timeline.play_on() != Ok(false);
    if has_played {
        presenter.tick();
        presenter.present(timeline.run());
    }
    has_played
}

/// A scene as wide as its pixels make it.
fn stretched(scene: RgbaImage, size: UVec2) -> RgbaImage {
    RgbaImage::from_fn(size.x, scene.height(), |x, y| scene[((2 * x + 1) * scene.width() / (2 * size.x), y)])
}
