//! Drawing through a camera.

use metagine_core::{Rect, Vec2};

use crate::{Camera, Frame, camera::Map, layer};

/// The camera that a frame is being drawn through. Quads are added in the world's coordinates, and moved in one
/// sweep when it changes, so a game with no camera pays nothing.
#[derive(Clone, Copy)]
pub(crate) struct Eye {
    camera: Camera,
    parallax: Vec2,
    shake: Vec2,
    map: Map,
    /// How many quads are in the screen's coordinates already.
    settled: usize,
}

impl Eye {
    pub(crate) fn new(screen: Vec2, shake: Vec2) -> Self {
        let camera = Camera::new(Rect { min: Vec2::ZERO, max: screen });
        Self { camera, parallax: Vec2::ONE, shake, map: Map { zoom: 1.0, shift: shake }, settled: 0 }
    }
}

impl Frame<'_> {
    /// Draws what follows, and the particles, through `camera`. Layers from [`layer::HUD`] up are not moved.
    pub fn camera(&mut self, camera: &Camera) {
        self.aim(*camera, self.eye.parallax);
    }

    /// Draws things that move `factor` times as far as the world when the camera does: under 1 for what is far
    /// away, and over 1 for what is near. It is a number, or a `Vec2` for each axis.
    pub fn parallax<F>(&mut self, factor: F, draw: impl FnOnce(&mut Self))
    where
        Vec2: std::ops::Mul<F, Output = Vec2>,
    {
        let outer = self.eye.parallax;
        self.aim(self.eye.camera, outer * factor);
        draw(self);
        self.aim(self.eye.camera, outer);
    }

    /// The part of the world that is visible, with the present camera, parallax and shake.
    #[inline]
    pub fn view(&self) -> Rect {
        self.view_on(0)
    }

    /// The [`view`](Self::view) of what is drawn on `layer`, which from [`layer::HUD`] up is the screen.
    #[inline]
    pub fn view_on(&self, layer: i16) -> Rect {
        self.map_on(layer).seen(self.screen().max)
    }

    #[inline]
    pub(crate) fn map_on(&self, layer: i16) -> Map {
        if layer < layer::HUD { self.eye.map } else { Map::NONE }
    }

    /// Moves the quads drawn so far into the screen's coordinates.
    pub(crate) fn settle(&mut self) {
        let (map, fresh) = (self.eye.map, &mut self.list.quads[self.eye.settled..]);
        self.eye.settled += fresh.len();
        let in_the_world = fresh.iter_mut().filter(|quad| quad.layer < layer::HUD);
        if map.zoom == 1.0 && map != Map::NONE {
            in_the_world.for_each(|quad| quad.corner += map.shift);
        } else if map != Map::NONE {
            for quad in in_the_world {
                quad.corner = map.point(quad.corner);
                quad.across *= map.zoom;
                quad.down = if quad.is_turned() { quad.down } else { quad.down * map.zoom };
            }
        }
    }

    fn aim(&mut self, camera: Camera, parallax: Vec2) {
        self.settle();
        let map = camera.map(parallax);
        let map = Map { shift: map.shift + self.eye.shake, ..map };
        self.eye = Eye { camera, parallax, map, ..self.eye };
    }
}
