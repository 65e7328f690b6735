//! Finding a step's hits.
//!
//! Most steps take them straight from the pipeline. Otherwise it is also given guests: the copies of entities that lie
//! across a joined edge, and the tiles near what can hit tiles. Its hits are then merged with the movers' touches.

use metagine_collision::{Bend, Body, Contact, Layers, Piece, Simple, Solidity, Tag, Tiles, Touch};
use metagine_content::Assets;
use metagine_core::{IVec2, Rect, Vec2};

use crate::{Entity, Hit, Id, World, entity::at_most, routes::Routes, step::Workspace};

/// A path that goes round a world more often than this in one step is a jump, and is not swept.
pub(crate) const MOST_LAPS: f32 = 3.0;

#[derive(Clone, Debug)]
enum Guest {
    /// The slot at `index`, moved by whole laps. Its bends have been moved too.
    Copy { index: usize, shift: Vec2, bends: std::ops::Range<usize> },
    /// One of the pieces in a cell.
    Tile { cell: IVec2, number: usize },
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    /// They are numbered on from the last slot.
    guests: Vec<Guest>,
    bends: Vec<Bend>,
    cells: Vec<IVec2>,
    hits: Vec<Hit>,
    order: Vec<u32>,
}

impl<T> World<T> {
    pub(crate) fn find_hits(&mut self, work: &mut Workspace, assets: &Assets) {
        work.search.guests.clear();
        work.search.bends.clear();
        if self.torus().axes().any() {
            self.invite_copies(work, assets);
        }
        if self.tile_layers != 0 {
            self.invite_tiles(work);
        }
        let Workspace { pipeline, bounds, layers, search, later } = work;
        pipeline.partition.area = Some(self.area);
        pipeline.partition.depth = self.depth;
        pipeline.stages = self.stages;
        pipeline.search_with(
            bounds,
            layers,
            #[inline(always)]
            |place| self.simple_body(place, assets),
            &|place| self.searched_body(search, place, &later.routes, assets),
        );
        if search.guests.is_empty() && !later.movers.has_hits() && !later.shares_frames {
            let party = |index: u32| match &self.slots[index as usize] {
                Some(slot) => (slot.id(index as usize), slot.entity.layers),
                None => unreachable!("only living entities have bodies"),
            };
            let found = pipeline.by_pair().iter().map(|hit| Hit::new([party(hit.a), party(hit.b)], hit.contact));
            return self.contacts.update(found, pipeline.earliest_first());
        }

        let mut hits = std::mem::take(&mut search.hits);
        hits.clear();
        hits.extend(pipeline.by_pair().iter().filter_map(|hit| self.overlap_hit(search, hit)));
        hits.extend(later.movers.touches().iter().filter_map(|(id, touch)| self.touch_hit(*id, touch)));
        // One pair can meet in several copies and pieces, and the earliest counts.
        let rank = |hit: &Hit| [hit.time, hit.point.x, hit.point.y, hit.normal.x].map(f32::to_bits);
        hits.sort_unstable_by_key(|hit| (hit.key(), rank(hit)));
        hits.dedup_by(|later, first| {
            let is_same = later.key() == first.key();
            first.lasting |= is_same && later.lasting;
            is_same
        });
        search.order.clear();
        search.order.extend(0..hits.len() as u32);
        search.order.sort_unstable_by_key(|&at| (hits[at as usize].time.to_bits(), at));
        self.contacts.update(hits.iter().copied(), &search.order);
        search.hits = hits;
    }

    fn invite_copies(&mut self, work: &mut Workspace, assets: &Assets) {
        let torus = self.torus();
        let search = &mut work.search;
        for (index, slot) in self.slots.iter_mut().enumerate() {
            let mut bounds = work.bounds[index];
            let layers = work.layers[index];
            let is_inside = self.area.union(at_most(bounds)) == self.area;
            let Some(slot) = slot.as_mut().filter(|_| !is_inside && layers != Layers::NONE && !bounds.is_empty())
            else {
                continue;
            };
            if !work.later.routes.is_turn_swept(slot) {
                // Which copies there are decides how their hits are rounded, so it must not go by a rough box.
                bounds = slot.swept(slot.entity.extent(assets), work.later.routes.bends(slot));
            }
            if bounds.intersection(self.area) == bounds || bounds.is_empty() {
                continue;
            }
            if torus.share_within(bounds.size(), MOST_LAPS) < 1.0 {
                slot.from = slot.entity.pos;
                slot.route = 0;
                bounds = slot.swept(slot.entity.extent(assets), &[]);
                work.bounds[index] = bounds;
            }
            for shift in torus.shifts(bounds, self.area).filter(|shift| *shift != Vec2::ZERO) {
                let first = search.bends.len();
                search
                    .bends
                    .extend(work.later.routes.bends(slot).iter().map(|bend| Bend { pos: bend.pos + shift, ..*bend }));
                search.guests.push(Guest::Copy { index, shift, bends: first..search.bends.len() });
                work.bounds.push(bounds.moved(shift));
                work.layers.push(layers);
            }
        }
    }

    fn invite_tiles(&self, work: &mut Workspace) {
        let search = &mut work.search;
        search.cells.clear();
        for (&bounds, layers) in work.bounds.iter().zip(&work.layers) {
            if layers.hits & self.tile_layers != 0 {
                let near = self.tiles.pieces(bounds).filter(|piece| piece.bounds.overlaps(bounds));
                for piece in near {
                    search.cells.push(piece.cell);
                }
            }
        }
        search.cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        search.cells.dedup();
        for &cell in &search.cells {
            for (number, piece) in pieces_in(&self.tiles, cell).enumerate() {
                search.guests.push(Guest::Tile { cell, number });
                work.bounds.push(piece.bounds);
                work.layers.push(Layers::new(self.tile_layers, 0));
            }
        }
    }

