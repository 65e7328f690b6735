//! The programs as people run them.

mod browser;
mod command;
mod desktop;
mod headless;
mod masks;
mod picture;
mod programs;
mod reload;
mod replays;
mod shipping;
mod sound;
mod window;
