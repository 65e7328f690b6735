//! Tilesets, each cut and packed once however many maps use it.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use image::{Rgba, RgbaImage, imageops::crop_imm};
use metagine_collision::Solidity;
use metagine_core::{AssetError, AssetFile, Files, Name, Pose, Vec2, ivec2, uvec2, vec2};
use tiled::{FillMode, TileRenderSize};

use super::{objects::object, properties, reader::find};
use crate::{
    Map, Region, Sheet,
    atlas::Packer,
    grid::Grid,
    limits,
    map::{Face, TileKind, Tileset},
    sprite::in_ticks,
};

pub(super) struct Tilesets<'a> {
    files: &'a Files,
    packer: &'a mut Packer,
    /// Those with a file of their own, by its path.
    shared: BTreeMap<String, Arc<Tileset>>,
    /// The last picture read. The tiles of a collection are often parts of one.
    last: Option<(PathBuf, Option<tiled::Color>, RgbaImage)>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn new(files: &'a Files, packer: &'a mut Packer) -> Self {
        Self { files, packer, shared: BTreeMap::new(), last: None }
    }

    /// Gives `map` the tiles of `source`, numbered from `first`, which is above that of its other tilesets.
    pub(super) fn join(
        &mut self,
        map: &mut Map,
        file: &AssetFile,
        first: u32,
        source: &tiled::Tileset,
    ) -> Result<(), AssetError> {
        let tileset = self.tileset(source)?;
        if first == 0 || first.saturating_add(tileset.kinds.len() as u32) > limits::MAP_TILES {
            return Err(file.error(format_args!("its tiles must be numbered from 1 to {}", limits::MAP_TILES - 1)));
        }
        let face = |kind: &TileKind| {
            let own = kind.region.size();
            let frame = if source.tile_render_size == TileRenderSize::Grid { map.tile_size } else { own };
            let stretch = frame / own.max(Vec2::ONE);
            let fitted = source.fill_mode == FillMode::PreserveAspectFit;
            let scale = if fitted { Vec2::splat(stretch.min_element()) } else { stretch };
            let corner = vec2(0.0, map.tile_size.y - frame.y) + (frame - own * scale) / 2.0 + tileset.offset * scale;
            Face::new(kind, corner, own * scale)
        };
        map.faces.resize(first as usize, None);
        map.faces.extend(tileset.kinds.iter().map(|kind| kind.as_ref().map(face)));
        map.tilesets.push((first, tileset));
        Ok(())
    }

    /// The number in `map` of the first tile of a template's tileset, which the map need not list.
    pub(super) fn first_of(
        &mut self,
        map: &mut Map,
        file: &AssetFile,
        source: &tiled::Tileset,
    ) -> Result<u32, AssetError> {
        let tileset = self.tileset(source)?;
        if let Some((first, _)) = map.tilesets.iter().find(|(_, listed)| Arc::ptr_eq(listed, &tileset)) {
            return Ok(*first);
        }
        let first = map.faces.len() as u32 + 1;
        self.join(map, file, first, source).map(|()| first)
    }

    /// Packs the whole of an image layer's picture.
    pub(super) fn image(&mut self, file: &AssetFile, image: &tiled::Image) -> Result<Region, AssetError> {
        let picture = Self::picture(&mut self.last, self.files, image)?;
        self.packer.add(picture).map_err(|cause| file.error(cause))
    }

    fn tileset(&mut self, source: &tiled::Tileset) -> Result<Arc<Tileset>, AssetError> {
        let file = find(self.files, &source.source)?;
        if let Some(tileset) = self.shared.get(&file.path) {
            return Ok(tileset.clone());
        }
        let tileset = Arc::new(self.load(&file, source)?);
        if file.stem(Map::ENDING).is_none() {
            self.shared.insert(file.path, tileset.clone());
        }
        Ok(tileset)
    }

    fn load(&mut self, file: &AssetFile, source: &tiled::Tileset) -> Result<Tileset, AssetError> {
        let error = |cause: String| file.error(format_args!("in the tileset {:?}, {cause}", source.name));
        let allow = |tiles: u32| {
            let most = limits::TILESET_TILES;
            (tiles <= most).then_some(()).ok_or_else(|| error(format!("{tiles} tiles pass the limit of {most}")))
        };
        let mut regions = Vec::new();
        if let Some(image) = &source.image {
            let cell = uvec2(source.tile_width, source.tile_height);
            let grid = Grid { cell, margin: source.margin, spacing: source.spacing };
            let picture = Self::picture(&mut self.last, self.files, image)?;
            allow(grid.size(picture).element_product())?;
            regions = grid
                .cut(picture)
                .map(|tile| self.packer.add(&tile).map(Some))
                .collect::<Result<_, _>>()
                .map_err(error)?;
        }
        let described: BTreeMap<_, _> = source.tiles().collect();
        for (&id, tile) in &described {
            let Some((image, part)) = tile.image.as_ref().zip(tile.image_rect) else { continue };
            allow(id.saturating_add(1))?;
            let picture = Self::picture(&mut self.last, self.files, image)?;
            // The picture's own size was rewritten as 0, so that is the size of a tile that takes all of it.
            let [width, height] = [part.width, part.height].map(|side| if side > 0 { side as u32 } else { u32::MAX });
            let part = crop_imm(picture, part.x as u32, part.y as u32, width, height).to_image();
            regions.resize(regions.len().max(id as usize + 1), None);
            regions[id as usize] = Some(self.packer.add(&part).map_err(error)?);
        }
        let kind = |(id, region): (u32, &Option<Region>)| {
            let plain = TileKind { region: (*region)?, ..TileKind::default() };
            Some(if let Some(tile) = described.get(&id) { describe(plain, tile, &regions) } else { plain })
        };
        let kinds: Vec<_> = (0..).zip(&regions).map(kind).collect();
        let classes = described
            .iter()
            .rev()
            .filter(|(id, tile)| !tile.user_type.is_empty() && regions.get(**id as usize).is_some_and(Option::is_some));
        let classes = classes.map(|(id, tile)| (tile.user_type.clone(), *id)).collect();
        Ok(Tileset {
            name: source.name.clone(),
            kinds,
            classes,
            offset: ivec2(source.offset_x, source.offset_y).as_vec2(),
        })
    }

    fn picture<'p>(
        last: &'p mut Option<(PathBuf, Option<tiled::Color>, RgbaImage)>,
        files: &Files,
        image: &tiled::Image,
    ) -> Result<&'p RgbaImage, AssetError> {
        let key = image.transparent_colour;
        if let Some(same) = last.take().filter(|(path, keyed, _)| *path == image.source && *keyed == key) {
            return Ok(&last.insert(same).2);
        }
        let mut picture = Sheet::read(&find(files, &image.source)?, None)?.frames.swap_remove(0).picture;
        if let Some(key) = key.map(|key| Rgba([key.red, key.green, key.blue, 255])) {
            picture.pixels_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = Rgba([0; 4]));
        }
        Ok(&last.insert((image.source.clone(), key, picture)).2)
    }
}

