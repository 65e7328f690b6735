//! The playing sounds, and who gives way when there are too many.

use rtrb::Producer;

use super::{Role, Voice, buses::Routes};
use crate::{Config, command::VoiceId};

/// Places for music and the music that it replaces.
const MUSIC_PLACES: usize = 4;

pub(crate) struct Voices {
    /// Never grows past the capacity that it starts with.
    playing: Vec<Voice>,
    retired: Producer<Voice>,
    config: Config,
    /// The deepest duck that a voice asked for in the last block.
    duck: f32,
}

impl Voices {
    /// A voice that gives way still needs a place while it fades, hence twice the cap.
    pub(crate) fn capacity(config: &Config) -> usize {
        2 * usize::from(config.voices) + MUSIC_PLACES
    }

    pub(crate) fn new(config: Config, retired: Producer<Voice>) -> Self {
        Self { playing: Vec::with_capacity(Self::capacity(&config)), retired, config, duck: 1.0 }
    }

    pub(super) fn len(&self) -> usize {
        self.playing.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.playing.is_empty()
    }

    pub(super) fn duck(&self) -> f32 {
        self.duck
    }

    pub(super) fn start(&mut self, voice: Voice) {
        let copies = voice.limit.unwrap_or(self.config.copies);
        let admitted = voice.role == Role::Music
            || self.make_room(&voice, copies, |it| it.name == voice.name)
                && self.make_room(&voice, self.config.voices, |_| true);
        if !admitted {
            return self.retire(voice);
        }
        if self.len() == Self::capacity(&self.config) {
            // At least half are fading out. It takes several full turnovers within 5 ms to come to this.
            self.remove(self.playing.iter().position(Voice::is_stopping).unwrap_or(0));
        }
        self.playing.push(voice);
    }

    /// Only one piece of music takes its time to fade: any before it goes quickly.
    pub(super) fn stop(&mut self, id: VoiceId, ticks: u32) {
        let Some(index) = self.playing.iter().position(|voice| voice.id == id) else { return };
        if self.playing[index].role == Role::Music {
            self.each(|voice| voice.role == Role::Music && voice.is_stopping(), |voice| voice.stop(0));
        }
        self.dismiss(index, ticks);
    }

    pub(super) fn each(&mut self, chosen: impl Fn(&Voice) -> bool, change: impl Fn(&mut Voice)) {
        self.playing.iter_mut().filter(|voice| chosen(voice)).for_each(change);
    }

    /// Keeps only music and hums, held where they are.
    pub(super) fn suspend(&mut self) {
        self.retain(|voice| {
            voice.suspend();
            matches!(voice.role, Role::Music | Role::Hum) && !voice.is_stopping()
        });
    }

    pub(super) fn mix(&mut self, routes: &Routes, rate: u32, seconds: f32, left: &mut [f32], right: &mut [f32]) {
        let mut duck = 1.0;
        self.retain(|voice| {
            if voice.duck < duck && voice.is_audible() {
                duck = voice.duck;
            }
            voice.mix(routes, rate, seconds, left, right)
        });
        self.duck = duck;
    }

    /// Hands a voice back to the game's side, which frees it.
    pub(super) fn retire(&mut self, voice: Voice) {
        let pushed = self.retired.push(voice);
        debug_assert!(pushed.is_ok(), "the ring has room for every voice");
    }

    #[inline]
    fn retain(&mut self, mut keep: impl FnMut(&mut Voice) -> bool) {
        let mut index = 0;
        while let Some(voice) = self.playing.get_mut(index) {
            if keep(voice) { index += 1 } else { self.remove(index) }
        }
    }

    /// Sees that fewer than `cap` effects of a `group` play, if `newcomer` outranks one of them.
    fn make_room(&mut self, newcomer: &Voice, cap: u16, group: impl Fn(&Voice) -> bool) -> bool {
        if self.len() < cap.into() {
            return true;
        }
        let rank = |voice: &Voice| (voice.priority, voice.role == Role::Hum);
        let rivals = self.playing.iter().enumerate();
        let rivals = rivals.filter(|(_, voice)| voice.role != Role::Music && !voice.is_stopping() && group(voice));
        if rivals.clone().count() < cap.into() {
            return true;
        }
        // A hum that loses its voice asks again, so equal hums would take turns for ever.
        let beaten =
            |voice: &Voice| rank(voice) < rank(newcomer) || rank(voice) == rank(newcomer) && voice.role != Role::Hum;
        let weakest = rivals.min_by_key(|(_, voice)| (rank(voice), voice.id)).filter(|(_, voice)| beaten(voice));
        weakest.map(|(index, _)| index).map(|index| self.dismiss(index, 0)).is_some()
    }

    fn dismiss(&mut self, index: usize, ticks: u32) {
        if self.playing[index].is_audible() { self.playing[index].stop(ticks) } else { self.remove(index) }
    }

    fn remove(&mut self, index: usize) {
        let voice = self.playing.swap_remove(index);
        self.retire(voice);
    }
}
