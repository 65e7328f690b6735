use metagine_core::Name;
use serde::{Deserialize, Serialize};

use crate::{Bank, Bus, Music, Play, bus::BusState, music::MusicState, play::safe_volume};

/// The most one-shots, hums or stops in one tick. Past it, each replaces the one before.
const MOST_IN_A_TICK: usize = 4096;

/// What a game wants to hear. It is write-only, so that nothing in a run can depend on the sound device.
///
/// One-shots are events of one tick. Music, hums and the buses are declared state: they are all that is serialised,
/// and whoever plays a restored `Sounds` goes back to what it declares.
///
/// ```
/// # use metagine_audio::{Bus, Sounds};
/// # let mut sounds = Sounds::default();
/// sounds.music("music/orbit");
/// sounds.play("sounds/shot").pan(-0.3).spread(0.05);
/// sounds.hum("sounds/saucer").volume(0.5);
/// sounds.fade(Bus::Music, 0.2, 90);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sounds {
    pub(crate) music: MusicState,
    pub(crate) buses: [BusState; 3],
    pub(crate) hums: Vec<Play>,
    #[serde(skip)]
    pub(crate) plays: Vec<Play>,
    #[serde(skip)]
    pub(crate) stops: Vec<Name>,
}

impl Sounds {
    /// Plays an effect once.
    pub fn play(&mut self, name: impl Into<Name>) -> &mut Play {
        push(&mut self.plays, Play::new(name.into()))
    }

    /// Loops an effect during the ticks in which this is called. Its volume, pan and pitch may change from tick to
    /// tick. Two calls in a tick give two copies.
    pub fn hum(&mut self, name: impl Into<Name>) -> &mut Play {
        push(&mut self.hums, Play::new(name.into()))
    }

    /// Stops every one-shot of that name, including delayed ones.
    pub fn stop(&mut self, name: impl Into<Name>) {
        let name = name.into();
        self.plays.retain(|play| play.name != name);
        push(&mut self.stops, name);
    }

    /// Declares the music, which loops until other music is declared. The same name again changes nothing, and a new
    /// one cross-fades.
    pub fn music(&mut self, name: impl Into<Name>) -> Music<'_> {
        self.music.declare(Some(name.into()))
    }

    /// Fades the music out over 30 ticks.
    pub fn stop_music(&mut self) {
        self.music.declare(None);
    }

    /// Fades the music out over `ticks`.
    pub fn stop_music_over(&mut self, ticks: u32) {
        self.music.declare(None).fade(ticks);
    }

    /// Moves a bus to `volume`, from 0 to 4, over `ticks`. The player's own volume settings apply on top.
    pub fn fade(&mut self, bus: Bus, volume: f32, ticks: u32) {
        let state = &mut self.buses[bus as usize];
        (state.volume, state.ticks) = (safe_volume(volume), ticks);
    }

    /// Holds every sound of a bus where it is.
    pub fn pause(&mut self, bus: Bus) {
        self.buses[bus as usize].paused = true;
    }

    /// Lets a paused bus go on.
    pub fn resume(&mut self, bus: Bus) {
        self.buses[bus as usize].paused = false;
    }

    /// Forgets the last tick's one-shots and hums. The host calls it before each update.
    pub fn begin_tick(&mut self) {
        self.plays.clear();
        self.hums.clear();
        self.stops.clear();
    }

    /// Reports the names that `bank` lacks, as playing them would: see [`Bank::first_miss`]. It is for runs with no
    /// mixer.
    pub fn check(&self, bank: &Bank) {
        let effects = self.plays.iter().chain(&self.hums).map(|play| &play.name);
        for &name in effects.chain(&self.stops).chain(&self.music.tracks) {
            bank.find(name);
        }
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> &mut T {
    list.truncate(MOST_IN_A_TICK - 1);
    list.push_mut(item)
}
