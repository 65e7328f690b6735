//! Rebinding.

use metagine_core::{Bindings, Control, Key};

use crate::{Request, Shell, menu::PAUSE, shell::Screen};

/// The keys of the host.
const TAKEN: [Key; 7] = [Key::F1, Key::F3, Key::F5, Key::F9, Key::F10, Key::F11, Key::F12];

impl Shell {
    /// The game's controls as the players have set them.
    pub fn bindings(&self) -> Bindings {
        Bindings::new(self.offer.actions, self.offer.players, &self.settings.controls)
    }

    /// Gives `control` to the action that is waiting for one. One that pauses, or is the host's, leaves it as it was.
    pub(crate) fn rebind(&mut self, action: usize, control: Control) {
        let is_free = match control {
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
