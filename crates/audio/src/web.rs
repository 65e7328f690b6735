//! The browser's sound. There are no threads, so each tick pumps, mixes, and queues what the next few need.

use web_sys::{AudioContext, AudioContextState};

use crate::{Mixer, Pump};

/// How many seconds are kept queued, which is how long a frame may take without a gap.
const LEAD: f64 = 0.07;
const PIECE: usize = 512;

pub(crate) struct Device {
    context: Option<AudioContext>,
    mixer: Mixer,
    pump: Pump,
    /// The context's frame at which the queued sound ends.
    queued: f64,
    asleep_for: u32,
}

impl Device {
    pub(crate) fn open(mut mixer: Mixer, pump: Pump) -> Self {
        let context = AudioContext::new().inspect_err(|_| log::warn!("this browser has no sound")).ok();
        context.iter().for_each(|context| mixer.set_rate(context.sample_rate() as u32));
        Self { context, mixer, pump, queued: 0.0, asleep_for: 0 }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.context.as_ref().is_some_and(|context| context.state() == AudioContextState::Running)
    }

    pub(crate) fn tend(&mut self, _: bool) {
        self.pump.pump();
        if self.is_connected() {
            self.queue();
            return;
        }
        // A browser allows sound only once a key has been pressed, so this keeps asking.
        self.asleep_for += 1;
        self.context.iter().filter(|_| self.asleep_for.is_multiple_of(4)).for_each(|context| _ = context.resume());
        self.mixer.idle();
    }

    fn queue(&mut self) -> Option<()> {
        let context = self.context.as_ref()?;
        let (rate, now) = (f64::from(context.sample_rate()), context.current_time());
        self.queued = self.queued.max((now * rate).ceil() + 128.0);
        while self.queued < (now + LEAD) * rate {
            let mut frames = [[0.0; 2]; PIECE];
            self.mixer.render(&mut frames);
            let (buffer, source) =
                (context.create_buffer(2, PIECE as u32, rate as f32).ok()?, context.create_buffer_source().ok()?);
            (0..2).try_for_each(|side| buffer.copy_to_channel(&frames.map(|frame| frame[side]), side as i32)).ok()?;
            source.set_buffer(Some(&buffer));
            source
                .connect_with_audio_node(&context.destination())
                .and(source.start_with_when(self.queued / rate))
                .ok()?;
            self.queued += PIECE as f64;
        }
        Some(())
    }
}
