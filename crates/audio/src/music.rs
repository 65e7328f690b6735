use std::ops::{Bound, Range, RangeBounds};

use metagine_core::Name;
use serde::{Deserialize, Serialize};

use crate::play::safe_volume;

/// What follows the last track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    LoopLast,
    LoopAll,
    Stop,
}

/// The music a game has declared. With no tracks, it is silence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MusicState {
    pub(crate) tracks: Vec<Name>,
    pub(crate) ending: Ending,
    /// Overrides the loop points of the track that loops.
    pub(crate) region: Option<Range<u64>>,
    pub(crate) volume: f32,
    /// The ticks it takes to replace the music before it. `None` starts from silence at once.
    pub(crate) fade: Option<u32>,
}

impl Default for MusicState {
    fn default() -> Self {
        Self { tracks: Vec::new(), ending: Ending::LoopLast, region: None, volume: 1.0, fade: None }
    }
}

impl MusicState {
    /// Starts afresh with `first`, unless that is how it already starts.
    pub(crate) fn declare(&mut self, first: Option<Name>) -> Music<'_> {
        if self.tracks.first() != first.as_ref() {
            *self = Self { tracks: std::mem::take(&mut self.tracks), ..Self::default() };
            self.tracks.clear();
            self.tracks.extend(first);
        }
        Music { state: self, declared: 1 }
    }
}

/// How to play the music. [`Sounds::music`](crate::Sounds::music) returns one.
///
/// What is set here stays until other music is declared, and setting it again each tick changes nothing.
///
/// ```
/// # let mut sounds = metagine_audio::Sounds::default();
/// sounds.music("music/fanfare").then("music/battle").volume(0.8).fade(120);
/// ```
#[derive(Debug)]
pub struct Music<'a> {
    state: &'a mut MusicState,
    /// How many tracks this chain of calls has named.
    declared: usize,
}

impl Music<'_> {
    /// Queues a track, which joins the one before it without a gap. It can be added while that one plays or loops.
    /// Naming another track in the place of a queued one starts the music again.
    pub fn then(&mut self, name: impl Into<Name>) -> &mut Self {
        let (name, tracks) = (name.into(), &mut self.state.tracks);
        if tracks.get(self.declared) != Some(&name) {
            tracks.truncate(self.declared);
            tracks.push(name);
        }
        self.declared += 1;
        self
    }

    /// Stops after the last track, which would otherwise loop.
    pub fn once(&mut self) -> &mut Self {
        self.state.ending = Ending::Stop;
        self
    }

    /// Goes back to the first track after the last.
    pub fn cycle(&mut self) -> &mut Self {
        self.state.ending = Ending::LoopAll;
        self
    }

    /// The part of the last track that loops, in frames of its file: `88_200..` or `88_200..441_000`. What comes
    /// before it is an intro. This overrides the file's own loop points. An empty part plays the track once.
    pub fn looping(&mut self, frames: impl RangeBounds<u64>) -> &mut Self {
        let start = match frames.start_bound() {
            Bound::Included(&at) => at,
            Bound::Excluded(&at) => at.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match frames.end_bound() {
            Bound::Included(&at) => at.saturating_add(1),
            Bound::Excluded(&at) => at,
            Bound::Unbounded => u64::MAX,
        };
        self.state.region = Some(start..end);
        self
    }

    /// Scales its amplitude, from 0 to 4. NaN is silent.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.state.volume = safe_volume(volume);
        self
    }

    /// The length of the cross-fade to it. By default that takes 30 ticks, and music after silence starts at once.
    pub fn fade(&mut self, ticks: u32) -> &mut Self {
        self.state.fade = Some(ticks);
        self
    }
}
