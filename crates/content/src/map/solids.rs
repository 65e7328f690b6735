//! What a map collides as, and what kinds its cells are of.

use metagine_collision::{Solidity, Tiles};
use metagine_core::{IVec2, Name, Rect, UVec2, Vec2, ivec2};
use xxhash_rust::xxh3::Xxh3;

use super::{Layer, Map, Tile, Tilemap, zone::Outline};
use crate::Assets;

impl Tilemap {
    /// Makes `solids` the grid that this map collides as. Call it each tick with the same grid: it does nothing
    /// until a tile is [`set`](Self::set) or the file is reloaded. It says whether it did anything.
    pub fn update_solids(&mut self, assets: &Assets, solids: &mut Tiles) -> bool {
        let Some(map) = assets.maps.get_or_report(self.name()) else { return false };
        let known = self.solids.take().filter(|(stamp, _)| *stamp == map.stamp && solids.size() == map.size);
        let changed = known.as_ref().is_none_or(|(_, stale)| !stale.is_empty());
        let mut stale = known.map(|(_, stale)| stale).unwrap_or_else(|| {
            *solids = map.solids();
            self.changes().collect()
        });
        stale.drain(..).for_each(|(layer, cell)| self.mend(map, layer, cell, solids));
        self.solids = Some((map.stamp, stale));
        changed
    }

    /// Works out again the cells that a tile of a layer can reach. That is done in a small grid with a ring of cells to
    /// spare, which take what reaches further.
    fn mend(&self, map: &Map, changed: Name, cell: IVec2, solids: &mut Tiles) {
        let Some(changed) = map.layer(changed).filter(|_| map.size.min_element() > 0) else { return };
        let in_map = |cell: IVec2| cell.clamp(map.first_cell, map.first_cell + map.size.as_ivec2() - 1);
        let [first, last] = map.cells_in(map.solid_reach.moved(map.rect(cell).min + changed.offset)).map(in_map);
        let corner = in_map(first - 1);
        let mut patch = Patch::new(map, corner, (in_map(last + 1) - corner + 1).as_uvec2());
        let area = map.rect(first).union(map.rect(last));
        for layer in &map.layers {
            let near = Rect { min: area.min - map.solid_reach.max, max: area.max - map.solid_reach.min };
            // A cell at the map's edge also holds what the layer's offset has moved past it.
            let [from, to] = map.cells_in(near.union(near.moved(-layer.offset))).map(in_map);
            for source in cells(from, to) {
                patch.add_tile(layer, source, self.tile(layer, source));
            }
        }
        patch.add_zones(area);
        for cell in cells(first, last) {
            solids.copy(cell - map.first_cell, &patch.tiles, cell - corner);
        }
    }
}

impl Map {
    /// The grid that it collides as, before any change.
    pub fn solids(&self) -> Tiles {
        let mut patch = Patch::new(self, self.first_cell, self.size);
        for layer in &self.layers {
            for (cell, tile) in layer.cells().into_iter().flat_map(|cells| cells.iter()) {
                patch.add_tile(layer, cell, tile);
            }
        }
        patch.add_zones(self.bounds());
        patch.tiles
    }

    /// Works out what depends on the whole map, once that has been read.
    pub(crate) fn prepare_solids(&mut self) {
        self.zones = self.objects.iter().filter_map(|object| self.zone(object)).collect();
        for (first, tileset) in &self.tilesets {
            for (id, kind) in tileset.iter() {
                let upright = Tile::new(first + id);
                let Some(face) = self.faces[upright.number() as usize].as_ref() else { continue };
                let turns = std::iter::successors(Some(upright), |tile| Some(tile.turned())).take(4);
                for place in turns.flat_map(|tile| [tile, tile.flipped_x()]).map(|tile| face.place(tile)) {
                    let shapes = kind.outlines.iter().map(|outline| place.bounds(outline.bounds()));
                    self.solid_reach = shapes.fold(self.solid_reach, Rect::union);
                }
            }
        }
        self.stamp = self.solids_stamp();
    }

    /// A hash of all that [`solids`](Self::solids) reads.
    fn solids_stamp(&self) -> u64 {
        let mut stamp = Stamp(Xxh3::new());
        stamp.points(&[self.first_cell.as_vec2(), self.size.as_vec2(), self.tile_size, self.solid_reach.size()]);
        for (first, tileset) in &self.tilesets {
            let matters = tileset
                .iter()
                .filter(|(_, it)| it.solidity != Solidity::Open || !it.kinds.is_empty() || !it.outlines.is_empty());
            for (id, kind) in matters {
                stamp.number((first + id).into());
                stamp.marks(Some(kind.solidity), &kind.kinds, &kind.outlines);
            }
        }
        for layer in &self.layers {
            let Some(cells) = layer.cells().filter(|_| layer.is_in_place()) else { continue };
            stamp.number(layer.id.bits());
            stamp.points(&[layer.offset]);
            stamp.marks(layer.solidity, &layer.kinds, &[]);
            cells.hash(&mut stamp.0);
        }
        for zone in &self.zones {
            stamp.marks(Some(zone.solidity), &zone.kinds, &zone.outlines);
        }
        stamp.0.digest()
    }

