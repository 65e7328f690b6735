//! A `Speaker` through real rodio output: into a file, into nothing, and into a private PulseAudio server.
//!
//! ALSA is steered by the environment, so each test runs itself again in a process of its own. Tests wait for what
//! they expect to hear, and never judge how long it took.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::Mutex,
    time::Duration,
};

use metagine_audio::{Frame, Sounds, Speaker};
use metagine_core::AssetFile;

use crate::{
    signal::*,
    stage::{bank, level, wav, wav_bytes},
};

const FOLDER: &str = "METAGINE_TEST_FOLDER";
const PULSE: &str = "pcm.!default { type pulse server \"unix:FOLDER/socket\" }";

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Runs the calling test's `body` in a new process whose only sound device is the one that `alsa` describes.
fn with_device(alsa: &str, body: impl FnOnce(&Path)) {
    if let Some(folder) = std::env::var_os(FOLDER) {
        log::set_logger(&WARNINGS).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
        return body(folder.as_ref());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("alsa.conf"), alsa.replace("FOLDER", path.to_str().unwrap())).unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args([std::thread::current().name().unwrap(), "--exact", "--include-ignored"])
        .envs([FOLDER, "HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, path)))
        .env("ALSA_CONFIG_PATH", path.join("alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{}/socket", path.display()))
        .output()
        .unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success() && out.contains(" 1 passed"), "{out}{errors}");
    assert_eq!(errors, "", "nothing may print past the log");
}

/// Calls `done` about once a tick until it is true.
#[track_caller]
fn wait_until(mut done: impl FnMut() -> bool) {
    for _ in 0..3600 {
        if done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(16));
    }
    panic!("it did not happen within a minute");
}

struct Game {
    speaker: Speaker,
    sounds: Sounds,
}

impl Game {
    fn new(assets: impl IntoIterator<Item = AssetFile>) -> Self {
        Self { speaker: Speaker::open(bank(assets)), sounds: Sounds::default() }
    }

    #[track_caller]
    fn play_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        wait_until(|| {
            self.speaker.submit(&self.sounds);
            self.sounds.begin_tick();
            done(self)
        });
    }

    fn play_for(&mut self, ticks: u32) {
        let mut left = 1..ticks;
        self.play_until(|_| left.next().is_none());
    }
}

/// A program that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// A PulseAudio server, and a recording of all that it plays.
struct Server {
    _processes: [Process; 2],
    recording: PathBuf,
}

impl Server {
    fn start(folder: &Path) -> Self {
        let start = |command: &mut Command| {
            Process(command.stderr(Stdio::null()).spawn().expect("pulseaudio and pulseaudio-utils are installed"))
        };
        let server = start(Command::new("pulseaudio").args([
            "-n",
            "--daemonize=no",
            "--use-pid-file=no",
            "--exit-idle-time=-1",
            "--disable-shm=yes",
            "--load=module-null-sink sink_name=out format=float32le rate=48000 channels=2 norewinds=1",
            &format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}/socket", folder.display()),
        ]));
        wait_until(|| Command::new("pactl").arg("info").output().unwrap().status.success());
        let recording = folder.join("recording.raw");
        let arguments =
            ["--device=out.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=20"];
        let recorder = start(Command::new("parec").args(arguments).stdout(fs::File::create(&recording).unwrap()));
        wait_until(|| recording.metadata().unwrap().len() > 0);
        Self { _processes: [server, recorder], recording }
    }

    fn heard(&self) -> Vec<Frame> {
        frames_in(&fs::read(&self.recording).unwrap())
    }

    /// The places in [`marked_music`] that were heard at full volume.
    fn places(&self) -> Vec<usize> {
        let full = self.heard().into_iter().filter(|frame| frame[1] == 0.25);
        full.map(|frame| (frame[0] * (1 << 22) as f32) as usize - 1).collect()
    }
}

fn frames_in(bytes: &[u8]) -> Vec<Frame> {
    bytes.as_chunks::<8>().0.iter().map(|frame| bytemuck::cast(*frame)).collect()
}

/// A file on disk with its place on the left and a constant on the right.
fn marked_music(folder: &Path, frames: usize) -> AssetFile {
    let samples: Vec<_> = counter(frames).into_iter().flat_map(|place| [place, 0.25]).collect();
    let path = folder.join("music.wav");
    fs::write(&path, wav_bytes(RATE, 2, &samples)).unwrap();
    AssetFile::on_disk(&path)
}

