//! One note of one tone. Its whole envelope lies inside its length, so notes never overlap and loops need no tails.

use std::f32::consts::TAU;

use metagine_core::math;

use super::{
    RATE,
    patch::{Tone, Wave},
    pitch::{self, Pitch},
};

const SECOND: f32 = RATE as f32;
/// The frames for which the pitch is held between updates.
const CONTROL: u64 = 16;
/// The shortest attack and release, in seconds.
const EDGE: f32 = 0.001;
/// New noise values in each cycle of the pitch, so that the range of notes spans rumble to hiss.
const NOISE_STEPS: f32 = 8.0;

#[derive(Clone)]
pub(super) struct Oscillator {
    hertz: f32,
    age: u64,
    length: u64,
    /// In cycles, as is `step`.
    phase: f64,
    step: f32,
    /// The 15-bit shift register of the old sound chips.
    noise: u16,
    /// The low-pass filter's output, and how far it moves to its input in a frame.
    smoothed: f32,
    smoothing: f32,
}

impl Oscillator {
    pub(super) fn new(tone: &Tone, pitch: Pitch, length: u64) -> Self {
        let smoothing = tone.lowpass.map_or(1.0, |hertz| 1.0 - math::exp(-TAU * hertz / SECOND));
        let mut new =
            Self { hertz: pitch.0, age: 0, length, phase: 0.0, step: 0.0, noise: 0x4d2b, smoothed: 0.0, smoothing };
        if tone.looped {
            // Bend it to a whole number of cycles, then start with the filter as the end leaves it.
            let cycles = new.rehearse(tone);
            new.hertz *= (cycles.round().max(1.0) / cycles) as f32;
            new.rehearse(tone);
        }
        new
    }

    /// Plays it through unheard, and returns how many cycles it took.
    fn rehearse(&mut self, tone: &Tone) -> f64 {
        let mut cycles = 0.0;
        for _ in 0..self.length {
            self.next(tone);
            cycles += f64::from(self.step);
        }
        (self.age, self.phase) = (0, 0.0);
        cycles
    }

    #[inline]
    pub(super) fn next(&mut self, tone: &Tone) -> f32 {
        let time = self.age as f32 / SECOND;
        if self.age.is_multiple_of(CONTROL) {
            let cycles = self.hertz * pitch::ratio(self.bend(tone, time).clamp(-240.0, 240.0)) / SECOND;
            self.step =
                if matches!(tone.wave, Wave::Noise) { (cycles * NOISE_STEPS).min(1.0) } else { cycles.min(0.45) };
        }
        self.smoothed += (self.wave(tone.wave) - self.smoothed) * self.smoothing;
        self.phase += f64::from(self.step);
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = self.noise >> 1 | ((self.noise ^ self.noise >> 1) & 1) << 14;
        }
        self.age += 1;
        self.smoothed * tone.volume * self.envelope(tone, time)
    }

    /// In semitones.
    fn bend(&self, tone: &Tone, time: f32) -> f32 {
        let vibrato = tone.vibrato.map_or(0.0, |vibrato| {
            let (rate, seconds) = (f32::from(vibrato.rate), self.length as f32 / SECOND);
            let rate = if tone.looped { (rate * seconds).round() / seconds } else { rate };
            f32::from(vibrato.depth) * math::direction(TAU * (rate * time).fract()).y
        });
        let arpeggio = tone.arpeggio.as_ref().map_or(0.0, |arpeggio| {
            let (index, count) = ((time / f32::from(arpeggio.step)) as usize, arpeggio.semitones.len());
            arpeggio.semitones[if arpeggio.once { index.min(count - 1) } else { index % count }].into()
        });
        tone.slide * time + vibrato + arpeggio
    }

    /// Every wave has a mean of zero and stays within ±1.
    #[inline]
    fn wave(&self, wave: Wave) -> f32 {
        let phase = self.phase as f32;
        let pulse = |duty: f32| {
            let since_fall = if phase < duty { phase - duty + 1.0 } else { phase - duty };
            (self.saw(since_fall) - self.saw(phase)) / (2.0 * duty.max(1.0 - duty))
        };
        match wave {
            Wave::Square => pulse(0.5),
            Wave::Pulse(duty) => pulse(duty.into()),
            Wave::Triangle => 1.0 - 4.0 * (if phase < 0.75 { phase - 0.25 } else { phase - 1.25 }).abs(),
            Wave::Saw => self.saw(phase),
            Wave::Sine => math::direction(TAU * phase).y,
            Wave::Noise => f32::from(self.noise & 1) * 2.0 - 1.0,
        }
    }

    /// A rising ramp whose drop is rounded over two frames (PolyBLEP), so that high notes do not alias.
    #[inline]
    fn saw(&self, phase: f32) -> f32 {
        let rounding = |distance: f32| {
            let near = (1.0 - distance / self.step).max(0.0);
            near * near
        };
        2.0 * phase - 1.0 + rounding(phase) - rounding(1.0 - phase)
    }

    #[inline]
    fn envelope(&self, tone: &Tone, time: f32) -> f32 {
        if tone.looped {
            return 1.0;
        }
        let attack = (time / tone.attack.max(EDGE)).min(1.0);
        let undecayed = (1.0 - (time - tone.attack).max(0.0) / tone.decay.max(EDGE)).max(0.0);
        let release = ((self.length - self.age) as f32 / SECOND / tone.release.max(EDGE)).min(1.0);
        attack * (tone.sustain + (1.0 - tone.sustain) * undecayed * undecayed) * release
    }
}
