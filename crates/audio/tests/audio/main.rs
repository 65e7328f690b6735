//! The crate's behaviour, judged on the samples that it renders.

mod allocation;
#[cfg(all(feature = "output", target_os = "linux"))]
mod device;
mod effects;
mod files;
mod music;
mod signal;
mod stage;
mod synth;
mod timing;
