//! From events to each player's input. They are collected between ticks, so that no press is lost or doubled at any
//! frame rate.

mod pointer;
mod table;

use std::collections::{BTreeMap, VecDeque};

use metagine_core::{
    Actions, Bindings, Control, Device, Event, Inputs, MOST_PLAYERS, Mouse, Pad, PlayerInput, Side, Vec2,
};
use metagine_shell::SeatView;

pub(crate) use self::table::Dismissal;
use self::{
    pointer::Pointer,
    table::{Claim, Table},
};

/// A stick within this share of its reach is at rest, and beyond the second it is at full tilt.
const DEAD_ZONE: f32 = 0.2;
const FULL_TILT: f32 = 0.95;
/// A trigger within this share of its travel is at rest.
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// How many typed characters can wait for a tick.
const MOST_TYPED: usize = 256;

/// What a press can do to the seats just now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    /// Nothing, since it is for a menu.
    Closed,
    /// It takes the next seat.
    Lobby,
    /// It plays, and takes a seat if it has to.
    Play,
}

pub(crate) struct Seats {
    bindings: Bindings,
    /// The bits of the actions that are directions.
    directions: u64,
    table: Table,
    /// Each control that is down, with the number of its gamepad.
    down: Vec<(Control, usize)>,
    /// The actions that each player has pressed since the last tick.
    pressed: [u64; MOST_PLAYERS],
    pads: BTreeMap<usize, Analog>,
    pointer: Pointer,
    typed: VecDeque<char>,
    last_used: Option<Device>,
    has_focus: bool,
}

/// A gamepad's sticks and triggers, outside their dead zones.
#[derive(Clone, Copy, Default)]
struct Analog {
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Seats {
    /// The seats of a game, with a player in the first.
    pub(crate) fn new(bindings: Bindings, drop_in: bool) -> Self {
        let actions = Actions::new(bindings.actions());
        let mut table = Table::new(bindings.players(), drop_in);
        table.reset(|player| player == 0);
        Self {
            directions: actions.bits_if_any(Actions::MOVING) | actions.bits_if_any(Actions::AIMING),
            bindings,
            table,
            down: Vec::new(),
            pressed: [0; MOST_PLAYERS],
            pads: BTreeMap::new(),
            pointer: Pointer::default(),
            typed: VecDeque::new(),
            last_used: None,
            has_focus: true,
        }
    }

    /// Uses other bindings. What is down stays down.
    pub(crate) fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
    }

    /// Whether `control` does one of the game's actions.
    pub(crate) fn uses(&self, control: Control) -> bool {
        self.bindings.uses(control)
    }

    /// Clears the seats for a game that has these players. One who is alone sits down with what they last pressed.
    pub(crate) fn begin(&mut self, inputs: &Inputs) {
        self.table.reset(|player| inputs[player].present);
        if let Some(device) = self.last_used
            && self.players() == 1
        {
            self.table.claim(device, Claim::InLobby);
        }
    }

    /// How many seats have a player.
    pub(crate) fn players(&self) -> usize {
        self.table.taken().count()
    }

    /// Whether each of the first `players` seats has a player.
    pub(crate) fn has_first(&self, players: usize) -> bool {
        self.table.taken().take(players).eq(0..players)
    }

    /// Whether a gamepad controls a player.
    pub(crate) fn is_in_use(&self, pad: usize) -> bool {
        self.table.player_of(Device::Pad(pad)).is_some()
    }

    /// Whether every player has a device.
    pub(crate) fn is_full(&self) -> bool {
        self.table.is_full()
    }

    pub(crate) fn dismiss(&mut self, player: usize, dismissal: Dismissal) {
        self.table.dismiss(player, dismissal);
    }

