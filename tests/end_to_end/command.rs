//! The `metagine` command.

use std::fs;

use crate::programs::{complaint, printed, program, root};

#[test]
fn inspecting_a_folder_names_every_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    let inspect =
        |path: &std::path::Path| program("metagine", folder.path()).arg("inspect").arg(path).output().unwrap();
    assert!(printed(inspect(&root().join("games/able-in-space/assets"))).contains(" 0 errors"));
    let broken = ["a.png", "b.sound.ron", "c.tmx", "d.look.ron", "e.ron", "f.wav"];
    broken.iter().for_each(|name| fs::write(folder.path().join(name), "(((").unwrap());
    let message = complaint(inspect(folder.path()), 1);
    assert!(broken.iter().all(|name| message.contains(name)) && message.contains("6 errors"), "{message}");
}

#[test]
fn inspecting_a_file_finds_the_assets_that_it_names_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let inspect = || program("metagine", folder.path()).args(["inspect", "a.look.ron"]).output().unwrap();
    fs::write(folder.path().join("a.look.ron"), "(grade: (lut: \"blue\"))").unwrap();
    fs::write(folder.path().join("broken.png"), "").unwrap();
    assert!(complaint(inspect(), 1).starts_with("error: a.look.ron:1"));
    fs::write(folder.path().join("blue.cube"), format!("LUT_3D_SIZE 2\n{}", "0 0 1\n".repeat(8))).unwrap();
    assert_eq!(printed(inspect()), "a.look.ron: look\n");
}

#[test]
#[ignore = "needs OpenGL"]
fn look_runs_a_picture_through_a_look_and_a_table() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_pixel(5, 3, image::Rgb([255, 0, 0])).save(folder.path().join("in.png")).unwrap();
    fs::write(folder.path().join("blue.cube"), format!("LUT_3D_SIZE 2\n{}", "0 0 1\n".repeat(8))).unwrap();
    let look = |args: &str| {
        program("metagine", folder.path())
            .args(format!("look in.png --size 10x6 --out new/out.png {args}").split(' '))
            .output()
            .unwrap()
    };
    for (args, color) in [("--look greyscale", [76; 3]), ("--look plain --lut blue.cube", [0, 0, 255])] {
        printed(look(args));
        let picture = image::open(folder.path().join("new/out.png")).unwrap().into_rgb8();
        assert!(picture.dimensions() == (10, 6) && picture.pixels().all(|pixel| pixel.0 == color), "{args}");
    }
    let over_itself = ["look", "in.png", "--size", "9x9", "--out", "./in.png"];
    assert!(complaint(program("metagine", folder.path()).args(over_itself).output().unwrap(), 1).contains("input"));
    assert!(complaint(look("--look gone.look.ron"), 1).contains("gone.look.ron"));
}

#[test]
fn two_new_games_of_one_name_have_ids_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two] = ["one/my-game", "two/my-game"].map(|path| {
        printed(program("metagine", folder.path()).args(["new", path]).output().unwrap());
        fs::read_to_string(folder.path().join(path).join("build.rs")).unwrap()
    });
    assert!(one != two && one.contains("METAGINE_GAME_ID=my-game-"), "{one}");
}
