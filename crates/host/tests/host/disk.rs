//! Disks that are full, slow, shared or damaged.

use metagine_core::{Control, Key};
use metagine_host::{HostError, Options, testing::FakeDisk};
use metagine_shell::Settings;

use crate::{game::SUSPEND, rig::*};

#[test]
fn play_neither_touches_the_disk_nor_waits_for_it() {
    let mut rig = Rig::<SUSPEND>::new(Options { record: Some("out/run.replay".into()), ..options() });
    let disk = rig.disk.clone();
    let mut stuck = disk.state();
    stuck.users.clear();
    rig.is_patient = false;
    // A game with saves and checkpoints, an option, a suspension, its end, initials, and a look at the replay.
    rig.pad("aa");
    rig.keys(&[Key::Digit2, Key::F5]);
    rig.pad("........s^^^a>bvaasax.svaa.a");
    assert_eq!(rig.scores("mission"), [20]);
    drop(stuck);
    rig.quit();
    let this_thread = std::thread::current().id();
    assert!(disk.state().users.iter().all(|user| *user != this_thread));
    let folders = ["config", "data", "data/saves", "data/replays", "data/suspended", "out"];
    assert_eq!(folders.map(|folder| files_in(&disk, folder).len()), [1, 2, 1, 1, 0, 2]);
}

#[test]
fn all_that_a_full_disk_has_refused_is_written_once_it_is_freed_and_the_player_is_told_once() {
    for ticks_before_quitting in [0, 70] {
        let mut rig: Rig = Rig::new(options());
        rig.disk.state().changes_left = Some(0);
        rig.pad("vv>^^a");
        rig.keys(&[Key::Digit2]);
        rig.pad("ax.^s..");
        assert!(rig.notices().len() == 1 && rig.scores("mission") == [10] && rig.disk.state().files.is_empty());
        rig.disk.state().changes_left = None;
        rig.wait(ticks_before_quitting);
        let disk = if ticks_before_quitting == 0 { rig.quit() } else { rig.kill() };

        let mut next: Rig = Rig::on(&disk, options());
        assert_eq!(next.host.view().scores.table("mission")[0].initials, "BAA");
        assert_eq!(verify::<0>(&files_in(&disk, "data/replays")[0]).run().game().players[0].shots, 1);
        next.pad("a");
        assert_eq!((next.game().progress.level, next.run().start().difficulty.as_deref()), (1, Some("hard")));
    }
}

#[test]
fn a_kill_after_any_write_leaves_a_game_waiting_or_in_the_table() {
    let mut rig = Rig::<SUSPEND>::new(options());
    rig.pad("aa");
    let suspended = rig.quit().state().files.clone();
    for writes in 0..12 {
        let disk = FakeDisk::default();
        disk.state().files = suspended.clone();
        let mut rig = Rig::<SUSPEND>::on(&disk, options());
        disk.state().changes_left = Some(writes);
        rig.pad("asa.......ax.^s");
        rig.kill().state().changes_left = None;

        let mut next = Rig::<SUSPEND>::on(&disk, options());
        while next.host.view().suspended.is_some() {
            next.pad("asx.sb");
        }
        let scores = next.scores("mission");
        assert!(scores.iter().all(|score| [10, 20, 30].contains(score)), "{writes}");
        // It is there twice only if the kill came between writing its next file and removing its last.
        assert!((1..=2).contains(&scores.len()) && (writes < 11 || scores == [30]), "{writes}: {scores:?}");
        let ids: Vec<_> = next.host.view().scores.table("mission").iter().map(|entry| entry.id).collect();
        next.quit();
        assert!(ids.iter().all(|id| text(&disk, &format!("data/replays/{id:016x}.replay")).is_some()), "{writes}");
    }
}

#[test]
fn a_recording_that_cannot_be_written_is_an_error_at_the_end() {
    let mut rig: Rig = Rig::new(Options { record: Some("run.replay".into()), ..bare() });
    rig.disk.state().changes_left = Some(0);
    rig.wait(400);
    assert!(matches!(rig.host.finish().errors[..], [HostError::Record { .. }]));
}

