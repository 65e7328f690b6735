//! A canvas with WebGL 2.

use std::{cell::Cell, rc::Rc};

use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes};
use winit::{event_loop::ActiveEventLoop, platform::web::WindowAttributesExtWebSys, window::WindowAttributes};

use crate::{Api, Vsync, WindowError, WindowOptions};

/// The page's first canvas. The page's style decides its size.
pub struct Window {
    gl: Rc<glow::Context>,
    context: WebGl2RenderingContext,
    canvas: HtmlCanvasElement,
    /// Whether the context has been lost since `gl` was made. The browser may have restored it already.
    was_lost: Rc<Cell<bool>>,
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
        let was_lost = watch_for_loss(&canvas);
        Ok(Self { gl: glow::Context::from_webgl2_context(context.clone()).into(), context, canvas, was_lost, native })
    }

    /// The functions of its GL context.
    pub fn gl(&self) -> Rc<glow::Context> {
        self.gl.clone()
    }

    pub(crate) fn fit_surface(&self) {
        self.canvas.set_width(self.size().x);
        self.canvas.set_height(self.size().y);
    }

    pub(crate) fn vsync(&self) -> Vsync {
        Vsync::Callback
    }

    /// The browser decides when frames begin, so there is nothing to measure.
    pub(crate) fn finish_drawing(&self) {}

    /// The browser shows the canvas when the callback returns.
    pub(crate) fn present(&self) -> Result<(), WindowError> {
        Ok(())
    }

    pub(crate) fn is_context_lost(&self) -> bool {
        // The event comes a little after the loss.
        self.was_lost.get() || self.context.is_context_lost()
    }

    /// Takes up the context again, once the browser has restored it.
    pub(crate) fn renew_context(&mut self) -> Result<(), WindowError> {
        if self.context.is_context_lost() {
            return Err(WindowError::no_gl("the browser has not restored the context"));
        }
        self.was_lost.set(false);
        // Deleting the old objects is an error if the browser had already restored the context.
        while self.context.get_error() != WebGl2RenderingContext::NO_ERROR {}
        // Extensions must be enabled again, and glow's tables of objects are stale.
        self.gl = glow::Context::from_webgl2_context(self.context.clone()).into();
        Ok(())
    }
}

/// A flag that is set whenever the canvas loses its context.
fn watch_for_loss(canvas: &HtmlCanvasElement) -> Rc<Cell<bool>> {
    let was_lost = Rc::new(Cell::new(false));
    let flag = was_lost.clone();
    let listener = Closure::<dyn Fn(web_sys::Event)>::new(move |event: web_sys::Event| {
        // Otherwise the browser never restores the context.
        event.prevent_default();
        flag.set(true);
    });
    _ = canvas.add_event_listener_with_callback("webglcontextlost", listener.into_js_value().unchecked_ref());
    was_lost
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
