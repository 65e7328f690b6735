use std::f32::consts::FRAC_PI_2;

use metagine_core::{Name, math};

use super::{
    Cursor, Tap,
    buses::Routes,
    cubic::Span,
    ramp::{self, DECLICK, Ramp},
};
use crate::{Play, command::VoiceId, play::Level};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Shot,
    Hum,
    Music,
    /// A one-shot from outside the game, which the game's pauses and fades do not touch.
    Interface,
}

pub(crate) enum Source {
    Clip(Cursor),
    Stream(Box<Tap>),
}

/// One playing sound.
pub(crate) struct Voice {
    pub(crate) id: VoiceId,
    pub(super) name: Name,
    pub(super) role: Role,
    pub(super) priority: i8,
    pub(super) limit: Option<u16>,
    pub(super) duck: f32,
    source: Source,
    gains: [Ramp; 2],
    pitch: Ramp,
    /// Its start and stop.
    fade: Ramp,
    /// Closed while it is paused or starving. Once shut, it holds its place.
    gate: Ramp,
    /// Its whole gain at the end of the last block, or `None` before it has sounded.
    reached: Option<[f32; 2]>,
}

impl Voice {
    /// With no `fade`, in ticks, it starts at full volume, which keeps a sound's attack sharp.
    pub(crate) fn new(id: VoiceId, source: Source, role: Role, play: &Play, level: Level, fade: Option<u32>) -> Self {
        let mut entry = Ramp::at(fade.is_none().into());
        entry.aim(1.0, ramp::seconds(fade.unwrap_or(0)));
        Self {
            id,
            name: play.name,
            role,
            priority: play.priority,
            limit: play.limit,
            duck: level.duck,
            source,
            gains: level.gains.map(Ramp::at),
            pitch: Ramp::at(level.pitch),
            fade: entry,
            gate: Ramp::at(1.0),
            reached: None,
        }
    }

    pub(crate) fn is_effect_stream(&self) -> bool {
        self.role != Role::Music && matches!(self.source, Source::Stream(_))
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.fade.target == 0.0
    }

    /// Whether taking it away now could click.
    pub(super) fn is_audible(&self) -> bool {
        self.reached.is_some_and(|gains| gains != [0.0; 2])
    }

    pub(super) fn adjust(&mut self, level: Level) {
        self.gains[0].aim(level.gains[0], DECLICK);
        self.gains[1].aim(level.gains[1], DECLICK);
        self.pitch.aim(level.pitch, DECLICK);
        self.duck = level.duck;
    }

    pub(super) fn stop(&mut self, ticks: u32) {
        self.fade.restart(0.0, ramp::seconds(ticks));
    }

    /// Shuts its gate at once, since nobody hears it.
    pub(super) fn suspend(&mut self) {
        if self.reached.is_some() {
            (self.gate, self.reached) = (Ramp::at(0.0), Some([0.0; 2]));
        }
    }

    /// Adds one block, and returns whether it lives on.
    #[inline]
    pub(super) fn mix(
        &mut self,
        routes: &Routes,
        rate: u32,
        seconds: f32,
        left: &mut [f32],
        right: &mut [f32],
    ) -> bool {
        let route = match self.role {
            Role::Shot | Role::Hum => routes.effects,
            Role::Music => routes.music,
            Role::Interface => routes.interface,
        };
        let starving = match &mut self.source {
            Source::Clip(_) => false,
            Source::Stream(tap) => tap.is_starving(self.pitch.value, rate),
        };
        let held = route.paused || starving;
        if self.is_stopping() && !self.is_audible() {
            return false;
        }
        if held && (self.reached.is_none() || self.gate.value == 0.0) {
            return true;
        }
        self.gate.aim((!held).into(), DECLICK);

        let fading_in = self.fade.value < 1.0;
        let mut fade = self.fade.advance(seconds);
        if self.role == Role::Music {
            // Two unrelated sounds add in power, so a cross-fade follows a quarter circle.
            fade = math::direction(fade * FRAC_PI_2).y;
        }
        let scale = route.gain * fade * self.gate.advance(seconds);
        let to = self.gains.each_mut().map(|gain| gain.advance(seconds) * scale);
        let from = self.reached.replace(to).unwrap_or(if fading_in { [0.0; 2] } else { to });
        let slopes = [0, 1].map(|side| (to[side] - from[side]) / left.len() as f32);
        let (mut span, pitch) = (Span { left, right, gains: from, slopes }, self.pitch.advance(seconds));
        match &mut self.source {
            Source::Clip(cursor) => cursor.mix(&mut span, pitch, rate),
            Source::Stream(tap) => tap.mix(&mut span, pitch, rate),
        }
    }
}
