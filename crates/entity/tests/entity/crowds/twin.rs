//! A crowd beside its slow twin: the same members as entities of a world.

use metagine_collision::{Layers, Solidity, Tiles, Wrap};
use metagine_core::{Pose, Rect, Rng, Vec2, uvec2, vec2};
use metagine_entity::{Entity, Id, Member, MemberId, Other, Prefab, World};

use super::Scene;
use crate::stage::{SCREEN, thing, wall};

const LOOKS: [&str; 7] = [
    r#"sprite: "ring""#,
    r#"sprite: "wink""#,
    r#"sprite: "hero""#,
    r#"sprite: "knight:lunge", collider: Boxes("hit")"#,
    "collider: Circle(4)",
    "collider: Box((min: (-9, -2), max: (3, 2)))",
    "collider: Capsule(from: (-30, 0), to: (30, 0), radius: 1.5)",
];

struct Twins {
    scene: Scene,
    twin: World<()>,
    /// Each member with its entity, and how the kind faces.
    pairs: Vec<(MemberId, Id, &'static str)>,
}

impl Twins {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        let mut files = Vec::new();
        let mut facings = Vec::new();
        for number in 0..3 {
            let look = rng.pick(LOOKS).unwrap();
            let edge = rng.pick(["Despawn", "Bounce", "Stop", "Wrap", "Free"]).unwrap();
            let motion =
                rng.pick(["", "", "", "acceleration: (0.01, 0.05),", "lifetime: 25,", "response: Bounce(1),"]).unwrap();
            let facing =
                if edge == "Free" && motion.is_empty() { rng.pick(["Travel", "Flip"]).unwrap() } else { "Fixed" };
            let layers = format!("(is: {}, hits: {})", rng.pick([0, 2, 4]).unwrap(), rng.int(0..16));
            let fields = format!("{look}, edge: {edge}, {motion} layers: {layers}");
            files.push((format!("kind{number}"), format!("({fields}, facing: {facing})")));
            files.push((format!("prefab{number}"), format!("({fields})")));
            facings.push(facing);
        }
        let mut scene = Scene::new(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
        Self::furnish(&mut scene.world, rng);

        let mut twin = scene.world.clone();
        let mut pairs = Vec::new();
        for (number, facing) in facings.into_iter().enumerate() {
            let prefab = scene.assets.data::<Prefab<()>>(&format!("prefab{number}")).unwrap();
            let speed = rng.pick([1.0, 4.0, 25.0]).unwrap();
            for _ in 0..rng.int(1..70) {
                let pos = rng.point_in(SCREEN.grown(-40.0));
                let velocity = rng.point_in(Rect::default().grown(speed));
                let member = scene.crowd.spawn(Member { velocity, ..Member::new(&format!("kind{number}"), pos, ()) });
                let entity = prefab.spawn(&mut twin, Pose::at(pos));
                twin[entity].velocity = velocity;
                pairs.push((member, entity, facing));
            }
        }
        Self { scene, twin, pairs }
    }

    fn furnish(world: &mut World<()>, rng: &mut Rng) {
        world.wrap = rng.pick([Wrap::None, Wrap::None, Wrap::Both, Wrap::Across]).unwrap();
        if rng.chance(0.4) {
            let solidity = |_| if rng.chance(0.04) { Solidity::Solid } else { Solidity::Open };
            world.tiles = Tiles::from_fn(uvec2(30, 16), Vec2::splat(16.0), solidity);
            world.tile_layers = 8;
        }
        for _ in 0..rng.pick([1, 20, 130]).unwrap() {
            let target = thing(
                rng.pick(["hero", "ring"]).unwrap(),
                rng.point_in(SCREEN),
                rng.point_in(Rect::default().grown(3.0)),
            );
            let layers = Layers::new(1, rng.pick([0, 2]).unwrap());
            world.spawn(Entity { layers, spin: rng.pick([0.0, 0.0, 0.3]).unwrap(), ..target });
        }
        if rng.chance(0.3) {
            world.spawn(Entity {
                layers: Layers::new(1, 0),
                ..wall(vec2(240.0, 20.0), vec2(300.0, 8.0), vec2(0.3, 0.0))
            });
        }
    }

    fn step(&mut self) {
        for &(member, entity, facing) in &self.pairs {
            if let (Some(member), Some(entity)) = (self.scene.crowd.get(member), self.twin.get_mut(entity)) {
                match facing {
                    "Travel" => entity.rotation = member.heading,
                    "Flip" if member.heading.abs() > 1.5718 => entity.scale.x = -1.0,
                    _ => {}
                }
            }
        }
        self.scene.run(1);
        self.twin.step(&self.scene.assets);
    }

    fn entity(&self, member: MemberId) -> Id {
        self.pairs.iter().find(|pair| pair.0 == member).unwrap().1
    }
}

#[test]
fn members_move_and_hit_as_entities_would() {
    let mut compared = 0;
    for seed in 0..150 {
        let mut twins = Twins::new(seed);
        for tick in 0..30 {
            twins.step();
            for &(member, entity, _) in &twins.pairs {
                let ours = twins.scene.crowd.get(member).map(|member| member.pos);
                let theirs = twins.twin.get(entity).map(|entity| entity.pos);
                let is_same =
                    ours.zip(theirs).map_or(ours == theirs, |(a, b)| twins.twin.between(a, b).length() < 0.01);
                assert!(is_same, "seed {seed}, tick {tick}: {ours:?} is not {theirs:?}");
            }

            let name = |id: Id| id.tile().map_or(format!("{id:?}"), |cell| cell.to_string());
            let describe = |mut names: [String; 2], time: f32, began: bool| {
                names.sort();
                (names, began, time)
            };
            let mut ours = Vec::new();
            for hit in twins.scene.crowd.hits() {
                let other = match hit.b {
                    Other::Entity(id) => name(id),
                    Other::Tile(cell) => cell.to_string(),
                    Other::Member(id) => name(twins.entity(id)),
                };
                ours.push(describe([name(twins.entity(hit.a)), other], hit.time, hit.began));
            }
            assert!(ours.is_sorted_by(|a, b| a.2 <= b.2));
            let is_member = |id: Id| twins.pairs.iter().any(|pair| pair.1 == id);
            let with_members = twins.twin.hits().filter(|hit| is_member(hit.a) || is_member(hit.b));
            let theirs: Vec<_> =
                with_members.map(|hit| describe([name(hit.a), name(hit.b)], hit.time, hit.began)).collect();
            for (some, others) in [(&ours, &theirs), (&theirs, &ours)] {
                for hit in some {
                    let found = others
                        .iter()
                        .any(|other| (&other.0, other.1) == (&hit.0, hit.1) && (other.2 - hit.2).abs() < 0.01);
                    assert!(found, "seed {seed}, tick {tick}: only one side has {hit:?}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 50_000, "{compared}");
}
