use metagine_core::{Name, Rng};

use super::detune;
use crate::{
    Bank, Play,
    command::{Command, VoiceId},
    link::Link,
    mixer::Role,
    play::Level,
};

/// The most hums at once. Later ones in a tick are left out.
const MOST_HUMS: usize = 256;

/// The looping effects that the mixer has been told of.
pub(super) struct Hums(Vec<Hum>);

struct Hum {
    name: Name,
    stamp: u64,
    /// `None` before it starts, and after it loses its voice to another sound.
    voice: Option<VoiceId>,
    level: Level,
    detune: f32,
    /// The ticks for which it has been declared.
    age: u32,
    declared: bool,
}

impl Default for Hums {
    fn default() -> Self {
        Self(Vec::with_capacity(MOST_HUMS))
    }
}

impl Hums {
    /// The nth declaration of a name in one tick continues the nth in the tick before.
    pub(super) fn follow(&mut self, wanted: &[Play], bank: &Bank, link: &mut Link, rng: &mut Rng) {
        for play in wanted {
            let Some(asset) = bank.find(play.name) else { continue };
            let known =
                self.0.iter().position(|hum| !hum.declared && (hum.name, hum.stamp) == (play.name, asset.stamp));
            let hum = match known {
                Some(index) => &mut self.0[index],
                None if self.0.len() == MOST_HUMS => continue,
                None => self.0.push_mut(Hum {
                    name: play.name,
                    stamp: asset.stamp,
                    voice: None,
                    level: Level::plain(0.0),
                    detune: detune(play, rng),
                    age: 0,
                    declared: true,
                }),
            };
            let level = play.level(hum.detune);
            match hum.voice {
                None if hum.age >= play.delay => {
                    (hum.voice, hum.level) = (link.start_effect(asset, Role::Hum, play, level), level);
                }
                Some(voice) if hum.level != level && link.send(Command::Adjust(voice, level)) => hum.level = level,
                _ => {}
            }
            (hum.age, hum.declared) = (hum.age.saturating_add(1), true);
        }
        self.0.retain_mut(|hum| {
            std::mem::take(&mut hum.declared) || hum.voice.is_some_and(|voice| !link.send(Command::Stop(voice, 0)))
        });
    }

    pub(super) fn ended(&mut self, voice: VoiceId) {
        if let Some(hum) = self.0.iter_mut().find(|hum| hum.voice == Some(voice)) {
            hum.voice = None;
        }
    }
}
