//! Worlds and crowds in the pictures between two ticks.

use metagine_collision::Wrap;
use metagine_core::{Color, Rng, Vec2, uvec2, vec2};
use metagine_draw::{Camera, DrawList, Moment};
use metagine_entity::Entity;

use crate::{crowds::Scene, stage::SCREEN};

struct Film {
    scene: Scene,
    list: DrawList,
    ticks: u64,
}

impl Film {
    fn new() -> Self {
        let scene = Scene::new(&[("kind", r#"(sprite: "dot")"#)]);
        Self { scene, list: DrawList::new(uvec2(480, 270)), ticks: 0 }
    }

    /// Adds an entity and a member that are alike.
    fn pair(&mut self, pos: Vec2, velocity: Vec2) {
        self.scene.world.spawn(Entity { velocity, ..Entity::new("dot", pos, ()) });
        self.scene.fire("kind", pos, velocity);
    }

    /// Lets a tick pass, and returns where everything is half a tick before its end.
    fn tick(&mut self, update: impl FnOnce(&mut Scene)) -> Vec<Vec2> {
        update(&mut self.scene);
        self.ticks += 1;
        self.list.moment = Some(Moment { tick: self.ticks, lag: Some(0.5) });
        self.list.record(&self.scene.assets, |frame| {
            self.scene.world.draw(frame);
            self.scene.crowd.draw(frame);
        });
        self.list.quads().iter().map(|quad| quad.corner).collect()
    }

    fn step(&mut self) -> Vec<Vec2> {
        self.tick(|scene| scene.run(1))
    }
}

#[test]
fn entities_and_members_of_any_speed_are_half_way_from_their_first_tick() {
    for speed in [2.0, -4.0, 60.0] {
        let mut film = Film::new();
        film.pair(vec2(100.0, 50.0), vec2(speed, 0.0));
        for ticks in [0.5, 1.5, 2.5] {
            assert_eq!(film.step(), [vec2(100.0 + speed * ticks, 50.0); 2], "{speed}");
        }
    }
}

#[test]
fn what_is_spawned_after_the_step_starts_where_it_was_put() {
    let mut film = Film::new();
    film.step();
    film.scene.run(1);
    film.pair(vec2(100.0, 50.0), vec2(8.0, 0.0));
    assert_eq!(film.tick(|_| {}), [vec2(100.0, 50.0); 2]);
    assert_eq!(film.step(), [vec2(104.0, 50.0); 2]);
}

#[test]
fn a_teleport_is_never_seen_on_its_way_and_a_small_move_by_hand_is() {
    let mut film = Film::new();
    film.pair(vec2(100.0, 50.0), Vec2::ZERO);
    film.step();
    for (pos, shown) in [(104.0, 102.0), (300.0, 300.0), (300.0, 300.0)] {
        let found = film.tick(|scene| {
            scene.run(1);
            for (_, entity) in scene.world.iter_mut() {
                entity.pos.x = pos;
            }
            scene.crowd.each(|member| member.pos.x = pos);
        });
        assert_eq!(found, [vec2(shown, 50.0); 2]);
    }
}

#[test]
fn what_wraps_goes_out_at_one_edge_and_in_at_the_other() {
    let mut film = Film::new();
    film.scene.world.wrap = Wrap::Both;
    film.pair(vec2(466.0, 50.0), vec2(8.0, 0.0));
    for x in [470.0, 478.0, 6.0] {
        let mut shown = film.step();
        shown.retain(|pos| SCREEN.contains(*pos));
        assert_eq!(shown, [vec2(x, 50.0); 2]);
    }
}

#[test]
fn a_world_that_is_not_stepped_stands_still() {
    let mut film = Film::new();
    film.pair(vec2(100.0, 50.0), vec2(4.0, 0.0));
    film.step();
    for _ in 0..2 {
        assert_eq!(film.tick(|_| {}), [vec2(104.0, 50.0); 2]);
    }
}

#[test]
fn each_keeps_to_its_own_way_while_others_die_and_take_its_place() {
    let mut rng = Rng::new(2);
    let mut film = Film::new();
    for _ in 0..50 {
        film.scene.world.retain(|_| !rng.chance(0.2));
        film.scene.crowd.each(|member| member.alive = !rng.chance(0.2));
        for _ in 0..40 {
            let velocity = vec2(rng.int(-2..=2) as f32, rng.int(-1..=1) as f32) * 2.0;
            film.pair(rng.point_in(SCREEN.grown(-110.0)).round(), velocity);
        }
        let shown = film.step();
        let entities = film.scene.world.iter().map(|(_, entity)| entity.pos - entity.velocity / 2.0);
        let members = film.scene.members().into_iter().map(|member| member.pos - member.velocity / 2.0);
        assert_eq!(shown, entities.chain(members).collect::<Vec<_>>());
    }
}

#[test]
fn a_game_can_dress_the_sprites_of_chosen_entities() {
    let mut film = Film::new();
    let [_, chosen] = [10.0, 20.0].map(|x| film.scene.world.spawn(Entity::new("dot", vec2(x, 5.0), ())));
    film.list.record(&film.scene.assets, |frame| {
        film.scene.world.draw_with(frame, |id, _, sprite| {
            if id == chosen {
                sprite.outline(Color::BLACK);
            }
        });
    });
    let drawn: Vec<_> = film.list.quads().iter().map(|quad| (quad.corner.x, quad.tint[0])).collect();
    assert_eq!(drawn, [(10.0, 255), (20.0, 0), (20.0, 255)]);
}

#[test]
fn a_followed_hero_stays_in_the_middle_through_a_dash_a_stop_and_teleports_of_any_length() {
    let mut film = Film::new();
    let hero = film.scene.world.spawn(Entity::new("dot", SCREEN.center(), ()));
    let mut camera = Camera::new(SCREEN);
    let speeds = [0.0, 0.0, 12.0, 12.0, 12.0, 0.0, 0.0, 12.0, 2.0, 2.0, 2.0, 2.0, 2.0, 0.0, 0.0, 0.0, 0.0];
    for (tick, speed) in speeds.into_iter().enumerate() {
        film.scene.world[hero].velocity.x = speed;
        film.scene.run(1);
        film.scene.world[hero].pos.x += match tick {
            11 | 14 => 20.0,
            16 => 300.0,
            _ => 0.0,
        };
        camera.follow(film.scene.world[hero].pos);
        film.list.moment = Some(Moment { tick: tick as u64, lag: Some(0.5) });
        film.list.record(&film.scene.assets, |frame| {
            frame.camera(&camera);
            film.scene.world.draw(frame);
        });
        assert_eq!(film.list.quads()[0].corner, SCREEN.center(), "{tick}");
    }
}
