use metagine_core::Name;

use crate::Settings;

/// What the shell needs its host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Begin a game with the shell's [`start`](crate::Shell::start).
    Play,
    /// End the game if it is under way, and begin another like it with the same people in their seats.
    PlayAgain,
    /// Keep a copy of these saves, and erase them.
    StartFresh(Vec<String>),
    /// Take up the suspended game.
    Continue,
    /// Keep the game under way for later, and go to the title.
    Suspend,
    /// End the game under way, or else the suspended one.
    GiveUp,
    /// Let the bot play.
    Demo,
    /// Play the replay of the entry with this id.
    Watch(u64),
    /// Stop the demo, the replay, or the wait for a game to begin.
    Stop,
    /// Give these initials to the score that was last entered.
    Sign(String),
    /// Keep the game's state.
    SaveState,
    /// Go back to it.
    LoadState,
    /// Free this player's seat.
    DropOut(usize),
    /// Make these the settings.
    ChangeSettings(Box<Settings>),
    /// Play a menu's sound.
    Sound(Name),
    /// End the program.
    Quit,
}
