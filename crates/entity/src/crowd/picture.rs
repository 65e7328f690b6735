//! How a crowd is drawn.

use metagine_core::{
    Color, Rect, Vec2,
    lanes::{BLOCK, flags, widest},
};
use metagine_draw::{Copies, Frame, Recall, Stamp};

use super::{
    Crowd, MemberData,
    group::{Group, Points},
    kind::{Facing, Kind},
    sighting::{Passage, Sighting},
};
use crate::{Edge, debug::draw_shape, wrap::shown};

/// A view that shakes by up to this many pixels still counts as showing the whole area.
const SHAKE: f32 = 16.0;

impl<T: MemberData> Crowd<T> {
    /// Draws every member that is in view. Within a layer, kinds come in the order in which they were first spawned,
    /// and newer members cover older ones. [`Frame::by_y`] sorts them by height instead.
    pub fn draw(&self, frame: &mut Frame) {
        let groups = self.groups.iter().filter(|group| group.living() > 0);
        frame.notes(groups.map(|group| format!("{:7} of the kind {}", group.living(), group.kind)));
        if !frame.is_between_ticks() {
            return self.draw_groups(frame, &[]);
        }
        frame.remember(self, |frame, recall: Recall<Vec<Sighting>>| {
            if recall.is_new_tick {
                let passage =
                    Passage { ticks: recall.ticks, time: self.last_time, clock: self.clock, torus: self.torus() };
                recall.now.resize_with(self.groups.len(), Sighting::default);
                for (number, (group, now)) in self.groups.iter().zip(&mut *recall.now).enumerate() {
                    now.take(group, recall.before.get(number).unwrap_or(&Sighting::default()), passage);
                }
            }
            self.draw_groups(frame, recall.now);
        });
    }

    /// Between ticks, there is a sighting of each group.
    fn draw_groups(&self, frame: &mut Frame, sightings: &[Sighting]) {
        let torus = self.torus();
        for (number, group) in self.groups.iter().enumerate() {
            let Some(kind) = self.kind(number, frame.assets) else { continue };
            let Some(sprite) = kind.entity.sprite else { continue };
            let style = kind.entity.style;
            let mut stamp = frame.stamp(sprite, kind.entity.scale.x, style, group.living());
            let mut view = frame.view_on(style.layer);
            if torus.axes().any() {
                view = shown(self.area, view);
            }
            // The square that stands in for an unknown sprite has no sight.
            let sight = kind.sight(frame.assets).union(Rect::default().grown(4.0)).grown(1.0);
            let seen = Rect { min: view.min - sight.max, max: view.max - sight.min };
            // When the whole area is in view and none stays outside it, testing each would cost more than it saves.
            let is_all_seen = kind.entity.edge != Edge::Free && view.grown(SHAKE).union(self.area) == view.grown(SHAKE);
            let needs_test = !is_all_seen || torus.axes().any();
            let motion = sightings.get(number).map_or(&[][..], |sighting| &sighting.motion);
            for shift in torus.shifts(self.area, seen) {
                let seen = needs_test.then_some(seen);
                Painter { group, kind: &kind, clock: self.clock, seen, shift, motion }.draw(frame, &mut stamp);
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
    clock: u32,
    /// Only a member whose position is in this can be seen.
    seen: Option<Rect>,
    shift: Vec2,
    /// Between ticks, for each block.
    motion: &'a [Points],
}

impl Painter<'_> {
    #[inline(never)]
    fn draw(self, frame: &mut Frame, stamp: &mut Stamp) {
        widest(
            #[inline(always)]
            || {
                for block in 0..self.group.blocks() {
                    self.draw_block(frame, stamp, block);
                }
            },
        );
    }

    #[inline(always)]
    fn draw_block(&self, frame: &mut Frame, stamp: &mut Stamp, block: usize) {
        let Self { group, kind, .. } = *self;
        if group.alive[block] == 0 {
            return;
        }
        let mut pos = &group.pos[block];
        let shifted;
        if let Some(motion) = self.motion.get(block) {
            let lag = frame.lag();
            shifted = Points::from_fn(|lane| pos.get(lane) - motion.get(lane) * lag + self.shift);
            pos = &shifted;
        } else if self.shift != Vec2::ZERO {
            shifted = Points::from_fn(|lane| pos.get(lane) + self.shift);
            pos = &shifted;
        }
        let mut shown = group.alive[block];
        if let Some(seen) = self.seen {
            shown &= flags(|lane| seen.contains(pos.get(lane)));
        }
        if shown == 0 {
            return;
        }

        let headings = &group.heading[block];
        let starts = &group.born[block];
        let mut rotations = (kind.facing == Facing::Travel).then_some(headings);
        let mut turned;
        if kind.entity.rotation != 0.0 || kind.entity.spin != 0.0 {
            turned = [0.0; BLOCK];
            for (lane, rotation) in turned.iter_mut().enumerate() {
                *rotation = kind.rotation(headings[lane], self.clock.wrapping_sub(starts[lane]));
            }
            rotations = Some(&turned);
        }
        let mirrored = if kind.facing == Facing::Flip { flags(|lane| kind.is_mirrored(headings[lane])) } else { 0 };
        let flashes = &group.flash[block];
        let white = if group.longest_flash > 0 { flags(|lane| flashes[lane] > 0) } else { 0 };
        stamp.draw(frame, &Copies { shown, x: &pos.x, y: &pos.y, rotations, mirrored, starts, now: self.clock, white });
    }
}
