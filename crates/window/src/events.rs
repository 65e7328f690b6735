//! winit's input events as the engine's.

use metagine_core::{Control, Event, Key, Mouse, TouchPhase, vec2};
use winit::{
    dpi::PhysicalPosition,
    event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{KeyCode, ModifiersState, NamedKey, PhysicalKey},
};

/// The pixels of scrolling that count as one notch. A browser gives pixels for a wheel too, at least 100 a notch.
const NOTCH: f32 = if cfg!(target_family = "wasm") { 100.0 } else { 40.0 };

/// What `event` means to a game. A key that types something is more than one event.
pub(crate) fn translate(event: &WindowEvent, modifiers: ModifiersState) -> Vec<Event> {
    let point = |position: &PhysicalPosition<f64>| vec2(position.x as f32, position.y as f32);
    let only = match event {
        // On gaining focus winit makes up presses for the keys that are down, such as the Tab of Alt-Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return key_events(event, modifiers),
        WindowEvent::Focused(focus) => Some(Event::Focus(*focus)),
        WindowEvent::CursorMoved { position, .. } => Some(Event::Pointer(point(position))),
        WindowEvent::CursorLeft { .. } => Some(Event::PointerLeft),
        WindowEvent::MouseInput { state, button, .. } => mouse(*button).map(|button| Event::Button {
            control: Control::Mouse(button),
            pad: 0,
            down: state.is_pressed(),
        }),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. } => Some(Event::Wheel(*lines)),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Some(Event::Wheel(by.y as f32 / NOTCH))
        }
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                winit::event::TouchPhase::Started => TouchPhase::Down,
                winit::event::TouchPhase::Moved => TouchPhase::Moved,
                winit::event::TouchPhase::Ended | winit::event::TouchPhase::Cancelled => TouchPhase::Up,
            };
            Some(Event::Touch { finger: touch.id, at: point(&touch.location), phase })
        }
        _ => None,
    };
    only.into_iter().collect()
}

fn key_events(event: &KeyEvent, modifiers: ModifiersState) -> Vec<Event> {
    let mut events = Vec::new();
    if !event.repeat {
        events.push(Event::key(key(event.physical_key), event.state.is_pressed()));
    }
    // Windows has Ctrl and Alt for AltGr, which types.
    let is_shortcut = modifiers.super_key() || (modifiers.control_key() && !modifiers.alt_key());
    // X11 gives the text with the release as well.
    if event.state.is_pressed() && !is_shortcut {
        let text: String = match event.logical_key {
            winit::keyboard::Key::Named(NamedKey::Backspace) => "\u{8}".into(),
            winit::keyboard::Key::Named(NamedKey::Enter) => "\n".into(),
            _ => event.text.as_deref().unwrap_or_default().replace(char::is_control, ""),
        };
        events.extend(text.chars().map(|letter| Event::Typed { letter, repeat: event.repeat }));
    }
    events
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
