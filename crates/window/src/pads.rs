//! Gamepads, as they come and go.

use gilrs::{Axis, Button, EventType, Filter, GamepadId, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button};
use metagine_core::{Control, Event, Pad, vec2};

pub(crate) struct Pads {
    /// There is none where the system has no gamepads to offer.
    gilrs: Option<Gilrs>,
    seats: Seats<GamepadId>,
}

/// Gives each gamepad the lowest number that is free, so that one which is plugged in again gets its player back.
struct Seats<Id>(Vec<Option<Id>>);

impl<Id: Copy + PartialEq> Seats<Id> {
    fn of(&mut self, id: Id) -> usize {
        let seat = [Some(id), None].iter().find_map(|wanted| self.0.iter().position(|seat| seat == wanted));
        let seat = seat.unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(seat + 1), None);
        self.0[seat] = Some(id);
        seat
    }

    fn free(&mut self, seat: usize) {
        self.0[seat] = None;
    }
}

impl Pads {
    pub(crate) fn new() -> Self {
        // The latch has its own dead zone.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        let gilrs = builder.set_update_state(false).build();
        let gilrs = gilrs.inspect_err(|cause| log::info!("no gamepads: {cause}")).ok();
        let seats = Seats(gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| Some(id)).collect());
        Self { gilrs, seats }
    }

    /// The next thing that has happened to any of them.
    pub(crate) fn next(&mut self) -> Option<Event> {
        let gilrs = self.gilrs.as_mut()?;
        loop {
            let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
            // The filter releases only those buttons that the state has as pressed, so it must see what it made.
            gilrs.update(&event);
            let (pad, state) = (self.seats.of(event.id), gilrs.gamepad(event.id));
            let press = |button, down| Some(Event::Button { control: Control::Pad(place(button)?), pad, down });
            let ours = match event.event {
                EventType::ButtonPressed(button, _) => press(button, true),
                EventType::ButtonReleased(button, _) => press(button, false),
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    Some(Event::Stick(pad, vec2(state.value(Axis::LeftStickX), -state.value(Axis::LeftStickY))))
                }
                EventType::Connected => Some(Event::Plugged(pad, true)),
                EventType::Disconnected => {
                    self.seats.free(pad);
                    Some(Event::Plugged(pad, false))
                }
                _ => None,
            };
            if ours.is_some() {
                return ours;
            }
        }
    }
}

fn place(button: Button) -> Option<Pad> {
    Some(match button {
        Button::DPadLeft => Pad::Left,
        Button::DPadRight => Pad::Right,
        Button::DPadUp => Pad::Up,
        Button::DPadDown => Pad::Down,
        Button::South => Pad::South,
        Button::East => Pad::East,
        Button::West => Pad::West,
        Button::North => Pad::North,
        Button::LeftTrigger => Pad::LeftBumper,
        Button::RightTrigger => Pad::RightBumper,
        Button::LeftTrigger2 => Pad::LeftTrigger,
        Button::RightTrigger2 => Pad::RightTrigger,
        Button::LeftThumb => Pad::LeftThumb,
        Button::RightThumb => Pad::RightThumb,
        Button::Select => Pad::Select,
        Button::Start => Pad::Start,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Seats;

    #[test]
    fn a_gamepad_that_comes_takes_the_seat_of_one_that_went() {
        let mut seats = Seats(Vec::new());
        assert_eq!(['a', 'b', 'a'].map(|id| seats.of(id)), [0, 1, 0]);
        seats.free(0);
        assert_eq!(['b', 'c', 'd'].map(|id| seats.of(id)), [1, 0, 2]);
    }
}
