//! Formats, and files that are broken.

use metagine_audio::{Bank, inspect};
use metagine_core::{AssetFile, Files, Rng};

use crate::{
    signal::*,
    stage::{Stage, data, file, inspected, wav, wav_bytes},
};

fn refusal(asset: AssetFile) -> String {
    let mut files = Files::default();
    files.add([asset]);
    Bank::load(&files).unwrap_err().to_string()
}

#[test]
fn each_format_decodes_to_its_exact_length_from_disk_and_from_memory() {
    for (name, decibels) in [("short.flac", 80.0), ("short.ogg", 20.0), ("short.mp3", 20.0)] {
        let (summary, left) = inspected(&data(name));
        assert_eq!((summary.rate, summary.channels, summary.frames, summary.streamed), (44_100, 2, 4410, false));
        assert!(signal_to_noise(&sine(440.0, 44_100, 4410), &left) > decibels, "{name}");
        assert_eq!(inspected(&file(name, data(name).bytes().unwrap())), (summary, left));
    }
}

#[test]
fn a_summary_reads_as_one_line() {
    let summary = inspect(&wav("a", &sine(1000.0, RATE, 24_000)), None).unwrap().to_string();
    assert_eq!(summary, "pcm_f32le, 48000 Hz, 1 channel, 24000 frames (0.500 s), in memory, peak -6.0 dB, rms -9.0 dB");
}

#[test]
fn any_rate_plays_at_its_pitch() {
    for rate in [1000, 8000, 11_025, 44_100, 96_000, 384_000] {
        let mut stage = Stage::new([file("a.wav", wav_bytes(rate, 1, &sine(100.0, rate, 2 * rate as usize)))]);
        stage.sounds.play("a");
        assert_near(hertz(&stage.run(60).left()), 100.0, 0.05);
    }
}

#[test]
fn surround_channels_go_to_their_own_side() {
    // Front left, front right, centre, low frequency, rear left, rear right.
    let heard: Vec<_> = (0..6)
        .map(|channel| {
            let frame: Vec<_> = (0..6).map(|it| f32::from(it == channel)).collect();
            let mut stage = Stage::new([file("a.wav", wav_bytes(RATE, 6, &frame.repeat(200)))]);
            stage.sounds.play("a");
            stage.run(1).frames()[100].map(|sample| sample > 0.1)
        })
        .collect();
    assert_eq!(heard, [[true, false], [false, true], [true; 2], [true; 2], [true, false], [false, true]]);
}

#[test]
fn a_wav_of_unstated_length_is_read_to_its_end() {
    let mut bytes = wav_bytes(RATE, 1, &counter(5000));
    let data = bytes.len() - 4 * 5000;
    bytes[4..8].fill(0xff);
    bytes[data - 4..data].fill(0xff);
    assert_eq!(inspected(&file("piped.wav", bytes)).1, counter(5000));
}

#[test]
fn wild_samples_are_silenced_or_held_under_full_scale() {
    let mut stage = Stage::new([wav("nan", &[f32::NAN, f32::INFINITY].repeat(500)), wav("huge", &[1e30; 1000])]);
    stage.sounds.play("nan");
    stage.sounds.music("nan");
    assert_eq!(peak(&stage.run(3).left()), 0.0);
    stage.sounds.play("huge");
    assert!(peak(&stage.run(3).left()) < 1.0);
}

#[test]
fn broken_files_are_refused_by_name_with_the_cause() {
    let good = wav_bytes(RATE, 1, &counter(5000));
    let mut no_rate = good.clone();
    no_rate[24..32].fill(0);
    let flac = data("short.flac").bytes().unwrap().into_owned();
    let mut tagged = data("tagged.flac").bytes().unwrap().into_owned();
    let at = tagged.windows(12).position(|it| it == b"LOOPEND=3000").unwrap();
    tagged[at + 8..at + 12].copy_from_slice(b"0:03");
    let cases: [(&str, &[u8], &str); 7] = [
        ("a.wav", &no_rate, "sample rate"),
        ("a.wav", &good[..10_000], "cut short"),
        ("a.wav", &wav_bytes(RATE, 1, &[]), "no sound"),
        ("a.flac", &flac[..flac.len() - 500], "cut short"),
        ("a.flac", &tagged, "LOOPEND"),
        ("a.ogg", b"", "not a WAV"),
        ("a.mp3", b"<html>Not found</html>", "not a WAV"),
    ];
    for (name, bytes, cause) in cases {
        let message = refusal(file(name, bytes));
        assert!(message.starts_with(&format!("{name}: ")) && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn damaged_files_give_an_error_or_bounded_sound() {
    let mut rng = Rng::new(2);
    let (mut refused, mut read) = (0, 0);
    for original in [wav("short", &sine(440.0, RATE, 500)), data("short.ogg"), data("short.flac"), data("short.mp3")] {
        for _ in 0..150 {
            let mut bytes = original.bytes().unwrap().into_owned();
            let reach = if rng.chance(0.5) { 80 } else { bytes.len() as i32 };
            if rng.chance(0.3) {
                bytes.truncate(rng.int(0..reach) as usize);
            } else {
                (0..3).for_each(|_| bytes[rng.int(0..reach) as usize] = rng.bits() as u8);
            }
            match inspect(&file(&original.path, bytes), None) {
                Ok(summary) => {
                    assert!(summary.peak <= 2.0, "{summary}");
                    read += 1;
                }
                Err(error) => {
                    assert_eq!(error.path, original.path);
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100 && read > 100, "{refused} {read}");
}
