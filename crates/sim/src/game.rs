use metagine_core::{Action, UVec2, uvec2};
use metagine_draw::Frame;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Bot, Setup, Tick};

/// Any error. `?` turns the engine's errors and the game's own into it.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// The result of setting a game up.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The whole state of a game.
///
/// Keep everything that [`update`](Self::update) depends on in this value, and take chance from `tick.rng`. The same
/// seed and input then give the same game on every machine.
pub trait Game: Clone + Serialize + DeserializeOwned + 'static {
    /// The size of the picture in pixels.
    const SIZE: UVec2 = uvec2(480, 270);
    /// The width of a pixel over its height, from 0.25 to 4. For 384x224 on a 4:3 monitor it is 7/9.
    const PIXEL_ASPECT: f32 = 1.0;
    /// What the player can do, and with which keys.
    const ACTIONS: &[Action] = Action::ARCADE;
    /// The ways to play. The first is the default. [`choices!`](crate::choices) makes them an enum.
    const MODES: &[&str] = &["normal"];
    /// From the easiest to the hardest. The middle one is the default.
    const DIFFICULTIES: &[&str] = &["normal"];
    /// How many can play at once, up to 8.
    const PLAYERS: usize = 1;
    /// Whether players may [drop in](metagine_core::Input::dropped_in) and out while a game is under way.
    const DROP_IN: bool = false;
    /// Whether quitting keeps the game under way, to be continued at the very tick.
    const SUSPEND: bool = false;
    /// Whether players may rewind, with Backspace or a gamepad's left bumper.
    const REWIND: bool = false;
    /// Whether players may keep a state and go back to it, with F5 and F9 or from the pause menu.
    const SAVE_STATES: bool = false;
    /// Raise it when the type of the [save data](crate::Tick::save) changes. Data of a higher version is left alone.
    const SAVE_VERSION: u32 = 1;

    /// A game at its start.
    ///
    /// # Errors
    /// The cabinet shows the message. Without one, it ends the program.
    fn new(setup: &mut Setup) -> Result<Self>;

    /// Advances by a sixtieth of a second. If it cannot go on, it calls [`Tick::fail`].
    fn update(&mut self, tick: &mut Tick);

    /// Shows the present state.
    fn draw(&self, frame: &mut Frame);

    /// Draws over the game while F3 is on.
    fn draw_debug(&self, _frame: &mut Frame) {}

    /// Whether the game is over, and its score.
    fn status(&self) -> Status {
        Status::default()
    }

    /// The cabinet's heading once the game is over, such as `YOU WIN`.
    fn verdict(&self) -> &'static str {
        "GAME OVER"
    }

    /// What a run with `--ticks` prints after the score, as `key=value`.
    fn facts(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Plays one tick in place of a player, for `--autoplay`.
    fn bot(&self, _bot: &mut Bot) {}
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Whether it has ended.
    pub over: bool,
    /// The player's points.
    pub score: u64,
}
