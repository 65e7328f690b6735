//! One tick of a crowd, within that of a world.

use std::sync::Arc;

use fearless_simd::Level;
use metagine_collision::{Layers, Pipeline, Torus};
use metagine_content::Assets;
use metagine_core::{
    Rect, Vec2,
    lanes::{flags, widest},
};

use super::{
    Crowd, MemberData,
    apart::{Apart, Spacing},
    detour::{Detour, Walls},
    flights::{Flights, Listing},
    group::Group,
    hits::{Classes, Found},
    kind::{Kind, KindFile},
    motion::{Motion, Watch},
    steering::Steering,
    targets::TargetCache,
};
use crate::{FlowField, World, clock::Pace, movers::Rules, step};

/// Members are tested against the box of each thing that they can hit, up to this many. Past that they are tested
/// against the box around all of those, and the partition does the rest.
const MOST_WATCHED: usize = 96;

/// The memory that steps reuse.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    /// For each group that has members, its kind.
    pub(super) kinds: Vec<Option<Arc<Kind>>>,
    /// The groups that have members. Those that can hit other members are last, from the smallest.
    order: Vec<usize>,
    targets: TargetCache,
    fields: Vec<SharedField>,
    /// For each group that follows one, its place among those, and where a member's middle is from its position.
    followed: Vec<Option<(usize, Vec2)>>,
    apart: Apart,
    /// For each group, where its blocks start among the shoves.
    first_shoves: Vec<usize>,
    classes: Classes,
    watched: Vec<Rect>,
    detour: Detour,
    pub(super) flights: Flights,
    pub(super) pipeline: Pipeline,
    pub(super) found: Found,
}

/// The flow field of all the kinds that chase the same layers, and need the same block of tiles.
#[derive(Debug)]
struct SharedField {
    layers: u32,
    size: Vec2,
    field: FlowField,
}

impl<T: MemberData> Crowd<T> {
    pub(crate) fn forget_events(&mut self) {
        self.meetings.forget();
        self.cues.clear();
    }

    /// `theirs` has the paths that the world's entities have just taken.
    pub(crate) fn step<U>(&mut self, world: &World<U>, theirs: &mut step::Workspace, pace: Pace, assets: &Assets) {
        let mut work = self.workspace.take();
        self.area = world.area;
        self.wrap = world.wrap;
        self.last_time = pace.time;
        work.targets.begin_step(self.torus());
        self.load_kinds(&mut work, assets);
        self.run_scripts(world, &mut work, pace.ticks, assets);
        self.clock = self.clock.wrapping_add(pace.ticks);
        if !self.arrivals.is_empty() {
            self.admit_arrivals();
            self.load_kinds(&mut work, assets);
        }
        self.age(&mut work, pace.ticks);
        self.steer(world, &mut work, pace.time, assets);
        work.push_apart(&self.groups);
        work.list_entities(world, theirs);
        self.advance(world, theirs, &mut work, pace, assets);
        self.count = self.groups.iter().map(Group::living).sum();
        self.find_hits(world, theirs, &mut work, pace.time, assets);
        self.report_if_full(assets);
        self.workspace.put_back(work);
    }

    pub(super) fn torus(&self) -> Torus {
        Torus { area: self.area, wrap: self.wrap }
    }

    /// The kind of a group, unless that has no members or its file cannot be read.
    pub(super) fn kind(&self, number: usize, assets: &Assets) -> Option<Arc<Kind>> {
        let group = Some(&self.groups[number]).filter(|group| group.living() > 0)?;
        Some(assets.data_or_report::<KindFile<T>>(group.kind)?.kind.clone())
    }

    fn report_if_full(&mut self, assets: &Assets) {
        if std::mem::take(&mut self.has_refused)
            && let Some(largest) = self.groups.iter().max_by_key(|group| group.living())
        {
            let cause = "a crowd holds 2,000,000 members of 4,096 kinds, and is full; most are of this kind";
            assets.report_data(largest.kind, cause);
        }
    }

    fn load_kinds(&self, work: &mut Workspace, assets: &Assets) {
        work.kinds.clear();
        work.kinds.extend((0..self.groups.len()).map(|number| self.kind(number, assets)));
    }

    /// Adds the positions of the entities and the members that are on `layers`.
    fn list_targets<U>(&self, world: &World<U>, layers: u32, assets: &Assets, places: &mut Vec<Vec2>) {
        if layers == 0 {
            return;
        }
        let entities = world.iter().filter(|(_, entity)| entity.layers.is & layers != 0).map(|(_, entity)| entity.pos);
        places.extend(entities.chain(self.places_on(layers, assets)));
    }

