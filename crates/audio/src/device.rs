//! The sound device, and the thread that opens it again when it goes away.
//!
//! The mixer is lent to rodio as its one source, and comes back through a channel when rodio drops that. So the audio
//! thread needs no lock, and every voice keeps its place across a change of device.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel},
    },
    time::Duration,
};

use rodio::{
    ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate,
    cpal::{self, BufferSize, ErrorKind},
};

use crate::{Frame, Mixer, Pump};

/// How long the pump sleeps when nothing wakes it.
const PUMP_REST: Duration = Duration::from_millis(20);
/// The device's buffer, in seconds: 512 frames at 48 kHz. Half of that drops out under load.
const BUFFER: f32 = 512.0 / 48_000.0;
/// The frames mixed at a time.
const PIECE: usize = 128;
/// How often the device is checked.
const BEAT: Duration = Duration::from_millis(50);
/// The beats between attempts to open it.
const RETRY_BEATS: u32 = 10;
/// The beats after which a device that takes no sound counts as lost. Waking a wireless one can take two seconds.
const STUCK_BEATS: u32 = 60;
/// The longest that the game waits for the device to open or close.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Health {
    connected: AtomicBool,
    /// Set by the audio thread, and cleared by the watcher.
    failed: AtomicBool,
    played: AtomicBool,
}

/// The game's handle on the watcher.
pub(crate) struct Device {
    health: Arc<Health>,
    close: Sender<()>,
    /// Gets a message after the first attempt to open, and hangs up when the watcher ends.
    progress: Receiver<()>,
    /// The pump's thread ends when this is dropped.
    wake_pump: SyncSender<()>,
}

impl Device {
    pub(crate) fn open(mixer: Mixer, mut pump: Pump) -> Self {
        let (wake_pump, woken) = sync_channel(1);
        spawn("sound pump", move || {
            while woken.recv_timeout(PUMP_REST) != Err(RecvTimeoutError::Disconnected) {
                pump.pump();
            }
        });
        let ((close, closed), (tried, progress)) = (channel(), channel());
        let health = Arc::<Health>::default();
        let watcher = Watcher { health: health.clone(), closed, tried };
        spawn("sound device", move || {
            watcher.run(mixer);
        });
        progress.recv_timeout(PATIENCE).ok();
        Self { health, close, progress, wake_pump }
    }

    pub(crate) fn tend(&mut self, pump_is_wanted: bool) {
        if pump_is_wanted {
            self.wake_pump.try_send(()).ok();
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.health.connected.load(Relaxed)
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.close.send(()).ok();
        while self.progress.recv_timeout(PATIENCE).is_ok() {}
    }
}

/// A game can do without sound, so a thread that cannot start is only logged.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    if let Err(cause) = std::thread::Builder::new().name(name.into()).spawn(work) {
        log::warn!("the {name} thread cannot start: {cause}");
    }
}

struct Watcher {
    health: Arc<Health>,
    closed: Receiver<()>,
    tried: Sender<()>,
}

impl Watcher {
    /// Returns when the speaker is dropped.
    fn run(&self, mut mixer: Mixer) -> Option<()> {
        let (mut first, mut warned) = (true, false);
        loop {
            let sink = self.connect();
            self.health.connected.store(sink.is_ok(), Relaxed);
            if let Err(cause) = &sink
                && !std::mem::replace(&mut warned, true)
            {
                log::warn!("there is no sound device, so the game is silent until one appears ({cause})");
            }
            if std::mem::take(&mut first) {
                self.tried.send(()).ok();
            }
            if let Ok(sink) = sink {
                mixer = self.play(sink, mixer)?;
                self.health.connected.store(false, Relaxed);
                log::info!("the sound device was lost");
            }
            for _ in 0..RETRY_BEATS {
                self.beat()?;
                mixer.idle();
            }
        }
    }

