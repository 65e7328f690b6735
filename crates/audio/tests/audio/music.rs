//! Streams: loops, queues, cross-fades, rewinding, reloading, and a disk that cannot keep up.

use metagine_audio::Sounds;
use metagine_core::AssetFile;

use crate::{
    signal::*,
    stage::{Stage, bank, data, file, inspected, level, wav, wav_bytes},
};

/// Runs for as long as `parts` last, and asserts that exactly they were heard.
#[track_caller]
fn assert_plays(stage: &mut Stage, parts: &[&[f32]]) {
    let expected = parts.concat();
    assert_starts_with(&stage.run(expected.len() / TICK + 2).left(), &expected);
}

#[test]
fn three_loops_are_exactly_three_times_the_samples_in_every_format() {
    let formats = ["long.ogg", "long.flac", "long.mp3"].map(data);
    for asset in formats.into_iter().chain([wav("long", &counter(LONG))]) {
        let (summary, once) = inspected(&asset);
        assert_eq!((summary.streamed, once.len()), (true, LONG), "{}", asset.path);
        let mut stage = Stage::new([asset]);
        stage.sounds.music("long");
        assert_plays(&mut stage, &[&once, &once, &once, &once[..1000]]);
    }
}

#[test]
fn a_resampled_loop_joins_as_smoothly_as_it_plays() {
    for frames in [441, 441 * 1200] {
        let mut stage = Stage::new([file("a.wav", wav_bytes(44_100, 1, &sine(1000.0, 44_100, frames)))]);
        stage.sounds.music("a");
        let left = stage.run(3 * frames / 735 + 5).left();
        let error: Vec<_> = sine(1000.0, RATE, left.len()).iter().zip(&left).map(|(a, b)| a - b).collect();
        assert!(peak(&error[8..]) < 1e-4);
    }
}

#[test]
fn an_intro_plays_once_and_loop_points_are_exact() {
    let samples = counter(LONG);
    let asset = wav("a", &samples);
    for (start, end) in [(0, 1), (7, 8), (1234, 5001), (450_001, 460_000), (200_003, 490_001), (499_000, 900_000)] {
        let mut stage = Stage::new([asset.clone()]);
        stage.sounds.music("a").looping(start as u64..end as u64);
        let body = &samples[start..end.min(LONG)];
        assert_plays(&mut stage, &[&samples[..start], body, body, body, &body[..1]]);
    }
}

#[test]
fn a_loop_that_starts_deep_in_a_compressed_file_is_exact() {
    for name in ["long.ogg", "long.flac", "long.mp3"] {
        let once = inspected(&data(name)).1;
        for start in [243_001, 247_680] {
            assert!(peak(&once[start..][..200]) > 0.3);
            let mut stage = Stage::new([data(name)]);
            stage.sounds.music("long").looping(start as u64..300_000);
            assert_plays(&mut stage, &[&once[..300_000], &once[start..300_000], &once[start..300_000]]);
        }
    }
}

#[test]
fn loop_points_that_leave_nothing_to_loop_play_the_track_once() {
    let samples = counter(3000);
    for (start, end) in [(500, 500), (900, 100), (3000, 4000), (u64::MAX, u64::MAX)] {
        let mut stage = Stage::new([wav("a", &samples)]);
        stage.sounds.music("a").looping(start..end);
        assert_plays(&mut stage, &[&samples, &[0.0; 3000]]);
    }
}

#[test]
fn loop_points_are_read_from_tags() {
    let (summary, once) = inspected(&data("tagged.ogg"));
    assert_eq!(summary.looping, Some(3000..495_000));
    let mut stage = Stage::new([data("tagged.ogg")]);
    stage.sounds.music("tagged");
    assert_plays(&mut stage, &[&once[..495_000], &once[3000..495_000], &once[3000..9000]]);

    let (summary, once) = inspected(&data("tagged.flac"));
    assert_eq!(summary.looping, Some(1000..3000));
    let mut stage = Stage::with(metagine_audio::Config { rate: 44_100, ..Default::default() }, [data("tagged.flac")]);
    let left = stage.each(12, |sounds| _ = sounds.hum("tagged")).left();
    assert_starts_with(&left[500..], &[&once[500..3000], &once[1000..3000], &once[1000..3000]].concat());
}

