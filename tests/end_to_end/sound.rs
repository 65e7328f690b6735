use std::{
    fs::{self, File},
    io::Read,
    process::Command,
    time::Duration,
};

use crate::{
    desktop::Desktop,
    programs::{able, printed, program, root},
};

/// The left channel of all that rodio plays while the game runs with these arguments.
fn heard(desktop: &Desktop, args: &str) -> Vec<f32> {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("speaker");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let alsa = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?}; format \"raw\" }}");
    fs::write(folder.path().join("alsa.conf"), alsa).unwrap();
    // ALSA writes as fast as the pipe is read, so reading it slowly stands in for a sound card's clock.
    let listener = std::thread::spawn(|| {
        let (mut pipe, mut bytes) = (File::open(pipe).unwrap(), Vec::new());
        while pipe.by_ref().take(480 * 8).read_to_end(&mut bytes).unwrap() > 0 {
            std::thread::sleep(Duration::from_millis(10));
        }
        bytes
    });
    let output = desktop
        .open(able(folder.path(), "--mode classic --ticks 300 --size 480x270 --look plain").args(args.split(' ')))
        .output();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let bytes = listener.join().unwrap();
    bytes.as_chunks::<4>().0.iter().step_by(2).map(|sample| f32::from_le_bytes(*sample)).collect()
}

/// How well `sound` matches the best place in `heard`: 1 for a louder or softer copy.
fn likeness(heard: &[f32], sound: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let at = |part: &[f32]| dot(part, sound) / dot(part, part).sqrt().max(0.01);
    heard.windows(sound.len()).map(at).fold(0.0, f32::max) / dot(sound, sound).sqrt()
}

#[test]
#[ignore = "needs Xvfb, xdotool, OpenGL and ALSA"]
fn the_shot_is_in_what_rodio_plays_only_when_able_fires() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let file = root().join("games/able-in-space/assets/sounds/shot.sound.ron");
    printed(program("metagine", folder.path()).arg("inspect").arg(file).args(["--out", "."]).output().unwrap());
    let mut wav = hound::WavReader::open(folder.path().join("0.wav")).unwrap();
    let channels = wav.spec().channels.into();
    let shot: Vec<f32> = wav.samples().step_by(channels).take(1500).map(Result::unwrap).collect();

    let [firing, idle] = ["--autoplay", "--seed=0"].map(|args| heard(&desktop, args));
    assert!(idle.iter().any(|sample| sample.abs() > 0.05), "the march is heard in any case");
    let [firing, idle] = [firing, idle].map(|heard| likeness(&heard, &shot));
    assert!(firing > 0.9 && idle < 0.6, "{firing} {idle}");
}
