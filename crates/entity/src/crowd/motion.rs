//! The pass that moves the members of one kind, a block at a time, and picks out the few that need more.

use metagine_content::Assets;
use metagine_core::{
    Rect, Vec2,
    lanes::{BLOCK, flags, ones, widest},
    math,
};

use super::{
    MemberId,
    apart::Shoves,
    detour::{Detour, Walls},
    flights::{Flight, Flights, Listing},
    group::{Group, Points},
    kind::Kind,
    steering::shortened,
};
use crate::{Edge, Entity, clock::Pace};

/// Which members may hit an entity or another member.
#[derive(Clone, Copy)]
pub(super) enum Watch<'a> {
    All,
    /// Those whose positions pass through one of these.
    Near(&'a [Rect]),
}

pub(super) struct Motion<'a> {
    pub(super) number: u32,
    pub(super) kind: &'a Kind,
    pub(super) assets: &'a Assets,
    pub(super) pace: Pace,
    pub(super) clock: u32,
    pub(super) walls: &'a Walls<'a>,
    /// For each block, if the kind keeps apart.
    pub(super) shoves: Option<&'a [Shoves]>,
    pub(super) listing: Listing,
    pub(super) watch: Watch<'a>,
    pub(super) flights: &'a mut Flights,
    pub(super) detour: &'a mut Detour,
}

/// What the kind's rules come to in this step.
struct Limits {
    /// A member whose position is not within this is out of sight, and may be despawned.
    in_sight: Option<Rect>,
    /// One whose position does not stay within this may meet an edge, or cross one that is joined.
    room: Option<Rect>,
    is_mover: bool,
    hits_tiles: bool,
}

/// Where a block of members set out from, and the bits of those that need more than a straight move.
struct Moves<'a> {
    block: usize,
    from: &'a Points,
    motion: &'a Points,
    out_of_sight: u32,
    at_edge: u32,
    near: u32,
}

