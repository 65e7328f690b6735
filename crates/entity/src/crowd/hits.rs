//! A crowd's hits and near misses.

use metagine_collision::{Contact, Layers, Solidity, Tag, Torus};
use metagine_content::Assets;
use metagine_core::Vec2;
use serde::{Deserialize, Serialize};

use super::{Crowd, MemberData, MemberId, Other, flights::Flight, step::Workspace};
use crate::{Hit, Id, World, step};

type MemberHit = Hit<MemberId, Other>;

/// Names a pair, and sorts the pairs.
type Key = u128;

/// What members met in the last step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Meetings {
    hits: Contacts,
    /// How many of the hits have been taken.
    taken: usize,
    /// Between halos and entities.
    grazes: Contacts,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Contacts {
    /// Earliest first.
    list: Vec<MemberHit>,
    /// The keys of the pairs that are still together, in order. They are in halves, since RON has no wider number.
    lasting: Vec<[u64; 2]>,
}

/// The hits and grazes of a step as they are found, in any order. One pair may be there several times.
#[derive(Debug, Default)]
pub(super) struct Found {
    hits: Vec<MemberHit>,
    grazes: Vec<MemberHit>,
    sorter: Sorter,
}

#[derive(Debug, Default)]
struct Sorter {
    /// The pair of each that was found, with its place, in order.
    pairs: Vec<(Key, u32)>,
    lasting: Vec<[u64; 2]>,
    /// Those that come after the start of the step, and the bits of their times above their places.
    late: Vec<MemberHit>,
    times: Vec<u64>,
}

/// The layers of the kinds in a step, each given a bit of its own. Searching with those bits as the layers finds the
/// pairs that have a member in them, and not those between two entities, which the world has found.
#[derive(Debug, Default)]
pub(super) struct Classes {
    /// With whether the class is that of the halos.
    list: Vec<(Layers, bool)>,
}

impl Classes {
    pub(super) fn clear(&mut self) {
        self.list.clear();
    }

    /// Past 32 classes the bits are shared, which finds more pairs and misses none.
    pub(super) fn bit(&mut self, layers: Layers, is_halo: bool) -> u32 {
        let known = self.list.iter().position(|class| *class == (layers, is_halo));
        let number = known.unwrap_or_else(|| {
            self.list.push((layers, is_halo));
            self.list.len() - 1
        });
        1 << (number % 32)
    }

    /// The bits of the classes that something on `layers` meets. Only an entity is grazed.
    #[inline]
    pub(super) fn met_by(&self, layers: Layers, is_entity: bool) -> u32 {
        let mut bits = 0;
        for (number, &(class, is_halo)) in self.list.iter().enumerate() {
            let meets = if is_halo { is_entity && class.hits & layers.is != 0 } else { class.meets(layers) };
            bits |= u32::from(meets) << (number % 32);
        }
        bits
    }
}

impl Meetings {
    /// A step in which no time passes has no hits, and the contacts go on afterwards.
    pub(super) fn forget(&mut self) {
        self.hits.list.clear();
        self.grazes.list.clear();
        self.taken = 0;
    }
}

impl Contacts {
    /// Keeps the earliest of `found` for each pair, and says which are new.
    fn update(&mut self, found: &[MemberHit], sorter: &mut Sorter) {
        let Sorter { pairs, lasting, late, times } = sorter;
        pairs.clear();
        pairs.extend(found.iter().map(key).zip(0..));
        // They are often in order already, which this notices.
        pairs.sort_unstable();
        late.clear();
        times.clear();
        lasting.clear();
        let mut before = &self.lasting[..];
        for same_pair in pairs.chunk_by(|a, b| a.0 == b.0) {
            let key = [(same_pair[0].0 >> 64) as u64, same_pair[0].0 as u64];
            let mut hit = found[same_pair[0].1 as usize];
            for other in same_pair[1..].iter().map(|&(_, place)| found[place as usize]) {
                let is_lasting = hit.lasting || other.lasting;
                hit = Hit { lasting: is_lasting, ..if other.time < hit.time { other } else { hit } };
            }
            while let [earlier, later @ ..] = before
                && *earlier < key
            {
                before = later;
            }
            // A touch has no depth. What keeps up with a solid that it pushes meets it anew in each step.
            let goes_on = hit.time == 0.0 || hit.lasting && hit.depth == 0.0;
            hit.began = !(goes_on && before.first() == Some(&key));
            if hit.lasting {
                lasting.push(key);
            }
            // Two that overlapped and now only move apart have not hit again.
            if hit.time > 0.0 {
                times.push(u64::from(hit.time.to_bits()) << 32 | late.len() as u64);
                late.push(hit);
            } else if hit.began || hit.lasting {
                self.list.push(hit);
            }
        }
        std::mem::swap(&mut self.lasting, lasting);
        times.sort_unstable();
        self.list.extend(times.iter().map(|&time| late[time as u32 as usize]));
    }
}

