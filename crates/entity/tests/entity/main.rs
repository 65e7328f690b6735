//! Worlds of entities, as a game uses them.

mod behaviour;
mod between;
mod bodies;
mod bouncing;
mod crowds;
mod family;
mod fitting;
mod flow;
mod hits;
mod maps;
mod mazes;
mod paths;
mod platforms;
mod prefabs;
mod saves;
mod scripts;
mod slopes;
mod stage;
mod store;
mod tiles;
mod time;
mod worlds;
mod wrapping;