impl Motion<'_> {
    #[inline(never)]
    pub(super) fn advance(&mut self, group: &mut Group) {
        let limits = self.limits();
        let mut stand_in = self.kind.entity.clone();
        widest(
            #[inline(always)]
            || {
                for block in 0..group.blocks() {
                    if group.alive[block] != 0 {
                        self.advance_block(group, block, &limits, &mut stand_in);
                    }
                }
            },
        );
    }

    fn limits(&self) -> Limits {
        let entity = &self.kind.entity;
        let area = self.walls.limits;
        let within = |area: Rect, reach: Rect| Rect { min: area.min - reach.min, max: area.max - reach.max };
        let sight = self.kind.sight(self.assets);
        let in_sight = Rect { min: area.min - sight.max, max: area.max - sight.min };
        let mut room = match entity.edge {
            Edge::Stop | Edge::Bounce | Edge::Wrap => Some(within(area, self.listing.reach)),
            Edge::Free | Edge::Despawn => None,
        };
        if self.walls.torus.axes().any() {
            let halo = self.listing.halo.map_or(0.0, |(radius, _)| radius);
            room =
                Some(within(self.walls.torus.area, self.listing.reach.union(Rect::default().grown(halo))).grown(-1.0));
        }
        let has_tiles = self.walls.tiles.size().x > 0;
        Limits {
            in_sight: (entity.edge == Edge::Despawn).then_some(in_sight),
            room,
            is_mover: entity.is_mover() && (has_tiles || self.walls.solids.is_some()),
            hits_tiles: has_tiles
                && !self.listing.reach.is_empty()
                && !entity.is_mover()
                && entity.layers.hits & self.walls.tile_layers != 0,
        }
    }

    #[inline(always)]
    fn advance_block(&mut self, group: &mut Group, block: usize, limits: &Limits, stand_in: &mut Entity<()>) {
        let from = group.pos[block];
        let motion = self.motion(&group.velocity[block], block);
        let to = Points::from_fn(|lane| from.get(lane) + motion.get(lane));
        group.pos[block] = to;

        let least = Points::from_fn(|lane| from.get(lane).min(to.get(lane)));
        let most = Points::from_fn(|lane| from.get(lane).max(to.get(lane)));
        let is_within = |rect: Rect, least: Vec2, most: Vec2| (rect.min.cmplt(least) & most.cmplt(rect.max)).all();
        let mut out_of_sight = 0;
        if let Some(in_sight) = limits.in_sight {
            out_of_sight = !flags(|lane| is_within(in_sight, from.get(lane), from.get(lane)));
        }
        let mut at_edge = 0;
        if let Some(room) = limits.room {
            at_edge = !flags(|lane| is_within(room, least.get(lane), most.get(lane)));
        }
        let mut near = u32::MAX;
        if let Watch::Near(boxes) = self.watch {
            near = 0;
            for rect in boxes {
                near |= flags(|lane| (rect.min.cmplt(most.get(lane)) & least.get(lane).cmplt(rect.max)).all());
            }
        }

        if (out_of_sight | at_edge | near) & group.alive[block] != 0 || limits.is_mover || limits.hits_tiles {
            // These are copied here so that the originals can stay in registers.
            let moves = Moves { block, from: &{ from }, motion: &{ motion }, out_of_sight, at_edge, near };
            self.finish_moves(group, &moves, limits, stand_in);
        }
    }

    #[inline(never)]
    fn finish_moves(&mut self, group: &mut Group, moves: &Moves, limits: &Limits, stand_in: &mut Entity<()>) {
        let Moves { block, from, motion, .. } = *moves;
        if let Some(in_sight) = limits.in_sight {
            for lane in ones(moves.out_of_sight & group.alive[block]) {
                let age = self.clock.wrapping_sub(group.born[block][lane]);
                let may_come_back = self.kind.script.as_ref().is_some_and(|script| script.has_moves_left(age));
                if !may_come_back && self.is_gone_for_good(from.get(lane), group.velocity[block].get(lane), in_sight) {
                    group.despawn(block, 1 << lane);
                }
            }
        }

        let alive = group.alive[block];
        let mut detours = alive & moves.at_edge;
        let mut near_tiles = 0;
        if limits.is_mover || limits.hits_tiles {
            let near_walls = self.near_walls(alive & !detours, from, &group.pos[block], limits.is_mover);
            if limits.is_mover {
                detours |= near_walls;
            } else {
                near_tiles = near_walls;
            }
        }

        for lane in ones(alive & moves.near & !detours) {
            self.flights.add(self.flight(group, block, lane, from.get(lane)), &self.listing);
        }
        for lane in ones(near_tiles) {
            self.flights.near_tiles.push(self.flight(group, block, lane, from.get(lane)));
        }
        for lane in ones(detours) {
            self.take_detour(group, block * BLOCK + lane, [from.get(lane), motion.get(lane)], limits, stand_in);
        }
    }

    /// Of those that have a bit in `lanes`, the bits of those that pass near a tile or, for movers, a solid entity.
    #[inline(never)]
    fn near_walls(&self, lanes: u32, from: &Points, to: &Points, is_mover: bool) -> u32 {
        let reach = self.listing.reach.grown(0.5);
        let around = |lane: usize| {
            let ends = [from.get(lane), to.get(lane)];
            Rect { min: ends[0].min(ends[1]) + reach.min, max: ends[0].max(ends[1]) + reach.max }
        };
        let near_tiles = widest(
            #[inline(always)]
            || self.walls.tiles.near(lanes, around),
        );
        if is_mover { near_tiles | self.walls.near_solids(lanes & !near_tiles, around) } else { near_tiles }
    }

    /// Whether it is out of sight, with nothing bringing it back. One that is at no number is.
    #[inline(always)]
    fn is_gone_for_good(&self, pos: Vec2, velocity: Vec2, in_sight: Rect) -> bool {
        let pull = self.kind.entity.acceleration;
        let comes_from_before = pos.cmpgt(in_sight.min) | velocity.cmpgt(Vec2::ZERO) | pull.cmpgt(Vec2::ZERO);
        let comes_from_after = pos.cmplt(in_sight.max) | velocity.cmplt(Vec2::ZERO) | pull.cmplt(Vec2::ZERO);
        !(comes_from_before & comes_from_after).all()
    }

    /// How far each sets out to go.
    #[inline(always)]
    fn motion(&self, velocity: &Points, block: usize) -> Points {
        let mut motion = *velocity;
        if self.pace.time != 1.0 {
            motion = Points::from_fn(|lane| self.pace.motion(velocity.get(lane), self.kind.entity.acceleration));
        }
        if let Some(shoves) = self.shoves {
            let Shoves { push, crush } = &shoves[block];
            let radius = self.kind.apart;
            // One that waits for room has stopped walking when its overlaps add up to its radius. A blow still moves
            // it.
            let patient = self.kind.chase.filter(|chase| !chase.shoves);
            let walk = patient.map_or(0.0, |chase| chase.speed * self.pace.time);
            let time = self.pace.time.min(1.0);
            for (lane, crush) in crush.iter().enumerate() {
                let waiting = crush / radius;
                let own =
                    motion.get(lane) - shortened(motion.get(lane), walk) * if waiting < 1.0 { waiting } else { 1.0 };
                motion.set(lane, own + shortened(push.get(lane), radius) * time);
            }
        }
        motion
    }

    /// The straight way from `from` to where the member is.
    #[inline(always)]
    fn flight(&self, group: &Group, block: usize, lane: usize, from: Vec2) -> Flight {
        Flight {
            id: MemberId { group: self.number, serial: group.serial[block][lane] },
            from,
            to: group.pos[block].get(lane),
            heading: group.heading[block][lane],
            age: self.clock.wrapping_sub(group.born[block][lane]),
            bends: [0; 2],
            is_halo: false,
        }
    }

    #[inline(never)]
    fn take_detour(
        &mut self,
        group: &mut Group,
        place: usize,
        [from, motion]: [Vec2; 2],
        limits: &Limits,
        stand_in: &mut Entity<()>,
    ) {
        let block = place / BLOCK;
        let lane = place % BLOCK;
        let straight = self.flight(group, block, lane, from);
        let velocity = group.velocity[block].get(lane);
        stand_in.velocity = velocity;
        stand_in.age = straight.age;
        let pose = self.kind.pose(from, straight.heading, straight.age);
        let from = self.detour.advance(stand_in, pose, motion, self.walls, self.assets);

        let flight = Flight { from, to: stand_in.pos, ..straight };
        if limits.hits_tiles || !matches!(self.watch, Watch::Near([])) {
            self.flights.add_bent(flight, &self.detour.bends, &self.listing, limits.hits_tiles);
        }
        self.flights.add_touches(flight.id, &self.detour.touches);
        group.pos[block].set(lane, self.walls.torus.inside(stand_in.pos));
        // A chaser goes on facing the way that it wants to go.
        if stand_in.velocity != velocity && self.kind.chase.is_none() {
            group.velocity[block].set(lane, stand_in.velocity);
            group.heading[block][lane] = math::heading(stand_in.velocity, straight.heading);
        }
    }
}
