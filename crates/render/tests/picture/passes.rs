use metagine_content::look::Group;
use metagine_core::{Color, Rect, uvec2, vec2};
use metagine_draw::{Frame, layer};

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
