//! Recording, rewinding, captures and save data.

use std::fs;

use able_in_space::AbleInSpace;
use metagine::{
    core::Event,
    host::{
        Host, Options,
        testing::{FakeClock, FakeDisk, FakeSpeakers},
    },
    prelude::*,
    window::Cadence,
};

use crate::{
    desktop::{Desktop, wait_until},
    programs::{able, complaint, fact, printed, probe, program, root},
};

#[test]
fn one_script_of_keys_gives_one_hash_at_any_frame_rate() {
    let assets = std::sync::Arc::new(assets!("$CARGO_MANIFEST_DIR/../games/able-in-space/assets").load().unwrap());
    let hashes = [30, 60, 144, 240].map(|rate: u32| {
        let options = Options { mode: Some("classic".into()), seed: Some(0), ..Options::default() };
        let mut host =
            Host::<AbleInSpace>::new(options, assets.clone(), FakeDisk::default(), FakeClock::default()).unwrap();
        let mut cadence = Cadence::new(rate.into());
        let mut rng = Rng::new(1);
        for frame in 1..=20 * rate {
            let step = cadence.step();
            for _ in 0..step.ticks {
                assert!(host.tick(&mut FakeSpeakers::default()).is_continue());
            }
            host.presenter().lag = step.lag;
            host.frame();
            // Each sixth of a second, which is a frame at all of these rates: a tap, and a change of direction.
            if frame % (rate / 6) == 0 {
                host.event(Event::key(Key::Space, true));
                host.event(Event::key(Key::Space, false));
                host.event(Event::key(rng.pick([Key::KeyA, Key::KeyD]).unwrap(), rng.chance(0.5)));
            }
        }
        let run = host.timeline().unwrap().run();
        assert!(run.game().status().score > 0);
        run.hash().unwrap()
    });
    assert_eq!(hashes, [hashes[0]; 4]);
}

