//! The workspace's programs, freshly built, and what they print.

use std::{
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    sync::LazyLock,
};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Cargo builds no other package's programs for a test. Naming this test too makes it choose the features that
/// `cargo test` did, so little is built twice.
pub(crate) static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["build", "--quiet", "--bins", "--examples", "--test", "end_to_end"]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    assert!(cargo.status().unwrap().success());
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name(if cfg!(debug_assertions) { "debug" } else { "release" })
});

/// A program in `folder`, which is also its home. It has no display and no sound device.
pub(crate) fn program(name: &str, folder: &Path) -> Command {
    let mut command = Command::new(BUILT.join(name));
    command
        .current_dir(folder)
        .envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder)));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("ALSA_CONFIG_PATH", folder.join("alsa.conf"));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Able in Space with these arguments.
pub(crate) fn able(folder: &Path, args: &str) -> Command {
    let mut command = program("able-in-space", folder);
    command.args(args.split_whitespace());
    command
}

/// The game in `examples/probe.rs`, with these arguments.
pub(crate) fn probe(folder: &Path, args: &str) -> Command {
    let mut command = program("examples/probe", folder);
    command.args(args.split_whitespace());
    command
}

/// What a program that succeeded printed.
#[track_caller]
pub(crate) fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a program that failed with `code` complained of.
#[track_caller]
pub(crate) fn complaint(output: Output, code: i32) -> String {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{message}");
    message
}

/// The number after `key=` in a closing line.
#[track_caller]
pub(crate) fn fact(line: &str, key: &str) -> f64 {
    let mut pairs = line.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.find(|pair| pair.0 == key).unwrap_or_else(|| panic!("no {key} in {line}")).1.parse().unwrap()
}
