//! A host, with made-up events, a made-up clock and a made-up disk.

mod disk;
mod formats;
mod game;
mod input;
mod menus;
mod play;
mod rig;
mod saves;
mod seats;
mod suspend;
