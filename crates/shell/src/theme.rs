use metagine_core::{Color, Name};
use metagine_draw::Frame;

/// How the cabinet looks and sounds for one game.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Draws the title screen at an age in ticks, above the prompt that takes its lowest fifth. Without one, the
    /// game's title is written out.
    pub title: Option<fn(&mut Frame, u32)>,
    /// Draws a picture above the words GAME OVER, on [`LAYER`](Self::LAYER), at an age in ticks.
    pub game_over: Option<fn(&mut Frame, u32)>,
    /// The music of the title screen.
    pub music: Option<Name>,
    /// The colour of headings and prompts.
    pub accent: Color,
    /// The colour of other text.
    pub text: Color,
}

impl Theme {
    /// The layer on which the cabinet draws, above whatever a game is likely to use.
    pub const LAYER: i16 = 32_000;
}

impl Default for Theme {
    fn default() -> Self {
        Self { title: None, game_over: None, music: None, accent: Color::hex(0xffd23e), text: Color::hex(0xc9d6f2) }
    }
}
