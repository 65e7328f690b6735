//! Starts Able in Space.

use able_in_space::{AbleInSpace, theme};
use metagine::prelude::*;

fn main() -> ExitCode {
    app!().title("Able in Space").look("smooth").cabinet(theme()).run::<AbleInSpace>()
}
