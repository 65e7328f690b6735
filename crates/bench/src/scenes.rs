//! Seeded scenes of moving boxes.

use metagine_core::{Rect, Rng, Vec2, vec2};

pub(crate) const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);
/// The enemies and the player, which come first in a `bullets` scene.
pub(crate) const TARGETS: usize = 65;

/// Boxes that move each frame and bounce at the edges of their regions.
#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub(crate) boxes: Vec<Rect>,
    pub(crate) velocities: Vec<Vec2>,
    pub(crate) regions: Vec<Rect>,
}

impl Scene {
    pub(crate) fn new(kind: &str, count: usize, seed: u64) -> Self {
        let (mut scene, rng) = (Self::default(), &mut Rng::new(seed));
        let side = 32.0 * (count as f32).sqrt();
        let whole = Rect::new(0.0, 0.0, side, side);
        let clumps = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .map(|(x, y)| Rect::centered(vec2(x, y) * side, Vec2::splat(side / 6.0)));
        let columns = (count as f32).sqrt().ceil() as usize;
        for _ in 0..if kind == "bullets" { TARGETS } else { 0 } {
            scene.scatter(rng, SCREEN, 8.0, 16.0, 2.0);
        }
        for index in 0..count {
            match kind {
                "bullets" => scene.scatter(rng, SCREEN, 2.0, 6.0, 4.0),
                "mixed" if index % 100 == 0 => scene.scatter(rng, whole, 160.0, 320.0, 2.0),
                "clumps" if index % 10 != 0 => scene.scatter(rng, clumps[index % 4], 8.0, 16.0, 2.0),
                "formation" if index % 20 != 0 => {
                    let home = vec2((index % columns) as f32, (index / columns) as f32) * 16.0;
                    let lane = Rect::new(home.x, home.y, side / 2.0, 0.0).grown(0.5);
                    scene.add(Rect::centered(home, vec2(12.0, 8.0)), vec2(2.0, 0.0), lane);
                }
                "outlier" if index == count / 2 => scene.scatter(rng, whole.moved(Vec2::splat(1e6)), 8.0, 16.0, 2.0),
                "corridor" => scene.scatter(rng, Rect::new(0.0, 0.0, side * side / 100.0, 100.0), 8.0, 16.0, 2.0),
                _ => scene.scatter(rng, whole, 8.0, 16.0, 2.0),
            }
        }
        scene
    }

    pub(crate) fn step(&mut self) {
        for ((rect, velocity), region) in self.boxes.iter_mut().zip(&mut self.velocities).zip(&self.regions) {
            *velocity = bounced(rect.center(), *velocity, *region);
            *rect = rect.moved(*velocity);
        }
    }

    fn scatter(&mut self, rng: &mut Rng, region: Rect, least: f32, most: f32, speed: f32) {
        let size = vec2(rng.float(least..most), rng.float(least..most));
        self.add(Rect::centered(rng.point_in(region), size), rng.point_in(Rect::default().grown(speed)), region);
    }

    fn add(&mut self, rect: Rect, velocity: Vec2, region: Rect) {
        self.boxes.push(rect);
        self.velocities.push(velocity);
        self.regions.push(region);
    }
}

/// The velocity that keeps `pos` within `region`.
pub(crate) fn bounced(pos: Vec2, velocity: Vec2, region: Rect) -> Vec2 {
    let next = pos + velocity;
    Vec2::select(next.cmplt(region.min) | next.cmpgt(region.max), -velocity, velocity)
}

/// `1k` for 1000.
pub(crate) fn short(count: usize) -> String {
    if count < 1000 { count.to_string() } else { format!("{}k", count / 1000) }
}
