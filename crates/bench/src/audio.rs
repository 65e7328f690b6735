//! Many effects mixed from mono at 44.1 kHz to stereo at 48 kHz: the queue and mixer beside kira and rodio.
//!
//! Each voice starts another effect, with its own volume, pan and pitch, on the tick after its last one ends. A time
//! is that of one tick: starting its effects, and mixing its 800 frames.

mod peers;

use std::{f32::consts::TAU, io::Cursor, sync::Arc};

use metagine_audio::{Bank, Config, Frame, Mixer, Rig, Sounds};
use metagine_core::{AssetFile, Files, Name, Rng, math};

use self::peers::{Kira, Rodio};
use crate::{Report, stopwatch::Stopwatch};

const EFFECT_RATE: u32 = 44_100;
const MIX_RATE: u32 = 48_000;
/// Frames in a tick.
const TICK: usize = 800;
const EFFECTS: usize = 16;

type Effects = [Arc<[f32]>];

/// One playing of an effect.
struct Shot {
    effect: usize,
    volume: f32,
    pan: f32,
    /// Its samples a second, which is the only way in which rodio takes a pitch.
    rate: u32,
}

impl Shot {
    fn pitch(&self) -> f32 {
        self.rate as f32 / EFFECT_RATE as f32
    }
}

trait Player {
    /// Starts `shots`, and mixes one tick.
    fn tick(&mut self, shots: &[Shot]) -> &[Frame];
}

pub(crate) fn run(report: &mut Report) {
    for (peer, voices) in [("kira", 8), ("kira", 32), ("kira", 256), ("kira", 1024), ("rodio", 32), ("rodio", 256)] {
        let case = format!("{peer}-{voices}");
        if !report.wants(&case) {
            continue;
        }
        let mut rng = Rng::new(report.seed);
        let effects: Vec<_> = (0..EFFECTS).map(|_| sweep(&mut rng)).collect();
        let mut players: Vec<Box<dyn Player>> = vec![Box::new(Ours::new(&effects, voices))];
        // rodio's resampling is linear, so it agrees less closely.
        let decibels = if peer == "kira" {
            players.push(Box::new(Kira::new(&effects, voices)));
            60.0
        } else {
            players.extend([true, false].map(|pan_first| Box::new(Rodio::new(&effects, pan_first)) as Box<dyn Player>));
            40.0
        };
        let times = race(players, &effects, voices, decibels, &mut rng);
        report.add(&case, times[0], &times[1..].iter().map(|&time| (peer, time)).collect::<Vec<_>>());
    }
}

/// The seconds that a tick takes each player. Every tick of every peer must match ours, the first, to `decibels`.
fn race(players: Vec<Box<dyn Player>>, effects: &Effects, voices: u16, decibels: f32, rng: &mut Rng) -> Vec<f64> {
    let mut runners: Vec<_> = players.into_iter().map(|player| (player, Stopwatch::default(), Vec::new())).collect();
    // All starting in phase would be loud enough for the limiter.
    let mut ticks_left: Vec<_> = (0..voices.into()).map(|voice| voice % 30).collect();
    let batch = usize::from(1024 / voices).max(4);
    for _ in 0..45 {
        let ticks: Vec<_> = (0..batch).map(|_| next_shots(&mut ticks_left, effects, rng)).collect();
        for (player, watch, mix) in &mut runners {
            for shots in &ticks {
                mix.extend_from_slice(watch.time(|| player.tick(shots)));
            }
            watch.end_batch(batch);
        }
    }
    let ours = runners[0].2[Mixer::LOOKAHEAD..].as_flattened();
    for (_, _, mix) in &runners[1..] {
        let signal: f32 = ours.iter().map(|sample| sample * sample).sum();
        let noise: f32 = ours.iter().zip(mix.as_flattened()).map(|(a, b)| (a - b) * (a - b)).sum();
        assert!(signal > noise * math::pow(10.0, decibels / 10.0), "the mixes disagree: {signal} to {noise}");
    }
    runners.iter().map(|(_, watch, _)| watch.median()).collect()
}

/// A shot for each voice that has come free. Together they are too quiet for a limiter to act.
fn next_shots(ticks_left: &mut [usize], effects: &Effects, rng: &mut Rng) -> Vec<Shot> {
    let (mut shots, loudest) = (Vec::new(), 0.5 / (ticks_left.len() as f32).sqrt());
    for left in ticks_left {
        if *left == 0 {
            let shot = shots.push_mut(Shot {
                effect: rng.int(0..EFFECTS as i32) as usize,
                volume: rng.float(0.2..1.0) * loudest,
                pan: rng.float(-1.0..1.0),
                rate: (EFFECT_RATE as f32 * math::pow(2.0, rng.float(-1.0..1.0))) as u32,
            });
            *left = effects[shot.effect].len() * 60 / shot.rate as usize + 1;
        }
        *left -= 1;
    }
    shots
}

/// A tone that slides and dies away in 0.25 to 1 s.
fn sweep(rng: &mut Rng) -> Arc<[f32]> {
    let (frames, from, to) = (rng.int(11_025..44_100), rng.float(100.0..1000.0), rng.float(100.0..1000.0));
    let sample = |at: i32| {
        let (seconds, done) = (at as f32 / EFFECT_RATE as f32, at as f32 / frames as f32);
        0.5 * (1.0 - done) * math::direction(TAU * (seconds * (from + (to - from) * done / 2.0)).fract()).y
    };
    (0..frames).map(sample).collect()
}

struct Ours {
    rig: Rig,
    sounds: Sounds,
    names: Vec<Name>,
}

impl Ours {
    fn new(effects: &Effects, voices: u16) -> Self {
        let names = || (0..effects.len()).map(|index| index.to_string());
        let mut files = Files::default();
        files.add(
            names().zip(effects).map(|(name, samples)| AssetFile::embedded(&(name + ".wav"), wav(samples).leak())),
        );
        let bank = Bank::load(&files).expect("the effects are well-formed");
        let rig = Rig::new(bank.into(), Config { rate: MIX_RATE, voices, copies: voices });
        Self { rig, sounds: Sounds::default(), names: names().map(|name| Name::from(&name)).collect() }
    }
}

impl Player for Ours {
    fn tick(&mut self, shots: &[Shot]) -> &[Frame] {
        self.sounds.begin_tick();
        for shot in shots {
            self.sounds.play(self.names[shot.effect]).volume(shot.volume).pan(shot.pan).pitch(shot.pitch());
        }
        self.rig.tick(&self.sounds)
    }
}

fn wav(samples: &[f32]) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels: 1, sample_rate: EFFECT_RATE, bits_per_sample: 32, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
        samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()
    });
    written.expect("memory can be written");
    bytes.into_inner()
}
