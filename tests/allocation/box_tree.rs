//! A `BoxTree` allocates nothing in queries, and knows what it has allocated.

use sweepcast::world::BoxTree;
use sweepcast::{Aabb, Ray, ShapeSet, Sphere};

use crate::assert_no_allocation;
use crate::sets::count_hits;

type P = [f32; 3];

const BOXES: usize = 1_000;

/// A grid whose boxes drift apart.
fn boxes(frame: usize) -> impl Iterator<Item = (usize, Aabb<P>)> {
    (0..BOXES).map(move |index| {
        let drift = (frame * (index % 7)) as f32 * 0.05;
        let [x, y, z] = [index % 10, index / 10 % 10, index / 100].map(|cell| cell as f32 - 5.0);
        (
            index,
            Aabb::from_center_half_extents([x + drift, y, z], [0.5; 3]),
        )
    })
}

fn aged_tree() -> BoxTree<P> {
    let mut tree = BoxTree::new();
    boxes(0).for_each(|(index, aabb)| tree.set(index, aabb));
    (1..10).for_each(|frame| tree.set_all(boxes(frame)));
    tree
}

#[test]
fn box_tree_queries_do_not_allocate() {
    let tree = aged_tree();
    assert_no_allocation(|| {
        let mut pairs = 0;
        tree.for_each_pair(|_, _| pairs += 1);
        assert!(pairs > BOXES);
        for size in [0.5, 20.0, 1e30] {
            let (ball, mut overlaps) = (Sphere::new([0.0; 3], size), 0);
            assert!(count_hits(&tree, &ball.into(), [0.0, size, 0.0]) > 0);
            tree.for_each_overlap(&ball.aabb(), |_| overlaps += 1);
            assert!(overlaps == BOXES || size < 1.0);
        }
        let ray = Ray::new([0.0, 20.0, 0.0], [0.0, -1.0, 0.0]);
        assert!(tree.ray_cast_by(&ray, 30.0, |_, _| Some(25.0)).is_some());
    });
}

#[test]
fn a_box_trees_heap_bytes_is_exact() {
    let mut tree = BoxTree::new();
    let kept = allocation_counter::measure(|| tree = aged_tree()).bytes_current;
    assert_eq!(tree.heap_bytes() as i64, kept);
}