    fn beat(&self) -> Option<()> {
        (self.closed.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout)).then_some(())
    }

    fn connect(&self) -> Result<MixerDeviceSink, DeviceSinkError> {
        // ALSA prints its complaints unless they are caught. Each call drops those caught before.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();
        self.health.failed.store(false, Relaxed);
        let health = self.health.clone();
        // A dead device can call this without pause, so it only sets a flag.
        let on_error = move |error: cpal::Error| {
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                health.failed.store(true, Relaxed);
            }
        };
        let builder = || DeviceSinkBuilder::from_default_device().map(|it| it.with_error_callback(on_error.clone()));
        let rate = default_rate().unwrap_or(48_000);
        let quick = builder()?.with_buffer_size(BufferSize::Fixed((BUFFER * rate as f32).round() as u32));
        let mut sink = quick.open_stream().or_else(|_| builder()?.open_sink_or_fallback())?;
        sink.log_on_drop(false);
        Ok(sink)
    }

    /// Lends the mixer to `sink` until the device is lost.
    fn play(&self, sink: MixerDeviceSink, mut mixer: Mixer) -> Option<Mixer> {
        mixer.set_rate(sink.config().sample_rate().get());
        let (output, returned) = Output::new(mixer, sink.config().channel_count().get(), self.health.clone());
        sink.mixer().add(output);
        let mut idle_beats = 0;
        while idle_beats < STUCK_BEATS && !self.health.failed.load(Relaxed) {
            if self.beat().is_none() {
                // Let the fade reach the loudspeaker.
                std::thread::sleep(BEAT);
                return None;
            }
            idle_beats = if self.health.played.swap(false, Relaxed) { 0 } else { idle_beats + 1 };
        }
        drop(sink);
        returned.recv().ok()
    }
}

fn default_rate() -> Option<u32> {
    use cpal::traits::{DeviceTrait, HostTrait};
    Some(cpal::default_host().default_output_device()?.default_output_config().ok()?.sample_rate())
}

/// The mixer as an endless stereo rodio source.
struct Output {
    mixer: Option<Mixer>,
    home: SyncSender<Mixer>,
    health: Arc<Health>,
    rate: SampleRate,
    /// rodio would give a mono device the left side alone.
    mono: bool,
    frames: [Frame; PIECE],
    next: usize,
}

impl Output {
    /// Also returns where the mixer comes back.
    fn new(mixer: Mixer, device_channels: u16, health: Arc<Health>) -> (Self, Receiver<Mixer>) {
        let (home, returned) = sync_channel(1);
        let (rate, mono) = (SampleRate::new(mixer.rate()).unwrap_or(SampleRate::MIN), device_channels == 1);
        (Self { mixer: Some(mixer), home, health, rate, mono, frames: [[0.0; 2]; PIECE], next: 2 * PIECE }, returned)
    }
}

impl Iterator for Output {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        if self.next == 2 * PIECE {
            self.mixer.as_mut()?.render(&mut self.frames);
            if self.mono {
                self.frames = self.frames.map(|[left, right]| [(left + right) / 2.0; 2]);
            }
            self.health.played.store(true, Relaxed);
            self.next = 0;
        }
        self.next += 1;
        Some(self.frames.as_flattened()[self.next - 1])
    }
}

impl rodio::Source for Output {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        rodio::nz!(2)
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(mixer) = self.mixer.take() {
            self.home.try_send(mixer).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use metagine_core::{AssetFile, Files};

    use super::*;
    use crate::{Bank, Config, Rig, Sounds};

    #[test]
    fn rodio_pulls_the_mix_into_any_layout_without_allocating_and_gives_the_mixer_back() {
        let mut files = Files::default();
        files.add([AssetFile::embedded("a.sound.ron", b"(looped: true, volume: 0.5)")]);
        let bank = Arc::new(Bank::load(&files).unwrap());
        for (channels, expected) in [(1, [0.35].as_slice()), (2, &[0.0, 0.71]), (4, &[0.0, 0.71, 0.0, 0.0])] {
            let (Rig { mut queue, mixer, .. }, mut sounds) =
                (Rig::new(bank.clone(), Config::default()), Sounds::default());
            sounds.hum("a").pan(1.0);
            queue.submit(&sounds);
            let (input, mut device) = rodio::mixer::mixer(ChannelCount::new(channels).unwrap(), rodio::nz!(48_000));
            let (output, returned) = Output::new(mixer, channels, Arc::default());
            input.add(output);
            let mut peaks = vec![0_f32; channels.into()];
            let used = allocation_counter::measure(|| {
                for (channel, sample) in (0..peaks.len()).cycle().zip(&mut device).take(400_000) {
                    peaks[channel] = peaks[channel].max((sample * 100.0).round() / 100.0);
                }
            });
            assert_eq!((used.count_total, peaks.as_slice()), (0, expected));
            drop(device);
            assert_eq!(returned.try_recv().unwrap().voices(), 1);
        }
    }
}
