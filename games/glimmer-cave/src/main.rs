//! Glimmer Cave: a short platformer about finding the way back to daylight.

mod bat;
mod cave;
mod explorer;
mod level;
mod screens;
#[cfg(test)]
mod tests;
mod tuning;

use metagine::prelude::*;

fn main() -> ExitCode {
    app!().title("Glimmer Cave").look("cave").cabinet(screens::theme()).run::<cave::Cave>()
}