#[test]
fn loop_points_are_read_from_a_wavs_sampler_chunk() {
    let samples = counter(3000);
    let with_loop = |loops: u32, first: u32, last: u32| {
        let mut bytes = wav_bytes(RATE, 1, &samples);
        bytes.extend(b"note\x01\0\0\0x\0smpl");
        bytes
            .extend([60, 0, 0, 0, 60, 0, 0, 0, loops, 0, 0, 0, first, last, 0, 0].map(u32::to_le_bytes).as_flattened());
        let size = bytes.len() as u32 - 8;
        bytes[4..8].copy_from_slice(&size.to_le_bytes());
        file("a.wav", bytes)
    };
    let mut stage = Stage::new([with_loop(1, 500, 1999)]);
    stage.sounds.music("a");
    assert_plays(&mut stage, &[&samples[..2000], &samples[500..2000], &samples[500..2000]]);
    for unused in [with_loop(0, 500, 1999), with_loop(1, 0, 0)] {
        assert_eq!(inspected(&unused).0.looping, None);
    }
}

#[test]
fn queued_tracks_join_without_a_gap_and_end_as_declared() {
    let (a, b, c) = (counter(1001), sine(300.0, RATE, 77), counter(LONG));
    let assets = [wav("a", &a), wav("b", &b), wav("c", &c)];
    let mut stage = Stage::new(assets.clone());
    stage.sounds.music("a").then("c").then("b");
    assert_plays(&mut stage, &[&a, &c, &b, &b, &b]);
    let mut stage = Stage::new(assets.clone());
    stage.sounds.music("a").then("b").cycle();
    assert_plays(&mut stage, &[&a, &b, &a, &b, &a]);
    let mut stage = Stage::new(assets);
    stage.sounds.music("a").then("b").once();
    assert_plays(&mut stage, &[&a, &b, &[0.0; 9000]]);
    assert_eq!(stage.rig.mixer.voices(), 0);
}

#[test]
fn tracks_of_different_rates_join_and_keep_their_pitch() {
    let track = |name: &str, rate| file(name, wav_bytes(rate, 1, &sine(200.0, rate, rate as usize / 2)));
    let mut stage = Stage::new([track("a.wav", 22_050), track("b.wav", 96_000), track("c.wav", 8000)]);
    stage.sounds.music("a").then("b").then("c");
    let left = stage.run(90).left();
    left.chunks(24_000).for_each(|track| assert_near(hertz(track), 200.0, 0.2));
    assert!(steepest(&left) < 0.1);
}

#[test]
fn a_track_queued_during_a_loop_follows_its_outro() {
    let samples = counter(LONG);
    for (start, end, passes) in [(1000, 41_000, 2), (1000, 301_000, 2)] {
        let mut stage = Stage::new([wav("a", &samples), level("b", 0.5)]);
        stage.sounds.music("a").looping(start as u64..end as u64);
        stage.run(end / TICK + 1).sounds.music("a").then("b");
        let body = samples[start..end].repeat(passes);
        assert_plays(&mut stage, &[&samples[..start], &body, &samples[end..], &[0.5; 1000]]);
    }
}

#[test]
fn a_track_queued_after_the_music_has_ended_plays() {
    let mut stage = Stage::new([wav("a", &[0.25; 900]), wav("b", &[0.5; 900])]);
    stage.sounds.music("a").once();
    stage.run(5).sounds.music("a").then("b");
    assert_starts_with(&stage.run(5).left()[900..], &[[0.0; 3100].as_slice(), &[0.5; 900], &[0.0; 900]].concat());
}

#[test]
fn declaring_the_same_music_each_tick_changes_nothing() {
    let (a, b) = (counter(5000), counter(700));
    let mut stage = Stage::new([wav("a", &a), wav("b", &b)]);
    stage.each(20, |sounds| _ = sounds.music("a").then("b").then("a").volume(1.0));
    assert_starts_with(&stage.left(), &[&a[..], &b, &a, &a].concat());
}

#[test]
fn new_music_cross_fades_at_constant_power_and_stopping_fades_out() {
    let stereo = |name, frame: [f32; 2]| file(name, wav_bytes(RATE, 2, &frame.repeat(100)));
    let mut stage = Stage::new([stereo("a.wav", [0.5, 0.0]), stereo("b.wav", [0.0, 0.5])]);
    stage.sounds.music("a");
    stage.run(1).sounds.music("b").fade(20);
    for [left, right] in stage.run(22).frames() {
        assert_near(left * left + right * right, 0.25, 1e-4);
    }
    assert_near(stage.frames()[11 * TICK][0], stage.frames()[11 * TICK][1], 1e-3);
    assert_eq!((stage.now(), stage.rig.mixer.voices()), (0.0, 1));
    stage.sounds.stop_music();
    let right = side(stage.run(32).frames(), 1);
    assert!(right[38 * TICK] > 0.3 && peak(&right[54 * TICK..]) == 0.0 && steepest(&right) < 1e-4);
    assert_eq!(stage.rig.mixer.voices(), 0);
}

#[test]
fn music_that_changes_every_tick_neither_clicks_nor_piles_up() {
    let mut stage = Stage::new([level("0", 0.25), level("1", -0.25), level("2", 0.1)]);
    for tick in 0..300 {
        stage.sounds.music(&(tick % 3).to_string());
        assert!(stage.run(1).rig.mixer.voices() <= 2);
    }
    assert_eq!(stage.run(31).now(), 0.1);
    assert!(steepest(&stage.left()) < 0.002);
}

