//! `metagine new`: a small game to start from.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use metagine_core::AssetError;

use crate::{Result, output::say};

static TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/template");
/// Names that cargo refuses for a program, or that would clash with what a game depends on.
const TAKEN: [&str; 13] = [
    "",
    "build",
    "core",
    "deps",
    "examples",
    "incremental",
    "metagine",
    "self",
    "serde",
    "std",
    "super",
    "crate",
    "test",
];

/// Make a playable starter game.
#[derive(clap::Args)]
pub(crate) struct New {
    /// A folder that is empty, or not there yet
    dir: PathBuf,
    /// The engine's source folder, or the URL of its git repository [default: the folder this command was built in]
    #[arg(long, value_name = "PATH|URL")]
    engine: Option<String>,
}

impl New {
    pub(crate) fn run(&self) -> Result {
        let failed = |cause: std::io::Error| AssetError::new(self.dir.display(), cause);
        if fs::read_dir(&self.dir).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(AssetError::new(self.dir.display(), "this folder is not empty").into());
        }
        let (dependency, source) = self.engine()?;
        metagine::output::make_folder(&self.dir).map_err(failed)?;
        let name =
            package_name(&self.dir.canonicalize().map_err(failed)?.file_name().unwrap_or_default().to_string_lossy());
        TEMPLATE.extract(&self.dir).map_err(failed)?;
        let manifest = include_str!("../template/Cargo.toml.in").replace("NAME", &name).replace("ENGINE", &dependency);
        // The engine's own lock gives the game the versions that the engine is tested with.
        let lock = source.and_then(|source| fs::read_to_string(source.join("Cargo.lock")).ok());
        let id = format!("{name}-{:08x}", RandomState::new().hash_one(()) as u32);
        let build_script = include_str!("../template/build.rs").replace("NAME", &id);
        let files = [
            ("build.rs", &*build_script),
            ("Cargo.toml", &*manifest),
            (".gitignore", "/target\n/dist\n"),
            ("clippy.toml", include_str!("../../../clippy.toml")),
            ("rustfmt.toml", include_str!("../../../rustfmt.toml")),
        ];
        for (path, text) in files.into_iter().chain(lock.as_deref().map(|lock| ("Cargo.lock", lock))) {
            fs::write(self.dir.join(path), text).map_err(failed)?;
        }
        fs::remove_file(self.dir.join("Cargo.toml.in")).map_err(failed)?;
        say(format_args!("Made {name}. To play it:\n  cd {:?}\n  cargo run", self.dir))
    }

    /// What the manifest says of the engine, and its source folder if it is on this machine.
    fn engine(&self) -> Result<(String, Option<PathBuf>)> {
        let quoted = |text: &str| serde_json::to_string(text);
        let root = match &self.engine {
            Some(url) if url.contains("://") => return Ok((format!("git = {}", quoted(url)?), None)),
            Some(path) => PathBuf::from(path),
            None => Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."),
        };
        let found =
            [root.join("crates/metagine"), root.clone()].into_iter().find(|folder| folder.join("src/app.rs").is_file());
        let Some(folder) = found.and_then(|folder| folder.canonicalize().ok()) else {
            return Err(format!("the engine's source is not in {}; give --engine PATH|URL", root.display()).into());
        };
        let path = folder.to_str().ok_or("the path of the engine is not UTF-8")?;
        Ok((format!("path = {}", quoted(path)?), folder.ancestors().nth(2).map(Into::into)))
    }
}

/// Small ASCII letters and digits, with hyphens between the words.
fn package_name(folder: &str) -> String {
    let plain = deunicode::deunicode(folder).to_lowercase();
    let words: Vec<_> = plain.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    if TAKEN.contains(&&*name) || name.starts_with(|it: char| it.is_ascii_digit()) || name.starts_with("metagine-") {
        format!("game-{name}").trim_end_matches('-').into()
    } else {
        name
    }
}

#[test]
fn any_folder_gives_a_name_that_cargo_takes() {
    let names = ["My Game!", "2048", "Déjà vu", "игра", "test", "...", "metagine"].map(package_name);
    assert_eq!(names, ["my-game", "game-2048", "deja-vu", "igra", "game-test", "game", "game-metagine"]);
}
