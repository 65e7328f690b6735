//! Tracks joined end to end, cut into a stream's chunks.

use std::{ops::Range, sync::Arc};

use metagine_core::AssetError;

use crate::{
    Frame,
    asset::Asset,
    music::Ending,
    stream::{CHUNK, Chunk},
    track::Track,
};

/// What a stream plays.
#[derive(Clone, Debug)]
pub(crate) struct Playlist {
    pub(crate) tracks: Vec<Arc<Asset>>,
    pub(crate) ending: Ending,
    pub(crate) region: Option<Range<u64>>,
}

/// A place in a playlist.
pub(crate) struct Playhead {
    pub(crate) playlist: Playlist,
    index: usize,
    track: Option<Track>,
    /// How many tracks in a row have failed. When all have, there is no use in cycling on.
    failures: usize,
    last: Frame,
    /// The rate of a track that has just failed.
    broke_off: Option<u32>,
}

impl Playhead {
    pub(crate) fn new(playlist: Playlist, index: usize) -> Self {
        Self { playlist, index, track: None, failures: 0, last: [0.0; 2], broke_off: None }
    }

    /// The next chunk, which is full unless it is the last before a change of rate, a failure or the end.
    pub(crate) fn chunk(&mut self) -> Option<Chunk> {
        let mut chunk = Chunk { rate: 0, len: 0, frames: [[0.0; 2]; CHUNK] };
        if let Some(rate) = self.broke_off.take() {
            // Glide to zero, since stopping dead would click.
            let last = std::mem::take(&mut self.last);
            let frames = std::array::from_fn(|at| last.map(|sample| sample * (1.0 - (at + 1) as f32 / CHUNK as f32)));
            return Some(Chunk { rate, len: CHUNK, frames });
        }
        while chunk.len < CHUNK
            && let Some(asset) = self.playlist.tracks.get(self.index)
            && (chunk.len == 0 || chunk.rate == asset.header.rate)
        {
            chunk.rate = asset.header.rate;
            match self.read(&mut chunk.frames[chunk.len..]) {
                Ok(0) => self.advance(0),
                Ok(count) => {
                    chunk.len += count;
                    self.last = chunk.frames[chunk.len - 1];
                }
                Err(error) => {
                    log::error!("{error}");
                    self.advance(self.failures + 1);
                    self.broke_off = Some(chunk.rate);
                    return if chunk.len > 0 { Some(chunk) } else { self.chunk() };
                }
            }
        }
        (chunk.len > 0).then_some(chunk)
    }

    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError> {
        let Playlist { tracks, ending, region } = &self.playlist;
        let is_last = self.index + 1 == tracks.len();
        let track = match &mut self.track {
            Some(track) => track,
            none => none.insert(Track::open(&tracks[self.index], region.clone().filter(|_| is_last))?),
        };
        track.read(out, is_last && *ending == Ending::LoopLast)
    }

    fn advance(&mut self, failures: usize) {
        (self.track, self.failures) = (None, failures);
        self.index += 1;
        if self.playlist.ending == Ending::LoopAll && failures < self.playlist.tracks.len() {
            self.index %= self.playlist.tracks.len();
        }
    }
}
