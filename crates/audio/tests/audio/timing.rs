//! When ticks sound, with the game and the device each on a simulated clock.

use metagine_audio::{Bus, Config, Mixer, Rig, Sounds, WavWriter};
use metagine_core::Rng;

use crate::{
    signal::*,
    stage::{Stage, bank, file, level, wav},
};

const BURST: usize = 512;

/// A game that clicks on every fifth tick, submitting each at the frame that `submitted` gives, and a device that
/// takes 512 frames at a time. Returns the frame at which each click was submitted, and at which it was mixed.
fn march(ticks: usize, mut submitted: impl FnMut(usize) -> usize) -> Vec<(usize, usize)> {
    let Rig { mut queue, mut mixer, .. } = Rig::new(bank([wav("click", &[0.5; 4])]), Config::default());
    let (mut mix, mut times) = (Vec::new(), Vec::new());
    let mut mix_until = |frame: usize| {
        while mix.len() < frame {
            let mut burst = [[0.0; 2]; BURST];
            burst.chunks_mut(128).for_each(|piece| mixer.render(piece));
            mix.extend(side(&burst, 0));
        }
    };
    let mut now = 0;
    for tick in 0..ticks {
        now = submitted(tick).max(now);
        mix_until(now);
        let mut sounds = Sounds::default();
        if tick % 5 == 0 {
            sounds.play("click");
            times.push(now);
        }
        queue.submit(&sounds);
    }
    mix_until(now + RATE as usize);
    let heard = onsets(&mix);
    assert_eq!(heard.len(), times.len());
    times.into_iter().zip(heard).collect()
}

/// The largest error in the spacing of the clicks, and their longest delay, in milliseconds.
fn limp_and_delay(clicks: &[(usize, usize)]) -> (f32, f32) {
    let limp = clicks.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs_diff(5 * TICK)).max().unwrap();
    let delay = clicks.iter().map(|(submitted, heard)| heard - submitted).max().unwrap();
    (limp as f32 / 48.0, delay as f32 / 48.0)
}

#[test]
fn a_march_stays_even_through_jitter_and_bursts() {
    let (limp, delay) = limp_and_delay(&march(3600, |tick| tick * TICK + 100)[12..]);
    assert!(limp == 0.0 && delay < 15.0, "{limp} {delay}");
    let mut rng = Rng::new(4);
    let (limp, delay) = limp_and_delay(&march(3600, |tick| tick * TICK + rng.int(0..200) as usize)[24..]);
    assert!(limp < 3.0 && delay < 20.0, "{limp} {delay}");
}

#[test]
fn a_march_stays_even_when_a_slow_display_runs_ticks_in_pairs() {
    let (limp, delay) = limp_and_delay(&march(3600, |tick| (tick | 1) * TICK)[12..]);
    assert!(limp == 0.0 && delay < 32.0, "{limp} {delay}");
}

#[test]
fn drift_between_the_clocks_does_not_build_up() {
    for frames_in_1000_ticks in [799_000, 801_000] {
        let (limp, delay) = limp_and_delay(&march(18_000, |tick| tick * frames_in_1000_ticks / 1000)[24..]);
        assert!(limp < 3.0 && delay < 20.0, "{limp} {delay}");
    }
}

#[test]
fn sound_stays_in_step_for_ten_minutes_with_ticks_paced_by_a_display() {
    // The display's rate, and the refreshes in a tick. A lock to the display holds up to 0.8% either side of 60 Hz.
    for (hertz, refreshes_per_tick) in [(59.94, 1.0), (59.52, 1.0), (60.48, 1.0), (144.0, 2.4)] {
        let mut rng = Rng::new(4);
        let clicks = march(36_000, |tick| {
            let refresh = (tick as f64 * refreshes_per_tick).floor();
            let jitter = f64::from(rng.float(0.0..0.004));
            ((refresh / hertz + jitter) * f64::from(RATE)) as usize
        });
        let (limp, delay) = limp_and_delay(&clicks[24..]);
        assert!(limp < 8.0 && delay < 35.0, "{hertz} Hz: {limp} {delay}");
    }
}

