//! A game's own saves.

use metagine_core::{Event, Key};
use metagine_host::testing::FakeDisk;

use crate::rig::*;

const SLOT_FILE: &str = "data/saves/save-%2E%2E%2F%5Ao%C3%AB%3A%201.ron";
const SAVE: &[Key] = &[Key::Digit2];

fn save_file(version: u32, text: &str) -> String {
    format!("(version: 1, data: (version: {version}, text: {text:?}))")
}

/// The level and the slot with which a game begins.
fn loaded(disk: &FakeDisk) -> (u32, Option<u32>) {
    let rig: Rig = Rig::on(disk, bare());
    (rig.game().progress.level, rig.game().slot)
}

#[test]
fn named_saves_reach_the_disk_within_a_second_and_can_be_erased() {
    let mut rig: Rig = Rig::new(bare());
    rig.keys(&[Key::Digit2; 3]);
    rig.wait(60);
    let disk = rig.kill();
    assert!(loaded(&disk) == (3, Some(3)) && text(&disk, SLOT_FILE).is_some());
    let mut rig: Rig = Rig::on(&disk, bare());
    rig.keys(&[Key::Digit3]);
    assert_eq!((loaded(&rig.quit()), disk.state().files.len()), ((3, None), 1));
}

#[test]
fn a_save_that_cannot_be_read_or_loaded_is_kept_and_costs_no_other() {
    for bad in ["(version: 1, da", &save_file(3, "\"seven\"")] {
        let disk = disk_with(&[("data/save.ron", &save_file(3, "(level:4)")), (SLOT_FILE, bad)]);
        let mut rig: Rig = Rig::on(&disk, bare());
        assert_eq!((rig.game().progress.level, rig.game().slot), (4, None));
        rig.keys(SAVE);
        assert!(rig.notices()[0].contains("set aside"));
        assert_eq!(loaded(&rig.quit()), (5, Some(5)));
        assert_eq!(text(&disk, &format!("{SLOT_FILE}.damaged-1")).as_deref(), Some(bad));
    }
}

#[test]
fn a_save_that_loads_as_an_older_type_is_not_set_aside() {
    let disk = disk_with(&[("data/save.ron", &save_file(3, "7"))]);
    let mut rig: Rig = Rig::on(&disk, bare());
    assert!(rig.notices().is_empty() && loaded(&rig.quit()) == (7, None) && disk.state().files.len() == 1);
}

#[test]
fn what_a_load_did_not_use_or_an_earlier_version_wrote_is_copied_once_before_it_is_replaced() {
    for old in [save_file(3, "(level:4,blade:Some(9))"), save_file(2, "(level:4)")] {
        let disk = disk_with(&[("data/save.ron", &old)]);
        let mut rig: Rig = Rig::on(&disk, bare());
        for _ in 0..2 {
            rig.keys(SAVE);
            rig.wait(100);
        }
        assert_eq!((loaded(&rig.quit()).0, files_in(&disk, "data").len()), (6, 2));
        assert_eq!(text(&disk, "data/save.ron.old-1"), Some(old));
    }
}

#[test]
fn a_save_from_which_the_game_cannot_begin_opens_the_title_with_the_reason_and_a_fresh_start() {
    let broken = save_file(3, "(level:100)");
    let disk = || disk_with(&[("data/save.ron", &broken), (SLOT_FILE, &save_file(3, "7"))]);
    let mut rig: Rig = Rig::on(&disk(), options());
    assert!(rig.dialog().unwrap().contains("there is no level 100"));
    rig.pad(".aa");
    assert!(rig.dialog().is_some() && text(&rig.disk, "data/save.ron").as_ref() == Some(&broken));
    rig.pad(".vaa");

    for rig in [rig, Rig::on(&disk(), bare())] {
        assert_eq!((rig.game().progress.level, rig.game().slot), (0, Some(7)));
        assert_eq!(text(&rig.quit(), "data/save.ron.damaged-1").as_ref(), Some(&broken));
    }
}

#[test]
fn going_back_to_before_a_save_takes_it_off_the_disk() {
    let mut rig: Rig = Rig::new(bare());
    rig.keys(&[Key::F5, Key::Digit2]);
    rig.wait(200);
    rig.keys(SAVE);
    rig.wait(100);
    assert_eq!(loaded(&rig.disk), (2, Some(2)));
    rig.send(&[Event::key(Key::Backspace, true)]);
    rig.wait(60);
    rig.send(&[Event::key(Key::Backspace, false)]);
    rig.wait(60);
    assert_eq!(loaded(&rig.disk), (1, Some(1)));
    rig.keys(&[Key::F9]);
    assert!(rig.quit().state().files.is_empty());
}

#[test]
fn an_older_game_neither_reads_nor_replaces_the_save_of_a_newer_one() {
    let newer = save_file(4, "(level:9)");
    let mut rig: Rig = Rig::on(&disk_with(&[("data/save.ron", &newer)]), bare());
    rig.keys(SAVE);
    assert!(rig.game().progress.level == 1 && rig.notices().len() == 1);
    assert_eq!(text(&rig.quit(), "data/save.ron"), Some(newer));
}

#[test]
fn a_save_that_could_not_be_read_at_the_launch_is_not_lost() {
    let old = save_file(3, "(level:9)");
    let disk = disk_with(&[("data/save.ron", &old)]);
    disk.state().unreadable = Some("data/save.ron".into());
    let mut rig: Rig = Rig::on(&disk, bare());
    rig.keys(SAVE);
    rig.wait(100);
    assert_eq!(text(&disk, "data/save.ron").as_ref(), Some(&old));
    disk.state().unreadable = None;
    assert_eq!((loaded(&rig.quit()).0, text(&disk, "data/save.ron.replaced-1")), (1, Some(old)));
}

#[test]
fn a_save_of_17_mb_is_read_back() {
    let large = save_file(3, &format!("(level:4 /*{}*/)", "\"".repeat(17 << 20)));
    assert_eq!(loaded(&disk_with(&[("data/save.ron", &large)])), (4, None));
}

#[test]
fn two_copies_lose_no_save_and_one_at_its_title_takes_up_the_others() {
    let disk = FakeDisk::default();
    let [mut one, mut two]: [Rig; 2] = [(); 2].map(|()| Rig::on(&disk, bare()));
    let mut three: Rig = Rig::on(&disk, options());
    one.keys(&[Key::Digit2; 5]);
    let ones = text(&one.quit(), "data/save.ron");
    two.keys(&[Key::Digit2; 2]);
    assert_eq!((loaded(&two.quit()).0, text(&disk, "data/save.ron.replaced-1")), (2, ones));
    three.send(&[Event::Focus(true)]);
    three.pad("a");
    assert_eq!(three.game().progress.level, 2);
}

#[test]
fn a_copy_in_its_demo_takes_up_the_others_files_even_if_one_cannot_be_read() {
    let mut idle: Rig = Rig::new(options());
    idle.wait(1000);
    let mut other: Rig = Rig::on(&idle.disk, options());
    other.pad("aa");
    other.keys(SAVE);
    other.quit().state().unreadable = Some(SLOT_FILE.into());
    idle.send(&[Event::Focus(true)]);
    idle.pad("aa");
    assert_eq!((idle.game().progress.level, idle.scores("mission")), (1, vec![10]));
}
