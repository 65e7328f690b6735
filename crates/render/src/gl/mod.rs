//! The GL objects that the passes use, each freed when dropped. All of the crate's `unsafe` is in here.
//!
//! Every call rests on one promise, made to [`Renderer::new`](crate::Renderer::new): the context is current on
//! this thread. The `Rc` keeps the objects from leaving the thread.

#![expect(unsafe_code, reason = "calling GL")]

mod batch;
mod device;
mod driver;
mod program;
mod target;
mod texture;

pub(crate) use batch::Batch;
pub(crate) use device::{Blend, Device};
pub(crate) use driver::Driver;
pub(crate) use program::{Glsl, Program, glsl};
pub(crate) use target::Target;
pub(crate) use texture::{Filter, Texel, Texture};

type Gl = std::rc::Rc<glow::Context>;