#[test]
fn a_snapshot_holds_only_declared_state_and_brings_it_back() {
    let mut stage = Stage::new([level("calm", 0.125), level("boss", 0.5), level("hum", 0.25), level("shot", 0.03)]);
    stage.sounds.music("calm");
    stage.sounds.hum("hum");
    let snapshot = postcard::to_stdvec(&stage.sounds).unwrap();
    stage.sounds.play("shot");
    assert_eq!(postcard::to_stdvec(&stage.sounds).unwrap(), snapshot);

    stage.sounds.begin_tick();
    stage.sounds.music("boss");
    stage.sounds.fade(metagine_audio::Bus::Master, 0.5, 0);
    assert_eq!(stage.run(5).now(), 0.25);
    stage.each(32, |sounds| *sounds = postcard::from_bytes::<Sounds>(&snapshot).unwrap());
    assert_eq!(stage.now(), 0.375);
}

#[test]
fn a_new_bank_restarts_only_what_changed() {
    let samples = counter(LONG);
    let music = wav("music", &samples);
    let hum = |sounds: &mut Sounds| _ = sounds.hum("hum");
    let mut stage = Stage::new([music.clone(), level("hum", 0.0)]);
    stage.sounds.music("music");
    stage.each(5, hum).rig.queue.set_bank(bank([music, level("hum", 0.5)]));
    assert_eq!(stage.each(5, hum).left()[9 * TICK], samples[9 * TICK] + 0.5);
    stage.rig.queue.set_bank(bank([level("music", 0.25)]));
    assert_eq!(stage.run(32).now(), 0.25);
}

#[test]
fn held_bytes_play_in_place_of_their_file_and_restart_only_when_they_change() {
    let samples = counter(LONG);
    let held = |samples: &[f32]| data("gone.wav").holding(wav_bytes(RATE, 1, samples));
    let mut stage = Stage::new([held(&samples)]);
    stage.sounds.music("gone");
    stage.run(5).rig.queue.set_bank(bank([held(&samples)]));
    assert_plays(&mut stage, &[&samples[..20_000]]);
    stage.rig.queue.set_bank(bank([held(&[0.25; 100])]));
    assert_eq!(stage.run(32).now(), 0.25);
}

#[test]
fn a_long_file_plays_as_an_effect_and_as_a_hum() {
    let samples = counter(LONG);
    let mut stage = Stage::new([wav("a", &samples)]);
    stage.sounds.play("a").pitch(4.0);
    let every_fourth: Vec<_> = samples.iter().copied().step_by(4).collect();
    assert_plays(&mut stage, &[&every_fourth, &[0.0; 2000]]);
    let start = stage.left().len() + metagine_audio::Mixer::LOOKAHEAD;
    let left = stage.each(LONG / TICK + 3, |sounds| _ = sounds.hum("a")).left();
    assert_starts_with(&left[start + 300..], &[&samples[300..], &samples[..1000]].concat());
}

#[test]
fn a_slow_disk_gives_a_silence_with_soft_edges_and_loses_nothing() {
    let samples = counter(LONG).iter().map(|sample| sample + 0.5).collect::<Vec<_>>();
    let mut stage = Stage::new([wav("a", &samples)]);
    stage.sounds.music("a");
    assert_eq!(stage.run(1).run_unpumped(100).now(), 0.0);
    let left = stage.run(5).left();
    let silence = left.iter().filter(|&&sample| sample == 0.0).count();
    assert!(left[30_000] == samples[30_000] && steepest(&left) < 0.003);
    assert!((0..3).any(|edge| left[104 * TICK] == samples[104 * TICK - silence + edge]));
}

#[test]
fn a_file_that_breaks_or_vanishes_fades_and_the_queue_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let [cut, gone] = ["cut.wav", "gone.wav"].map(|name| folder.path().join(name));
    let bytes = wav_bytes(RATE, 1, &vec![0.5; LONG]);
    std::fs::write(&cut, &bytes[..40_000]).unwrap();
    std::fs::write(&gone, &bytes).unwrap();
    let mut stage = Stage::new([AssetFile::on_disk(&cut), AssetFile::on_disk(&gone), level("next", 0.001)]);
    std::fs::remove_file(gone).unwrap();
    stage.sounds.music("cut").then("gone").then("next");
    let left = stage.run(20).left();
    assert_eq!((left[8000], stage.now()), (0.5, 0.001));
    assert!(steepest(&left) < 0.002);
    stage.sounds.music("gone").then("cut").cycle();
    assert_eq!(stage.run(40).rig.mixer.voices(), 0);
}
