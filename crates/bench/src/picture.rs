//! The suite `picture`: each way of drawing that has no peer, beside itself at ten times the size.

use std::{
    cell::{LazyCell, RefCell},
    sync::LazyLock,
};

use metagine::{
    Offscreen,
    content::Look,
    draw::{Cues, DrawList, Effects, Moment},
    prelude::*,
};

use crate::{
    crowds::assets_with,
    growth::{Work, grow},
    report::Report,
    scenes::SCREEN,
};

const FILES: &[(&str, &str)] = &[
    ("gem.sprite.ron", r##"(palette: {'o': "#fff", 'x': "#f00"}, frames: [[".oo.", "oxxo", "oxxo", ".oo."]])"##),
    ("gem.hex", "ffffff\nff0000"),
    ("gem.blue.hex", "00ffff\n0000ff"),
    ("mote.ron", r#"(sprite: "gem", edge: Bounce)"#),
    ("pulse.sprite.glsl", "uniform float glow;\nvec4 shade(vec2 uv) { return sprite(uv) * glow; }"),
    (
        "floor.glsl",
        "uniform sampler2D ground;\nin vec2 uv;\nout vec4 color;\n\
         void main() { color = texture(ground, vec2(uv.x - 0.5, 1.0) / (uv.y * 8.0 + 0.1)); }",
    ),
];

const FLOOR: Canvas = Canvas::new("floor", uvec2(2048, 2048));

/// An eighth of the screen's tiles are solid.
static WALLS: LazyLock<Tiles> = LazyLock::new(|| {
    let mut rng = Rng::new(1);
    let solidity = |_| if rng.chance(0.125) { Solidity::Solid } else { Solidity::Open };
    Tiles::from_fn(uvec2(30, 17), Vec2::splat(16.0), solidity)
});

/// Draws something at each of some places.
type Draw = fn(&mut Frame, &[Vec2]);

pub(crate) fn run(report: &mut Report) {
    let assets = &assets_with(FILES);
    between_ticks(report, assets);
    filled(report, assets);
}

fn places(count: usize, seed: u64) -> Vec<Vec2> {
    let mut rng = Rng::new(seed);
    (0..count).map(|_| rng.point_in(SCREEN)).collect()
}

/// A tick and its one picture, which is half way from the tick before, as far as the draw list.
fn between_ticks(report: &mut Report, assets: &Assets) {
    let seed = report.seed;
    let velocity = |number: usize| math::direction(number as f32);
    let pictures = |mut tick: Box<dyn FnMut(&mut Frame)>| -> Work {
        let mut list = DrawList::new(SCREEN.size().as_uvec2());
        let mut moment = Moment { tick: 0, lag: Some(0.5) };
        Box::new(move || {
            moment.tick += 1;
            list.moment = Some(moment);
            list.record(assets, &mut tick);
        })
    };
    grow(report, "between-by-hand-1k", 1000, |count| {
        let mut places = places(count, seed);
        pictures(Box::new(move |frame| {
            for (number, pos) in places.iter_mut().enumerate() {
                *pos += Vec2::splat((number % 5) as f32 / 4.0);
                frame.sprite("gem", frame.smooth(*pos));
            }
        }))
    });
    grow(report, "between-world-1k", 1000, |count| {
        let mut world = World::new(SCREEN);
        for (number, pos) in places(count, seed).into_iter().enumerate() {
            world.spawn(Entity { velocity: velocity(number), edge: Edge::Bounce, ..Entity::new("gem", pos, ()) });
        }
        pictures(Box::new(move |frame| {
            world.step(frame.assets);
            world.draw(frame);
        }))
    });
    grow(report, "between-crowd-10k", 10_000, |count| {
        let mut world = World::<()>::new(SCREEN);
        let mut crowd = Crowd::default();
        for (number, pos) in places(count, seed).into_iter().enumerate() {
            crowd.spawn(Member { velocity: velocity(number), ..Member::new("mote", pos, ()) });
        }
        pictures(Box::new(move |frame| {
            world.step_with(&mut crowd, frame.assets);
            crowd.draw(frame);
        }))
    });
}

/// Whole pictures at the scene's size, with their pixels filled and waited for.
fn filled(report: &mut Report, assets: &Assets) {
    let seed = report.seed;
    let offscreen = &LazyCell::new(|| RefCell::new(Offscreen::new(assets).unwrap()));
    let show = move |list: &DrawList| {
        let renderer = &mut offscreen.borrow_mut().renderer;
        renderer.draw_hidden(list, list.size(), 1).unwrap();
        assert!(renderer.failures().is_empty() && assets.first_miss().is_none());
    };
    let cases: [(_, _, Draw); 11] = [
        ("plain-1k", 1000, sprites),
        ("palettes-1k", 1000, |frame, places| frame.in_palette("gem.blue", |frame| sprites(frame, places))),
        ("outlines-1k", 1000, outlines),
        ("one-shader-1k", 1000, |frame, places| _ = frame.shaded("pulse", |it| sprites(it, places)).set("glow", 1.0)),
        ("own-uniforms-100", 100, own_uniforms),
        ("viewports-1k", 1000, viewports),
        ("canvas-1k", 1000, canvas),
        ("lamps-64", 64, |frame, places| lamps(frame, places, &Tiles::default())),
        ("shadows-64", 64, |frame, places| lamps(frame, places, &WALLS)),
        ("ribbons-100", 100, ribbons),
        ("wipes-1", 1, wipes),
    ];
    for (case, size, draw) in cases {
        grow(report, case, size, |count| {
            let mut places = places(count, seed);
            let mut list = DrawList::new(SCREEN.size().as_uvec2());
            Box::new(move || {
                // No picture is like the last.
                places.rotate_left(1);
                list.record(assets, |frame| draw(frame, &places));
                show(&list);
            })
        });
    }
    grow(report, "decals-1k", 1000, |count| {
        let mut rng = Rng::new(seed);
        let mut effects = Effects::new(seed);
        let mut list = DrawList::new(SCREEN.size().as_uvec2());
        let floor = Canvas { name: Name::new(&format!("floor of {count}")), ..FLOOR };
        let mut new_decals = count;
        Box::new(move || {
            let mut cues = Cues::default();
            for _ in 0..std::mem::replace(&mut new_decals, 1) {
                cues.decal(floor, "gem", rng.point_in(SCREEN));
            }
            effects.tick(&cues, assets);
            list.record_with(assets, &Look::default(), &effects, |frame| _ = frame.canvas(floor, Vec2::ZERO));
            show(&list);
        })
    });
    grow(report, "mode-7-130k", 480 * 270, |pixels| {
        let height = (pixels as f32 * 9.0 / 16.0).sqrt();
        let mut list = DrawList::new(vec2(height * 16.0 / 9.0, height).round().as_uvec2());
        let places = places(100, seed);
        Box::new(move || {
            list.record(assets, |frame| {
                frame.paint(FLOOR, |frame| sprites(frame, &places));
                frame.pass("floor").texture("ground", FLOOR);
            });
            show(&list);
        })
    });
}

fn sprites(frame: &mut Frame, places: &[Vec2]) {
    for &pos in places {
        frame.sprite("gem", pos).scale(4.0);
    }
}

fn outlines(frame: &mut Frame, places: &[Vec2]) {
    for &pos in places {
        frame.sprite("gem", pos).scale(4.0).outline(Color::BLACK);
    }
}

fn own_uniforms(frame: &mut Frame, places: &[Vec2]) {
    for &pos in places {
        frame.sprite("gem", pos).scale(4.0).shader("pulse").set("glow", pos.x / 480.0);
    }
}

fn viewports(frame: &mut Frame, places: &[Vec2]) {
    for corner in [vec2(0.0, 0.0), vec2(240.0, 0.0), vec2(0.0, 135.0), vec2(240.0, 135.0)] {
        let camera = Camera::new(Rect::new(corner.x, corner.y, 240.0, 135.0));
        frame.viewport(&camera, |frame| sprites(frame, places));
    }
}

fn canvas(frame: &mut Frame, places: &[Vec2]) {
    let canvas = Canvas::new("copy", SCREEN.size().as_uvec2());
    frame.paint(canvas, |frame| sprites(frame, places));
    frame.canvas(canvas, Vec2::ZERO);
}

fn lamps(frame: &mut Frame, places: &[Vec2], walls: &Tiles) {
    frame.background(Color::WHITE);
    frame.darkness(Color::BLACK, |frame| {
        for &pos in places {
            frame.lamp(pos, 48.0, Color::WHITE.alpha(0.3)).shadows(walls);
        }
    });
}

/// Each has 20 points.
fn ribbons(frame: &mut Frame, places: &[Vec2]) {
    for &pos in places {
        let points = (0..20).map(|step| pos + math::direction(pos.x + step as f32 * 0.2) * 20.0);
        frame.polyline(points, Color::WHITE).width(5.0).taper(1.0).fade_to(Color::CLEAR);
    }
}

fn wipes(frame: &mut Frame, places: &[Vec2]) {
    for &pos in places {
        frame.wipe(Wipe::Iris(pos), 0.6, Color::WHITE);
    }
}
