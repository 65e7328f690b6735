//! How a crowd is drawn.

use metagine_core::{
    Color, Rect, Vec2,
    lanes::{BLOCK, flags, widest},
};
use metagine_draw::{Copies, Frame, Stamp};

use super::{
    Crowd, MemberData,
    group::{Group, Points},
    kind::{Facing, Kind},
};
use crate::{debug::draw_shape, wrap::shown};

impl<T: MemberData> Crowd<T> {
    /// Draws every member that is in view. Within a layer, kinds come in the order in which they were first spawned, and
    /// newer members cover older ones. [`Frame::by_y`] sorts them by height instead.
    pub fn draw(&self, frame: &mut Frame) {
        let groups = self.groups.iter().filter(|group| group.living() > 0);
        frame.notes(groups.map(|group| format!("{:7} of the kind {}", group.living(), group.kind)));
        let torus = self.torus();
        for (number, group) in self.groups.iter().enumerate() {
            let Some(kind) = self.kind(number, frame.assets) else { continue };
            let Some(sprite) = kind.entity.sprite else { continue };
            let style = kind.entity.style;
            let stamp = frame.stamp(sprite, kind.entity.scale.x, style, group.living());
            let mut view = frame.view_on(style.layer);
            if torus.axes().any() {
                view = shown(self.area, view);
            }
            // The square that stands in for an unknown sprite has no sight.
            let sight = kind.sight(frame.assets).union(Rect::default().grown(4.0)).grown(1.0);
            let seen = Rect { min: view.min - sight.max, max: view.max - sight.min };
            for shift in torus.shifts(self.area, seen) {
                Painter { group, kind: &kind, stamp: &stamp, clock: self.clock, seen, shift }.draw(frame);
            }
        }
    }

    /// Shows the collider of each member that is in view.
    pub fn draw_debug(&self, frame: &mut Frame) {
        let view = frame.view();
        for (number, group) in self.groups.iter().enumerate() {
            let Some(kind) = self.kind(number, frame.assets) else { continue };
            for member in group.places().map(|place| self.member(number, place)) {
                let body = kind.body(member.pos, member.heading, member.age, frame.assets);
                if let Some(body) = body.filter(|body| body.bounds().overlaps(view)) {
                    draw_shape(frame, body, Color::WHITE);
                }
            }
        }
    }
}

/// Draws one group, moved by `shift`.
struct Painter<'a> {
    group: &'a Group,
    kind: &'a Kind,
    stamp: &'a Stamp<'a>,
    clock: u32,
    /// Only a member whose position is in this can be seen.
    seen: Rect,
    shift: Vec2,
}

impl Painter<'_> {
    #[inline(never)]
    fn draw(&self, frame: &mut Frame) {
        widest(
            #[inline(always)]
            || {
                for block in 0..self.group.blocks() {
                    self.draw_block(frame, block);
                }
            },
        );
    }

    #[inline(always)]
    fn draw_block(&self, frame: &mut Frame, block: usize) {
        let Self { group, kind, .. } = *self;
        if group.alive[block] == 0 {
            return;
        }
        let pos = &group.pos[block];
        let pos = Points::from_fn(|lane| pos.get(lane) + self.shift);
        let shown = group.alive[block] & flags(|lane| self.seen.contains(pos.get(lane)));
        if shown == 0 {
            return;
        }
        let headings = &group.heading[block];
        let ages = group.ages(block, self.clock);
        let mut rotations = [0.0; BLOCK];
        for lane in 0..BLOCK {
            rotations[lane] = kind.rotation(headings[lane], ages[lane]);
        }
        let mirrored = if kind.facing == Facing::Flip { flags(|lane| kind.is_mirrored(headings[lane])) } else { 0 };
        let white = if group.longest_flash > 0 {
            let flashes = &group.flash[block];
            flags(|lane| flashes[lane] > 0)
        } else {
            0
        };
        self.stamp
            .draw(frame, &Copies { shown, x: &pos.x, y: &pos.y, rotations: &rotations, mirrored, ages: &ages, white });
    }
}
