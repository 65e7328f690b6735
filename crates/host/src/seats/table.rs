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

/// Who has freed a seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dismissal {
    ByPlayer,
    /// Going back to before it undoes it.
    ByGame,
}

pub(super) struct Table {
    seats: Vec<Seat>,
    drop_in: bool,
    /// A seat keeps a gamepad that is unplugged, so that it is there when the gamepad comes back.
    unplugged: Vec<Device>,
}

#[derive(Clone, Default)]
struct Seat {
    is_taken: bool,
    /// A player has none until they press something.
    devices: Vec<Device>,
    /// Whether those have been pressed in play, and whether they have steered.
    has_played: bool,
    has_steered: bool,
    /// The other shares of the keyboard that have steered its player while they were alone.
    borrowed: Vec<Device>,
    /// The devices of a player whom the game has dismissed.
    former: Option<Vec<Device>>,
}

impl Seat {
    fn note(&mut self, claim: Claim) {
        self.has_played |= claim != Claim::InLobby;
        self.has_steered |= claim == Claim::Steering;
    }
}

impl Table {
    pub(super) fn new(seats: usize, drop_in: bool) -> Self {
        Self { seats: vec![Seat::default(); seats], drop_in, unplugged: Vec::new() }
    }

    /// Frees every device, and gives a player to each seat for which `is_taken` says so.
    pub(super) fn reset(&mut self, is_taken: impl Fn(usize) -> bool) {
        for (player, seat) in self.seats.iter_mut().enumerate() {
            *seat = Seat { is_taken: is_taken(player), ..Seat::default() };
        }
    }

    pub(super) fn set_plugged(&mut self, pad: usize, plugged: bool) {
        self.unplugged.retain(|other| *other != Device::Pad(pad));
        if !plugged {
            self.unplugged.push(Device::Pad(pad));
        }
    }

    /// The player who has taken `device`.
    fn owner(&self, device: Device) -> Option<usize> {
        self.seats.iter().position(|seat| seat.devices.contains(&device))
    }

    /// The player whom `device` controls. Someone who plays alone has all that nobody has taken.
    pub(super) fn player_of(&self, device: Device) -> Option<usize> {
        let borrower = || self.seats.iter().position(|seat| seat.borrowed.contains(&device));
        self.owner(device).or_else(borrower).or_else(|| self.lone_player())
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
        if let Some(owner) = self.owner(device) {
            self.seats[owner].note(claim);
            return false;
        }
        let seat = match claim {
            Claim::InLobby => self.first_waiting(),
            Claim::Steering if self.player_of(device).is_some() => {
                self.lend(device);
                None
            }
            Claim::Steering if self.drop_in => self.first_waiting(),
            Claim::Acting if self.is_spare_share(device) => None,
            Claim::Acting if self.drop_in => self.first_waiting().or_else(|| self.seat_to_drop_into()),
            Claim::Acting if self.lone_player().is_some() => None,
            Claim::Steering | Claim::Acting => Some(self.seat_to_share(device)),
        };
        let Some(player) = seat else { return false };
        self.release(device);
        let seat = &mut self.seats[player];
        let is_new = !seat.is_taken;
        seat.is_taken = true;
        seat.former = None;
        seat.devices.push(device);
        seat.note(claim);
        is_new
    }

    /// Takes a device from whoever has it.
    pub(super) fn release(&mut self, device: Device) {
        for seat in &mut self.seats {
            seat.devices.retain(|other| *other != device);
            seat.borrowed.retain(|other| *other != device);
        }
    }

    /// Frees a seat, unless it is the last.
    pub(super) fn dismiss(&mut self, player: usize, dismissal: Dismissal) {
        if self.drop_in && self.seats[player].is_taken && self.lone_player().is_none() {
            let seat = std::mem::take(&mut self.seats[player]);
            self.seats[player].former = (dismissal == Dismissal::ByGame).then_some(seat.devices);
        }
    }

    pub(super) fn take_back_dismissal(&mut self, player: usize) {
        let Some(devices) = self.seats[player].former.take() else { return };
        // They may have dropped in again since, in another seat.
        if devices.iter().all(|&device| self.owner(device).is_none()) {
            self.seats[player] = Seat { is_taken: true, devices, ..Seat::default() };
        }
    }

    /// Many people steer with the arrows and fire with Space, so steering alone never brings a second player in.
    fn lend(&mut self, device: Device) {
        if let (Device::Keys(_), Some(player)) = (device, self.lone_player())
            && !self.seats[player].borrowed.contains(&device)
        {
            self.seats[player].borrowed.push(device);
        }
    }

    /// Whether a share of the keyboard seems to be in the hands of someone who sat down with another: they steer only
    /// with this one, or have pressed nothing else since the menu.
    fn is_spare_share(&self, device: Device) -> bool {
        let Some(seat) = self.player_of(device).map(|player| &self.seats[player]) else { return false };
        let is_at_keyboard = matches!((device, &seat.devices[..]), (Device::Keys(_), [Device::Keys(_)]));
        is_at_keyboard && if seat.borrowed.contains(&device) { !seat.has_steered } else { !seat.has_played }
    }

    fn first_waiting(&self) -> Option<usize> {
        self.taken().find(|&player| self.seats[player].devices.is_empty())
    }

    /// A seat whose gamepad is unplugged is kept for it, unless nobody is left to play or there is no other.
    fn seat_to_drop_into(&self) -> Option<usize> {
        let cut_off = self.taken().find(|&player| self.is_cut_off(player));
        if self.taken().all(|player| self.is_cut_off(player)) {
            return cut_off;
        }
        self.seats.iter().position(|seat| !seat.is_taken).or(cut_off)
    }

    /// In a game with a fixed number of players, every device goes to one of them.
    fn seat_to_share(&self, device: Device) -> usize {
        let (Device::Keys(number) | Device::Pad(number)) = device;
        let usual = number % self.taken().count();
        if self.seats[usual].devices.is_empty() {
            return usual;
        }
        let without_pad = self.taken().find(|&player| self.has_lost_pad(player));
        self.first_waiting().or(without_pad).unwrap_or(usual)
    }

    fn lone_player(&self) -> Option<usize> {
        let mut taken = self.taken();
        taken.next().filter(|_| taken.next().is_none())
    }

    /// Whether a player has gamepads, and all of them are unplugged.
    fn has_lost_pad(&self, player: usize) -> bool {
        let pads = || self.seats[player].devices.iter().filter(|device| matches!(device, Device::Pad(_)));
        pads().next().is_some() && pads().all(|pad| self.unplugged.contains(pad))
    }

    /// Whether that has left them with nothing.
    fn is_cut_off(&self, player: usize) -> bool {
        self.has_lost_pad(player) && !self.seats[player].devices.iter().any(|device| matches!(device, Device::Keys(_)))
    }
}
