use std::collections::BTreeMap;

use crate::{Action, Control, MOST_PLAYERS};

/// For each player, the controls of the actions that they have changed, by name.
pub type Rebinds = [BTreeMap<String, Vec<Control>>; MOST_PLAYERS];

/// Which controls do which action: a game's defaults under the players' own choices.
///
/// Each player has a set. Its keys and mouse buttons are one share of the keyboard, and its gamepad buttons are those
/// of whichever gamepad that player holds.
#[derive(Clone, Debug)]
pub struct Bindings {
    actions: Vec<Action>,
    /// For each player that the game can have, the controls of each action.
    controls: Vec<Vec<Vec<Control>>>,
}

impl Bindings {
    /// The bindings of a game for up to `most_players`. A control that a player chose is no other action's default.
    pub fn new(actions: &[Action], most_players: usize, rebinds: &Rebinds) -> Self {
        let players = most_players.clamp(1, MOST_PLAYERS);
        let is_chosen = |player: usize, control: Control| {
            let mut chosen = actions.iter().filter_map(|action| rebinds[player].get(action.name));
            chosen.any(|controls| controls.contains(&control))
        };
        let controls_of = |player: usize, action: &Action| {
            if let Some(chosen) = rebinds[player].get(action.name) {
                return chosen.clone();
            }
            let mut controls = defaults(actions, action, player, players);
            controls.retain(|&control| !rivals(player, players, control).any(|rival| is_chosen(rival, control)));
            controls
        };
        let set_of = |player| actions.iter().map(|action| controls_of(player, action)).collect();
        Self { actions: actions.into(), controls: (0..players).map(set_of).collect() }
    }

    /// The actions, in the order of their bits.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// How many players have bindings.
    pub fn players(&self) -> usize {
        self.controls.len()
    }

    /// A player's controls for the action of that number.
    pub fn controls(&self, player: usize, action: usize) -> &[Control] {
        &self.controls[player][action]
    }

    /// The bits of the actions that `control` does for `player`.
    pub fn bits(&self, player: usize, control: Control) -> u64 {
        let mut bits = 0;
        for (action, controls) in self.controls.get(player).into_iter().flatten().enumerate() {
            if controls.contains(&control) {
                bits |= 1 << action;
            }
        }
        bits
    }

    /// Whether `control` does anything for anybody.
    pub fn uses(&self, control: Control) -> bool {
        self.controls.iter().flatten().any(|controls| controls.contains(&control))
    }

    /// Makes `control` the only one of its kind (gamepad, or keys and mouse) for a player's action, and notes each
    /// change in `rebinds`. An action that thereby loses its last control of that kind gets the ones set free.
    pub fn rebind(&mut self, player: usize, action: usize, control: Control, rebinds: &mut Rebinds) {
        let is_same_kind = |other: &Control| other.is_pad() == control.is_pad();
        let before = self.controls.clone();

        let mut freed: Vec<_> = self.controls[player][action].extract_if(.., |other| is_same_kind(other)).collect();
        freed.retain(|other| *other != control);
        for rival in rivals(player, self.players(), control) {
            for controls in self.controls[rival].iter_mut().filter(|controls| controls.contains(&control)) {
                controls.retain(|other| *other != control);
                if !controls.iter().any(is_same_kind) {
                    controls.append(&mut freed);
                }
            }
        }
        self.controls[player][action].insert(0, control);

        for (player, set) in self.controls.iter().enumerate() {
            for (action, controls) in set.iter().enumerate() {
                if *controls != before[player][action] {
                    rebinds[player].insert(self.actions[action].name.into(), controls.clone());
                }
            }
        }
    }
}

/// The players who cannot have `control` twice: all of them for a key, and only its own for a gamepad's button.
fn rivals(player: usize, players: usize, control: Control) -> impl Iterator<Item = usize> {
    (0..players).filter(move |&other| other == player || !control.is_pad())
}

fn defaults(all: &[Action], action: &Action, player: usize, players: usize) -> Vec<Control> {
    // The third and fourth players' keys give way to those that a game has picked for its first two.
    let is_free = |key: &&_| !all.iter().any(|other| other.keys.contains(key) || other.second.contains(key));
    let keys: Vec<_> = match player {
        0 if players == 1 => action.keys.iter().chain(action.second).collect(),
        0 => action.keys.iter().collect(),
        1 => action.second.iter().collect(),
        2 => action.third.iter().filter(is_free).collect(),
        3 => action.fourth.iter().filter(is_free).collect(),
        _ => Vec::new(),
    };
    let mut controls: Vec<_> = keys.into_iter().copied().map(Control::Key).collect();
    if player == 0 {
        controls.extend(action.mouse.iter().copied().map(Control::Mouse));
    }
    controls.extend(action.pad.iter().copied().map(Control::Pad));
    controls
}
