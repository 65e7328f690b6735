//! What windowed and headless GL contexts share.

#![expect(unsafe_code, reason = "creating a GL context")]

use glutin::{
    config::Config,
    context::{ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, Robustness, Version},
    display::{Display, GetGlDisplay},
    prelude::*,
};
use winit::raw_window_handle::RawWindowHandle;

use crate::{Api, WindowError};

/// A context of the first of `apis` that the driver gives.
pub(crate) fn create(
    config: &Config,
    window: Option<RawWindowHandle>,
    apis: &[Api],
) -> Result<NotCurrentContext, WindowError> {
    let mut failure = WindowError::no_gl("none was asked for");
    // Only a robust context is told of a reset. Only a window can recover from one, and not every driver has them.
    let robustness: &[_] = match window {
        Some(_) => &[Robustness::RobustLoseContextOnReset, Robustness::NotRobust],
        None => &[Robustness::NotRobust],
    };
    for api in apis {
        for &robustness in robustness {
            let attributes = ContextAttributesBuilder::new().with_robustness(robustness);
            let attributes = match api {
                Api::Gl => attributes
                    .with_profile(GlProfile::Core)
                    .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3)))),
                Api::Gles => attributes.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
            };
            // SAFETY: the caller keeps the window alive for longer than the context.
            match unsafe { config.display().create_context(config, &attributes.build(window)) } {
                Ok(context) => return Ok(context),
                Err(cause) => failure = WindowError::no_gl(cause),
            }
        }
    }
    Err(failure)
}

/// The functions of the context that is current on this thread.
pub(crate) fn functions(display: &Display) -> glow::Context {
    // SAFETY: the addresses come from the display whose context the caller has just made current.
    unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) }
}
