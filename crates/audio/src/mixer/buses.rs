use std::sync::atomic::Ordering;

use super::ramp::{self, DECLICK, Ramp};
use crate::{Bus, bus::BusState, command::Controls};

/// The seconds that music takes to duck, and to come back.
const DUCK_DOWN: f32 = 0.03;
const DUCK_UP: f32 = 0.3;

/// What the buses do to the voices of one role during a block.
#[derive(Clone, Copy)]
pub(super) struct Route {
    /// At the block's end.
    pub(super) gain: f32,
    pub(super) paused: bool,
}

pub(super) struct Routes {
    pub(super) music: Route,
    pub(super) effects: Route,
    pub(super) interface: Route,
}

/// Bus gains are folded into each voice's own, so a bus costs no buffer and no pass of its own.
pub(super) struct Buses {
    /// The game's volumes, then the player's.
    volumes: [[Ramp; 3]; 2],
    paused: [bool; 3],
    paused_by_player: bool,
    duck: Ramp,
}

impl Default for Buses {
    fn default() -> Self {
        Self { volumes: [[Ramp::at(1.0); 3]; 2], paused: [false; 3], paused_by_player: false, duck: Ramp::at(1.0) }
    }
}

impl Buses {
    /// Takes the player's settings. In `silence` there is nothing to click, and a ramp would only let the start of the
    /// next sound through at the old volume.
    pub(super) fn read(&mut self, controls: &Controls, silence: bool) {
        self.paused_by_player = controls.paused.load(Ordering::Relaxed);
        for (ramp, bits) in self.volumes[1].iter_mut().zip(&controls.volumes) {
            ramp.aim(f32::from_bits(bits.load(Ordering::Relaxed)), DECLICK);
            if silence {
                ramp.settle();
            }
        }
    }

    pub(super) fn declare(&mut self, bus: Bus, state: BusState, silence: bool) {
        self.paused[bus as usize] = state.paused;
        let ramp = &mut self.volumes[0][bus as usize];
        if state.ticks > 0 {
            ramp.aim(state.volume, ramp::seconds(state.ticks));
        } else if silence {
            *ramp = Ramp::at(state.volume);
        } else {
            ramp.restart(state.volume, DECLICK);
        }
    }

    pub(super) fn settle(&mut self) {
        self.volumes.as_flattened_mut().iter_mut().for_each(Ramp::settle);
    }

    pub(super) fn advance(&mut self, seconds: f32, duck: f32) -> Routes {
        self.duck.aim(duck, if duck < self.duck.value { DUCK_DOWN } else { DUCK_UP });
        let [game, player] = self.volumes.each_mut().map(|ramps| ramps.each_mut().map(|ramp| ramp.advance(seconds)));
        let [master, music, effects] = Bus::ALL.map(|bus| bus as usize);
        let route = |bus: usize, duck: f32| Route {
            gain: game[master] * game[bus] * player[master] * player[bus] * duck,
            paused: self.paused_by_player || self.paused[master] || self.paused[bus],
        };
        Routes {
            music: route(music, self.duck.advance(seconds)),
            effects: route(effects, 1.0),
            interface: Route { gain: player[master] * player[effects], paused: false },
        }
    }
}
