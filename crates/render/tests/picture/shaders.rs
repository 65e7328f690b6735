//! Sprites with shaders of their own.

use metagine_core::{AssetFile, Color, Rect, Vec2, vec2};

use crate::screen::*;

const SLIDE: &str = "uniform float by;
vec4 shade(vec2 uv) { return sprite(uv - vec2(by / sprite_size.x, 0.0)); }";
const PRINT: &str = "uniform sampler2D paper;
const float OUTLINE = 2.0;
vec4 shade(vec2 uv) { return texture(paper, scene_pixel / OUTLINE) * sprite(uv).a; }";

fn files() -> [AssetFile; 4] {
    [
        png("flag.png", &art(&["rgbw"])),
        png("paper.png", &art(&["rg", "bw"])),
        text("slide.sprite.glsl", SLIDE),
        text("print.sprite.glsl", PRINT),
    ]
}

#[test]
#[ignore = "needs GL"]
fn each_sprite_has_its_own_uniforms_and_reads_nothing_of_its_neighbours_in_the_atlas() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            frame.sprite("flag", vec2(2.0, 0.0)).shader("slide").set("by", 1.0);
            frame.sprite("flag", vec2(2.0, 1.0));
            frame.sprite("flag", vec2(2.0, 2.0)).shader("slide").set("by", -3.0).tint(ink(GREEN));
            frame.sprite("flag", vec2(2.0, 3.0)).shader("slide").flip_x(true);
        });
        assert_shows(&picture, &[".rgb.", "rgbw.", "g....", "wbgr."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn sprites_in_a_row_with_the_same_shader_and_uniforms_are_one_draw_call() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            for y in 0..50 {
                frame.sprite("flag", vec2(2.0, y as f32)).shader("slide").set("by", 1.0);
            }
        });
        assert_eq!(extent(&picture, RED), Rect::new(1.0, 0.0, 1.0, 50.0));
        assert_eq!(screen.renderer.take_draw_calls(), 1);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_shader_colours_all_that_is_drawn_within_it_and_can_read_a_texture() {
    on_each_gl(&files(), |screen| {
        let picture = screen.scene(|frame| {
            frame
                .shaded("print", |frame| {
                    frame.rect(Rect::new(1.0, 0.0, 2.0, 1.0), Color::WHITE);
                    frame.sprite("flag", vec2(0.0, 1.0)).origin(Vec2::ZERO);
                })
                .texture("paper", "paper");
        });
        assert_shows(&picture, &[".gr..", "bwbw."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_shader_that_does_not_build_is_named_with_its_line_and_the_sprite_still_shows() {
    on_each_gl(&[], |screen| {
        screen.assets = load(&[files()[0].clone(), text("slide.sprite.glsl", &SLIDE.replace("uv -", "vu -"))]);
        screen.renderer.set_assets(&screen.assets).unwrap();
        assert_shows(&screen.scene(|frame| _ = frame.sprite("flag", vec2(2.0, 0.0)).shader("slide")), &["rgbw"]);
        let failures: Vec<_> = screen.renderer.failures().iter().map(ToString::to_string).collect();
        assert!(
            matches!(&failures[..], [only] if only.contains("slide.sprite.glsl:2") && only.contains("vu")),
            "{failures:?}"
        );
        screen.renderer.set_assets(&load(&[])).unwrap();
    });
}

#[test]
fn no_varying_of_the_sprites_is_flat_which_safari_does_at_great_cost() {
    for shader in [include_str!("../../src/quads/quad.vert.glsl"), include_str!("../../src/quads/quad.frag.glsl")] {
        let mut code = shader.lines().filter(|line| !line.trim_start().starts_with("//"));
        assert!(code.all(|line| !line.split_whitespace().any(|word| word == "flat")));
    }
}
