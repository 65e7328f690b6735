//! `metagine package`: one program, or one folder for the browser, to give to players.

mod notices;

use std::{
    fs,
    io::BufReader,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use cargo_metadata::{Message, MetadataCommand};
use metagine_core::AssetError;

use crate::{Result, output::say};

/// The crates that are made small for the browser, and not fast. They run only at the start or between games, or take a
/// small share of a frame. The exception is rapier2d, which is by far the largest.
const COLD_CRATES: &[&str] = &[
    "metagine",
    "metagine-content",
    "metagine-host",
    "metagine-render",
    "metagine-shell",
    "metagine-sim",
    "metagine-window",
    "ah-asefile",
    "clap_builder",
    "glow",
    "image",
    "quick-xml",
    "rapier2d",
    "regex-lite",
    "ron",
    "ruzstd",
    "symphonia-bundle-flac",
    "symphonia-format-ogg",
    "symphonia-format-riff",
    "symphonia-metadata",
    "tiled",
    "ttf-parser",
    "winit",
];
const WEB: &str = "wasm32-unknown-unknown";

/// Build a game for release, with its assets inside and its dependencies' notices beside it.
#[derive(clap::Args)]
pub(crate) struct Package {
    /// The game's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Make a folder that runs in a browser, from any static server
    #[arg(long)]
    web: bool,
    /// Where it goes [default: dist/desktop or dist/web in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Package {
    pub(crate) fn run(&self) -> Result {
        let manifest = self.dir.join("Cargo.toml");
        if !manifest.is_file() {
            return Err(AssetError::new(self.dir.display(), "there is no Cargo.toml here; give a game's folder").into());
        }
        let target = if self.web { WEB.into() } else { rustc(&["--print", "host-tuple"])? };
        if !Path::new(&rustc(&["--print", "target-libdir", "--target", &target])?).is_dir() {
            return Err(
                format!("Rust's target {target} is missing; install it with: rustup target add {target}").into()
            );
        }
        let metadata = MetadataCommand::new()
            .manifest_path(&manifest)
            .other_options(["--filter-platform".into(), target])
            .exec()?;
        let game = metadata
            .root_package()
            .ok_or_else(|| AssetError::new(manifest.display(), "this is a workspace; give a game's folder"))?;
        let program = self.build(&manifest, game.default_run.as_deref())?;

        let out = self.out.clone().unwrap_or_else(|| self.dir.join(if self.web { "dist/web" } else { "dist/desktop" }));
        let failed = |cause: std::io::Error| AssetError::new(out.display(), cause);
        metagine::output::make_folder(&out)
            .and_then(|()| fs::write(out.join("NOTICES.txt"), notices::gather(&metadata, game)))
            .map_err(failed)?;
        if self.web {
            let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
            bindgen.input_path(&program).out_name("game").web(true)?.remove_name_section(true).generate(&out)?;
            let bytes = fs::metadata(out.join("game_bg.wasm")).map_err(failed)?.len();
            // Cargo allows only letters, digits, hyphens and underscores in a name, so it needs no escaping.
            let page = include_str!("index.html").replace("NAME", &game.name).replace("BYTES", &bytes.to_string());
            fs::write(out.join("index.html"), page)
                .and(fs::write(out.join("loader.js"), include_str!("loader.js")))
                .map_err(failed)?;
            say(format_args!(
                "Put {} on any static server. To try it: python3 -m http.server -d {out:?}",
                out.display()
            ))
        } else {
            let path = out.join(program.file_name().unwrap_or_default());
            fs::copy(&program, &path).map_err(failed)?;
            say(format_args!("Give players {}, with NOTICES.txt from beside it.", path.display()))
        }
    }

    /// Returns where the program is.
    fn build(&self, manifest: &Path, default: Option<&str>) -> Result<PathBuf> {
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics", "--manifest-path"]).arg(manifest);
        cargo.args(default.map(|name| format!("--bin={name}")));
        if self.web {
            // Optimising the program as a whole takes longer, but makes a smaller download.
            cargo.args([&format!("--target={WEB}"), "--config=profile.release.lto='fat'"]);
            cargo.args(COLD_CRATES.iter().map(|name| format!("--config=profile.release.package.{name}.opt-level='s'")));
        }
        let output = cargo.stderr(Stdio::inherit()).output().map_err(|cause| missing("cargo", cause))?;
        let programs = Message::parse_stream(BufReader::new(&output.stdout[..])).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(built)) => built.executable,
            _ => None,
        });
        match &programs.collect::<Vec<_>>()[..] {
            _ if !output.status.success() => Err("the game does not build".into()),
            [program] => Ok(program.into()),
            _ => Err("the package has to have one program, or a `default-run`".into()),
        }
    }
}

fn rustc(args: &[&str]) -> Result<String> {
    Ok(String::from_utf8(Command::new("rustc").args(args).output().map_err(|cause| missing("rustc", cause))?.stdout)?
        .trim()
        .into())
}

fn missing(tool: &str, cause: std::io::Error) -> String {
    format!("{tool} cannot be run ({cause}); install Rust from https://rustup.rs")
}
