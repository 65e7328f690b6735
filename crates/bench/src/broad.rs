//! The exact list of overlapping boxes: the partition beside broccoli and parry2d.

use broccoli::{
    aabb::pin::AabbPin,
    axgeom,
    build::{DefaultSorter, TreeEmbryo},
};
use metagine_collision::{Layers, Partition};
use metagine_core::Rect;
use parry2d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace},
};

use crate::{
    Report,
    scenes::{Scene, TARGETS, short},
    stopwatch::Stopwatch,
};

/// parry2d rebuilds its tree once in this many frames, so a batch is a whole number of them.
const FRAMES: usize = 16;

trait Search {
    /// With `targets`, only pairs between that many first boxes and the rest count.
    fn pairs(&mut self, boxes: &[Rect], targets: Option<usize>) -> &[[u32; 2]];

    fn is_exact(&self) -> bool {
        false
    }
}

pub(crate) fn run(report: &mut Report) {
    for kind in ["uniform", "mixed", "clumps", "bullets", "formation", "outlier", "corridor"] {
        for count in [100, 1000, 10_000, 100_000] {
            let case = format!("{kind}-{}", short(count));
            if report.wants(&case) {
                let [ours, parry, shallow, deeper, deepest] =
                    race(Scene::new(kind, count, report.seed), (kind == "bullets").then_some(TARGETS));
                let peers = [("broccoli", shallow), ("broccoli +2 levels", deeper), ("broccoli +4 levels", deepest)];
                report.add(&case, ours, &[&peers[..], &[("parry2d", parry)]].concat());
            }
        }
    }
}

fn race(scene: Scene, targets: Option<usize>) -> [f64; 5] {
    let broccoli = |deeper| Box::new(Broccoli::new(deeper));
    let searches: [Box<dyn Search>; 5] =
        [Box::<Ours>::default(), Box::<Parry>::default(), broccoli(0), broccoli(2), broccoli(4)];
    let mut runners = searches.map(|search| (search, scene.clone(), Stopwatch::default()));
    let frames = FRAMES * (4000 / scene.boxes.len()).max(1);
    for _ in 0..(1_000_000 / scene.boxes.len()).clamp(9, 45) {
        let answers = runners.each_mut().map(|(search, scene, watch)| {
            let (mut answer, exact) = (Vec::new(), search.is_exact());
            for frame in 0..frames {
                scene.step();
                let pairs = watch.time(|| search.pairs(&scene.boxes, targets));
                if frame == 0 {
                    // The peers also report boxes that only touch.
                    let overlap = |a: u32, b: u32| scene.boxes[a as usize].overlaps(scene.boxes[b as usize]);
                    let pairs = pairs.iter().filter(|&&[a, b]| exact || overlap(a, b));
                    answer.extend(pairs.map(|&[a, b]| [a.min(b), a.max(b)]));
                }
            }
            watch.end_batch(frames);
            answer.sort_unstable();
            answer
        });
        assert!(answers.iter().all(|answer| *answer == answers[0]), "the searches disagree");
    }
    runners.map(|(_, _, watch)| watch.median())
}

#[derive(Default)]
struct Ours {
    partition: Partition,
    layers: Vec<Layers>,
}

impl Search for Ours {
    fn pairs(&mut self, boxes: &[Rect], targets: Option<usize>) -> &[[u32; 2]] {
        let Some(targets) = targets else { return self.partition.pairs(boxes) };
        if self.layers.is_empty() {
            self.layers.resize(targets, Layers::new(1, 0));
            self.layers.resize(boxes.len(), Layers::new(2, 1));
        }
        self.partition.layered_pairs(boxes, &self.layers)
    }

    fn is_exact(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub(crate) struct Broccoli {
    /// Kept in the order of the last tree, which makes the next one quicker to build.
    items: Vec<(axgeom::Rect<f32>, u32)>,
    pairs: Vec<[u32; 2]>,
    /// How many levels the tree has beyond broccoli's own choice, which is not always its fastest.
    deeper: usize,
}

impl Broccoli {
    pub(crate) fn new(deeper: usize) -> Self {
        Self { deeper, ..Self::default() }
    }

    pub(crate) fn search(&mut self, boxes: &[Rect], targets: Option<usize>) -> &[[u32; 2]] {
        let convert = |rect: &Rect| axgeom::rect(rect.min.x, rect.max.x, rect.min.y, rect.max.y);
        let indexed = targets.unwrap_or(boxes.len());
        self.items.extend((self.items.len()..indexed).map(|index| (convert(&boxes[index]), index as u32)));
        self.items.iter_mut().for_each(|(rect, index)| *rect = convert(&boxes[*index as usize]));
        self.pairs.clear();
        let levels = broccoli::num_level::default(indexed) + self.deeper;
        let (mut embryo, root) = TreeEmbryo::with_num_level(&mut self.items, levels);
        embryo.recurse(root, &mut DefaultSorter);
        let mut tree = embryo.finish();
        if targets.is_none() {
            tree.find_colliding_pairs(|a, b| self.pairs.push([*a.unpack_inner(), *b.unpack_inner()]));
        }
        for (index, rect) in (0..).zip(boxes).skip(indexed) {
            let report = |_: AabbPin<&mut _>, target: AabbPin<&mut (_, u32)>| self.pairs.push([target.1, index]);
            tree.find_all_intersect_rect(AabbPin::new(&mut convert(rect)), report);
        }
        &self.pairs
    }
}

impl Search for Broccoli {
    fn pairs(&mut self, boxes: &[Rect], targets: Option<usize>) -> &[[u32; 2]] {
        self.search(boxes, targets)
    }
}

#[derive(Default)]
struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    frame: usize,
    pairs: Vec<[u32; 2]>,
}

impl Search for Parry {
    fn pairs(&mut self, boxes: &[Rect], targets: Option<usize>) -> &[[u32; 2]] {
        let convert = |rect: &Rect| Aabb::new(rect.min, rect.max);
        let indexed = targets.unwrap_or(boxes.len());
        for (index, rect) in (0..).zip(&boxes[..indexed]) {
            self.tree.insert_or_update_partially(convert(rect), index, 0.0);
        }
        if self.frame.is_multiple_of(FRAMES) {
            self.tree.rebuild(&mut self.workspace, BvhBuildStrategy::Binned);
        }
        self.tree.refit(&mut self.workspace);
        self.frame += 1;
        self.pairs.clear();
        if targets.is_none() {
            self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| self.pairs.push([a, b]));
        }
        for (index, rect) in (0..).zip(boxes).skip(indexed) {
            self.pairs.extend(self.tree.intersect_aabb(&convert(rect)).map(|target| [target, index]));
        }
        &self.pairs
    }
}
