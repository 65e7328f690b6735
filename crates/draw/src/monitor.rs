//! What a scene is shown on.

use metagine_core::{UVec2, Vec2, uvec2, vec2};

/// The window that a list is for, and how the scene lies in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Monitor {
    /// The window's size in real pixels. With one, no more subpixels are drawn than it can show.
    pub size: Option<UVec2>,
    /// By how many quarters the picture is turned clockwise.
    pub quarter_turns: u32,
    /// The width of a scene pixel over its height.
    pub pixel_aspect: f32,
}

impl Default for Monitor {
    fn default() -> Self {
        Self { size: None, quarter_turns: 0, pixel_aspect: 1.0 }
    }
}

impl Monitor {
    /// The size of `scene` in square pixels that are as high as its own.
    pub fn stretched(&self, scene: UVec2) -> Vec2 {
        scene.as_vec2() * vec2(self.pixel_aspect, 1.0)
    }

    /// A size with its sides swapped, if the picture lies on its side.
    pub fn turned(&self, size: UVec2) -> UVec2 {
        if self.quarter_turns % 2 == 1 { uvec2(size.y, size.x) } else { size }
    }

    /// Where the picture's right points in the window.
    pub fn right(&self) -> Vec2 {
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][self.quarter_turns as usize % 4]
    }

    /// The window that `scene` fills with `rows` of pixels for each of its own.
    pub fn window_for(&self, scene: UVec2, rows: u32) -> UVec2 {
        self.turned((self.stretched(scene) * rows as f32).round().as_uvec2().max(UVec2::ONE))
    }

    /// How many subpixels of `scene` it can show each way.
    pub(crate) fn most_subpixels(&self, scene: UVec2) -> u32 {
        /// Every driver in use can draw into a texture of this side.
        const SIDE: u32 = 4096;
        let rows = self.size.map(|size| (self.turned(size).as_vec2() / self.stretched(scene)).min_element().ceil());
        rows.map_or(u32::MAX, |rows| rows as u32).min(SIDE / scene.max_element().max(1)).max(1)
    }
}
