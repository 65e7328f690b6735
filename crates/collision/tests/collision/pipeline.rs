use metagine_collision::{Body, Depth, Hit, Layers, Mask, Pipeline, Rect, Shape, Stages, Vec2, vec2};
use metagine_core::Rng;

use crate::{
    figures::{Figure, pose, within},
    for_seeds,
};

pub(crate) fn crowd<'a>(rng: &mut Rng, figures: &'a [Figure], count: usize, reach: f32) -> Vec<Body<'a>> {
    let mut one = || {
        let (shape, speed) = (rng.pick(figures).unwrap().shape(), rng.pick([0.0, 3.0, 3.0, 3.0, 200.0]).unwrap());
        let layers = Layers::new(1 << rng.int(0..3), rng.bits() % 8);
        Body::new(shape, pose(rng, reach)).moving(within(rng, speed)).with_layers(layers)
    };
    (0..count).map(|_| one()).collect()
}

#[test]
fn the_hits_are_those_of_every_pair_in_order_of_time_however_the_partition_is_set() {
    for_seeds(25, |rng| {
        let figures = [(); 12].map(|()| Figure::any(rng));
        let bodies = crowd(rng, &figures, 150, 120.0);
        let pairs = (0..bodies.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let meeting = pairs.filter(|&(a, b)| bodies[a].layers.meets(bodies[b].layers));
        let hit =
            |(a, b): (usize, usize)| Some(Hit { a: a as u32, b: b as u32, contact: bodies[a].contact(&bodies[b])? });
        let mut expected: Vec<_> = meeting.filter_map(hit).collect();
        expected.sort_by(|a, b| a.contact.time.total_cmp(&b.contact.time));
        assert!(expected.len() > 50);
        let mut pipeline = Pipeline::default();
        for (depth, partition) in [(Depth::AtLeast(0), true), (Depth::Fixed(3), true), (Depth::Fixed(1), false)] {
            (pipeline.partition.depth, pipeline.stages.partition) = (depth, partition);
            assert!(pipeline.hits(&bodies).eq(&expected));
        }
    });
}

#[test]
fn each_stage_weeds_out_pairs_and_can_be_switched_off() {
    let (ring, dot) = (Mask::from_rows(&["..#..", ".#.#.", "#...#", ".#.#.", "..#.."]), Mask::disc(1));
    let mut bodies = vec![Body::new(Shape::Mask(&ring), Vec2::ZERO)];
    // In a corner of its box, in its hollow, on its rim, and far off.
    bodies.extend(
        [(-2.0, -2.0), (0.0, 0.0), (2.0, 0.0), (9.0, 0.0)].map(|(x, y)| Body::new(Shape::Mask(&dot), vec2(x, y))),
    );
    let mut pipeline = Pipeline::default();
    let mut run = |sat, masks| {
        pipeline.stages = Stages { partition: true, sat, masks };
        let hits: Vec<_> = pipeline.hits(&bodies).map(|hit| hit.b).collect();
        (hits, [pipeline.counts().partition, pipeline.counts().sat, pipeline.counts().masks])
    };
    assert_eq!(run(true, true), (vec![3], [3, 2, 1]));
    assert_eq!(run(true, false), (vec![2, 3], [3, 2, 2]));
    assert_eq!(run(false, true), (vec![3], [3, 3, 1]));
    assert_eq!(run(false, false), (vec![1, 2, 3], [3, 3, 3]));
}

#[test]
fn a_shot_across_the_whole_screen_meets_the_nearest_first() {
    let alien = Shape::Box(Rect::new(-6.0, -4.0, 12.0, 8.0));
    let mut bodies = [90.0, 30.0, 150.0].map(|y| Body::new(alien, vec2(50.0, y))).to_vec();
    bodies.push(Body::new(Shape::Circle(0.5), vec2(50.0, 300.0)).moving(vec2(0.0, -1000.0)));
    assert!(Pipeline::default().hits(&bodies).map(|hit| hit.a).eq([2, 0, 1]));
}
