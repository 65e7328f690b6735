//! The player's best score in each mode, in `scores.ron` in the data folder.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use metagine_core::AssetFile;
use metagine_sim::Result;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const FILE: &str = "scores.ron";

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    best: BTreeMap<String, u64>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// Trouble with the file is logged and never ends the game. The default keeps scores in memory only.
#[derive(Default)]
pub(crate) struct Scores {
    folder: Option<PathBuf>,
    best: BTreeMap<String, u64>,
}

impl Scores {
    pub(crate) fn open(game: &str, folder: Option<&Path>) -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", game)?.data_dir().to_owned());
        let mut scores = Self { folder: folder.map(Path::to_owned).or_else(usual), best: BTreeMap::new() };
        match &scores.folder {
            Some(folder) if folder.join(FILE).exists() => scores.sync(),
            Some(_) => {}
            None => log::warn!("scores are not kept, because there is no home folder; --data-dir names another"),
        }
        scores
    }

    pub(crate) fn best(&self, mode: &str) -> u64 {
        self.best.get(mode).copied().unwrap_or(0)
    }

    pub(crate) fn keep(&mut self, mode: &str, score: u64) {
        if score > self.best(mode) {
            self.best.insert(mode.into(), score);
            self.sync();
        }
    }

    fn sync(&mut self) {
        let Some(folder) = &self.folder else { return };
        if let Err(cause) = merge(folder, &mut self.best) {
            log::warn!("scores are not kept in {}: {cause}", folder.join(FILE).display());
        }
    }
}

/// Gives both `best` and the file the higher of each score, under a lock so that two running copies lose none.
fn merge(folder: &Path, best: &mut BTreeMap<String, u64>) -> Result<()> {
    let lock = fs::create_dir_all(folder).and_then(|()| fs::File::create(folder.join("scores.lock")));
    let lock = lock.and_then(|lock| lock.lock().map(|()| lock));
    let path = folder.join(FILE);
    let stored = if path.exists() { read(&path)? } else { BTreeMap::new() };
    for (mode, &score) in &stored {
        best.insert(mode.clone(), best.get(mode).map_or(score, |&ours| ours.max(score)));
    }
    if *best != stored {
        let _lock = lock?;
        let text = ron::ser::to_string_pretty(&Stored { version: VERSION, best: best.clone() }, Default::default())?;
        let mut file = AtomicWriteFile::open(&path)?;
        file.write_all(text.as_bytes())?;
        file.commit()?;
    }
    Ok(())
}

/// The scores in the file. A damaged one is set aside; one that is unreadable or newer is an error.
fn read(path: &Path) -> Result<BTreeMap<String, u64>> {
    let file = AssetFile::on_disk(path);
    file.bytes()?;
    if file.ron::<Header>().is_ok_and(|header| header.version > VERSION) {
        return Err("a newer version of the game wrote it".into());
    }
    file.ron::<Stored>().map(|stored| stored.best).or_else(|damage| {
        let aside = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron"))).find(|it| !it.exists());
        let aside = aside.expect("some number is free");
        fs::rename(path, &aside)?;
        log::warn!("{damage}; it is now {}", aside.display());
        Ok(BTreeMap::new())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(text: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(FILE), text).unwrap();
        folder
    }

    #[test]
    fn two_running_copies_lose_no_score() {
        let folder = folder_with("(version: 1, best: {\"a\": 5})");
        let open = || Scores::open("", Some(folder.path()));
        let (mut first, mut second) = (open(), open());
        assert_eq!(first.best("a"), 5);
        first.keep("a", 90);
        second.keep("a", 40);
        second.keep("b", 7);
        assert_eq!((open().best("a"), open().best("b")), (90, 7));
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        for (text, kept_as) in [("(version: 1, be", "scores.damaged-1.ron"), ("(version: 2, tables: [])", FILE)] {
            let folder = folder_with(text);
            let mut scores = Scores::open("", Some(folder.path()));
            scores.keep("a", 10);
            assert_eq!(scores.best("a"), 10);
            assert_eq!(fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        }
    }
}
