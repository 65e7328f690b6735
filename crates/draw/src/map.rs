//! Tile maps, at a cost that follows what is in view.

use std::ops::Range;

use metagine_content::{
    Map, Region, Tile, Tilemap,
    map::{Content, Layer},
};
use metagine_core::{Affine, Color, Name, Rect, Vec2, ivec2, math::snap, vec2};
use wide::i32x4;

use crate::{Draw, Frame, Paint, Quad, Style, Track, motion::key};

/// How many cells of a row are read at a time.
const SPAN: usize = 64;

impl<'a> Frame<'a> {
    /// Draws the layers of a map from back to front, with the changes that the game has made.
    ///
    /// An unknown name is logged once, with the nearest known one.
    pub fn map<'m>(&mut self, level: &'m Tilemap) -> Draw<'_, 'a, MapPaint<'m>> {
        self.draw(Color::WHITE, MapPaint { level, pos: Vec2::ZERO, age: 0, only: None, parallax: true, objects: true })
    }
}

/// A map being drawn.
pub struct MapPaint<'m> {
    level: &'m Tilemap,
    pos: Vec2,
    age: u32,
    only: Option<Name>,
    parallax: bool,
    objects: bool,
}

impl Draw<'_, '_, MapPaint<'_>> {
    /// Shows its animated tiles as they are `ticks` after their start.
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.paint.age = ticks;
        self
    }

    /// Puts the map's origin at `pos`.
    pub fn at(&mut self, pos: Vec2) -> &mut Self {
        self.paint.pos = pos;
        self
    }

    /// Draws just the map's layer of that name, even if it is hidden.
    pub fn only(&mut self, layer: impl Into<Name>) -> &mut Self {
        self.paint.only = Some(layer.into());
        self
    }

    /// Draws every layer where it lies in the file.
    pub fn without_parallax(&mut self) -> &mut Self {
        self.paint.parallax = false;
        self
    }

    /// Leaves out the tile objects.
    pub fn without_objects(&mut self) -> &mut Self {
        self.paint.objects = false;
        self
    }
}

impl Paint for MapPaint<'_> {
    const IS_ONE_THING: bool = false;

    fn paint(&self, frame: &mut Frame, style: Style) {
        let Some(map) = frame.assets.maps.get_or_report(self.level.name()) else { return };
        let key = key((self.level.name().bits(), self.only.map(Name::bits)));
        let moved = Self { pos: frame.smoothed(key, self.pos, Track::STRIDE, Vec2::ZERO), ..*self };
        match self.only {
            Some(name) => {
                if let Some(layer) = map.layer_or_report(name) {
                    moved.layer(frame, map, layer, style);
                }
            }
            None => {
                for layer in map.layers.iter().filter(|layer| self.level.is_shown(layer)) {
                    moved.layer(frame, map, layer, style);
                }
            }
        }
    }
}

