use std::fs;

use crate::programs::{able, complaint, fact, printed, program, root};

#[test]
fn the_bot_passes_wave_one_with_the_same_hash_from_any_folder() {
    let play = |seed: u32| {
        let folder = tempfile::tempdir().unwrap();
        printed(able(folder.path(), &format!("--headless --autoplay --seed {seed} --ticks 20000")).output().unwrap())
    };
    let line = play(1);
    assert!(line.starts_with("tick=20000 hash=") && fact(&line, "wave") > 1.0, "{line}");
    assert_eq!(play(1), line);
    assert_ne!(play(2), line);
}

#[test]
fn bad_usage_exits_with_2_and_a_bad_file_with_1_and_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| able(folder.path(), args).output().unwrap();
    for args in ["--headless", "--ticks many", "--size 0x5", "--mode hard", "--fly"] {
        assert!(complaint(run(args), 2).contains(args.split(' ').next().unwrap()));
    }
    fs::create_dir(folder.path().join("mod")).unwrap();
    fs::write(folder.path().join("mod/classic.ron"), "(\n  abel: ())").unwrap();
    let message = complaint(run("--headless --mode classic --ticks 1 --assets mod"), 1);
    assert!(message.contains("classic.ron:2") && message.contains("abel"), "{message}");
    assert!(complaint(run("--headless --ticks 1 --look arcde"), 1).contains("arcade"));
}

#[test]
#[ignore = "needs OpenGL"]
fn a_screenshot_shows_the_rack_in_its_colours() {
    let folder = tempfile::tempdir().unwrap();
    let args = "--headless --mode classic --ticks 70 --look plain --size 480x270 --screenshot out.png";
    printed(able(folder.path(), args).output().unwrap());
    let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
    for (color, rows) in [([0xf4, 0x51, 0xc8], 42..54), ([0xa4, 0xf5, 0x42], 60..90), ([0xff, 0x84, 0x26], 96..126)] {
        let pixels = picture.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && pixel.0 == color);
        assert!(pixels.count() > 200, "{color:?}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn every_example_runs_without_a_warning_and_draws_something() {
    let folder = tempfile::tempdir().unwrap();
    let files = fs::read_dir(root().join("crates/metagine/examples")).unwrap().map(|entry| entry.unwrap().path());
    let names: Vec<_> = files.filter(|path| path.is_file()).map(|path| path.file_stem().unwrap().to_owned()).collect();
    assert!(!names.is_empty());
    for name in names {
        let mut example = program(&format!("examples/{}", name.display()), folder.path());
        let output = example.args(["--headless", "--ticks", "200", "--screenshot", "out.png"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{name:?}");
        assert_eq!(fact(&printed(output), "tick"), 200.0, "{name:?}");
        let picture = image::open(folder.path().join("out.png")).unwrap().into_luma8();
        assert!(picture.pixels().any(|pixel| pixel.0[0] > 100), "{name:?}");
    }
}

#[test]
fn the_bullets_example_keeps_200_000_alive() {
    let folder = tempfile::tempdir().unwrap();
    let output = program("examples/bullets", folder.path()).args(["--headless", "--ticks", "900"]).output().unwrap();
    assert!(fact(&printed(output), "bullets") >= 200_000.0);
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_fails_costs_none_of_the_others() {
    let folder = tempfile::tempdir().unwrap();
    for (outputs, kept) in [("--record /dev/full --wav a.wav", "a.wav"), ("--wav /dev/full --record b", "b")] {
        let output = able(folder.path(), &format!("--headless --ticks 90 {outputs}")).output().unwrap();
        assert!(output.stdout.starts_with(b"tick=90 ") && folder.path().join(kept).exists());
        assert!(complaint(output, 1).contains("/dev/full"));
    }
    let output = able(folder.path(), "--headless --ticks 1 --record b/c").output().unwrap();
    assert!(complaint(output, 1).contains("b is not a folder"));
}

#[test]
fn absurd_numbers_and_misspelt_names_in_the_rules_are_refused_at_the_start() {
    for (file, right, wrong, cause) in [
        ("mission/rules.ron", "streak: 4", "streak: 2000000000", "rules.ron:"),
        ("mission/rules.ron", "speed: 2.4", "speed: NaN", "from 0 to 100"),
        ("bosses/crab.ron", "Fan(5)", "Fan(4000000000)", "crab.ron:"),
        ("mission/acts.ron", "maps/orbit", "maps/orbt", "did you mean"),
    ] {
        let (folder, assets) =
            (tempfile::tempdir().unwrap(), crate::programs::root().join("games/able-in-space/assets"));
        let path = folder.path().join(file);
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        std::fs::write(path, std::fs::read_to_string(assets.join(file)).unwrap().replace(right, wrong)).unwrap();
        let message = complaint(able(folder.path(), "--headless --ticks 0 --assets .").output().unwrap(), 1);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_override_in_the_wrong_folder_is_pointed_out() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.ron"), "()").unwrap();
    let output = able(folder.path(), "--headless --ticks 0 --assets .").output().unwrap();
    assert!(complaint(output, 0).contains("overrides nothing; the game has mission/rules.ron"));
}

#[test]
#[cfg(unix)]
fn an_output_that_is_a_link_to_no_file_yet_makes_that_file() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("real.replay", folder.path().join("link")).unwrap();
    printed(able(folder.path(), "--headless --ticks 1 --record link").output().unwrap());
    assert!(folder.path().join("link").is_symlink() && folder.path().join("real.replay").is_file());
}
