//! What a panic leaves behind.

use std::io::Write;

use metagine_sim::Game;

use crate::{output, session::Session};

impl<G: Game> Drop for Session<G> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            return;
        }
        self.chore.wait();
        self.records.iter_mut().for_each(|records| records.flush());
        if self.args.replay.is_some() {
            return;
        }
        let replay = self.timeline.unfinished_replay();
        if self.is_in_game() {
            self.record_path().iter().for_each(|path| _ = output::save_replay(path, &replay));
        }
        let name = "crashes/crash.replay";
        let path = output::unused(&self.data.real(name).unwrap_or_else(|_| std::env::temp_dir().join(name)));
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
