//! Sprites that fill an area: backdrops that repeat, and panels cut in nine.

use metagine_content::{Region, Sprite};
use metagine_core::{
    Affine, Color, Name, Pose, Rect, Vec2,
    math::{floor, snap},
    vec2,
};

use crate::{Draw, Frame, Paint, Style, Track, motion::key};

impl<'a> Frame<'a> {
    /// Repeats a sprite over the whole view, with one copy's top-left corner at `pos`.
    pub fn backdrop(&mut self, name: impl Into<Name>, pos: Vec2) -> Draw<'_, 'a, BackdropPaint<'a>> {
        let name = name.into();
        let sprite = self.assets.sprites.get_or_report(name);
        self.draw(Color::WHITE, BackdropPaint { name, sprite, age: 0, pos, repeat: [true; 2] })
    }

    /// Fills `rect` with a sprite whose corners, `border` pixels square, keep their size while the rest stretches.
    pub fn nine_slice(&mut self, name: impl Into<Name>, rect: Rect, border: u16) -> Draw<'_, 'a, NineSlicePaint> {
        let region = self.assets.sprites.get_or_report(name.into()).map(|sprite| sprite.frame(0).region);
        self.draw(Color::WHITE, NineSlicePaint { region, rect, borders: [border; 4], tiled: false })
    }

    /// Fills the visible part of `area` with copies of `region`, one of which has its corner at `start`.
    fn repeat(&mut self, region: Region, start: Vec2, area: Rect, style: Style) {
        let (size, seen) = (region.size(), area.intersection(self.view_on(style.layer)));
        if seen.is_empty() || size.min_element() == 0.0 || !start.is_finite() {
            return;
        }
        let first = start + ((seen.min - start) / size).map(floor) * size;
        let counts = ((seen.max - first) / size).ceil().as_uvec2();
        for place in (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| first + vec2(x as f32, y as f32) * size)) {
            let [width, height] = size.min(area.max - place).to_array().map(|side| side.round() as u16);
            let part = Region { rect: [region.rect[0], region.rect[1], width, height], ..region };
            self.quad(part, Pose::at(place).exact(), style);
        }
    }
}

/// A backdrop being drawn.
pub struct BackdropPaint<'a> {
    name: Name,
    sprite: Option<&'a Sprite>,
    age: u32,
    pos: Vec2,
    repeat: [bool; 2],
}

impl Draw<'_, '_, BackdropPaint<'_>> {
    /// Repeats it only sideways, as for a range of hills.
    pub fn across(&mut self) -> &mut Self {
        self.paint.repeat = [true, false];
        self
    }

    /// Repeats it only up and down, as for a road.
    pub fn down(&mut self) -> &mut Self {
        self.paint.repeat = [false, true];
        self
    }

    /// Shows the animation as it is `ticks` after its start.
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.paint.age = ticks;
        self
    }
}

impl Paint for BackdropPaint<'_> {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let Some(region) = self.sprite.map(|sprite| sprite.at(self.age).region) else { return };
        let where_it_repeats = |length: Vec2| Vec2::select(self.repeat.into(), length, Vec2::ZERO);
        let pos = frame.smoothed(key(self.name.bits()), self.pos, Track::STRIDE, where_it_repeats(region.size()));
        let pos = frame.snap_on(style.layer, pos);
        let endless = where_it_repeats(Vec2::INFINITY);
        frame.repeat(region, pos, Rect { min: pos - endless, max: pos + region.size() + endless }, style);
    }
}

/// A panel being drawn.
pub struct NineSlicePaint {
    region: Option<Region>,
    rect: Rect,
    borders: [u16; 4],
    tiled: bool,
}

impl Draw<'_, '_, NineSlicePaint> {
    /// Gives each side a border of its own.
    pub fn borders(&mut self, left: u16, top: u16, right: u16, bottom: u16) -> &mut Self {
        self.paint.borders = [left, top, right, bottom];
        self
    }

    /// Repeats the edges and the middle instead of stretching them.
    pub fn tiled(&mut self) -> &mut Self {
        self.paint.tiled = true;
        self
    }
}

impl NineSlicePaint {
    /// Along one axis, the three parts: where each starts in the atlas and its length there, and its ends when drawn.
    fn parts(&self, region: Region, axis: usize) -> [(u16, u16, [f32; 2]); 3] {
        let (from, length) = (region.rect[axis], region.rect[axis + 2]);
        let (min, max) = (self.rect.min[axis], self.rect.max[axis]);
        // At least one pixel is left to stretch.
        let near = self.borders[axis].min(length.saturating_sub(1));
        let far = self.borders[axis + 2].min(length.saturating_sub(near + 1));
        // A panel too small for its borders loses their inner pixels.
        let room = (max - min) as u16;
        let near_shown = near.min(room - far.min(room / 2));
        let far_shown = far.min(room - near_shown);
        let inner = [min + f32::from(near_shown), max - f32::from(far_shown)];
        [
            (from, near_shown, [min, inner[0]]),
            (from + near, length - near - far, inner),
            (from + length - far_shown, far_shown, [inner[1], max]),
        ]
    }
}

impl Paint for NineSlicePaint {
    fn paint(&self, frame: &mut Frame, style: Style) {
        let Some(region) = self.region else { return };
        let first = frame.list.quads.len();
        // Its size is rounded by itself, so that it does not change as the panel moves between pixels.
        let min = snap(self.rect.min);
        let max = min + snap(frame.snap_on(style.layer, self.rect.max) - frame.snap_on(style.layer, self.rect.min));
        let whole = Self { rect: Rect { min, max }, ..*self };
        for (top, height, ys) in whole.parts(region, 1) {
            for (left, width, xs) in whole.parts(region, 0) {
                let part = Region { rect: [left, top, width, height], ..region };
                let area = Rect { min: vec2(xs[0], ys[0]), max: vec2(xs[1], ys[1]) };
                if self.tiled {
                    frame.repeat(part, area.min, area, style);
                } else if !area.is_empty() && width.min(height) > 0 {
                    let scale = area.size() / part.size();
                    frame.quad(part, Affine { x: scale.with_y(0.0), y: scale.with_x(0.0), offset: area.min }, style);
                }
            }
        }
        frame.move_off_pixel(first, self.rect.min, style.layer);
    }
}
