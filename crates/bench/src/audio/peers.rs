//! kira and rodio, pumped by hand.

use std::{convert::Infallible, f32::consts::LN_10, sync::Arc, time::Duration};

use kira::{
    AudioManager, AudioManagerSettings,
    backend::{Backend, Renderer},
    sound::static_sound::StaticSoundData,
    track::MainTrackBuilder,
};
use metagine_audio::Frame;
use metagine_core::math;
use rodio::{
    ChannelCount, SampleRate, Source,
    conversions::SampleRateConverter,
    mixer::{Mixer, MixerSource},
    nz,
};

use super::{EFFECT_RATE, Effects, MIX_RATE, Player, Shot, TICK};

pub(super) struct Kira {
    manager: AudioManager<ByHand>,
    effects: Vec<StaticSoundData>,
    mix: [Frame; TICK],
}

struct ByHand(Option<Renderer>);

impl Backend for ByHand {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), MIX_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Kira {
    pub(super) fn new(effects: &Effects, voices: u16) -> Self {
        let Ok(manager) = AudioManager::new(AudioManagerSettings {
            // A sound that has ended keeps its place until the next tick.
            main_track_builder: MainTrackBuilder::new().sound_capacity(2 * usize::from(voices)),
            // A whole tick in one block is its least overhead.
            internal_buffer_size: TICK,
            ..Default::default()
        });
        let data = |samples: &Arc<[f32]>| StaticSoundData {
            sample_rate: EFFECT_RATE,
            frames: samples.iter().copied().map(kira::Frame::from_mono).collect(),
            settings: Default::default(),
            slice: None,
        };
        Self { manager, effects: effects.iter().map(data).collect(), mix: [[0.0; 2]; TICK] }
    }
}

impl Player for Kira {
    fn tick(&mut self, shots: &[Shot]) -> &[Frame] {
        for shot in shots {
            let sound = self.effects[shot.effect].volume(20.0 * math::ln(shot.volume) / LN_10);
            self.manager.play(sound.panning(shot.pan).playback_rate(f64::from(shot.pitch()))).expect("it has room");
        }
        let renderer = self.manager.backend_mut().0.as_mut().expect("it has started");
        renderer.on_start_processing();
        renderer.process(self.mix.as_flattened_mut(), 2);
        &self.mix
    }
}

pub(super) struct Rodio {
    input: Mixer,
    output: MixerSource,
    effects: Vec<Arc<[f32]>>,
    /// Whether the mixer resamples a panned effect, or is given one that was resampled while still mono.
    pan_first: bool,
    mix: [Frame; TICK],
}

impl Rodio {
    pub(super) fn new(effects: &Effects, pan_first: bool) -> Self {
        let (input, output) = rodio::mixer::mixer(nz!(2), rate(MIX_RATE));
        Self { input, output, effects: effects.to_vec(), pan_first, mix: [[0.0; 2]; TICK] }
    }
}

impl Player for Rodio {
    fn tick(&mut self, shots: &[Shot]) -> &[Frame] {
        for shot in shots {
            let effect = self.effects[shot.effect].clone();
            let mono = (0..effect.len()).map(move |at| effect[at]);
            let gains = [1.0 - shot.pan, 1.0 + shot.pan].map(|power| power.sqrt() * shot.volume);
            if self.pan_first {
                self.input.add(Panned { mono, gains, right: None, rate: rate(shot.rate) });
            } else {
                let mono = SampleRateConverter::new(mono, rate(shot.rate), rate(MIX_RATE), nz!(1));
                self.input.add(Panned { mono, gains, right: None, rate: rate(MIX_RATE) });
            }
        }
        self.mix.as_flattened_mut().fill_with(|| self.output.next().unwrap_or(0.0));
        &self.mix
    }
}

fn rate(hertz: u32) -> SampleRate {
    SampleRate::new(hertz).expect("no rate is 0")
}

/// Volume and pan in one adapter, and with no spans: less work than a chain of rodio's own.
struct Panned<I> {
    mono: I,
    gains: [f32; 2],
    right: Option<f32>,
    rate: SampleRate,
}

impl<I: Iterator<Item = f32>> Iterator for Panned<I> {
    type Item = f32;

    #[inline]
    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let sample = self.mono.next()?;
            self.right = Some(sample * self.gains[1]);
            Some(sample * self.gains[0])
        })
    }
}

impl<I: Iterator<Item = f32>> Source for Panned<I> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        nz!(2)
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
