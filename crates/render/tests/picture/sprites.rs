use metagine_content::RgbaImage;
use metagine_core::{Color, Rect, Rng, Vec2, uvec2, vec2};
use metagine_draw::{Camera, Cues, DrawList, layer};

use crate::screen::*;

#[test]
#[ignore = "needs GL"]
fn art_and_code_agree_on_a_colour_and_half_alpha_leaves_the_scene_opaque() {
    on_each_gl(&[png("grey.png", &flat(8, 8, [128; 3]))], |screen| {
        let draw = |frame: &mut metagine_draw::Frame| {
            frame.sprite("grey", vec2(4.0, 4.0));
            frame.rect(Rect::new(8.0, 0.0, 8.0, 8.0), Color::hex(0x808080));
            frame.rect(Rect::new(16.0, 0.0, 8.0, 8.0), Color::WHITE.alpha(0.5));
        };
        assert_eq!(screen.scene(draw)[(20, 4)].0, [128, 128, 128, 255]);
        let window = screen.window(SIZE * 3, 1, draw);
        assert_eq!([12, 36].map(|x| at(&window, x, 12)), [[128; 3]; 2]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_million_sprites_all_draw_and_ties_go_in_submission_order() {
    on_each_gl(&[png("dot.png", &flat(1, 1, WHITE))], |screen| {
        screen.list = DrawList::new(uvec2(1000, 500));
        let picture = screen.scene(|frame| {
            for number in 0..1_000_000_u32 {
                let pos = uvec2(number % 1000, number / 1000 % 500).as_vec2();
                frame.sprite("dot", pos).tint(Color::hex(number)).layer((number % 1000 % 7) as i16);
            }
        });
        assert!((500_000_u32..).zip(picture.pixels()).all(|(number, pixel)| pixel.0[..3] == number.to_be_bytes()[1..]));
    });
}

#[test]
#[ignore = "needs GL"]
fn ties_keep_their_order_across_atlas_pages_shapes_and_text() {
    let files = [png("a.png", &flat(3000, 3000, [1, 0, 0])), png("b.png", &flat(3000, 3000, [2, 0, 0]))];
    on_each_gl(&files, |screen| {
        assert!(screen.assets.atlas.pages.len() > 1);
        for last in 0..4 {
            let picture = screen.scene(|frame| {
                frame.rect(Rect::default(), Color::WHITE).layer(9);
                for kind in (1..=4).map(|turn| (last + turn) % 4) {
                    match kind {
                        0 => _ = frame.sprite("a", Vec2::ZERO),
                        1 => _ = frame.sprite("b", Vec2::ZERO),
                        2 => _ = frame.circle(Vec2::ZERO, 99.0, Color::hex(0x030000)),
                        _ => _ = frame.text("I", vec2(0.0, -40.0)).center().scale(20.0).tint(Color::hex(0x040000)),
                    }
                }
            });
            assert_eq!(at(&picture, 0, 10), [last + 1, 0, 0]);
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn additive_and_flashing_sprites_share_the_batch() {
    on_each_gl(&[png("red.png", &flat(4, 4, [100, 0, 0]))], |screen| {
        let picture = screen.scene(|frame| {
            frame.background(Color::hex(0x001020));
            frame.sprite("red", vec2(2.0, 2.0)).additive();
            frame.sprite("red", vec2(6.0, 2.0)).flash(1.0);
        });
        assert_eq!([2, 6].map(|x| at(&picture, x, 2)), [[100, 16, 32], WHITE]);
    });
}

#[test]
#[ignore = "needs GL"]
fn resting_sprites_keep_their_spacing_and_a_followed_one_keeps_its_place() {
    on_each_gl(&[png("dot.png", &flat(1, 1, WHITE))], |screen| {
        let (mut camera, mut hero) = (Camera::new(Rect::new(0.0, 0.0, 96.0, 64.0)), vec2(-7.3, 0.2));
        let seen = [(); 60].map(|()| {
            hero += vec2(0.37, -0.11);
            camera.follow(hero);
            let picture = screen.scene(|frame| {
                frame.camera(&camera);
                frame.sprite("dot", hero).tint(Color::hex(0xff0000));
                [vec2(0.4, 9.5), vec2(10.6, 12.5)].into_iter().for_each(|pos| _ = frame.sprite("dot", pos));
            });
            let rocks = places(&picture, WHITE);
            (places(&picture, RED), rocks[1] - rocks[0])
        });
        assert!(seen.iter().all(|it| *it == (vec![uvec2(48, 32)], uvec2(11, 3))), "{seen:?}");
    });
}

#[test]
#[ignore = "needs GL"]
fn a_turned_sprite_zooms_with_the_camera() {
    on_each_gl(&[png("bar.png", &flat(20, 2, WHITE))], |screen| {
        let mut camera = Camera::new(Rect::new(0.0, 0.0, 96.0, 64.0));
        camera.zoom = 2.0;
        let zoomed = screen.scene(|frame| {
            frame.camera(&camera);
            frame.sprite("bar", camera.center).rotate(0.5);
        });
        assert!(zoomed == screen.scene(|frame| _ = frame.sprite("bar", camera.center).rotate(0.5).scale(2.0)));
        assert_eq!([(62, 40), (62, 24)].map(|(x, y)| at(&zoomed, x, y)), [WHITE, BLACK]);
    });
}

#[test]
#[ignore = "needs GL"]
fn circles_and_polygons_cover_their_areas_once() {
    on_each_gl(&[], |screen| {
        let (mut rng, half) = (Rng::new(1), Color::WHITE.alpha(0.5));
        for _ in 0..20 {
            let radius = rng.float(5.0..30.0);
            let disc = screen.scene(|frame| _ = frame.circle(vec2(48.0, 32.0), radius, half));
            let area = places(&disc, [128; 3]).len() as f32;
            assert!(colors(&disc).len() == 2 && ((area / std::f32::consts::PI).sqrt() - radius).abs() < 0.6);
            // Four triangles around any point tile the screen.
            let (hub, corners) =
                (rng.point_in(Rect::new(1.0, 1.0, 90.0, 60.0)), Rect::new(0.0, 0.0, 96.0, 64.0).corners());
            let fan = screen.scene(|frame| {
                (0..4).for_each(|at| _ = frame.polygon(&[hub, corners[at], corners[(at + 1) % 4]], half));
            });
            assert_eq!(colors(&fan), [[128; 3]].into());
        }
    });
}

#[test]
#[ignore = "needs GL"]
fn a_nine_slice_keeps_its_border_at_any_size() {
    let panel =
        RgbaImage::from_fn(6, 6, |x, y| if x / 2 == 1 && y / 2 == 1 { [255, 0, 0, 255] } else { [255; 4] }.into());
    on_each_gl(&[png("panel.png", &panel)], |screen| {
        let picture = screen.scene(|frame| _ = frame.nine_slice("panel", Rect::new(3.0, 5.0, 41.0, 23.0), 2));
        let inside = places(&picture, RED);
        assert_eq!((inside[0], inside.len(), places(&picture, WHITE).len()), (uvec2(5, 7), 37 * 19, 41 * 23 - 37 * 19));
    });
}

#[test]
#[ignore = "needs GL"]
fn particles_fly_fall_and_end_and_a_shake_spares_the_hud() {
    let sparks =
        r##"[(count: 1, life: 20, speed: 2, direction: 0, gravity: (0, 0.1), colors: ["#ff0000"], sizes: [1])]"##;
    on_each_gl(&[text("sparks.particles.ron", sparks)], |screen| {
        let mut cues = Cues::default();
        cues.particles("sparks", vec2(10.0, 10.0));
        screen.effects.tick(&cues, &screen.assets);
        cues.clear();
        let mut after = |ticks, cues: &Cues| {
            (0..ticks).for_each(|_| screen.effects.tick(cues, &screen.assets));
            screen.scene(|frame| {
                frame.rect(Rect::new(50.0, 50.0, 1.0, 1.0), Color::WHITE);
                frame.rect(Rect::new(80.0, 9.0, 1.0, 1.0), Color::hex(0xff00ff)).layer(layer::HUD);
            })
        };
        let [spark] = places(&after(10, &cues), RED)[..] else { panic!("one spark is wanted") };
        assert!(spark.as_vec2().distance(vec2(30.0, 15.0)) < 1.5, "{spark}");
        assert_eq!(places(&after(11, &cues), RED), []);
        cues.shake(6.0, 10);
        let shaken = after(1, &cues);
        assert!((places(&shaken, WHITE)[0].as_vec2().distance(vec2(50.0, 50.0)) - 6.0).abs() < 1.0);
        assert_eq!(places(&shaken, MAGENTA), [uvec2(80, 9)]);
        assert_eq!(places(&after(10, &Cues::default()), WHITE), [uvec2(50, 50)]);
    });
}