#[test]
fn the_delay_left_by_a_stall_is_soon_gone() {
    // It freezes at tick 100, and five ticks then catch up at once.
    let clicks = march(600, |tick| if tick < 100 { tick * TICK } else { (tick.max(105) + 300) * TICK });
    let (limp, delay) = limp_and_delay(&clicks[48..]);
    assert!(limp < 1.0 && delay < 20.0, "{limp} {delay}");
}

#[test]
fn a_game_that_runs_fast_is_never_far_ahead_of_its_sound() {
    let Rig { mut queue, mut mixer, .. } = Rig::new(bank([level("a", 0.5), level("old", 0.1)]), Config::default());
    let mut sounds = Sounds::default();
    sounds.play("old");
    for _ in 0..500 {
        queue.submit(&sounds);
        sounds.begin_tick();
    }
    sounds.play("a");
    queue.submit(&sounds);
    let mut frames = [[0.0; 2]; 128];
    mixer.render(&mut frames);
    assert_eq!(frames[127], [0.5; 2]);
}

#[test]
fn a_full_queue_loses_one_shots_but_not_declared_state() {
    let mut stage = Stage::new([level("shot", 0.0), level("music", 0.5), level("hum", 0.25)]);
    (0..10_000).for_each(|_| _ = stage.sounds.play("shot"));
    (0..3).for_each(|_| stage.rig.queue.submit(&stage.sounds));
    stage.sounds.music("music");
    stage.sounds.fade(Bus::Master, 0.5, 0);
    assert_eq!(stage.each(8, |sounds| _ = sounds.hum("hum")).now(), 0.375);
}

#[test]
fn without_a_device_music_waits_and_one_shots_are_dropped() {
    let samples = counter(LONG);
    let mut stage = Stage::new([wav("music", &samples), level("shot", 0.5)]);
    stage.sounds.music("music");
    stage.run(10).sounds.play("shot");
    for _ in 0..5000 {
        stage.rig.queue.submit(&stage.sounds);
        stage.rig.mixer.idle();
    }
    stage.sounds.begin_tick();
    let left = stage.run(2).left();
    assert_eq!((left[10 * TICK], left[11 * TICK]), (0.0, samples[11 * TICK]));
}

#[test]
fn another_rate_keeps_the_pitch_and_the_length_of_a_tick() {
    let mut stage = Stage::with(Config { rate: 22_050, ..Config::default() }, [wav("a", &sine(500.0, RATE, LONG))]);
    stage.sounds.music("a");
    let slow = stage.run(60).left();
    assert_eq!(slow.len() + Mixer::LOOKAHEAD, 22_050);
    assert_near(hertz(&slow) * 22_050.0 / 48_000.0, 500.0, 0.1);
    stage.rig.mixer.set_rate(RATE);
    assert_near(hertz(&stage.run(30).left()[22_050..]), 500.0, 0.1);
}

#[test]
fn a_run_is_written_as_the_same_bytes_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["1.wav", "2.wav"].map(|name| {
        let path = folder.path().join(name);
        let assets = [file("shot.sound.ron", "(preset: Explosion)"), crate::stage::data("long.ogg")];
        let (mut writer, mut sounds) = (WavWriter::create(&path, bank(assets)).unwrap(), Sounds::default());
        for tick in 0..90 {
            sounds.begin_tick();
            sounds.music("long");
            if tick % 20 == 19 {
                sounds.play("shot").spread(0.3);
            }
            writer.submit(&sounds).unwrap();
        }
        writer.finish().unwrap();
        std::fs::read(path).unwrap()
    });
    assert!(first == second);
    let reader = hound::WavReader::new(&first[..]).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate, reader.duration()), (2, RATE, 90 * 800));
    let samples: Vec<_> = reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect();
    assert!(peak(&samples[..2 * TICK]) > 0.4 && peak(&samples[2 * 79 * TICK..]) > 0.4);
}

#[test]
fn a_wav_that_cannot_be_created_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = WavWriter::create(&folder.path().join("missing/run.wav"), bank([])).err().unwrap();
    assert!(error.to_string().contains("run.wav: "), "{error}");
}
