//! Thousands of copies of one sprite.
//!
//! Each way that the sprite can look is made into a quad once. A copy is then that quad, moved.

use std::f32::consts::{FRAC_2_PI, FRAC_PI_2};

use metagine_content::Sprite;
use metagine_core::{
    Name, Pose, Vec2,
    lanes::{BLOCK, flags, ones},
    math::{ROUNDER, snap},
    vec2,
};

use crate::{Frame, Quad, Style};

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
    /// Clockwise, in radians.
    pub rotations: &'a [f32; BLOCK],
    /// A bit for each that is mirrored left to right.
    pub mirrored: u32,
    /// The ticks since their animations began.
    pub ages: &'a [u32; BLOCK],
    /// A bit for each that is drawn white.
    pub white: u32,
}

impl<'a> Frame<'a> {
    /// Prepares to draw about `count` copies of a sprite. Only the latest stamp can be used.
    pub fn stamp(&mut self, name: Name, scale: f32, style: Style, count: usize) -> Stamp<'a> {
        let mut stamp = Stamp { name, scale, style, sprite: None };
        let sprite = self.assets.sprites.get_or_report(name);
        let Some(sprite) = sprite.filter(|sprite| count >= FEW * sprite.frames().len()) else { return stamp };
        self.list.stamps.clear();
        for cel in sprite.frames() {
            for scale in [vec2(scale, scale), vec2(-scale, scale)] {
                let pose = |rotation| Pose { pos: Vec2::ZERO, scale, rotation };
                let slanted = style.unplaced(cel.region).turned(pose(1.0), cel.origin);
                let Some(slanted) = slanted.filter(|_| !cel.region.is_large()) else { return stamp };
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
    pub fn draw(&self, frame: &mut Frame, copies: &Copies) {
        let Some(sprite) = self.sprite else { return self.draw_each(frame, copies) };
        let mut x = [0.0; BLOCK];
        let mut y = [0.0; BLOCK];
        let mut angles = [0.0; BLOCK];
        let mut looks = [0; BLOCK];
        for lane in 0..BLOCK {
            let pos = snap(vec2(copies.x[lane], copies.y[lane]));
            x[lane] = pos.x;
            y[lane] = pos.y;
            // The same test as in `math::direction`, which makes quarter turns exact.
            let rotation = copies.rotations[lane];
            let quarters = rotation * FRAC_2_PI + ROUNDER;
            let is_square = (rotation - (quarters - ROUNDER) * FRAC_PI_2).abs() < 4e-6;
            angles[lane] = if is_square { 0.0 } else { rotation };
            looks[lane] = if is_square { quarters.to_bits() % 4 } else { SLANTED };
            looks[lane] += if copies.mirrored & 1 << lane != 0 { MIRRORED } else { 0 };
        }
        if sprite.frames().len() > 1 {
            add_frames(&mut looks, sprite, copies.ages);
        }

        let list = &mut *frame.list;
        list.note(self.style.layer);
        let first = list.quads.len();
        let stamps = &list.stamps[..];
        let placed = |quad: &Quad, lane: usize| Quad {
            corner: quad.corner + vec2(x[lane], y[lane]),
            down: vec2(quad.down.x, quad.down.y + angles[lane]),
            ..*quad
        };
        if copies.shown == u32::MAX && flags(|lane| looks[lane] != looks[0]) == 0 {
            let quad = stamps[looks[0] as usize];
            list.quads.extend((0..BLOCK).map(|lane| placed(&quad, lane)));
        } else {
            // A range tells the list how much room to make, which an iterator over the bits would not.
            let mut left = copies.shown;
            list.quads.extend((0..left.count_ones()).map(|_| {
                let lane = left.trailing_zeros() as usize % BLOCK;
                left &= left.wrapping_sub(1);
                placed(&stamps[looks[lane] as usize], lane)
            }));
        }
        for lane in ones(copies.white & copies.shown) {
            let shown_before = (copies.shown & !(u32::MAX << lane)).count_ones();
            list.quads[first + shown_before as usize].flash = u8::MAX;
        }
    }

    #[inline(never)]
    fn draw_each(&self, frame: &mut Frame, copies: &Copies) {
        for lane in ones(copies.shown) {
            let across = if copies.mirrored & 1 << lane != 0 { -self.scale } else { self.scale };
            let pos = vec2(copies.x[lane], copies.y[lane]);
            let pose = Pose { pos, scale: vec2(across, self.scale), rotation: copies.rotations[lane] };
            let flash = if copies.white & 1 << lane != 0 { u8::MAX } else { self.style.flash };
            frame.sprite(self.name, pose).age(copies.ages[lane]).style(Style { flash, ..self.style });
        }
    }
}

/// Moves each look on to the frame that its age shows. Neighbours were often made together, and are of one age.
#[inline(always)]
fn add_frames(looks: &mut [u32; BLOCK], sprite: &Sprite, ages: &[u32; BLOCK]) {
    if flags(|lane| ages[lane] != ages[0]) == 0 {
        let first = sprite.number_at(ages[0]) as u32 * POSES;
        for look in looks {
            *look += first;
        }
    } else {
        for (look, &age) in looks.iter_mut().zip(ages) {
            *look += sprite.number_at(age) as u32 * POSES;
        }
    }
}
