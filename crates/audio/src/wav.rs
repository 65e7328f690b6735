use std::{
    fs::File,
    io::BufWriter,
    path::{Path, PathBuf},
    sync::Arc,
};

use hound::{SampleFormat, WavSpec};

use crate::{Bank, Config, Frame, Rig, Sounds};

/// A WAV states its size in 32 bits, and that includes the header.
const MOST_BYTES: u64 = u32::MAX as u64 - 128;

/// A WAV file that cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct WavError {
    /// The file.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: std::io::Error,
}

/// Writes a run's mix as a 16-bit stereo WAV at 48 kHz, 800 frames a tick. The same ticks give the same bytes.
pub struct WavWriter {
    rig: Rig,
    file: WavFile,
}

impl WavWriter {
    /// Starts the file.
    ///
    /// # Errors
    /// When it cannot be created.
    pub fn create(path: &Path, bank: Arc<Bank>) -> Result<Self, WavError> {
        let rig = Rig::new(bank, Config::default());
        Ok(Self { file: WavFile::create(path, 2, rig.mixer.rate(), SampleFormat::Int)?, rig })
    }

    /// Mixes and writes one tick.
    ///
    /// # Errors
    /// When writing fails, or the file would pass the format's limit of 4 GB (six hours).
    pub fn submit(&mut self, sounds: &Sounds) -> Result<(), WavError> {
        self.file.write(self.rig.tick(sounds))
    }

    /// Swaps the bank, as [`Queue::set_bank`](crate::Queue::set_bank) does.
    pub fn set_bank(&mut self, bank: Arc<Bank>) {
        self.rig.queue.set_bank(bank);
    }

    /// Completes the file.
    ///
    /// # Errors
    /// When writing fails.
    pub fn finish(self) -> Result<(), WavError> {
        self.file.finish()
    }
}

/// A WAV of one or two channels, in 16-bit integers or 32-bit floats.
pub(crate) struct WavFile {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl WavFile {
    pub(crate) fn create(
        path: &Path,
        channels: u16,
        sample_rate: u32,
        sample_format: SampleFormat,
    ) -> Result<Self, WavError> {
        let bits_per_sample = if sample_format == SampleFormat::Int { 16 } else { 32 };
        let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format };
        let writer = hound::WavWriter::create(path, spec).map_err(|cause| failure(path, cause))?;
        Ok(Self { path: path.into(), writer })
    }

    pub(crate) fn write(&mut self, frames: &[Frame]) -> Result<(), WavError> {
        let spec = self.writer.spec();
        let before = u64::from(self.writer.len());
        let samples = before + frames.len() as u64 * u64::from(spec.channels);
        if samples * u64::from(spec.bits_per_sample / 8) > MOST_BYTES {
            return Err(WavError {
                path: self.path.clone(),
                cause: std::io::Error::other("a WAV cannot hold over 4 GB"),
            });
        }
        let mut samples = frames.iter().flat_map(|frame| &frame[..spec.channels.into()]);
        let written = samples.try_for_each(|&sample| match spec.sample_format {
            SampleFormat::Int => self.writer.write_sample((sample * 32_768.0).round() as i16),
            SampleFormat::Float => self.writer.write_sample(sample),
        });
        // The header is brought up to date each second, so a program that is killed leaves a file that plays.
        let second = u64::from(spec.sample_rate) * u64::from(spec.channels);
        let due = u64::from(self.writer.len()) / second > before / second;
        written
            .and_then(|()| if due { self.writer.flush() } else { Ok(()) })
            .map_err(|cause| failure(&self.path, cause))
    }

    pub(crate) fn finish(self) -> Result<(), WavError> {
        self.writer.finalize().map_err(|cause| failure(&self.path, cause))
    }
}

fn failure(path: &Path, cause: hound::Error) -> WavError {
    let cause = match cause {
        hound::Error::IoError(cause) => cause,
        other => std::io::Error::other(other),
    };
    WavError { path: path.into(), cause }
}
