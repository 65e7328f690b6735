//! The first layer of each group that a look treats alike. Everything below [`LABELS`] is the world.

use metagine_content::look::Group;

/// Names, gauges and speech that move with the world but stay sharp and undithered.
pub const LABELS: i16 = Group::Labels.first_layer();
/// Scenery in front of the world and its labels.
pub const FOREGROUND: i16 = Group::Foreground.first_layer();
/// Where [darkness](crate::Frame::darkness) lies unless told: over all of those.
pub const DARKNESS: i16 = HUD - 2;
/// The screen's own display, which neither the camera nor a shake moves.
pub const HUD: i16 = Group::Hud.first_layer();
/// Where [fades and wipes](crate::Frame::wipe) lie unless told: over the HUD, and under the cabinet's menus.
pub const WIPE: i16 = HUD + 1000;
/// The cabinet's menus and the notices, which are drawn after a frame's own passes.
pub const MENUS: i16 = 32_000;
