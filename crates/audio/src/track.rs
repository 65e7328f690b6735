//! One sound being streamed, with sample-exact loops.
//!
//! The loop's start is bookmarked on the way past. Going back to a bookmark opens the file again, so a short loop is
//! recorded on its first pass instead.

use std::{ops::Range, sync::Arc};

use metagine_core::AssetError;

use crate::{
    Frame,
    asset::Asset,
    clip::Clip,
    reader::{Bookmark, Reader, at_most},
};

/// The frames of the longest loop that is recorded: a second at 48 kHz.
const SHORT_LOOP: usize = 48_000;

pub(crate) struct Track {
    region: Range<u64>,
    /// `None` only after a failure.
    reader: Option<Box<dyn Reader>>,
    /// The frame that is read next.
    at: u64,
    start: Option<Bookmark>,
    /// The loop so far, until it proves long or ends.
    recording: Option<Vec<Frame>>,
    /// While a recording plays, the file's own reader, left at the loop's end.
    outro: Option<Box<dyn Reader>>,
}

impl Track {
    pub(crate) fn open(asset: &Asset, region: Option<Range<u64>>) -> Result<Self, AssetError> {
        let region = region.unwrap_or_else(|| asset.header.region.clone());
        Ok(Self { region, reader: Some(asset.reader()?), at: 0, start: None, recording: Some(Vec::new()), outro: None })
    }

    /// Like [`Reader::read`]. While `looping`, it goes back at the loop's end; otherwise it plays on to the file's.
    pub(crate) fn read(&mut self, out: &mut [Frame], looping: bool) -> Result<usize, AssetError> {
        let count = self.read_on(out, looping)?;
        if count > 0 {
            return Ok(count);
        }
        if looping && self.at > self.region.start && !self.region.is_empty() {
            self.go_back()?;
        } else if self.outro.is_some() {
            self.reader = self.outro.take();
        }
        self.read_on(out, looping)
    }

    fn read_on(&mut self, out: &mut [Frame], looping: bool) -> Result<usize, AssetError> {
        let Some(reader) = &mut self.reader else { return Ok(0) };
        let (at, Range { start, end }) = (self.at, self.region.clone());
        if at == start {
            self.start.get_or_insert_with(|| reader.bookmark());
        }
        // No read straddles a loop point, so each is wholly inside the loop or wholly outside.
        let inside = self.region.contains(&at);
        let stop = match inside {
            true => end,
            false if at < start => start,
            false if at == end && looping && start < end => return Ok(0),
            false => u64::MAX,
        };
        let count = reader.read(at_most(out, stop - at))?;
        self.at += count as u64;
        self.recording.take_if(|frames| frames.len() > SHORT_LOOP);
        if inside && let Some(frames) = &mut self.recording {
            frames.extend(&out[..count]);
        }
        Ok(count)
    }

    fn go_back(&mut self) -> Result<(), AssetError> {
        if let Some(frames) = self.recording.take() {
            self.start = Some(Arc::new(Clip::new(&frames)).reader().bookmark());
            self.outro = self.reader.take();
        }
        // A Vorbis decoder takes over 2 MB, so the old one goes before the new one comes.
        self.reader = None;
        self.reader = self.start.as_ref().map(|start| start()).transpose()?;
        self.at = self.region.start;
        Ok(())
    }
}
