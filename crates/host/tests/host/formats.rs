//! A sample of each version of each stored file opens whole.

use std::{fs, path::Path};

use metagine_content::look::Scaling;
use metagine_core::{Control, Key, Mouse, Pad};
use metagine_host::{Folders, Options, testing::FakeDisk};
use metagine_shell::{Entry, Settings};
use metagine_sim::Game;

use crate::{game::SUSPEND, rig::*};

/// A disk with the files of a folder of `tests/stored`, and the options that use them.
fn samples(version: &str) -> (FakeDisk, Options) {
    let disk = FakeDisk::default();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(version);
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                disk.state()
                    .files
                    .insert(Path::new("data").join(path.strip_prefix(&root).unwrap()), fs::read(&path).unwrap());
            }
        }
    }
    (disk, Options { folders: Some(Folders { settings: "data".into(), data: "data".into() }), ..options() })
}

fn settings_of_version_1() -> Settings {
    let mut settings = Settings {
        look: Some("soft".into()),
        scaling: Some(Scaling::Whole),
        fullscreen: true,
        volumes: [9, 4, 10],
        reduce_flashing: true,
        shake: 5,
        difficulty: Some("hard".into()),
        initials: "ABL".into(),
        ..Settings::default()
    };
    settings.controls[1]
        .insert("fire".into(), vec![Control::Key(Key::KeyJ), Control::Mouse(Mouse::Left), Control::Pad(Pad::West)]);
    settings
}

#[test]
fn the_files_of_version_1_open_whole_and_stay_whole_when_they_are_written_again() {
    let (disk, options) = samples("1");
    let entry = Entry { initials: "ABL".into(), score: 1959, difficulty: "hard".into(), players: 2, id: 28 };
    for own_rules in [None, Some(0)] {
        let mut rig: Rig = Rig::on(&disk, Options { own_rules, ..options.clone() });
        assert_eq!(*rig.host.view().settings, settings_of_version_1());
        // The unfinished game was one under changed rules.
        assert_eq!(rig.host.view().scores.table("classic"), std::slice::from_ref(&entry));
        rig.pad("vv><^^a");
        assert!(rig.game().progress.level == 4 && rig.notices().is_empty());
        rig.quit();
    }
    assert!(text(&disk, "data/settings.ron").unwrap().contains("version: 2"));
}

#[test]
fn typos_in_settings_of_version_1_leave_the_others() {
    let typo = include_str!("../stored/1/settings.ron").replace("shake", "shaek");
    let typo = typo.replace("({}, {", r#"({"up": [Key(KyeI)]}, {"alt": [Pad(Nrth)], "#);
    let rig: Rig = Rig::on(&disk_with(&[("config/settings.ron", &typo)]), options());
    assert_eq!(*rig.host.view().settings, Settings { shake: 10, ..settings_of_version_1() });
}

#[test]
fn the_files_that_came_after_version_1_open_whole() {
    let (disk, options) = samples("2");
    let mut rig = Rig::<SUSPEND>::on(&disk, options);
    let mut settings = Settings { rumble: 3, ..settings_of_version_1() };
    settings.controls[7].insert("left".into(), vec![Control::Pad(Pad::Button(5)), Control::Pad(Pad::AxisLow(2))]);
    assert_eq!(*rig.host.view().settings, settings);
    rig.pad("a");
    assert_eq!((rig.run().ticks(), rig.game().status().score), (102, 20));
    rig.pad("va");
    assert!(rig.game().slot == Some(7) && rig.notices().is_empty());
}
