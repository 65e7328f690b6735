//! What a launch was asked for.

use std::path::PathBuf;

use metagine_content::Assets;
use metagine_core::Name;
use metagine_shell::Theme;
use metagine_sim::{Label, Replay, Start};

/// What a launch was asked for, as plain data. It is made once, from flags or from a page's address.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which game this is.
    pub game: Label,
    /// What the cabinet calls it.
    pub title: String,
    /// How the cabinet looks. Without one, play starts at once.
    pub cabinet: Option<Theme>,
    /// The name of the game's own look, if that is not `arcade`.
    pub own_look: Option<String>,
    /// A look that holds until the player picks another.
    pub look: Option<Name>,
    /// Who gives the input.
    pub player: Player,
    /// The seed of every game. Without one, each has its own.
    pub seed: Option<u64>,
    /// The mode, if it is not the first.
    pub mode: Option<String>,
    /// The difficulty, if it is not the middle one.
    pub difficulty: Option<String>,
    /// How many play. 0 counts as 1.
    pub players: usize,
    /// After how many ticks to stop. A person's game then also stops when it is over.
    pub ticks: Option<u64>,
    /// Whether nobody is watching, so that neither history nor checkpoints are kept.
    pub headless: bool,
    /// Where to write the replay. Each further game gets a numbered file beside it.
    pub record: Option<PathBuf>,
    /// Whether [`Finished`](crate::Finished) is to have the whole of the last game.
    pub keep_last_game: bool,
    /// Where the player's files are. Without them, nothing outlasts the launch.
    pub folders: Option<Folders>,
    /// Where a crash leaves its replay.
    pub crashes: Option<PathBuf>,
    /// The command that starts the game with the same assets, for the message after a crash.
    pub command: String,
    /// While other files override the assets, the [hash](Assets::play_hash) of the game's own.
    pub own_rules: Option<u64>,
    /// A number that differs in each launch. Seeds and the ids of games come from it.
    pub entropy: u64,
}

/// Who gives a launch its input.
#[derive(Clone, Debug, Default)]
pub enum Player {
    /// People, with keys and gamepads.
    #[default]
    People,
    /// The game's bot.
    Bot,
    /// The replay from this file.
    Replay(PathBuf, Box<Replay>),
}

/// Where a player's files are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// The folder of the settings.
    pub settings: PathBuf,
    /// The folder of all else.
    pub data: PathBuf,
}

impl Options {
    /// Whether people play whole games, so that the cabinet shows and their files are used.
    pub fn is_for_people(&self) -> bool {
        matches!(self.player, Player::People) && self.ticks.is_none()
    }

    /// What they say of how a game begins, but for the seed.
    pub(crate) fn start(&self) -> Start {
        Start {
            mode: self.mode.clone(),
            difficulty: self.difficulty.clone(),
            players: self.players.max(1),
            ..Start::default()
        }
    }

    /// Whether they ask for a particular new game.
    pub(crate) fn names_a_start(&self) -> bool {
        self.seed.is_some() || self.mode.is_some() || self.difficulty.is_some() || self.players > 1
    }

    /// Whether `assets` have other rules than the game's own, so that scores are kept apart.
    pub(crate) fn is_modded(&self, assets: &Assets) -> bool {
        self.own_rules.is_some_and(|own| own != assets.play_hash())
    }

    pub(crate) fn own_look(&self) -> &str {
        self.own_look.as_deref().unwrap_or("arcade")
    }
}
