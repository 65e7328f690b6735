//! Picking members out by kind, layer and place.

use std::sync::Arc;

use metagine_collision::{Body, Shape, Torus};
use metagine_content::Assets;
use metagine_core::{
    Name, Pose, Rect, Vec2,
    lanes::{BLOCK, flags, ones, widest},
};

use super::{
    Crowd, Member, MemberData, MemberId,
    group::Group,
    kind::{Kind, KindFile},
};

/// Which members of a crowd are meant: `Members::on(BULLETS).within(Shape::Circle(80.0), pos)`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Members<'a> {
    kind: Option<Name>,
    layers: Option<u32>,
    region: Option<Body<'a>>,
}

impl<'a> Members<'a> {
    /// Every one.
    pub const ALL: Self = Self { kind: None, layers: None, region: None };

    /// Those of one kind.
    pub fn of(kind: impl Into<Name>) -> Self {
        Self { kind: Some(kind.into()), ..Self::ALL }
    }

    /// Those whose kinds are on one of `layers`.
    pub fn on(layers: u32) -> Self {
        Self { layers: Some(layers), ..Self::ALL }
    }

    /// Only those whose colliders overlap `shape`, at a position or in a [`Pose`].
    pub fn within(self, shape: Shape<'a>, at: impl Into<Pose>) -> Self {
        Self { region: Some(Body::new(shape, at)), ..self }
    }
}

/// A search among the members of one group.
struct Search<'a> {
    kind: Arc<Kind>,
    assets: &'a Assets,
    clock: u32,
    region: Option<Body<'a>>,
    /// Only a member whose position is in this can overlap the region.
    near: Rect,
    torus: Torus,
}

impl Search<'_> {
    /// The bits of those in a block that are meant.
    fn picks(&self, group: &Group, block: usize) -> u32 {
        let alive = group.alive[block];
        let Some(region) = &self.region else { return alive };
        let pos = &group.pos[block];
        let mut picked = 0;
        for shift in self.torus.shifts(self.near, self.torus.area) {
            let near = self.near.moved(shift);
            let candidates = alive
                & widest(
                    #[inline(always)]
                    || flags(|lane| near.contains(pos.get(lane))),
                );
            for lane in ones(candidates) {
                let age = self.clock.wrapping_sub(group.born[block][lane]);
                let body = self.kind.body(pos.get(lane) - shift, group.heading[block][lane], age, self.assets);
                picked |= u32::from(body.is_some_and(|body| body.overlaps(region))) << lane;
            }
        }
        picked
    }
}

impl<T: MemberData> Crowd<T> {
    /// Like [`iter`](Self::iter), for only some.
    pub fn iter_of<'a>(
        &'a self,
        assets: &'a Assets,
        members: Members<'a>,
    ) -> impl Iterator<Item = (MemberId, Member<T>)> + 'a {
        let searches =
            (0..self.groups.len()).filter_map(move |number| Some((number, self.search(number, members, assets)?)));
        searches.flat_map(move |(number, search)| {
            let group = &self.groups[number];
            let places = (0..group.blocks())
                .flat_map(move |block| ones(search.picks(group, block)).map(move |lane| block * BLOCK + lane));
            places.map(move |place| (self.id(number, place), self.member(number, place)))
        })
    }

    /// Like [`each`](Self::each), for only some.
    pub fn each_of(&mut self, assets: &Assets, members: Members, mut change: impl FnMut(&mut Member<T>)) {
        for number in 0..self.groups.len() {
            let Some(search) = self.search(number, members, assets) else { continue };
            for block in 0..self.groups[number].blocks() {
                self.change_block(number, block, search.picks(&self.groups[number], block), &mut change);
            }
        }
        self.admit_arrivals();
    }

    /// Turns some members into another kind, as a bomb turns bullets into coins, and says how many. They keep their
    /// places and velocities, and their data unless that kind's file has its own.
    pub fn turn_into(&mut self, assets: &Assets, members: Members, kind: impl Into<Name>) -> usize {
        let kind = kind.into();
        let data = assets.data_or_report::<KindFile<T>>(kind).and_then(|file| file.data);
        let mut count = 0;
        self.each_of(assets, members, |member| {
            if member.kind != kind {
                member.kind = kind;
                member.data = data.unwrap_or(member.data);
                count += 1;
            }
        });
        count
    }

    /// Of some members, the one whose position is nearest to `point`.
    pub fn nearest(&self, assets: &Assets, members: Members, point: Vec2) -> Option<(MemberId, Member<T>)> {
        let torus = self.torus();
        let wraps = torus.axes().any();
        let mut least = f32::INFINITY;
        let mut nearest = None;
        for (number, group) in self.groups.iter().enumerate() {
            let Some(search) = self.search(number, members, assets) else { continue };
            for (block, pos) in group.pos.iter().enumerate() {
                let is_nearer = |lane: usize| wraps | (pos.get(lane).distance_squared(point) < least);
                let nearer = widest(
                    #[inline(always)]
                    || flags(is_nearer),
                );
                if nearer == 0 {
                    continue;
                }
                for lane in ones(nearer & search.picks(group, block)) {
                    let distance = torus.between(point, pos.get(lane)).length_squared();
                    if distance < least {
                        least = distance;
                        nearest = Some((number, block * BLOCK + lane));
                    }
                }
            }
        }
        nearest.map(|(number, place)| (self.id(number, place), self.member(number, place)))
    }

    /// The positions of the members that are on one of `layers`.
    pub(crate) fn places_on(&self, layers: u32, assets: &Assets) -> impl Iterator<Item = Vec2> {
        let wanted = self
            .groups
            .iter()
            .enumerate()
            .filter(move |(number, _)| self.search(*number, Members::on(layers), assets).is_some());
        wanted.flat_map(|(_, group)| group.places().map(|place| group.pos_at(place)))
    }

    /// There is none for a group that has no member that could be meant.
    fn search<'a>(&self, number: usize, members: Members<'a>, assets: &'a Assets) -> Option<Search<'a>> {
        if members.kind.is_some_and(|kind| kind != self.groups[number].kind) {
            return None;
        }
        let kind = self.kind(number, assets)?;
        if members.layers.is_some_and(|layers| layers & kind.entity.layers.is == 0) {
            return None;
        }
        let near = members.region.map_or(Rect::default(), |region| {
            let reach = kind.reach(assets);
            let bounds = region.bounds();
            Rect { min: bounds.min - reach.max, max: bounds.max - reach.min }.grown(1.0)
        });
        Some(Search { kind, assets, clock: self.clock, region: members.region, near, torus: self.torus() })
    }
}
