//! The game's side. Declared state is compared with what the mixer was last told, and only differences are sent. A
//! difference that does not fit in the queue is still there on the next tick, so only one-shots can be lost.

mod hums;
mod jukebox;

use std::sync::{Arc, atomic::Ordering};

use metagine_core::{Name, Rng};

use self::{hums::Hums, jukebox::Jukebox};
use crate::{
    Bank, Bus, Play, Sounds,
    bus::BusState,
    command::{Command, Controls},
    link::Link,
    mixer::Role,
    play::safe_volume,
};

/// The most one-shots that can be waiting for their delay.
const MOST_DELAYED: usize = 1024;

/// Turns each tick's [`Sounds`] into commands for a [`Mixer`](crate::Mixer). It never blocks, and allocates only
/// when a stream starts or changes.
pub struct Queue {
    bank: Arc<Bank>,
    link: Link,
    controls: Arc<Controls>,
    buses: [BusState; 3],
    jukebox: Jukebox,
    hums: Hums,
    delayed: Vec<Play>,
    rng: Rng,
}

impl Queue {
    pub(crate) fn new(bank: Arc<Bank>, link: Link, controls: Arc<Controls>) -> Self {
        let (buses, jukebox, hums) = Default::default();
        Self { bank, link, controls, buses, jukebox, hums, delayed: Vec::with_capacity(MOST_DELAYED), rng: Rng::new(0) }
    }

    /// Sends one tick. Call it after every tick, even a silent one: the mixer keeps time by it.
    pub fn submit(&mut self, sounds: &Sounds) {
        let tick = self.controls.tick.load(Ordering::Relaxed) + 1;
        self.collect();
        self.link.tick = Some(tick);
        for ((bus, sent), &wanted) in Bus::ALL.into_iter().zip(&mut self.buses).zip(&sounds.buses) {
            let wanted = BusState { volume: safe_volume(wanted.volume), ..wanted };
            if *sent != wanted && self.link.send(Command::Bus(bus, wanted)) {
                *sent = wanted;
            }
        }
        self.jukebox.follow(&sounds.music, &self.bank, &mut self.link);
        self.hums.follow(&sounds.hums, &self.bank, &mut self.link, &mut self.rng);
        for &name in sounds.stops.iter().filter(|&&name| self.bank.find(name).is_some()) {
            self.delayed.retain(|play| play.name != name);
            self.link.send(Command::StopShots(name));
        }
        self.send_one_shots(&sounds.plays);
        self.controls.tick.store(tick, Ordering::Release);
    }

    /// Plays an effect outside the game's ticks, as a menu does. It sounds even while the game is paused.
    pub fn play_now(&mut self, name: impl Into<Name>) {
        self.collect();
        self.link.tick = None;
        self.start(Play::new(name.into()).priority(i8::MAX), Role::Interface);
    }

    /// Holds or releases all of the game's sounds.
    pub fn set_paused(&mut self, paused: bool) {
        self.controls.paused.store(paused, Ordering::Relaxed);
    }

    /// Sets the player's volume for a bus, as an amplitude from 0 to 4. NaN is silent.
    pub fn set_volume(&mut self, bus: Bus, volume: f32) {
        self.controls.volumes[bus as usize].store(safe_volume(volume).to_bits(), Ordering::Relaxed);
    }

    /// Swaps the bank. On the next tick, music and hums whose files changed start again; the rest play on.
    pub fn set_bank(&mut self, bank: Arc<Bank>) {
        self.bank = bank;
    }

    /// How many sounds were playing or about to at the last tick, including music and those that are paused.
    pub fn voices(&self) -> usize {
        self.link.voices
    }

    /// Whether the pump has been given work since this was last asked. A host whose pump sleeps wakes it then.
    pub fn take_pump_request(&mut self) -> bool {
        std::mem::take(&mut self.link.pump_wanted)
    }

    /// Doing this before every batch of commands is what keeps the mixer's ring of retired voices from filling.
    fn collect(&mut self) {
        while let Some(voice) = self.link.collect() {
            self.jukebox.ended(voice);
            self.hums.ended(voice);
        }
    }

    fn send_one_shots(&mut self, plays: &[Play]) {
        let mut delayed = std::mem::take(&mut self.delayed);
        let held = [Bus::Master, Bus::Effects].iter().any(|&bus| self.buses[bus as usize].paused);
        if !held && !self.controls.paused.load(Ordering::Relaxed) {
            delayed.retain_mut(|play| {
                play.delay -= 1;
                if play.delay == 0 {
                    self.start(play, Role::Shot);
                }
                play.delay > 0
            });
        }
        for play in plays {
            if play.delay == 0 {
                self.start(play, Role::Shot);
            } else if self.bank.find(play.name).is_some() && delayed.len() < MOST_DELAYED {
                delayed.push(*play);
            }
        }
        self.delayed = delayed;
    }

    fn start(&mut self, play: &Play, role: Role) {
        let level = play.level(detune(play, &mut self.rng));
        if let Some(asset) = self.bank.find(play.name)
            && level.gains != [0.0; 2]
        {
            self.link.start_effect(asset, role, play, level);
        }
    }
}

fn detune(play: &Play, rng: &mut Rng) -> f32 {
    1.0 + rng.float(-play.spread..play.spread)
}
