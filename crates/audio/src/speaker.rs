use std::sync::Arc;

use metagine_core::Name;

use crate::{Bank, Bus, Config, Queue, Rig, Sounds, device::Device};

/// Plays through the default sound device, with one thread that pumps streams and one that watches the device.
///
/// With no device it is silent, logs one warning, and keeps looking. When a lost device comes back, the music goes on
/// where it was. Dropping it fades out and closes the device.
pub struct Speaker {
    queue: Queue,
    device: Device,
}

impl Speaker {
    /// Opens the device, waiting up to a second for it.
    pub fn open(bank: Arc<Bank>) -> Self {
        let Rig { queue, pump, mixer, .. } = Rig::new(bank, Config::default());
        Self { queue, device: Device::open(mixer, pump) }
    }

    /// Plays one tick. Call it after every tick, even a silent one. It never blocks.
    pub fn submit(&mut self, sounds: &Sounds) {
        self.queue.submit(sounds);
        self.tend();
    }

    /// See [`Queue::play_now`].
    pub fn play_now(&mut self, name: impl Into<Name>) {
        self.queue.play_now(name);
        self.tend();
    }

    /// See [`Queue::set_paused`].
    pub fn set_paused(&mut self, paused: bool) {
        self.queue.set_paused(paused);
    }

    /// See [`Queue::set_volume`].
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.queue.set_volume(bus, volume);
    }

    /// See [`Queue::set_bank`].
    pub fn set_bank(&mut self, bank: Arc<Bank>) {
        self.queue.set_bank(bank);
    }

    /// See [`Queue::voices`].
    pub fn voices(&self) -> usize {
        self.queue.voices()
    }

    /// Whether a device is open.
    pub fn is_connected(&self) -> bool {
        self.device.is_connected()
    }

    /// Keeps the sound going where there are no threads to do it. Call it in each tick, also while paused.
    pub fn tend(&mut self) {
        self.device.tend(self.queue.take_pump_request());
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.set_volume(Bus::Master, 0.0);
    }
}
