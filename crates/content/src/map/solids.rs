//! Which cells of a map collide.

use metagine_collision::{Solidity, Tiles};
use metagine_core::{IVec2, Name};
use xxhash_rust::xxh3::Xxh3;

use super::{Layer, Map, Properties, Tile, Tilemap};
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

    fn mend(&self, map: &Map, changed: Name, cell: IVec2, solids: &mut Tiles) {
        let Some(changed) = map.layer(changed) else { return };
        let cell = cell.saturating_add(map.shift(changed));
        let stacked = map.layers.iter().map(|it| map.solidity(it, self.tile(it, cell.saturating_sub(map.shift(it)))));
        solids.set(cell.saturating_sub(map.first_cell), stacked.fold(Solidity::Open, harder));
    }
}

impl Map {
    /// The grid that it collides as, before any change.
    pub fn solids(&self) -> Tiles {
        let mut solids = Tiles::from_fn(self.size, self.tile_size, |_| Solidity::Open);
        solids.origin = self.bounds().min;
        for layer in self.layers.iter().filter(|layer| layer.solidity != Some(Solidity::Open)) {
            let shift = self.shift(layer).saturating_sub(self.first_cell);
            layer.cells().into_iter().flat_map(|cells| cells.iter()).for_each(|(cell, tile)| {
                let cell = cell.saturating_add(shift);
                solids.set(cell, harder(solids.get(cell), self.solidity(layer, tile)));
            });
        }
        solids
    }

    /// A hash of all that [`solids`](Self::solids) reads.
    pub(crate) fn solids_stamp(&self) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |numbers: &[i32]| numbers.iter().for_each(|number| hash.update(&number.to_le_bytes()));
        for pair in [self.first_cell, self.size.as_ivec2(), self.tile_size.as_ivec2()] {
            add(&pair.to_array());
        }
        for (first, tileset) in &self.tilesets {
            let solid = tileset.iter().filter(|(_, kind)| kind.solidity != Solidity::Open);
            solid.for_each(|(id, kind)| add(&[(first + id) as i32, kind.solidity as i32]));
        }
        for layer in self.layers.iter().filter(|layer| layer.solidity != Some(Solidity::Open)) {
            let Some(cells) = layer.cells() else { continue };
            let shift = self.shift(layer);
            let settings = [shift.x, shift.y, layer.solidity.map_or(-1, |it| it as i32)];
            hash.update(settings.map(i32::to_le_bytes).as_flattened());
            hash.update(&layer.id.bits().to_le_bytes());
            cells.hash(&mut hash);
        }
        hash.digest()
    }

    fn solidity(&self, layer: &Layer, tile: Tile) -> Solidity {
        let own = || self.kind(tile).map_or(Solidity::Open, |kind| kind.solidity);
        if tile.is_empty() { Solidity::Open } else { layer.solidity.unwrap_or_else(own) }
    }

    /// The offset of `layer`, to the nearest cell.
    fn shift(&self, layer: &Layer) -> IVec2 {
        self.cell_at(layer.offset + self.tile_size / 2.0)
    }
}

impl Properties {
    /// What a tile or a layer with these properties and that class is to collision, if they say.
    pub(crate) fn solidity(&self, class: &str) -> Option<Solidity> {
        let says = |word: &str| {
            let named = |name: &&String| name.replace([' ', '-', '_'], "").eq_ignore_ascii_case(word);
            let flag = self.0.keys().find(named).and_then(|name| self.flag(name));
            flag.or(named(&&class.into()).then_some(true))
        };
        match (says("oneway"), says("solid")) {
            (Some(true), _) => Some(Solidity::OneWay),
            (_, solid) => solid.map(|solid| if solid { Solidity::Solid } else { Solidity::Open }),
        }
    }
}

fn harder(a: Solidity, b: Solidity) -> Solidity {
    if a == Solidity::Solid || b == Solidity::Open { a } else { b }
}
