//! Rays, circles and the nearest thing, among 1,000 moving boxes and circles, beside parry2d's BVH and exact tests.
//!
//! In each tick every entity asks once. The time has the queries and bringing the tree up to date, and not the moves.

use metagine::prelude::*;
use parry2d::{
    bounding_volume::Aabb,
    math::Pose as Place,
    partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace},
    query::{PointQuery, Ray, RayCast},
    shape::{Ball, Cuboid},
};

use crate::{crowds::assets_with, report::Report, scenes::Scene, stopwatch::Stopwatch};

const COUNT: usize = 1000;
const RADIUS: f32 = 24.0;
/// A ray goes as far as its entity does in this many ticks.
const FORESIGHT: f32 = 100.0;
/// parry2d rebuilds its tree once in a batch.
const TICKS_IN_BATCH: usize = 16;

/// One entity's query, whose answer is boiled down to a number.
type Ours = fn(&World<()>, &Assets, Id) -> f32;
type Theirs = fn(&Parry, usize) -> f32;

pub(crate) fn run(report: &mut Report) {
    let ray: Ours = |world, assets, id| {
        let from = world[id].pos;
        let found = world.query(assets).except(id).ray(from, from + world[id].velocity * FORESIGHT);
        found.map_or(-1.0, |(_, contact)| contact.time)
    };
    race(report, "rays-1k", ray, Parry::ray);
    let circle: Ours = |world, assets, id| world.query(assets).circle(world[id].pos, RADIUS).len() as f32;
    race(report, "circles-1k", circle, Parry::circle);
    let nearest: Ours = |world, assets, id| {
        world.query(assets).except(id).nearest(world[id].pos).map_or(-1.0, |(_, distance)| distance)
    };
    race(report, "nearest-1k", nearest, Parry::nearest);
}

fn race(report: &mut Report, case: &str, ours: Ours, theirs: Theirs) {
    if !report.wants(case) {
        return;
    }
    let assets = assets_with(&[]);
    let scene = Scene::new("uniform", COUNT, report.seed);
    let mut world = World::new(scene.regions[0]);
    let mut parry = Parry::default();
    let mut ids = Vec::new();
    for (number, (rect, &velocity)) in scene.boxes.iter().zip(&scene.velocities).enumerate() {
        let half = rect.size() / 2.0;
        let (collider, figure) = match number % 2 {
            0 => (Collider::Box(rect.moved(-rect.center())), Figure::Box(Cuboid::new(half))),
            _ => (Collider::Circle(half.x), Figure::Circle(Ball::new(half.x))),
        };
        let entity = Entity::shaped(collider, rect.center(), ());
        ids.push(world.spawn(Entity { velocity, layers: Layers::new(1, 0), edge: Edge::Bounce, ..entity }));
        parry.things.push(Thing { figure, pos: rect.center(), velocity });
    }

    let mut our_watch = Stopwatch::default();
    let mut their_watch = Stopwatch::default();
    let mut our_answers = Vec::new();
    let mut their_answers = Vec::new();
    for _ in 0..30 {
        for tick in 0..TICKS_IN_BATCH {
            world.step(&assets);
            for (thing, (_, entity)) in parry.things.iter_mut().zip(world.iter()) {
                thing.pos = entity.pos;
                thing.velocity = entity.velocity;
            }
            our_answers.clear();
            their_answers.clear();
            our_watch.time(|| our_answers.extend(ids.iter().map(|&id| ours(&world, &assets, id))));
            their_watch.time(|| {
                parry.update(tick == 0);
                their_answers.extend((0..COUNT).map(|number| theirs(&parry, number)));
            });
            // Our rays have a little width, and so a few graze what theirs miss.
            let differ = our_answers.iter().zip(&their_answers).filter(|(a, b)| (*a - *b).abs() > 0.01).count();
            assert!(differ <= COUNT / 200, "{case}: {differ} answers differ");
        }
        our_watch.end_batch(TICKS_IN_BATCH);
        their_watch.end_batch(TICKS_IN_BATCH);
    }
    report.add(case, our_watch.median(), &[("parry2d", their_watch.median())]);
}

enum Figure {
    Box(Cuboid),
    Circle(Ball),
}

struct Thing {
    figure: Figure,
    pos: Vec2,
    velocity: Vec2,
}

impl Thing {
    #[inline]
    fn distance(&self, point: Vec2) -> f32 {
        match &self.figure {
            Figure::Box(cuboid) => cuboid.distance_to_local_point(point - self.pos, true),
            Figure::Circle(ball) => ball.distance_to_local_point(point - self.pos, true),
        }
    }
}

#[derive(Default)]
struct Parry {
    things: Vec<Thing>,
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Parry {
    fn update(&mut self, rebuilds: bool) {
        for (number, thing) in (0..).zip(&self.things) {
            let place = Place::from_translation(thing.pos);
            let bounds = match &thing.figure {
                Figure::Box(cuboid) => cuboid.aabb(&place),
                Figure::Circle(ball) => ball.aabb(&place),
            };
            self.tree.insert_or_update_partially(bounds, number, 0.0);
        }
        if rebuilds {
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
        self.tree.refit(&mut self.workspace);
    }

    fn ray(&self, asker: usize) -> f32 {
        let ray = Ray::new(self.things[asker].pos, self.things[asker].velocity * FORESIGHT);
        let found = self.tree.cast_ray(&ray, 1.0, |number, best| {
            let thing = (number as usize != asker).then_some(&self.things[number as usize])?;
            let local = ray.translate_by(-thing.pos);
            let met = match &thing.figure {
                Figure::Box(cuboid) => cuboid.cast_local_ray_and_get_normal(&local, best, true),
                Figure::Circle(ball) => ball.cast_local_ray_and_get_normal(&local, best, true),
            };
            met.map(|met| met.time_of_impact)
        });
        found.map_or(-1.0, |(_, time)| time)
    }

    fn circle(&self, asker: usize) -> f32 {
        let center = self.things[asker].pos;
        let around = Aabb::new(center - RADIUS, center + RADIUS);
        let near = self.tree.intersect_aabb(&around);
        near.filter(|&number| self.things[number as usize].distance(center) < RADIUS).count() as f32
    }

    fn nearest(&self, asker: usize) -> f32 {
        let point = self.things[asker].pos;
        let found = self.tree.find_best(
            f32::MAX,
            |node, _| node.aabb().distance_to_local_point(point, true),
            |number, _| (number as usize != asker).then(|| self.things[number as usize].distance(point)),
        );
        found.map_or(-1.0, |(_, distance)| distance)
    }
}
