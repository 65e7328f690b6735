//! The screenshots and GIFs that a player takes while play goes on.

use std::{path::PathBuf, thread::JoinHandle};

use metagine_core::{TICK_RATE, UVec2};
use metagine_render::Renderer;
use metagine_sim::Game;

use crate::{
    error::AppError,
    export::Export,
    output::{self, cannot_write},
    session::Session,
};

/// How much a GIF shows.
const GIF_TICKS: u64 = 10 * TICK_RATE as u64;

pub(crate) struct Captures<G> {
    export: Option<Export<G>>,
    /// The threads that are writing files.
    writers: Vec<JoinHandle<Result<PathBuf, AppError>>>,
}

impl<G: Game> Captures<G> {
    pub(crate) fn new() -> Self {
        Self { export: None, writers: Vec::new() }
    }

    pub(crate) fn screenshot(
        &mut self,
        session: &mut Session<G>,
        renderer: &mut Renderer,
        size: UVec2,
    ) -> Result<(), AppError> {
        let (path, picture) = (next_path(session, "png")?, renderer.capture(session.frame(), size, 0)?);
        // An empty file keeps the next one from taking the same name.
        std::fs::write(&path, []).map_err(|cause| cannot_write(&path, cause))?;
        self.writers.push(std::thread::spawn(move || Ok(output::save_png(&path, &picture).map(|()| path)?)));
        Ok(())
    }

    /// Starts on a GIF, unless one is under way or nothing has happened yet.
    pub(crate) fn gif(&mut self, session: &mut Session<G>) -> Result<(), AppError> {
        if self.export.is_none() && session.timeline.run().ticks() > 0 {
            let path = next_path(session, "gif")?;
            self.export = Some(Export::new(session.timeline.encore(GIF_TICKS), session.stage.look, None, &path));
            session.stage.tell("Making a GIF of the last ten seconds");
        }
        Ok(())
    }

    /// Takes them one step further, and tells the player of those that are done.
    pub(crate) fn tend(&mut self, session: &mut Session<G>, renderer: &mut Renderer) -> Result<(), AppError> {
        if self.export.as_mut().map(|export| export.advance(renderer)).transpose()? == Some(false) {
            self.writers.extend(self.export.take().map(Export::close));
        }
        for done in self.writers.extract_if(.., |writer| writer.is_finished()).filter_map(|writer| writer.join().ok()) {
            session.stage.tell(done.map_or_else(|cause| cause.to_string(), |path| format!("Saved {}", path.display())));
        }
        Ok(())
    }

    /// Waits for them all.
    pub(crate) fn finish(self, renderer: &mut Renderer) -> Result<(), AppError> {
        let exported = self.export.map(|export| export.complete(renderer, || false));
        let written = self.writers.into_iter().filter_map(|writer| writer.join().ok()).chain(exported);
        Vec::from_iter(written).into_iter().try_for_each(|done| done.map(drop))
    }
}

fn next_path<G: Game>(session: &Session<G>, ending: &str) -> Result<PathBuf, AppError> {
    let name = format!("captures/{}.{ending}", session.timeline.header().game.name);
    let path = output::unused(&session.data.real(&name).map_err(|cause| cannot_write(name.as_ref(), cause))?);
    Ok(output::prepare([], [&*path]).map(|()| path)?)
}
