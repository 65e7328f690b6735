//! A gamepad's rumble.

use std::time::Duration;

/// How long a rumble lasts unless it is renewed, so that it ends if the game hangs.
const LENGTH: Duration = Duration::from_millis(250);
/// In how many steps the strength is sent. Each change is a message to the gamepad.
const STEPS: f32 = 16.0;

pub(super) struct Motor {
    device: Device,
    /// The strength that was last sent, and when.
    strength: f32,
    sent: Duration,
}

impl Motor {
    /// There is none in a gamepad that cannot rumble. `twins` gamepads of the same name come before this one.
    pub(super) fn open(gamepad: &gilrs_core::Gamepad, twins: usize) -> Option<Self> {
        Some(Self { device: Device::open(gamepad, twins)?, strength: 0.0, sent: Duration::ZERO })
    }

    /// Sets the strength, from 0 to 1.
    pub(super) fn set(&mut self, strength: f32, now: Duration) {
        let strength = (strength * STEPS).ceil() / STEPS;
        let is_running_out = strength > 0.0 && now > self.sent + LENGTH / 2;
        if strength != self.strength || is_running_out {
            self.strength = strength;
            self.sent = now;
            self.device.send(strength);
        }
    }
}

impl Drop for Motor {
    fn drop(&mut self) {
        self.set(0.0, self.sent);
    }
}

#[cfg(not(target_family = "wasm"))]
struct Device(gilrs_core::FfDevice);

#[cfg(not(target_family = "wasm"))]
impl Device {
    fn open(gamepad: &gilrs_core::Gamepad, _: usize) -> Option<Self> {
        gamepad.is_ff_supported().then(|| gamepad.ff_device()).flatten().map(Self)
    }

    fn send(&mut self, strength: f32) {
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        self.0.set_ff_state(magnitude, magnitude, LENGTH);
    }
}

/// A `GamepadHapticActuator`, of which neither gilrs nor the stable part of web-sys knows.
#[cfg(target_family = "wasm")]
struct Device(wasm_bindgen::JsValue);

#[cfg(target_family = "wasm")]
impl Device {
    fn open(gamepad: &gilrs_core::Gamepad, twins: usize) -> Option<Self> {
        use web_sys::js_sys::Reflect;

        let has_its_name = |other: &_| Reflect::get(other, &"id".into()).is_ok_and(|id| id == gamepad.name());
        let found = web_sys::window()?.navigator().get_gamepads().ok()?.iter().filter(has_its_name).nth(twins)?;
        Reflect::get(&found, &"vibrationActuator".into()).ok().filter(|actuator| actuator.is_object()).map(Self)
    }

    fn send(&mut self, strength: f32) {
        use web_sys::js_sys::{Function, Object, Reflect};

        let effect = Object::new();
        let fields =
            [("duration", LENGTH.as_millis() as f32), ("strongMagnitude", strength), ("weakMagnitude", strength)];
        for (field, value) in fields {
            _ = Reflect::set(&effect, &field.into(), &value.into());
        }
        if let Ok(play) = Reflect::get(&self.0, &"playEffect".into()) {
            _ = Function::from(play).call2(&self.0, &"dual-rumble".into(), &effect);
        }
    }
}
