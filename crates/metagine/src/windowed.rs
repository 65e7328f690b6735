//! A run in a window, in real time.

use std::ops::ControlFlow;

use metagine_core::{Key, UVec2};
use metagine_render::Renderer;
use metagine_sim::Game;
use metagine_window::{Event, Host, Latch, Window, WindowOptions};

use crate::{error::AppError, session::Session};

pub(crate) fn run<G: Game>(title: &str, mut session: Session<G>) -> Result<(), AppError> {
    let args = &session.args;
    let (size, fullscreen, tick_when_hidden) = (args.size, args.fullscreen, !args.is_for_a_player());
    let options = WindowOptions { title: title.into(), scene: G::SIZE, size, fullscreen, tick_when_hidden };
    metagine_window::run(&options, |window| {
        let mut renderer = Renderer::new(window.gl())?;
        renderer.set_assets(session.assets())?;
        session.open_speaker();
        let (game_keys, shell_keys) = Default::default();
        Ok(Windowed { session, renderer, game_keys, shell_keys, size: G::SIZE, undrawn: 0, failure: None })
    })
}

struct Windowed<G> {
    session: Session<G>,
    renderer: Renderer,
    game_keys: Latch,
    shell_keys: Latch,
    /// The size of the last frame.
    size: UVec2,
    /// The ticks since the last frame.
    undrawn: u32,
    failure: Option<AppError>,
}

impl<G: Game> Host for Windowed<G> {
    type Error = AppError;

    fn event(&mut self, window: &Window, event: Event) -> ControlFlow<()> {
        match event {
            Event::Key { key: Key::F3, down: true } => self.session.debug ^= true,
            Event::Key { key: Key::F11, down: true } => window.set_fullscreen(!window.is_fullscreen()),
            Event::Key { key: Key::Escape, down: true } if self.session.shell.is_none() => {
                return ControlFlow::Break(());
            }
            Event::Key { key, down } => {
                self.game_keys.key(self.session.run.actions(), key, down);
                if let Some(shell) = &self.session.shell {
                    self.shell_keys.key(shell.actions(), key, down);
                }
            }
            Event::Focus(false) => {
                self.game_keys.release_all();
                self.shell_keys.release_all();
                self.session.pause();
            }
            Event::Focus(true) => {}
            Event::Idle(idle) => self.session.set_idle(idle),
        }
        ControlFlow::Continue(())
    }

    fn tick(&mut self) -> ControlFlow<()> {
        self.undrawn = self.undrawn.saturating_add(1);
        self.session.tick(self.game_keys.tick(), self.shell_keys.tick()).unwrap_or_else(|failure| {
            self.failure = Some(failure);
            ControlFlow::Break(())
        })
    }

    fn draw(&mut self, window: &Window) -> Result<(), AppError> {
        self.size = window.size();
        if self.session.reload() {
            self.renderer.set_assets(self.session.assets())?;
            self.session.failures = self.renderer.failures().into();
        }
        Ok(self.renderer.draw(self.session.frame(), self.size, std::mem::take(&mut self.undrawn))?)
    }

    fn close(mut self, _: &Window) -> Result<(), AppError> {
        let finished = self.session.finish(Some(&mut self.renderer), self.size);
        self.failure.map_or(finished, Err)
    }
}
