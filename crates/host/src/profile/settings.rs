//! `settings.ron`, which people also edit by hand.

use std::{collections::BTreeMap, io, path::Path};

use metagine_content::look::Scaling;
use metagine_core::{Control, Rebinds};
use metagine_shell::Settings;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::files::{Files, Found, Versioned, describe};

const NAME: &str = "settings.ron";
const VERSION: u32 = 2;

/// The versions differ in their `controls`, and version 1 has no `rumble` or `smooth_motion`.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, bound(deserialize = "C: Default + Deserialize<'de>"))]
struct Stored<C> {
    look: Option<String>,
    scaling: Option<Scaling>,
    fullscreen: bool,
    smooth_motion: bool,
    volumes: [u8; 3],
    reduce_flashing: bool,
    shake: u8,
    rumble: u8,
    difficulty: Option<String>,
    initials: String,
    controls: C,
}

type ControlsOfVersion1 = [BTreeMap<String, Vec<Control>>; 2];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rebind {
    /// From 1.
    player: usize,
    action: String,
    with: Vec<Control>,
}

/// The settings in `folder`. There are none if the file is from a newer version.
pub(super) fn read(files: &mut Files, folder: &Path) -> io::Result<Option<Settings>> {
    let path = folder.join(NAME);
    let text = match files.read_text(&path, VERSION)? {
        Found::Data(text) => text,
        Found::Nothing => return Ok(Some(Settings::default())),
        Found::Newer => return Ok(None),
    };
    let cause = match parse(&text) {
        Ok(settings) => return Ok(Some(settings)),
        Err(cause) => describe(&text, &cause),
    };
    let settings = salvage(&text);
    let copy = files.back_up(&path, "damaged")?;
    write(files, folder, &settings)?;
    files.tell(&path, format_args!("has a mistake ({cause}). The rest holds, and the file is kept as {copy}"));
    Ok(Some(settings))
}

/// Like [`read`], for a launch: settings that can be read hold even if their file cannot be mended.
pub(super) fn load(files: &mut Files, folder: &Path) -> io::Result<Option<Settings>> {
    read(files, folder).or_else(|failure| match files.read_text(&folder.join(NAME), VERSION)? {
        Found::Data(text) => Ok(Some(salvage(&text))),
        _ => Err(failure),
    })
}

pub(super) fn write(files: &Files, folder: &Path, settings: &Settings) -> io::Result<()> {
    let mut controls = Vec::new();
    for (player, actions) in settings.controls.iter().enumerate() {
        for (action, with) in actions {
            controls.push(Rebind { player: player + 1, action: action.clone(), with: with.clone() });
        }
    }
    files.write(&folder.join(NAME), VERSION, Stored::new(settings.clone(), controls))
}

fn parse(text: &str) -> ron::error::SpannedResult<Settings> {
    if first_value(text, "version") == Some(1) {
        let file: Versioned<Stored<ControlsOfVersion1>> = ron::from_str(text)?;
        Ok(file.data.into_settings(from_version_1))
    } else {
        let file: Versioned<Stored<Vec<Rebind>>> = ron::from_str(text)?;
        Ok(file.data.into_settings(from_list))
    }
}

/// Each setting that can be read by itself, from a text that has a mistake somewhere.
fn salvage(text: &str) -> Settings {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let text = &lines.join("\n");
    let usual = Settings::default();
    Settings {
        look: first_value(text, "look").unwrap_or(usual.look),
        scaling: first_value(text, "scaling").unwrap_or(usual.scaling),
        fullscreen: first_value(text, "fullscreen").unwrap_or(usual.fullscreen),
        smooth_motion: first_value(text, "smooth_motion").unwrap_or(usual.smooth_motion),
        volumes: first_value(text, "volumes").unwrap_or(usual.volumes),
        reduce_flashing: first_value(text, "reduce_flashing").unwrap_or(usual.reduce_flashing),
        shake: first_value(text, "shake").unwrap_or(usual.shake),
        rumble: first_value(text, "rumble").unwrap_or(usual.rumble),
        difficulty: first_value(text, "difficulty").unwrap_or(usual.difficulty),
        initials: first_value(text, "initials").unwrap_or(usual.initials),
        controls: from_list(
            [salvage_rebinds(text), salvage_rebinds_of_version_1(text)].into_iter().flatten().collect(),
        ),
    }
}

/// Each `(player: …)` that can be read.
fn salvage_rebinds(text: &str) -> Vec<Rebind> {
    text.match_indices('(').filter_map(|(start, _)| value_at(&text[start..])).collect()
}

/// Each `"action": […]` that can be read. Those after the first player's closing brace are the second player's.
fn salvage_rebinds_of_version_1(text: &str) -> Vec<Rebind> {
    let rebind_at = |(start, _): (usize, _)| {
        let (action, rest) = text[start + 1..].split_once('"')?;
        let with = value_at(rest.trim_start().strip_prefix(':')?)?;
        Some(Rebind { player: 1 + usize::from(text[..start].contains('}')), action: action.into(), with })
    };
    text.match_indices('"').filter_map(rebind_at).collect()
}

/// The first value after `field:` that is a `T`.
fn first_value<T: DeserializeOwned>(text: &str, field: &str) -> Option<T> {
    text.match_indices(field)
        .find_map(|(start, _)| value_at(text[start + field.len()..].trim_start().strip_prefix(':')?))
}

fn value_at<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(&mut ron::Deserializer::from_str(text).ok()?).ok()
}

fn from_version_1([first, second]: ControlsOfVersion1) -> Rebinds {
    let mut rebinds = Rebinds::default();
    rebinds[0] = first;
    rebinds[1] = second;
    rebinds
}

fn from_list(list: Vec<Rebind>) -> Rebinds {
    let mut rebinds = Rebinds::default();
    for Rebind { player, action, with } in list {
        if let Some(actions) = rebinds.get_mut(player.wrapping_sub(1)) {
            actions.insert(action, with);
        }
    }
    rebinds
}

impl<C> Stored<C> {
    fn new(settings: Settings, controls: C) -> Self {
        Self {
            look: settings.look,
            scaling: settings.scaling,
            fullscreen: settings.fullscreen,
            smooth_motion: settings.smooth_motion,
            volumes: settings.volumes,
            reduce_flashing: settings.reduce_flashing,
            shake: settings.shake,
            rumble: settings.rumble,
            difficulty: settings.difficulty,
            initials: settings.initials,
            controls,
        }
    }

    fn into_settings(self, rebinds: fn(C) -> Rebinds) -> Settings {
        Settings {
            look: self.look,
            scaling: self.scaling,
            fullscreen: self.fullscreen,
            smooth_motion: self.smooth_motion,
            volumes: self.volumes,
            reduce_flashing: self.reduce_flashing,
            shake: self.shake,
            rumble: self.rumble,
            difficulty: self.difficulty,
            initials: self.initials,
            controls: rebinds(self.controls),
        }
    }
}

impl<C: Default> Default for Stored<C> {
    fn default() -> Self {
        Self::new(Settings::default(), C::default())
    }
}
