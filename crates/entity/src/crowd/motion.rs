//! The pass that moves the members of one kind, a block at a time, and picks out the few that need more.

use metagine_content::Assets;
use metagine_core::{
    Rect, Vec2,
    lanes::{BLOCK, flags, ones, widest},
};

use super::{
    MemberId,
    apart::Shoves,
    detour::{Detour, Walls},
    flights::{Flight, Flights, Listing},
    group::{self, Group, Points},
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

/// The boxes around the positions that a block of members pass through.
struct Paths {
    least: Points,
    most: Points,
}

impl Motion<'_> {
    #[inline(never)]
    pub(super) fn advance(&mut self, group: &mut Group) {
        let limits = self.limits();
        let mut stand_in = self.stand_in();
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

    /// A chaser steps round the corners that it catches on, since it makes straight for its goal.
    fn stand_in(&self) -> Entity<()> {
        let nudge = if self.kind.chase.is_some() { self.listing.reach.size().min_element() / 2.0 } else { 0.0 };
        Entity { nudge: nudge as u8, ..self.kind.entity.clone() }
    }

    #[inline(always)]
    fn advance_block(&mut self, group: &mut Group, block: usize, limits: &Limits, stand_in: &mut Entity<()>) {
        let from = group.pos[block];
        if let Some(in_sight) = limits.in_sight {
            let gone = self.gone_for_good(&from, &group.velocity[block], in_sight);
            group.despawn(block, gone);
        }
        let motion = self.motion(&group.velocity[block], block);
        let to = Points::from_fn(|lane| from.get(lane) + motion.get(lane));
        group.pos[block] = to;

        let alive = group.alive[block];
        let paths = Paths {
            least: Points::from_fn(|lane| from.get(lane).min(to.get(lane))),
            most: Points::from_fn(|lane| from.get(lane).max(to.get(lane))),
        };
        let mut detours = limits.room.map_or(
            0,
            #[inline(always)]
            |room| alive & !paths.inside(room),
        );
        let mut near_tiles = 0;
        if limits.is_mover {
            for lane in ones(alive & !detours) {
                detours |= u32::from(self.walls.has_wall_near(self.around(&paths, lane))) << lane;
            }
        } else if limits.hits_tiles {
            for lane in ones(alive & !detours) {
                near_tiles |= u32::from(self.walls.has_tile_near(self.around(&paths, lane))) << lane;
            }
        }
        let mut near = u32::MAX;
        if let Watch::Near(boxes) = self.watch {
            near = 0;
            for &rect in boxes {
                near |= paths.through(rect);
            }
        }

        for lane in ones(alive & near & !detours) {
            self.flights.add(self.flight(group, block, lane, from.get(lane)), &self.listing);
        }
        for lane in ones(near_tiles) {
            self.flights.near_tiles.push(self.flight(group, block, lane, from.get(lane)));
        }
        for lane in ones(detours) {
            self.take_detour(group, block * BLOCK + lane, [from.get(lane), motion.get(lane)], limits, stand_in);
        }
    }

    /// Those that are out of sight, with nothing bringing them back.
    #[inline(always)]
    fn gone_for_good(&self, pos: &Points, velocity: &Points, in_sight: Rect) -> u32 {
        let pull = self.kind.entity.acceleration;
        // Each test is put so that what is at no number fails it.
        let stays = |pos: f32, speed: f32, axis: usize| {
            let from_before = (pos > in_sight.min[axis]) | (speed > 0.0) | (pull[axis] > 0.0);
            let from_after = (pos < in_sight.max[axis]) | (speed < 0.0) | (pull[axis] < 0.0);
            from_before & from_after
        };
        !flags(|lane| stays(pos.x[lane], velocity.x[lane], 0) & stays(pos.y[lane], velocity.y[lane], 1))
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
            // One that waits for room has stopped when its overlaps add up to its radius.
            let yielding = if self.kind.chase.is_some_and(|chase| !chase.shoves) { 1.0 / radius } else { 0.0 };
            let time = self.pace.time.min(1.0);
            for (lane, crush) in crush.iter().enumerate() {
                let freedom = 1.0 - crush * yielding;
                let own = motion.get(lane) * if freedom > 0.0 { freedom } else { 0.0 };
                motion.set(lane, own + shortened(push.get(lane), radius) * time);
            }
        }
        motion
    }

    /// All that a member can have touched on its way.
    #[inline(always)]
    fn around(&self, paths: &Paths, lane: usize) -> Rect {
        let reach = self.listing.reach;
        Rect { min: paths.least.get(lane) + reach.min, max: paths.most.get(lane) + reach.max }.grown(0.5)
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
            group.heading[block][lane] = group::heading(stand_in.velocity, straight.heading);
        }
    }
}

impl Paths {
    /// Those that stay within `rect`.
    #[inline(always)]
    fn inside(&self, rect: Rect) -> u32 {
        flags(|lane| (rect.min.cmplt(self.least.get(lane)) & self.most.get(lane).cmplt(rect.max)).all())
    }

    /// Those that overlap `rect`.
    #[inline(always)]
    fn through(&self, rect: Rect) -> u32 {
        flags(|lane| (rect.min.cmplt(self.most.get(lane)) & self.least.get(lane).cmplt(rect.max)).all())
    }
}