#[test]
fn a_replay_verifies_and_says_what_is_wrong_when_it_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| able(folder.path(), &format!("--headless {args}")).output().unwrap();
    let line = printed(run("--autoplay --mode classic --ticks 216000 --record hour.replay"));
    let bytes = fs::read(folder.path().join("hour.replay")).unwrap();
    assert!(bytes.len() < 200_000 && printed(run("--replay hour.replay")) == line, "{}", bytes.len());

    let tuning = fs::read_to_string(root().join("games/able-in-space/assets/classic.ron")).unwrap();
    fs::create_dir(folder.path().join("mod")).unwrap();
    fs::write(folder.path().join("mod/classic.ron"), tuning.replace("drop: 8", "drop: 9")).unwrap();
    let message = complaint(run("--replay hour.replay --assets mod"), 1);
    let score = format!("its score was {}", fact(&line, "score"));
    assert!(
        ["other assets", &score, "hour.replay: the replay diverged in second"].iter().all(|it| message.contains(it)),
        "{message}"
    );

    assert!(
        complaint(probe(folder.path(), "--headless --replay hour.replay").output().unwrap(), 1)
            .contains("another game")
    );
    fs::write(folder.path().join("cut.replay"), &bytes[..bytes.len() / 2]).unwrap();
    assert!(complaint(run("--replay cut.replay"), 1).contains("cut.replay: this replay is cut short"));
    complaint(run("--replay hour.replay --seed 3"), 2);
    for args in ["--replay hour.replay --ticks 9 --record ./hour.replay", "--ticks 9 --wav a --record ./a"] {
        assert!(complaint(run(args), 1).contains("the same file"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "nothing of a player's is touched");
}

#[test]
fn the_sample_replay_of_format_1_verifies() {
    let (folder, sample) = (tempfile::tempdir().unwrap(), root().join("crates/sim/tests/stored/1/hello.replay"));
    let line = printed(
        program("examples/hello", folder.path()).args(["--headless", "--replay"]).arg(sample).output().unwrap(),
    );
    assert_eq!(fact(&line, "tick"), 130.0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_panic_leaves_a_replay_that_panics_alike() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut probe(folder.path(), "--data-dir kept"));
    desktop.keys("z z x");
    let message = complaint(game.output(), 101);
    assert!(
        message.contains("after 2 presses") && message.contains("--replay \"kept/crashes/crash.replay\""),
        "{message}"
    );
    let again = probe(folder.path(), "--headless --replay kept/crashes/crash.replay").output().unwrap();
    assert!(complaint(again, 101).contains("after 2 presses"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_player_loads_a_state_rewinds_and_takes_captures_and_the_recording_still_verifies() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut probe(folder.path(), "--data-dir kept --record out.replay"));
    for (keys, presses) in [("z F5 z z", 3), ("F9", 1), ("z", 2)] {
        desktop.keys(keys);
        desktop.wait_for([presses, 0, 1]);
    }
    desktop.xdotool("keydown BackSpace");
    // Rewinding greys the picture, so this is the first press or none.
    wait_until(|| !desktop.shows([2, 0, 1]));
    desktop.xdotool("sleep 1.5 keyup BackSpace");
    desktop.wait_for([1, 0, 1]);
    desktop.keys("F12 F12 F10 Escape");
    printed(game.output());
    let line = printed(probe(folder.path(), "--headless --replay out.replay").output().unwrap());
    assert_eq!(fact(&line, "presses"), 1.0);
    let captures = folder.path().join("kept/captures");
    assert!(["probe.png", "probe-2.png"].iter().all(|name| image::open(captures.join(name)).is_ok()));
    assert_eq!(frames(&captures.join("probe.gif")).last().unwrap()[..3], [1, 0, 1]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn save_data_outlasts_a_launch_and_is_set_aside_when_the_game_cannot_load_it() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let launch = |games| {
        let game = desktop.open(&mut probe(folder.path(), "--data-dir ."));
        desktop.keys("z");
        desktop.wait_for([1, 0, games]);
        desktop.keys("Escape");
        String::from_utf8(game.output().stderr).unwrap()
    };
    assert!([1, 2].map(launch).iter().all(|log| !log.contains("save.ron")));
    fs::write(folder.path().join("save.ron"), r#"(version: 1, data: (version: 1, text: "[]"))"#).unwrap();
    assert!(launch(1).contains("save.ron.damaged-1"));
}

/// The pixels that show after each frame of a GIF.
fn frames(path: &std::path::Path) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut shown: Vec<u8> = Vec::new();
    let frames = options.read_info(fs::File::open(path).unwrap()).unwrap().into_iter().map(|frame| {
        let frame = frame.unwrap();
        shown.resize(frame.buffer.len(), 0);
        let changed = shown.chunks_mut(4).zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0);
        changed.for_each(|(old, new)| old.copy_from_slice(new));
        shown.clone()
    });
    frames.collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn a_gif_has_a_frame_for_each_two_ticks_and_ends_on_the_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    let args = "--headless --mode classic --ticks 60 --look plain --size 480x270 --gif out.gif --screenshot out.png";
    printed(able(folder.path(), args).output().unwrap());
    let (frames, last) = (frames(&folder.path().join("out.gif")), image::open(folder.path().join("out.png")).unwrap());
    let differ = frames[29].iter().zip(last.as_bytes()).filter(|(a, b)| a.abs_diff(**b) > 24).count();
    assert!(frames.len() == 30 && frames[0] != frames[29] && differ < 200, "{differ}");
}

#[test]
#[ignore = "needs OpenGL"]
fn the_test_kit_compares_a_frame_with_a_picture() {
    let (folder, assets) = (tempfile::tempdir().unwrap(), assets!("$CARGO_MANIFEST_DIR/../games/able-in-space/assets"));
    let (mut run, path) =
        (Run::<AbleInSpace>::new(assets.load().unwrap(), Start::default()).unwrap(), folder.path().join("a.png"));
    assert!(metagine::testing::compare(&run, &path).unwrap_err().to_string().contains("a.new.png"));
    fs::rename(folder.path().join("a.new.png"), &path).unwrap();
    metagine::testing::compare(&run, &path).unwrap();
    run.hold(&["left"], 5);
    assert!(metagine::testing::compare(&run, &path).unwrap_err().to_string().contains("pixels differ"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_tools_scrub_back_and_play_the_same_inputs_again() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let _game = desktop.open(&mut probe(folder.path(), "--size 960x540"));
    desktop.keys("y z z F1");
    desktop.wait_for([2, 0, 1]);
    let click = |x, y| {
        desktop.xdotool(&format!(
            "getwindowfocus mousemove --window %1 {x} {y} sleep 0.3 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2"
        ))
    };
    // The left end of the timeline, and then Pause, which scrubbing has switched on.
    click(17, 74);
    wait_until(|| desktop.shows([0, 0, 1]) && !desktop.shows([2, 0, 1]));
    click(36, 54);
    desktop.wait_for([2, 0, 1]);
}
