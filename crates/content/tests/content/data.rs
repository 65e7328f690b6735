use metagine_content::Miss;
use serde::Deserialize;

use crate::folder::{Folder, says};

#[derive(Debug, PartialEq, Deserialize)]
struct Tuning {
    speed: u32,
    lives: Option<u32>,
}

#[test]
fn data_is_parsed_once_for_each_type_and_then_costs_no_allocation() {
    let folder = Folder::with("rules/tuning.ron", "(speed: 3, lives: 2)");
    let assets = folder.load();
    assert_eq!(*assets.data::<Tuning>("rules/tuning").unwrap(), Tuning { speed: 3, lives: Some(2) });
    assert!(assets.data::<u32>("rules/tuning").is_err());
    assert_eq!(assets.data_or_report::<Tuning>("absent"), None);
    folder.write("rules/tuning.ron", "(speed: 4)");
    let counts = allocation_counter::measure(|| {
        assert_eq!(assets.data::<Tuning>("rules/tuning").unwrap().speed, 3);
        assert_eq!(assets.data_or_report::<Tuning>("rules/tuning").unwrap().speed, 3);
        assert_eq!(assets.data_or_report::<Tuning>("absent"), None);
    });
    assert_eq!(counts.count_total, 0);
}

#[test]
fn a_reload_checks_each_type_that_was_asked_for() {
    let folder = Folder::with("tuning.ron", "(speed: 3)");
    let first = folder.load();
    first.data::<Tuning>("tuning").unwrap();
    let second = first.reload(folder.write("tuning.ron", "(speed: 4)").files()).unwrap();
    let error = second.reload(folder.write("tuning.ron", "(\nspeed: fast)").files()).unwrap_err();
    says(&error, &["tuning.ron:2"]);
    assert_eq!(second.data::<Tuning>("tuning").unwrap().speed, 4);
}

#[test]
fn a_miss_names_the_nearest_file() {
    let assets = Folder::with("tuning.ron", "(speed: 3)").load();
    assert!(assets.data::<Tuning>("tunig").is_err());
    assert_eq!(assets.first_miss(), None);
    assert_eq!(assets.data_or_report::<Tuning>("tunig"), None);
    let Some(Miss::Data(error)) = assets.first_miss() else { panic!("no miss was kept") };
    says(&error, &["tunig.ron", "did you mean \"tuning\""]);
}

#[test]
fn the_play_hash_follows_what_a_game_can_read_and_not_comments_or_line_ends() {
    let hash = |path: &str, text: &str| {
        let folder = Folder::with(path, text);
        folder.load().play_hash()
    };
    let data = |text: &str| hash("a.ron", text);
    assert_eq!(data("(a: \"x\", b: 1)"), data("// the \"a\"\r\n(a: \"x\", // why\r\n b: 1)"));
    assert_ne!(data("(a: \"x//y\")"), data("(a: \"x//z\")"));
    let sprite = |repeat| format!(r##"(palette: {{'o': "#fff"}}, frames: [["o"], ["."]], repeat: {repeat})"##);
    assert_ne!(hash("a.sprite.ron", &sprite(true)), hash("a.sprite.ron", &sprite(false)));
}

#[test]
fn a_comment_ends_at_any_kind_of_line_end() {
    let folder = Folder::with("tuning.ron", "// fast\r(speed: 3)\r");
    assert_eq!(folder.load().data::<Tuning>("tuning").unwrap().speed, 3);
}
