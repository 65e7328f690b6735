//! What a panic leaves behind.

use std::io::Write;

use metagine_sim::Game;

use crate::{output, session::Session};

impl<G: Game> Drop for Session<G> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return;
        }
        self.records.iter_mut().for_each(|records| records.flush());
        if self.args.replay.is_some() {
            return;
        }
        let (path, replay) =
            (output::unused(&self.data.path("crashes/crash.replay")), self.timeline.unfinished_replay());
        let program = std::env::args_os().next().unwrap_or_default();
        let assets = self.args.assets.as_ref().map(|folder| format!(" --assets {folder:?}")).unwrap_or_default();
        let _ = match output::save_replay(&path, &replay) {
            Ok(()) => {
                writeln!(std::io::stderr(), "To see this happen again, run:\n  {program:?}{assets} --replay {path:?}")
            }
            Err(cause) => writeln!(std::io::stderr(), "error: {cause}"),
        };
    }
}
