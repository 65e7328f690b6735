//! A frame as plain data. A game draws into a [`Frame`], which fills a [`DrawList`] with [`Quad`]s, ordered by
//! layer and then by submission. Nothing here needs GL.
//!
//! ```
//! use metagine_content::Assets;
//! use metagine_core::{Color, Files, Rect, uvec2};
//! use metagine_draw::DrawList;
//!
//! let assets = Assets::load(Files::default())?;
//! let mut list = DrawList::new(uvec2(480, 270));
//! list.record(&assets, |frame| {
//!     frame.rect(Rect::new(10.0, 10.0, 20.0, 5.0), Color::WHITE).layer(1);
//!     frame.rect(frame.screen(), Color::hex(0x102040));
//! });
//! assert_eq!(list.quads()[1].layer, 1);
//! # Ok::<(), metagine_core::AssetError>(())
//! ```

mod camera;
mod cues;
mod effects;
mod eye;
mod fill;
mod frame;
pub mod layer;
mod lens;
mod light;
mod list;
mod map;
mod order;
mod panel;
mod particles;
mod pass;
mod quad;
mod shape;
mod sprite;
mod stamp;
mod text;

pub use camera::Camera;
pub use cues::{Burst, Cues};
pub use effects::{Comfort, Effects};
pub use fill::{CirclePaint, PolygonPaint};
pub use frame::{Draw, Frame, Paint, Style};
pub use lens::{Lens, LensPaint};
pub use light::Light;
pub use list::DrawList;
pub use map::MapPaint;
pub use panel::{BackdropPaint, NineSlicePaint};
pub use pass::PassCall;
pub use quad::Quad;
pub use shape::{LinePaint, OutlinePaint, RectPaint};
pub use sprite::{MaskPaint, SpritePaint};
pub use stamp::{Copies, Stamp};
pub use text::TextPaint;
