use std::collections::BTreeMap;

use metagine_core::{IVec2, Name, Rect, UnknownName, ivec2};
use serde::{Deserialize, Serialize};

use super::{Content, Layer, Map, Tile};
use crate::Assets;

/// A map in play. It holds only the map's name and what the game has changed, so a snapshot of it is small however
/// large the map, and the changes outlast a reload of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tilemap {
    name: Name,
    /// By layer, then by row and column.
    changes: BTreeMap<Name, BTreeMap<(i32, i32), Tile>>,
    shown: BTreeMap<Name, bool>,
    /// The stamp of the map that solids were last made from, and the changes since.
    pub(super) solids: Option<(u64, Vec<(Name, IVec2)>)>,
}

impl Tilemap {
    /// The map of that name, as it was saved.
    pub fn new(name: impl Into<Name>) -> Self {
        Self { name: name.into(), changes: BTreeMap::new(), shown: BTreeMap::new(), solids: None }
    }

    /// The map's name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// The map as it was saved: its size, layers, objects and tiles.
    ///
    /// # Errors
    /// When no map has the name.
    pub fn map<'a>(&self, assets: &'a Assets) -> Result<&'a Map, UnknownName> {
        assets.maps.get(self.name)
    }

    /// The tile in a cell of a layer.
    pub fn get(&self, assets: &Assets, layer: impl Into<Name>, cell: IVec2) -> Tile {
        self.tile_layer(assets, layer.into()).map_or(Tile::EMPTY, |(_, layer)| self.tile(layer, cell))
    }

    /// Puts `tile` in a cell of a layer, and returns what was there. A cell outside the map stays empty.
    pub fn set(&mut self, assets: &Assets, layer: impl Into<Name>, cell: IVec2, tile: Tile) -> Tile {
        let found = self.tile_layer(assets, layer.into()).filter(|(map, _)| map.contains(cell));
        let Some((_, layer)) = found else { return Tile::EMPTY };
        let before = self.tile(layer, cell);
        if before != tile {
            let changes = self.changes.entry(layer.id).or_default();
            if layer.cells().is_some_and(|saved| saved.get(cell) == tile) {
                changes.remove(&(cell.y, cell.x));
            } else {
                changes.insert((cell.y, cell.x), tile);
            }
            self.solids.iter_mut().for_each(|(_, stale)| stale.push((layer.id, cell)));
        }
        before
    }

    /// Shows or hides a layer. It collides as before.
    pub fn show(&mut self, assets: &Assets, layer: impl Into<Name>, shown: bool) {
        let layer = assets.maps.get_or_report(self.name).and_then(|map| map.layer_or_report(layer.into()));
        self.shown.extend(layer.map(|layer| (layer.id, shown)));
    }

    /// Whether `layer` is drawn.
    pub fn is_shown(&self, layer: &Layer) -> bool {
        self.shown.get(&layer.id).copied().unwrap_or(layer.visible)
    }

    /// Fills `row` with the tiles of `layer` from `first` to the right.
    pub fn read(&self, layer: &Layer, first: IVec2, row: &mut [Tile]) {
        let Some(cells) = layer.cells() else { return row.fill(Tile::EMPTY) };
        cells.read(first, row);
        if let Some(changes) = self.changes.get(&layer.id) {
            let end = first.x.saturating_add(row.len() as i32);
            changes
                .range((first.y, first.x)..(first.y, end))
                .for_each(|((_, x), tile)| row[(x - first.x) as usize] = *tile);
        }
    }

    /// What a tile of `layer` can cover, from the top-left corner of its cell.
    pub fn reach(&self, map: &Map, layer: &Layer) -> Rect {
        match layer.content {
            Content::Tiles { reach, .. } if !self.changes.contains_key(&layer.id) => reach,
            _ => map.reach,
        }
    }

    /// Each layer and cell that differs from the saved map.
    pub fn changes(&self) -> impl Iterator<Item = (Name, IVec2)> {
        self.changes.iter().flat_map(|(layer, cells)| cells.keys().map(|&(y, x)| (*layer, ivec2(x, y))))
    }

    pub(super) fn tile(&self, layer: &Layer, cell: IVec2) -> Tile {
        let mut tile = [Tile::EMPTY];
        self.read(layer, cell, &mut tile);
        tile[0]
    }

    fn tile_layer<'a>(&self, assets: &'a Assets, name: Name) -> Option<(&'a Map, &'a Layer)> {
        let map = assets.maps.get_or_report(self.name)?;
        Some((map, &map.layers[*map.tile_layers.get_or_report(name)?]))
    }
}
