use std::{ops::Range, sync::Arc};

use metagine_core::AssetError;

use super::{RATE, oscillator::Oscillator, patch::Tone, pattern::Line, pitch::Pitch};
use crate::{
    Frame,
    asset::{Header, WHOLE},
    play::pan_gains,
    reader::{Bookmark, Reader, at_most, copy_of},
};

/// The most layers of a sound, or instruments of a tune.
pub(super) const MOST_PARTS: usize = 32;

/// Notes to be rendered.
#[derive(Debug)]
pub(crate) struct Score {
    pub(crate) header: Header,
    parts: Vec<Part>,
}

/// One tone, playing one note at a time.
#[derive(Debug)]
pub(super) struct Part {
    tone: Tone,
    /// In order, each with the frames that it covers.
    notes: Vec<(Range<u64>, Pitch)>,
}

impl Part {
    pub(super) fn new(tone: Tone) -> Self {
        Self { tone, notes: Vec::new() }
    }

    /// Appends `line`, given the frame at which each of its steps begins.
    pub(super) fn add(&mut self, line: &Line, frame_of: impl Fn(u64) -> u64) {
        let notes = line.notes.iter();
        let notes =
            notes.map(|(steps, pitch)| (frame_of(steps.start)..frame_of(steps.end), pitch.unwrap_or(self.tone.pitch)));
        self.notes.extend(notes.filter(|(frames, _)| !frames.is_empty()));
    }
}

impl Score {
    pub(super) fn new(format: &'static str, parts: Vec<Part>, frames: u64, loop_start: u64) -> Self {
        let channels = 1 + usize::from(parts.iter().any(|part| part.tone.pan != 0.0));
        Self {
            header: Header { format, rate: RATE, channels, frames: Some(frames), region: loop_start..WHOLE.end },
            parts,
        }
    }

    pub(crate) fn reader(self: &Arc<Self>) -> Box<dyn Reader> {
        Box::new(Performance { score: self.clone(), at: 0, players: self.parts.iter().map(|_| (0, None)).collect() })
    }
}

#[derive(Clone)]
struct Performance {
    score: Arc<Score>,
    at: u64,
    /// For each part, the note that it has come to, and its oscillator once that note has begun.
    players: Vec<(usize, Option<Oscillator>)>,
}

impl Reader for Performance {
    fn read(&mut self, out: &mut [Frame]) -> Result<usize, AssetError> {
        let out = at_most(out, self.score.header.frames.unwrap_or(0) - self.at);
        let (from, to) = (self.at, self.at + out.len() as u64);
        out.fill([0.0; 2]);
        for (Part { tone, notes }, (index, playing)) in self.score.parts.iter().zip(&mut self.players) {
            let gains = pan_gains(tone.pan);
            while let Some((frames, pitch)) = notes.get(*index).filter(|(frames, _)| frames.start < to) {
                let oscillator =
                    playing.get_or_insert_with(|| Oscillator::new(tone, *pitch, frames.end - frames.start));
                for [left, right] in
                    &mut out[(frames.start.max(from) - from) as usize..(frames.end.min(to) - from) as usize]
                {
                    let sample = oscillator.next(tone);
                    *left += sample * gains[0];
                    *right += sample * gains[1];
                }
                if frames.end > to {
                    break;
                }
                (*index, *playing) = (*index + 1, None);
            }
        }
        self.at = to;
        Ok(out.len())
    }

    fn bookmark(&self) -> Bookmark {
        copy_of(self)
    }
}
