//! Where a launch's sound goes: to the device, to `--wav`, to both or nowhere.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{SyncSender, sync_channel},
    },
    thread::JoinHandle,
};

use metagine_audio::{Bank, Bus, Sounds, Speaker, WavError, WavWriter};
use metagine_core::{Name, TICK_RATE};
use metagine_host::Speakers;

/// How many ticks the file may fall behind before the game waits for it.
const MOST_BEHIND: usize = 10 * TICK_RATE as usize;

pub(crate) struct SoundOutputs {
    pub(crate) bank: Arc<Bank>,
    pub(crate) device: Option<Speaker>,
    wav: Wav,
}

enum Wav {
    None,
    /// It is not opened until there is something to write, so a launch that fails leaves an old file as it was.
    Waiting(PathBuf),
    Writing {
        messages: SyncSender<Message>,
        thread: JoinHandle<Result<(), WavError>>,
    },
}

enum Message {
    Tick(Sounds),
    Bank(Arc<Bank>),
}

impl SoundOutputs {
    pub(crate) fn new(bank: Arc<Bank>, wav: Option<PathBuf>) -> Self {
        Self { bank, device: None, wav: wav.map_or(Wav::None, Wav::Waiting) }
    }

    pub(crate) fn set_bank(&mut self, bank: Arc<Bank>) {
        if let Some(speaker) = &mut self.device {
            speaker.set_bank(bank.clone());
        }
        self.send(|| Message::Bank(bank.clone()));
        self.bank = bank;
    }

    /// Completes the file.
    pub(crate) fn finish(&mut self) -> Result<(), WavError> {
        self.start_wav();
        let Wav::Writing { messages, thread } = std::mem::replace(&mut self.wav, Wav::None) else { return Ok(()) };
        drop(messages);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Why the file has stopped being written, once it has.
    pub(crate) fn take_failure(&mut self) -> Option<WavError> {
        let has_stopped = matches!(&self.wav, Wav::Writing { thread, .. } if thread.is_finished());
        if has_stopped { self.finish().err() } else { None }
    }

    fn send(&self, message: impl FnOnce() -> Message) {
        if let Wav::Writing { messages, .. } = &self.wav {
            // A thread that has failed says why when it is joined.
            _ = messages.send(message());
        }
    }

    fn start_wav(&mut self) {
        let Wav::Waiting(path) = &self.wav else { return };
        let path = path.clone();
        let bank = self.bank.clone();
        let (messages, received) = sync_channel(MOST_BEHIND);
        let thread = std::thread::spawn(move || {
            let mut wav = WavWriter::create(&path, bank)?;
            for message in received {
                match message {
                    Message::Tick(sounds) => wav.submit(&sounds)?,
                    Message::Bank(bank) => wav.set_bank(bank),
                }
            }
            wav.finish()
        });
        self.wav = Wav::Writing { messages, thread };
    }
}

/// After a panic too, the file gets all that was played.
impl Drop for SoundOutputs {
    fn drop(&mut self) {
        if let Wav::Writing { messages, thread } = std::mem::replace(&mut self.wav, Wav::None) {
            drop(messages);
            _ = thread.join();
        }
    }
}

impl Speakers for SoundOutputs {
    fn play(&mut self, sounds: &Sounds) {
        sounds.check(&self.bank);
        if let Some(speaker) = &mut self.device {
            speaker.submit(sounds);
        }
        self.start_wav();
        self.send(|| Message::Tick(sounds.clone()));
    }

    fn play_now(&mut self, name: Name) {
        if let Some(speaker) = &mut self.device {
            speaker.play_now(name);
        }
    }

    fn set_paused(&mut self, paused: bool) {
        if let Some(speaker) = &mut self.device {
            speaker.set_paused(paused);
            speaker.tend();
        }
    }

    fn set_volume(&mut self, bus: Bus, volume: f32) {
        if let Some(speaker) = &mut self.device {
            speaker.set_volume(bus, volume);
        }
    }
}
