//! Saving files under a running game.

use std::{fs, path::Path, sync::Arc};

use metagine::{
    core::{AssetFile, Files},
    prelude::*,
    sim::{Label, Timeline},
};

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

#[test]
fn the_recording_verifies_after_a_larger_mask_is_reloaded_in_a_game_that_queries_before_it_steps() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Feeler {
        world: World<()>,
        touches: u32,
    }

    impl Game for Feeler {
        fn new(setup: &mut Setup) -> Result<Self> {
            let mut world = World::new(setup.screen);
            world.spawn(Entity { layers: Layers::new(1, 0), ..Entity::new("rock", vec2(100.0, 100.0), ()) });
            Ok(Self { world, touches: 0 })
        }

        fn update(&mut self, tick: &mut Tick) {
            self.touches += self.world.query(tick.assets).point(vec2(190.0, 100.0)).len() as u32;
        }

        fn draw(&self, _: &mut Frame) {}
    }

    let rock = |width| {
        let text = format!("(palette: {{'o': \"#ffffff\"}}, frames: [[\"{0}\", \"{0}\"]])", "o".repeat(width));
        let mut files = Files::default();
        files.add([AssetFile::embedded("rock.sprite.ron", b"").holding(text.into_bytes())]);
        Arc::new(Assets::load(files).unwrap())
    };
    let mut timeline = Timeline::new(Run::<Feeler>::new(rock(2), Start::default()).unwrap(), Label::default(), false);
    timeline.step(timeline.run().inputs());
    timeline.set_assets(rock(200));
    timeline.step(timeline.run().inputs());
    let mut again = Timeline::<Feeler>::open(rock(200), "", timeline.replay(), false).unwrap();
    assert_eq!((again.play_on(), timeline.run().game().touches), (Ok(true), 1));
}
