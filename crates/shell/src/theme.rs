use metagine_core::{Color, Name, Vec2, vec2};
use metagine_draw::Frame;

/// How the cabinet looks and sounds for one game.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    /// Draws the title screen at an age in ticks, with room for the menu. Without one, the
    /// game's title is written out.
    pub title: Option<fn(&mut Frame, u32)>,
    /// Draws a picture above the words GAME OVER, on [`LAYER`](Self::LAYER), at an age in ticks.
    pub game_over: Option<fn(&mut Frame, u32)>,
    /// The middle of the first line of the title's menu, as a share of the screen.
    pub menu: Vec2,
    /// How far down the title, as a share of the screen, a line names the keys as the player has set them.
    pub legend: Option<f32>,
    /// Whether the game's bot gives a demo when the title is left alone.
    pub attract: bool,
    /// The music of the title screen.
    pub music: Option<Name>,
    /// The colour of headings and prompts.
    pub accent: Color,
    /// The colour of other text.
    pub text: Color,
}

impl Theme {
    /// The layer on which the cabinet draws, above whatever a game is likely to use.
    pub const LAYER: i16 = metagine_draw::layer::MENUS;
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            title: None,
            game_over: None,
            menu: vec2(0.5, 0.55),
            legend: None,
            attract: false,
            music: None,
            accent: Color::hex(0xffd23e),
            text: Color::hex(0xc9d6f2),
        }
    }
}
