//! A game under way: its sources, rewinding, recording and failing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use metagine_core::{Event, Key, Name};
use metagine_host::{HostError, Options, Player, Presenter};
use metagine_sim::{Game, Replay, ReplayError, Run, Start};

use crate::{
    game::{OTHER_RULES, Probe},
    rig::*,
};

fn recording(options: Options) -> Options {
    Options { record: Some("out/run.replay".into()), ..options }
}

#[test]
fn a_run_of_some_ticks_by_the_bot_is_recorded_and_played_again_and_touches_no_file_of_a_players() {
    let mut rig: Rig =
        Rig::new(recording(Options { player: Player::Bot, ticks: Some(150), headless: true, ..options() }));
    rig.wait(200);
    assert!(rig.has_quit && rig.run().ticks() == 150 && rig.speakers.ticks == 150);
    let hash = rig.run().hash().unwrap();
    let disk = rig.quit();
    assert_eq!(disk.state().files.len(), 1);

    let replay = Replay::from_bytes(&files_in(&disk, "out")[0]).unwrap();
    let watching = Options { player: Player::Replay("run.replay".into(), replay.into()), ..options() };
    let mut rig: Rig = Rig::new(watching.clone());
    rig.pad("ax....");
    assert!(rig.has_quit && rig.run().hash().unwrap() == hash && rig.quit().state().files.is_empty());
    let mut rig = Rig::<OTHER_RULES>::new(watching);
    rig.wait(200);
    assert!(matches!(rig.host.finish().errors[..], [HostError::Replay { cause: ReplayError::Diverged(1), .. }]));
}

#[test]
fn rewinding_and_loading_a_state_are_silent_and_leave_a_recording_that_verifies() {
    let mut rig: Rig = Rig::new(recording(bare()));
    rig.pad("a.");
    rig.keys(&[Key::F5, Key::Space, Key::Space, Key::F9]);
    assert_eq!(rig.game().players[0].shots, 1);
    rig.pad("a.a.");
    let heard = rig.speakers.ticks;
    rig.send(&[Event::key(Key::Backspace, true)]);
    rig.wait(30);
    assert!(rig.speakers.is_paused && rig.speakers.ticks == heard && rig.game().players[0].shots == 2);
    rig.send(&[Event::key(Key::Backspace, false)]);
    rig.pad("a");
    assert!(!rig.speakers.is_paused && rig.speakers.ticks == heard + 2);
    assert_eq!(verify::<0>(&files_in(&rig.quit(), "out")[0]).run().game().players[0].shots, 3);
}

#[test]
fn after_a_scrub_the_same_input_plays_again_until_it_runs_out() {
    let mut rig: Rig = Rig::new(bare());
    rig.pad(".aa");
    rig.host.scrub(0);
    rig.pad("aaaaa");
    assert!(rig.host.is_retracing() && rig.game().players[0].shots == 0);
    rig.pad(".a");
    assert!(!rig.host.is_retracing() && rig.game().players[0].shots == 3);
}

#[test]
fn a_tick_is_presented_once_however_often_it_is_run() {
    let mut run = Run::<Probe>::new(ASSETS.clone(), Start::default()).unwrap();
    let mut presenter = Presenter::new::<Probe>(Name::new("plain"));
    let start = run.snapshot();
    let presented = [2, 3].map(|ticks| {
        run.restore(&start);
        let mut step = || {
            run.hold(&[], 1);
            presenter.present(&run)
        };
        (0..ticks).map(|_| step()).collect::<Vec<_>>()
    });
    assert_eq!(presented, [vec![true, true], vec![false, false, true]]);
}

#[test]
fn each_game_is_recorded_in_a_file_of_its_own_and_one_that_is_killed_loses_at_most_five_seconds() {
    let mut rig: Rig = Rig::new(recording(options()));
    rig.pad("aax.saaa.......a");
    let disk = rig.kill();
    let shots = |bytes: &Vec<u8>| verify::<0>(bytes).run().game().players[0].shots;
    assert!(files_in(&disk, "out").iter().map(shots).eq([2, 1]) && text(&disk, "out/run-2.replay").is_some());
    let next: Rig = Rig::on(&disk, options());
    assert!(next.scores("mission") == [20, 10] && files_in(&disk, "data/replays").len() == 2);
    assert!(!text(&disk, "data/unfinished.ron").unwrap().contains("mission"));
}

#[test]
fn scores_under_changed_rules_have_tables_of_their_own() {
    let modded = || Options { own_rules: Some(0), ..options() };
    let mut rig: Rig = Rig::new(modded());
    rig.pad("aa.......");
    let own: Rig = Rig::on(&rig.kill(), options());
    assert_eq!(own.scores("mission"), []);
    assert_eq!(Rig::<0>::on(&own.quit(), modded()).scores("mission"), [10]);
}

#[test]
fn a_failure_ends_the_game_with_its_message_its_score_and_a_replay() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("aaa");
    rig.keys(&[Key::Digit4]);
    assert!(rig.dialog().unwrap().ends_with("the bridge is out") && rig.scores("mission") == [20]);
    rig.pad(".a.sa");
    assert!(rig.is_running());
    assert_eq!(verify::<0>(&files_in(&rig.quit(), "crashes")[0]).run().failure(), Some("the bridge is out"));

    let mut rig: Rig = Rig::new(bare());
    rig.keys(&[Key::Digit4]);
    assert!(rig.has_quit && matches!(rig.host.finish().errors[..], [HostError::Failed { tick: 1, .. }]));
}

#[test]
fn a_panic_leaves_a_replay_that_panics_alike_and_loses_no_save() {
    let mut rig: Rig = Rig::new(bare());
    let disk = rig.disk.clone();
    catch_unwind(AssertUnwindSafe(move || rig.keys(&[Key::Digit2, Key::Digit2, Key::Digit5]))).unwrap_err();
    assert_eq!(Rig::<0>::on(&disk, bare()).game().progress.level, 2);
    let replay = files_in(&disk, "crashes").remove(0);
    assert!(catch_unwind(|| verify::<0>(&replay).run().game().status()).is_err());
}

#[test]
fn a_steady_tick_and_its_frame_do_not_allocate() {
    let mut rig: Rig = Rig::new(options());
    rig.pad("a.");
    // Those that keep a state or a hash are not steady ones.
    let allocating = (0..120).filter(|_| allocation_counter::measure(|| rig.pad("a")).count_total > 0).count();
    assert!(allocating <= 8, "{allocating}");
}
