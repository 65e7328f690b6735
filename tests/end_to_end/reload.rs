//! Saving files under a running game.

use std::{fs, path::Path};

use crate::{
    desktop::{Desktop, wait_until},
    programs::{able, root},
};

/// As an editor does: beside the file, and then over it.
fn save(folder: &Path, name: &str, text: &str) {
    fs::write(folder.join(".saving"), text).unwrap();
    fs::rename(folder.join(".saving"), folder.join(name)).unwrap();
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenGL"]
fn sprites_data_looks_and_shaders_reload_and_a_bad_save_keeps_the_last_good_version() {
    const BANNER: [u8; 3] = [0x70, 0x10, 0x20];
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (mods, tuning) = (&folder.path().join("mod"), root().join("games/able-in-space/assets/mission/aliens.ron"));
    fs::create_dir_all(mods.join("mission")).unwrap();
    save(folder.path(), "mine.ron", "()");
    let game = desktop.open(&mut able(folder.path(), "--size 480x270 --look mine.ron --assets mod --mute"));
    let shows = |color, shown: bool| wait_until(|| desktop.shows(color) == shown);
    let square = |color: &str| format!("(palette: {{'o': \"{color}\"}}, frames: [[\"oo\", \"oo\"]])");

    save(mods, "logo.sprite.ron", &square("#123456"));
    shows([0x12, 0x34, 0x56], true);
    save(mods, "logo.sprite.ron", &square("nonsense"));
    shows(BANNER, true);
    // Other files go on reloading in the meantime.
    save(mods, "mark.sprite.ron", &square("#00ff01"));
    save(mods, "mission/aliens.ron", &fs::read_to_string(tuning).unwrap().replace("aliens/scout", "mark"));
    shows([0, 255, 1], true);
    assert!(desktop.shows([0x12, 0x34, 0x56]));
    save(mods, "logo.sprite.ron", &square("#654321"));
    shows([0x65, 0x43, 0x21], true);
    shows(BANNER, false);

    let shader =
        |body: &str| format!("uniform sampler2D scene; in vec2 uv; out vec4 color;\nvoid main() {{ color = {body}; }}");
    save(mods, "swap.glsl", &shader("texture(scene, uv).bgra"));
    save(folder.path(), "mine.ron", r#"(passes: [(shader: "swap", after: Foreground)])"#);
    shows([0x21, 0x43, 0x65], true);
    save(mods, "swap.glsl", &shader("nothing"));
    shows(BANNER, true);
    assert!(desktop.shows([0x21, 0x43, 0x65]));
    save(mods, "swap.glsl", &shader("texture(scene, uv).grba"));
    shows([0x43, 0x65, 0x21], true);

    desktop.keys("Escape Return");
    let log = String::from_utf8(game.output().stderr).unwrap();
    assert!(log.contains("logo.sprite.ron:1") && log.contains("swap.glsl:2"), "{log}");
}
