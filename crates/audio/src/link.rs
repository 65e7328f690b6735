//! The game's end of the rings to the mixer and the pump. Nothing here waits: what does not fit is refused.

use std::sync::{Arc, mpsc::SyncSender};

use rtrb::{Consumer, Producer};

use crate::{
    Play,
    asset::Asset,
    command::{Command, Stamped, VoiceId},
    mixer::{Cursor, Role, Source, Tap, Voice},
    music::Ending,
    play::Level,
    playlist::{Playhead, Playlist},
    pump::{Feed, Job},
    stream,
};

/// The most streams that effects may take. Music does not count.
const MOST_EFFECT_STREAMS: usize = 16;

pub(crate) struct Link {
    commands: Producer<Stamped>,
    retired: Consumer<Voice>,
    jobs: SyncSender<Job>,
    /// The stamp for what is sent now.
    pub(crate) tick: Option<u64>,
    /// Set when the pump is given work.
    pub(crate) pump_wanted: bool,
    /// The voices that have been sent, and have yet to come back.
    pub(crate) voices: usize,
    last_id: VoiceId,
    effect_streams: usize,
}

impl Link {
    pub(crate) fn new(commands: Producer<Stamped>, retired: Consumer<Voice>, jobs: SyncSender<Job>) -> Self {
        Self { commands, retired, jobs, tick: None, pump_wanted: false, voices: 0, last_id: 0, effect_streams: 0 }
    }

    /// Whether there was room.
    pub(crate) fn send(&mut self, command: Command) -> bool {
        self.commands.push(Stamped { tick: self.tick, command }).is_ok()
    }

    /// Whether there was room.
    pub(crate) fn send_job(&mut self, job: Job) -> bool {
        self.pump_wanted = true;
        self.jobs.try_send(job).is_ok()
    }

    /// Frees one voice that the mixer is done with.
    pub(crate) fn collect(&mut self) -> Option<VoiceId> {
        let voice = self.retired.pop().ok()?;
        self.voices -= 1;
        self.effect_streams -= usize::from(voice.is_effect_stream());
        Some(voice.id)
    }

    pub(crate) fn start_effect(
        &mut self,
        asset: &Arc<Asset>,
        role: Role,
        play: &Play,
        level: Level,
    ) -> Option<VoiceId> {
        let looping = role == Role::Hum;
        let source = match &asset.clip {
            Some(clip) => {
                let region = looping.then(|| asset.header.region.clone());
                Source::Clip(Cursor::new(clip.clone(), asset.header.rate, region))
            }
            None if self.effect_streams < MOST_EFFECT_STREAMS => {
                let ending = if looping { Ending::LoopLast } else { Ending::Stop };
                self.open(Playlist { tracks: vec![asset.clone()], ending, region: None }, 0)?
            }
            None => return None,
        };
        self.start(source, role, play, level, looping.then_some(0))
    }

    /// Starts `playlist` at its track `first`, fading in over `fade` ticks.
    pub(crate) fn start_music(
        &mut self,
        playlist: Playlist,
        first: usize,
        level: Level,
        fade: Option<u32>,
    ) -> Option<VoiceId> {
        let source = self.open(playlist, first)?;
        self.start(source, Role::Music, &Play::new("".into()), level, fade)
    }

    /// Opens a stream for the next voice.
    fn open(&mut self, playlist: Playlist, first: usize) -> Option<Source> {
        if self.commands.is_full() {
            return None;
        }
        let (ring, consumer) = stream::ring();
        let feed = Feed { voice: self.last_id + 1, playhead: Playhead::new(playlist, first), ring };
        self.send_job(Job::Start(Box::new(feed))).then(|| Source::Stream(Box::new(Tap::new(consumer))))
    }

    fn start(&mut self, source: Source, role: Role, play: &Play, level: Level, fade: Option<u32>) -> Option<VoiceId> {
        self.last_id += 1;
        let voice = Voice::new(self.last_id, source, role, play, level, fade);
        let streams = usize::from(voice.is_effect_stream());
        self.send(Command::Start(voice)).then(|| {
            self.voices += 1;
            self.effect_streams += streams;
            self.last_id
        })
    }
}
