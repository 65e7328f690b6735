use std::sync::mpsc::Receiver;

use rtrb::Producer;

use crate::{
    command::VoiceId,
    playlist::{Playhead, Playlist},
    stream::{Chunk, RING},
};

/// What the queue asks of the pump.
pub(crate) enum Job {
    Start(Box<Feed>),
    Extend(VoiceId, Playlist),
}

/// The writing end of a stream.
pub(crate) struct Feed {
    pub(crate) voice: VoiceId,
    pub(crate) playhead: Playhead,
    pub(crate) ring: Producer<Chunk>,
}

/// Reads files, decodes them and renders tunes, ahead of the mixer. It is the only part that can block.
pub struct Pump {
    jobs: Receiver<Job>,
    feeds: Vec<Feed>,
}

impl Pump {
    pub(crate) fn new(jobs: Receiver<Job>) -> Self {
        Self { jobs, feeds: Vec::new() }
    }

    /// Tops up every stream. A stream holds 0.68 s at 48 kHz; if it runs low, it fades out and waits.
    /// A file that fails is logged as an error, and its track ends.
    pub fn pump(&mut self) {
        // A chunk each in turn, so that filling a new stream starves no other.
        for _ in 0..RING {
            self.take_jobs();
            let mut busy = false;
            self.feeds.retain_mut(|feed| {
                if feed.ring.is_abandoned() || feed.ring.is_full() {
                    return !feed.ring.is_abandoned();
                }
                busy = true;
                feed.playhead.chunk().is_some_and(|chunk| feed.ring.push(chunk).is_ok())
            });
            if !busy {
                break;
            }
        }
    }

    fn take_jobs(&mut self) {
        for job in self.jobs.try_iter() {
            match job {
                Job::Start(feed) => self.feeds.push(*feed),
                Job::Extend(voice, playlist) => {
                    if let Some(feed) = self.feeds.iter_mut().find(|feed| feed.voice == voice) {
                        feed.playhead.playlist = playlist;
                    }
                }
            }
        }
    }
}
