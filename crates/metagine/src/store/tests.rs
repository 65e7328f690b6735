use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use metagine_core::{Control, Key, Rng};
use metagine_shell::{Entry, Scores, Settings};
use metagine_sim::Saved;

use super::*;

fn numbers(folder: &Path) -> Stored {
    Stored::new(&Place::at(folder), "numbers.ron")
}

fn add(file: &mut Stored, number: usize) -> bool {
    file.update(|old: Option<Vec<usize>>| old.into_iter().flatten().chain([number]).collect())
}

#[test]
fn killing_the_process_during_200_saves_loses_nothing() {
    const FOLDER: &str = "METAGINE_TEST_FOLDER";
    if let Some(folder) = env::var_os(FOLDER) {
        let mut file = numbers(folder.as_ref());
        for number in file.read::<Vec<usize>>().map_or(0, |all| all.len()).. {
            assert!(add(&mut file, number));
            println!("saved {number}");
        }
    }
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(1));
    for _ in 0..200 {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env(FOLDER, folder.path());
        let mut child = again.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.split_once("saved ")?.1.parse::<usize>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(rng.int(0..3000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let (last, mut file) = (saved.last().unwrap_or(first), numbers(folder.path()));
        let found: Vec<usize> = file.read().unwrap();
        assert!(found.len() > last && found.iter().copied().eq(0..found.len()) && file.notice.is_none());
    }
}

#[test]
fn copies_that_save_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::thread::scope(|scope| {
        (0..4).for_each(|copy| {
            _ = scope.spawn(move || assert!((0..25).all(|at| add(&mut numbers(folder), copy * 25 + at))));
        });
    });
    let mut found: Vec<usize> = numbers(folder).read().unwrap();
    found.sort();
    assert!(found.into_iter().eq(0..100));
}

#[test]
fn each_damaged_file_is_set_aside_whole_and_the_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let (whole, huge) = ("(version: 1, data: [1, 2])", "[".repeat(20 << 20));
    let damaged = (0..whole.len()).map(|cut| &whole[..cut]).chain(["(version: 1, data: \"x\")", "\0\0\0\0", &huge]);
    for (text, number) in damaged.zip(1..) {
        fs::write(folder.path().join("numbers.ron"), text).unwrap();
        let mut file = numbers(folder.path());
        assert!(add(&mut file, 7) && file.notice.as_ref().unwrap().contains("damaged"));
        assert!(fs::read_to_string(folder.path().join(format!("numbers.ron.damaged-{number}"))).unwrap() == text);
        assert_eq!(file.read(), Some(vec![7]));
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "(version: 2, extra: 1, data: {\"a\": Some(New(x: 1))})");
    fs::write(folder.path().join("numbers.ron"), text).unwrap();
    let mut file = numbers(folder.path());
    assert!(!add(&mut file, 7) && file.notice.unwrap().contains("newer"));
    assert_eq!(fs::read_to_string(folder.path().join("numbers.ron")).unwrap(), text);
}

#[test]
fn a_place_that_cannot_be_written_is_only_a_notice() {
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let mut file = numbers(&blocker.path().join("data"));
    assert!(!add(&mut file, 7) && file.notice.unwrap().contains("cannot be written"));
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name| {
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/1").join(name), folder.path().join(name))
            .unwrap();
        Stored::new(&Place::at(folder.path()), name)
    };
    let settings: Settings = open("settings.ron").read().unwrap();
    assert_eq!(
        (settings.look.as_deref(), settings.volumes, settings.shake, &*settings.initials),
        (Some("soft"), [9, 4, 10], 5, "ABL")
    );
    assert!(
        settings.fullscreen && settings.reduce_flashing && settings.scaling.is_some() && settings.difficulty.is_some()
    );
    assert_eq!(settings.controls[1]["fire"][0], Control::Key(Key::KeyJ));
    let entry = Entry { initials: "ABL".into(), score: 1959, difficulty: "hard".into(), players: 2, id: 28 };
    assert_eq!(open("unfinished.ron").read(), Some(vec![(true, "classic".to_owned(), entry.clone())]));
    assert_eq!(open("scores.ron").read::<Scores>().unwrap().table("classic"), [entry]);
    assert_eq!(open("save.ron").read(), Some(Saved { version: 3, text: "(level:4)".into() }));
    let replay = metagine_sim::Replay::from_bytes(include_bytes!("../../tests/stored/1/hello.replay")).unwrap();
    assert_eq!((&*replay.header.game.name, replay.header.start.seed, replay.header.end), ("hello", 7, 130));
}
