//! Contexts through glutin.

mod context;
mod headless;
mod reset;
mod window;

pub use headless::Headless;
pub use window::Window;
