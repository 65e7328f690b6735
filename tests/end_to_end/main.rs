//! The programs as people run them.

mod desktop;
mod headless;
mod masks;
mod programs;
mod sound;
mod window;
