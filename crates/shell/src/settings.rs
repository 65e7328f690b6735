use metagine_content::look::Scaling;
use metagine_core::Rebinds;

/// What a player has chosen. A game never sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The name of a look, or else the game's own.
    pub look: Option<String>,
    /// In place of the look's.
    pub scaling: Option<Scaling>,
    /// Whether the window covers the monitor.
    pub fullscreen: bool,
    /// Whether pictures are drawn between ticks, on a display that has more or other refreshes than those.
    pub smooth_motion: bool,
    /// Master, music and effects, in tenths.
    pub volumes: [u8; 3],
    /// Whether flashes are softened.
    pub reduce_flashing: bool,
    /// How much of a shake is shown, in tenths.
    pub shake: u8,
    /// How much of a rumble is felt, in tenths.
    pub rumble: u8,
    /// The controls that have been changed.
    pub controls: Rebinds,
    /// The difficulty that was last picked.
    pub difficulty: Option<String>,
    /// The initials that were last entered.
    pub initials: String,
}

impl Settings {
    /// Makes the changes that lead from `before` to `after`, and no others. Each volume and each action of each player
    /// counts by itself.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        merge(&mut self.look, &before.look, &after.look);
        merge(&mut self.scaling, &before.scaling, &after.scaling);
        merge(&mut self.fullscreen, &before.fullscreen, &after.fullscreen);
        merge(&mut self.smooth_motion, &before.smooth_motion, &after.smooth_motion);
        merge(&mut self.reduce_flashing, &before.reduce_flashing, &after.reduce_flashing);
        merge(&mut self.shake, &before.shake, &after.shake);
        merge(&mut self.rumble, &before.rumble, &after.rumble);
        merge(&mut self.difficulty, &before.difficulty, &after.difficulty);
        merge(&mut self.initials, &before.initials, &after.initials);
        for (bus, volume) in self.volumes.iter_mut().enumerate() {
            merge(volume, &before.volumes[bus], &after.volumes[bus]);
        }
        for (player, controls) in self.controls.iter_mut().enumerate() {
            let (before, after) = (&before.controls[player], &after.controls[player]);
            controls.retain(|action, _| after.contains_key(action) || !before.contains_key(action));
            for (action, chosen) in after {
                if before.get(action) != Some(chosen) {
                    controls.insert(action.clone(), chosen.clone());
                }
            }
        }
    }
}

fn merge<T: Clone + PartialEq>(value: &mut T, before: &T, after: &T) {
    if before != after {
        value.clone_from(after);
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: None,
            scaling: None,
            fullscreen: false,
            smooth_motion: true,
            volumes: [10; 3],
            reduce_flashing: false,
            shake: 10,
            rumble: 10,
            controls: Rebinds::default(),
            difficulty: None,
            initials: "AAA".into(),
        }
    }
}