    /// The entity at a place in the workspace, where it may be a copy. A tile is none.
    #[inline]
    pub(crate) fn searched_entity(&self, search: &Search, place: usize) -> Option<(Id, &Entity<T>)> {
        let guest = place.checked_sub(self.slots.len()).and_then(|number| search.guests.get(number));
        let index = if let Some(Guest::Copy { index, .. }) = guest { *index } else { place };
        let slot = self.slots.get(index)?.as_ref()?;
        Some((slot.id(index), &slot.entity))
    }

    /// The simple form of the entity at a place in the workspace, if it has one and is no copy.
    #[inline(always)]
    pub(crate) fn simple_body<'a>(&'a self, place: usize, assets: &'a Assets) -> Option<Simple<'a>> {
        let slot = self.slots.get(place)?.as_ref().filter(|slot| slot.route == 0)?;
        let entity = &slot.entity;
        entity.collider.simple(
            slot.from,
            entity.pose(),
            #[inline(always)]
            || entity.cel(assets),
        )
    }

    /// What is at a place in the workspace, with its path.
    #[inline]
    pub(crate) fn searched_body<'a>(
        &'a self,
        search: &'a Search,
        place: usize,
        routes: &'a Routes,
        assets: &'a Assets,
    ) -> Option<Body<'a>> {
        match self.slots.get(place) {
            Some(slot) => routes.body(slot.as_ref()?, assets),
            None => self.guest_body(search, place, routes, assets),
        }
    }

    #[inline(never)]
    fn guest_body<'a>(
        &'a self,
        search: &'a Search,
        place: usize,
        routes: &'a Routes,
        assets: &'a Assets,
    ) -> Option<Body<'a>> {
        match search.guests.get(place - self.slots.len())? {
            Guest::Copy { index, shift, bends } => {
                let body = routes.body(self.slots[*index].as_ref()?, assets)?.moving(*shift);
                Some(Body { from: body.from + shift, bends: &search.bends[bends.clone()], ..body })
            }
            Guest::Tile { cell, number } => Some(pieces_in(&self.tiles, *cell).nth(*number)?.body()),
        }
    }

    /// What a hit of the pipeline is to the game, if anything.
    fn overlap_hit(&self, search: &Search, hit: &metagine_collision::Hit) -> Option<Hit> {
        let guest = |place: u32| search.guests.get((place as usize).checked_sub(self.slots.len())?);
        let entity = |place: u32| self.searched_entity(search, place as usize);
        // A mover's hits on solids are its touches. Its pixels, which are rounded, may brush one that it has not met.
        let is_kept_out =
            |mover: &Entity<T>, solidity| solidity == Solidity::Solid && mover.is_mover() && !mover.crushed;
        let (id, ours) = entity(hit.a)?;
        if let Some(&Guest::Tile { cell, number }) = guest(hit.b) {
            let piece = pieces_in(&self.tiles, cell).nth(number)?;
            let counts = !ours.is_mover() && self.tiles.is_exposed(&piece, &hit.contact.reversed());
            return self.hit_between(id, Id::of_tile(&self.tiles, cell), hit.contact).filter(|_| counts);
        }
        let (other, theirs) = entity(hit.b)?;
        let counts = self.frame_owner(id) != self.frame_owner(other)
            && !is_kept_out(ours, theirs.obstructs())
            && !is_kept_out(theirs, ours.obstructs());
        self.hit_between(id, other, hit.contact).filter(|_| counts)
    }

    fn touch_hit(&self, mover: Id, touch: &Touch) -> Option<Hit> {
        let Touch { time, point, normal, lasting, .. } = *touch;
        let hit = self.hit_between(
            mover,
            self.tagged(touch.tag)?,
            Contact { time, point, normal: Vec2::ZERO - normal, depth: 0.0, lasting },
        )?;
        // What keeps up with something that it pushes meets it anew in each step, and that is one contact.
        Some(if lasting && self.contacts.was_lasting(&hit) { Hit { time: 0.0, ..hit } } else { hit })
    }

    /// It has none unless their layers meet.
    fn hit_between(&self, a: Id, b: Id, contact: Contact) -> Option<Hit> {
        let party =
            |id: Id| Some((id, if id.is_tile() { Layers::new(self.tile_layers, 0) } else { self.get(id)?.layers }));
        let a = party(a)?;
        let b = party(b)?;
        let contact = Contact { point: self.torus().inside(contact.point), time: contact.time + 0.0, ..contact };
        a.1.meets(b.1).then(|| if a.0 < b.0 { Hit::new([a, b], contact) } else { Hit::new([b, a], contact.reversed()) })
    }

    /// The tile or the entity that a solver's tag names.
    pub(crate) fn tagged(&self, tag: Tag) -> Option<Id> {
        match tag {
            Tag::Tile(cell) => Some(Id::of_tile(&self.tiles, cell)),
            Tag::Number(index) => Some(self.slots.get(index as usize)?.as_ref()?.id(index as usize)),
            Tag::Fence => None,
        }
    }
}

fn pieces_in(tiles: &Tiles, cell: IVec2) -> impl Iterator<Item = Piece<'_>> {
    tiles.pieces(Rect::centered(tiles.rect(cell).center(), Vec2::ZERO))
}
