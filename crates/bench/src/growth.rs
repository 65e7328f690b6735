//! The suite `growth`: what has no peer. Each case stands beside itself at ten times the size, at the same density.

use std::{
    cell::{LazyCell, RefCell},
    hint::black_box,
};

use metagine::{Offscreen, content::RgbaImage, core::AssetFile, draw::DrawList, prelude::*};

use crate::{
    duel, movers,
    report::Report,
    scene,
    scenes::{SCREEN, Scene},
    sprites::ball,
    stopwatch::Stopwatch,
    swarms,
    world::{populate, stars},
};

pub(crate) type Work<'a> = Box<dyn FnMut() + 'a>;
/// Sets up the entity of that number.
type Change = fn(usize, &mut Entity<()>);
/// A world of that many entities, from a seed.
type Make = fn(usize, u64) -> World<()>;
/// A query on behalf of one entity.
type Ask = fn(&World<()>, &Assets, Id);

pub(crate) fn run(report: &mut Report) {
    loading(report);
    worlds(report);
    moving(report);
    swarms::run(report);
    drawing(report);
    filling(report);
}

fn loading(report: &mut Report) {
    let seed = report.seed;
    let load = |more: Vec<AssetFile>| -> Work {
        let mut files = metagine_assets::built_in();
        files.add(more);
        Box::new(move || drop(Assets::load(files.clone()).unwrap()))
    };
    grow(report, "load-sprites-2k", 2000, |count| {
        let mut rng = Rng::new(seed);
        let mut picture =
            || RgbaImage::from_fn(rng.int(8..48) as u32, rng.int(8..48) as u32, |_, _| rng.bits().to_le_bytes().into());
        load((0..count).map(|at| duel::png(&format!("{}/{at}.png", at % 40), &picture())).collect())
    });
    grow(report, "load-map-1000", 1_000_000, |cells| load(scene::map_files(&scene::layers(cells.isqrt(), seed))));
}

fn worlds(report: &mut Report) {
    let (seed, assets) = (report.seed, &stars(report.seed));
    let crowd = |count, change: Change| {
        let mut world = populate(&Scene::new("uniform", count, seed), false);
        world.iter_mut().enumerate().for_each(|(at, (_, entity))| change(at, entity));
        world
    };
    let steps: [(_, Change); 6] = [
        ("two-layers-1k", |at, it| it.layers = Layers::new(1 << (at % 2), 2 >> (at % 2))),
        ("flipped-masks-1k", |at, it| it.scale.x = if at % 2 == 0 { -1.0 } else { 1.0 }),
        ("fast-masks-1k", |_, it| it.velocity *= 15.0),
        ("boxes-1k", |_, it| it.collider = Collider::Box(Rect::centered(Vec2::ZERO, Vec2::splat(12.0)))),
        ("circles-on-masks-1k", |at, it| {
            it.collider = if at % 2 == 0 { Collider::Circle(6.0) } else { Collider::Sprite }
        }),
        ("sliding-1k", |at, it| {
            (it.slides, it.solidity) = if at % 4 == 0 { (false, Solidity::Solid) } else { (true, Solidity::Open) }
        }),
    ];
    for (case, change) in steps {
        grow(report, case, 1000, |count| {
            let mut world = crowd(count, change);
            Box::new(move || world.step(assets))
        });
    }
    grow(report, "churn-1k", 1000, |count| {
        let (mut world, mut rng) = (crowd(count, |_, _| {}), Rng::new(seed));
        let mut ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
        Box::new(move || {
            let gone: Vec<_> = (0..count / 2).map(|_| ids.swap_remove(rng.int(0..ids.len() as i32) as usize)).collect();
            let gone: Vec<_> = gone.into_iter().filter_map(|id| world.despawn(id)).collect();
            ids.extend(gone.into_iter().map(|entity| world.spawn(entity)));
        })
    });
    let queries: [(_, Ask); 3] = [
        ("nearest-masks-1k", |world, assets, id| _ = black_box(world.query(assets).except(id).nearest(world[id].pos))),
        ("circles-at-masks-1k", |world, assets, id| _ = black_box(world.query(assets).circle(world[id].pos, 24.0))),
        ("rays-at-masks-1k", |world, assets, id| {
            black_box(world.query(assets).except(id).ray(world[id].pos, world[id].pos + world[id].velocity * 100.0));
        }),
    ];
    for (case, ask) in queries {
        grow(report, case, 1000, |count| {
            let mut world = crowd(count, |_, it| it.layers.hits = 0);
            Box::new(move || {
                world.step(assets);
                world.iter().for_each(|(id, _)| ask(&world, assets, id));
            })
        });
    }
    grow(report, "snapshot-10k", 10_000, |count| {
        let world = crowd(count, |_, _| {});
        Box::new(move || drop(black_box(world.clone())))
    });
    grow(report, "serialise-10k", 10_000, |count| {
        let mut world = crowd(count, |_, _| {});
        world.tiles = Tiles::from_fn(UVec2::splat((count as u32 * 100).isqrt()), Vec2::ONE, |_| Solidity::Solid);
        Box::new(move || drop(black_box(postcard::to_stdvec(&world))))
    });
    grow(report, "physics-100", 100, |count| {
        let (mut physics, mut rng) = (Physics::new(vec2(0.0, 0.2)), Rng::new(seed));
        let size = uvec2(count as u32 / 4, 17);
        let walled = |cell: IVec2| cell.x == 0 || (cell + 1).as_uvec2().cmpeq(size).any();
        physics.add_tiles(&Tiles::from_fn(size, Vec2::splat(16.0), |it| {
            [Solidity::Open, Solidity::Solid][usize::from(walled(it))]
        }));
        let room = Rect { min: Vec2::ZERO, max: size.as_vec2() * 16.0 }.grown(-24.0);
        for _ in 0..count {
            physics.add(Shape::Circle(5.0), BodyDef { bounce: 1.0, ..BodyDef::dynamic(rng.point_in(room)) }).unwrap();
        }
        Box::new(move || physics.step())
    });
}

