//! Which devices belong to which player.

use metagine_core::Device;
use metagine_shell::SeatView;

/// How a press asks for a seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// On the screen on which each player takes a seat in turn.
    InLobby,
    /// In play, with a direction.
    Steering,
    /// In play, with any other action.
    Acting,
}

pub(super) struct Table {
    seats: Vec<Seat>,
    drop_in: bool,
    /// A seat keeps a gamepad that is unplugged, so that it is there when the gamepad comes back.
    unplugged: Vec<usize>,
}

#[derive(Clone, Default)]
struct Seat {
    is_taken: bool,
    /// A player has none until they press something.
    devices: Vec<Device>,
}

impl Table {
    pub(super) fn new(seats: usize, drop_in: bool) -> Self {
        Self { seats: vec![Seat::default(); seats], drop_in, unplugged: Vec::new() }
    }

    /// Frees every device, and gives a player to each seat for which `is_taken` says so.
    pub(super) fn reset(&mut self, is_taken: impl Fn(usize) -> bool) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            *seat = Seat { is_taken: is_taken(player), devices: Vec::new() };
        }
    }

    pub(super) fn set_plugged(&mut self, pad: usize, plugged: bool) {
        self.unplugged.retain(|other| *other != pad);
        if !plugged {
            self.unplugged.push(pad);
        }
    }

    /// The player who has taken `device`.
    pub(super) fn owner(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.devices.contains(&device))
    }

    /// The player whom `device` controls. Someone who plays alone has all that nobody has taken.
    pub(super) fn player_of(&self, device: Device) -> Option<usize> {
        self.owner(device).or_else(|| self.lone_player())
    }

    /// The seats that have a player, even one whose gamepad is unplugged.
    pub(super) fn taken(&self) -> impl Iterator<Item = usize> {
        (0..self.seats.len()).filter(|&player| self.seats[player].is_taken)
    }

    /// Whether the game is to count a player. Where they can drop out, losing their gamepad takes them out until it
    /// is back, unless that would leave nobody.
    pub(super) fn is_present(&self, player: usize) -> bool {
        let is_away = self.drop_in && self.is_cut_off(player) && !self.taken().all(|other| self.is_cut_off(other));
        self.seats[player].is_taken && !is_away
    }

    /// Whether every player has a device.
    pub(super) fn is_full(&self) -> bool {
        self.taken().all(|player| !self.seats[player].devices.is_empty())
    }

    pub(super) fn view(&self, player: usize) -> SeatView {
        match self.seats.get(player) {
            Some(seat) if seat.is_taken => seat.devices.first().copied().map_or(SeatView::Waiting, SeatView::Taken),
            _ => SeatView::Empty,
        }
    }

    /// Gives a device that has been pressed to a player, if it has none and there is one for it. It says whether that
    /// has brought a new player in.
    pub(super) fn claim(&mut self, device: Device, claim: Claim) -> bool {
        if self.owner(device).is_some() {
            return false;
        }
        let Some(player) = self.seat_for(device, claim) else { return false };
        let seat = &mut self.seats[player];
        seat.devices.push(device);
        !std::mem::replace(&mut seat.is_taken, true)
    }

    /// Frees a seat, unless it is the last.
    pub(super) fn dismiss(&mut self, player: usize) {
        if self.drop_in && self.taken().any(|other| other != player) {
            self.seats[player] = Seat::default();
        }
    }

    fn seat_for(&self, device: Device, claim: Claim) -> Option<usize> {
        let is_waiting = |player: &usize| self.seats[*player].devices.is_empty();
        if claim == Claim::InLobby {
            return self.taken().find(is_waiting);
        }
        // Many people steer with the arrows and fire with Space, so steering alone never brings a second player in.
        let may_drop_in = self.drop_in && claim == Claim::Acting;
        if self.lone_player().is_some() && !may_drop_in {
            return None;
        }
        let (Device::Keys(number) | Device::Pad(number)) = device;
        let usual = self.taken().nth(number % self.taken().count());
        if let Some(waiting) = usual.filter(is_waiting).or_else(|| self.taken().find(is_waiting)) {
            return Some(waiting);
        }
        let cut_off = self.taken().find(|&player| self.is_cut_off(player));
        if !self.drop_in {
            return cut_off.or(usual);
        }
        let is_anybody_left = !self.taken().all(|player| self.is_cut_off(player));
        let vacant = self.seats.iter().position(|seat| !seat.is_taken).filter(|_| is_anybody_left);
        vacant.or(cut_off).filter(|_| may_drop_in)
    }

    fn lone_player(&self) -> Option<usize> {
        let mut taken = self.taken();
        taken.next().filter(|_| taken.next().is_none())
    }

    /// Whether a player has devices, and all of them are unplugged.
    fn is_cut_off(&self, player: usize) -> bool {
        let is_unplugged = |device: &Device| matches!(device, Device::Pad(pad) if self.unplugged.contains(pad));
        let devices = &self.seats[player].devices;
        !devices.is_empty() && devices.iter().all(is_unplugged)
    }
}
