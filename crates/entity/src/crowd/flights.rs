//! The members that may have hit something in a step, with their paths.

use metagine_collision::{Bend, Body, Layers, Shape, Simple, Tag, Torus, Touch};
use metagine_content::Assets;
use metagine_core::{Rect, Vec2, math::snap_both, vec2};

use super::{MemberId, kind::Kind};
use crate::{routes::SLIGHT_TURN, search::MOST_LAPS};

/// A member's way through a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub(super) id: MemberId,
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) heading: f32,
    pub(super) age: u32,
    /// Where its bends start and end among all of them.
    pub(super) bends: [u32; 2],
    /// Whether this is the space around it in which it grazes.
    pub(super) is_halo: bool,
}

impl Flight {
    /// Its simple form, if it has one.
    #[inline(always)]
    pub(super) fn simple<'a>(&self, kind: &'a Kind, assets: &'a Assets) -> Option<Simple<'a>> {
        if !self.is_plain(kind) {
            return None;
        }
        let pose = kind.pose(self.to, self.heading, self.age);
        kind.entity.collider.simple(
            self.from,
            pose,
            #[inline(always)]
            || kind.cel(self.age, assets),
        )
    }

    /// Whether it is the member itself, going straight without a spin.
    #[inline(always)]
    fn is_plain(&self, kind: &Kind) -> bool {
        !self.is_halo & (self.bends[0] == self.bends[1]) & (kind.entity.spin == 0.0)
    }
}

/// What is searched for hits: first some of the world's entities, and then the flights.
#[derive(Debug, Default)]
pub(super) struct Flights {
    /// The places of those entities in the world's workspace.
    pub(super) entities: Vec<u32>,
    pub(super) list: Vec<Flight>,
    /// For each of both, the box around its path, and the [classes](super::hits::Classes) that it is and hits.
    pub(super) bounds: Vec<Rect>,
    pub(super) layers: Vec<Layers>,
    pub(super) bends: Vec<Bend>,
    /// The flights that pass near tiles that they can hit.
    pub(super) near_tiles: Vec<Flight>,
    /// The solids that members ran into.
    pub(super) touches: Vec<(MemberId, Touch)>,
}

/// How the flights of one kind are listed in a step.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    /// Holds its collider in any pose.
    pub(super) reach: Rect,
    pub(super) is_pixels: bool,
    pub(super) layers: Layers,
    /// How far its halo reaches, and that's class.
    pub(super) halo: Option<(f32, Layers)>,
    pub(super) torus: Torus,
}

impl Flights {
    pub(super) fn clear(&mut self) {
        self.entities.clear();
        self.list.clear();
        self.bounds.clear();
        self.layers.clear();
        self.bends.clear();
        self.near_tiles.clear();
        self.touches.clear();
    }

    /// Lists a flight that goes straight, and crosses no joined edge.
    #[inline(always)]
    pub(super) fn add(&mut self, flight: Flight, listing: &Listing) {
        self.add_within(flight, Rect { min: flight.from.min(flight.to), max: flight.from.max(flight.to) }, listing);
    }

    /// Lists any flight, with a copy beyond each joined edge that it crosses.
    pub(super) fn add_bent(&mut self, mut flight: Flight, bends: &[Bend], listing: &Listing, is_near_tiles: bool) {
        let ends = Rect { min: flight.from.min(flight.to), max: flight.from.max(flight.to) };
        let mut path = bends.iter().fold(ends, |path, bend| path.union(Rect { min: bend.pos, max: bend.pos }));
        let mut bends = bends;
        let torus = listing.torus;
        if torus.share_within(path.size(), MOST_LAPS) < 1.0 {
            flight.from = flight.to;
            path = Rect { min: flight.to, max: flight.to };
            bends = &[];
        }
        let widest =
            listing.halo.map_or(listing.reach, |(radius, _)| listing.reach.union(Rect::default().grown(radius)));
        let bounds = Rect { min: path.min + widest.min, max: path.max + widest.max };
        // Along an axis that wraps, the flight itself may be no copy that touches the area.
        let copies = torus.shifts(bounds, torus.area).filter(|shift| *shift != Vec2::ZERO);
        for shift in [Vec2::ZERO].into_iter().chain(copies) {
            let first = self.bends.len() as u32;
            self.bends.extend(bends.iter().map(|bend| Bend { pos: bend.pos + shift, ..*bend }));
            let bends = [first, self.bends.len() as u32];
            let copy = Flight { from: flight.from + shift, to: flight.to + shift, bends, ..flight };
            self.add_within(copy, path.moved(shift), listing);
            if is_near_tiles {
                self.near_tiles.push(copy);
            }
        }
    }

    pub(super) fn add_touches(&mut self, id: MemberId, touches: &[Touch]) {
        self.touches.extend(touches.iter().filter(|touch| touch.tag != Tag::Fence).map(|touch| (id, *touch)));
    }

    /// The flight as the collision crate sees it. `time` is how much of a tick has passed.
    pub(super) fn body<'a>(
        &'a self,
        flight: &Flight,
        kind: &'a Kind,
        time: f32,
        assets: &'a Assets,
    ) -> Option<Body<'a>> {
        let mut body = Body { from: flight.from, ..kind.body(flight.to, flight.heading, flight.age, assets)? };
        if !flight.is_plain(kind) {
            body.bends = &self.bends[flight.bends[0] as usize..flight.bends[1] as usize];
            if flight.is_halo {
                body.shape = halo(body.shape, kind.graze / kind.entity.scale.x)?;
            }
            let turned = Body { turn: kind.entity.spin * time, ..body };
            if turned.rim_travel() > SLIGHT_TURN {
                body = turned;
            }
        }
        Some(body)
    }

    /// `path` is the box around all of its positions.
    #[inline(always)]
    fn add_within(&mut self, flight: Flight, path: Rect, listing: &Listing) {
        if !(flight.to - flight.from).element_sum().is_finite() {
            return;
        }
        let [min, max] = if listing.is_pixels { snap_both([path.min, path.max]) } else { [path.min, path.max] };
        self.list.push(flight);
        self.bounds.push(Rect { min: min + listing.reach.min, max: max + listing.reach.max });
        self.layers.push(listing.layers);
        if let Some((radius, layers)) = listing.halo {
            self.list.push(Flight { is_halo: true, ..flight });
            self.bounds.push(path.grown(radius));
            self.layers.push(layers);
        }
    }
}

/// All within `margin` of a shape, which counts as the longest capsule that fits the box around it.
#[inline(never)]
fn halo(shape: Shape, margin: f32) -> Option<Shape<'static>> {
    let rect = Body::new(shape, Vec2::ZERO).bounds();
    let half = rect.size() / 2.0;
    let thickness = half.min_element();
    let radius = thickness + margin;
    let along = vec2(half.x - thickness, half.y - thickness);
    match shape {
        _ if rect.is_empty() => None,
        Shape::Capsule { from, to, radius } => Some(Shape::Capsule { from, to, radius: radius + margin }),
        _ if along == Vec2::ZERO && rect.center() == Vec2::ZERO => Some(Shape::Circle(radius)),
        _ => Some(Shape::Capsule { from: rect.center() - along, to: rect.center() + along, radius }),
    }
}
