//! A canvas with WebGL 2.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use winit::{event_loop::ActiveEventLoop, platform::web::WindowAttributesExtWebSys, window::WindowAttributes};

use crate::{Api, WindowError, WindowOptions};

/// The page's first canvas. The page's style decides its size.
pub struct Window {
    gl: Rc<glow::Context>,
    context: WebGl2RenderingContext,
    canvas: HtmlCanvasElement,
    pub(crate) native: winit::window::Window,
}

impl Window {
    pub(crate) fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, WindowError> {
        let missing = || WindowError::NoDisplay("the page has no canvas".into());
        let document = web_sys::window().and_then(|page| page.document()).ok_or_else(missing)?;
        let canvas: HtmlCanvasElement =
            document.query_selector("canvas").ok().flatten().ok_or_else(missing)?.unchecked_into();
        document.set_title(&options.title);
        let attributes = WebGlContextAttributes::new();
        attributes.set_alpha(false);
        attributes.set_antialias(false);
        attributes.set_depth(false);
        let context = canvas.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        let context: WebGl2RenderingContext =
            context.ok_or(WindowError::no_gl("this browser has no WebGL 2"))?.unchecked_into();
        let native = events
            .create_window(WindowAttributes::default().with_canvas(Some(canvas.clone())))
            .map_err(WindowError::no_gl)?;
        Ok(Self { gl: glow::Context::from_webgl2_context(context.clone()).into(), context, canvas, native })
    }

    /// The functions of its GL context.
    pub fn gl(&self) -> Rc<glow::Context> {
        self.gl.clone()
    }

    pub(crate) fn fit_surface(&self) {
        self.canvas.set_width(self.size().x);
        self.canvas.set_height(self.size().y);
    }

    pub(crate) fn present(&self) -> Result<(), WindowError> {
        if self.context.is_context_lost() { Err(WindowError::Lost("reload the page".into())) } else { Ok(()) }
    }
}

/// A browser has no context without a canvas.
pub enum Headless {}

impl Headless {
    /// # Errors
    /// Always.
    pub fn new(_: &[Api]) -> Result<Self, WindowError> {
        Err(WindowError::no_gl("a browser draws only on its canvas"))
    }

    /// The functions of its GL context.
    pub fn gl(&self) -> Rc<glow::Context> {
        match *self {}
    }
}
