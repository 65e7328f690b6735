use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use metagine_core::Rng;

use super::*;

/// Adds the next number to a file of them, as a profile changes a file.
fn count_on(folder: &Path) -> usize {
    let _lock = SystemDisk.lock(folder).unwrap();
    let mut numbers = numbers(folder);
    numbers.push(numbers.len());
    SystemDisk.write(&folder.join("numbers"), format!("{numbers:?}").as_bytes()).unwrap();
    numbers.len()
}

fn numbers(folder: &Path) -> Vec<usize> {
    fs::read_to_string(folder.join("numbers")).map_or(Vec::new(), |text| ron::from_str(&text).unwrap())
}

#[test]
fn killing_the_process_during_200_saves_loses_nothing_and_leaves_nothing() {
    const FOLDER: &str = "METAGINE_TEST_FOLDER";
    while let Some(folder) = env::var_os(FOLDER) {
        println!("saved {}", count_on(folder.as_ref()));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args([std::thread::current().name().unwrap(), "--exact", "--nocapture"]).env(FOLDER, folder.path());
        let mut child = again.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut saved = lines.filter_map(|line| line.split_once("saved ")?.1.parse::<usize>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.int(0..3000) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let found = numbers(folder.path());
        assert!(found.len() >= saved.last().unwrap_or(first) && found.iter().copied().eq(0..found.len()));
    }
    remove_partial_files(folder.path());
    let mut left = SystemDisk.list(folder.path()).unwrap();
    left.sort();
    assert_eq!(left, [".lock", "numbers"]);
}

#[test]
fn a_leftover_is_removed_by_the_next_write_but_a_file_that_is_being_written_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let leftover = folder.path().join(".metagine-abc.partial");
    fs::write(&leftover, "half").unwrap();
    let being_written = partial_file(folder.path()).unwrap();
    replace(&folder.path().join("a"), b"whole").unwrap();
    assert!(!leftover.exists() && being_written.path().exists());
}

#[test]
fn copies_that_save_at_once_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..25 {
                    count_on(folder.path());
                }
            });
        }
    });
    assert_eq!(numbers(folder.path()).len(), 100);
}

#[test]
fn the_lock_is_open_for_reading_as_windows_needs_it() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(open_lock(folder.path()).unwrap().read(&mut [0]).unwrap(), 0);
}

#[test]
#[cfg(unix)]
fn a_new_file_has_the_usual_permissions_and_a_replaced_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let [usual, ours] = ["usual", "ours"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    replace(&ours, b"1").unwrap();
    assert_eq!(mode(&ours), mode(&usual));
    fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&ours, b"2").unwrap();
    assert_eq!(mode(&ours), 0o640);
}
