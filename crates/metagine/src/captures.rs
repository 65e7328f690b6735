//! The screenshots and GIFs that a player takes while play goes on.

use std::{path::PathBuf, thread::JoinHandle};

use image::codecs::png::CompressionType;
use metagine_core::{TICK_RATE, UVec2};
use metagine_host::Host;
use metagine_render::Renderer;
use metagine_sim::Game;

use crate::{
    error::AppError,
    export::{Export, Format},
    output::{self, Destination},
};

/// How much a GIF shows.
const GIF_TICKS: u64 = 10 * TICK_RATE as u64;

pub(crate) struct Captures<G> {
    /// What the files are called.
    name: String,
    export: Option<Export<G>>,
    /// The threads that are writing files.
    writers: Vec<JoinHandle<Result<PathBuf, AppError>>>,
}

impl<G: Game> Captures<G> {
    pub(crate) fn new(name: &str) -> Self {
        Self { name: name.into(), export: None, writers: Vec::new() }
    }

    pub(crate) fn screenshot(&mut self, host: &mut Host<G>, renderer: &mut Renderer, size: UVec2) {
        let Some(destination) = self.destination(host, "png") else { return };
        match renderer.capture(host.frame(), size, 0) {
            Ok(picture) => self.writers.push(std::thread::spawn(move || {
                Ok(destination.write(output::png(&picture, CompressionType::Default))?)
            })),
            Err(cause) => host.presenter().tell(cause),
        }
    }

    /// Starts on a GIF, unless one is under way or nothing has happened yet.
    pub(crate) fn gif(&mut self, host: &mut Host<G>) {
        let Some(destination) = self.destination(host, "gif") else { return };
        if let Some(timeline) = host.timeline().filter(|timeline| self.export.is_none() && timeline.run().ticks() > 0) {
            let timeline = timeline.last_ticks(GIF_TICKS);
            let presenter = host.presenter().going_back_to(timeline.run());
            self.export = Some(Export::new(timeline, presenter, None, Format::Gif(destination)));
            host.presenter().tell("Making a GIF of the last ten seconds");
        }
    }

    /// Takes them one step further, and tells the player of those that are done.
    pub(crate) fn advance(&mut self, host: &mut Host<G>, renderer: &mut Renderer) -> Result<(), AppError> {
        if let Some(export) = &mut self.export
            && !export.advance(renderer)?
        {
            self.writers.extend(self.export.take().map(Export::close));
        }
        for writer in self.writers.extract_if(.., |writer| writer.is_finished()) {
            match writer.join() {
                Ok(Ok(path)) => host.presenter().tell(format_args!("Saved {}", path.display())),
                Ok(Err(cause)) => host.presenter().tell(cause),
                Err(_) => host.presenter().tell("The capture has failed"),
            }
        }
        Ok(())
    }

    /// Waits for them all. With no renderer, a GIF ends where it has come to.
    pub(crate) fn finish(mut self, renderer: Option<&mut Renderer>) -> Result<(), AppError> {
        if renderer.is_none() {
            self.writers.extend(self.export.take().map(Export::close));
        }
        let mut results: Vec<_> = self.writers.into_iter().filter_map(|writer| writer.join().ok()).collect();
        results.extend(self.export.zip(renderer).map(|(export, renderer)| export.complete(renderer, || false)));
        results.into_iter().try_for_each(|written| written.map(drop))
    }

    fn destination(&self, host: &mut Host<G>, ending: &str) -> Option<Destination> {
        let Some(folders) = &host.options().folders else {
            host.presenter().tell("There is no home folder to keep it in; give --data-dir");
            return None;
        };
        Some(Destination::Numbered(folders.data.join("captures").join(format!("{}.{ending}", self.name))))
    }
}