    /// Seats again those whom the game has dismissed, after it has gone back to a tick with these `inputs`.
    pub(crate) fn take_back_dismissals(&mut self, inputs: &Inputs) {
        for player in (0..self.bindings.players()).filter(|&player| inputs[player].present) {
            self.table.take_back_dismissal(player);
        }
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Frees the seats of those who have not joined, in a game that they can drop in to later.
    pub(crate) fn dismiss_waiting(&mut self) {
        for (player, seat) in self.view().into_iter().enumerate() {
            if seat == SeatView::Waiting {
                self.dismiss(player, Dismissal::ByPlayer);
            }
        }
    }

    pub(crate) fn view(&self) -> [SeatView; MOST_PLAYERS] {
        std::array::from_fn(|player| self.table.view(player))
    }

    /// The player who has a gamepad in their hands. Someone who plays alone holds only what they last used.
    pub(crate) fn holder(&self, pad: usize) -> Option<usize> {
        let device = Device::Pad(pad);
        let is_held = self.players() > 1 || self.last_used == Some(device);
        self.table.player_of(device).filter(|_| is_held)
    }

    /// Where a game's own cursor belongs.
    pub(crate) fn cursor(&self) -> Option<Vec2> {
        self.pointer.cursor()
    }

    /// Takes an event, in which the pointer is in the game's pixels. It says whether a new player has dropped in.
    pub(crate) fn event(&mut self, event: Event, seating: Seating) -> bool {
        match event {
            Event::Button { control, pad, down: true } => return self.press(control, pad, seating),
            Event::Button { control, pad, down: false } => self.down.retain(|other| *other != (control, pad)),
            Event::Stick { pad, side, tilt } => {
                // The dead zone is round, and the reach outside it starts from zero.
                let reach = ((tilt.length() - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)).clamp(0.0, 1.0);
                let tilt = tilt.try_normalize().map_or(Vec2::ZERO, |direction| direction * reach);
                self.pads.entry(pad).or_default().sticks[side as usize] = tilt;
            }
            Event::Trigger { pad, side, pull } => {
                let pull = (pull - TRIGGER_DEAD_ZONE) / (1.0 - TRIGGER_DEAD_ZONE);
                self.pads.entry(pad).or_default().triggers[side as usize] = pull;
            }
            Event::Plugged(pad, plugged) => {
                self.table.set_plugged(pad, plugged);
                if seating == Seating::Lobby && !plugged {
                    self.table.release(Device::Pad(pad));
                }
                self.down.retain(|(control, other)| !control.is_pad() || *other != pad);
                self.pads.remove(&pad);
            }
            Event::Pointer(at) => self.pointer.move_to(at),
            Event::PointerLeft => self.pointer.leave(),
            Event::Motion(by) => self.pointer.add_motion(by),
            Event::Wheel(notches) => self.pointer.turn_wheel(notches),
            Event::Touch { finger, at, phase } => {
                if let Some(down) = self.pointer.touch(finger, at, phase) {
                    return self.event(Event::Button { control: Control::Mouse(Mouse::Left), pad: 0, down }, seating);
                }
            }
            Event::Typed { letter, .. } if self.typed.len() < MOST_TYPED => self.typed.push_back(letter),
            // The releases will go to another window.
            Event::Focus(false) => {
                self.down.clear();
                self.pads.clear();
                self.pointer.lift_finger();
                self.has_focus = false;
            }
            Event::Focus(true) => self.has_focus = true,
            Event::Typed { .. } | Event::Idle(_) => {}
        }
        false
    }

    /// The next tick's input, made from the `last`.
    pub(crate) fn take_inputs(&mut self, last: Inputs) -> Inputs {
        let mut inputs = last;
        let held = self.held();
        let pressed = std::mem::take(&mut self.pressed);
        for (player, input) in inputs.iter_mut().enumerate().take(self.bindings.players()) {
            input.present = self.table.is_present(player);
            input.held = held[player] | pressed[player];
            input.press(pressed[player]);
            input.pointer = self.pointer.pixel();
            input.pointing = false;
            self.read_analog(player, input);
        }
        let input = &mut inputs[self.mouse_player()];
        input.pointing = self.pointer.is_aiming;
        self.pointer.hand_over(input);
        if let Some(letter) = self.typed.pop_front() {
            input.type_char(letter);
        }
        inputs
    }

    /// Forgets what has happened since the last tick, which was not meant for the game. What is down stays down.
    pub(crate) fn discard(&mut self) {
        self.pressed = [0; MOST_PLAYERS];
        self.pointer.discard();
        self.typed.clear();
    }

    fn press(&mut self, control: Control, pad: usize, seating: Seating) -> bool {
        let before = self.held();
        let (device, claim) = self.identify(control, pad);
        self.last_used = Some(device);
        let dropped_in = match (seating, claim) {
            (Seating::Lobby, Some(_)) => self.table.claim(device, Claim::InLobby),
            (Seating::Play, Some(claim)) => self.table.claim(device, claim),
            _ => false,
        };
        if self.table.player_of(device) == Some(self.mouse_player()) && !matches!(control, Control::Key(_)) {
            self.pointer.is_aiming = !control.is_pad();
        }
        self.down.retain(|other| *other != (control, pad));
        self.down.push((control, pad));
        for (player, held) in self.held().into_iter().enumerate() {
            self.pressed[player] |= held & !before[player];
        }
        dropped_in
    }

    /// The device that a control is on, and how pressing it asks for a seat. A key that does nothing does not.
    fn identify(&self, control: Control, pad: usize) -> (Device, Option<Claim>) {
        let claim = |is_direction| Some(if is_direction { Claim::Steering } else { Claim::Acting });
        if let Control::Pad(button) = control {
            let is_steering = matches!(button, Pad::Left | Pad::Right | Pad::Up | Pad::Down);
            let is_aiming = matches!(button, Pad::AimLeft | Pad::AimRight | Pad::AimUp | Pad::AimDown);
            return (Device::Pad(pad), claim(is_steering || is_aiming));
        }
        match (0..self.bindings.players()).find(|&share| self.bindings.bits(share, control) != 0) {
            Some(share) => (Device::Keys(share), claim(self.bindings.bits(share, control) & !self.directions == 0)),
            None => (Device::Keys(0), None),
        }
    }

    /// The actions that each player has down.
    fn held(&self) -> [u64; MOST_PLAYERS] {
        let mut held = [0; MOST_PLAYERS];
        for &(control, pad) in &self.down {
            if control.is_pad() {
                if let Some(player) = self.table.player_of(Device::Pad(pad)) {
                    held[player] |= self.bindings.bits(player, control);
                }
                continue;
            }
            for share in 0..self.bindings.players() {
                if let Some(player) = self.table.player_of(Device::Keys(share)) {
                    held[player] |= self.bindings.bits(share, control);
                }
            }
        }
        held
    }

    fn read_analog(&self, player: usize, input: &mut PlayerInput) {
        let pads = || self.pads.iter().filter(|(pad, _)| self.table.player_of(Device::Pad(**pad)) == Some(player));
        for side in Side::BOTH {
            let tilt = pads().map(|(_, pad)| pad.sticks[side as usize]).find(|tilt| *tilt != Vec2::ZERO);
            let stick = &mut input.sticks[side as usize];
            *stick = stick.follow(tilt.unwrap_or_default());
            input.pull(side, pads().map(|(_, pad)| pad.triggers[side as usize]).fold(0.0, f32::max));
        }
    }

    /// Who has the mouse and types: the player whose keys go with its buttons, or else the first.
    fn mouse_player(&self) -> usize {
        let has_click = |share: &usize| self.bindings.bits(*share, Control::Mouse(Mouse::Left)) != 0;
        let share = (0..self.bindings.players()).find(has_click).unwrap_or(0);
        self.table.player_of(Device::Keys(share)).or_else(|| self.table.taken().next()).unwrap_or(0)
    }
}
