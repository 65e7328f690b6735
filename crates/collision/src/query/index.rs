//! A tree of boxes that is built only once it would pay.
//!
//! A box that is new or has moved is a *stray*, which every search looks at. The time spent on strays is added up,
//! and when it comes to what building would cost, the tree is built. So a few queries a tick cost a scan each, and
//! many cost one build.

use std::cell::RefCell;

use metagine_core::Rect;

use super::Query;
use crate::{Bodies, Body};

/// The most boxes in a leaf.
const LEAF: usize = 8;
/// Building costs about as much for each box as looking at this many strays.
const BUILD_COST: usize = 24;

/// Finds bodies by place, for [`Query`]. Bodies are numbered from 0.
///
/// ```
/// # use metagine_collision::{Body, Index, Shape, vec2};
/// let bodies = [10.0, 40.0].map(|x| Body::new(Shape::Circle(5.0), vec2(x, 0.0)));
/// let index = Index::new(&bodies);
/// let (body, contact) = index.query(&bodies[..]).ray(vec2(100.0, 0.0), vec2(0.0, 0.0)).unwrap();
/// assert_eq!((body, contact.point.round()), (1, vec2(45.0, 0.0)));
/// ```
#[derive(Debug, Default)]
pub struct Index(RefCell<Tree>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Node {
    bounds: Rect,
    layers: u32,
}

#[derive(Debug, Default)]
struct Tree {
    /// Each body's box, and whether it is a stray.
    boxes: Vec<(Node, bool)>,
    strays: Vec<u32>,
    /// The bodies in the tree. The root holds all, and each child one half of its parent's.
    order: Vec<u32>,
    /// The root is at 1, and the children of `n` are at `2n` and `2n + 1`.
    nodes: Vec<Node>,
    debt: usize,
    /// The box around every place that a body has had.
    reach: Option<Rect>,
}

impl Index {
    /// An index of `bodies`, where the tick leaves them.
    pub fn new(bodies: &[Body]) -> Self {
        let index = Self::default();
        bodies.iter().enumerate().for_each(|(number, body)| index.set(number, Some(body)));
        index
    }

    /// Notes that a body is new, has changed or has gone.
    pub fn set(&self, number: usize, body: Option<&Body>) {
        let tree = &mut *self.0.borrow_mut();
        let node = body.map(|body| Node { bounds: body.bounds(), layers: body.layers.is });
        let node = node.filter(|node| !node.bounds.is_empty()).unwrap_or_default();
        if number >= tree.boxes.len() {
            tree.boxes.resize(number + 1, Default::default());
        }
        if node.layers != 0 {
            tree.reach = Some(tree.reach.map_or(node.bounds, |reach| reach.union(node.bounds)));
        }
        let (old, stray) = &mut tree.boxes[number];
        if std::mem::replace(old, node) != node && !std::mem::replace(stray, true) {
            tree.strays.push(number as u32);
        }
    }

    /// Forgets every body, and keeps the memory.
    pub fn clear(&self) {
        let tree = &mut *self.0.borrow_mut();
        tree.boxes.clear();
        tree.strays.clear();
        tree.order.clear();
        tree.debt = 0;
        tree.reach = None;
    }

    /// Begins a query among `bodies`, which must be those that the index knows.
    pub fn query<B: Bodies>(&self, bodies: B) -> Query<'_, B> {
        Query::new(self, bodies)
    }

    /// A box that holds all the bodies.
    pub(crate) fn reach(&self) -> Rect {
        self.0.borrow().reach.unwrap_or_default()
    }

    /// Offers `each` the bodies on `layers`, nearest first as far as is cheap. `reach` is a lower bound on the
    /// distance to anything within a box, or infinite. `each` returns the distance past which it has no interest.
    pub(crate) fn search(&self, layers: u32, reach: impl Fn(Rect) -> f32, mut each: impl FnMut(usize) -> f32) {
        let tree = &mut *self.0.borrow_mut();
        if tree.debt > BUILD_COST * tree.boxes.len() {
            tree.build();
        }
        tree.debt += tree.strays.len();
        let reach = |node: &Node| if node.layers & layers == 0 { f32::INFINITY } else { reach(node.bounds) };
        let mut limit = f32::MAX;
        let mut offer = |numbers: &[u32], strays: bool, limit: &mut f32| {
            for &number in numbers {
                let (node, stray) = &tree.boxes[number as usize];
                if *stray == strays && reach(node) <= *limit {
                    *limit = limit.min(each(number as usize));
                }
            }
        };
        offer(&tree.strays, true, &mut limit);
        let mut stack = arrayvec::ArrayVec::<_, 40>::new();
        stack.push((0.0, 1, &tree.order[..]));
        while let Some((distance, node, numbers)) = stack.pop() {
            if distance <= limit && numbers.len() <= LEAF {
                offer(numbers, false, &mut limit);
            } else if distance <= limit {
                let (first, second) = numbers.split_at(numbers.len() / 2);
                let [first, second] = [(2 * node, first), (2 * node + 1, second)]
                    .map(|(node, half)| (reach(&tree.nodes[node]), node, half));
                stack.extend(if first.0 < second.0 { [second, first] } else { [first, second] });
            }
        }
    }
}

impl Tree {
    fn build(&mut self) {
        self.strays.drain(..).for_each(|number| self.boxes[number as usize].1 = false);
        self.order.clear();
        self.order.extend((0..).zip(&self.boxes).filter(|(_, (node, _))| node.layers != 0).map(|(number, _)| number));
        self.nodes.resize(2 * self.order.len().div_ceil(LEAF).next_power_of_two(), Node::default());
        split(&self.boxes, &mut self.nodes, 1, &mut self.order);
        self.debt = 0;
    }
}

/// Fills in `node` and all beneath it, halving `numbers` across their longer side.
fn split(boxes: &[(Node, bool)], nodes: &mut [Node], node: usize, numbers: &mut [u32]) {
    let of = |number: &u32| boxes[*number as usize].0;
    let union = |a: Node, b: Node| Node { bounds: a.bounds.union(b.bounds), layers: a.layers | b.layers };
    nodes[node] = numbers.iter().map(of).reduce(union).unwrap_or_default();
    if numbers.len() > LEAF {
        let (size, half) = (nodes[node].bounds.size(), numbers.len() / 2);
        let place = |number: &u32| if size.x > size.y { of(number).bounds.min.x } else { of(number).bounds.min.y };
        numbers.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
        let (first, second) = numbers.split_at_mut(half);
        split(boxes, nodes, 2 * node, first);
        split(boxes, nodes, 2 * node + 1, second);
    }
}
