//! What touches on screen is what hits.

use std::f32::consts::{FRAC_PI_2, TAU};

use metagine::{
    collision::{Body, Shape},
    draw::DrawList,
    prelude::*,
    render::Renderer,
    window::{Api, Headless},
};

const SIZE: UVec2 = uvec2(128, 128);

/// For each of 300 poses: the pixels on which drawing and collision differ, and whether each is on the drawn edge.
fn differences(mut pose: impl FnMut(&mut Rng) -> (Vec2, f32)) -> Vec<bool> {
    let assets = assets!("$CARGO_MANIFEST_DIR/../games/able-in-space/assets").load().unwrap();
    let context = Headless::new(Api::ALL).unwrap();
    let mut renderer = Renderer::new(context.gl()).unwrap();
    renderer.set_assets(&assets).unwrap();
    let (mut list, mut rng, mut found) = (DrawList::new(SIZE), Rng::new(1), Vec::new());
    for _ in 0..300 {
        let sprite = rng.pick(["aliens/scout", "aliens/brute", "shield", "shots/zigzag", "able:left"]).unwrap();
        let ((scale, rotation), pos) =
            (pose(&mut rng), (rng.point_in(Rect::new(60.0, 60.0, 8.0, 8.0)) * 4.0).floor() / 4.0);
        let entity = Entity { scale, rotation, flash: 1, age: rng.bits() % 60, ..Entity::new(sprite, pos, ()) };
        let mut world = World::new(Rect::default());
        let id = world.spawn(entity);
        list.record(&assets, |frame| world.draw(frame));
        let picture = renderer.capture_scene(&list).unwrap();
        let drawn =
            |at: IVec2| picture.get_pixel_checked(at.x as u32, at.y as u32).is_some_and(|pixel| pixel.0[0] > 127);
        let (body, dot) = (world[id].body(&assets).unwrap(), Mask::from_fn(1, 1, |_, _| true));
        for at in (0..128).flat_map(|y| (0..128).map(move |x| ivec2(x, y))) {
            if body.contact(&Body::new(Shape::Mask(&dot), at.as_vec2())).is_some() != drawn(at) {
                found.push((0..9).any(|near| drawn(at + ivec2(near % 3 - 1, near / 3 - 1)) != drawn(at)));
            }
        }
    }
    found
}

fn flip(rng: &mut Rng) -> Vec2 {
    vec2(rng.pick([-1.0, 1.0]).unwrap(), rng.pick([-1.0, 1.0]).unwrap())
}

#[test]
#[ignore = "needs OpenGL"]
fn flipped_enlarged_and_quarter_turned_sprites_hit_exactly_where_they_are_drawn() {
    let whole = |rng: &mut Rng| {
        (flip(rng) * ivec2(rng.int(1..=3), rng.int(1..=3)).as_vec2(), rng.int(-4..=4) as f32 * FRAC_PI_2)
    };
    assert_eq!(differences(whole).len(), 0);
}

#[test]
#[ignore = "needs OpenGL"]
fn sprites_in_any_pose_hit_within_an_edge_pixel_of_where_they_are_drawn() {
    let found = differences(|rng| (flip(rng) * rng.point_in(Rect::new(1.0, 1.0, 1.5, 1.5)), rng.float(0.0..TAU)));
    assert!(found.len() < 300 && found.iter().all(|&on_edge| on_edge), "{found:?}");
}
