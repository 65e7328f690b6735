//! WAV, Ogg Vorbis, FLAC and MP3, a packet at a time.
//!
//! This calls symphonia itself, because rodio's wrapper around it hides errors and panics on a sample rate of 0.

use std::{
    f32::consts::FRAC_1_SQRT_2,
    fs::File,
    io::{Cursor, ErrorKind},
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use metagine_core::{AssetError, AssetFile, Source};
use symphonia::core::{
    audio::{Channels, Position},
    codecs::audio::{AudioDecoder, well_known::CODEC_ID_MP3},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::{MediaSource, MediaSourceStream},
};

use crate::{
    Frame,
    asset::{Header, WHOLE},
    play::clamp_or,
    reader::{Reader, at_most},
};

/// The highest rate that FLAC can state.
const HIGHEST_RATE: u32 = 1_048_575;
/// Lossy formats overshoot full scale a little. Anything past this is a fault in the file.
const LOUDEST_SAMPLE: f32 = 2.0;

pub(crate) struct Decoder {
    pub(crate) header: Header,
    file: AssetFile,
    container: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The frames still to come, if the file states its length exactly.
    remaining: Option<u64>,
    /// The share of each of the file's channels in the left and right output.
    downmix: Vec<Frame>,
    /// The last packet, interleaved, and how many of its frames have been read.
    samples: Vec<f32>,
    used: usize,
}

impl Decoder {
    /// Reads the header and the first packet.
    pub(crate) fn open(file: &AssetFile) -> Result<Self, AssetError> {
        let source: Box<dyn MediaSource> = match &file.source {
            Source::Embedded(bytes) => Box::new(Cursor::new(*bytes)),
            Source::Disk(path) => Box::new(File::open(path).map_err(|cause| file.error(cause))?),
        };
        let mut decoder = guard(|| Self::probe(file, source)).map_err(|cause| file.error(cause))?;
        if decoder.refill()? { Ok(decoder) } else { Err(file.error("it holds no sound")) }
    }

    fn probe(file: &AssetFile, source: Box<dyn MediaSource>) -> Result<Self, Fault> {
        let stream = MediaSourceStream::new(source, Default::default());
        let mut container = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let region = loop_tags(container.as_mut())?;
        let track = container.default_track(TrackType::Audio).ok_or(Fault::Codec)?;
        let params = track.codec_params.as_ref().and_then(|params| params.audio()).ok_or(Fault::Codec)?;
        let rate = params.sample_rate.unwrap_or(0);
        if !(1..=HIGHEST_RATE).contains(&rate) {
            return Err(Fault::Rate(rate));
        }
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(params, &Default::default()).map_err(|cause| match cause {
            Error::Unsupported(_) => Fault::Codec,
            cause => cause.into(),
        })?;
        let downmix = params.channels.as_ref().map(downmix).filter(|it| !it.is_empty()).ok_or(Fault::Codec)?;
        let (format, frames) = (codec.codec_info().short_name, track.num_frames);
        Ok(Self {
            header: Header { format, rate, channels: downmix.len(), frames, region },
            file: file.clone(),
            track: track.id,
            // An MP3's length may be a guess from its size.
            remaining: frames.filter(|_| params.codec != CODEC_ID_MP3),
            container,
            codec,
            downmix,
            samples: Vec::new(),
            used: 0,
        })
    }

    /// Decodes packets until one holds sound. False means the end.
    fn refill(&mut self) -> Result<bool, AssetError> {
        self.samples.clear();
        self.used = 0;
        guard(|| self.decode_packet()).map_err(|cause| self.file.error(cause))
    }

    fn decode_packet(&mut self) -> Result<bool, Fault> {
        while self.samples.is_empty() && self.remaining != Some(0) {
            let packet = match self.container.next_packet().map_err(Fault::from) {
                Ok(Some(packet)) if packet.track_id == self.track => packet,
                Ok(Some(_)) => continue,
                Ok(None) | Err(Fault::Truncated) if self.remaining.is_none() => break,
                Ok(None) => return Err(Fault::Truncated),
                Err(cause) => return Err(cause),
            };
            let decoded = self.codec.decode(&packet)?;
            if (decoded.spec().rate(), decoded.spec().channels().count()) != (self.header.rate, self.header.channels) {
                return Err(Fault::Changes);
            }
            decoded.copy_to_vec_interleaved(&mut self.samples);
            if let Some(remaining) = &mut self.remaining {
                let frames = (decoded.frames() as u64).min(*remaining);
                self.samples.truncate(frames as usize * self.header.channels);
                *remaining -= frames;
            }
        }
        Ok(!self.samples.is_empty())
    }
}

impl Reader for Decoder {
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError> {
        let channels = self.header.channels;
        if self.used * channels == self.samples.len() && !self.refill()? {
            return Ok(0);
        }
        let unread = self.samples[self.used * channels..].chunks_exact(channels);
        let out = at_most(out, unread.len() as u64);
        for (frame, samples) in out.iter_mut().zip(unread) {
            *frame = samples.iter().zip(&self.downmix).fold([0.0; 2], |[left, right], (&sample, shares)| {
                let sample = clamp_or(sample, -LOUDEST_SAMPLE, LOUDEST_SAMPLE, 0.0);
                [left + sample * shares[0], right + sample * shares[1]]
            });
        }
        self.used += out.len();
        Ok(out.len())
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this is not a WAV, Ogg Vorbis, FLAC or MP3 file that can be read ({0})")]
    Format(&'static str),
    #[error("its codec is not supported; save it again as PCM WAV, Ogg Vorbis, FLAC or MP3")]
    Codec,
    #[error("its sample rate is {0} Hz; it must be from 1 to {HIGHEST_RATE}")]
    Rate(u32),
    #[error("its rate or channels change part of the way through")]
    Changes,
    #[error("its tag {0} must be a number of frames that leaves something to loop")]
    LoopTag(&'static str),
    #[error("it is cut short")]
    Truncated,
    #[error("it is corrupt ({0})")]
    Corrupt(String),
    #[error(transparent)]
    Io(std::io::Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(what) => Self::Format(what),
            Error::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            Error::IoError(cause) => Self::Io(cause),
            Error::ResetRequired => Self::Changes,
            other => Self::Corrupt(other.to_string()),
        }
    }
}

/// A decoder that trips over a corrupt file must not take the game with it.
fn guard<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(Fault::Corrupt("the decoder gave up".into())))
}

/// Loop points from the tags `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, as game music commonly has them.
fn loop_tags(container: &mut dyn FormatReader) -> Result<Range<u64>, Fault> {
    let mut metadata = container.metadata();
    let Some(revision) = metadata.skip_to_latest() else { return Ok(WHOLE) };
    let tags = || revision.media.tags.iter().chain(revision.per_track.iter().flat_map(|track| &track.metadata.tags));
    let number = |key: &'static str, least: u64| {
        let tag = tags().find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(key));
        let parsed = tag.map(|tag| tag.raw.value.to_string().trim().parse::<u64>().ok().filter(|&it| it >= least));
        parsed.map(|frames| frames.ok_or(Fault::LoopTag(key))).transpose()
    };
    let start = number("LOOPSTART", 0)?.unwrap_or(0);
    let by_length = number("LOOPLENGTH", 1)?.map(|length| start.saturating_add(length));
    Ok(start..by_length.or(number("LOOPEND", start.saturating_add(1))?).unwrap_or(WHOLE.end))
}

/// Mono goes to both sides. With more than two channels, each goes to its own side or to both, scaled so that the sum
/// stays within full scale.
fn downmix(channels: &Channels) -> Vec<Frame> {
    let left = Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER | Position::SIDE_LEFT | Position::REAR_LEFT;
    let right = Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER | Position::SIDE_RIGHT | Position::REAR_RIGHT;
    let side = |position| match (left.contains(position), right.contains(position)) {
        (true, _) => [1.0, 0.0],
        (_, true) => [0.0, 1.0],
        _ => [FRAC_1_SQRT_2; 2],
    };
    let shares: Vec<Frame> = match (channels.count(), channels) {
        (1, _) => vec![[1.0; 2]],
        (3.., Channels::Positioned(positions)) => positions.iter().map(side).collect(),
        (count, _) => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(count).collect(),
    };
    let total = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
    let scale = total(0).max(total(1));
    shares.iter().map(|share| share.map(|it| it / scale)).collect()
}
