//! The suite `post`: a whole frame under a look, beside the same frame only enlarged by a shader that reads one texel.

use metagine::{
    draw::{DrawList, Effects},
    prelude::*,
    render::Renderer,
    window::{Api, Headless},
};

use crate::{duel, report::Report, scene::tileset, scenes::SCREEN, stopwatch::Stopwatch};

pub(crate) fn run(report: &mut Report) {
    let mut files = metagine_assets::built_in();
    files.add([duel::png("tiles.png", &tileset())]);
    let (assets, context) = (Assets::load(files).unwrap(), Headless::new(Api::ALL).unwrap());

    let looks = ["arcade", "classic", "soft", "overdrive", "greyscale", "dithered", "smooth", "vector", "rays"];
    for (name, height) in
        looks.map(|look| (look, 1080)).into_iter().chain([("arcade", 540), ("smooth", 540), ("vector", 540)])
    {
        let case = format!("{name}-{height}p");
        if !report.wants(&case) {
            continue;
        }
        let size = uvec2(height * 16 / 9, height);
        let mut sides = [name, "plain"].map(|look| {
            let mut list = DrawList::new(SCREEN.size().as_uvec2());
            list.monitor.size = Some(size);
            let has_rays = look == "rays";
            let look = assets.looks.get(if has_rays { "plain" } else { look }).unwrap();
            list.record_with(&assets, look, &Effects::new(0), |frame| {
                if has_rays {
                    frame.light(SCREEN.center(), 60.0, Color::WHITE);
                }
                frame.sprite("tiles", SCREEN.center());
            });
            let mut renderer = Renderer::new(context.gl()).unwrap();
            renderer.set_assets(&assets).unwrap();
            (list, Stopwatch::default(), renderer)
        });
        let [styled, plain] = sides.each_mut().map(|(list, _, renderer)| renderer.capture(list, size, 1).unwrap());
        assert!(styled != plain && sides.iter_mut().all(|side| side.2.failures().is_empty()), "{case} drew no look");
        for _ in 0..30 {
            for (list, watch, renderer) in &mut sides {
                (0..3).for_each(|_| watch.time(|| renderer.draw_hidden(list, size, 1).unwrap()));
                watch.end_batch(3);
            }
        }
        report.add(&case, sides[0].1.median(), &[("plain upscale", sides[1].1.median())]);
    }
}
