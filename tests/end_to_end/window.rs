use crate::{
    desktop::{Desktop, wait_until},
    programs::{able, complaint, fact, printed},
};

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn keys_move_able_and_score() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let play = |keys: &str| {
        let game = desktop.open(&mut able(folder.path(), "--ticks 300 --size 480x270 --look plain --mode classic"));
        desktop.xdotool(keys);
        let line = printed(game.output());
        desktop.xdotool("keyup space keyup Left keyup d");
        (fact(&line, "x"), fact(&line, "score"))
    };
    assert_eq!(play("key z"), (240.0, 0.0));
    let (x, score) = play("keydown Left sleep 0.1 keyup Left keydown space");
    assert!(x < 240.0 && score > 0.0, "{x} {score}");
    assert!(play("keydown d").0 > 400.0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn a_game_started_from_the_title_and_given_up_leaves_its_score() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut able(folder.path(), "--size 480x270 --look plain --data-dir kept"));
    wait_until(|| {
        desktop.xdotool("key Return sleep 0.2 keydown space sleep 3 keyup space key p sleep 0.3 key q sleep 0.3");
        folder.path().join("kept/scores.ron").exists()
    });
    desktop.xdotool("key Escape");
    assert_eq!(printed(game.output()), "");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_picture_keeps_its_shape_in_a_window_that_was_shrunk_to_nothing_and_stretched() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = desktop.open(&mut able(folder.path(), "--ticks 240 --look plain --screenshot out.png"));
    desktop.xdotool("getwindowfocus windowsize 1 1 sleep 0.3 windowsize 1000 270");
    printed(game.output());
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (1000, 270));
    let lit: Vec<_> = (0..1000).filter(|&x| picture.get_pixel(x, 269).0 != [0; 3]).collect();
    assert_eq!((lit[0], lit.len()), (260, 480));
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_game_says_so() {
    let folder = tempfile::tempdir().unwrap();
    assert!(complaint(able(folder.path(), "").output().unwrap(), 1).contains("display"));
}
