use metagine_collision::{Body, Index, Mask, Rect, Shape, Vec2, vec2};

use crate::{
    figures::{Figure, pose, within},
    for_seeds,
    pipeline::crowd,
};

#[test]
fn every_query_gives_what_a_scan_of_all_bodies_does_as_they_change() {
    for_seeds(12, |rng| {
        let figures = [(); 12].map(|()| Figure::any(rng));
        let count = rng.pick([0, 5, 60, 200]).unwrap();
        let mut bodies = crowd(rng, &figures, count, 150.0);
        let index = Index::new(&bodies);
        for _ in 0..60 {
            let (number, body) = (rng.int(0..=bodies.len() as i32) as usize, crowd(rng, &figures, 1, 150.0)[0]);
            if number == bodies.len() {
                bodies.push(body);
            } else {
                bodies[number] = body;
            }
            index.set(number, Some(&body));

            let (layers, except) = (rng.int(1..8) as u32, rng.int(0..20) as usize);
            let query = index.query(&bodies[..]).on(layers).except(except);
            let all = || {
                (0..)
                    .zip(&bodies)
                    .filter(|(id, it)| it.layers.is & layers != 0 && *id != except)
                    .map(|(id, it)| (id, it.at_rest()))
            };
            let those = |test: &dyn Fn(&Body) -> bool| {
                all().filter(|(_, it)| test(it)).map(|(id, _)| id).collect::<Vec<usize>>()
            };
            let (point, radius, motion) = (within(rng, 160.0), rng.float(1.0..40.0), within(rng, 300.0));
            let (rect, probe) = (
                Rect::centered(point, vec2(radius, 30.0)),
                Body::new(rng.pick(&figures).unwrap().shape(), pose(rng, 160.0)),
            );

            assert_eq!(query.point(point)[..], those(&|it| it.contains(point)));
            assert_eq!(
                query.rect(rect)[..],
                those(&|it| it.contact(&Body::new(Shape::Box(rect), Vec2::ZERO)).is_some())
            );
            assert_eq!(query.bounds(rect)[..], those(&|it| it.bounds().overlaps(rect)));
            assert_eq!(query.circle(point, radius)[..], those(&|it| it.distance(point) < radius));
            assert_eq!(query.shape(probe.shape, probe.pose)[..], those(&|it| it.contact(&probe).is_some()));
            let nearest = all().map(|(id, it)| (id, it.distance(point))).min_by(|a, b| a.1.total_cmp(&b.1));
            assert_eq!(query.nearest(point), nearest);
            let met = all().filter_map(|(id, it)| Some((id, it.contact(&probe.moving(motion))?)));
            assert_eq!(query.cast(probe.shape, probe.pose, motion), met.min_by(|a, b| a.1.time.total_cmp(&b.1.time)));

            let ray = query.ray(point, point + motion);
            let time = ray.map_or(1.0, |(_, contact)| contact.time);
            assert!(ray.is_none_or(|(id, _)| bodies[id].distance(point + motion * time) < 0.01));
            let mut before = (0..40).map(|step| point + motion * time * step as f32 / 40.0);
            assert!(
                time == 0.0
                    || before.all(|it| all().all(|(_, body)| !body.bounds().contains(it) || body.distance(it) > 0.0))
            );
        }
    });
}

#[test]
fn a_ray_along_the_line_between_two_rows_of_pixels_hits() {
    let block = Mask::from_fn(4, 4, |_, _| true);
    let bodies = [Body::new(Shape::Mask(&block), Vec2::ZERO)];
    let index = Index::new(&bodies);
    let (_, contact) = index.query(&bodies[..]).ray(vec2(-10.0, 0.0), vec2(10.0, 0.0)).unwrap();
    assert!((contact.time - 0.4).abs() < 1e-3 && contact.normal.abs_diff_eq(-Vec2::X, 1e-3), "{contact:?}");
    let covers = |x: f32| !index.query(&bodies[..]).point(vec2(x, 0.0)).is_empty();
    assert_eq!([-2.1, -2.0, 0.0, 1.9, 2.0].map(covers), [false, true, true, true, false]);
}
