//! Naming and rebinding the controls.

use metagine_core::{Bindings, Control, Device, Key, Pad};

use crate::{Request, Shell, View};

/// The controls that pause, and that a player cannot give to an action.
pub const ALWAYS_PAUSE: [Control; 3] = [Control::Key(Key::Escape), Control::Key(Key::Pause), Control::Pad(Pad::Start)];
/// The controls that pause unless the game has a use for them. The tenth button is Start on most arcade encoders.
pub const MAY_PAUSE: [Control; 2] = [Control::Key(Key::KeyP), Control::Pad(Pad::Button(9))];
/// The controls that rewind, in a game that allows it.
pub const REWIND: [Control; 2] = [Control::Key(Key::Backspace), Control::Pad(Pad::LeftBumper)];
/// The room for the name of a device.
const MOST_LETTERS: usize = 18;
/// The keys of the host, and one that has no name.
const RESERVED: [Key; 8] = [Key::F1, Key::F3, Key::F5, Key::F9, Key::F10, Key::F11, Key::F12, Key::Unidentified];

impl Shell {
    fn bindings(&self, view: &View) -> Bindings {
        Bindings::new(self.offer.actions, self.offer.players, &view.settings.controls)
    }

    /// What does an action for a player, keys first. Someone who plays alone also has the second player's keys.
    pub(crate) fn controls(&self, player: usize, action: usize, view: &View) -> Vec<Control> {
        let bindings = self.bindings(view);
        let mut controls = bindings.controls(player, action).to_vec();
        if player == 0 && self.picked.players == 1 && self.offer.players > 1 {
            controls.extend(bindings.controls(1, action).iter().filter(|control| !control.is_pad()));
        }
        controls.sort_by_key(|control| control.is_pad());
        controls
    }

    /// Each action with the first player's first two keys, up to four to a line.
    pub(crate) fn legend(&self, view: &View) -> String {
        let mut entries = Vec::new();
        for (number, action) in self.offer.actions.iter().enumerate() {
            let keys = self.controls(0, number, view).into_iter().filter(|control| !control.is_pad());
            let names: Vec<_> = keys.take(2).map(|key| key.to_string()).collect();
            entries.push(format!("{} {}", names.join("/"), action.name));
        }
        if self.offer.rewind {
            entries.push("BACKSPACE rewind".into());
        }
        let game_has_p = self.bindings(view).uses(Control::Key(Key::KeyP));
        entries.push(if game_has_p { "ESCAPE pause" } else { "P pause" }.into());
        let lines = entries.len().div_ceil(4);
        let lines: Vec<_> = entries.chunks(entries.len().div_ceil(lines)).map(|line| line.join("    ")).collect();
        lines.join("\n")
    }

    /// What a player knows a device by: a gamepad's number, or the first keys of a share of the keyboard.
    pub(crate) fn device_name(&self, device: Device, view: &View) -> String {
        match device {
            Device::Pad(pad) => format!("GAMEPAD {}", pad + 1),
            Device::Keys(share) => {
                let bindings = self.bindings(view);
                let first_key = |action| bindings.controls(share, action).iter().find(|control| !control.is_pad());
                let keys = (0..self.offer.actions.len()).filter_map(first_key);
                let mut names: Vec<_> = keys.map(Control::to_string).collect();
                while names.len() > 1 && names.join(" ").chars().count() > MOST_LETTERS {
                    names.pop();
                }
                names.join(" ")
            }
        }
    }

    /// Gives `control` to the action that is waiting for one. One that is reserved leaves it as it was.
    pub(crate) fn rebind(&mut self, action: usize, control: Control, view: &View) {
        let is_reserved = ALWAYS_PAUSE.contains(&control)
            || (self.offer.rewind && REWIND.contains(&control))
            || RESERVED.map(Control::Key).contains(&control);
        if !is_reserved {
            let mut settings = view.settings.clone();
            self.bindings(view).rebind(self.picked.controls_player, action, control, &mut settings.controls);
            self.requests.push(Request::ChangeSettings(settings.into()));
        }
        self.close();
    }
}
