//! One sound being streamed, with sample-exact loops.
//!
//! Seeking in a compressed file is not exact, so a loop point is reached by decoding up to it. To keep that from
//! emptying the stream's buffer, a spare reader walks there bit by bit while the loop plays. A short loop is recorded
//! on its first pass instead, since walking a long intro for each pass of it would cost too much.

use std::{ops::Range, sync::Arc};

use metagine_core::AssetError;

use crate::{
    Frame,
    asset::Asset,
    clip::{self, Clip},
    reader::{Reader, at_most},
};

pub(crate) struct Track {
    asset: Arc<Asset>,
    region: Range<u64>,
    reader: Place,
    spare: Option<Place>,
    body: Body,
}

/// A reader, and the frame that it reads next.
struct Place {
    reader: Box<dyn Reader>,
    at: u64,
}

impl Place {
    fn start(asset: &Asset) -> Result<Self, AssetError> {
        Ok(Self { reader: asset.reader()?, at: 0 })
    }

    fn skip_to(&mut self, frame: u64) -> Result<(), AssetError> {
        self.at += self.reader.scan(frame.saturating_sub(self.at), &mut |_| {})?;
        Ok(())
    }
}

/// The part that loops, as far as memory holds it.
enum Body {
    Long,
    Recording(Vec<Frame>),
    /// With the file's own reader, left at the loop's end, to play the outro.
    Recorded(Arc<Clip>, Option<Place>),
}

impl Track {
    pub(crate) fn open(asset: Arc<Asset>, region: Option<Range<u64>>) -> Result<Self, AssetError> {
        let region = region.unwrap_or_else(|| asset.header.region.clone());
        let short = expected_length(&asset, &region) <= clip::MOST_FRAMES / 2;
        let body = if short { Body::Recording(Vec::new()) } else { Body::Long };
        Ok(Self { reader: Place::start(&asset)?, spare: None, body, region, asset })
    }

    /// Like [`Reader::read`]. While `looping`, it goes back at the loop's end; otherwise it plays on to the file's.
    pub(crate) fn read(&mut self, out: &mut [Frame], looping: bool) -> Result<usize, AssetError> {
        let count = self.read_on(out, looping)?;
        if count > 0 {
            return Ok(count);
        }
        if looping && self.reader.at > self.region.start && !self.region.is_empty() {
            self.go_back()?;
        } else if let Body::Recorded(_, outro) = &mut self.body
            && let Some(outro) = outro.take()
        {
            self.reader = outro;
        }
        self.read_on(out, looping)
    }

    fn read_on(&mut self, out: &mut [Frame], looping: bool) -> Result<usize, AssetError> {
        let (at, Range { start, end }) = (self.reader.at, self.region.clone());
        // No read straddles a loop point, so each is wholly inside the loop or wholly outside.
        let inside = self.region.contains(&at);
        let stop = match inside {
            true => end,
            false if at < start => start,
            false if at == end && looping && start < end => return Ok(0),
            false => u64::MAX,
        };
        let count = self.reader.reader.read(at_most(out, stop - at))?;
        self.reader.at += count as u64;
        match &mut self.body {
            Body::Recording(frames) if frames.len() as u64 > clip::MOST_FRAMES => self.body = Body::Long,
            Body::Recording(frames) if inside => frames.extend(&out[..count]),
            Body::Long if inside && looping => {
                let pace = start / expected_length(&self.asset, &self.region).max(clip::MOST_FRAMES / 2) + 1;
                let mut spare = self.take_spare()?;
                spare.skip_to(start.min(spare.at.saturating_add(pace.saturating_mul(count as u64))))?;
                self.spare = Some(spare);
            }
            _ => {}
        }
        Ok(count)
    }

    fn take_spare(&mut self) -> Result<Place, AssetError> {
        self.spare.take().map_or_else(|| Place::start(&self.asset), Ok)
    }

    fn go_back(&mut self) -> Result<(), AssetError> {
        if let Body::Recording(frames) = &self.body {
            self.body = Body::Recorded(Arc::new(Clip::new(frames)), None);
        }
        if let Body::Recorded(clip, outro) = &mut self.body {
            let left = std::mem::replace(&mut self.reader, Place { reader: clip.reader(), at: self.region.start });
            outro.get_or_insert(left);
            return Ok(());
        }
        self.reader = self.take_spare()?;
        self.reader.skip_to(self.region.start)
    }
}

fn expected_length(asset: &Asset, region: &Range<u64>) -> u64 {
    region.end.min(asset.header.frames.unwrap_or(u64::MAX)).saturating_sub(region.start)
}
