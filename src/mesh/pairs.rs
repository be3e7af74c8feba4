//! The triangles of two meshes that may touch.

use glam::{DAffine3, Vec3A};

use super::packets::Packets;
use super::tree::Tree;
use crate::bvh::{Leaf, Nodes, any_leaf_pair};
use crate::filter::{WIDTH, margin};
use crate::math::{Xyz, to_f32, to_f64};
use crate::primitives::Triangle;

/// Visits at least each triangle of `a` and triangle of `b` that come within `reach` in `a`'s space,
/// each as its mesh holds it. Stops when `visit` returns true, and returns whether it did.
pub(super) fn any_triangle_pair(
    a: &Tree,
    b: &Tree,
    b_to_a: &DAffine3,
    reach: f32,
    visit: &mut dyn FnMut(Triangle<Xyz>, Triangle<Xyz>) -> bool,
) -> bool {
    any_leaf_pair(
        a.bvh.nodes(),
        b.bvh.nodes(),
        b_to_a,
        reach,
        &mut |leaf_a, leaf_b| {
            let boxes_a = boxes(&a.packets, leaf_a, Vec3A::from);
            let boxes_b = boxes(&b.packets, leaf_b, |corner| {
                to_f32(b_to_a.transform_point3(to_f64(corner)))
            });
            boxes_b[..leaf_b.len()]
                .iter()
                .enumerate()
                .any(|(lane_b, &(min, max))| {
                    let reach = reach + margin(max.max(-min).max_element());
                    let (min, max) = (min - reach, max + reach);
                    boxes_a[..leaf_a.len()]
                        .iter()
                        .enumerate()
                        .any(|(lane_a, &(min_a, max_a))| {
                            (min.cmple(max_a) & min_a.cmple(max)).all()
                                && visit(
                                    a.packets.packet(leaf_a).triangle(lane_a),
                                    b.packets.packet(leaf_b).triangle(lane_b),
                                )
                        })
                })
        },
    )
}

/// The least and greatest corners of a leaf's triangles, once `place` has moved them.
#[inline]
fn boxes(packets: &Packets, leaf: Leaf, place: impl Fn(Xyz) -> Vec3A) -> [(Vec3A, Vec3A); WIDTH] {
    let mut boxes = [(Vec3A::ZERO, Vec3A::ZERO); WIDTH];
    for (lane, bounds) in boxes[..leaf.len()].iter_mut().enumerate() {
        let Triangle { a, b, c } = packets.packet(leaf).triangle(lane);
        let (a, b, c) = (place(a), place(b), place(c));
        *bounds = (a.min(b).min(c), a.max(b).max(c));
    }
    boxes
}
