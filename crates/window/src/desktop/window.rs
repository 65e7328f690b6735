#![expect(unsafe_code, reason = "creating a GL context")]

use std::{error::Error, num::NonZeroU32, rc::Rc};

use glow::HasContext;
use glutin::{
    config::{Config, ConfigTemplateBuilder, GetGlConfig},
    context::PossiblyCurrentContext,
    display::GetGlDisplay,
    error::ErrorKind,
    prelude::*,
    surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface},
};
use glutin_winit::{DisplayBuilder, GlWindow};
use metagine_core::uvec2;
use winit::{
    dpi::PhysicalSize,
    event_loop::ActiveEventLoop,
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::WindowAttributes,
};

use super::{context, reset::ResetWatch};
use crate::{Api, Vsync, WindowError, WindowOptions};

type Picker = fn(Box<dyn Iterator<Item = Config> + '_>) -> Config;
type Built = (Option<winit::window::Window>, Config);

/// A window whose GL context is current.
pub struct Window {
    gl: Rc<glow::Context>,
    reset: ResetWatch,
    // Dropped in this order: the surface and context refer to the window.
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub(crate) native: winit::window::Window,
}

impl Window {
    pub(crate) fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.map_or(uvec2(1280, 720), |it| uvec2(it.size().width, it.size().height) * 9 / 10);
        let multiple = (room / options.scene).min_element().max(1);
        let size = |multiple| PhysicalSize::<u32>::from(options.size.unwrap_or(options.scene * multiple).to_array());
        let attributes = WindowAttributes::default().with_title(&options.title).with_inner_size(size(multiple));
        let window =
            Self::hidden(attributes, Api::ALL, |builder, template, pick| builder.build(events, template, pick))?;
        if window.is_software() {
            let _ = window.native.request_inner_size(size(multiple.min(2)));
        }
        window.native.set_visible(true);
        window.set_fullscreen(options.fullscreen);
        window.fit_surface();
        Ok(window)
    }

    /// A window that is not shown yet. `build` is [`DisplayBuilder::build`] on either kind of event loop.
    pub(crate) fn hidden(
        attributes: WindowAttributes,
        apis: &[Api],
        build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder, Picker) -> Result<Built, Box<dyn Error>>,
    ) -> Result<Self, WindowError> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
        // The last pass covers every pixel once, so samples and depth would only cost time.
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            let cost = |it: &Config| (!it.hardware_accelerated(), it.num_samples(), it.alpha_size(), it.depth_size());
            configs.min_by_key(cost).expect("the graphics driver offers no OpenGL configuration for a window")
        };
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes.with_visible(false)));
        let (native, config) = build(builder, template, plainest).map_err(WindowError::no_gl)?;
        let native = native.ok_or(WindowError::no_gl("no window was made"))?;
        // Look files work on sRGB values, so the surface must not convert them again.
        let attributes = native.build_surface_attributes(SurfaceAttributesBuilder::new().with_srgb(Some(false)));
        let attributes = attributes.map_err(WindowError::no_gl)?;
        // SAFETY: the surface is kept with its window, and dropped first.
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) };
        let surface = surface.map_err(WindowError::no_gl)?;
        let context = make_current_context(&config, &native, &surface, apis)?;
        let gl = context::functions(&config.display());
        let reset = ResetWatch::new(&config.display(), &gl);
        Ok(Self { gl: gl.into(), reset, surface, context, native })
    }

    /// The functions of its GL context.
    pub fn gl(&self) -> Rc<glow::Context> {
        self.gl.clone()
    }

    /// The same functions loaded again, for a library that wants to own them.
    pub fn own_gl(&self) -> glow::Context {
        context::functions(&self.context.display())
    }

    pub(crate) fn fit_surface(&self) {
        self.native.resize_surface(&self.surface, &self.context);
    }

    pub(crate) fn vsync(&self) -> Vsync {
        vsync_of(&self.native)
    }

    /// Waits for the GPU where the pacer needs to know how long a frame really takes.
    pub(crate) fn finish_drawing(&self) {
        if self.vsync() == Vsync::Blocking {
            // SAFETY: the context is current.
            unsafe { self.gl.finish() };
        }
    }

    /// Shows what was drawn. With blocking vsync, it returns at the refresh that does so.
    pub(crate) fn present(&self) -> Result<(), WindowError> {
        self.native.pre_present_notify();
        if let Err(cause) = self.surface.swap_buffers(&self.context) {
            if cause.error_kind() == ErrorKind::ContextLost {
                self.reset.note_reset();
            }
            return Err(WindowError::Lost(cause.to_string()));
        }
        if self.vsync() == Vsync::Blocking {
            // Most drivers only queue a swap, and would let frames pile up behind it. Drawing to the next buffer cannot
            // finish until the swap has freed it.
            self.clear();
            self.finish_drawing();
        }
        Ok(())
    }

    pub(crate) fn is_context_lost(&self) -> bool {
        self.reset.was_reset()
    }

    /// Replaces a lost context. A reset spoils only the contents of the surface, so that is kept.
    pub(crate) fn renew_context(&mut self) -> Result<(), WindowError> {
        self.context = make_current_context(&self.context.config(), &self.native, &self.surface, Api::ALL)?;
        self.gl = self.own_gl().into();
        self.reset = ResetWatch::new(&self.context.display(), &self.gl);
        self.fit_surface();
        // On Wayland, the callback that a failed swap asked for comes only after a swap that works.
        self.clear();
        self.present()
    }

    fn clear(&self) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    fn is_software(&self) -> bool {
        // SAFETY: the context is current, and every version has this string.
        let renderer = unsafe { self.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|name| renderer.contains(name))
    }
}

fn vsync_of(native: &winit::window::Window) -> Vsync {
    match native.window_handle().map(|handle| handle.as_raw()) {
        Ok(RawWindowHandle::Wayland(_)) => Vsync::Callback,
        _ => Vsync::Blocking,
    }
}

fn make_current_context(
    config: &Config,
    native: &winit::window::Window,
    surface: &Surface<WindowSurface>,
    apis: &[Api],
) -> Result<PossiblyCurrentContext, WindowError> {
    let handle = native.window_handle().map_err(WindowError::no_gl)?.as_raw();
    let context = context::create(config, Some(handle), apis)?.make_current(surface).map_err(WindowError::no_gl)?;
    let interval = match vsync_of(native) {
        Vsync::Blocking => SwapInterval::Wait(NonZeroU32::MIN),
        // The callback has done the waiting, and a swap that waited too would hang while the window is hidden.
        Vsync::Callback => SwapInterval::DontWait,
    };
    if let Err(cause) = surface.set_swap_interval(&context, interval) {
        log::debug!("no vsync: {cause}");
    }
    Ok(context)
}
