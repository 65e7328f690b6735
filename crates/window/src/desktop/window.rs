#![expect(unsafe_code, reason = "creating a GL context")]

use std::{error::Error, num::NonZeroU32, rc::Rc};

use glow::HasContext;
use glutin::{
    config::{Config, ConfigTemplateBuilder},
    context::PossiblyCurrentContext,
    display::GetGlDisplay,
    prelude::*,
    surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface},
};
use glutin_winit::{DisplayBuilder, GlWindow};
use metagine_core::uvec2;
use winit::{
    dpi::PhysicalSize, event_loop::ActiveEventLoop, raw_window_handle::HasWindowHandle, window::WindowAttributes,
};

use super::context;
use crate::{Api, WindowError, WindowOptions};

type Picker = fn(Box<dyn Iterator<Item = Config> + '_>) -> Config;
type Built = (Option<winit::window::Window>, Config);

/// A window whose GL context is current.
pub struct Window {
    gl: Rc<glow::Context>,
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
        let handle = native.window_handle().map_err(WindowError::no_gl)?.as_raw();
        // Look files work on sRGB values, so the surface must not convert them again.
        let attributes = native.build_surface_attributes(SurfaceAttributesBuilder::new().with_srgb(Some(false)));
        let attributes = attributes.map_err(WindowError::no_gl)?;
        // SAFETY: the surface is kept with its window, and dropped first.
        let surface = unsafe { config.display().create_window_surface(&config, &attributes) };
        let surface = surface.map_err(WindowError::no_gl)?;
        let context =
            context::create(&config, Some(handle), apis)?.make_current(&surface).map_err(WindowError::no_gl)?;
        if let Err(cause) = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN)) {
            log::debug!("no vsync: {cause}");
        }
        Ok(Self { gl: context::functions(&config.display()).into(), surface, context, native })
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

    pub(crate) fn present(&self) -> Result<(), WindowError> {
        self.native.pre_present_notify();
        self.surface.swap_buffers(&self.context).map_err(|cause| WindowError::Lost(cause.to_string()))
    }

    fn is_software(&self) -> bool {
        // SAFETY: the context is current, and every version has this string.
        let renderer = unsafe { self.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|name| renderer.contains(name))
    }
}
