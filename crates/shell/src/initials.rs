//! Three letters, picked with a stick or typed.

use crate::menu::{Press, cycle};

const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Initials {
    letters: [usize; 3],
    /// Which is being picked. At 3, they wait to be confirmed.
    pub(crate) at: usize,
}

impl Initials {
    pub(crate) fn new(text: &str) -> Self {
        let mut initials = Self::default();
        for letter in text.chars() {
            initials.type_letter(letter);
        }
        Self { at: 0, ..initials }
    }

    pub(crate) fn letters(self) -> [char; 3] {
        self.letters.map(|at| LETTERS[at].into())
    }

    pub(crate) fn type_letter(&mut self, letter: char) {
        let found = LETTERS.iter().position(|&known| char::from(known) == letter.to_ascii_uppercase());
        if let Some(found) = found
            && let Some(place) = self.letters.get_mut(self.at)
        {
            *place = found;
            self.at += 1;
        }
    }

    /// Whether that finishes them.
    pub(crate) fn press(&mut self, press: Press) -> bool {
        match (press, self.letters.get_mut(self.at)) {
            (Press::Confirm, None) | (Press::Pause | Press::Escape, _) => return true,
            (Press::Up | Press::Down, Some(letter)) => *letter = cycle(*letter, press == Press::Up, LETTERS.len()),
            (Press::Right | Press::Confirm, Some(_)) => self.at += 1,
            (Press::Left | Press::Back, _) => self.at = self.at.saturating_sub(1),
            _ => {}
        }
        false
    }
}