    fn run_scripts<U>(&mut self, world: &World<U>, work: &mut Workspace, ticks: u32, assets: &Assets) {
        let list_targets = |crowd: &Self, layers, places: &mut _| crowd.list_targets(world, layers, assets, places);
        for (number, kind) in work.kinds.iter().enumerate() {
            if let Some(script) = kind.as_ref().and_then(|kind| kind.script.as_ref()) {
                self.run_script(number, script, ticks, assets, (&mut work.targets, &list_targets));
            }
        }
    }

    /// Ends lifetimes and flashes, and closes the gaps that the dead have left. Members whose kind is unknown go too.
    fn age(&mut self, work: &mut Workspace, ticks: u32) {
        for ((group, data), kind) in self.groups.iter_mut().zip(&mut self.data).zip(&work.kinds) {
            match kind {
                Some(kind) => age_group(group, kind.entity.lifetime, self.clock, ticks),
                None => group.despawn_all(),
            }
            group.compact(data);
        }
        work.order.clear();
        work.order.extend((0..self.groups.len()).filter(|&number| self.groups[number].living() > 0));
        let layers = |number: usize| work.kinds[number].as_ref().map_or(Layers::NONE, |kind| kind.entity.layers);
        let all = work.order.iter().fold(Layers::NONE, |all, &number| joined(all, layers(number)));
        let size_if_it_matters =
            |number: usize| if layers(number).meets(all) { self.groups[number].living() } else { 0 };
        work.order.sort_unstable_by_key(|&number| (size_if_it_matters(number), number));
    }

    fn steer<U>(&mut self, world: &World<U>, work: &mut Workspace, time: f32, assets: &Assets) {
        work.followed.clear();
        work.followed.resize(self.groups.len(), None);
        for &number in &work.order {
            let Some(kind) = work.kinds[number].as_deref().filter(|kind| Steering::is_needed(kind)) else { continue };
            let layers = kind.chase.map(|chase| chase.layers).or(kind.homing.map(|homing| homing.layers)).unwrap_or(0);
            let targets = work.targets.on(layers, |places| self.list_targets(world, layers, assets, places));
            let mut field = None;
            if kind.chase.is_some() && kind.entity.is_mover() && world.tiles.size().x > 0 {
                let extent = kind.entity.extent(assets);
                let size = (extent.size() / world.tiles.tile_size() - 1e-3).ceil() * world.tiles.tile_size();
                let place = field_for(&mut work.fields, layers, size);
                work.followed[number] = Some((place, extent.center()));
                let found = &mut work.fields[place].field;
                found.update(&world.tiles, targets.places());
                field = Some((&*found, extent.center()));
            }
            Steering { kind, time, targets, field }.steer(&mut self.groups[number]);
        }
    }

    fn advance<U>(
        &mut self,
        world: &World<U>,
        theirs: &mut step::Workspace,
        work: &mut Workspace,
        pace: Pace,
        assets: &Assets,
    ) {
        let is_mover = |number: usize| work.kinds[number].as_ref().is_some_and(|kind| kind.entity.is_mover());
        let movers = work.order.iter().filter(|&&number| is_mover(number)).map(|&number| self.groups[number].living());
        let count: usize = movers.sum();
        let has_solids = count > 0 && theirs.later.movers.share_solids(world, &theirs.later.routes, assets, count);
        let walls = Walls {
            tiles: &world.tiles,
            tile_layers: world.tile_layers,
            solids: has_solids.then_some(&theirs.later.movers),
            gather: &|area, nearby| theirs.later.movers.gather(world, assets, None, area, nearby),
            rules: Rules::new(world, pace),
            limits: world.limits(),
            torus: world.torus(),
        };
        work.advance(&mut self.groups, &walls, pace, self.clock, assets);
    }
}

impl Workspace {
    fn push_apart(&mut self, groups: &[Group]) {
        let radii = self.kinds.iter().map(|kind| kind.as_ref().map_or(0.0, |kind| kind.apart));
        self.first_shoves.clear();
        let mut blocks = 0;
        for (group, radius) in groups.iter().zip(radii.clone()) {
            self.first_shoves.push(blocks);
            blocks += if radius > 0.0 { group.blocks() } else { 0 };
        }
        if blocks > 0 {
            let spacings = groups.iter().zip(radii).zip(&self.followed).map(|((group, radius), followed)| {
                let field = followed.map(|(place, middle)| (&self.fields[place].field, middle));
                Spacing { group, radius, field }
            });
            self.apart.push_apart(spacings.filter(|it| it.radius > 0.0), Level::new());
        }
    }

