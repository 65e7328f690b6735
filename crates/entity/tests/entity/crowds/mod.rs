//! Crowds, as a game uses them.

mod hits;
mod hordes;
mod motion;
mod picture;
mod store;
mod twin;

use metagine_collision::Layers;
use metagine_content::Assets;
use metagine_core::Vec2;
use metagine_entity::{Collider, Crowd, Entity, Id, Member, MemberData, MemberId, World};

use crate::stage::{SCREEN, assets};

/// The layer of the ship.
pub(crate) const SHIP: u32 = 1;

/// A world and a crowd, with some files.
pub(crate) struct Scene<T = ()> {
    pub(crate) assets: Assets,
    pub(crate) world: World<()>,
    pub(crate) crowd: Crowd<T>,
}

impl<T: MemberData> Scene<T> {
    /// Each file is a name without its ending, and some RON.
    pub(crate) fn with_data(files: &[(&str, &str)]) -> Self {
        let paths: Vec<_> = files.iter().map(|(name, _)| format!("{name}.ron")).collect();
        let files: Vec<_> =
            paths.iter().zip(files).map(|(path, (_, text))| (&**path, &*text.to_string().leak())).collect();
        Self { assets: assets(&files), world: World::new(SCREEN), crowd: Crowd::default() }
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.step_with(&mut self.crowd, &self.assets);
        }
    }

    pub(crate) fn fire(&mut self, kind: &str, pos: Vec2, velocity: Vec2) -> MemberId {
        self.crowd.spawn(Member { velocity, ..Member::new(kind, pos, T::default()) })
    }

    pub(crate) fn ship(&mut self, pos: Vec2) -> Id {
        self.world.spawn(Entity { layers: Layers::new(SHIP, 0), ..Entity::shaped(Collider::Circle(3.0), pos, ()) })
    }

    #[track_caller]
    pub(crate) fn member(&self, id: MemberId) -> Member<T> {
        self.crowd.get(id).expect("the member is gone")
    }

    pub(crate) fn members(&self) -> Vec<Member<T>> {
        self.crowd.iter().map(|(_, member)| member).collect()
    }

    /// What has been reported about the files.
    pub(crate) fn complaint(&self) -> String {
        self.assets.first_miss().map(|miss| miss.to_string()).unwrap_or_default()
    }
}

impl Scene {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with_data(files)
    }
}
