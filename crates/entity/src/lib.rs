//! A [`World`] of [`Entity`]s that move, animate and collide. It is a plain value, so it goes into a game's
//! snapshots like any other field.
//!
//! ```
//! use metagine_collision::Layers;
//! use metagine_content::Assets;
//! use metagine_core::{AssetFile, Files, Rect, vec2};
//! use metagine_entity::{Entity, World};
//!
//! # let mut files = Files::default();
//! # files.add([AssetFile::embedded("dot.sprite.ron", br##"(palette: {'o': "#fff"}, frames: [["o"]])"##)]);
//! # let assets = Assets::load(files)?;
//! let mut world = World::new(Rect::new(0.0, 0.0, 480.0, 270.0));
//! let rock = world.spawn(Entity { layers: Layers::new(1, 0), ..Entity::new("dot", vec2(100.0, 20.0), "rock") });
//! let shot = Entity::new("dot", vec2(100.0, 250.0), "shot");
//! world.spawn(Entity { velocity: vec2(0.0, -400.0), layers: Layers::new(0, 1), ..shot });
//!
//! world.step(&assets);
//! while let Some(hit) = world.next_hit() {
//!     assert_eq!((world[hit.a].data, world[hit.b].data), ("shot", "rock"));
//!     world.despawn(hit.b);
//! }
//! assert!(!world.contains(rock));
//! # Ok::<(), metagine_core::AssetError>(())
//! ```
//!
//! [`Prefab`]s describe entities in RON. [`Timer`]s, [`Tween`]s, [`Path`]s, a [`GridWalker`] and [`steer`] give them
//! behaviour, and so do scripts, through a [`Playhead`]. Bullets, pickups and hordes by the thousand go in a [`Crowd`].

mod clock;
mod collider;
mod contacts;
mod crowd;
mod debug;
#[cfg(feature = "physics")]
mod drive;
mod edge;
mod entity;
mod family;
mod grid_walker;
mod movers;
mod path;
mod picture;
mod prefab;
mod query;
mod routes;
mod script;
mod search;
mod sighting;
mod slot;
mod spare;
pub mod steer;
mod step;
mod timer;
mod tween;
mod world;
mod wrap;
mod written;

pub use collider::Collider;
pub use contacts::Hit;
pub use crowd::{Crowd, Cue, Member, MemberData, MemberId, Members, Other};
pub use edge::Edge;
pub use entity::Entity;
pub use grid_walker::GridWalker;
pub use movers::Gravity;
pub use path::{FlowField, Path, Pathfinder};
pub use prefab::Prefab;
pub use query::Colliders;
pub use script::{Playhead, Shot, Volley};
pub use slot::Id;
pub use timer::Timer;
pub use tween::{Ease, Mix, To, Tween};
pub use world::World;
