//! `metagine inspect`: what the engine makes of an asset file, or of a folder of them.

mod colors;
mod folder;
mod map;
mod sprite;

use std::path::PathBuf;

use metagine::output::{prepare, save_png};
use metagine_content::{Assets, Font, Lut, Map, Palette, RgbaImage, Sheet, salvage};
use metagine_core::{AssetError, AssetFile, Files};
use serde::de::IgnoredAny;

use crate::{Result, output};

/// Load an asset as a game would, and print what it holds. Given a folder, check every asset in it.
#[derive(clap::Args)]
pub(crate) struct Inspect {
    /// An asset file, or a game's assets folder
    file: PathBuf,
    /// Write what the engine sees into this folder, as 0.png, 1.png, ... or 0.wav
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The part of a map to write, in pixels
    #[arg(long, value_name = "X,Y,WxH", value_parser = map::View::parse, allow_hyphen_values = true)]
    view: Option<map::View>,
}

/// What a file is to the engine.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    Sprite,
    Grid,
    Palette,
    Sound,
    Map,
    /// It is loaded with the rest, and has nothing of its own to show.
    Other(&'static str),
    Ron,
}

impl Kind {
    /// The first that fits decides.
    const ALL: &[(Self, &[&str])] = &[
        (Self::Table, Lut::ENDINGS),
        (Self::Palette, Palette::ENDINGS),
        (Self::Sprite, Sheet::ENDINGS),
        (Self::Grid, &[Sheet::GRID_ENDING]),
        (Self::Sound, metagine_audio::ENDINGS),
        (Self::Map, &[Map::ENDING]),
        (Self::Other("look"), &[".look.ron"]),
        (Self::Other("particles"), &[".particles.ron"]),
        (Self::Other("font"), Font::ENDINGS),
        (Self::Other("shader, compiled when a game starts"), &[".glsl"]),
        (Self::Other("part of a map, read with the maps that use it"), Map::PART_ENDINGS),
        (Self::Ron, &[".ron"]),
    ];

    fn of(file: &AssetFile) -> Option<Self> {
        let fits = |endings: &[&str]| endings.iter().any(|ending| file.stem(ending).is_some());
        Self::ALL.iter().find(|(_, endings)| fits(endings)).map(|(kind, _)| *kind)
    }
}

impl Inspect {
    pub(crate) fn run(&self) -> Result {
        if self.file.metadata().map_err(|cause| AssetError::new(self.file.display(), cause))?.is_dir() {
            return match self.out {
                Some(_) => Err("--out is for one file, not a folder".into()),
                None => folder::check(&self.file),
            };
        }
        let file = AssetFile::on_disk(&self.file);
        let mut files = metagine_assets::built_in();
        files.add_lone(file.clone());
        let lines = self.describe(files, &file)?;
        output::say(format_args!("{}: {}", self.file.display(), lines.join("\n  ")))
    }

    /// A line about the whole file, and then one for each of its parts.
    fn describe(&self, files: Files, file: &AssetFile) -> Result<Vec<String>> {
        let Some(kind) = Kind::of(file) else {
            let endings: Vec<_> = Kind::ALL.iter().flat_map(|(_, endings)| *endings).copied().collect();
            return Err(file.error(format_args!("this is not an asset; those end in {}", endings.join(" "))).into());
        };
        match kind {
            Kind::Table => colors::table(file),
            Kind::Sprite => sprite::describe(self, &Sheet::load(&files, file)?),
            Kind::Grid => {
                let png = format!("{}.png", file.stem(Sheet::GRID_ENDING).unwrap_or_default());
                let png = files.find(&png).ok_or_else(|| file.error(format_args!("there is no {png} beside it")))?;
                sprite::describe(self, &Sheet::load(&files, &png)?)
            }
            Kind::Palette => colors::palette(self, file),
            Kind::Sound => Ok(vec![metagine_audio::inspect(file, self.out_path("0.wav")?.as_deref())?.to_string()]),
            Kind::Map => map::describe(self, files, file),
            Kind::Other(what) => Ok(self.among_its_fellows(files).map(|()| vec![what.into()])?),
            Kind::Ron => Ok(file.ron::<IgnoredAny>().map(|_| vec!["well-formed RON".into()])?),
        }
    }

    /// Loads a file that may name other assets: alone, or failing that with the `assets` folder that it is in, or with
    /// the files beside it.
    fn among_its_fellows(&self, alone: Files) -> Result<(), AssetError> {
        let Err(error) = Assets::load(alone) else { return Ok(()) };
        let path = std::path::absolute(&self.file).map_err(|cause| AssetError::new(self.file.display(), cause))?;
        let mut files = metagine_assets::built_in();
        if let Some(folder) = path.ancestors().find(|folder| folder.ends_with("assets")) {
            files.add_folder(folder)?;
        } else {
            let beside = path.parent().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
            files.add(beside.map(|entry| AssetFile::on_disk(&entry.path())));
        }
        let salvaged = salvage(files, &metagine_assets::built_in(), |files| Assets::load(files.clone()));
        match salvaged.errors.into_iter().find(|error| AssetFile::on_disk(&path).is_named_by(error)) {
            Some(own) => Err(AssetError { path: error.path, ..own }),
            None => salvaged.loaded.map(drop).ok_or(error),
        }
    }

    /// Where the output of that name goes, if any is wanted.
    fn out_path(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.out else { return Ok(None) };
        let path = folder.join(name);
        prepare([&*self.file], [&*path])?;
        Ok(Some(path))
    }

    fn save(&self, number: usize, picture: &RgbaImage) -> Result {
        Ok(self.out_path(&format!("{number}.png"))?.map_or(Ok(()), |path| save_png(&path, picture))?)
    }
}
