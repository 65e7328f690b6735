//! What displays of other rates, and monitors on their sides, show.

use std::path::Path;

use image::RgbImage;

use crate::{
    desktop::{Desktop, wait_until},
    programs::{able, complaint, fact, printed, probe},
};

fn frames(folder: &Path) -> Vec<RgbImage> {
    let paths = (0..).map(|number| folder.join(format!("{number:06}.png"))).take_while(|path| path.exists());
    paths.map(|path| image::open(path).unwrap().into_rgb8()).collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn able_in_space_has_144_different_pictures_a_second_and_the_same_hash() {
    let folder = tempfile::tempdir().unwrap();
    let run = |more: &str| {
        printed(able(folder.path(), &format!("--headless --autoplay --seed 1 --ticks 60 {more}")).output().unwrap())
    };
    // With no afterglow, only motion makes a picture differ from the last.
    std::fs::write(folder.path().join("fine.look.ron"), "(subpixels: 4)").unwrap();
    assert_eq!(run("--look fine.look.ron --size 960x540 --frames out --fps 144"), run(""));
    let pictures = frames(&folder.path().join("out"));
    assert!((144..=145).contains(&pictures.len()), "{}", pictures.len());
    assert!(pictures[72..].array_windows().all(|[before, after]| before != after));
}

#[test]
#[ignore = "needs OpenGL"]
fn an_export_replaces_a_longer_one_and_leaves_other_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out");
    for (rate, count) in [("120", 20), ("59.94", 10), ("30", 5)] {
        let args = format!("--headless --ticks 10 --size 96x54 --frames out --fps {rate}");
        printed(probe(folder.path(), &args).output().unwrap());
        assert_eq!(frames(&out).len(), count, "{rate}");
        assert_eq!(out.join("notes.txt").exists(), rate != "120");
        std::fs::write(out.join("notes.txt"), "mine").unwrap();
    }
    for args in ["--fps 0", "--fps fast", "--rotate 45"] {
        let output = probe(folder.path(), &format!("--headless --ticks 1 --frames out {args}")).output().unwrap();
        assert!(complaint(output, 2).contains(args.split(' ').next().unwrap()));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_rotated_screenshot_is_the_upright_one_turned_clockwise() {
    let folder = tempfile::tempdir().unwrap();
    let [upright, turned] = ["0", "90"].map(|degrees| {
        let args = format!("--headless --mode classic --ticks 70 --look plain --screenshot out.png --rotate {degrees}");
        printed(able(folder.path(), &args).output().unwrap());
        image::open(folder.path().join("out.png")).unwrap().into_rgb8()
    });
    assert!(turned == image::imageops::rotate90(&upright));
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn the_pointer_turns_with_the_picture() {
    let desktop = Desktop::start();
    let folder = tempfile::tempdir().unwrap();
    let game = desktop.open(&mut probe(folder.path(), "--ticks 99999 --size 270x480 --rotate 90"));
    desktop.xdotool("getwindowfocus mousemove --window %1 9 9 mousemove --window %1 219 100 click 1");
    desktop.wait_for([1, 0, 1]);
    desktop.keys("Escape");
    let line = printed(game.output());
    assert_eq!(["x", "y"].map(|key| fact(&line, key)), [100.0, 50.0]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn fullscreen_covers_a_screen_that_has_no_window_manager() {
    let desktop = Desktop::start();
    let folder = tempfile::tempdir().unwrap();
    let _game = desktop.open(&mut probe(folder.path(), "--fullscreen --size 480x270"));
    desktop.wait_for([0, 0, 1]);
    wait_until(|| {
        let geometry = desktop.xdotool("getwindowfocus getwindowgeometry --shell");
        ["X", "Y", "WIDTH", "HEIGHT"].map(|key| fact(&geometry, key)) == [0.0, 0.0, 1280.0, 720.0]
    });
}

#[test]
#[ignore = "needs OpenGL"]
fn a_shader_that_does_not_build_fails_a_run_that_saves_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("mod")).unwrap();
    std::fs::write(folder.path().join("mod/wave.glsl"), "void main() {\n    flot height;\n}").unwrap();
    let output = probe(folder.path(), "--headless --ticks 1 --assets mod --screenshot out.png").output().unwrap();
    assert!(complaint(output, 1).contains("wave.glsl:2") && folder.path().join("out.png").exists());
}
