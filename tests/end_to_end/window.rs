//! Windows, keys and the mouse.

use crate::{
    desktop::{Desktop, wait_until},
    programs::{able, complaint, fact, printed, probe, program},
};

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn keys_move_able_and_score_and_the_recording_verifies_headless() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let play = |keys: &str| {
        let args = "--ticks 300 --size 480x270 --look plain --mode classic --record keys.replay";
        let game = desktop.open(&mut able(folder.path(), args));
        desktop.xdotool(keys);
        let line = printed(game.output());
        desktop.xdotool("keyup space keyup Left keyup d");
        assert_eq!(printed(able(folder.path(), "--headless --replay keys.replay").output().unwrap()), line);
        (fact(&line, "x"), fact(&line, "score"))
    };
    assert_eq!(play("key y"), (240.0, 0.0));
    let (x, score) = play("keydown Left sleep 0.1 keyup Left keydown space");
    assert!(x < 240.0 && score > 0.0, "{x} {score}");
    assert!(play("keydown d").0 > 400.0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_game_started_from_the_title_and_given_up_leaves_its_score_its_initials_and_its_replay() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut able(folder.path(), "--size 480x270 --look plain --mode classic --data-dir kept"));
    let scores = folder.path().join("kept/scores.ron");
    wait_until(|| {
        desktop.keys("Return");
        desktop.xdotool("keydown space sleep 3 keyup space");
        desktop.keys("p Up Return");
        scores.exists()
    });
    desktop.xdotool("sleep 1");
    desktop.keys("b o b Return");
    wait_until(|| std::fs::read_to_string(&scores).unwrap().contains("\"BOB\""));
    desktop.keys("Escape Return");
    assert_eq!(printed(game.output()), "");
    let replay = std::fs::read_dir(folder.path().join("kept/replays")).unwrap().next().unwrap().unwrap().path();
    let line = printed(able(folder.path(), "--headless --replay").arg(replay).output().unwrap());
    assert!(std::fs::read_to_string(scores).unwrap().contains(&format!("score: {},", fact(&line, "score"))));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_picture_keeps_its_shape_in_a_window_that_was_shrunk_to_nothing_and_stretched() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut able(folder.path(), "--mode classic --ticks 240 --look plain --screenshot out.png"));
    desktop.xdotool("getwindowfocus windowsize 1 1 sleep 0.3 windowsize 1000 270");
    printed(game.output());
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1000, 270));
    let lit: Vec<_> = (0..1000).filter(|&x| picture.get_pixel(x, 269).0 != [0; 3]).collect();
    assert_eq!((lit[0], lit.len()), (260, 480));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_size_and_the_mouse_survive_fullscreen_and_back_at_any_scale_factor() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    for factor in ["1", "1.25", "2"] {
        let mut probe = probe(folder.path(), "--ticks 99999 --size 1000x540 --screenshot out.png");
        let game = desktop.open(probe.env("WINIT_X11_SCALE_FACTOR", factor));
        desktop.keys("F11 F11");
        desktop.xdotool("getwindowfocus mousemove --window %1 9 9 mousemove --window %1 221 101 click 1");
        desktop.wait_for([1, 0, 1]);
        desktop.keys("Escape");
        let line = printed(game.output());
        assert_eq!(["x", "y"].map(|key| fact(&line, key)), [100.0, 50.0], "{factor}");
        assert_eq!(image::image_dimensions(folder.path().join("out.png")).unwrap(), (1000, 540));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn keys_are_released_with_the_focus_and_a_hidden_game_can_still_be_ended() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut probe(folder.path(), "--record out.replay"));
    desktop.xdotool("keydown w");
    desktop.wait_for([0, 1, 1]);
    let window = desktop.xdotool("getwindowfocus");
    desktop.xdotool("windowfocus 0");
    desktop.wait_for([0, 0, 1]);
    desktop.xdotool(&format!("windowunmap --sync {}", window.trim()));
    game.signal("INT");
    complaint(game.output(), 130);
    printed(probe(folder.path(), "--headless --replay out.replay").output().unwrap());
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_game_that_is_killed_leaves_its_recording_and_its_sound_and_the_next_launch_enters_its_score() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (args, kept) = ("--size 480x270 --look plain --mode classic --data-dir kept", folder.path().join("kept"));
    let game = desktop.open(&mut able(folder.path(), &format!("{args} --record out.replay --wav out.wav")));
    desktop.xdotool("key Return keydown space");
    wait_until(|| kept.join("unfinished.ron").exists());
    game.signal("KILL");
    game.output();
    assert!(fact(&printed(able(folder.path(), "--headless --replay out.replay").output().unwrap()), "score") > 0.0);
    assert!(hound::WavReader::open(folder.path().join("out.wav")).unwrap().duration() >= 48_000);
    desktop.xdotool("keyup space");
    let _next = desktop.open(&mut able(folder.path(), args));
    assert!(std::fs::read_to_string(kept.join("scores.ron")).unwrap().contains("classic"));
    assert!(!std::fs::read_to_string(kept.join("unfinished.ron")).unwrap().contains("classic"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_mode_that_cannot_begin_says_so_and_the_cabinet_goes_on() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    std::fs::create_dir(folder.path().join("mod")).unwrap();
    std::fs::write(folder.path().join("mod/classic.ron"), "(abel: ())").unwrap();
    let game = desktop.open(&mut able(folder.path(), "--size 480x270 --look plain --assets mod"));
    desktop.keys("Down Return");
    desktop.wait_for([0x1c, 0x28, 0x58]);
    desktop.keys("Escape Return");
    assert!(complaint(game.output(), 0).contains("classic.ron:1"));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_game_says_so_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.wav"), "an earlier run").unwrap();
    assert!(complaint(able(folder.path(), "--wav old.wav").output().unwrap(), 1).contains("display"));
    assert_eq!(std::fs::read_to_string(folder.path().join("old.wav")).unwrap(), "an earlier run");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_spinner_turns_past_the_edge_of_the_screen_and_with_the_wheel_and_text_outlasts_a_suspension() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let spinner = |args: &str| {
        let mut command = program("examples/spinner", folder.path());
        command.args(args.split(' '));
        command
    };
    let game = desktop.open(&mut spinner("--size 960x540 --data-dir kept"));
    desktop.keys("A");
    desktop.wait_for([0, 1, 1]);
    for _ in 0..4 {
        desktop.xdotool("mousemove_relative 500 0 sleep 0.1");
    }
    let location = desktop.xdotool("getmouselocation").replace(':', "=");
    assert!(fact(&location, "x") < 960.0, "the mouse has left the window: {location}");
    // xdotool has no real wheel, and winit takes both the press and the release of its stand-in for a notch.
    desktop.xdotool("click 4 click 4 click 5 key ctrl+v key BackSpace key Return");
    desktop.wait_for([2, 3, 1]);
    desktop.keys("Escape");
    printed(game.output());

    let game = desktop.open(&mut spinner("--data-dir kept --record out.replay"));
    desktop.wait_for([2, 3, 1]);
    desktop.xdotool("keydown b");
    desktop.wait_for([2, 9, 1]);
    desktop.xdotool("keyup b key Escape");
    printed(game.output());
    let line = printed(spinner("--headless --replay out.replay").output().unwrap());
    assert!(line.contains(r#" x=2000 wheel=2 text="A\u{8}\nbbbbbb"#), "{line}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_screenshot_that_cannot_be_written_is_a_notice_and_leaves_no_file() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    // With no room in any file, a write fails as it does on a full disk.
    let probe = probe(folder.path(), "");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$0\" --data-dir kept --mute"]).arg(probe.get_program());
    limited.current_dir(folder.path()).env("MESA_SHADER_CACHE_DISABLE", "true").stderr(std::process::Stdio::null());
    let _game = desktop.open(&mut limited);
    let captures = folder.path().join("kept/captures");
    desktop.keys("F12");
    desktop.wait_for([0x1c, 0x28, 0x58]);
    wait_until(|| std::fs::read_dir(&captures).is_ok_and(|files| files.count() == 0));
}
