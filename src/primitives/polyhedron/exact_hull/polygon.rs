//! The hull of points seen along a coordinate axis, by Andrew's monotone chain.

use alloc::vec::Vec;

use glam::DVec3;

use crate::math::{Xyz, exact, lexicographic, ordered_bits, sort_by_key};
use crate::primitives::polyhedron::faces::positions;

/// The coordinate axis along which a plane shows the most area.
pub(crate) fn facing_axis(normal: DVec3) -> usize {
    normal.abs().max_position()
}

/// The indices of the outline's corners, counter-clockwise. The points have an area seen that way.
pub(crate) fn convex_ring(points: &[Xyz], axis: usize) -> Vec<u32> {
    let (i, j) = (usize::from(axis == 0), 2 - usize::from(axis == 2));
    let mut order: Vec<u32> = (0..points.len() as u32).collect();
    sort_by_key(&mut order, |index| {
        let point = points[index as usize];
        lexicographic([point[i], point[j]].map(ordered_bits))
    });
    let mut ring = Vec::new();
    for _ in ["lower", "upper"] {
        let start = ring.len();
        for &next in &order {
            while let [.., a, b] = ring[start..]
                && !exact::turns_left(positions([a, b, next], points), axis)
            {
                ring.pop();
            }
            ring.push(next);
        }
        // Each chain ends where the other starts.
        ring.pop();
        order.reverse();
    }
    ring
}
