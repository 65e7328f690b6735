//! Test assets, and a rig that records what it plays.

use std::{io::Cursor, path::Path, sync::Arc};

use metagine_audio::{Bank, Config, Frame, Mixer, Rig, Sounds, Summary, inspect};
use metagine_core::{AssetFile, Files};

use crate::signal::{RATE, side};

pub(crate) fn file(path: &str, bytes: impl Into<Vec<u8>>) -> AssetFile {
    AssetFile::embedded(path, bytes.into().leak())
}

/// A file of the `data` folder, read from disk.
pub(crate) fn data(name: &str) -> AssetFile {
    AssetFile::on_disk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name))
}

pub(crate) fn wav_bytes(sample_rate: u32, channels: u16, samples: &[f32]) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 32, sample_format: hound::SampleFormat::Float };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// A mono sound at the mixer's rate.
pub(crate) fn wav(name: &str, samples: &[f32]) -> AssetFile {
    file(&format!("{name}.wav"), wav_bytes(RATE, 1, samples))
}

/// Two seconds of one value, so that the mix shows the gain itself.
pub(crate) fn level(name: &str, value: f32) -> AssetFile {
    wav(name, &vec![value; 96_000])
}

pub(crate) fn bank(assets: impl IntoIterator<Item = AssetFile>) -> Arc<Bank> {
    let mut files = Files::default();
    files.add(assets);
    Bank::load(&files).unwrap().into()
}

/// What [`inspect`] says of a file, and the first channel of what it writes.
pub(crate) fn inspected(file: &AssetFile) -> (Summary, Vec<f32>) {
    let out = tempfile::NamedTempFile::new().unwrap();
    let summary = inspect(file, Some(out.path())).unwrap();
    let reader = hound::WavReader::open(out.path()).unwrap();
    let spec = reader.spec();
    assert_eq!((spec.sample_rate, u64::from(reader.duration())), (summary.rate, summary.frames));
    (summary, reader.into_samples().step_by(spec.channels.into()).map(Result::unwrap).collect())
}

pub(crate) struct Stage {
    pub(crate) rig: Rig,
    pub(crate) sounds: Sounds,
    mix: Vec<Frame>,
}

impl Stage {
    pub(crate) fn new(assets: impl IntoIterator<Item = AssetFile>) -> Self {
        Self::with(Config::default(), assets)
    }

    pub(crate) fn with(config: Config, assets: impl IntoIterator<Item = AssetFile>) -> Self {
        Self { rig: Rig::new(bank(assets), config), sounds: Sounds::default(), mix: Vec::new() }
    }

    /// Runs `ticks` ticks, calling `update` in each.
    pub(crate) fn each(&mut self, ticks: usize, mut update: impl FnMut(&mut Sounds)) -> &mut Self {
        for _ in 0..ticks {
            update(&mut self.sounds);
            self.mix.extend(self.rig.tick(&self.sounds));
            self.sounds.begin_tick();
        }
        self
    }

    /// Runs `ticks` ticks, the first with whatever has been written to `sounds`.
    pub(crate) fn run(&mut self, ticks: usize) -> &mut Self {
        self.each(ticks, |_| {})
    }

    /// Runs ticks in which the pump is held up.
    pub(crate) fn run_unpumped(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            let mut frames = [[0.0; 2]; crate::signal::TICK];
            self.rig.queue.submit(&self.sounds);
            self.rig.mixer.render(&mut frames);
            self.mix.extend(frames);
            self.sounds.begin_tick();
        }
        self
    }

    /// The mix so far, without the limiter's delay.
    pub(crate) fn frames(&self) -> &[Frame] {
        &self.mix[Mixer::LOOKAHEAD..]
    }

    pub(crate) fn left(&self) -> Vec<f32> {
        side(self.frames(), 0)
    }

    /// The latest left sample.
    pub(crate) fn now(&self) -> f32 {
        self.mix[self.mix.len() - 1][0]
    }
}
