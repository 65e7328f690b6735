use crate::{Key, Mouse, Name, Pad, Registry, UnknownName};

/// Something a player can do, and the controls that do it until the player picks others.
///
/// ```
/// # use metagine_core::{Action, Key, Mouse, Pad};
/// const JUMP: Action = Action::new("jump", &[Key::Space]).second(&[Key::Enter]).pad(&[Pad::South]).mouse(&[Mouse::Left]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// What the game calls it.
    pub name: &'static str,
    /// The first player's keys.
    pub keys: &'static [Key],
    /// The second player's keys. Someone who plays alone has these too.
    pub second: &'static [Key],
    /// The third player's keys, in a game for more than two.
    pub third: &'static [Key],
    /// The fourth player's.
    pub fourth: &'static [Key],
    /// The buttons on each player's gamepad.
    pub pad: &'static [Pad],
    /// The first player's mouse buttons.
    pub mouse: &'static [Mouse],
}

impl Action {
    /// `left`: A, the left arrow, and a gamepad's left.
    pub const LEFT: Self = Self::new("left", &[Key::KeyA])
        .second(&[Key::ArrowLeft])
        .third(&[Key::KeyJ])
        .fourth(&[Key::Numpad4])
        .pad(&[Pad::Left]);
    /// `right`: D, the right arrow, and a gamepad's right.
    pub const RIGHT: Self = Self::new("right", &[Key::KeyD])
        .second(&[Key::ArrowRight])
        .third(&[Key::KeyL])
        .fourth(&[Key::Numpad6])
        .pad(&[Pad::Right]);
    /// `up`: W, the up arrow, and a gamepad's up.
    pub const UP: Self = Self::new("up", &[Key::KeyW])
        .second(&[Key::ArrowUp])
        .third(&[Key::KeyI])
        .fourth(&[Key::Numpad8])
        .pad(&[Pad::Up]);
    /// `down`: S, the down arrow, and a gamepad's down.
    pub const DOWN: Self = Self::new("down", &[Key::KeyS])
        .second(&[Key::ArrowDown])
        .third(&[Key::KeyK])
        .fourth(&[Key::Numpad5])
        .pad(&[Pad::Down]);
    /// `fire`: Space or Z, the full stop or right Ctrl, the lowest face button, and a left click.
    pub const FIRE: Self = Self::new("fire", &[Key::Space, Key::KeyZ])
        .second(&[Key::Period, Key::ControlRight])
        .third(&[Key::KeyU])
        .fourth(&[Key::Numpad0])
        .pad(&[Pad::South])
        .mouse(&[Mouse::Left]);
    /// `alt`: left Shift or X, the slash or right Shift, the right face button, and a right click.
    pub const ALT: Self = Self::new("alt", &[Key::ShiftLeft, Key::KeyX])
        .second(&[Key::Slash, Key::ShiftRight])
        .third(&[Key::KeyO])
        .fourth(&[Key::NumpadAdd])
        .pad(&[Pad::East])
        .mouse(&[Mouse::Right]);
    /// `start`: Enter, the keypad's Enter, and the top face button.
    pub const START: Self = Self::new("start", &[Key::Enter]).second(&[Key::NumpadEnter]).pad(&[Pad::North]);

    /// The actions of a game that names none of its own.
    pub const ARCADE: &[Self] = &[Self::LEFT, Self::RIGHT, Self::UP, Self::DOWN, Self::FIRE, Self::ALT, Self::START];

    /// An action and the first player's keys for it.
    pub const fn new(name: &'static str, keys: &'static [Key]) -> Self {
        Self { name, keys, second: &[], third: &[], fourth: &[], pad: &[], mouse: &[] }
    }

    /// Sets the second player's keys.
    pub const fn second(self, second: &'static [Key]) -> Self {
        Self { second, ..self }
    }

    /// Sets the third player's keys.
    pub const fn third(self, third: &'static [Key]) -> Self {
        Self { third, ..self }
    }

    /// Sets the fourth player's keys.
    pub const fn fourth(self, fourth: &'static [Key]) -> Self {
        Self { fourth, ..self }
    }

    /// Sets the gamepad's buttons.
    pub const fn pad(self, pad: &'static [Pad]) -> Self {
        Self { pad, ..self }
    }

    /// Sets the mouse's buttons.
    pub const fn mouse(self, mouse: &'static [Mouse]) -> Self {
        Self { mouse, ..self }
    }
}

/// A game's actions, each with its bit in a [`PlayerInput`](crate::PlayerInput).
#[derive(Debug)]
pub struct Actions(Registry<()>);

impl Actions {
    /// How many actions a game can have. The bits above them are the host's.
    pub const LIMIT: usize = 60;
    /// Among the first player's presses, it starts the game again. So a replay holds restarts as it holds input.
    pub const RESTART: u64 = 1 << Self::LIMIT;
    /// The actions that stand in for the left stick: left, right, up and down.
    pub const MOVING: [Name; 4] = [Name::new("left"), Name::new("right"), Name::new("up"), Name::new("down")];
    /// The same for the right stick.
    pub const AIMING: [Name; 4] =
        [Name::new("aim_left"), Name::new("aim_right"), Name::new("aim_up"), Name::new("aim_down")];

    /// Numbers the actions of `list`.
    ///
    /// # Panics
    /// When there are more than [`LIMIT`](Self::LIMIT), or two have one name.
    pub fn new(list: &[Action]) -> Self {
        assert!(list.len() <= Self::LIMIT, "a game can have {} actions, not {}", Self::LIMIT, list.len());
        let mut registry = Registry::new("action");
        for (index, action) in list.iter().enumerate() {
            assert!(registry.insert(action.name, ()) == index, "two actions are named {:?}", action.name);
        }
        Self(registry)
    }

    /// The bit of one action. An unknown name is reported, and has none.
    #[inline]
    pub fn bit(&self, action: impl Into<Name>) -> u64 {
        self.0.index_or_report(action.into()).map_or(0, |index| 1 << index)
    }

    /// The bit of an action that the game need not have.
    #[inline]
    pub fn bit_if_any(&self, action: impl Into<Name>) -> u64 {
        self.0.index(action.into()).map_or(0, |index| 1 << index)
    }

    /// The bits of those of `actions` that the game has.
    pub fn bits_if_any(&self, actions: [Name; 4]) -> u64 {
        actions.into_iter().fold(0, |bits, action| bits | self.bit_if_any(action))
    }

    /// The first unknown action that was asked for.
    pub fn first_miss(&self) -> Option<UnknownName> {
        self.0.first_miss()
    }
}
