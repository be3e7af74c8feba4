//! Fitting a built tree's boxes to items that have moved.

use alloc::vec;

use super::bounds::Bounds;
use super::build::Bvh;
use super::node::Leaf;
use crate::filter::WIDTH;
use crate::primitives::Aabb;

impl Bvh {
    /// Keeps the tree's shape. Returns the box around all the leaves, unless there is none.
    pub fn refit(&mut self, bounds_of: &mut dyn FnMut(Leaf) -> Bounds) -> Option<Bounds> {
        // Without the filters' margin, which would otherwise add up from level to level.
        let mut exact = vec![Bounds::EMPTY; self.nodes.len()];
        // Every node comes before those below it.
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            for lane in 0..WIDTH {
                if !node.boxes.is_clear(lane) {
                    let child = node.children[lane];
                    let bounds = match Leaf::from_child(child) {
                        Some(leaf) => bounds_of(leaf),
                        None => exact[child as usize],
                    };
                    let Aabb { min, max } = bounds.into();
                    node.boxes.set(lane, min, max);
                    exact[index] = exact[index].merge(bounds);
                }
            }
        }
        exact.first().copied()
    }
}
