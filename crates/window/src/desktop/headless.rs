#![cfg_attr(not(target_os = "macos"), expect(unsafe_code, reason = "creating a GL context"))]

use std::{
    any::Any,
    cell::RefCell,
    rc::{Rc, Weak},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{Api, WindowError};

/// A GL context that shows nothing, current on the thread that made it. Where there is EGL, it needs no display.
///
/// Drop whatever uses the context before this. While one thread has any, another that asks for one waits.
pub struct Headless {
    gl: Rc<glow::Context>,
    _context: Box<dyn Any>,
    _turn: Turn,
}

type Turn = Rc<MutexGuard<'static, ()>>;

/// Waits until no other thread has a context. Mesa's software driver can crash when tests on several threads each make,
/// use and destroy their own.
fn take_turn() -> Turn {
    static FLOOR: Mutex<()> = Mutex::new(());
    thread_local!(static HELD: RefCell<Weak<MutexGuard<'static, ()>>> = const { RefCell::new(Weak::new()) });
    HELD.with_borrow_mut(|held| {
        let turn = held.upgrade().unwrap_or_else(|| FLOOR.lock().unwrap_or_else(PoisonError::into_inner).into());
        *held = Rc::downgrade(&turn);
        turn
    })
}

impl Headless {
    /// A context of the first of `apis` that a driver gives.
    ///
    /// # Errors
    /// When none does.
    pub fn new(apis: &[Api]) -> Result<Self, WindowError> {
        #[cfg(target_os = "macos")]
        return Self::in_hidden_window(apis);
        #[cfg(windows)]
        return Self::on_egl_device(apis).or_else(|_| Self::in_hidden_window(apis));
        #[cfg(not(any(windows, target_os = "macos")))]
        Self::on_egl_device(apis)
    }

    /// Its functions.
    pub fn gl(&self) -> Rc<glow::Context> {
        self.gl.clone()
    }

    #[cfg(not(target_os = "macos"))]
    fn on_egl_device(apis: &[Api]) -> Result<Self, WindowError> {
        use glutin::{
            api::egl,
            config::{ConfigSurfaceTypes, ConfigTemplateBuilder},
            context::NotCurrentContext,
            display::Display,
            prelude::*,
        };

        use crate::platform::context;

        let turn = take_turn();
        let open = |device: egl::device::Device| {
            // SAFETY: no native display is passed.
            let display = unsafe { egl::display::Display::with_device(&device, None) }.map_err(WindowError::no_gl)?;
            let display = Display::Egl(display);
            let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty());
            // SAFETY: the template names no native window.
            let configs = unsafe { display.find_configs(template.with_depth_size(0).with_stencil_size(0).build()) };
            let config = configs.map_err(WindowError::no_gl)?.next().ok_or(WindowError::no_gl("no configuration"))?;
            let NotCurrentContext::Egl(context) = context::create(&config, None, apis)? else {
                return Err(WindowError::no_gl("EGL gave a context of another kind"));
            };
            let context = context.make_current_surfaceless().map_err(WindowError::no_gl)?;
            Ok(Self { gl: context::functions(&display).into(), _context: Box::new(context), _turn: turn.clone() })
        };
        let mut devices = egl::device::Device::query_devices().map_err(WindowError::no_gl)?;
        let first = open(devices.next().ok_or(WindowError::no_gl("EGL lists no device"))?);
        first.or_else(|failure| devices.find_map(|device| open(device).ok()).ok_or(failure))
    }

    #[cfg(any(windows, target_os = "macos"))]
    fn in_hidden_window(apis: &[Api]) -> Result<Self, WindowError> {
        let events = crate::event_loop::create()?;
        let window = crate::Window::hidden(Default::default(), apis, |builder, template, pick| {
            builder.build(&events, template, pick)
        })?;
        Ok(Self { gl: window.gl(), _context: Box::new((window, events)), _turn: take_turn() })
    }
}
