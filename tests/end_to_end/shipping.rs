//! From a new game to a packaged one, on the desktop and in a browser. `scripts/test --all` runs these.

use std::{fs, io::Write, process::Command};

use base64::prelude::{BASE64_STANDARD, Engine};
use metagine::sim::Replay;
use serde_json::json;

use crate::{
    browser::Browser,
    desktop::{Desktop, wait_until},
    programs::{BUILT, able, complaint, fact, printed, program, root},
};

#[test]
#[ignore = "builds a game from nothing, which takes minutes"]
fn a_new_game_in_a_path_with_a_space_passes_its_test_and_runs_packaged_from_another_folder() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let new = || program("metagine", folder.path()).args(["new", "my games/Star Catcher!"]).output().unwrap();
    printed(new());
    assert!(complaint(new(), 1).contains("not empty"));
    let game = folder.path().join("my games/Star Catcher!");
    let build = |mut command: Command| {
        // Optimising would only make this slower.
        command.env("CARGO_TARGET_DIR", root().join("target/new-game")).current_dir(&game);
        let quick = [("OPT_LEVEL", "0"), ("LTO", "off"), ("CODEGEN_UNITS", "16")];
        printed(
            command.envs(quick.map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value))).output().unwrap(),
        )
    };
    let (mut test, mut package) = (Command::new("cargo"), Command::new(BUILT.join("metagine")));
    test.args(["test", "--release"]);
    package.arg("package");
    assert!(build(test).contains("1 passed") && build(package).contains("star-catcher"));
    let notices = fs::read_to_string(game.join("dist/desktop/NOTICES.txt")).unwrap();
    assert!(
        ["symphonia", "MPL-2.0", "Permission is hereby granted", "metagine-collision"]
            .iter()
            .all(|it| notices.contains(it))
    );

    let shipped = elsewhere.path().join("star-catcher");
    fs::copy(game.join("dist/desktop/star-catcher"), &shipped).unwrap();
    drop(folder);
    let line = printed(Command::new(&shipped).current_dir("/").args(["--headless", "--ticks", "60"]).output().unwrap());
    assert_eq!(fact(&line, "tick"), 60.0);

    // Its files go under its id, and those of another game of its name are left alone.
    let (desktop, home) = (Desktop::start(), tempfile::tempdir().unwrap());
    let _game = desktop.open(&mut program(shipped.to_str().unwrap(), home.path()));
    desktop.keys("Up Up Return Right");
    let has_settings = |entry: fs::DirEntry| entry.path().join("settings.ron").exists().then(|| entry.file_name());
    wait_until(|| {
        fs::read_dir(home.path())
            .unwrap()
            .flatten()
            .filter_map(has_settings)
            .any(|name| name.to_str().unwrap().starts_with("star-catcher-"))
    });
}

/// Notes the loudest sample that the page has queued.
const EAR: &str = "window.loudest = 0; const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (data, side) { loudest = Math.max(loudest, ...data); copy.call(this, data, side); }";

/// The numbers of some buttons of a standard gamepad.
const SOUTH: usize = 0;
const START: usize = 9;
const UP: usize = 12;

/// Two made-up gamepads, whose buttons a test sets in `pads`.
const PADS: &str = "const standIn = (kind, fields) => Object.create(kind.prototype, Object.fromEntries(
        Object.entries(fields).map(([name, value]) => [name, { value, writable: true }])));
    window.pads = [0, 1].map(index => standIn(Gamepad, { id: 'pad', index, connected: true, mapping: 'standard',
        axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => standIn(GamepadButton, { pressed: false, value: 0 })),
        vibrationActuator: null }));
    navigator.getGamepads = () => pads;";

