//! The replays of a session: the one that it plays, those that it records, and what it keeps of a game under way.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use metagine_content::Assets;
use metagine_core::AssetError;
use metagine_shell::Entry;
use metagine_sim::{Game, Header, Label, Replay, Timeline};

use crate::{output, platform, session::Session};

impl<G: Game> Session<G> {
    /// Where `--record` puts the present run. Each after the first gets a file of its own.
    pub(crate) fn record_path(&mut self) -> Option<PathBuf> {
        let (asked, is_first) = (self.args.record.as_ref()?, !std::mem::replace(&mut self.recorded, true));
        Some(self.recording.get_or_insert_with(|| if is_first { asked.clone() } else { output::unused(asked) }).clone())
    }

    /// Writes a run that has ended for `--record`.
    pub(crate) fn record(&mut self, replay: &Replay) {
        self.chore.wait();
        let written = self.record_path().map_or(Ok(()), |path| output::save_replay(&path, replay));
        self.recording = None;
        self.go_on_after(written);
    }

    /// The mode of a run, and its line in that mode's table if it has a place there.
    pub(crate) fn entry(&self, header: &Header) -> Option<(&'static str, Entry)> {
        let (shell, (mode, difficulty, players)) = (self.shell.as_ref()?, header.start.choices::<G>().ok()?);
        shell.scores.place(mode, header.score)?;
        let (initials, difficulty) = (shell.settings.initials.clone(), difficulty.into());
        Some((mode, Entry { initials, score: header.score, difficulty, players, id: self.game_id }))
    }

    /// Keeps the game as far as it has come, in case the program is killed, its display is lost or its page is closed.
    pub(crate) fn checkpoint(&mut self) {
        let ticks = self.timeline.run().ticks();
        if self.args.headless || !self.is_in_game() || std::mem::replace(&mut self.checkpointed, ticks) == ticks {
            return;
        }
        // A pipe can be written only once.
        let (replay, path) = (self.timeline.replay(), self.record_path().filter(|it| it.is_file() || !it.exists()));
        let entry = self.entry(&replay.header);
        let keep =
            self.records.as_ref().zip(entry).map(|(records, (mode, entry))| records.board.unfinished(mode, entry));
        // What fails here is tried again, and reported, when the game ends.
        self.chore.start(move || {
            path.iter().for_each(|path| _ = output::save_replay(path, &replay));
            keep.into_iter().for_each(|keep| keep(&replay));
        });
    }
}

/// The replay of `--replay`.
pub(crate) fn open<G: Game>(
    path: &Path,
    game: &Label,
    assets: Arc<Assets>,
    history: bool,
) -> Result<Timeline<G>, AssetError> {
    let failed = |cause: &dyn std::fmt::Display| AssetError::new(path.display(), cause);
    let bytes = platform::read(path, Replay::MOST_BYTES).map_err(|cause| failed(&cause))?;
    let replay = Replay::from_bytes(&bytes).map_err(|cause| failed(&cause))?;
    if let Some(warning) = other_rules(&replay.header, game, &assets) {
        log::warn!("{}", failed(&warning));
    }
    Timeline::open(assets, &game.name, replay, history).map_err(|cause| failed(&cause))
}

/// What to say of a replay of this game that was made under other rules.
pub(crate) fn other_rules(header: &Header, game: &Label, assets: &Assets) -> Option<String> {
    let other = match &header.game {
        Label { name, .. } if *name != game.name => return None,
        Label { version, .. } if *version != game.version => format!("version {version} of the game"),
        _ if header.assets != assets.play_hash() => "other assets".into(),
        _ => return None,
    };
    Some(format!("this replay was made with {other}, and may not play as it did; its score was {}", header.score))
}
