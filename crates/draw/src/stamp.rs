//! Thousands of copies of one sprite.
//!
//! Each way that the sprite can look is made into a quad once. A copy is then that quad, moved.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2};

use metagine_content::Sprite;
use metagine_core::{
    Name, Pose, Vec2,
    lanes::{BLOCK, flags, ones},
    math::{ROUNDER, round},
    vec2,
};

use crate::{DrawList, Frame, Quad, Style};

/// The quads for each frame of the sprite: the four quarter turns and then any other angle, plain and then mirrored.
const SLANTED: u32 = 4;
const MIRRORED: u32 = 5;
const POSES: u32 = 10;

/// Fewer copies than this for each frame of the sprite are quicker drawn one by one.
const FEW: usize = 16;

/// A sprite that is ready to be [drawn](Self::draw) a block of copies at a time, exactly as [`Frame::sprite`] would.
pub struct Stamp<'a> {
    name: Name,
    scale: f32,
    style: Style,
    /// Whose quads are in the list's `stamps`. It has none when the copies are drawn one by one.
    sprite: Option<&'a Sprite>,
    /// Which of those the list's `stamp_row` is full of.
    row_look: Option<u32>,
    /// Into how many steps a pixel is cut.
    grid: f32,
}

/// Where a block of copies go, and how they look.
#[derive(Clone, Copy)]
pub struct Copies<'a> {
    /// A bit for each that is drawn.
    pub shown: u32,
    /// How far across their origins are.
    pub x: &'a [f32; BLOCK],
    /// How far down.
    pub y: &'a [f32; BLOCK],
    /// Clockwise, in radians. With none, they are upright.
    pub rotations: Option<&'a [f32; BLOCK]>,
    /// A bit for each that is mirrored left to right.
    pub mirrored: u32,
    /// The tick at which the animation of each began.
    pub starts: &'a [u32; BLOCK],
    /// The present tick.
    pub now: u32,
    /// A bit for each that is drawn white.
    pub white: u32,
}

impl<'a> Frame<'a> {
    /// Prepares to draw about `count` copies of a sprite. Only the latest stamp can be used.
    pub fn stamp(&mut self, name: Name, scale: f32, style: Style, count: usize) -> Stamp<'a> {
        let mut stamp = Stamp { name, scale, style, sprite: None, row_look: None, grid: self.grid_on(style.layer) };
        let sprite = self.assets.sprites.get_or_report(name);
        let Some(sprite) = sprite.filter(|sprite| count >= FEW * sprite.frames().len()) else { return stamp };
        self.list.stamps.clear();
        for cel in sprite.frames() {
            for scale in [vec2(scale, scale), vec2(-scale, scale)] {
                let pose = |rotation| Pose { pos: Vec2::ZERO, scale, rotation };
                let slanted =
                    cel.origin_in_eighths().and_then(|origin| style.unplaced(cel.region).turned(pose(1.0), origin));
                let Some(slanted) = slanted else { return stamp };
                for quarters in 0..SLANTED {
                    let place = pose(quarters as f32 * FRAC_PI_2).pixels(cel.origin);
                    self.list.stamps.push(style.quad(cel.region, place));
                }
                self.list.stamps.push(Quad { down: slanted.down.with_y(0.0), ..slanted });
            }
        }
        stamp.sprite = Some(sprite);
        stamp
    }
}

impl Stamp<'_> {
    /// Draws a block of copies, in their order. Call it within [`widest`](metagine_core::lanes::widest).
    #[inline(always)]
    pub fn draw(&mut self, frame: &mut Frame, copies: &Copies) {
        let Some(sprite) = self.sprite else { return self.draw_each(frame, *copies) };
        let list = &mut *frame.list;
        list.note(self.style.layer);
        let first = list.quads.len();
        match copies.shared_look(sprite) {
            Some(look) => self.draw_alike(list, copies, look),
            None => draw_mixed(list, copies, sprite, self.grid),
        }
        for lane in ones(copies.white & copies.shown) {
            let shown_before = (copies.shown & !(u32::MAX << lane)).count_ones();
            list.quads[first + shown_before as usize].flash = u8::MAX;
        }
    }

    /// Copies a row of equal quads in one go, and then moves and turns each.
    #[inline(always)]
    fn draw_alike(&mut self, list: &mut DrawList, copies: &Copies, look: u32) {
        let stamp = list.stamps[look as usize];
        if self.row_look != Some(look) {
            self.row_look = Some(look);
            list.stamp_row.clear();
            list.stamp_row.resize(BLOCK, stamp);
        }
        let corners = copies.places(stamp.corner, self.grid);
        let angles = match copies.rotations {
            Some(rotations) if stamp.is_turned() => *rotations,
            _ => [stamp.down.y; BLOCK],
        };
        let first = list.quads.len();
        list.quads.extend_from_slice(&list.stamp_row[..BLOCK]);
        let quads = &mut list.quads[first..][..BLOCK];
        if copies.shown == u32::MAX {
            for (lane, quad) in quads.iter_mut().enumerate() {
                quad.corner = corners[lane];
                quad.down.y = angles[lane];
            }
            return;
        }
        // One that is not shown is overwritten by the next. That takes no branch, which could not be predicted.
        let mut count = 0;
        for lane in 0..BLOCK {
            quads[count % BLOCK].corner = corners[lane];
            quads[count % BLOCK].down.y = angles[lane];
            count += (copies.shown >> lane & 1) as usize;
        }
        list.quads.truncate(first + count);
    }

    #[inline(never)]
    fn draw_each(&self, frame: &mut Frame, copies: Copies) {
        for lane in ones(copies.shown) {
            let across = if copies.is_mirrored(lane) { -self.scale } else { self.scale };
            let rotation = copies.rotations.map_or(0.0, |rotations| rotations[lane]);
            let pose = Pose { pos: vec2(copies.x[lane], copies.y[lane]), scale: vec2(across, self.scale), rotation };
            let flash = if copies.white & 1 << lane != 0 { u8::MAX } else { self.style.flash };
            frame.sprite(self.name, pose).age(copies.age(lane)).style(Style { flash, ..self.style });
        }
    }
}