#[test]
fn two_copies_keep_each_others_volumes_keys_and_scores() {
    let disk = FakeDisk::default();
    let [mut one, mut two]: [Rig; 2] = [(); 2].map(|()| Rig::on(&disk, options()));
    one.pad("^^avvvvv<vvvvvava");
    one.keys(&[Key::KeyQ]);
    two.pad("^^avvvvvv<<vvvvavva");
    two.keys(&[Key::KeyE]);
    one.pad("bbvvaax..");
    two.pad("bbvvaaax..");
    assert_eq!(two.scores("mission"), [20, 10]);

    let next: Rig = Rig::on(&disk, options());
    let settings = next.host.view().settings;
    assert_eq!(settings.volumes, [10, 9, 8]);
    assert_eq!(
        ["left", "right"].map(|action| settings.controls[0][action][0]),
        [Key::KeyQ, Key::KeyE].map(Control::Key)
    );
}

#[test]
fn one_typo_in_the_settings_costs_one_setting_and_the_file_is_kept() {
    let whole = include_str!("../stored/2/settings.ron");
    let open = |text: &str| {
        let mut rig: Rig = Rig::on(&disk_with(&[("config/settings.ron", text)]), options());
        (rig.host.view().settings.clone(), rig.notices(), rig.quit())
    };
    let parts = |settings: &Settings| {
        let Settings {
            look,
            scaling,
            fullscreen,
            volumes,
            reduce_flashing,
            smooth_motion,
            shake,
            rumble,
            difficulty,
            initials,
            controls,
        } = settings;
        let plain = format!(
            "{look:?};{scaling:?};{fullscreen};{volumes:?};{reduce_flashing};{shake};{rumble};{difficulty:?};{initials};\
             {smooth_motion}"
        );
        plain
            .split(';')
            .map(String::from)
            .chain(controls.iter().map(|player| format!("{player:?}")))
            .collect::<Vec<_>>()
    };
    let right = parts(&open(whole).0);
    let typos =
        (0..whole.len()).flat_map(|at| ["", "x"].map(|letter| [&whole[..at], letter, &whole[at + 1..]].concat()));
    for typo in typos {
        let (settings, notices, disk) = open(&typo);
        let lost = parts(&settings).iter().zip(&right).filter(|(found, right)| found != right).count();
        assert!(lost <= 1, "{typo}");
        assert_eq!(text(&disk, "config/settings.ron.damaged-1").as_ref(), notices.first().map(|_| &typo));
        assert_eq!(*Rig::<0>::on(&disk, options()).host.view().settings, settings);
    }
}

#[test]
fn each_damaged_file_is_set_aside_whole_and_the_player_is_told() {
    for path in ["data/scores.ron", "data/unfinished.ron", "data/save.ron", "data/suspended/0000000000000001.game"] {
        let disk = FakeDisk::default();
        for (damaged, number) in
            ["", "(version: 1, data: ", "(version: 1, data: \"x\")", "\0\0\0\0"].into_iter().zip(1..)
        {
            disk.state().files.insert(path.into(), damaged.into());
            assert!(Rig::<0>::on(&disk, options()).notices()[0].contains("is damaged"), "{path}");
            assert_eq!(text(&disk, &format!("{path}.damaged-{number}")).as_deref(), Some(damaged));
        }
    }
}

#[test]
fn files_from_a_newer_version_are_left_untouched() {
    let newer = "(version: 9, extra: 1, data: {\"a\": Some(New(x: 1))})";
    let paths =
        ["config/settings.ron", "data/scores.ron", "data/unfinished.ron", "data/save.ron", "data/suspended/1.game"];
    let mut rig: Rig = Rig::on(&disk_with(&paths.map(|path| (path, newer))), options());
    assert_eq!(rig.notices().len(), paths.len());
    rig.pad("vv>^^a");
    rig.keys(&[Key::Digit2]);
    rig.pad("a.......x.s..");
    assert_eq!(rig.scores("mission"), [10]);
    let disk = rig.quit();
    assert!(paths.iter().all(|path| text(&disk, path).as_deref() == Some(newer)));
}
