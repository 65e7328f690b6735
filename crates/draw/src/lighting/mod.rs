//! Darkness with its lamps and their shadows, and god rays.

mod darkness;
mod rays;
mod shadows;

pub use self::{
    darkness::{DarknessPaint, LampPaint, SunPaint},
    rays::Light,
};
