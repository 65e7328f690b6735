//! Turns asset files into sprites with their masks, fonts and looks, and packs every picture into one atlas.
//!
//! ```
//! use metagine_content::Assets;
//! use metagine_core::{AssetFile, Files};
//!
//! let mut files = Files::default();
//! let ship = br##"(palette: {'o': "#ff8800"}, frames: [[".o.", "ooo"]])"##;
//! files.add([AssetFile::embedded("ship.sprite.ron", ship)]);
//! let assets = Assets::load(files)?;
//! assert_eq!(assets.sprites.get("ship")?.frame(0).mask.count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod atlas;
mod font;
mod look;
mod png;
mod rows;
mod sheet;
mod sprite;

pub use assets::Assets;
pub use atlas::{Atlas, Region};
pub use font::{Font, Glyph};
pub use image::RgbaImage;
pub use look::Look;
pub use sprite::{Cel, Sprite};
