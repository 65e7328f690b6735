use serde::{Deserialize, Serialize};

use crate::{Key, Name, Registry, UnknownName, Vec2, vec2};

/// Something a player can do, and the keys that do it.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// What the game calls it.
    pub name: &'static str,
    /// It is held while any of these is.
    pub keys: &'static [Key],
}

impl Action {
    /// The actions of a game that names none of its own.
    pub const ARCADE: &[Self] = &[
        Self::new("left", &[Key::ArrowLeft, Key::KeyA]),
        Self::new("right", &[Key::ArrowRight, Key::KeyD]),
        Self::new("up", &[Key::ArrowUp, Key::KeyW]),
        Self::new("down", &[Key::ArrowDown, Key::KeyS]),
        Self::new("fire", &[Key::Space, Key::KeyZ]),
        Self::new("alt", &[Key::ShiftLeft, Key::KeyX]),
        Self::new("start", &[Key::Enter, Key::NumpadEnter]),
    ];

    /// An action and its keys.
    pub const fn new(name: &'static str, keys: &'static [Key]) -> Self {
        Self { name, keys }
    }
}

/// One tick's input: a bit for each action, in the order of the game's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons {
    /// Down at some moment of this tick, so that the shortest tap counts.
    pub held: u64,
    /// Went down in this tick.
    pub pressed: u64,
}

impl Buttons {
    /// The next tick's input when exactly `held` is down.
    pub fn then(self, held: u64) -> Self {
        Self { held, pressed: held & !self.held }
    }
}

/// A game's actions, each with its bit in [`Buttons`].
#[derive(Debug)]
pub struct Actions(Registry<Action>);

impl Actions {
    /// How many actions a game can have.
    pub const LIMIT: usize = u64::BITS as usize;

    /// Numbers the actions of `list`.
    ///
    /// # Panics
    /// When there are more than [`LIMIT`](Self::LIMIT).
    pub fn new(list: &[Action]) -> Self {
        assert!(list.len() <= Self::LIMIT, "a game can have {} actions, not {}", Self::LIMIT, list.len());
        let mut registry = Registry::new("action");
        for action in list {
            registry.insert(action.name, *action);
        }
        Self(registry)
    }

    /// The bit of one action. An unknown name is reported, and has none.
    #[inline]
    pub fn bit(&self, action: impl Into<Name>) -> u64 {
        self.0.index_or_report(action.into()).map_or(0, |index| 1 << index)
    }

    /// The bits of every action that `key` is bound to.
    pub fn bound_to(&self, key: Key) -> u64 {
        self.0.values().iter().enumerate().map(|(index, action)| u64::from(action.keys.contains(&key)) << index).sum()
    }

    /// The first unknown action that was asked for.
    pub fn first_miss(&self) -> Option<UnknownName> {
        self.0.first_miss()
    }
}

/// What the player does in this tick, by the names of the game's actions.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    actions: &'a Actions,
    now: Buttons,
    before: Buttons,
}

impl<'a> Input<'a> {
    /// The input of the tick that has `now`, after one that had `before`.
    pub fn new(actions: &'a Actions, now: Buttons, before: Buttons) -> Self {
        Self { actions, now, before }
    }

    /// Whether the action is down.
    #[inline]
    pub fn held(&self, action: impl Into<Name>) -> bool {
        self.now.held & self.actions.bit(action) != 0
    }

    /// Whether the action went down in this tick.
    #[inline]
    pub fn pressed(&self, action: impl Into<Name>) -> bool {
        self.now.pressed & self.actions.bit(action) != 0
    }

    /// Whether the action was down in the last tick and is not in this one.
    #[inline]
    pub fn released(&self, action: impl Into<Name>) -> bool {
        self.before.held & !self.now.held & self.actions.bit(action) != 0
    }

    /// -1, 0 or 1, from two opposite actions.
    #[inline]
    pub fn axis(&self, less: impl Into<Name>, more: impl Into<Name>) -> f32 {
        f32::from(self.held(more)) - f32::from(self.held(less))
    }

    /// The direction of `left`, `right`, `up` and `down`: zero, or one pixel long.
    pub fn stick(&self) -> Vec2 {
        vec2(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_action_is_pressed_then_held_then_released() {
        let actions = Actions::new(Action::ARCADE);
        let fire = actions.bound_to(Key::Space);
        let mut before = Buttons::default();
        let seen = [fire, fire, 0, 0].map(|held| {
            let now = before.then(held);
            let input = Input::new(&actions, now, std::mem::replace(&mut before, now));
            [input.pressed("fire"), input.held("fire"), input.released("fire")].map(u8::from)
        });
        assert_eq!(seen, [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]);
    }
}
