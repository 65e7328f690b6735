use std::sync::{Arc, mpsc::sync_channel};

use metagine_core::TICK_RATE;
use rtrb::RingBuffer;

use crate::{Bank, Frame, Mixer, Pump, Queue, Sounds, command::Controls, link::Link, mixer::Voices};

/// Room in the queue beyond one start for every voice.
const SPARE_COMMANDS: usize = 1024;
/// The most requests that can wait for a pump that is held up.
const MOST_JOBS: usize = 64;

/// The sizes of a mixer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Frames a second, clamped to 8,000–384,000. The default is 48,000. A `Speaker` uses its device's rate instead.
    pub rate: u32,
    /// The most effects at once. The default is 64. Music does not count.
    pub voices: u16,
    /// The most copies of one effect at once. The default is 4.
    pub copies: u16,
}

impl Default for Config {
    fn default() -> Self {
        Self { rate: 48_000, voices: 64, copies: 4 }
    }
}

/// The three parts of sound, joined, with no thread and no device.
///
/// Drive them in line with [`tick`](Self::tick), or take them apart and give each to the thread or callback that
/// suits the host.
pub struct Rig {
    /// For the game's thread.
    pub queue: Queue,
    /// For wherever blocking is harmless.
    pub pump: Pump,
    /// For the audio thread.
    pub mixer: Mixer,
    ticks: u64,
    frames: Vec<Frame>,
}

impl Rig {
    /// Joins a queue, a pump and a mixer.
    pub fn new(bank: Arc<Bank>, config: Config) -> Self {
        let capacity = SPARE_COMMANDS + usize::from(config.voices);
        let (commands, command_reader) = RingBuffer::new(capacity);
        // The queue empties this ring before it sends, so it has room for every voice that can exist.
        let (retirer, retired) = RingBuffer::new(2 * capacity + Voices::capacity(&config));
        let (jobs, job_reader) = sync_channel(MOST_JOBS);
        let controls = Arc::new(Controls::default());
        Self {
            queue: Queue::new(bank, Link::new(commands, retired, jobs), controls.clone()),
            pump: Pump::new(job_reader),
            mixer: Mixer::new(config.rate, command_reader, Voices::new(config, retirer), controls),
            ticks: 0,
            frames: Vec::new(),
        }
    }

    /// Submits one tick, pumps, and returns that sixtieth of a second of the mix. The same ticks give the same bits.
    pub fn tick(&mut self, sounds: &Sounds) -> &[Frame] {
        self.queue.submit(sounds);
        self.pump.pump();
        let start = |tick: u64| tick * u64::from(self.mixer.rate()) / u64::from(TICK_RATE);
        self.frames.resize((start(self.ticks + 1) - start(self.ticks)) as usize, [0.0; 2]);
        self.ticks += 1;
        self.mixer.render(&mut self.frames);
        &self.frames
    }
}