#[inline]
fn key(hit: &MemberHit) -> Key {
    let join = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    let (sort, other) = match hit.b {
        Other::Entity(id) => (0, join(id.slot, id.serial.get())),
        Other::Tile(cell) => (1, join(cell.y as u32, cell.x as u32)),
        Other::Member(id) => (2, join(id.group, id.serial)),
    };
    u128::from(join(hit.a.group, hit.a.serial) << 2 | sort) << 64 | u128::from(other)
}

/// `contact` is from `a` to `b`.
#[inline]
fn hit(a: MemberId, b: Other, contact: Contact, torus: Option<Torus>) -> MemberHit {
    let Contact { time, point, normal, depth, lasting } = contact;
    let point = torus.map_or(point, |torus| torus.inside(point));
    Hit { a, b, time: time + 0.0, point, normal, depth, began: true, lasting }
}

impl<T: MemberData> Crowd<T> {
    /// Takes the next hit of the last step, earliest first. `a` is a member, and both are alive: once a shot has been
    /// despawned its later hits are skipped, and so are those on what it has killed.
    #[inline]
    pub fn next_hit<U>(&mut self, world: &World<U>) -> Option<Hit<MemberId, Other>> {
        while let Some(&hit) = self.meetings.hits.list.get(self.meetings.taken) {
            self.meetings.taken += 1;
            let is_b_alive = match hit.b {
                Other::Entity(id) => world.contains(id),
                Other::Tile(_) => true,
                Other::Member(id) => self.contains(id),
            };
            if is_b_alive && self.contains(hit.a) {
                return Some(hit);
            }
        }
        None
    }

    /// All the hits of the last step, earliest first, taken or not. Either side may have been despawned since.
    pub fn hits(&self) -> &[Hit<MemberId, Other>] {
        &self.meetings.hits.list
    }

    /// The near misses of the last step: each member that came within its kind's `graze` of an entity that it can hit,
    /// and did not hit that in the same step. Passing by counts once, however long it takes.
    pub fn grazes(&self) -> impl Iterator<Item = Hit<MemberId, Id>> {
        self.meetings.grazes.list.iter().filter_map(|graze| {
            let Hit { a, b: Other::Entity(b), time, point, normal, depth, began, lasting } = *graze else {
                return None;
            };
            Some(Hit { a, b, time, point, normal, depth, began, lasting })
        })
    }

    /// Finds what the flights have met.
    pub(super) fn find_hits<U>(
        &mut self,
        world: &World<U>,
        theirs: &step::Workspace,
        work: &mut Workspace,
        time: f32,
        assets: &Assets,
    ) {
        work.found.hits.clear();
        work.found.grazes.clear();
        if !work.flights.list.is_empty() {
            find_overlaps(world, theirs, work, time, assets);
        }
        find_tiles_and_touches(world, work, time, assets);

        let Found { hits, grazes, sorter } = &mut work.found;
        self.meetings.grazes.update(grazes, sorter);
        self.meetings.hits.update(hits, sorter);
        let has_hit = |graze: &MemberHit| sorter.pairs.binary_search_by_key(&key(graze), |(key, _)| *key).is_ok();
        self.meetings.grazes.list.retain(|graze| graze.began && !has_hit(graze));
    }
}