#[test]
#[ignore = "builds for the browser, which takes minutes, and needs Chromium"]
fn able_in_space_plays_in_a_browser_and_verifies_native_replays_there() {
    let (folder, game) = (tempfile::tempdir().unwrap(), root().join("games/able-in-space"));
    let mut package = Command::new(root().join("scripts/cross"));
    printed(
        package
            .arg(BUILT.join("metagine"))
            .args(["package", "--web", "--out"])
            .args([folder.path(), &game])
            .output()
            .unwrap(),
    );
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    ["index.html", "loader.js", "game.js", "game_bg.wasm"]
        .iter()
        .for_each(|name| packed.write_all(&fs::read(folder.path().join(name)).unwrap()).unwrap());
    let download = packed.finish().unwrap().len();
    println!("The download is {download} bytes.");
    assert!(download < 3_000_000);

    let mut browser = Browser::start(folder.path());
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": EAR}));
    browser.open("mode=classic&look=plain&utm_source=elsewhere");
    let count = |browser: &mut Browser, color| browser.picture().pixels().filter(|pixel| pixel.0 == color).count();
    let (menu, scouts) = ([0xff, 0xd2, 0x3e], [0xf4, 0x51, 0xc8]);
    // The progress bar has the colour of the menu.
    let shows_title =
        |browser: &mut Browser| browser.ask("!document.querySelector('progress')") == true && count(browser, menu) > 50;
    wait_until(|| shows_title(&mut browser));
    browser.tap("Enter");
    wait_until(|| count(&mut browser, scouts) > 300 && browser.ask("loudest > 0.05") == true);
    browser.ask("window.gl = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context')");
    browser.ask("gl.loseContext()");
    wait_until(|| count(&mut browser, scouts) == 0);
    browser.ask("gl.restoreContext()");
    // It has paused.
    wait_until(|| count(&mut browser, menu) > 50);
    browser.tap("Enter");
    wait_until(|| count(&mut browser, scouts) > 300);
    let whole = count(&mut browser, [0xff, 0x84, 0x26]);
    browser.key("Space", true);
    wait_until(|| count(&mut browser, [0xff, 0x84, 0x26]) < whole * 9 / 10);
    browser.key("Space", false);
    browser.tap("KeyP ArrowUp Enter");
    wait_until(|| browser.ask("atob(localStorage['able-in-space/scores.ron'] ?? '').includes('classic')") == true);
    assert_eq!(browser.ask("messages.textContent"), "");

    // Two players join by gamepad. What the page records has the native layout, so its hashes are compared here.
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": format!("localStorage.clear(); {PADS}")}));
    browser.open("mode=classic&look=plain&players=2");
    wait_until(|| browser.ask("window.pads?.length") == 2 && shows_title(&mut browser));
    let tap = |browser: &mut Browser, pad: usize, button: usize| {
        for pressed in [true, false] {
            browser.ask(&format!("pads[{pad}].buttons[{button}].pressed = {pressed}"));
            std::thread::sleep(std::time::Duration::from_millis(400));
        }
    };
    for pad in [0, 1, 0] {
        tap(&mut browser, pad, SOUTH);
    }
    // The rack has to have arrived, for what is missing from it to have been shot.
    wait_until(|| count(&mut browser, scouts) > 300 && count(&mut browser, [0xff, 0x84, 0x26]) > whole * 9 / 10);
    browser.ask("pads[1].buttons[0].pressed = true");
    wait_until(|| count(&mut browser, [0xff, 0x84, 0x26]) < whole * 8 / 10);
    for button in [START, UP, SOUTH] {
        tap(&mut browser, 0, button);
    }
    wait_until(|| browser.ask("atob(localStorage['able-in-space/scores.ron'] ?? '').includes('players: 2')") == true);
    let stored = browser.ask("localStorage[Object.keys(localStorage).find(key => key.endsWith('.replay'))]");
    fs::write(folder.path().join("page.replay"), BASE64_STANDARD.decode(stored.as_str().unwrap()).unwrap()).unwrap();
    printed(able(folder.path(), "--headless --replay page.replay --record native.replay").output().unwrap());
    let header = |name| Replay::from_bytes(&fs::read(folder.path().join(name)).unwrap()).unwrap().header;
    assert_eq!(header("page.replay"), header("native.replay"));

    for (source, name) in [("format-1/classic.replay", "classic.replay"), ("mission.replay", "mission.replay")] {
        fs::copy(game.join("replays").join(source), folder.path().join(name)).unwrap();
        let native = printed(able(folder.path(), "--headless --replay").arg(name).output().unwrap());
        browser.open(&format!("headless&replay={name}"));
        let mut said = serde_json::Value::Null;
        wait_until(|| {
            said = browser.ask(&format!(
                "location.search.includes('{name}') && document.getElementById('messages')?.textContent"
            ));
            said.as_str().is_some_and(|text| !text.is_empty())
        });
        assert_eq!(said, native);
    }
}
