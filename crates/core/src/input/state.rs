//! The input that a run keeps from tick to tick.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::history::History;
use crate::{Actions, Input, Inputs, PlayerInput};

/// Each player's input in this tick and the last, and their history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InputState {
    seats: Vec<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) now: PlayerInput,
    pub(crate) before: PlayerInput,
    pub(crate) history: History,
    /// How many ticks there have been, with this one.
    pub(crate) tick: u64,
    #[serde(skip)]
    pub(crate) reads: Cell<Reads>,
}

/// Which kinds of input a game has looked at in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reads {
    /// The left stick and the right one.
    pub sticks: [bool; 2],
    /// The left trigger and the right one.
    pub triggers: [bool; 2],
    /// Where the pointer is.
    pub pointer: bool,
    /// The mouse's motion.
    pub motion: bool,
    /// The wheel.
    pub wheel: bool,
    /// Typed text.
    pub text: bool,
}

impl InputState {
    /// The state of a game with that many `seats`, the first `players` of which are taken.
    pub fn new(seats: usize, players: usize) -> Self {
        let seat = |player| {
            let now = PlayerInput { present: player < players, ..PlayerInput::default() };
            Seat { now, before: now, history: History::new(), tick: 0, reads: Cell::default() }
        };
        Self { seats: (0..seats).map(seat).collect() }
    }

    /// Begins the next tick.
    #[inline]
    pub fn advance(&mut self, inputs: &Inputs) {
        for (seat, now) in self.seats.iter_mut().zip(inputs) {
            seat.before = seat.now;
            seat.now = *now;
            seat.tick += 1;
            seat.reads.set(Reads::default());
            let pressed = now.pressed_since(&seat.before);
            if pressed != 0 || now.held != seat.before.held {
                seat.history.push(seat.tick, now.held, pressed);
            }
        }
    }

    /// Forgets the history, for a game that starts again with its first `players`. The others drop in anew.
    pub fn restart(&mut self, players: usize) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            seat.now.present = player < players;
            seat.history = History::new();
        }
    }

    /// The first player's input in this tick.
    #[inline]
    pub fn first_player(&self) -> &PlayerInput {
        &self.seats[0].now
    }

    /// What a game reads of one seat.
    #[inline]
    pub fn player<'a>(&'a self, actions: &'a Actions, player: usize) -> Input<'a> {
        Input { actions, seat: &self.seats[player] }
    }

    /// This tick's input.
    #[inline]
    pub fn inputs(&self) -> Inputs {
        let mut inputs = Inputs::default();
        for (input, seat) in inputs.iter_mut().zip(&self.seats) {
            *input = seat.now;
        }
        inputs
    }

    /// What the game has looked at in this tick, seat by seat.
    pub fn reads(&self) -> impl Iterator<Item = Reads> {
        self.seats.iter().map(|seat| seat.reads.get())
    }

    /// Undoes each change of this tick that the game has not looked at, so that a replay can leave it out.
    #[inline]
    pub fn drop_unread(&mut self) {
        for Seat { now, before, reads, .. } in &mut self.seats {
            let reads = reads.get();
            for side in 0..2 {
                if !reads.sticks[side] {
                    now.sticks[side] = before.sticks[side];
                }
                if !reads.triggers[side] {
                    now.triggers[side] = before.triggers[side];
                }
            }
            if !reads.pointer {
                now.pointer = before.pointer;
                now.pointing = before.pointing;
            }
            if !reads.motion {
                now.motion = before.motion;
            }
            if !reads.wheel {
                now.wheel = before.wheel;
            }
            if !reads.text {
                now.typed = before.typed;
                now.typed_count = before.typed_count;
            }
        }
    }

    /// Fits it to a game with another number of `seats`, or with its actions in another order: `renumber` turns old
    /// bits into new ones.
    pub fn adapt(&mut self, seats: usize, renumber: impl Fn(u64) -> u64) {
        let mut adapted = Self::new(seats, 0);
        for (new, mut old) in adapted.seats.iter_mut().zip(self.seats.drain(..)) {
            old.now = old.now.renumbered(&renumber);
            old.history.renumber(&renumber);
            *new = old;
        }
        *self = adapted;
    }
}
