//! Contexts through glutin.

mod context;
mod headless;
mod window;

pub use headless::Headless;
pub use window::Window;
