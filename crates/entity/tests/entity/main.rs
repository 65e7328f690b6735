//! Worlds of entities, as a game uses them.

mod behaviour;
mod bodies;
mod family;
mod hits;
mod platforms;
mod prefabs;
mod saves;
mod stage;
mod store;
