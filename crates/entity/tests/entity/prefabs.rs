use metagine_core::{Pose, Vec2, vec2};
use metagine_entity::{Prefab, World};
use serde::Deserialize;

use crate::stage::*;

#[derive(Clone, Debug, PartialEq, Deserialize)]
enum Part {
    Hull { health: u32 },
    Gun,
}

#[test]
fn a_prefab_spawns_with_its_children_in_any_pose() {
    let boss = r#"(sprite: "ring", velocity: (1, 0), spin: 90, data: Hull(health: 4), children: [
        (sprite: "dot", pos: (10, 0), layers: (is: 2), collider: Circle(3), data: Gun),
    ])"#;
    let (assets, mut world) = (assets(&[("boss.ron", boss)]), World::<Part>::new(SCREEN));
    let id = world.spawn_prefab(&assets, "boss", Pose { scale: vec2(2.0, 2.0), ..Pose::at(vec2(50.0, 50.0)) }).unwrap();
    let &[gun] = world.children(id) else { panic!() };
    assert_eq!((&world[id].data, world[gun].pos), (&Part::Hull { health: 4 }, vec2(70.0, 50.0)));
    world.step(&assets);
    assert_eq!(world.query(&assets).on(2).point(vec2(51.0, 75.0))[..], [gun]);
    assert_eq!(world.spawn_prefab(&assets, "bos", vec2(0.0, 0.0)), None);
    assert!(assets.first_miss().unwrap().to_string().contains("boss"));
}

#[test]
fn the_objects_of_a_map_spawn_the_prefabs_of_their_classes() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
        <objectgroup id="1" name="things">
            <object id="1" type="hull" x="10" y="20" width="8" height="4" rotation="90">
                <properties><property name="health" type="int" value="7"/></properties>
            </object>
            <object id="2" name="start" x="1" y="1"/>
            <object id="3" type="hull" x="1" y="1" visible="0"/>
        </objectgroup></map>"#;
    let (assets, mut world) = (assets(&[("cave.tmx", map), ("hull.ron", "(data: Gun)")]), World::<Part>::new(SCREEN));
    world.spawn_objects(&assets, &assets.maps.get("cave").unwrap().objects, |entity, object| {
        entity.data = Part::Hull { health: object.properties.int("health").unwrap() as u32 };
    });
    let spawned: Vec<_> = world.iter().map(|(_, it)| (it.pos, it.rotation, it.data.clone())).collect();
    assert_eq!(spawned, [(vec2(8.0, 24.0), std::f32::consts::FRAC_PI_2, Part::Hull { health: 7 })]);
    assert_eq!(assets.first_miss(), None);
}

#[test]
fn mistakes_name_the_file_the_line_and_the_cause() {
    for (text, cause) in [
        ("(data: Gun,\n velocty: (1, 0))", "velocity"),
        ("(data: Gun,\n pos: (NaN, 0))", "NaN"),
        ("(data: Gun,\n collider: Circle(0))", "radius"),
        ("(data: Gun,\n collider: Polygon([(0, 0), (4, 0), (1, 1), (0, 4)]))", "convex"),
        ("(data: Gun,\n collider: Polygon([(0, 0), (1, 1), (2, 2)]))", "one line"),
        ("(data: Gun, children: [\n (sprite: \"dot\")])", "data"),
    ] {
        let error = assets(&[("bad.ron", text)]).data::<Prefab<Part>>("bad").unwrap_err().to_string();
        assert!(error.contains("bad.ron:2") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_prefab_flies_the_way_that_it_is_spawned_facing_and_falls_down_all_the_same() {
    let assets = assets(&[("dart.ron", "(velocity: (3, -1), acceleration: (0, 1), spin: 90, response: Bounce(1))")]);
    let spawned = |pose| {
        let mut world = World::<()>::new(SCREEN);
        let id = world.spawn_prefab(&assets, "dart", pose).unwrap();
        (world[id].velocity, world[id].acceleration, world[id].spin.signum())
    };
    assert_eq!(spawned(Pose { scale: vec2(-2.0, 2.0), ..Pose::default() }), (vec2(-3.0, -1.0), Vec2::Y, -1.0));
    assert_eq!(spawned(Pose { rotation: 90_f32.to_radians(), ..Pose::default() }), (vec2(1.0, 3.0), Vec2::Y, 1.0));
}