fn find_overlaps<U>(world: &World<U>, theirs: &step::Workspace, work: &mut Workspace, time: f32, assets: &Assets) {
    let Workspace { pipeline, flights, kinds, found, .. } = work;
    let flight = |place: usize| flights.list.get(place.wrapping_sub(flights.entities.len()));
    let kind = |flight: &Flight| kinds[flight.id.group as usize].as_deref();
    pipeline.partition.area = Some(world.area);
    pipeline.stages = world.stages;
    pipeline.search_with(
        &flights.bounds,
        &flights.layers,
        #[inline(always)]
        |place| match flight(place) {
            Some(flight) => flight.simple(kind(flight)?, assets),
            None => world.simple_body(flights.entities[place] as usize, assets),
        },
        &|place| match flight(place) {
            Some(flight) => flights.body(flight, kind(flight)?, time, assets),
            None => world.searched_body(&theirs.search, flights.entities[place] as usize, &theirs.later.routes, assets),
        },
    );

    let torus = Some(world.torus()).filter(|torus| torus.axes().any());
    for pair in pipeline.by_pair() {
        // Entities come first in the list, so the second of a pair is a member.
        let Some((second, second_kind)) = flight(pair.b as usize).and_then(|it| Some((it, kind(it)?))) else {
            continue;
        };
        let layers = second_kind.entity.layers;
        if let Some(first) = flight(pair.a as usize) {
            let Some(first_layers) = kind(first).map(|kind| kind.entity.layers) else { continue };
            if first.is_halo || second.is_halo || first.id == second.id || !first_layers.meets(layers) {
                continue;
            }
            let can_hit = |a: Layers, b: Layers| a.hits & b.is != 0;
            let is_first_a = can_hit(first_layers, layers) && (!can_hit(layers, first_layers) || first.id < second.id);
            found.hits.push(if is_first_a {
                hit(first.id, Other::Member(second.id), pair.contact, torus)
            } else {
                hit(second.id, Other::Member(first.id), pair.contact.reversed(), torus)
            });
        } else if let Some((id, entity)) =
            world.searched_entity(&theirs.search, flights.entities[pair.a as usize] as usize)
        {
            let hit = hit(second.id, Other::Entity(id), pair.contact.reversed(), torus);
            // A mover's hits on solids are its touches. Its pixels, which are rounded, may brush one that it has not
            // met.
            let is_kept_out = second_kind.entity.is_mover() && entity.obstructs() == Solidity::Solid;
            if second.is_halo && layers.hits & entity.layers.is != 0 {
                found.grazes.push(hit);
            } else if !second.is_halo && !is_kept_out && layers.meets(entity.layers) {
                found.hits.push(hit);
            }
        }
    }
}

fn find_tiles_and_touches<U>(world: &World<U>, work: &mut Workspace, time: f32, assets: &Assets) {
    let Workspace { flights, kinds, found, .. } = work;
    let torus = Some(world.torus()).filter(|torus| torus.axes().any());
    for flight in &flights.near_tiles {
        let kind = kinds[flight.id.group as usize].as_deref();
        let Some(body) = kind.and_then(|kind| flights.body(flight, kind, time, assets)) else { continue };
        let bounds = body.swept_bounds();
        for piece in world.tiles.pieces(bounds).filter(|piece| piece.bounds.overlaps(bounds)) {
            if let Some(contact) = body.contact(&piece.body())
                && world.tiles.is_exposed(&piece, &contact.reversed())
            {
                found.hits.push(hit(flight.id, Other::Tile(piece.cell), contact, torus));
            }
        }
    }

    for &(member, touch) in &flights.touches {
        let Some(kind) = &kinds[member.group as usize] else { continue };
        let (other, layers) = match (touch.tag, world.tagged(touch.tag)) {
            (Tag::Tile(cell), _) => (Other::Tile(cell), Layers::new(world.tile_layers, 0)),
            (_, Some(id)) => (Other::Entity(id), world[id].layers),
            (_, None) => continue,
        };
        if kind.entity.layers.meets(layers) {
            let normal = Vec2::ZERO - touch.normal;
            let contact = Contact { time: touch.time, point: touch.point, normal, depth: 0.0, lasting: touch.lasting };
            found.hits.push(hit(member, other, contact, torus));
        }
    }
}
