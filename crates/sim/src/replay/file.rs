//! The file that holds a replay.

use std::{
    io::{Read, Write},
    sync::Arc,
};

use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Check, Header, Replay, ReplayError, Tape, format_1, tape::StoredTape};
use crate::Saves;

const MAGIC: &str = "Metagine replay ";
pub(super) const FORMAT: u32 = 2;

/// The packed part.
#[derive(Serialize, Deserialize)]
struct Body {
    saves: Saves,
    origin: Option<Arc<[u8]>>,
    last_state: Option<Arc<[u8]>>,
    tape: StoredTape,
    hashes: Vec<[u8; 4]>,
    /// What each second has added to the score.
    gains: Vec<i64>,
}

impl Replay {
    /// Its file.
    ///
    /// # Errors
    /// When it is too large to be read again, or begins from a state that could not be saved.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        if self.origin.is_none() && self.header.first > 0 {
            return Err(ReplayError::Start("the state from which it begins could not be saved".into()));
        }
        let scores_before = [0].into_iter().chain(self.checks.iter().map(|check| check.score));
        let gain = |(check, before): (&Check, u64)| check.score.wrapping_sub(before).cast_signed();
        let body = Body {
            saves: self.header.start.saves.clone(),
            origin: self.origin.clone(),
            last_state: self.last_state.clone(),
            tape: self.tape.to_stored(),
            hashes: self.checks.iter().map(|check| check.hash.to_le_bytes()).collect(),
            gains: self.checks.iter().zip(scores_before).map(gain).collect(),
        };
        let header = ron::to_string(&self.header).expect("RON can write a header");
        let body = postcard::to_stdvec(&body).expect("memory can be written");
        if (header.len() + body.len()) as u64 > Self::MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let mut packer = ZlibEncoder::new(format!("{MAGIC}{FORMAT}\n{header}\n").into_bytes(), Compression::default());
        let mut bytes = packer.write_all(&body).and_then(|()| packer.finish()).expect("memory can be written");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(bytes)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this version or an earlier one.
    ///
    /// # Errors
    /// When it is no replay, or is of a newer format, too large, cut short or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let after_magic = bytes.strip_prefix(MAGIC.as_bytes()).ok_or(ReplayError::NotOne)?;
        let mut parts = after_magic.splitn(3, |byte| *byte == b'\n');
        let mut next_part = || parts.next().ok_or(ReplayError::Damaged);
        let format: u32 = ron::de::from_bytes(next_part()?).map_err(|_| ReplayError::Damaged)?;
        if format > FORMAT {
            return Err(ReplayError::Newer(format));
        }
        if bytes.len() as u64 > Self::MOST_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let is_whole = bytes.split_last_chunk().is_some_and(|(rest, sum)| xxh3_64(rest).to_le_bytes() == *sum);
        if !is_whole {
            return Err(ReplayError::Damaged);
        }
        let header_line = next_part()?;
        let header: Header = ron::de::from_bytes(header_line).map_err(|_| ReplayError::Damaged)?;
        let body = unpack(next_part()?)?;
        let replay = if format == 1 { format_1::replay(header, header_line, &body) } else { read_body(header, &body) };
        replay.filter(|replay| replay.origin.is_some() || replay.header.first == 0).ok_or(ReplayError::Damaged)
    }
}

fn unpack(packed: &[u8]) -> Result<Vec<u8>, ReplayError> {
    let mut body = Vec::new();
    ZlibDecoder::new(packed).take(Replay::MOST_BYTES + 1).read_to_end(&mut body).map_err(|_| ReplayError::Damaged)?;
    if body.len() as u64 > Replay::MOST_BYTES {
        return Err(ReplayError::TooLarge);
    }
    Ok(body)
}

fn read_body(mut header: Header, body: &[u8]) -> Option<Replay> {
    let Body { saves, origin, last_state, tape, hashes, gains } = postcard::from_bytes(body).ok()?;
    header.start.saves = saves;
    let mut checks = Vec::new();
    let mut score = 0_u64;
    for (hash, gain) in hashes.into_iter().zip(gains) {
        score = score.wrapping_add_signed(gain);
        checks.push(Check { hash: u32::from_le_bytes(hash), score });
    }
    let tape = Tape::from_stored(tape, header.first..header.end)?;
    Some(Replay { header, origin, last_state, tape, checks })
}