#[test]
fn with_no_device_a_game_runs_on_and_warns_once() {
    with_device("", |_| {
        let mut game = Game::new([level("a", 0.5)]);
        game.sounds.music("a");
        let mut ticks = 0..100;
        game.play_until(|game| {
            (0..50).for_each(|_| _ = game.sounds.play("a"));
            ticks.next().is_none() && !WARNINGS.0.lock().unwrap().is_empty()
        });
        assert!(!game.speaker.is_connected());
        drop(game);
        let warnings = WARNINGS.0.lock().unwrap();
        assert!(warnings.len() == 1 && warnings[0].contains("no sound device"), "{warnings:?}");
    });
}

#[test]
fn an_effect_reaches_the_device_bit_for_bit() {
    use std::io::Read;
    let alsa = "pcm.!default { type file; slave.pcm { type null }; file \"FOLDER/out.raw\"; format \"raw\" }";
    with_device(alsa, |folder| {
        let samples = counter(3000);
        let mut game = Game::new([wav("a", &samples)]);
        game.play_until(|game| game.speaker.is_connected());
        game.sounds.play("a");
        let (mut file, mut bytes, mut heard) =
            (fs::File::open(folder.join("out.raw")).unwrap(), Vec::new(), Vec::new());
        game.play_until(|_| {
            // This device is not paced, so there is a great deal of silence to leave out.
            (&mut file).take(8 << 20).read_to_end(&mut bytes).unwrap();
            heard.extend(frames_in(&bytes).iter().map(|frame| frame[0]).filter(|&sample| sample != 0.0));
            bytes.drain(..bytes.len() / 8 * 8);
            heard.len() >= samples.len()
        });
        assert_eq!(heard, samples);
    });
}

#[test]
#[ignore = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"]
fn a_stream_plays_in_order_and_loops_exactly_through_a_sound_server() {
    with_device(PULSE, |folder| {
        let server = Server::start(folder);
        let mut game = Game::new([marked_music(folder, LONG)]);
        game.sounds.music("music").looping(10_000..40_000);
        let joins = |places: &[usize]| places.windows(2).filter(|pair| pair == &[39_999, 10_000]).count();
        game.play_until(|_| joins(&server.places()) >= 3);
        // A busy machine can make the server drop a piece, but that is rare beside the frames that follow on.
        let places = server.places();
        let breaks = places.windows(2).filter(|pair| pair[1] != pair[0] + 1).count();
        assert!(breaks < places.len() / 250 && places.iter().all(|&place| place < 40_000), "{breaks}");
    });
}

#[test]
#[ignore = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"]
fn a_device_that_comes_goes_and_comes_back_resumes_the_music() {
    with_device(PULSE, |folder| {
        let mut game = Game::new([marked_music(folder, 4 * LONG)]);
        game.sounds.music("music");
        game.play_for(10);
        let mut reached = 0;
        for _ in 0..2 {
            // Held until the recorder runs, so that the first frames are on the record.
            game.speaker.set_paused(true);
            let server = Server::start(folder);
            game.play_until(|game| game.speaker.is_connected());
            game.speaker.set_paused(false);
            game.play_until(|_| server.places().len() > 24_000);
            let first = server.places()[0];
            assert!((reached..reached + 2 * RATE as usize).contains(&first), "from {reached} to {first}");

            // A pause drains the server, so that the record ends where the mixer stands.
            game.speaker.set_paused(true);
            game.play_until(|_| server.heard().ends_with(&[[0.0; 2]; 4800]));
            reached = *server.places().last().unwrap();
            drop(server);
            game.play_until(|game| !game.speaker.is_connected());
            game.speaker.set_paused(false);
            game.play_for(150);
        }
        assert_eq!(WARNINGS.0.lock().unwrap().len(), 1);
    });
}

#[test]
#[ignore = "needs pulseaudio, pulseaudio-utils and libasound2-plugins"]
fn a_disk_that_hangs_stalls_neither_the_game_nor_its_effects() {
    with_device(PULSE, |folder| {
        let server = Server::start(folder);
        let mut game = Game::new([marked_music(folder, LONG), level("shot", 0.5)]);
        // Opening a pipe blocks until someone writes to it.
        let path = folder.join("music.wav");
        let bytes = fs::read(&path).unwrap();
        fs::remove_file(&path).unwrap();
        assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
        game.sounds.music("music").once();
        game.play_until(|game| {
            game.sounds.play("shot").limit(1);
            server.heard().contains(&[0.5; 2])
        });
        game.sounds.stop("shot");
        std::thread::spawn(move || fs::write(path, bytes));
        game.play_until(|_| server.places().len() > 4800);
    });
}
