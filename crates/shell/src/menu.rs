//! The keys and buttons that work the cabinet. They cannot be rebound, so nobody can lock themselves out.

use metagine_core::{Action, Bindings, Event, Key, Latch, Pad, Rebinds};

/// A direction that is held repeats after the first of these ticks, and then every second.
const REPEAT: (u32, u32) = (24, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    Pause,
}

const PRESSES: [Press; 7] =
    [Press::Left, Press::Right, Press::Up, Press::Down, Press::Confirm, Press::Back, Press::Pause];
const ACTIONS: [Action; 7] = [
    Action::LEFT,
    Action::RIGHT,
    Action::UP,
    Action::DOWN,
    Action::new("confirm", &[Key::Space, Key::Enter, Key::NumpadEnter]).pad(&[Pad::South]),
    Action::new("back", &[Key::Escape, Key::Backspace]).pad(&[Pad::East]),
    PAUSE,
];
pub(crate) const PAUSE: Action = Action::new("pause", &[Key::Escape, Key::KeyP, Key::Pause]).pad(&[Pad::Start]);

#[derive(Debug)]
pub(crate) struct Menu {
    latch: Latch,
    /// For how long the directions that are down have been.
    held_for: u32,
}

impl Menu {
    pub(crate) fn new() -> Self {
        Self { latch: Latch::new(Bindings::new(&ACTIONS, 1, &Rebinds::default())), held_for: 0 }
    }

    pub(crate) fn event(&mut self, event: Event) {
        self.latch.event(event);
    }

    /// What is pressed in this tick.
    pub(crate) fn tick(&mut self) -> impl Iterator<Item = Press> + Clone + use<> {
        let buttons = self.latch.tick().players[0];
        self.held_for = if buttons.pressed != 0 || buttons.held & 0b1111 == 0 { 0 } else { self.held_for + 1 };
        let repeats = self.held_for >= REPEAT.0 && self.held_for.is_multiple_of(REPEAT.1);
        let bits = buttons.pressed | if repeats { buttons.held & 0b1111 } else { 0 };
        PRESSES.into_iter().filter(move |press| bits >> *press as u8 & 1 == 1)
    }

    /// Lets go of everything, so that a key held in play does not run through a menu.
    pub(crate) fn release(&mut self) {
        self.latch.event(Event::Focus(false));
    }
}

/// The one before or after `at` among `count`, round and round.
pub(crate) fn turn(at: usize, forwards: bool, count: usize) -> usize {
    (at + if forwards { 1 } else { count.max(1) - 1 }) % count.max(1)
}
