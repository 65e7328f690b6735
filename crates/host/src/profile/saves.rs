//! The files of a game's saves. Each has its own, so one that cannot be read costs no other.

use std::{
    collections::BTreeSet,
    io,
    path::{Path, PathBuf},
};

use metagine_sim::{MAIN_SAVE, Saved, Saves};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, percent_encode_byte, utf8_percent_encode};

use super::{
    files::{Files, Found},
    job::{Backup, SaveJob},
};

const VERSION: u32 = 1;
const FOLDER: &str = "saves";
/// Around the name of each save but the main one. Windows has no files with names such as `con`.
const PREFIX: &str = "save-";
const ENDING: &str = ".ron";

/// Every save that the version `newest` of the game can load. One that cannot be read stays as it is `known`.
pub(super) fn read_all(files: &mut Files, data: &Path, newest: u32, known: Saves) -> Saves {
    let listed = files.disk.list(&data.join(FOLDER)).inspect_err(|cause| files.tell_unreadable(cause));
    let mut names: BTreeSet<_> = listed.iter().flatten().filter_map(|file| name_of(file)).collect();
    names.extend(known.iter().map(|(name, _)| name.into()));
    names.insert(MAIN_SAVE.into());
    let mut saves = known;
    for name in names {
        match read(files, &path_of(data, &name), newest) {
            Ok(Found::Data(saved)) => saves.set(&name, Some(saved)),
            Ok(Found::Nothing) => saves.set(&name, None),
            Ok(Found::Newer) => {}
            Err(cause) => files.tell_unreadable(&cause),
        }
    }
    saves
}

/// Writes or erases a save, after copying whatever that would lose.
pub(super) fn write(files: &mut Files, data: &Path, newest: u32, job: &SaveJob) -> io::Result<()> {
    let path = path_of(data, &job.name);
    match read(files, &path, newest)? {
        Found::Newer => return Ok(()),
        Found::Data(found) if Some(&found) == job.new.as_ref() => return Ok(()),
        Found::Data(found) if Some(&found) != job.known.as_ref() => {
            let copy = files.back_up(&path, "replaced")?;
            files.tell(&path, format_args!("was written by another copy of the game, and is kept as {copy}"));
        }
        Found::Data(_) => match &job.backup {
            Some(Backup::Damaged(cause)) => {
                let copy = files.back_up(&path, "damaged")?;
                files.tell(&path, format_args!("cannot be used ({cause}), and has been set aside as {copy}"));
            }
            Some(Backup::Old) => {
                let copy = files.back_up(&path, "old")?;
                log::info!("the earlier save is kept as {copy}");
            }
            None => {}
        },
        Found::Nothing => {}
    }
    match &job.new {
        Some(saved) => files.write(&path, VERSION, saved),
        None => files.disk.remove(&path),
    }
}

fn read(files: &mut Files, path: &Path, newest: u32) -> io::Result<Found<Saved>> {
    Ok(match files.read::<Saved>(path, VERSION)? {
        Found::Data(saved) if saved.version > newest => {
            files.tell_newer(path);
            Found::Newer
        }
        found => found,
    })
}

fn path_of(data: &Path, name: &str) -> PathBuf {
    if name == MAIN_SAVE {
        return data.join("save.ron");
    }
    // A player may have typed the name. Capitals are escaped too, since many disks do not tell them from small letters.
    let escape = |letter: char| match letter {
        'A'..='Z' => percent_encode_byte(letter as u8).into(),
        '-' | '_' => letter.to_string(),
        _ => utf8_percent_encode(letter.encode_utf8(&mut [0; 4]), NON_ALPHANUMERIC).to_string(),
    };
    let escaped: String = name.chars().map(escape).collect();
    data.join(FOLDER).join(format!("{PREFIX}{escaped}{ENDING}"))
}

fn name_of(file: &str) -> Option<String> {
    let escaped = file.strip_prefix(PREFIX)?.strip_suffix(ENDING)?;
    Some(percent_decode_str(escaped).decode_utf8().ok()?.into_owned())
}
