//! One-shots, hums, buses, caps and the limiter.

use metagine_audio::{Bus, Config, Play, Sounds};
use metagine_core::Rng;

use crate::{
    signal::*,
    stage::{Stage, bank, file, level, wav, wav_bytes},
};

/// The steepest step of a ramp that crosses `distance` in about 5 ms.
fn gentle(distance: f32) -> f32 {
    distance / 230.0
}

#[test]
fn an_effect_at_the_mixers_rate_comes_out_unchanged_and_then_frees_its_voice() {
    let samples = sine(700.0, RATE, 1001);
    let mut stage = Stage::new([wav("a", &samples)]);
    stage.sounds.play("a");
    assert_eq!(stage.run(1).rig.queue.voices(), 1);
    assert_starts_with(&stage.run(2).left(), &[samples, vec![0.0; 1000]].concat());
    assert_eq!((stage.rig.queue.voices(), stage.rig.mixer.voices()), (0, 0));
}

#[test]
fn a_tone_resampled_from_44_1_to_48_khz_keeps_85_db_from_memory_and_streamed() {
    for frames in [44_100, LONG] {
        let mut stage = Stage::new([file("a.wav", wav_bytes(44_100, 1, &sine(1000.0, 44_100, frames)))]);
        stage.sounds.play("a");
        let ratio = signal_to_noise(&sine(1000.0, RATE, 40_000)[8..], &stage.run(60).left()[8..40_000]);
        println!("{frames} frames: {ratio:.1} dB");
        assert!(ratio > 85.0, "{ratio} dB");
    }
}

#[test]
fn the_vector_path_agrees_with_a_plain_cubic_at_any_length_pitch_and_loop() {
    let mut rng = Rng::new(5);
    for _ in 0..300 {
        let (frames, pitch, looped) = (rng.int(1..400) as i64, rng.float(0.07..6.0), rng.chance(0.5));
        let channels = rng.int(1..=2) as usize;
        let samples: Vec<_> = (0..frames as usize * channels).map(|_| rng.float(-0.4..0.4)).collect();
        let mut stage = Stage::new([file("a.wav", wav_bytes(RATE, channels as u16, &samples))]);
        stage.sounds.play("a").pitch(pitch).volume((!looped).into());
        stage.each(3, |sounds| _ = sounds.hum("a").pitch(pitch).volume(looped.into()));
        // A hum's first frames are its ramp.
        for (at, frame) in stage.frames().iter().enumerate().skip(if looped { 256 } else { 0 }) {
            let position = at as f64 * f64::from(pitch);
            let (index, t) = (position as i64, position.fract() as f32);
            for (side, &actual) in frame.iter().enumerate() {
                let tap = |at: i64| match if looped { at % frames } else { at } {
                    at if (0..frames).contains(&at) => samples[at as usize * channels + side % channels],
                    _ => 0.0,
                };
                let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| tap(index + offset));
                let curve = b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
                assert_near(actual, if looped || index < frames { curve } else { 0.0 }, 1e-5);
            }
        }
    }
}

#[test]
fn panning_keeps_the_power() {
    for pan in [-1.0, -0.4, 0.0, 0.7, 1.0] {
        let mut stage = Stage::new([level("a", 0.5)]);
        stage.sounds.play("a").volume(0.5).pan(pan);
        let [left, right] = stage.run(1).frames()[100].map(|sample| sample * sample);
        assert_near(left + right, 0.125, 1e-6);
        assert_near((right - left) / (left + right), pan, 1e-6);
    }
}

#[test]
fn spread_scatters_the_pitch_within_its_share() {
    let mut stage = Stage::new([wav("a", &sine(1000.0, RATE, 6000))]);
    for _ in 0..40 {
        stage.sounds.play("a").pitch(2.0).spread(0.1);
        stage.run(5);
    }
    let pitches: Vec<_> = stage.left().chunks(5 * TICK).map(|play| hertz(&play[..2500])).collect();
    assert!(pitches.iter().all(|pitch| (1799.0..2201.0).contains(pitch)), "{pitches:?}");
    assert!(pitches.iter().any(|&pitch| pitch < 1880.0) && pitches.iter().any(|&pitch| pitch > 2120.0));
}

#[test]
fn delays_count_ticks_wait_through_a_pause_and_can_be_stopped() {
    let mut stage = Stage::new([wav("a", &[0.5; 10]), wav("b", &[0.5; 10])]);
    stage.sounds.play("a").delay(1);
    stage.sounds.play("a").delay(7);
    stage.sounds.play("b").delay(5);
    stage.run(3).sounds.stop("b");
    stage.sounds.pause(Bus::Effects);
    stage.run(10).sounds.resume(Bus::Effects);
    assert_eq!(onsets(&stage.run(10).left()), [TICK, 17 * TICK]);
}