fn moving(report: &mut Report) {
    let seed = report.seed;
    let assets = &stars(report.seed);
    let cases: [(_, Make); 5] = [
        ("walkers-1k", |count, seed| movers::rooms(count, seed, |_| {})),
        ("slopes-1k", |count, seed| {
            let mut world = movers::rooms(count, seed, |_| {});
            let size = world.tiles.size().as_ivec2();
            for cell in (3..size.y - 1).step_by(4).flat_map(|y| (1..size.x - 1).map(move |x| ivec2(x, y))) {
                let peak = vec2(if cell.x % 2 == 0 { 16.0 } else { 0.0 }, 8.0);
                world.tiles.add_shape(cell, &[vec2(0.0, 16.0), peak, vec2(16.0, 16.0)], Solidity::Solid);
            }
            world
        }),
        ("crates-1k", |count, seed| movers::rooms(count, seed, |it| it.pushable = 1.0)),
        ("balls-1k", |count, seed| {
            movers::rooms(count, seed, |it| {
                it.slides = false;
                it.response = Response::Bounce(1.0);
                it.collider = Collider::Circle(3.0);
                it.velocity *= 3.0;
            })
        }),
        ("wrapping-1k", |count, seed| {
            let mut world = populate(&Scene::new("uniform", count, seed), false);
            world.wrap = Wrap::Both;
            world
        }),
    ];
    for (case, make) in cases {
        grow(report, case, 1000, |count| {
            let mut world = make(count, seed);
            // The large world is timed for fewer ticks, which would otherwise be those in which everything lands.
            for _ in 0..200 {
                movers::pace_about(&mut world, assets);
            }
            Box::new(move || movers::pace_about(&mut world, assets))
        });
    }
    grow(report, "shots-at-tiles-1k", 1000, |count| {
        let mut world = movers::rooms(count, seed, |it| {
            *it = Entity {
                velocity: Vec2::splat(it.velocity.x * 3.0),
                edge: Edge::Bounce,
                ..Entity::new("4", it.pos, ())
            };
            it.layers.hits = 1;
        });
        world.tile_layers = 1;
        Box::new(move || world.step(assets))
    });
}

fn drawing(report: &mut Report) {
    let (seed, assets) = (report.seed, &stars(report.seed));
    let frames = |mut draw: Box<dyn FnMut(&mut Frame)>| -> Work {
        let mut list = DrawList::new(SCREEN.size().as_uvec2());
        Box::new(move || list.record(assets, &mut draw))
    };
    grow(report, "layers-and-blends-10k", 10_000, |count| {
        let mut rng = Rng::new(seed);
        let mut style = || Style { layer: rng.int(-500..500) as i16, additive: rng.chance(0.5), ..Style::default() };
        let styles: Vec<_> = (0..count).map(|_| style()).collect();
        frames(Box::new(move |frame| styles.iter().for_each(|&style| _ = frame.sprite("16", Vec2::ZERO).style(style))))
    });
    grow(report, "world-drawn-10k", 10_000, |count| {
        let world = populate(&Scene::new("uniform", count, seed), false);
        frames(Box::new(move |frame| world.draw(frame)))
    });
    grow(report, "wrapped-text-5k", 5000, |count| {
        let mut rng = Rng::new(seed);
        let text: String =
            (0..count).filter_map(|_| if rng.chance(0.16) { Some(' ') } else { rng.pick('a'..='z') }).collect();
        frames(Box::new(move |frame| _ = frame.text(&text, SCREEN.center()).wrap(300.0).center()))
    });
}

/// The scene `sprites`, with its pixels filled and waited for. It needs no display, so it also runs on a server's GPU.
fn filling(report: &mut Report) {
    let mut files = metagine_assets::built_in();
    files.add([duel::png("ball.png", &ball(0))]);
    let (seed, assets) = (report.seed, &Assets::load(files).unwrap());
    let offscreen = &LazyCell::new(|| RefCell::new(Offscreen::new(assets).unwrap()));
    grow(report, "filled-sprites-10k", 10_000, |count| {
        let (mut list, mut rng) = (DrawList::new(SCREEN.size().as_uvec2()), Rng::new(seed));
        let places: Vec<_> = (0..count).map(|_| rng.point_in(SCREEN)).collect();
        Box::new(move || {
            list.record(assets, |frame| places.iter().for_each(|&pos| _ = frame.sprite("ball", pos)));
            offscreen.borrow_mut().renderer.draw_hidden(&list, list.size(), 1).unwrap();
        })
    });
}

/// Times the work that `make` gives for `size`, and for ten times that, in turns for about a second.
pub(crate) fn grow<'a>(report: &mut Report, case: &str, size: usize, make: impl Fn(usize) -> Work<'a>) {
    if !report.wants(case) {
        return;
    }
    let mut sides = [(size, 10), (10 * size, 1)].map(|(size, repeats)| (make(size), repeats, Stopwatch::default()));
    let mut rounds = 0;
    while rounds < 6 || (rounds < 300 && sides[1].2.total() < 0.5) {
        for (work, repeats, watch) in &mut sides {
            (0..*repeats).for_each(|_| watch.time(&mut *work));
            watch.end_batch(*repeats);
        }
        rounds += 1;
    }
    report.add(case, sides[0].2.median(), &[("ten times the size", sides[1].2.median())]);
}
