//! WAV, Ogg Vorbis, FLAC and MP3, a packet at a time.
//!
//! This calls symphonia itself, because rodio's wrapper around it hides errors and panics on a sample rate of 0.

use std::{
    f32::consts::FRAC_1_SQRT_2,
    fs::File,
    io::{Cursor, ErrorKind},
    panic::{AssertUnwindSafe, catch_unwind},
};

use metagine_core::{AssetError, AssetFile, Source};
use symphonia::core::{
    audio::{Channels, Position},
    codecs::audio::{AudioDecoder, well_known::CODEC_ID_MP3},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::{MediaSource, MediaSourceStream},
    packet::Packet,
};

use crate::{
    Frame,
    asset::{Header, WHOLE},
    loop_points,
    play::clamp_or,
    reader::{Bookmark, Reader, at_most},
};

/// The highest rate that FLAC can state.
const HIGHEST_RATE: u32 = 1_048_575;
/// Lossy formats overshoot full scale a little. Anything past this is a fault in the file.
const LOUDEST_SAMPLE: f32 = 2.0;
/// The packets decoded on the way to a bookmark. Vorbis needs one; an MP3's data can start many frames early.
const RUN_UP: u64 = 32;

pub(crate) struct Decoder {
    pub(crate) header: Header,
    file: AssetFile,
    container: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// The share of each of the file's channels in the left and right output.
    downmix: Vec<Frame>,
    place: Place,
}

#[derive(Clone, Default)]
struct Place {
    /// How many packets have been taken.
    packets: u64,
    /// The frames after them, if the file states its length exactly.
    remaining: Option<u64>,
    /// The last of them, interleaved, and how many of its frames have been read.
    samples: Vec<f32>,
    used: usize,
}

impl Decoder {
    /// Reads the header and the first packet.
    pub(crate) fn open(file: &AssetFile) -> Result<Self, AssetError> {
        let mut decoder = guard(|| Self::probe(file)).map_err(|cause| file.error(cause))?;
        if decoder.refill()? { Ok(decoder) } else { Err(file.error("it holds no sound")) }
    }

    /// Seeking in a compressed file is not exact, but counting its packets is, and is quick beside decoding them.
    fn open_at(file: &AssetFile, place: &Place) -> Result<Self, Fault> {
        let mut decoder = Self::probe(file)?;
        for still_to_go in (0..place.packets).rev() {
            let packet = decoder.next_packet()?.ok_or(Fault::Truncated)?;
            if still_to_go < RUN_UP {
                // The first few may refer to data that was skipped.
                decoder.codec.decode(&packet).ok();
            }
        }
        Ok(Self { place: place.clone(), ..decoder })
    }

    fn probe(file: &AssetFile) -> Result<Self, Fault> {
        let mut source: Box<dyn MediaSource> = match (file.held(), &file.source) {
            (Some(bytes), _) => Box::new(Cursor::new(bytes.clone())),
            (None, Source::Embedded(bytes)) => Box::new(Cursor::new(*bytes)),
            (None, Source::Disk(path)) => Box::new(File::open(path).map_err(Fault::Io)?),
        };
        let sampler_loop = loop_points::of_wav(source.as_mut()).map_err(Fault::Io)?;
        let stream = MediaSourceStream::new(source, Default::default());
        let mut container = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let region = loop_points::of_tags(container.as_mut())?.or(sampler_loop).unwrap_or(WHOLE);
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
            place: Place { remaining: frames.filter(|_| params.codec != CODEC_ID_MP3), ..Place::default() },
            container,
            codec,
            downmix,
        })
    }

    /// Decodes packets until one holds sound. False means the end.
    fn refill(&mut self) -> Result<bool, AssetError> {
        self.place.samples.clear();
        self.place.used = 0;
        guard(|| self.decode_packet()).map_err(|cause| self.file.error(cause))
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Fault> {
        loop {
            match self.container.next_packet()? {
                Some(packet) if packet.track_id != self.track => {}
                packet => return Ok(packet),
            }
        }
    }

    fn decode_packet(&mut self) -> Result<bool, Fault> {
        while self.place.samples.is_empty() && self.place.remaining != Some(0) {
            let packet = match self.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) | Err(Fault::Truncated) if self.place.remaining.is_none() => break,
                Ok(None) => return Err(Fault::Truncated),
                Err(cause) => return Err(cause),
            };
            self.place.packets += 1;
            let decoded = self.codec.decode(&packet)?;
            if (decoded.spec().rate(), decoded.spec().channels().count()) != (self.header.rate, self.header.channels) {
                return Err(Fault::Changes);
            }
            decoded.copy_to_vec_interleaved(&mut self.place.samples);
            if let Some(remaining) = &mut self.place.remaining {
                let frames = (decoded.frames() as u64).min(*remaining);
                self.place.samples.truncate(frames as usize * self.header.channels);
                *remaining -= frames;
            }
        }
        Ok(!self.place.samples.is_empty())
    }
}

impl Reader for Decoder {
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError> {
        let channels = self.header.channels;
        if self.place.used * channels == self.place.samples.len() && !self.refill()? {
            return Ok(0);
        }
        let unread = self.place.samples[self.place.used * channels..].chunks_exact(channels);
        let out = at_most(out, unread.len() as u64);
        for (frame, samples) in out.iter_mut().zip(unread) {
            *frame = samples.iter().zip(&self.downmix).fold([0.0; 2], |[left, right], (&sample, shares)| {
                let sample = clamp_or(sample, -LOUDEST_SAMPLE, LOUDEST_SAMPLE, 0.0);
                [left + sample * shares[0], right + sample * shares[1]]
            });
        }
        self.place.used += out.len();
        Ok(out.len())
    }

    fn bookmark(&self) -> Bookmark {
        let (file, place, channels) = (self.file.clone(), self.place.clone(), self.header.channels);
        Box::new(move || match guard(|| Self::open_at(&file, &place)) {
            Ok(decoder) if decoder.header.channels == channels => Ok(Box::new(decoder)),
            Ok(_) => Err(file.error(Fault::Changes)),
            Err(cause) => Err(file.error(cause)),
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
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
