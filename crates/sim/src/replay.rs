//! A run as its start and its input, and the file that holds one.

use std::io::{Read, Write};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use metagine_core::TICK_RATE;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Start,
    tape::{Change, Tape},
};

const MAGIC: &str = "Metagine replay ";
const FORMAT: u32 = 1;
/// The most that the body may unpack to: ten hours of a mouse that never rests, or a large state.
const MOST_BODY: usize = 32 << 20;

/// Why a replay cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// It does not start as a replay does.
    #[error("this is not a replay")]
    NotOne,
    /// A later engine wrote it.
    #[error("this replay is in format {0}, and this program reads up to {FORMAT}; it needs a newer version")]
    Newer(u32),
    /// Its contents do not match its checksum, or make no sense.
    #[error("this replay is cut short or damaged")]
    Damaged,
    /// It passes a limit.
    #[error("this replay passes the limit of {} MB", MOST_BODY >> 20)]
    TooLarge,
    /// It is of the game with this name.
    #[error("this is a replay of another game, {0:?}")]
    OtherGame(String),
    /// The game cannot begin as it did.
    #[error("this replay cannot start: {0}")]
    Start(String),
    /// The state first differs at the end of this second, counted from 1.
    #[error("the replay diverged in second {0}")]
    Diverged(u64),
}

/// Which game a run is of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// The name of its package.
    pub name: String,
    /// Its version.
    pub version: String,
}

/// What a replay says of itself. It can be read under any rules of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The game.
    pub game: Label,
    /// The hash of the assets that affect play.
    pub assets: u64,
    /// How the run began.
    pub start: Start,
    /// Its first tick, which is 0 unless it starts from a snapshot.
    pub first: u64,
    /// The tick after its last.
    pub end: u64,
    /// The score there.
    pub score: u64,
    /// The state's hash there. A run that ended in a panic has none.
    pub hash: Option<u64>,
}

/// A run that can be played again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// What it says of itself.
    pub header: Header,
    /// The state at the first tick, unless that is a new game.
    pub(crate) origin: Option<Vec<u8>>,
    pub(crate) tape: Tape,
    /// Half of the state's hash at each whole second after the first tick.
    pub(crate) hashes: Vec<u32>,
}

type Body = (Option<Vec<u8>>, Vec<Change>, Vec<u32>);

impl Replay {
    /// The most bytes in a file.
    pub const MOST_BYTES: u64 = MOST_BODY as u64;

    /// Its file.
    ///
    /// # Errors
    /// When it is too large to be read again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        let header = ron::to_string(&self.header).expect("RON can write a header");
        let body =
            postcard::to_stdvec(&(&self.origin, self.tape.to_changes(), &self.hashes)).expect("memory can be written");
        if header.len() + body.len() > MOST_BODY {
            return Err(ReplayError::TooLarge);
        }
        let mut packer = ZlibEncoder::new(format!("{MAGIC}{FORMAT}\n{header}\n").into_bytes(), Compression::default());
        let mut bytes = packer.write_all(&body).and_then(|()| packer.finish()).expect("memory can be written");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// When it is no replay, or is of a newer format, too large, cut short or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut lines =
            bytes.strip_prefix(MAGIC.as_bytes()).ok_or(ReplayError::NotOne)?.splitn(3, |byte| *byte == b'\n');
        let mut line = || lines.next().ok_or(ReplayError::Damaged);
        let format: u32 = ron::de::from_bytes(line()?).map_err(|_| ReplayError::Damaged)?;
        if format > FORMAT {
            return Err(ReplayError::Newer(format));
        } else if bytes.len() > MOST_BODY {
            return Err(ReplayError::TooLarge);
        }
        bytes
            .split_last_chunk()
            .filter(|(rest, sum)| xxh3_64(rest).to_le_bytes() == **sum)
            .ok_or(ReplayError::Damaged)?;
        let header: Header = ron::de::from_bytes(line()?).map_err(|_| ReplayError::Damaged)?;
        let mut body = Vec::new();
        ZlibDecoder::new(line()?)
            .take(Self::MOST_BYTES + 1)
            .read_to_end(&mut body)
            .map_err(|_| ReplayError::Damaged)?;
        if body.len() > MOST_BODY {
            return Err(ReplayError::TooLarge);
        }
        let (origin, changes, hashes): Body = postcard::from_bytes(&body).map_err(|_| ReplayError::Damaged)?;
        // Each second has its hash, so a short file cannot ask for an endless run. A panic may have cut the last.
        let seconds = (header.end / u64::from(TICK_RATE)).checked_sub(header.first / u64::from(TICK_RATE));
        let sound = seconds.is_some_and(|seconds| seconds <= hashes.len() as u64 + 1) && header.first <= header.end;
        if !sound || (origin.is_none() && header.first > 0) {
            return Err(ReplayError::Damaged);
        }
        Ok(Self { tape: Tape::from_changes(&changes, header.end), header, origin, hashes })
    }
}