#[test]
fn stopping_pausing_stealing_and_volume_all_ramp_over_about_5_ms() {
    let changes: [fn(&mut Stage); 8] = [
        |stage| stage.sounds.stop("a"),
        |stage| stage.sounds.pause(Bus::Effects),
        |stage| stage.sounds.pause(Bus::Master),
        |stage| stage.sounds.fade(Bus::Effects, 0.0, 0),
        |stage| stage.rig.queue.set_paused(true),
        |stage| stage.rig.queue.set_volume(Bus::Master, 0.0),
        |stage| stage.rig.queue.set_volume(Bus::Effects, f32::NAN),
        |stage| _ = stage.sounds.play("silence"),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut stage =
            Stage::with(Config { voices: 1, ..Config::default() }, [level("a", 0.5), level("silence", 0.0)]);
        stage.sounds.play("a");
        change(stage.run(1));
        let left = stage.run(1).left();
        assert!(steepest(&left) < gentle(0.5), "change {index}");
        assert_eq!((left[TICK - 1], peak(&left[TICK + 256..])), (0.5, 0.0), "change {index}");
    }
}

#[test]
fn a_hum_ramps_in_follows_its_declaration_and_ramps_out() {
    let mut stage = Stage::new([wav("a", &[0.5; 100])]);
    assert_eq!(stage.each(3, |sounds| _ = sounds.hum("a")).now(), 0.5);
    assert_eq!(stage.each(3, |sounds| _ = sounds.hum("a").volume(0.5)).now(), 0.25);
    assert_eq!(stage.each(3, |sounds| _ = sounds.hum("a").pan(1.0)).now(), 0.0);
    assert_eq!(stage.each(3, |sounds| (0..2).for_each(|_| _ = sounds.hum("a").volume(0.25))).now(), 0.25);
    assert_eq!(stage.run(1).now(), 0.0);
    assert!(steepest(&stage.left()) < gentle(0.5));
    assert_eq!(stage.rig.mixer.voices(), 0);
}

#[test]
fn a_hum_changes_pitch_without_a_break() {
    let mut stage = Stage::new([wav("a", &sine(100.0, RATE, 480))]);
    stage.each(10, |sounds| _ = sounds.hum("a").delay(2)).each(10, |sounds| _ = sounds.hum("a").pitch(2.0));
    let left = stage.left();
    assert_eq!(peak(&left[..2 * TICK]), 0.0);
    assert_near(hertz(&left[3 * TICK..10 * TICK]), 100.0, 0.1);
    assert_near(hertz(&left[11 * TICK..]), 200.0, 0.1);
    assert!(steepest(&left) < 1.01 * steepest(&sine(200.0, RATE, 480)));
}

#[test]
fn a_pause_holds_the_place_while_menu_sounds_still_play() {
    let samples = counter(48_000);
    let mut stage = Stage::new([wav("a", &samples), wav("menu", &[0.5; 100])]);
    stage.sounds.play("a");
    stage.run(2).rig.queue.set_paused(true);
    stage.run(5).rig.queue.play_now("menu");
    stage.run(5).rig.queue.set_paused(false);
    let left = stage.run(2).left();
    assert_eq!(left[7 * TICK - 1..][..2], [0.0, 0.5]);
    // It played on only for the two blocks of its ramp.
    assert_eq!(left[13 * TICK], samples[3 * TICK + 256]);
}

#[test]
fn a_fade_takes_its_ticks_and_multiplies_with_the_players_volume() {
    let mut stage = Stage::new([level("a", 0.8), level("m", 0.1)]);
    stage.rig.queue.set_volume(Bus::Effects, 0.5);
    stage.sounds.play("a");
    stage.sounds.music("m");
    let left = stage.run(1).each(70, |sounds| sounds.fade(Bus::Effects, 0.0, 60)).left();
    for (tick, expected) in [(0, 0.5), (1, 0.5), (16, 0.4), (31, 0.3), (61, 0.1), (69, 0.1)] {
        assert_near(left[tick * TICK], expected, 1e-4);
    }
}

#[test]
fn an_effect_ducks_the_music_while_it_sounds() {
    let mut stage = Stage::new([level("m", 0.4), wav("speech", &[0.0; 20 * TICK])]);
    stage.sounds.music("m");
    stage.run(1).sounds.play("speech").duck(0.25);
    assert_near(stage.run(4).now(), 0.1, 1e-6);
    assert_near(stage.run(15).now(), 0.1, 1e-6);
    assert_eq!(stage.run(22).now(), 0.4);
    assert!(steepest(&stage.left()) < gentle(0.1));
}

#[test]
fn a_hundred_plays_in_a_tick_respect_the_cap_and_never_clip() {
    let mut stage = Stage::new([level("quiet", 0.01), wav("loud", &sine(440.0, RATE, 9000))]);
    (0..100).for_each(|_| _ = stage.sounds.play("quiet"));
    assert_near(stage.run(1).now(), 0.04, 1e-6);
    (0..100).for_each(|_| _ = stage.sounds.play("quiet").limit(9));
    assert_near(stage.run(1).now(), 0.09, 1e-6);
    stage.sounds.stop("quiet");
    stage.run(1).each(20, |sounds| (0..100).for_each(|_| _ = sounds.play("loud").volume(4.0)));
    assert_eq!(stage.rig.mixer.voices(), 4);
    assert!((0.9..1.0).contains(&peak(stage.frames().as_flattened())));
}

