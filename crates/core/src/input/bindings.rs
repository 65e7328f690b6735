use std::collections::BTreeMap;

use crate::{Action, Control, MOST_PLAYERS};

/// For each player, the controls of the actions that they have changed, by name.
pub type Rebinds = [BTreeMap<String, Vec<Control>>; MOST_PLAYERS];

/// Which controls do which action for which player: a game's defaults under the players' own choices.
#[derive(Clone, Debug)]
pub struct Bindings {
    actions: Vec<Action>,
    /// For each player that the game can have, the controls of each action.
    controls: Vec<Vec<Vec<Control>>>,
}

impl Bindings {
    /// The bindings of a game for up to `most_players`. A control that a player chose is no other action's default.
    pub fn new(actions: &[Action], most_players: usize, rebinds: &Rebinds) -> Self {
        let players = 0..most_players.clamp(1, MOST_PLAYERS);
        let chosen = |player: usize, action: &Action| rebinds[player].get(action.name);
        let is_taken = |player, control: Control| {
            let mut rivals = players.clone().filter(|&other| other == player || !control.is_pad());
            rivals.any(|other| actions.iter().filter_map(|it| chosen(other, it)).any(|it| it.contains(&control)))
        };
        let usual = |player, action: &Action| {
            let (first, mouse) = if player == 0 { (action.keys, action.mouse) } else { Default::default() };
            let second = if player + 1 == players.end { action.second } else { &[] };
            let keys = first.iter().chain(second).copied().map(Control::Key);
            let all = keys.chain(mouse.iter().copied().map(Control::Mouse));
            all.chain(action.pad.iter().copied().map(Control::Pad)).filter(|&it| !is_taken(player, it)).collect()
        };
        let of =
            |player| actions.iter().map(move |it| chosen(player, it).cloned().unwrap_or_else(|| usual(player, it)));
        Self { actions: actions.into(), controls: players.clone().map(|player| of(player).collect()).collect() }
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
        let actions = self.controls.get(player).into_iter().flatten();
        actions.enumerate().map(|(index, controls)| u64::from(controls.contains(&control)) << index).sum()
    }

    /// Makes `control` the only one of its kind (gamepad, or keys and mouse) for a player's action, and notes each
    /// change in `rebinds`. An action that thereby loses its last control of that kind gets the ones set free.
    pub fn rebind(&mut self, player: usize, action: usize, control: Control, rebinds: &mut Rebinds) {
        let alike = |other: &Control| other.is_pad() == control.is_pad();
        let before = self.controls.clone();
        let mut freed: Vec<_> = self.controls[player][action].extract_if(.., |it| alike(it)).collect();
        freed.retain(|other| *other != control);
        let rivals = self.controls.iter_mut().enumerate().filter(|(other, _)| *other == player || !control.is_pad());
        for controls in rivals.flat_map(|(_, actions)| actions).filter(|it| it.contains(&control)) {
            controls.retain(|other| *other != control);
            if !controls.iter().any(alike) {
                controls.append(&mut freed);
            }
        }
        self.controls[player][action].insert(0, control);
        for ((now, before), rebinds) in self.controls.iter().zip(before).zip(rebinds) {
            let changed = now.iter().zip(before).zip(&self.actions).filter(|((now, before), _)| *now != before);
            rebinds.extend(changed.map(|((now, _), action)| (action.name.into(), now.clone())));
        }
    }
}
