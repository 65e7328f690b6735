use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
    sync::Arc,
};

use metagine_core::{AssetError, AssetFile, Source};

use crate::{
    clip::{self, Clip},
    decoder::Decoder,
    reader::Reader,
    synth::{self, Score},
};

const SOUND: &str = ".sound.ron";
const TUNE: &str = ".tune.ron";

/// The endings of the files that hold sound.
pub const ENDINGS: &[&str] = &[".wav", ".ogg", ".flac", ".mp3", SOUND, TUNE];

/// Loop points that take in all of any sound.
pub(crate) const WHOLE: Range<u64> = 0..u64::MAX;

/// What is known of a sound without reading it through.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) format: &'static str,
    pub(crate) rate: u32,
    pub(crate) channels: usize,
    /// For some files this is an estimate.
    pub(crate) frames: Option<u64>,
    /// The part that loops. It may reach past the end.
    pub(crate) region: Range<u64>,
}

/// One entry of a bank.
#[derive(Debug)]
pub(crate) struct Asset {
    pub(crate) file: AssetFile,
    pub(crate) header: Header,
    /// Differs between two loads when the file has changed.
    pub(crate) stamp: u64,
    pub(crate) clip: Option<Arc<Clip>>,
    score: Option<Arc<Score>>,
}

impl Asset {
    pub(crate) fn open(file: &AssetFile) -> Result<Self, AssetError> {
        let score = match (file.stem(SOUND), file.stem(TUNE)) {
            (Some(_), _) => Some(synth::sound(file)?),
            (_, Some(_)) => Some(synth::tune(file)?),
            _ => None,
        };
        let header = match &score {
            Some(score) => score.header.clone(),
            None => Decoder::open(file)?.header,
        };
        Ok(Self { file: file.clone(), header, stamp: stamp(file), clip: None, score: score.map(Arc::new) })
    }

    /// Decodes it into memory unless it is long, and returns how many samples that took.
    pub(crate) fn keep_if_short(&mut self) -> Result<usize, AssetError> {
        if self.header.frames.is_some_and(|frames| frames > clip::MOST_FRAMES) {
            return Ok(0);
        }
        let (mut reader, mut piece, mut frames) = (self.reader()?, [[0.0; 2]; 512], Vec::new());
        while let count @ 1.. = reader.read(&mut piece)? {
            frames.extend(&piece[..count]);
            if frames.len() as u64 > clip::MOST_FRAMES {
                return Ok(0);
            }
        }
        Ok(self.clip.insert(Arc::new(Clip::new(&frames))).samples())
    }

    pub(crate) fn reader(&self) -> Result<Box<dyn Reader>, AssetError> {
        Ok(match (&self.clip, &self.score) {
            (Some(clip), _) => clip.reader(),
            (_, Some(score)) => score.reader(),
            _ => Box::new(Decoder::open(&self.file)?),
        })
    }
}

fn stamp(file: &AssetFile) -> u64 {
    let mut hasher = DefaultHasher::new();
    match (file.held(), &file.source) {
        (Some(bytes), _) => bytes.hash(&mut hasher),
        (None, Source::Embedded(bytes)) => std::ptr::hash(*bytes, &mut hasher),
        (None, Source::Disk(path)) => {
            (path, path.metadata().ok().map(|it| (it.len(), it.modified().ok()))).hash(&mut hasher);
        }
    }
    hasher.finish()
}