impl MapPaint<'_> {
    fn layer(&self, frame: &mut Frame, map: &Map, layer: &Layer, style: Style) {
        let style = Style {
            tint: times(style.tint, layer.tint),
            layer: style.layer.saturating_add(layer.raised),
            additive: style.additive || layer.additive,
            ..style
        };
        let view = frame.view_on(style.layer);
        let drift = if self.parallax { Vec2::ONE - layer.parallax } else { Vec2::ZERO };
        // Rounded once for the whole layer, so that its tiles never part.
        let origin = self.pos + layer.offset + (view.center() - self.pos - map.parallax_origin) * drift;
        let origin = frame.snap_on(style.layer, origin);
        let view = view.moved(-origin);
        if view.is_empty() || !view.size().is_finite() {
            return;
        }
        match &layer.content {
            Content::Tiles { .. } => self.tiles(frame, map, layer, (origin, view), style),
            Content::Image { region, repeat } => image(frame, *region, *repeat, (origin, view), style),
            Content::Objects(scenery) if self.objects => {
                for (tile, place, opacity) in scenery.within(view) {
                    let Some(face) = map.face(tile) else { continue };
                    let style = Style { tint: times(style.tint, Color::WHITE.alpha(opacity)), ..style };
                    stretch(
                        frame,
                        face.region(self.age),
                        Affine { offset: snap(place.offset) + origin, ..place },
                        style,
                    );
                }
            }
            Content::Objects(_) => {}
        }
    }

    fn tiles(&self, frame: &mut Frame, map: &Map, layer: &Layer, (origin, view): (Vec2, Rect), style: Style) {
        let reach = self.level.reach(map, layer);
        let end = map.first_cell + map.size.as_ivec2();
        let min = map.cell_at(view.min - reach.max).saturating_add(ivec2(1, 1)).clamp(map.first_cell, end);
        let max = ((view.max - reach.min) / map.tile_size).ceil().as_ivec2().clamp(min, end);
        let [leftwards, upwards] = map.backwards;
        let mut span = [Tile::EMPTY; SPAN];
        let blank = style.unplaced(frame.assets.atlas.white);
        frame.list.note(style.layer);
        for y in ordered(min.y..max.y, 1, upwards) {
            for left in ordered(min.x..max.x, SPAN, leftwards) {
                let count = SPAN.min((max.x - left) as usize);
                self.level.read(layer, ivec2(left, y), &mut span[..count]);
                // A bit for each cell that holds a tile spares a wild branch on each cell.
                let fours = bytemuck::cast_ref::<_, [[i32; 4]; SPAN / 4]>(&span)[..count.div_ceil(4)].iter();
                let blank_bits =
                    |four: &[i32; 4]| u64::from(i32x4::from_array(*four).simd_eq(i32x4::ZERO).to_bitmask());
                let mut filled =
                    !fours.rfold(0, |bits, four| bits << 4 | blank_bits(four)) & u64::MAX >> (SPAN - count);
                let corner = origin + ivec2(left, y).as_vec2() * map.tile_size;
                while filled != 0 {
                    let x = if leftwards { filled.ilog2() } else { filled.trailing_zeros() } as u8;
                    filled ^= 1 << x;
                    let tile = span[usize::from(x) % SPAN];
                    let Some(face) = map.face(tile) else { continue };
                    let cell = corner + vec2(f32::from(x) * map.tile_size.x, 0.0);
                    match face.still() {
                        Some((region, [corner, size])) if tile.is_upright() => {
                            let (across, down, source, page) =
                                (size.with_y(0.0), size.with_x(0.0), region.rect, region.page);
                            frame.list.quads.push(Quad { corner: cell + corner, across, down, source, page, ..blank });
                        }
                        _ => any_tile(frame, face.region(self.age), face.place(tile), cell, style),
                    }
                }
            }
        }
    }
}

/// Kept apart, so that the loop over plain tiles stays in registers.
#[inline(never)]
fn any_tile(frame: &mut Frame, region: Region, place: Affine, cell: Vec2, style: Style) {
    let corner = place.offset + cell;
    if region.is_large() {
        stretch(frame, region, Affine { offset: corner, ..place }, style);
    } else {
        frame.list.quads.push(Quad { corner, across: place.x, down: place.y, ..style.unplaced(region) });
    }
}

/// Every `step`th number of `range` from its start, rising or falling.
#[inline]
fn ordered(range: Range<i32>, step: usize, falling: bool) -> impl Iterator<Item = i32> {
    let count = range.len().div_ceil(step);
    (0..count).map(move |nth| range.start + (if falling { count - 1 - nth } else { nth } * step) as i32)
}

fn image(frame: &mut Frame, region: Region, repeat: [bool; 2], (origin, view): (Vec2, Rect), style: Style) {
    let size = region.size();
    if size.min_element() == 0.0 {
        return;
    }
    let (min, max) = ((view.min / size).floor().as_ivec2(), (view.max / size).ceil().as_ivec2());
    let copies = |axis: usize| if repeat[axis] { min[axis]..max[axis] } else { min[axis].max(0)..max[axis].min(1) };
    for y in copies(1) {
        for x in copies(0) {
            frame.quad(
                region,
                Affine { x: Vec2::X, y: Vec2::Y, offset: origin + vec2(x as f32, y as f32) * size },
                style,
            );
        }
    }
}

/// Draws `region` over the unit square that `place` maps.
#[inline]
fn stretch(frame: &mut Frame, region: Region, place: Affine, style: Style) {
    let size = region.size().max(Vec2::ONE);
    frame.quad(region, Affine { x: place.x / size.x, y: place.y / size.y, ..place }, style);
}

fn times(a: Color, b: Color) -> Color {
    let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
    Color { r: times(a.r, b.r), g: times(a.g, b.g), b: times(a.b, b.b), a: times(a.a, b.a) }
}
