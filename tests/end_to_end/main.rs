//! The programs as people run them.

mod command;
mod desktop;
mod headless;
mod masks;
mod programs;
mod reload;
mod replays;
mod sound;
mod window;
