//! winit's input events as the engine's.

use metagine_core::{Control, Event, Key, Mouse, vec2};
use winit::{
    event::{MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

/// The pixels that a touchpad scrolls for one line.
const LINE: f32 = 20.0;

/// What `event` means to a game. A key that types something is two events.
pub(crate) fn translate(event: &WindowEvent) -> [Option<Event>; 2] {
    let only = match event {
        // On gaining focus winit makes up presses for the keys that are down, such as the Tab of Alt-Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
            // X11 gives the text with the release as well.
            let text = event.text.as_ref().filter(|_| event.state.is_pressed());
            let typed = text.and_then(|text| text.chars().next()).filter(|it| !it.is_control());
            return [Some(Event::key(key(event.physical_key), event.state.is_pressed())), typed.map(Event::Typed)];
        }
        WindowEvent::Focused(focus) => Some(Event::Focus(*focus)),
        WindowEvent::CursorMoved { position, .. } => Some(Event::Pointer(vec2(position.x as f32, position.y as f32))),
        WindowEvent::MouseInput { state, button, .. } => mouse(*button).map(|button| Event::Button {
            control: Control::Mouse(button),
            pad: 0,
            down: state.is_pressed(),
        }),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => Some(Event::Wheel(*lines)),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Some(Event::Wheel(by.y as f32 / LINE))
        }
        _ => None,
    };
    [only, None]
}

fn mouse(button: MouseButton) -> Option<Mouse> {
    match button {
        MouseButton::Left => Some(Mouse::Left),
        MouseButton::Right => Some(Mouse::Right),
        MouseButton::Middle => Some(Mouse::Middle),
        _ => None,
    }
}

/// Both libraries use the W3C's names for keys, but for the one with the system's logo.
fn key(physical: PhysicalKey) -> Key {
    match physical {
        PhysicalKey::Code(KeyCode::SuperLeft) => Key::MetaLeft,
        PhysicalKey::Code(KeyCode::SuperRight) => Key::MetaRight,
        PhysicalKey::Code(code) => format!("{code:?}").parse().unwrap_or(Key::Unidentified),
        PhysicalKey::Unidentified(_) => Key::Unidentified,
    }
}
