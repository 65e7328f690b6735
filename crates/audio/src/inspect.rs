use std::{fmt, ops::Range, path::Path};

use hound::SampleFormat;
use metagine_core::{AssetError, AssetFile, math};

use crate::{
    WavError,
    asset::{Asset, WHOLE},
    wav::WavFile,
};

/// What a sound file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Its codec, or `synth sound` or `tune`.
    pub format: &'static str,
    /// Frames a second.
    pub rate: u32,
    /// The channels in the file. More than two are mixed down to stereo.
    pub channels: usize,
    /// Its length.
    pub frames: u64,
    /// The frames that loop, if it has loop points.
    pub looping: Option<Range<u64>>,
    /// Whether a game streams it, rather than keeping it in memory.
    pub streamed: bool,
    /// The largest sample, where 1 is full scale.
    pub peak: f32,
    /// The root of the mean square sample.
    pub rms: f32,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { format, rate, channels, frames, .. } = *self;
        let (seconds, plural) = (frames as f64 / f64::from(rate), if channels == 1 { "" } else { "s" });
        let place = if self.streamed { "streamed" } else { "in memory" };
        write!(out, "{format}, {rate} Hz, {channels} channel{plural}, {frames} frames ({seconds:.3} s), {place}")?;
        if let Some(looping) = &self.looping {
            write!(out, ", loops {looping:?}")?;
        }
        let decibels = |level: f32| 20.0 * math::ln(level) / std::f32::consts::LN_10;
        write!(out, ", peak {:.1} dB, rms {:.1} dB", decibels(self.peak), decibels(self.rms))
    }
}

/// Loads a sound, synth sound or tune as a game would, and reads it through once. With `out_wav`, it also writes what
/// the mixer would be given: 32-bit floats at the sound's own rate, in one or two channels.
///
/// # Errors
/// When the file is broken anywhere, or `out_wav` cannot be written.
pub fn inspect(file: &AssetFile, out_wav: Option<&Path>) -> Result<Summary, AssetError> {
    let mut asset = Asset::open(file)?;
    asset.keep_if_short()?;
    let (header, mut reader) = (&asset.header, asset.reader()?);
    let unwritable = |error: WavError| AssetError::new(error.path.display(), error.cause);
    let create = |path| WavFile::create(path, header.channels.min(2) as u16, header.rate, SampleFormat::Float);
    let mut wav = out_wav.map(create).transpose().map_err(unwritable)?;
    let (mut piece, mut frames, mut peak, mut energy) = ([[0.0; 2]; 1024], 0, 0_f32, 0.0);
    while let count @ 1.. = reader.read(&mut piece)? {
        for &sample in piece[..count].as_flattened() {
            peak = peak.max(sample.abs());
            energy += f64::from(sample * sample);
        }
        frames += count as u64;
        wav.iter_mut().try_for_each(|wav| wav.write(&piece[..count])).map_err(unwritable)?;
    }
    wav.map(WavFile::finish).transpose().map_err(unwritable)?;
    Ok(Summary {
        format: header.format,
        rate: header.rate,
        channels: header.channels,
        frames,
        looping: (header.region != WHOLE).then(|| header.region.start..header.region.end.min(frames)),
        streamed: asset.clip.is_none(),
        peak,
        rms: (energy / (2 * frames) as f64).sqrt() as f32,
    })
}
