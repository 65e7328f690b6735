//! A part of a run as a GIF. It is played again, a frame at a time, and encoded on another thread.

use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel},
    thread::JoinHandle,
};

use indicatif::ProgressBar;
use metagine_content::RgbaImage;
use metagine_core::{Name, UVec2};
use metagine_host::Presenter;
use metagine_render::Renderer;
use metagine_sim::{Game, Timeline};

use crate::{error::AppError, output::Destination};

/// The ticks in a frame, and the hundredths of a second that three frames last. Browsers do not show GIFs faster.
const TICKS: u32 = 2;
const DELAYS: [u16; 3] = [3, 3, 4];

pub(crate) struct Export<G> {
    timeline: Timeline<G>,
    presenter: Presenter,
    /// The size under the whole look. Without one it is the scene alone, which leaves the window's glow undisturbed.
    size: Option<UVec2>,
    /// A frame for which the encoder had no room.
    waiting: Option<RgbaImage>,
    frames: SyncSender<RgbaImage>,
    encoder: JoinHandle<Result<PathBuf, AppError>>,
}

impl<G: Game> Export<G> {
    pub(crate) fn new(timeline: Timeline<G>, look: Name, size: Option<UVec2>, destination: Destination) -> Self {
        let mut presenter = Presenter::new(look, G::SIZE);
        presenter.begin(timeline.run());
        let (frames, pictures) = sync_channel(4);
        let encoder = std::thread::spawn(move || Ok(destination.write(encode(&pictures))?));
        Self { timeline, presenter, size, waiting: None, frames, encoder }
    }

    /// Makes one more frame unless the encoder is behind, and says whether any are left. It never waits.
    pub(crate) fn advance(&mut self, renderer: &mut Renderer) -> Result<bool, AppError> {
        let Some(picture) = self.next(renderer)? else { return Ok(false) };
        if let Err(TrySendError::Full(picture)) = self.frames.try_send(picture) {
            self.waiting = Some(picture);
        }
        Ok(true)
    }

    /// Makes all that is left, with a progress bar on a terminal, until `stop` says so.
    pub(crate) fn complete(mut self, renderer: &mut Renderer, stop: impl Fn() -> bool) -> Result<PathBuf, AppError> {
        let bar = ProgressBar::new(self.timeline.span().end() - self.timeline.run().ticks());
        if self.timeline.span().end() == &self.timeline.run().ticks() && self.size.is_some() {
            self.waiting = Some(self.picture(renderer)?);
        }
        while let Some(picture) = self.next(renderer)? {
            if self.frames.send(picture).is_err() || stop() {
                break;
            }
            bar.inc(TICKS.into());
        }
        bar.finish_and_clear();
        self.close().join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Lets the encoder finish.
    pub(crate) fn close(self) -> JoinHandle<Result<PathBuf, AppError>> {
        self.encoder
    }

    fn next(&mut self, renderer: &mut Renderer) -> Result<Option<RgbaImage>, AppError> {
        if self.waiting.is_some() {
            return Ok(self.waiting.take());
        }
        let before = self.timeline.run().ticks();
        for _ in 0..TICKS {
            if self.timeline.play_on() != Ok(false) {
                self.presenter.present(self.timeline.run());
            }
        }
        (self.timeline.run().ticks() > before).then(|| self.picture(renderer)).transpose()
    }

    fn picture(&mut self, renderer: &mut Renderer) -> Result<RgbaImage, AppError> {
        let run = self.timeline.run();
        let list = self.presenter.draw(run.assets(), |frame| run.game().draw(frame));
        Ok(match self.size {
            Some(size) => renderer.capture(list, size, TICKS),
            None => renderer.capture_scene(list),
        }?)
    }
}

/// Each frame holds only the pixels that have changed, with a palette of its own.
fn encode(pictures: &Receiver<RgbaImage>) -> Result<Vec<u8>, gif::EncodingError> {
    let mut pictures = pictures.iter().peekable();
    let (width, height) = pictures.peek().map_or((1, 1), RgbaImage::dimensions);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = RgbaImage::new(width, height);
    for (picture, delay) in pictures.zip(DELAYS.into_iter().cycle()) {
        encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            ..changes(&mut shown, &picture)
        })?;
    }
    encoder.into_inner()
}

/// The frame that makes `shown` into `picture`.
fn changes(shown: &mut RgbaImage, picture: &RgbaImage) -> gif::Frame<'static> {
    let (mut places, mut colors) = (Vec::new(), Vec::new());
    for (place, (old, new)) in shown.pixels_mut().zip(picture.pixels()).enumerate() {
        let new = [new[0], new[1], new[2], u8::MAX];
        if std::mem::replace(&mut old.0, new) != new {
            places.push(place);
            colors.push(new);
        }
    }
    // Choosing a palette is most of the work, so it sees only these, and enough clear pixels to give them an entry.
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let rows = places.len() * 9 / 8 / width + 2;
    colors.resize(rows * width, [0; 4]);
    let packed = gif::Frame::from_rgba_speed(width as u16, rows as u16, colors.as_flattened_mut(), 5);
    let mut buffer = vec![packed.transparent.unwrap_or_default(); width * height];
    places.iter().zip(&*packed.buffer).for_each(|(&place, &index)| buffer[place] = index);
    gif::Frame { height: height as u16, buffer: buffer.into(), ..packed }
}
