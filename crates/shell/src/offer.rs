use metagine_core::Action;
use metagine_sim::Game;

use crate::Theme;

/// What a game has for the cabinet to show.
#[derive(Clone, Debug)]
pub struct Offer {
    /// Its name.
    pub title: String,
    /// How the cabinet looks.
    pub theme: Theme,
    /// Its modes.
    pub modes: &'static [&'static str],
    /// Its difficulties.
    pub difficulties: &'static [&'static str],
    /// How many can play.
    pub players: usize,
    /// Whether they can drop in and out.
    pub drop_in: bool,
    /// Whether a game can be suspended.
    pub suspend: bool,
    /// Its actions.
    pub actions: &'static [Action],
    /// Whether players may rewind.
    pub rewind: bool,
    /// Whether players may keep a state.
    pub save_states: bool,
    /// The names of its looks, with its own first.
    pub looks: Vec<String>,
}

impl Offer {
    /// What `G` offers.
    pub fn of<G: Game>(title: &str, theme: Theme, looks: Vec<String>) -> Self {
        Self {
            title: title.into(),
            theme,
            modes: G::MODES,
            difficulties: G::DIFFICULTIES,
            players: G::PLAYERS,
            drop_in: G::DROP_IN,
            suspend: G::SUSPEND,
            actions: G::ACTIONS,
            rewind: G::REWIND,
            save_states: G::SAVE_STATES,
            looks,
        }
    }
}

impl Default for Offer {
    fn default() -> Self {
        Self {
            title: String::new(),
            theme: Theme::default(),
            modes: &["normal"],
            difficulties: &["normal"],
            players: 1,
            drop_in: false,
            suspend: false,
            actions: Action::ARCADE,
            rewind: false,
            save_states: false,
            looks: Vec::new(),
        }
    }
}
