//! The keys and buttons that work the cabinet. They cannot be rebound, so nobody can lock themselves out.

use metagine_core::{Control, Event, Key, Pad};

use crate::{ALWAYS_PAUSE, MAY_PAUSE};

/// The ticks for which a direction is held before it repeats, and between the repeats.
const REPEAT_DELAY: u32 = 24;
const REPEAT_GAP: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Press {
    Left,
    Right,
    Up,
    Down,
    Confirm,
    Back,
    /// Goes back, and is also done with what is being typed.
    Escape,
    Pause,
}

impl Press {
    fn of(control: Control) -> Option<Self> {
        Some(match control {
            Control::Key(Key::KeyA | Key::ArrowLeft) | Control::Pad(Pad::Left) => Self::Left,
            Control::Key(Key::KeyD | Key::ArrowRight) | Control::Pad(Pad::Right) => Self::Right,
            Control::Key(Key::KeyW | Key::ArrowUp) | Control::Pad(Pad::Up) => Self::Up,
            Control::Key(Key::KeyS | Key::ArrowDown) | Control::Pad(Pad::Down) => Self::Down,
            Control::Key(Key::Space | Key::Enter | Key::NumpadEnter) | Control::Pad(Pad::South) => Self::Confirm,
            Control::Key(Key::Backspace) | Control::Pad(Pad::East) => Self::Back,
            Control::Key(Key::Escape) => Self::Escape,
            _ if ALWAYS_PAUSE.contains(&control) || MAY_PAUSE.contains(&control) => Self::Pause,
            _ => return None,
        })
    }

    pub(crate) fn is_direction(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }
}

/// Turns events into at most one press a tick.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    pressed: Option<Press>,
    /// The direction that was pressed last and is still down, and for how many ticks it has been.
    held: Option<(Press, u32)>,
}

impl Menu {
    pub(crate) fn event(&mut self, event: Event) {
        match event {
            Event::Button { control, down, .. } => {
                let Some(press) = Press::of(control) else { return };
                if down {
                    self.pressed.get_or_insert(press);
                    self.held = press.is_direction().then_some((press, 0));
                } else {
                    self.held.take_if(|(held, _)| *held == press);
                }
            }
            Event::Focus(false) | Event::Plugged(_, false) => self.held = None,
            _ => {}
        }
    }

    /// What is pressed in this tick.
    pub(crate) fn tick(&mut self) -> Option<Press> {
        if self.pressed.is_some() {
            return self.pressed.take();
        }
        let (direction, ticks) = self.held.as_mut()?;
        *ticks += 1;
        (*ticks >= REPEAT_DELAY && ticks.is_multiple_of(REPEAT_GAP)).then_some(*direction)
    }
}

/// The one before or after `at` among `count`, round and round.
pub(crate) fn cycle(at: usize, forwards: bool, count: usize) -> usize {
    let count = count.max(1);
    if forwards { (at + 1) % count } else { (at + count - 1) % count }
}
