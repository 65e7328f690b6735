//! Rebinding.

use metagine_core::{Bindings, Control, Key, Pad};

use crate::{Request, Shell, menu::PAUSE, shell::Screen};

/// The keys of the host.
const TAKEN: [Key; 7] = [Key::F1, Key::F3, Key::F5, Key::F9, Key::F10, Key::F11, Key::F12];

impl Shell {
    /// The game's controls as the players have set them.
    pub fn bindings(&self) -> Bindings {
        Bindings::new(self.offer.actions, self.offer.players, &self.settings.controls)
    }

    /// What does an action for a player, keys first. Someone who plays alone also has the second player's keys.
    pub(crate) fn controls(&self, player: usize, action: usize) -> Vec<Control> {
        let bindings = self.bindings();
        let mut controls = bindings.controls(player, action).to_vec();
        if player == 0 && self.players == 1 && self.offer.players > 1 {
            controls.extend(bindings.controls(1, action).iter().filter(|it| !it.is_pad()));
        }
        controls.sort_by_key(|it| it.is_pad());
        controls
    }

    /// Each action with the first player's first two keys, up to four to a line.
    pub(crate) fn legend(&self) -> String {
        let own = self.offer.rewind.then_some("BACKSPACE rewind").into_iter().chain(["P pause"]).map(String::from);
        let entries = self.offer.actions.iter().enumerate().map(|(number, action)| {
            let keys = self.controls(0, number).into_iter().filter(|it| !it.is_pad()).take(2);
            format!("{} {}", Vec::from_iter(keys.map(|it| it.to_string().to_uppercase())).join("/"), action.name)
        });
        let entries: Vec<_> = entries.chain(own).collect();
        let per_line = entries.len().div_ceil(entries.len().div_ceil(4));
        Vec::from_iter(entries.chunks(per_line).map(|line| line.join("    "))).join("\n")
    }

    /// Gives `control` to the action that is waiting for one. One that pauses, or is the host's, leaves it as it was.
    pub(crate) fn rebind(&mut self, action: usize, control: Control) {
        let is_free = match control {
            Control::Key(Key::Backspace) | Control::Pad(Pad::LeftBumper) => !self.offer.rewind,
            Control::Key(key) => !PAUSE.keys.contains(&key) && !TAKEN.contains(&key) && key != Key::Unidentified,
            Control::Pad(button) => !PAUSE.pad.contains(&button),
            Control::Mouse(_) => true,
        };
        if is_free {
            self.bindings().rebind(self.rebinding, action, control, &mut self.settings.controls);
            self.requests.push(Request::Apply);
        }
        debug_assert_eq!(self.screen(), Screen::Listen(action));
        self.close();
    }
}
