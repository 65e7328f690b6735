use metagine_collision::{Depth, Layers, Partition};
use metagine_core::{Rect, Rng, Vec2, vec2};

use crate::for_seeds;

const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 270.0);

fn brute_force(boxes: &[Rect], layers: &[Layers]) -> Vec<[u32; 2]> {
    let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
    let meeting = all.filter(|&(a, b)| boxes[a].overlaps(boxes[b]) && layers[a].meets(layers[b]));
    meeting.map(|(a, b)| [a as u32, b as u32]).collect()
}

fn sorted(pairs: &[[u32; 2]]) -> Vec<[u32; 2]> {
    let mut pairs = pairs.to_vec();
    pairs.sort_unstable();
    pairs
}

/// Spread out, in clumps or on a lattice that lines up with the cells, with some odd boxes among them.
fn scene(rng: &mut Rng) -> Vec<Rect> {
    let count = rng.pick([0, 1, 2, 7, 64, 65, 129, 400, 1500]).unwrap();
    let (style, region) = (rng.int(0..4), SCREEN.grown(rng.float(-100.0..600.0)));
    let clumps = [(); 3].map(|()| Rect::centered(rng.point_in(region), Vec2::splat(rng.float(1.0..150.0))));
    let odd = rng.pick([0.0, 0.01, 0.2]).unwrap();
    let mut one = || {
        let mut min = rng.point_in(region);
        let mut size = rng.point_in(Rect::new(0.5, 0.5, 12.0, 12.0));
        match style {
            0 => min = rng.pick(clumps).map(|clump| rng.point_in(clump)).unwrap(),
            1 => (min, size) = ((min / 7.5).round() * 7.5, (size / 7.5).ceil() * 7.5),
            2 => size.x *= 40.0,
            _ => {}
        }
        let mut sides = [min.x, min.y, min.x + size.x, min.y + size.y];
        if rng.chance(odd) {
            let strange = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e6, -1e6, min.x, 900.0];
            for _ in 0..rng.int(1..=4) {
                sides[rng.int(0..4) as usize] = rng.pick(strange).unwrap();
            }
        }
        Rect { min: vec2(sides[0], sides[1]), max: vec2(sides[2], sides[3]) }
    };
    (0..count).map(|_| one()).collect()
}

fn reconfigure(partition: &mut Partition, rng: &mut Rng) {
    partition.area = rng.chance(0.5).then_some(SCREEN);
    let levels = rng.pick([0, 0, 1, 1, 2, 4]).unwrap();
    partition.depth = if rng.chance(0.7) { Depth::AtLeast(levels) } else { Depth::Fixed(levels) };
}

#[test]
fn the_pairs_are_those_of_brute_force_each_once() {
    for_seeds(120, |rng| {
        let mut partition = Partition::default();
        for _ in 0..3 {
            reconfigure(&mut partition, rng);
            let boxes = scene(rng);
            assert!(sorted(partition.pairs(&boxes)) == brute_force(&boxes, &vec![Layers::ALL; boxes.len()]));
        }
    });
}

#[test]
fn layers_leave_exactly_the_pairs_that_meet() {
    for_seeds(120, |rng| {
        let mut partition = Partition::default();
        for _ in 0..3 {
            reconfigure(&mut partition, rng);
            let boxes = scene(rng);
            let kinds = 0..rng.pick([1, 2, 3, 6, 32, 80]).unwrap();
            let kinds: Vec<_> = kinds.map(|_| Layers::new(1 << rng.int(0..5), rng.bits() & rng.bits())).collect();
            let (mut kind, change) = (kinds[0], rng.pick([0.02, 1.0]).unwrap());
            let mut next = || {
                kind = if rng.chance(change) { *rng.pick(&kinds).unwrap() } else { kind };
                kind
            };
            let layers: Vec<_> = boxes.iter().map(|_| next()).collect();
            assert!(sorted(partition.layered_pairs(&boxes, &layers)) == brute_force(&boxes, &layers));
        }
    });
}

#[test]
fn a_box_is_in_each_quadrant_that_it_touches() {
    let mut partition = Partition::new(SCREEN, Depth::Fixed(1));
    partition.trace = true;
    let places = [(10.0, 10.0), (240.0, 10.0), (470.0, 135.0), (240.0, 135.0), (-900.0, 900.0)];
    partition.pairs(&places.map(|(x, y)| Rect::centered(vec2(x, y), Vec2::splat(8.0))));
    let members = partition.cells().iter().map(|cell| {
        let mut members = partition.members(cell).to_vec();
        members.sort_unstable();
        (cell.rect.min, members)
    });
    let expected = [
        (vec2(0.0, 0.0), vec![0, 1, 3]),
        (vec2(240.0, 0.0), vec![1, 2, 3]),
        (vec2(0.0, 135.0), vec![3, 4]),
        (vec2(240.0, 135.0), vec![2, 3]),
    ];
    assert_eq!(members.collect::<Vec<_>>(), expected);
}

fn specks(rng: &mut Rng, count: usize, region: Rect) -> Vec<Rect> {
    (0..count).map(|_| Rect::centered(rng.point_in(region), Vec2::ONE)).collect()
}

#[test]
fn a_crowded_quadrant_splits_again_and_the_cells_cover_the_screen_once() {
    let mut partition = Partition::new(SCREEN, Depth::AtLeast(1));
    partition.pairs(&specks(&mut Rng::new(1), 3000, Rect::new(20.0, 20.0, 60.0, 60.0)));
    let cells = partition.cells();
    assert!(cells.iter().all(|cell| cell.count <= 320));
    let area: f32 = cells.iter().map(|cell| cell.rect.size().element_product()).sum();
    assert!((area - 480.0 * 270.0).abs() < 1.0, "{area}");
}

#[test]
fn boxes_far_away_do_not_crowd_the_rest_into_one_cell() {
    let mut boxes = specks(&mut Rng::new(2), 5000, SCREEN);
    for (index, far) in [1e6, -1e6, 1e12, 1e30].into_iter().enumerate() {
        boxes[index] = Rect::centered(Vec2::splat(far), Vec2::splat(far.abs() / 1000.0));
    }
    let mut partition = Partition::default();
    partition.pairs(&boxes);
    assert!(partition.cells().iter().all(|cell| cell.count <= 320));
}

#[test]
fn a_heap_on_one_spot_is_not_copied_into_many_cells() {
    let boxes = vec![Rect::new(236.0, 131.0, 8.0, 8.0); 2000];
    let mut partition = Partition::default();
    assert_eq!(partition.pairs(&boxes).len(), 2000 * 1999 / 2);
    assert_eq!(partition.cells().len(), 1);
}
