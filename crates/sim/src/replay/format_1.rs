//! Reads replays of format 1, which had two players with one coarse stick each, one mouse and one save.

use metagine_audio::Sounds;
use metagine_core::{Actions, InputState, Inputs, PlayerInput, Rng, TICK_RATE, Tilt};
use serde::Deserialize;

use super::{Header, Replay, Tape};
use crate::{Game, MAIN_SAVE, Saved, Saves, Snapshot};

/// A stick had 12 steps. Each is a whole number of today's, so a game reads exactly the same tilt.
const STEP: i8 = (Tilt::STEPS / 12.0) as i8;
const RESTART: u64 = 1 << 63;
/// Ten days. Each tick is converted, so a file must not ask for years of them.
const MOST_SECONDS: u64 = 10 * 24 * 3600;

/// What its header had that is no longer there.
#[derive(Deserialize)]
struct OldHeader {
    start: OldStart,
}

#[derive(Deserialize)]
struct OldStart {
    saved: Option<Saved>,
}

#[derive(Deserialize)]
struct Body {
    origin: Option<Vec<u8>>,
    changes: Vec<Change>,
    hashes: Vec<u32>,
}

#[derive(Deserialize)]
struct Change {
    /// The ticks since the last change.
    wait: u64,
    /// For each player, the held bits that flip, and the presses that do not follow from them.
    buttons: [[u64; 2]; 2],
    sticks: [[i8; 2]; 2],
    mouse: [i16; 2],
}

#[derive(Deserialize)]
struct OldSnapshot<G> {
    game: G,
    rng: Rng,
    sounds: Sounds,
    /// For each player, what was held and what was pressed.
    buttons: [[u64; 2]; 2],
    _sticks: [[i8; 2]; 2],
    _mouse: [i16; 2],
    ticks: u64,
    game_ticks: u32,
}

pub(super) fn replay(mut header: Header, header_line: &[u8], body: &[u8]) -> Option<Replay> {
    let old_header: OldHeader = ron::de::from_bytes(header_line).ok()?;
    header.start.saves.set(MAIN_SAVE, old_header.start.saved);
    let body: Body = postcard::from_bytes(body).ok()?;
    // Each second has its hash, though a panic may have cut the last.
    let seconds = header.end.checked_sub(header.first)? / u64::from(TICK_RATE);
    if seconds > MOST_SECONDS.min(body.hashes.len() as u64 + 1) {
        return None;
    }

    let mut tape = Tape::new(2, header.first);
    let mut inputs = InputState::new(2, header.start.players.max(1)).inputs();
    let mut changes = body.changes.iter().peekable();
    let mut last_change = 0_u64;
    for tick in header.first..header.end {
        if let Some(change) = changes.next_if(|change| last_change.saturating_add(change.wait) == tick) {
            change.apply(&mut inputs);
            last_change = tick;
        }
        tape.set(tick, &inputs);
    }
    Some(Replay { header, origin: body.origin.map(Into::into), last_state: None, tape, checks: Vec::new() })
}

impl Change {
    fn apply(&self, inputs: &mut Inputs) {
        for (player, input) in inputs.iter_mut().enumerate().take(2) {
            let [flips, presses] = self.buttons[player];
            input.hold(input.held ^ flips);
            input.press(presses & !RESTART);
            if presses & RESTART != 0 {
                input.press(Actions::RESTART);
            }
            for axis in 0..2 {
                let stick = &mut input.sticks[0].0[axis];
                *stick = stick.wrapping_add(self.sticks[player][axis].wrapping_mul(STEP));
                input.pointer[axis] = input.pointer[axis].wrapping_add(self.mouse[axis]);
            }
        }
    }
}

/// The state from which a replay begins. Its tape counts presses from zero, as this does.
pub(super) fn snapshot<G: Game>(bytes: &[u8], players: usize) -> postcard::Result<Snapshot<G>> {
    let OldSnapshot { game, rng, sounds, buttons, ticks, game_ticks, .. } = postcard::from_bytes(bytes)?;
    let mut input = InputState::new(2, players.max(1));
    let mut inputs = input.inputs();
    for (input, [held, _]) in inputs.iter_mut().zip(buttons) {
        *input = PlayerInput { held, ..*input };
    }
    input.advance(&inputs);
    Ok(Snapshot { game, rng, sounds, input, ticks, game_ticks, failure: None, saves: Saves::default() })
}
