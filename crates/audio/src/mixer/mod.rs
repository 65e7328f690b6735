//! The audio thread's side. It mixes in blocks of up to 128 frames, and ends a block wherever a tick begins, so that
//! every command takes effect on its exact frame. Gains move in a straight line across each block.

mod buses;
mod clock;
mod cubic;
mod cursor;
mod limiter;
mod ramp;
mod tap;
mod voice;
mod voices;

use std::sync::{Arc, atomic::Ordering};

use rtrb::Consumer;

use self::{buses::Buses, clock::Clock, limiter::Limiter};
pub(crate) use self::{
    cursor::Cursor,
    tap::Tap,
    voice::{Role, Source, Voice},
    voices::Voices,
};
use crate::{
    Frame,
    command::{Command, Controls, Stamped},
};

const BLOCK: usize = 128;

/// Mixes what a [`Queue`](crate::Queue) routes. It never allocates, frees, locks, reads a file or decodes.
pub struct Mixer {
    commands: Consumer<Stamped>,
    controls: Arc<Controls>,
    clock: Clock,
    voices: Voices,
    buses: Buses,
    limiter: Limiter,
    sides: [[f32; BLOCK]; 2],
}

impl Mixer {
    /// The frames by which the limiter, looking ahead, delays the output.
    pub const LOOKAHEAD: usize = limiter::LOOKAHEAD;

    pub(crate) fn new(rate: u32, commands: Consumer<Stamped>, voices: Voices, controls: Arc<Controls>) -> Self {
        let (buses, limiter) = Default::default();
        Self { commands, controls, clock: Clock::new(rate), voices, buses, limiter, sides: [[0.0; BLOCK]; 2] }
    }

    /// Fills `out` with the next frames of the mix, none of them past full scale.
    ///
    /// Ticks sound a sixtieth of a second apart, as soon after they are submitted as their unevenness allows. If
    /// the game runs over 0.2 s ahead of the mix, the mix skips forward to it.
    pub fn render(&mut self, mut out: &mut [Frame]) {
        self.clock.observe(self.controls.tick.load(Ordering::Acquire), out.len());
        self.buses.read(&self.controls, self.voices.is_empty());
        while !out.is_empty() {
            let frames = self.obey().min(BLOCK).min(out.len());
            let (block, rest) = out.split_at_mut(frames);
            let [left, right] = self.sides.each_mut().map(|side| &mut side[..frames]);
            left.fill(0.0);
            right.fill(0.0);
            let seconds = frames as f32 / self.clock.rate() as f32;
            let routes = self.buses.advance(seconds, self.voices.duck());
            self.voices.mix(&routes, self.clock.rate(), seconds, left, right);
            self.limiter.process(left, right, block, self.clock.rate());
            self.clock.advance(frames);
            out = rest;
        }
    }

    /// Keeps up with the game while there is nowhere to play. One-shots are dropped. Music and hums wait where they
    /// are, and ramp in at the next [`render`](Self::render).
    pub fn idle(&mut self) {
        for _ in 0..self.commands.slots() {
            self.apply_next();
            self.voices.suspend();
        }
        self.voices.suspend();
        self.buses.settle();
        self.limiter = Limiter::default();
        self.clock = Clock::new(self.rate());
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.clock.rate()
    }

    /// Changes the rate, clamped to 8,000–384,000. Sounds keep their place and pitch.
    pub fn set_rate(&mut self, rate: u32) {
        self.clock = Clock::new(rate);
    }

    /// How many sounds it holds, including music and those that are paused or fading out.
    pub fn voices(&self) -> usize {
        self.voices.len()
    }

    /// Applies the commands that are due, and returns the frames until the next.
    fn obey(&mut self) -> usize {
        while let Ok(next) = self.commands.peek() {
            match next.tick.map_or(Some(0), |tick| self.clock.until(tick)) {
                None => break,
                Some(frames @ 1..) => return frames as usize,
                Some(_) => self.apply_next(),
            }
        }
        usize::MAX
    }

    fn apply_next(&mut self) {
        let Ok(Stamped { tick, command }) = self.commands.pop() else { return };
        match command {
            Command::Start(voice) if voice.role == Role::Shot && tick.is_some_and(|tick| self.clock.is_stale(tick)) => {
                self.voices.retire(voice);
            }
            Command::Start(voice) => self.voices.start(voice),
            Command::Adjust(id, level) => self.voices.each(|voice| voice.id == id, |voice| voice.adjust(level)),
            Command::Stop(id, ticks) => self.voices.stop(id, ticks),
            Command::StopShots(name) => {
                self.voices.each(|voice| voice.role == Role::Shot && voice.name == name, |voice| voice.stop(0));
            }
            Command::Bus(bus, state) => self.buses.declare(bus, state, self.voices.is_empty()),
        }
    }
}
