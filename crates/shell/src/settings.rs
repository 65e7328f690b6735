use metagine_content::look::Scaling;
use metagine_core::Rebinds;
use serde::{Deserialize, Serialize};

/// What a player has chosen. A game never sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The name of a look, or else the game's own.
    pub look: Option<String>,
    /// In place of the look's.
    pub scaling: Option<Scaling>,
    /// Whether the window covers the monitor.
    pub fullscreen: bool,
    /// Master, music and effects, in tenths.
    pub volumes: [u8; 3],
    /// Whether flashes are softened.
    pub reduce_flashing: bool,
    /// How much of a shake is shown, in tenths.
    pub shake: u8,
    /// The controls that have been changed.
    pub controls: Rebinds,
    /// The difficulty that was last picked.
    pub difficulty: Option<String>,
    /// The initials that were last entered.
    pub initials: String,
}

impl Settings {
    /// These settings, with each field that differs between `before` and `after` as it is in `after`.
    #[must_use]
    pub fn with_changes(self, before: &Self, after: &Self) -> Self {
        macro_rules! merged {
            ($($field:ident),*) => {
                Self { $($field: if before.$field == after.$field { self.$field } else { after.$field.clone() }),* }
            };
        }
        merged!(look, scaling, fullscreen, volumes, reduce_flashing, shake, controls, difficulty, initials)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (look, scaling, fullscreen, reduce_flashing, controls, difficulty) = Default::default();
        Self {
            look,
            scaling,
            fullscreen,
            volumes: [10; 3],
            reduce_flashing,
            shake: 10,
            controls,
            difficulty,
            initials: "AAA".into(),
        }
    }
}
