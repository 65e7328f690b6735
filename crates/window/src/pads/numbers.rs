//! The number of each gamepad.

/// What tells one gamepad from another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    /// Which product it is.
    pub(super) model: String,
    /// What the system knows it by while it is plugged in. It may have another when it comes back.
    pub(super) address: String,
}

/// Each gamepad that has been seen, by its number, and whether it is plugged in.
#[derive(Default)]
pub(super) struct Numbers(Vec<(Identity, bool)>);

impl Numbers {
    /// The number for a gamepad that is plugged in. One that comes back has its old number, and so its old seat.
    pub(super) fn plug(&mut self, identity: Identity) -> usize {
        let same = self.0.iter().position(|(known, _)| *known == identity);
        let alike = || self.0.iter().position(|(known, plugged)| !plugged && known.model == identity.model);
        match same.or_else(alike) {
            Some(number) => {
                self.0[number] = (identity, true);
                number
            }
            None => {
                self.0.push((identity, true));
                self.0.len() - 1
            }
        }
    }

    pub(super) fn unplug(&mut self, number: usize) {
        self.0[number].1 = false;
    }

    /// The numbers of those that it takes to be plugged in, and that are not among the `present`.
    pub(super) fn missing(&self, present: &[Identity]) -> Vec<usize> {
        (0..self.0.len()).filter(|&number| self.0[number].1 && !present.contains(&self.0[number].0)).collect()
    }
}
