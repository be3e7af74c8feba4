//! The separating axis test for convex polyhedra.
//!
//! Their distance decides whether they overlap. Along every face normal and edge cross product, two
//! sharp tips can be much nearer than they really are, and flat shapes may have no such axis.

use glam::DVec3;

use crate::kernel::dispatch::{contact, distance};
use crate::math::{EPSILON, Xyz, max, to_f32, to_f64};
use crate::primitives::{PolyhedronData, ShapeRef};

/// Bounds the work on large polyhedra, which grows with the product of their edge counts.
const MAX_EDGE_PAIRS: usize = 1 << 18;

/// Poses are rounded each time they are combined, so exact touches need more than `f64` noise.
fn slack(a: &PolyhedronData, b: &PolyhedronData) -> f64 {
    EPSILON * max(a.hull.magnitude, b.hull.magnitude)
}

/// How much farther apart they are than touching; NaN if a pose is not finite.
fn clearance(a: &PolyhedronData, b: &PolyhedronData) -> f64 {
    f64::from(distance(&ShapeRef::Polyhedron(a), &ShapeRef::Polyhedron(b))) - slack(a, b)
}

pub(crate) fn overlap(a: &PolyhedronData, b: &PolyhedronData) -> bool {
    clearance(a, b) <= 0.0
}

/// Unit, from `b` towards `a`.
pub(crate) fn separating_axis(a: &PolyhedronData, b: &PolyhedronData) -> Option<Xyz> {
    let between_closest_points = || {
        let (a, b) = (ShapeRef::Polyhedron(a), ShapeRef::Polyhedron(b));
        Some(contact(&a, &b, f32::INFINITY)?.normal)
    };
    (clearance(a, b) > 0.0).then(|| face_or_edge_axis(a, b).or_else(between_closest_points))?
}

/// Works in the frame of `b`.
fn face_or_edge_axis(a: &PolyhedronData, b: &PolyhedronData) -> Option<Xyz> {
    let (pose_b, slack) = (b.pose(), slack(a, b));
    let pose_a = a.pose().relative_to(&pose_b);
    let (a, b) = (&*a.hull, &*b.hull);
    // Both centres lie in their solids, so an axis that separates them has the sign of this.
    let offset = pose_a.transform_point(a.center) - b.center;
    let try_axis = |axis: DVec3| {
        let axis = axis / axis.length().copysign(axis.dot(offset));
        let on_a = a.support.corner(pose_a.inverse_transform_vector(-axis));
        let gap = axis.dot(pose_a.transform_point(to_f64(on_a)) - to_f64(b.support.corner(axis)));
        (gap > slack).then_some(axis)
    };

    let normals_a = a
        .faces
        .area_normals(&a.vertices)
        .map(|normal| pose_a.transform_vector(normal));
    let by_face = b
        .faces
        .area_normals(&b.vertices)
        .chain(normals_a)
        .find_map(try_axis);
    let by_edges = || {
        if a.edge_count().saturating_mul(b.edge_count()) > MAX_EDGE_PAIRS {
            return None;
        }
        a.edges().find_map(|edge_a| {
            let direction_a = pose_a.transform_vector(edge_a.direction);
            let [a1, a2] = edge_a.inwards.map(|inward| pose_a.transform_vector(inward));
            b.edges().find_map(|edge_b| {
                // Two edges form a face of the difference only if their solids lie on opposite
                // sides of the plane that both run along.
                let (axis, [b1, b2]) = (direction_a.cross(edge_b.direction), edge_b.inwards);
                let towards_a = axis * 1f64.copysign(axis.dot(offset));
                let is_face = [-a1, -a2, b1, b2]
                    .iter()
                    .all(|inward| inward.dot(towards_a) <= 0.0);
                if is_face { try_axis(axis) } else { None }
            })
        })
    };
    let axis = by_face.or_else(by_edges)?;
    Some(to_f32(pose_b.transform_vector(axis) + 0.0))
}
