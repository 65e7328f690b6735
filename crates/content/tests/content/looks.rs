use crate::folder::*;

#[test]
fn mistakes_in_a_look_or_in_particles_give_the_file_the_line_and_what_is_allowed() {
    for (path, text, allowed) in [
        ("a.look.ron", "(\nscanline: 0.5)", "scanlines"),
        ("a.look.ron", "(\nscanlines: 1.5)", "0 to 1"),
        ("a.look.ron", "(bloom: (\nstrength: NaN))", "0 to 8"),
        ("a.look.ron", "(pixels: (\nlevels: 1))", "2 to 256"),
        ("a.look.ron", "(mask: (\npattern: Grill))", "Grille"),
        ("a.look.ron", "(passes: [\n(shader: \"wavy\")])", "\"wave\""),
        ("a.look.ron", "(passes: [(shader: \"wave\", uniforms: {\n\"hieght\": 1})])", "\"height\""),
        ("a.particles.ron", "[(\ncuont: 3)]", "count"),
        ("a.particles.ron", "[(\ndrag: 2)]", "0 to 1"),
    ] {
        Folder::with(path, text).write("wave.glsl", "uniform float height;").refuses(&[&format!("{path}:2"), allowed]);
    }
}

#[test]
fn a_look_that_is_written_out_loads_as_the_same_look() {
    let assets = metagine_content::Assets::load(metagine_assets::built_in()).unwrap();
    for (_, look) in assets.looks.iter() {
        assert_eq!(Folder::with("a.look.ron", look.to_ron(&assets)).load().looks.get("a").unwrap(), look);
    }
}

#[test]
fn a_pass_whose_input_has_another_name_is_refused() {
    let pass =
        "uniform sampler2D scene;\nin vec2 v_uv;\nout vec4 color;\nvoid main() { color = texture(scene, v_uv); }";
    Folder::with("wave.glsl", pass).refuses(&["wave.glsl", "in vec2 uv;"]);
}
