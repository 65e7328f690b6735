//! Gamepads, as they come and go.
//!
//! gilrs-core gives their raw inputs. The mappings are applied here, since gilrs itself drops the sign of a half axis,
//! and so loses left and up on many retro pads.

mod gamepad;
mod mapping;
mod motor;
mod numbers;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, time::Duration};

use gilrs_core::{AxisInfo, EvCode, EventType, Gilrs, native_ev_codes as code};
use metagine_core::Event;

use self::{
    gamepad::Gamepad,
    mapping::{Mapping, Raw},
    motor::Motor,
    numbers::{Identity, Numbers},
};

/// On Linux, gilrs reports only the first of several gamepads that come or go together, as the two halves of an
/// arcade encoder do. So this long after any has, all are looked for again.
const RESCAN_DELAY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Pads {
    /// There is none where the system has no gamepads to offer.
    gilrs: Option<Gilrs>,
    numbers: Numbers,
    /// Those that are plugged in, by their numbers.
    plugged: BTreeMap<usize, Plugged>,
    rescan_at: Option<Duration>,
    events: Vec<Event>,
}

struct Plugged {
    /// What gilrs calls it.
    id: usize,
    gamepad: Gamepad,
    motor: Option<Motor>,
}

impl Pads {
    pub(crate) fn new() -> Self {
        let mut pads = Self::default();
        pads.scan();
        pads
    }

    /// What has happened to any of them since the last call.
    pub(crate) fn poll(&mut self, now: Duration) -> Vec<Event> {
        if self.rescan_at.take_if(|due| now >= *due).is_some() {
            self.scan();
        }
        if self.read_events() && cfg!(target_os = "linux") {
            self.rescan_at = Some(now + RESCAN_DELAY);
        }
        std::mem::take(&mut self.events)
    }

    /// Rumbles each gamepad as hard as `strength` says for its number.
    pub(crate) fn rumble(&mut self, now: Duration, strength: impl Fn(usize) -> f32) {
        for (&number, plugged) in &mut self.plugged {
            if let Some(motor) = &mut plugged.motor {
                motor.set(strength(number), now);
            }
        }
    }

    /// Opens the system's gamepads anew.
    fn scan(&mut self) {
        let Ok(gilrs) = Gilrs::new().inspect_err(|cause| log::info!("no gamepads: {cause}")) else { return };
        self.read_events();
        let is_connected = |id: &usize| gilrs.gamepad(*id).is_some_and(gilrs_core::Gamepad::is_connected);
        let ids: Vec<_> = (0..gilrs.last_gamepad_hint()).filter(is_connected).collect();
        let present: Vec<_> = ids.iter().filter_map(|&id| Some(identity(id, gilrs.gamepad(id)?))).collect();
        self.gilrs = Some(gilrs);
        for number in self.numbers.missing(&present) {
            self.unplug(number);
        }
        for id in ids {
            self.plug(id);
        }
    }

    /// Says whether any gamepad has come or gone.
    fn read_events(&mut self) -> bool {
        let mut has_changed = false;
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let number = self.plugged.iter().find(|(_, plugged)| plugged.id == event.id).map(|(&number, _)| number);
            has_changed |= matches!(event.event, EventType::Connected | EventType::Disconnected);
            match (event.event, number) {
                (EventType::Connected, _) => self.plug(event.id),
                (EventType::Disconnected, Some(number)) => self.unplug(number),
                (input, Some(number)) => self.take_input(number, input),
                (_, None) => {}
            }
        }
        has_changed
    }

    fn plug(&mut self, id: usize) {
        let Some(gilrs) = &self.gilrs else { return };
        let Some(device) = gilrs.gamepad(id) else { return };
        let number = self.numbers.plug(identity(id, device));
        if let Some(known) = self.plugged.get_mut(&number) {
            known.id = id;
            return;
        }
        let user_mappings = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        let guess = || Mapping::guess(device.buttons().len(), |code| find_raw(device.buttons(), device.axes(), code));
        let mapping = Mapping::find(device.uuid(), &user_mappings).unwrap_or_else(guess);
        let is_twin =
            |other: &usize| gilrs.gamepad(*other).is_some_and(|it| it.is_connected() && it.name() == device.name());
        let motor = Motor::open(device, (0..id).filter(is_twin).count());
        self.plugged.insert(number, Plugged { id, gamepad: Gamepad::new(number, mapping), motor });
        self.events.push(Event::Plugged(number, true));
    }

    fn unplug(&mut self, number: usize) {
        self.numbers.unplug(number);
        self.plugged.remove(&number);
        self.events.push(Event::Plugged(number, false));
    }

    fn take_input(&mut self, number: usize, input: EventType) {
        let Some(plugged) = self.plugged.get_mut(&number) else { return };
        let Some(device) = self.gilrs.as_ref().and_then(|gilrs| gilrs.gamepad(plugged.id)) else { return };
        let find = |code| find_raw(device.buttons(), device.axes(), code);
        // A browser does not list what a gamepad has beyond the standard.
        let unlisted = |code: EvCode| code.into_u32() as u16;
        let (raw, value) = match input {
            EventType::ButtonPressed(code) => (find(code).unwrap_or(Raw::Button(unlisted(code))), 1.0),
            EventType::ButtonReleased(code) => (find(code).unwrap_or(Raw::Button(unlisted(code))), 0.0),
            EventType::AxisValueChanged(position, code) => {
                let raw = find(code).unwrap_or(Raw::Axis(unlisted(code)));
                (raw, device.axis_info(code).map_or(0.0, |range| raw_value(raw, position, range)))
            }
            _ => return,
        };
        self.events.extend(plugged.gamepad.set(raw, value));
    }
}

#[cfg_attr(target_os = "linux", expect(unused_variables, reason = "ids begin again with each scan"))]
fn identity(id: usize, device: &gilrs_core::Gamepad) -> Identity {
    let address = std::cfg_select! {
        target_os = "linux" => gilrs_core::LinuxGamepadExt::devpath(device).display().to_string(),
        _ => id.to_string(),
    };
    Identity { model: format!("{:032x} {}", u128::from_be_bytes(device.uuid()), device.name()), address }
}

/// The raw input that has `code`, among a gamepad's buttons and axes. As in SDL, the hat is no axis.
fn find_raw(buttons: &[EvCode], axes: &[EvCode], code: EvCode) -> Option<Raw> {
    match code {
        code::AXIS_DPADX => Some(Raw::HatX),
        code::AXIS_DPADY => Some(Raw::HatY),
        _ => {
            let mut axes = axes.iter().filter(|axis| ![code::AXIS_DPADX, code::AXIS_DPADY].contains(axis));
            let button = buttons.iter().position(|button| *button == code).map(|number| Raw::Button(number as u16));
            button.or_else(|| axes.position(|axis| *axis == code).map(|number| Raw::Axis(number as u16)))
        }
    }
}

/// From 0 to 1 for a button, as a browser's triggers are, and from -1 to 1 for an axis.
fn raw_value(raw: Raw, position: i32, range: &AxisInfo) -> f32 {
    let length = (f64::from(range.max) - f64::from(range.min)).max(1.0);
    let share = ((f64::from(position) - f64::from(range.min)) / length).clamp(0.0, 1.0) as f32;
    if matches!(raw, Raw::Button(_)) { share } else { 2.0 * share - 1.0 }
}
