//! Three letters, picked with a stick or typed.

use crate::menu::{Press, turn};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Initials {
    letters: [usize; 3],
    /// Which is being picked. At 3, they wait to be confirmed.
    pub(crate) at: usize,
}

impl Initials {
    pub(crate) fn new(text: &str) -> Self {
        let mut initials = Self { letters: [0; 3], at: 0 };
        text.chars().for_each(|letter| initials.typed(letter));
        Self { at: 0, ..initials }
    }

    pub(crate) fn letters(self) -> [char; 3] {
        self.letters.map(|at| LETTERS[at].into())
    }

    pub(crate) fn typed(&mut self, letter: char) {
        let found = LETTERS.iter().position(|&it| char::from(it) == letter.to_ascii_uppercase());
        if let Some((place, found)) = self.letters.get_mut(self.at).zip(found) {
            (*place, self.at) = (found, self.at + 1);
        }
    }

    /// Whether that finishes them.
    pub(crate) fn press(&mut self, press: Press) -> bool {
        match (press, self.letters.get_mut(self.at)) {
            (Press::Confirm, None) | (Press::Pause, _) => return true,
            (Press::Up | Press::Down, Some(letter)) => *letter = turn(*letter, press == Press::Up, LETTERS.len()),
            (Press::Right | Press::Confirm, Some(_)) => self.at += 1,
            (Press::Left | Press::Back, _) => self.at = self.at.saturating_sub(1),
            _ => {}
        }
        false
    }
}
