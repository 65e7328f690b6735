//! Drawing through a camera.

use metagine_core::{Affine, Pose, Rect, Vec2, math::snap};

use crate::{
    Camera, Frame, Track,
    camera::{Aim, Map},
    layer,
};

/// The camera that a frame is being drawn through. Quads are added in the world's coordinates, and moved in one
/// sweep when it changes, so a game with no camera pays nothing.
#[derive(Clone, Copy)]
pub(crate) struct Eye {
    aim: Aim,
    /// Whether the game has given the camera, within the present lens or viewport.
    pub(crate) is_aimed: bool,
    parallax: Vec2,
    shake: Vec2,
    map: Map,
    /// Whether there is neither a zoom nor a subpixel, so that all layers are rounded alike.
    is_plain: bool,
    /// How many quads are in the screen's coordinates already.
    settled: usize,
}

impl Eye {
    /// One with no camera, for the quads from `first` on.
    pub(crate) fn new(screen: Rect, subpixels: u32, shake: Vec2, first: usize) -> Self {
        let aim = Camera::new(screen).aim().with_subpixels(subpixels);
        let map = Map { zoom: 1.0, shift: shake };
        Self { aim, is_aimed: false, parallax: Vec2::ONE, shake, map, is_plain: is_plain(&aim), settled: first }
    }
}

fn is_plain(aim: &Aim) -> bool {
    aim.grid == 1.0 && aim.zoom == 1.0
}

impl Frame<'_> {
    /// Draws what follows, and the particles, through `camera`. Layers from [`layer::HUD`] up are not moved.
    pub fn camera(&mut self, camera: &Camera) {
        if self.eye.is_aimed && self.eye.aim.screen != camera.screen {
            self.draw_world_particles();
        }
        let aim = self.aim_of(camera);
        self.look_through(aim, self.eye.parallax);
        self.eye.is_aimed = true;
    }

    /// Draws things that move `factor` times as far as the world when the camera does: under 1 for what is far
    /// away, and over 1 for what is near. It is a number, or a `Vec2` for each axis.
    pub fn parallax<F>(&mut self, factor: F, draw: impl FnOnce(&mut Self))
    where
        Vec2: std::ops::Mul<F, Output = Vec2>,
    {
        let outer = self.eye.parallax;
        self.look_through(self.eye.aim, outer * factor);
        draw(self);
        self.look_through(self.eye.aim, outer);
    }

    /// The part of the world that is visible, with the present camera, parallax and shake.
    #[inline]
    pub fn view(&self) -> Rect {
        self.view_on(0)
    }

    /// The [`view`](Self::view) of what is drawn on `layer`, which from [`layer::HUD`] up is the screen.
    #[inline]
    pub fn view_on(&self, layer: i16) -> Rect {
        self.map_on(layer).seen(self.screen)
    }

    /// Where a place in the world is on the screen in this picture, as for a marker on the HUD.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.eye.map.point(self.snap(world))
    }

    /// The track of what the camera follows, if the camera has cut to that in this tick and does not pan.
    #[inline]
    pub fn camera_cut(&self) -> Option<Track> {
        self.eye.aim.cut
    }

    #[inline]
    pub(crate) fn map_on(&self, layer: i16) -> Map {
        if layer < layer::HUD { self.eye.map } else { Map::NONE }
    }

    /// Into how many steps a pixel of `layer` is cut.
    #[inline]
    pub(crate) fn grid_on(&self, layer: i16) -> f32 {
        if layer < layer::HUD { self.eye.aim.grid } else { 1.0 }
    }

    /// The nearest place in the world at which something can be drawn.
    #[inline(always)]
    pub(crate) fn snap(&self, pos: Vec2) -> Vec2 {
        let grid = self.eye.aim.grid;
        if self.eye.is_plain { snap(pos) } else { snap(pos * grid) / grid }
    }

    #[inline]
    pub(crate) fn snap_on(&self, layer: i16, pos: Vec2) -> Vec2 {
        snap_to(self.grid_on(layer), pos)
    }

    /// Whether a sprite on `layer` needs more than to be [snapped](Self::snap) as in the world.
    #[inline(always)]
    pub(crate) fn is_special(&self, layer: i16) -> bool {
        !self.eye.is_plain && layer >= layer::LABELS
    }

    /// What a label is scaled by, so that the zoom leaves its pixels whole.
    pub(crate) fn label_scale(&self, layer: i16) -> f32 {
        let zoom = self.eye.map.zoom;
        if (layer::LABELS..layer::FOREGROUND).contains(&layer) { zoom.round().max(1.0) / zoom } else { 1.0 }
    }

    /// If the quads from `first` on are a label at `anchor`, scales and moves them to land on whole pixels.
    #[inline]
    pub(crate) fn sharpen_label(&mut self, first: usize, anchor: Vec2, layer: i16) {
        let scale = self.label_scale(layer);
        if scale == 1.0 {
            return;
        }
        let map = self.eye.map;
        let moved = map.under(snap_to(self.list.subpixels() as f32, map.point(anchor)));
        for quad in &mut self.list.quads[first..] {
            quad.corner = moved + (quad.corner - anchor) * scale;
            quad.across *= scale;
            quad.down *= scale;
        }
    }

    /// Moves the quads from `first` on, which were made around the whole pixel at `pos`, as near to `pos` as can be.
    pub(crate) fn move_off_pixel(&mut self, first: usize, pos: Vec2, layer: i16) {
        if self.grid_on(layer) != 1.0 {
            let offset = self.snap(pos) - snap(pos);
            for quad in &mut self.list.quads[first..] {
                quad.corner += offset;
            }
        }
    }

    /// Moves the quads drawn so far into the screen's coordinates.
    pub(crate) fn settle(&mut self) {
        let map = self.eye.map;
        let fresh = &mut self.list.quads[self.eye.settled..];
        self.eye.settled += fresh.len();
        let in_the_world = fresh.iter_mut().filter(|quad| quad.layer < layer::HUD);
        if map.zoom == 1.0 && map != Map::NONE {
            for quad in in_the_world {
                quad.corner += map.shift;
            }
        } else if map != Map::NONE {
            for quad in in_the_world {
                quad.corner = map.point(quad.corner);
                quad.across *= map.zoom;
                quad.down = if quad.is_turned() { quad.down } else { quad.down * map.zoom };
            }
        }
    }

    /// Draws what follows through `eye`, and returns the one before.
    pub(crate) fn replace_eye(&mut self, eye: Eye) -> Eye {
        self.settle();
        let settled = self.eye.settled;
        std::mem::replace(&mut self.eye, Eye { settled, ..eye })
    }

    fn look_through(&mut self, aim: Aim, parallax: Vec2) {
        let map = aim.map(parallax);
        let map = Map { shift: map.shift + self.eye.shake, ..map };
        self.replace_eye(Eye { aim, parallax, map, is_plain: is_plain(&aim), ..self.eye });
    }
}

/// The nearest of `grid` steps in each pixel.
#[inline(always)]
pub(crate) fn snap_to(grid: f32, pos: Vec2) -> Vec2 {
    if grid == 1.0 { snap(pos) } else { snap(pos * grid) / grid }
}

/// [`Pose::pixels`] for a pose whose position has been snapped already, and may be between two pixels.
#[inline(always)]
pub(crate) fn placed(pose: Pose, origin: Vec2) -> Affine {
    let place = Pose { pos: Vec2::ZERO, ..pose }.pixels(origin);
    Affine { offset: place.offset + pose.pos, ..place }
}
