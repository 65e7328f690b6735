//! From one gamepad's raw inputs to events.

use std::collections::BTreeMap;

use metagine_core::{Event, Pad, Side, Vec2};

use super::mapping::{Mapping, Raw, Target};

/// An axis presses a button beyond the first of these, and lets go within the second, so that it cannot chatter.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.35;
/// For each stick, what its left, right, up and down press.
const DIRECTIONS: [[Pad; 4]; 2] =
    [[Pad::Left, Pad::Right, Pad::Up, Pad::Down], [Pad::AimLeft, Pad::AimRight, Pad::AimUp, Pad::AimDown]];

pub(super) struct Gamepad {
    number: usize,
    mapping: Mapping,
    /// The value of each raw input that has been heard from. One that has not is at rest, wherever that is.
    values: BTreeMap<Raw, f32>,
    /// The axes that have been away from their low ends. Triggers and pedals rest there, which must not be a press.
    moved: Vec<Raw>,
    /// What the events so far have said.
    last: Reading,
    down: Vec<Pad>,
}

#[derive(Default)]
struct Reading {
    sticks: [Vec2; 2],
    triggers: [f32; 2],
    /// How hard each button is pressed. The cross and the left stick both press the same four.
    buttons: Vec<(Pad, f32)>,
}

impl Gamepad {
    pub(super) fn new(number: usize, mapping: Mapping) -> Self {
        Self { number, mapping, values: BTreeMap::new(), moved: Vec::new(), last: Reading::default(), down: Vec::new() }
    }

    /// Takes a raw input's new value, and returns what that means.
    pub(super) fn set(&mut self, raw: Raw, value: f32) -> Vec<Event> {
        self.values.insert(raw, value);
        if value > -RELEASE && !self.moved.contains(&raw) {
            self.moved.push(raw);
        }
        let now = self.read();
        let pad = self.number;
        let mut events = Vec::new();
        for side in Side::BOTH {
            let (tilt, pull) = (now.sticks[side as usize], now.triggers[side as usize]);
            if tilt != self.last.sticks[side as usize] {
                events.push(Event::Stick { pad, side, tilt });
            }
            if pull != self.last.triggers[side as usize] {
                events.push(Event::Trigger { pad, side, pull });
            }
        }
        for released in self.down.extract_if(.., |button| !now.presses(*button, RELEASE)) {
            events.push(Event::pad(pad, released, false));
        }
        for &(button, amount) in &now.buttons {
            if amount > PRESS && !self.down.contains(&button) {
                self.down.push(button);
                events.push(Event::pad(pad, button, true));
            }
        }
        self.last = now;
        events
    }

    fn read(&self) -> Reading {
        let mut reading = Reading::default();
        for link in &self.mapping.links {
            let Some(&value) = self.values.get(&link.raw) else { continue };
            let share = link.range.share_of(value);
            match link.target {
                Target::Button(button) => reading.buttons.push((button, share)),
                Target::Trigger(side) => reading.triggers[side as usize] = reading.triggers[side as usize].max(share),
                Target::Stick(side, axis, range) => reading.sticks[side as usize][axis] += range.value_at(share),
            }
        }
        for (tilt, buttons) in reading.sticks.into_iter().zip(DIRECTIONS) {
            reading.buttons.extend(buttons.into_iter().zip([-tilt.x, tilt.x, -tilt.y, tilt.y]));
        }
        reading.buttons.extend([Pad::LeftTrigger, Pad::RightTrigger].into_iter().zip(reading.triggers));
        if self.mapping.is_guess {
            self.read_unmapped(&mut reading.buttons);
        }
        reading
    }

    fn read_unmapped(&self, buttons: &mut Vec<(Pad, f32)>) {
        for (&raw, &value) in &self.values {
            match raw {
                _ if self.mapping.links.iter().any(|link| link.raw == raw) => {}
                Raw::Button(number) => buttons.push((Pad::Button(number), value)),
                Raw::Axis(number) if self.moved.contains(&raw) => {
                    buttons.extend([(Pad::AxisLow(number), -value), (Pad::AxisHigh(number), value)]);
                }
                _ => {}
            }
        }
    }
}

impl Reading {
    fn presses(&self, button: Pad, threshold: f32) -> bool {
        self.buttons.iter().any(|&(other, amount)| other == button && amount > threshold)
    }
}
