use metagine_content::look::Group;
use metagine_core::{Color, Rect, Vec2, uvec2, vec2};
use metagine_draw::{Camera, Canvas, Frame, layer};

use crate::screen::*;

const SHIFT: &str = "uniform sampler2D scene;
uniform vec2 scene_size, by;
uniform vec4 tint;
in vec2 uv;
out vec4 color;
void main() { color = texture(scene, uv - by / scene_size) + tint; }";

fn dots(frame: &mut Frame) {
    frame.rect(Rect::new(10.0, 10.0, 1.0, 1.0), Color::WHITE);
    frame.rect(Rect::new(50.0, 50.0, 1.0, 1.0), Color::hex(0xff0000)).layer(layer::HUD);
}

#[test]
#[ignore = "needs GL"]
fn a_pass_takes_its_uniforms_and_its_place_from_the_look_or_the_frame() {
    on_each_gl(&[text("shift.glsl", SHIFT)], |screen| {
        let moved = |screen: &mut Screen, ask: fn(&mut Frame)| {
            let picture = screen.scene(|frame| (dots(frame), ask(frame)).0);
            [places(&picture, WHITE)[0] - 10, places(&picture, RED)[0] - 50]
        };
        assert_eq!(moved(screen, |frame| _ = frame.pass("shift").set("by", vec2(3.0, 1.0))), [uvec2(3, 1); 2]);
        assert_eq!(moved(screen, |frame| _ = frame.pass("shift")), [uvec2(0, 0); 2]);
        assert_eq!(
            moved(screen, |frame| _ = frame.pass("shift").set("by", 2.0).after(Group::World)),
            [uvec2(2, 0), uvec2(0, 0)]
        );
        screen.wear(r#"(passes: [(shader: "shift", uniforms: {"by": (0, 4)})])"#);
        assert_eq!(moved(screen, |_| {}), [uvec2(0, 4); 2]);
        assert_eq!(moved(screen, |frame| _ = frame.pass("shift").set("by", 1.0)), [uvec2(1, 0); 2]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_shader_that_does_not_build_is_named_once_and_left_out_or_keeps_its_last_version() {
    on_each_gl(&[text("shift.glsl", SHIFT)], |screen| {
        let broken = SHIFT.replace("+ tint", "+ tnit");
        screen.assets = load(&[text("shift.glsl", &broken), text("new.glsl", &format!("#version 330\n{broken}"))]);
        screen.renderer.set_assets(&screen.assets).unwrap();
        for _ in 0..2 {
            let picture = screen.scene(|frame| {
                dots(frame);
                ["shift", "new"].into_iter().for_each(|name| _ = frame.pass(name).set("by", 5.0));
            });
            assert_eq!(places(&picture, WHITE), [uvec2(15, 10)]);
        }
        let failures: Vec<_> = screen.renderer.failures().iter().map(ToString::to_string).collect();
        assert!(
            matches!(&failures[..], [new, old] if new.contains("new.glsl:7") && old.contains("shift.glsl:6") && old.contains("tnit")),
            "{failures:?}"
        );
        screen.renderer.set_assets(&load(&[])).unwrap();
    });
}

const STRIPES: &str = "uniform vec4 lights[16];
in vec2 uv;
out vec4 color;
void main() { color = vec4(lights[int(gl_FragCoord.x) % 16].rgb, 1.0); }";

#[test]
#[ignore = "needs GL"]
fn an_array_is_set_whole_or_by_its_elements() {
    on_each_gl(&[text("stripes.glsl", STRIPES)], |screen| {
        let whole = screen.scene(|frame| _ = frame.pass("stripes").set_all("lights", [RED, GREEN, BLUE].map(ink)));
        assert_shows(&whole, &["rgb.............rgb."]);
        let some =
            screen.scene(|frame| _ = frame.pass("stripes").set("lights[1]", ink(RED)).set("lights[15]", ink(BLUE)));
        assert_shows(&some, &[".r.............b.r.."]);
        let too_many = screen.scene(|frame| _ = frame.pass("stripes").set_all("lights[14]", [Color::WHITE; 9]));
        assert_shows(&too_many, &["..............ww...."]);
        screen.wear(r#"(passes: [(shader: "stripes", uniforms: {"lights[2]": (0, 1, 0, 1)})])"#);
        assert_shows(&screen.scene(|_| {}), &["..g."]);
    });
}

const FLOOR: &str = "uniform sampler2D ground;
uniform mat2 turn;
uniform vec2 eye, scene_size;
in vec2 uv;
out vec4 color;
void main() { color = texture(ground, (eye + turn * (uv * scene_size)) / vec2(textureSize(ground, 0))); }";

#[test]
#[ignore = "needs GL"]
fn a_pass_reads_a_sprite_or_a_canvas_that_is_larger_than_the_screen_and_repeats() {
    const TRACK: Canvas = Canvas::new("track", uvec2(2500, 2500));
    let mut large = flat(2500, 2500, BLACK);
    image::imageops::replace(&mut large, &art(&["rg", "bw"]), 2400, 2300);
    let files = [text("floor.glsl", FLOOR), png("large.png", &large), png("small.png", &art(&["rg", "bw"]))];
    on_each_gl(&files, |screen| {
        let from_sprite = screen.scene(|frame| {
            let mut floor = frame.pass("floor");
            floor.texture("ground", "large").set("eye", vec2(4899.0, -200.0)).set_all("turn", [Vec2::X, Vec2::Y]);
        });
        assert_shows(&from_sprite, &[".rg.", ".bw.", "...."]);
        let from_canvas = screen.scene(|frame| {
            frame.paint(TRACK, |frame| _ = frame.sprite("small", vec2(2401.0, 2301.0)));
            let mut floor = frame.pass("floor");
            floor.texture("ground", TRACK).set("eye", vec2(2400.0, 2300.0)).set_all("turn", [Vec2::Y, Vec2::X]);
        });
        assert_shows(&from_canvas, &["rb.", "gw.", "..."]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_look_gives_its_pass_a_texture() {
    let pass =
        "uniform sampler2D paper;\nout vec4 color;\nvoid main() { color = texture(paper, gl_FragCoord.xy / 2.0); }";
    on_each_gl(&[text("print.glsl", pass), png("small.png", &art(&["rg", "bw"]))], |screen| {
        screen.wear(r#"(passes: [(shader: "print", textures: {"paper": "small"})])"#);
        assert_shows(&screen.scene(|_| {}), &["rgrg", "bwbw", "rgrg"]);
    });
}

#[test]
#[ignore = "needs GL"]
fn a_pass_inside_a_viewport_changes_only_that() {
    on_each_gl(&[text("shift.glsl", SHIFT)], |screen| {
        let right = Rect::new(48.0, 0.0, 48.0, 64.0);
        let picture = screen.scene(|frame| {
            dots(frame);
            frame.viewport(&Camera::new(right), |frame| _ = frame.pass("shift").set("tint", ink(BLUE)));
        });
        assert_eq!(extent(&picture, BLUE), right);
        assert_eq!([at(&picture, 10, 10), at(&picture, 50, 50)], [WHITE, MAGENTA]);
    });
}

#[test]
#[ignore = "needs GL"]
fn the_menus_come_after_a_frames_pass_and_before_a_looks() {
    on_each_gl(&[text("shift.glsl", SHIFT)], |screen| {
        let draw = |frame: &mut Frame| {
            dots(frame);
            frame.rect(Rect::new(30.0, 30.0, 1.0, 1.0), ink(GREEN)).layer(layer::MENUS);
            frame.pass("shift").set("by", 2.0);
        };
        let picture = screen.scene(draw);
        assert_eq!([RED, GREEN].map(|color| places(&picture, color)), [[uvec2(52, 50)], [uvec2(30, 30)]]);
        screen.wear(r#"(passes: [(shader: "shift")])"#);
        assert_eq!(places(&screen.scene(draw), GREEN), [uvec2(32, 30)]);
    });
}
