//! The developer tools, on F1.

#![expect(clippy::disallowed_types, reason = "they time the stages of a frame")]

mod panels;

use std::{ops::ControlFlow, path::PathBuf, time::Instant};

use metagine_core::{Control, Event, Key, Mouse};
use metagine_host::{Host, Speakers};
use metagine_render::Renderer;
use metagine_sim::Game;
use metagine_window::Window;

use crate::{error::AppError, launch::Launch};

#[derive(Default)]
pub(crate) struct Tools {
    open: bool,
    context: egui::Context,
    painter: Option<Painter>,
    events: Vec<egui::Event>,
    pointer: egui::Pos2,
    controls: Controls,
}

/// What the panels show and set.
#[derive(Default)]
struct Controls {
    paused: bool,
    /// The ticks to run although it is paused.
    steps: u32,
    /// For how many ticks time stands still after each one that runs, and how many of those have passed.
    slowness: u32,
    waited: u32,
    /// The milliseconds of a tick, of filling the draw list, and of handing that to the driver.
    times: [f32; 3],
    draw_calls: u32,
    /// The folder on disk whose assets win, where a built-in look is saved.
    assets_folder: Option<PathBuf>,
}

struct Painter(egui_glow::Painter);

impl Drop for Painter {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// Does `work`, and moves a running mean towards the milliseconds that it took.
fn timed<T>(mean: &mut f32, work: impl FnOnce() -> T) -> T {
    let (start, result) = (Instant::now(), work());
    *mean += (start.elapsed().as_secs_f32() * 1000.0 - *mean) * 0.05;
    result
}

impl Tools {
    pub(crate) fn new(assets_folder: Option<PathBuf>) -> Self {
        Self { controls: Controls { assets_folder, ..Controls::default() }, ..Self::default() }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open
    }

    /// Whether every tick runs, so that pictures can be drawn between them.
    pub(crate) fn is_at_full_speed(&self) -> bool {
        !self.controls.paused && self.controls.slowness == 0
    }

    /// Drops its GL objects. A new painter needs the font again, which only a new egui context sends.
    pub(crate) fn lose_context(&mut self) {
        self.painter = None;
        self.context = egui::Context::default();
    }

    /// Whether the event is for the tools, and not for the game.
    pub(crate) fn takes(&mut self, event: Event) -> bool {
        let modifiers = egui::Modifiers::NONE;
        match event {
            _ if event == Event::key(Key::F1, true) => self.open ^= true,
            _ if !self.open => return false,
            Event::Pointer(at) => {
                self.pointer = egui::pos2(at.x, at.y) / self.context.pixels_per_point();
                self.events.push(egui::Event::PointerMoved(self.pointer));
                return false;
            }
            Event::Button { control: Control::Mouse(Mouse::Left), down: pressed, .. } => {
                let (pos, button) = (self.pointer, egui::PointerButton::Primary);
                self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers });
                return pressed && self.context.is_pointer_over_egui();
            }
            Event::Wheel(lines) => {
                let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
                self.events.push(egui::Event::MouseWheel {
                    unit,
                    delta: egui::vec2(0.0, lines),
                    source: egui::MouseWheelSource::Unknown,
                    phase,
                    modifiers,
                });
            }
            _ => return false,
        }
        true
    }

    pub(crate) fn tick<G: Game>(&mut self, host: &mut Host<G>, speakers: &mut dyn Speakers) -> ControlFlow<()> {
        let it = &mut self.controls;
        it.waited = if it.waited >= it.slowness { 0 } else { it.waited + 1 };
        let due = if it.paused { std::mem::take(&mut it.steps) > 0 } else { it.waited == 0 };
        if due {
            return timed(&mut it.times[0], || host.tick(speakers));
        }
        speakers.set_paused(it.paused);
        ControlFlow::Continue(())
    }

    /// Draws the host's frame, and the tools over it if they are open.
    pub(crate) fn draw<G: Game>(
        &mut self,
        window: &Window,
        launch: &mut Launch<G>,
        renderer: &mut Renderer,
        ticks: u32,
    ) -> Result<(), AppError> {
        let (size, it) = (window.size(), &mut self.controls);
        launch.host.presenter().list.notes = self.open.then(Vec::new);
        let list = timed(&mut it.times[1], || launch.host.frame());
        timed(&mut it.times[2], || renderer.draw(list, size, ticks))?;
        it.draw_calls = renderer.take_draw_calls();
        if !self.open {
            return Ok(());
        }
        let new = || egui_glow::Painter::new(window.own_gl().into(), "", None, false).map(Painter);
        let painter =
            self.painter.take().map_or_else(new, Ok).map_err(|cause| AppError::Game(cause.to_string().into()))?;
        let (Painter(painter), scale) = (self.painter.insert(painter), (size.y as f32 / 720.0).max(1.0));
        self.context.set_zoom_factor(scale);
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.x as f32, size.y as f32) / scale);
        let input = egui::RawInput {
            screen_rect: Some(screen),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| panels::show(ui.ctx(), it, launch));
        let shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
        painter.paint_and_update_textures(size.into(), output.pixels_per_point, &shapes, &mut output.textures_delta);
        Ok(())
    }
}
