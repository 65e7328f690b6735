//! What a [`Handler`] is asked to do, and winit's loop around it.

use std::ops::ControlFlow;

use metagine_core::{Cursor, Event, vec2};
use winit::{
    application::ApplicationHandler,
    error::EventLoopError,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{self, ActiveEventLoop, EventLoop},
    window::WindowId,
};

use crate::{
    Window, WindowError, WindowOptions,
    running::{End, Running},
};

/// What runs in a window.
pub trait Handler {
    /// Why it failed.
    type Error: From<WindowError> + std::fmt::Display;

    /// Takes an event, in which the pointer is in the window's real pixels. `Break` closes the window.
    fn event(&mut self, window: &Window, event: Event) -> ControlFlow<()>;

    /// Advances by one tick. `Break` closes the window.
    fn tick(&mut self) -> ControlFlow<()>;

    /// Draws the state as it was `lag` ticks before the latest tick, as in a [`Step`](crate::Step), to the default
    /// framebuffer. The window's size is never zero here.
    ///
    /// # Errors
    /// An error closes the window, unless the GL context turns out to be lost.
    fn draw(&mut self, window: &Window, lag: Option<f32>) -> Result<(), Self::Error>;

    /// Drops every GL object, because the context is lost. The old context is still current.
    ///
    /// Until [`restore_context`](Self::restore_context) succeeds, the loop runs as it does for a hidden window.
    fn lose_context(&mut self);

    /// Makes its GL objects again, in the new context that [`Window::gl`] now gives.
    ///
    /// # Errors
    /// An error closes the window, unless the new context is lost too. Then [`lose_context`](Self::lose_context) is
    /// called again.
    fn restore_context(&mut self, window: &Window) -> Result<(), Self::Error>;

    /// What is to become of the system's mouse cursor.
    fn cursor(&self) -> Cursor {
        Cursor::Shown
    }

    /// How hard the gamepad of that number is to rumble, from 0 to 1.
    fn rumble(&self, _pad: usize) -> f32 {
        0.0
    }

    /// Ends the run, while the GL context is still current. That context may be a lost one.
    ///
    /// # Errors
    /// [`run`] returns the error.
    fn close(self, window: &Window) -> Result<(), Self::Error>;
}

/// Opens a window, and runs the handler that `start` makes until either of them ends it. In a browser it returns at
/// once, and later errors are logged.
///
/// # Errors
/// When there is no display or no GL, or the handler fails.
pub fn run<H: Handler + 'static>(
    options: WindowOptions,
    start: impl FnOnce(&Window) -> Result<H, H::Error> + 'static,
) -> Result<(), H::Error> {
    let driver = Driver { options, start: Some(start), running: None, result: Ok(()) };
    #[cfg(target_family = "wasm")]
    return Ok(winit::platform::web::EventLoopExtWebSys::spawn_app(create()?, driver));
    #[cfg(not(target_family = "wasm"))]
    {
        let mut driver = driver;
        let ended = create()?.run_app(&mut driver);
        driver.result.and(ended.map_err(|cause| WindowError::Lost(reason(&cause)).into()))
    }
}

pub(crate) fn create() -> Result<EventLoop<()>, WindowError> {
    EventLoop::new().map_err(|cause| WindowError::NoDisplay(reason(&cause)))
}

fn reason(cause: &EventLoopError) -> String {
    // winit starts the text with the place in its own source.
    let text = cause.to_string();
    text.split_once(": ").map_or(&*text, |(_, cause)| cause).trim_end_matches('.').into()
}

struct Driver<H: Handler, F> {
    options: WindowOptions,
    start: Option<F>,
    running: Option<Running<H>>,
    result: Result<(), H::Error>,
}

impl<H: Handler, F> Driver<H, F> {
    /// Lets the running handler act, and ends the loop if it closes or fails.
    fn drive(&mut self, events: &ActiveEventLoop, act: impl FnOnce(&mut Running<H>) -> Result<(), End<H::Error>>) {
        let Some(running) = self.running.as_mut().filter(|_| !events.exiting()) else { return };
        let Err(end) = act(running) else { return };
        if let End::Failed(cause) = end {
            self.result = Err(cause);
        }
        events.exit();
    }
}

impl<H: Handler, F: FnOnce(&Window) -> Result<H, H::Error>> ApplicationHandler for Driver<H, F> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some(start) = self.start.take() else { return };
        self.result = Window::open(events, &self.options).map_err(H::Error::from).and_then(|window| {
            let handler = start(&window)?;
            self.running = Some(Running::new(handler, window, self.options.tick_when_hidden));
            Ok(())
        });
        if self.result.is_err() {
            events.exit();
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.drive(events, |running| running.window_event(event));
    }

    fn device_event(&mut self, events: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.drive(events, |running| running.mouse_motion(vec2(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.drive(events, |running| {
            let wake = running.before_sleep()?;
            events.set_control_flow(event_loop::ControlFlow::WaitUntil(wake));
            Ok(())
        });
    }

    /// It is the last that a page hears before it is closed.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            running.suspend();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(running) = self.running.take() {
            let closed = running.close();
            self.result = std::mem::replace(&mut self.result, Ok(())).and(closed);
        }
        if let (Err(cause), true) = (&self.result, cfg!(target_family = "wasm")) {
            log::error!("{cause}");
        }
    }
}