fn describe(plain: TileKind, tile: &tiled::Tile, regions: &[Option<Region>]) -> TileKind {
    let properties = properties::all(&tile.properties);
    let shapes = tile.collision.as_ref().map_or(&[][..], |shapes| shapes.object_data());
    let by_shapes = if shapes.is_empty() { Solidity::Open } else { Solidity::Solid };
    let solidity = properties.solidity(&tile.user_type).unwrap_or(by_shapes);
    let to_unit = Pose { scale: plain.region.size().max(Vec2::ONE), ..Pose::default() }.exact().inverse();
    let outlines = shapes.iter().flat_map(|shape| object(shape, Name::new(""), Vec2::ZERO).outlines());
    let outlines = outlines.map(|outline| outline.mapped(to_unit)).collect();
    let kinds = properties.kinds(&tile.user_type);
    let region = |id: u32| regions.get(id as usize).copied().flatten().unwrap_or_default();
    let steps = tile.animation.iter().flatten().map(|frame| (region(frame.tile_id), frame.duration));
    let ends = in_ticks(steps).scan(0_u32, |age, (region, ticks)| {
        *age = age.saturating_add(ticks);
        Some((region, *age))
    });
    let frames = Some(ends.collect::<Vec<_>>()).filter(|frames| !frames.is_empty()).map(Arc::new);
    TileKind { class: tile.user_type.clone(), properties, solidity, kinds, outlines, frames, ..plain }
}
