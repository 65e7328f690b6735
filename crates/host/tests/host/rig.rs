//! A host with all that it needs, and ways to work it as a player would.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
    time::Duration,
};

use metagine_content::Assets;
use metagine_core::{Event, Key, Pad, TICK_RATE};
use metagine_host::{
    Folders, Host, Options,
    testing::{FakeClock, FakeDisk, FakeSpeakers},
};
use metagine_shell::Theme;
use metagine_sim::{Label, Replay, Run, Timeline};

use crate::game::Probe;

pub(crate) static ASSETS: LazyLock<Arc<Assets>> =
    LazyLock::new(|| Assets::load(metagine_assets::built_in()).unwrap().into());

/// Those of a launch in the cabinet.
pub(crate) fn options() -> Options {
    Options {
        game: Label { name: "probe".into(), version: "1".into() },
        cabinet: Some(Theme { attract: true, ..Theme::default() }),
        folders: Some(Folders { settings: "config".into(), data: "data".into() }),
        crashes: Some("crashes".into()),
        ..Options::default()
    }
}

/// Those of a launch with no cabinet.
pub(crate) fn bare() -> Options {
    Options { cabinet: None, ..options() }
}

pub(crate) struct Rig<const HAS: u8 = 0> {
    pub(crate) host: Host<Probe<HAS>>,
    pub(crate) disk: FakeDisk,
    pub(crate) speakers: FakeSpeakers,
    /// Whether each tick waits for the disk.
    pub(crate) is_patient: bool,
    pub(crate) has_quit: bool,
    clock: FakeClock,
}

impl<const HAS: u8> Rig<HAS> {
    pub(crate) fn new(options: Options) -> Self {
        Self::on(&FakeDisk::default(), options)
    }

    pub(crate) fn on(disk: &FakeDisk, options: Options) -> Self {
        // It differs in each launch on one disk.
        let entropy = disk.state().users.len() as u64;
        let clock = FakeClock::default();
        let host = Host::new(Options { entropy, ..options }, ASSETS.clone(), disk.clone(), clock.clone()).unwrap();
        Self { host, disk: disk.clone(), speakers: FakeSpeakers::default(), is_patient: true, has_quit: false, clock }
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.clock.advance(Duration::from_secs(1) / TICK_RATE + Duration::from_nanos(1));
            self.has_quit = self.has_quit || self.host.tick(&mut self.speakers).is_break();
            self.host.frame();
            if self.is_patient {
                self.host.wait_for_disk();
            }
        }
    }

    /// Gives it some events, and then a tick.
    pub(crate) fn send(&mut self, events: &[Event]) {
        for &event in events {
            self.host.event(event);
        }
        self.wait(1);
    }

    pub(crate) fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.send(&[Event::key(key, true), Event::key(key, false)]);
        }
    }

    pub(crate) fn tap(&mut self, pad: usize, button: Pad) {
        self.send(&[Event::pad(pad, button, true), Event::pad(pad, button, false)]);
    }

    /// Taps the first gamepad: `^v<>` are its directions, `a` and `b` its buttons, `s` is Start, and `x` loses the
    /// game. A full stop waits for as long as the end of a game ignores input.
    pub(crate) fn pad(&mut self, taps: &str) {
        let buttons = [Pad::Up, Pad::Down, Pad::Left, Pad::Right, Pad::South, Pad::East, Pad::Start, Pad::RightThumb];
        for letter in taps.chars() {
            match "^v<>absx".find(letter) {
                Some(button) => self.tap(0, buttons[button]),
                None => self.wait(50),
            }
        }
    }

    pub(crate) fn run(&self) -> &Run<Probe<HAS>> {
        self.host.timeline().expect("a game shows").run()
    }

    pub(crate) fn game(&self) -> &Probe<HAS> {
        self.run().game()
    }

    /// Whether a run shows and goes on by itself.
    pub(crate) fn is_running(&mut self) -> bool {
        let ticks = |rig: &Self| rig.host.timeline().map(|timeline| timeline.run().ticks());
        let before = ticks(self);
        self.wait(1);
        ticks(self) > before
    }

    pub(crate) fn scores(&self, mode: &str) -> Vec<u64> {
        self.host.view().scores.table(mode).iter().map(|entry| entry.score).collect()
    }

    /// The notices that show after one more tick.
    pub(crate) fn notices(&mut self) -> Vec<String> {
        self.wait(1);
        self.host.presenter().notices().map(String::from).collect()
    }

    /// What the cabinet's dialog says, if one is open.
    pub(crate) fn dialog(&self) -> Option<&str> {
        self.host.shell()?.dialog().map(|dialog| dialog.text.as_str())
    }

    pub(crate) fn quit(mut self) -> FakeDisk {
        let errors = self.host.finish().errors;
        assert!(errors.is_empty(), "{errors:?}");
        self.disk
    }

    /// Ends it with no chance to write anything more.
    pub(crate) fn kill(self) -> FakeDisk {
        self.disk
    }
}

pub(crate) fn disk_with(files: &[(&str, &str)]) -> FakeDisk {
    let disk = FakeDisk::default();
    disk.state().files.extend(files.iter().map(|(path, text)| (path.into(), text.as_bytes().into())));
    disk
}

pub(crate) fn text(disk: &FakeDisk, path: &str) -> Option<String> {
    disk.state().files.get(Path::new(path)).map(|bytes| String::from_utf8_lossy(bytes).into())
}

/// The files in a folder.
pub(crate) fn files_in(disk: &FakeDisk, folder: &str) -> Vec<Vec<u8>> {
    let state = disk.state();
    state
        .files
        .iter()
        .filter(|(path, _)| path.parent() == Some(folder.as_ref()))
        .map(|(_, bytes)| bytes.clone())
        .collect()
}

/// Plays a replay's file to its end, which has to go as it did.
pub(crate) fn verify<const HAS: u8>(bytes: &[u8]) -> Timeline<Probe<HAS>> {
    let mut timeline = Timeline::open(ASSETS.clone(), "probe", Replay::from_bytes(bytes).unwrap(), false).unwrap();
    while timeline.play_on().unwrap() {}
    timeline
}