    /// Starts the search with the entities that any member can meet.
    fn list_entities<U>(&mut self, world: &World<U>, theirs: &step::Workspace) {
        self.flights.clear();
        self.classes.clear();
        let mut all = Layers::NONE;
        for kind in self.order.iter().filter_map(|&number| self.kinds[number].as_ref()) {
            let layers = kind.entity.layers;
            self.classes.bit(layers, false);
            if kind.graze > 0.0 {
                self.classes.bit(layers, true);
            }
            all = joined(all, layers);
        }
        for (place, (&layers, &bounds)) in theirs.layers.iter().zip(&theirs.bounds).enumerate() {
            if layers.meets(all) && !bounds.is_empty() && world.searched_entity(&theirs.search, place).is_some() {
                self.flights.entities.push(place as u32);
                self.flights.bounds.push(bounds);
                self.flights.layers.push(Layers::new(0, self.classes.met_by(layers, true)));
            }
        }
    }

    /// Moves the groups in order. Each is tested against what has been listed before it, so of two kinds that
    /// hit each other, all of the smaller are listed, and only those of the larger that are near them.
    fn advance(&mut self, groups: &mut [Group], walls: &Walls, pace: Pace, clock: u32, assets: &Assets) {
        for (rank, &number) in self.order.iter().enumerate() {
            let Some(kind) = self.kinds[number].as_deref() else { continue };
            let layers = kind.entity.layers;
            let reach = kind.reach(assets);
            let halo_radius = reach.min.abs().max(reach.max.abs()).length() + kind.graze;
            let listing = Listing {
                reach,
                is_pixels: kind.entity.collider.is_pixels(),
                layers: Layers::new(self.classes.bit(layers, false), self.classes.met_by(layers, false)),
                halo: (kind.graze > 0.0).then(|| (halo_radius, Layers::new(self.classes.bit(layers, true), 0))),
                torus: walls.torus,
            };
            let mut still_to_move = self.order[rank..].iter().filter_map(|&later| self.kinds[later].as_ref());
            let watch = if reach.is_empty() {
                Watch::Near(&[])
            } else if still_to_move.any(|later| later.entity.layers.meets(layers)) {
                Watch::All
            } else {
                list_watched(&mut self.watched, &self.flights, &listing);
                Watch::Near(&self.watched)
            };
            let group = &mut groups[number];
            let shoves = (kind.apart > 0.0).then(|| &self.apart.shoves[self.first_shoves[number]..][..group.blocks()]);
            let flights = &mut self.flights;
            let detour = &mut self.detour;
            let number = number as u32;
            Motion { number, kind, assets, pace, clock, walls, shoves, listing, watch, flights, detour }.advance(group);
        }
    }
}

/// Lists the boxes that a member's position has to pass through, to meet anything that has been listed so far.
fn list_watched(watched: &mut Vec<Rect>, flights: &Flights, listing: &Listing) {
    let mut classes = listing.layers.is;
    let mut reach = listing.reach;
    if let Some((radius, layers)) = listing.halo {
        classes |= layers.is;
        reach = reach.union(Rect::default().grown(radius));
    }
    watched.clear();
    for (bounds, layers) in flights.bounds.iter().zip(&flights.layers) {
        if layers.hits & classes != 0 {
            // Rounding to a pixel moves a member by up to half of one.
            watched.push(Rect { min: bounds.min - reach.max, max: bounds.max - reach.min }.grown(0.625));
        }
    }
    if watched.len() > MOST_WATCHED {
        let all = watched.drain(..).reduce(Rect::union);
        watched.extend(all);
    }
}

fn joined(a: Layers, b: Layers) -> Layers {
    Layers::new(a.is | b.is, a.hits | b.hits)
}

fn age_group(group: &mut Group, lifetime: Option<u32>, clock: u32, ticks: u32) {
    if let Some(lifetime) = lifetime {
        widest(
            #[inline(always)]
            || {
                for block in 0..group.blocks() {
                    let ages = group.ages(block, clock);
                    group.despawn(block, flags(|lane| ages[lane] >= lifetime));
                }
            },
        );
    }
    if group.longest_flash > 0 {
        group.longest_flash = group.longest_flash.saturating_sub(ticks as u8);
        for flash in group.flash.as_flattened_mut() {
            *flash = flash.saturating_sub(ticks as u8);
        }
    }
}

/// The place of the field for those layers and that size, which is added if it is new.
fn field_for(fields: &mut Vec<SharedField>, layers: u32, size: Vec2) -> usize {
    let known = fields.iter().position(|field| field.layers == layers && field.size == size);
    known.unwrap_or_else(|| {
        fields.push(SharedField { layers, size, field: FlowField::new(size) });
        fields.len() - 1
    })
}
