//! Crowds in the scenes that have no peer, for the suite `growth`. Each has a member in every 200 square pixels.

use metagine::{draw::DrawList, prelude::*};

use crate::{crowds::assets_with, growth::grow, report::Report, scenes::SCREEN};

const COUNT: usize = 10_000;
const TARGETS: u32 = 1;
const WALLS: u32 = 4;

const FILES: &[(&str, &str)] = &[
    ("dot.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [[".oo.", "oooo", "oooo", ".oo."]])"##),
    ("needle.sprite.ron", r##"(palette: {'o': "#fff"}, frames: [[".oooooo.", "oooooooo", ".oooooo."]])"##),
    ("shot.ron", r#"(sprite: "needle", facing: Travel, layers: (hits: 1), edge: Bounce)"#),
    ("big.ron", r#"(sprite: "needle", scale: 8, facing: Travel, layers: (hits: 1), graze: 8, edge: Bounce)"#),
    ("foe.ron", r#"(sprite: "dot", layers: (is: 1), edge: Bounce)"#),
    ("digger.ron", r#"(sprite: "dot", layers: (hits: 4), edge: Bounce)"#),
    ("ball.ron", r#"(sprite: "dot", response: Bounce(1), edge: Bounce)"#),
    ("imp.ron", r#"(sprite: "dot", layers: (hits: 1), chase: (layers: 1, speed: 0.5), apart: 4, slides: true)"#),
    ("missile.ron", r#"(sprite: "needle", facing: Travel, homing: (layers: 1, turn: 1), edge: Bounce)"#),
    (
        "weaver.ron",
        r#"(sprite: "dot", edge: Bounce, script: [Forever(steps: [Turn(by: 40, ticks: 20), Wait(20), Speed(to: 1)])])"#,
    ),
];

/// What a scene has besides its members.
#[derive(Clone, Copy)]
enum Scenery {
    /// A moving target for each so many members.
    Targets(usize),
    /// A twentieth of the tiles are solid, and there is a target for each 2,500 members.
    Walls,
}

pub(crate) fn run(report: &mut Report) {
    let assets = &assets_with(FILES);
    let seed = report.seed;
    let steps: [(_, &[_], _); 9] = [
        ("crowd-few-targets-10k", &["shot"], Scenery::Targets(2500)),
        ("crowd-many-targets-10k", &["shot"], Scenery::Targets(20)),
        ("crowd-big-bullets-10k", &["big"], Scenery::Targets(2500)),
        ("crowd-two-kinds-10k", &["shot", "foe"], Scenery::Targets(2500)),
        ("crowd-at-tiles-10k", &["digger"], Scenery::Walls),
        ("crowd-bouncing-10k", &["ball"], Scenery::Walls),
        ("crowd-among-walls-10k", &["imp"], Scenery::Walls),
        ("crowd-homing-10k", &["missile"], Scenery::Targets(20)),
        ("crowd-scripted-10k", &["weaver"], Scenery::Targets(2500)),
    ];
    for (case, kinds, scenery) in steps {
        grow(report, case, COUNT, |count| {
            let (mut world, mut crowd) = scene(count, kinds, scenery, seed);
            Box::new(move || world.step_with(&mut crowd, assets))
        });
    }
    grow(report, "crowd-each-10k", COUNT, |count| {
        let (_, mut crowd) = scene(count, &["shot"], Scenery::Targets(2500), seed);
        Box::new(move || crowd.each(|member| member.velocity = member.velocity.perp()))
    });
    grow(report, "crowd-by-y-10k", COUNT, |count| {
        let (_, crowd) = scene(count, &["foe"], Scenery::Targets(2500), seed);
        let mut list = DrawList::new(SCREEN.size().as_uvec2());
        Box::new(move || list.record(assets, |frame| frame.by_y(|frame| crowd.draw(frame))))
    });
    grow(report, "crowd-snapshot-10k", COUNT, |count| {
        let (_, crowd) = scene(count, &["shot"], Scenery::Targets(2500), seed);
        Box::new(move || drop(std::hint::black_box(crowd.clone())))
    });
}

/// `count` members, of each of `kinds` in turn, that fly in all directions at up to 2 px a tick.
fn scene(count: usize, kinds: &[&str], scenery: Scenery, seed: u64) -> (World<()>, Crowd) {
    let mut rng = Rng::new(seed);
    let side = (200.0 * count as f32).sqrt();
    let mut world = World::new(Rect::new(0.0, 0.0, side, side));
    let targets = match scenery {
        Scenery::Targets(members) => count / members,
        Scenery::Walls => {
            let solidity = |_| if rng.chance(0.05) { Solidity::Solid } else { Solidity::Open };
            world.tiles = Tiles::from_fn(UVec2::splat(side as u32 / 16 + 1), Vec2::splat(16.0), solidity);
            world.tile_layers = WALLS;
            count / 2500
        }
    };
    for _ in 0..targets {
        let (pos, velocity) = start(&world, &mut rng);
        let target = Entity::new("needle", pos, ());
        world.spawn(Entity { velocity, layers: Layers::new(TARGETS, 0), edge: Edge::Bounce, ..target });
    }
    let mut crowd = Crowd::default();
    for &kind in kinds.iter().cycle().take(count) {
        let (pos, velocity) = start(&world, &mut rng);
        crowd.spawn(Member { velocity, age: rng.int(0..1000) as u32, ..Member::new(kind, pos, ()) });
    }
    (world, crowd)
}

/// A place that is clear of walls, and a velocity.
fn start(world: &World<()>, rng: &mut Rng) -> (Vec2, Vec2) {
    loop {
        let pos = rng.point_in(world.area.grown(-8.0));
        if world.tiles.is_open(Rect::centered(pos, Vec2::splat(8.0))) {
            return (pos, rng.point_in(Rect::default().grown(1.4)));
        }
    }
}
