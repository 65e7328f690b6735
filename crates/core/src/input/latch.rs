use crate::{Analog, Bindings, Buttons, Control, Event, Inputs, MOST_PLAYERS, Pad, Vec2};

/// A stick within this share of its reach is at rest.
const DEAD_ZONE: f32 = 0.2;
/// A stick presses a direction beyond the first of these, and lets go within the second, so that it cannot chatter.
const PRESS_AND_RELEASE: (f32, f32) = (0.5, 0.35);
const DIRECTIONS: [(Pad, Vec2); 4] =
    [(Pad::Left, Vec2::NEG_X), (Pad::Right, Vec2::X), (Pad::Up, Vec2::NEG_Y), (Pad::Down, Vec2::Y)];

/// One thing that is down.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Source {
    control: Control,
    pad: usize,
    by_stick: bool,
}

/// Collects events between ticks, so that no press is lost or doubled at any frame rate.
///
/// With two players, each has their own keys and every other gamepad. Someone who plays alone has them all.
#[derive(Debug)]
pub struct Latch {
    bindings: Bindings,
    players: usize,
    down: Vec<Source>,
    pressed: [u64; MOST_PLAYERS],
    /// Each stick that is tilted, with its gamepad.
    tilts: Vec<(usize, [i8; 2])>,
    mouse: [i16; 2],
}

impl Latch {
    /// A latch for one player, with nothing down.
    pub fn new(bindings: Bindings) -> Self {
        Self { bindings, players: 1, down: Vec::new(), pressed: [0; MOST_PLAYERS], tilts: Vec::new(), mouse: [0; 2] }
    }

    /// Uses other bindings. What is down stays down.
    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
    }

    /// Sets how many are playing.
    pub fn set_players(&mut self, players: usize) {
        self.players = players.clamp(1, MOST_PLAYERS);
    }

    /// Takes an event, in which the mouse is in the game's pixels.
    pub fn event(&mut self, event: Event) {
        match event {
            Event::Button { control, pad, down } => self.set(Source { control, pad, by_stick: false }, down),
            Event::Stick(pad, tilt) => self.tilt(pad, tilt),
            Event::Pointer(at) => self.mouse = at.floor().to_array().map(|it| it as i16),
            Event::Plugged(pad, false) => {
                self.down.retain(|source| !source.control.is_pad() || source.pad != pad);
                self.tilts.retain(|(other, _)| *other != pad);
            }
            // The releases will go to another window.
            Event::Focus(false) => {
                self.down.clear();
                self.tilts.clear();
            }
            _ => {}
        }
    }

    /// The input for the next tick.
    pub fn tick(&mut self) -> Inputs {
        let (held, pressed) = (self.held(), std::mem::take(&mut self.pressed));
        let mut analog = Analog { mouse: self.mouse, ..Analog::default() };
        for &(pad, tilt) in &self.tilts {
            analog.sticks[pad % self.players] = tilt;
        }
        Inputs {
            players: std::array::from_fn(|it| Buttons { held: held[it] | pressed[it], pressed: pressed[it] }),
            analog,
        }
    }

    fn set(&mut self, source: Source, down: bool) {
        let before = self.held();
        self.down.retain(|other| *other != source);
        self.down.extend(down.then_some(source));
        for (player, now) in self.held().into_iter().enumerate() {
            self.pressed[player] |= now & !before[player];
        }
    }

    fn tilt(&mut self, pad: usize, tilt: Vec2) {
        for (button, direction) in DIRECTIONS {
            let source = Source { control: Control::Pad(button), pad, by_stick: true };
            let threshold = if self.down.contains(&source) { PRESS_AND_RELEASE.1 } else { PRESS_AND_RELEASE.0 };
            self.set(source, tilt.dot(direction) > threshold);
        }
        // The dead zone is round, and the reach outside it starts from zero.
        let reach = ((tilt.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let steps = (tilt.normalize_or_zero() * reach * Analog::STICK_STEPS).round().to_array().map(|it| it as i8);
        self.tilts.retain(|(other, _)| *other != pad);
        self.tilts.extend((steps != [0, 0]).then_some((pad, steps)));
    }

    fn held(&self) -> [u64; MOST_PLAYERS] {
        let mut held = [0; MOST_PLAYERS];
        for &Source { control, pad, .. } in &self.down {
            if control.is_pad() {
                held[pad % self.players] |= self.bindings.bits(pad % self.players, control);
            } else {
                (0..MOST_PLAYERS).for_each(|it| held[it % self.players] |= self.bindings.bits(it, control));
            }
        }
        held
    }
}