#[inline(always)]
fn draw_mixed(list: &mut DrawList, copies: &Copies, sprite: &Sprite, grid: f32) {
    let places = copies.places(Vec2::ZERO, grid);
    let rotations = copies.rotations.unwrap_or(&[0.0; BLOCK]);
    let mut looks = [0; BLOCK];
    let mut angles = [0.0; BLOCK];
    for lane in 0..BLOCK {
        let turn = turn(rotations[lane]);
        angles[lane] = if turn == SLANTED { rotations[lane] } else { 0.0 };
        looks[lane] = turn + if copies.is_mirrored(lane) { MIRRORED } else { 0 };
    }
    let is_animated = sprite.frames().len() > 1;
    for lane in ones(copies.shown) {
        let frame = if is_animated { sprite.number_at(copies.age(lane)) } else { 0 };
        let mut quad = list.stamps[frame * POSES as usize + looks[lane] as usize];
        quad.corner += places[lane];
        quad.down.y += angles[lane];
        list.quads.push(quad);
    }
}

impl Copies<'_> {
    /// The one of a stamp's quads that all of them show, if they do. Neighbours were often made together, and so are
    /// alike.
    #[inline(always)]
    fn shared_look(&self, sprite: &Sprite) -> Option<u32> {
        let first = self.shown.trailing_zeros() as usize % BLOCK;
        let mut look = 0;
        let mut others = self.mirrored;
        if self.is_mirrored(first) {
            look = MIRRORED;
            others = !self.mirrored;
        }
        if let Some(rotations) = self.rotations {
            let square = flags(|lane| turn(rotations[lane]) != SLANTED);
            if square & self.shown == 0 {
                look += SLANTED;
            } else {
                look += turn(rotations[first]);
                others |= flags(|lane| rotations[lane] != rotations[first]);
            }
        }
        if sprite.frames().len() > 1 {
            look += sprite.number_at(self.age(first)) as u32 * POSES;
            others |= flags(|lane| self.starts[lane] != self.starts[first]);
        }
        (others & self.shown == 0).then_some(look)
    }

    /// The nearest of `grid` steps in a pixel to each, moved by `offset`.
    #[inline(always)]
    fn places(&self, offset: Vec2, grid: f32) -> [Vec2; BLOCK] {
        let mut places = [Vec2::ZERO; BLOCK];
        if grid != 1.0 {
            for (lane, place) in places.iter_mut().enumerate() {
                *place = vec2(round(self.x[lane] * grid), round(self.y[lane] * grid)) / grid + offset;
            }
            return places;
        }
        for (lane, place) in places.iter_mut().enumerate() {
            *place = vec2(round(self.x[lane]), round(self.y[lane])) + offset;
        }
        places
    }

    #[inline(always)]
    fn is_mirrored(&self, lane: usize) -> bool {
        self.mirrored & 1 << lane != 0
    }

    #[inline(always)]
    fn age(&self, lane: usize) -> u32 {
        self.now.wrapping_sub(self.starts[lane])
    }
}

/// How many quarter turns an angle is, or else [`SLANTED`]. The test is that by which `math::direction` makes them
/// exact.
#[inline(always)]
fn turn(angle: f32) -> u32 {
    let quarters = angle * FRAC_2_PI + ROUNDER;
    let is_square = (angle - (quarters - ROUNDER) * FRAC_PI_2).abs() < 4e-6;
    if is_square { quarters.to_bits() % 4 } else { SLANTED }
}