    /// The first and the last of the cells that overlap `area`.
    fn cells_in(&self, area: Rect) -> [IVec2; 2] {
        [self.cell_at(area.min), (area.max / self.tile_size - 1.0).ceil().as_ivec2()]
    }
}

/// A grid over some of a map's cells, while it is being filled.
struct Patch<'a> {
    map: &'a Map,
    /// The cell of the map that is its first.
    corner: IVec2,
    tiles: Tiles,
    /// The corners of the shape that is being added.
    placed: Vec<Vec2>,
}

impl<'a> Patch<'a> {
    fn new(map: &'a Map, corner: IVec2, size: UVec2) -> Self {
        let mut tiles = Tiles::from_fn(size, map.tile_size, |_| Solidity::Open);
        tiles.origin = map.rect(corner).min;
        Self { map, corner, tiles, placed: Vec::new() }
    }

    fn add_tile(&mut self, layer: &Layer, cell: IVec2, tile: Tile) {
        if tile.is_empty() || !layer.is_in_place() {
            return;
        }
        let map = self.map;
        let kind = self.map.kind(tile);
        let shift = map.cell_at(layer.offset + map.tile_size / 2.0);
        let target = cell.saturating_add(shift).saturating_sub(self.corner);
        for &name in layer.kinds.iter().chain(kind.iter().flat_map(|kind| &kind.kinds)) {
            self.tiles.add_kind(target, name);
        }
        let solidity = layer.solidity.unwrap_or(kind.map_or(Solidity::Open, |kind| kind.solidity));
        if solidity == Solidity::Open {
            return;
        }
        let offset = layer.offset - shift.as_vec2() * map.tile_size;
        match kind.zip(map.face(tile)).filter(|(kind, _)| !kind.outlines.is_empty()) {
            Some((kind, face)) => {
                for outline in &kind.outlines {
                    let corners = outline.corners.iter().map(|&corner| face.place(tile).point(corner) + offset);
                    self.add_shape(target, corners, outline.solidity.unwrap_or(solidity));
                }
            }
            None => self.add_shape(target, map.rect(IVec2::ZERO).moved(offset).corners(), solidity),
        }
    }

    fn add_shape(&mut self, cell: IVec2, corners: impl IntoIterator<Item = Vec2>, solidity: Solidity) {
        self.placed.clear();
        self.placed.extend(corners);
        let whole = self.map.rect(IVec2::ZERO).corners();
        let fills = self.placed.len() == 4 && whole.iter().all(|corner| self.placed.contains(corner));
        if fills && cell.as_uvec2().cmplt(self.tiles.size()).all() {
            self.tiles.add(cell, solidity);
        } else {
            self.tiles.add_shape(cell, &self.placed, solidity);
        }
    }

    /// Adds the zones that the cells in `area` hold a part of.
    fn add_zones(&mut self, area: Rect) {
        let map = self.map;
        let inside = self.map.bounds();
        for zone in &map.zones {
            let held = Rect { min: inside.nearest(zone.bounds.min), max: inside.nearest(zone.bounds.max) };
            if !held.grown(1.0).overlaps(area) {
                continue;
            }
            for outline in &zone.outlines {
                // Measured from the map's origin, so that a small grid cuts it just as the whole one does.
                self.tiles.add_shape(-self.corner, &outline.corners, outline.solidity.unwrap_or(zone.solidity));
            }
            let [first, last] = map.cells_in(zone.bounds.grown(-0.5).intersection(area));
            for cell in cells(first, last).filter(|&cell| !zone.kinds.is_empty() && zone.covers(map.rect(cell))) {
                for &kind in &zone.kinds {
                    self.tiles.add_kind(cell - self.corner, kind);
                }
            }
        }
    }
}

struct Stamp(Xxh3);

impl Stamp {
    fn number(&mut self, number: u64) {
        self.0.update(&number.to_le_bytes());
    }

    fn points(&mut self, points: &[Vec2]) {
        self.number(points.len() as u64);
        for point in points.iter() {
            self.0.update(point.to_array().map(f32::to_le_bytes).as_flattened());
        }
    }

    fn marks(&mut self, solidity: Option<Solidity>, kinds: &[Name], outlines: &[Outline]) {
        self.number(solidity.map_or(u64::MAX, |it| it as u64));
        for kind in kinds.iter() {
            self.number(kind.bits());
        }
        for outline in outlines {
            self.marks(outline.solidity, &[], &[]);
            self.points(&outline.corners);
        }
    }
}

fn cells(first: IVec2, last: IVec2) -> impl Iterator<Item = IVec2> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ivec2(x, y)))
}