#[test]
fn the_oldest_sound_of_the_lowest_priority_gives_way() {
    // Each is a different bit of the sum.
    let names = ["1", "2", "4", "8", "16", "32"];
    let assets = names.map(|name| level(name, name.parse::<f32>().unwrap() / 128.0));
    let mut stage = Stage::with(Config { voices: 3, ..Config::default() }, assets);
    let mut play = |name, priority| {
        stage.sounds.play(name).priority(priority);
        stage.run(1).now() * 128.0
    };
    assert_eq!([play("1", 5), play("2", 0), play("4", 0)], [1.0, 3.0, 7.0]);
    assert_eq!([play("8", -1), play("16", 0), play("32", 9)], [7.0, 21.0, 49.0]);
}

#[test]
fn a_hum_outranks_equal_shots_and_comes_back_after_a_higher_one() {
    let assets = [level("hum", 0.25), wav("shot", &[0.5; 3 * TICK])];
    let mut stage = Stage::with(Config { voices: 1, ..Config::default() }, assets);
    let hum = |sounds: &mut Sounds| _ = sounds.hum("hum");
    stage.each(1, hum).sounds.play("shot");
    assert_eq!(stage.each(1, hum).now(), 0.25);
    stage.sounds.play("shot").priority(1);
    assert_eq!(stage.each(2, hum).now(), 0.5);
    assert_eq!(stage.each(3, hum).now(), 0.25);
}

#[test]
fn the_limiter_turns_an_overload_down_without_distorting_it_and_then_lets_go() {
    let mut stage = Stage::new([wav("a", &sine(100.0, RATE, 24_000)), level("m", 0.25)]);
    stage.sounds.play("a").volume(4.0);
    let ideal: Vec<_> = sine(100.0, RATE, 24_000).iter().map(|sample| sample * 1.96).collect();
    assert!(signal_to_noise(&ideal[1000..], &stage.run(31).left()[1000..24_000]) > 80.0);
    stage.sounds.play("m");
    assert_eq!(stage.run(20).now(), 0.25);
}

#[test]
fn no_mix_of_spikes_passes_full_scale() {
    let mut rng = Rng::new(9);
    let spikes: Vec<_> = (0..20_000).map(|_| rng.float(-2.0..2.0) * f32::from(rng.chance(0.002))).collect();
    let mut stage = Stage::with(Config { copies: 64, ..Config::default() }, [wav("a", &spikes)]);
    stage.each(1200, |sounds| {
        if rng.chance(0.1) {
            sounds.play("a").volume(rng.float(0.0..4.0)).pan(rng.float(-1.0..1.0)).pitch(rng.float(0.1..2.0));
        }
    });
    assert!((0.97..0.981).contains(&peak(stage.frames().as_flattened())));
}

#[test]
fn numbers_that_are_not_finite_give_silence_or_the_default() {
    type Setter = fn(&mut Play, f32) -> &mut Play;
    let setters: [(Setter, f32); 5] =
        [(Play::volume, 0.0), (Play::pitch, 0.0), (Play::pan, 0.25), (Play::spread, 0.25), (Play::duck, 0.25)];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for (set, expected) in setters {
            let mut stage = Stage::new([level("a", 0.125)]);
            set(stage.sounds.play("a"), bad);
            stage.sounds.music("a").volume(bad);
            stage.sounds.fade(Bus::Music, bad, 0);
            stage.each(2, |sounds| _ = set(sounds.hum("a"), bad));
            assert_eq!(peak(stage.frames().as_flattened()), expected);
        }
    }
}

#[test]
fn an_unknown_name_is_silent_and_suggests_the_nearest_with_or_without_a_mixer() {
    let writers: [fn(&mut Sounds); 5] = [
        |sounds| _ = sounds.play("shoot"),
        |sounds| _ = sounds.play("shoot").delay(100),
        |sounds| _ = sounds.hum("shoot"),
        |sounds| _ = sounds.music("shoot"),
        |sounds| sounds.stop("shoot"),
    ];
    for write in writers {
        let [checked, played] = [(); 2].map(|()| bank([wav("sounds/shot", &[0.5; 9]), wav("sounds/blast", &[0.5; 9])]));
        let mut sounds = Sounds::default();
        write(&mut sounds);
        sounds.check(&checked);
        let mut rig = metagine_audio::Rig::new(played.clone(), Config::default());
        assert_eq!(peak(rig.tick(&sounds).as_flattened()), 0.0);
        for bank in [checked, played] {
            assert_eq!(bank.first_miss().unwrap().nearest.unwrap(), "sounds/shot");
        }
    }
}
