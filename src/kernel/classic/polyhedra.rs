//! The separating axis test for convex polyhedra.

use glam::DVec3;

use crate::kernel::tolerance::NEAR;
use crate::math::{EPSILON, Span, Xyz, inverse_power_of_two, l1_norm, max, to_f32, to_f64};
use crate::primitives::PolyhedronData;

/// How far an axis may lean over an edge's faces and still be tried. It is generous, since a
/// needless try costs only time.
const LEAN: f64 = inverse_power_of_two(8);

pub(crate) enum Separation {
    /// Unit, from `b` towards `a`.
    Axis(Xyz),
    Overlapping,
    NotFinite,
}

/// Works in the frame of `b`.
pub(crate) fn separate(a: &PolyhedronData, b: &PolyhedronData) -> Separation {
    let pose_b = b.pose();
    let pose_a = a.pose().relative_to(&pose_b);
    let shift = pose_a.translation;
    if !pose_a.is_finite() {
        return Separation::NotFinite;
    }
    // Poses are rounded each time they are combined, so exact touches need more than `f64` noise.
    let slack = max(
        EPSILON * max(a.hull.magnitude, b.hull.magnitude),
        NEAR * l1_norm(shift),
    );
    let try_axis = |axis: DVec3| {
        let slab = project(&b.hull.vertices, axis).minus(project(
            &a.hull.vertices,
            pose_a.inverse_transform_vector(axis),
        ));
        let (offset, norm) = (shift.dot(axis), axis.length());
        let slab = Span::new(slab.low - offset, slab.high - offset);
        (slab.gap() > slack * norm).then(|| axis / norm.copysign(-slab.high))
    };

    let normals_a = a
        .hull
        .normals
        .iter()
        .map(|&normal| pose_a.transform_vector(normal));
    let by_face = b
        .hull
        .normals
        .iter()
        .copied()
        .chain(normals_a)
        .find_map(try_axis);
    let by_edges = || {
        a.hull.edges.iter().find_map(|edge_a| {
            let direction_a = pose_a.transform_vector(edge_a.direction);
            let [a1, a2] = edge_a.inwards.map(|inward| pose_a.transform_vector(inward));
            b.hull.edges.iter().find_map(|edge_b| {
                // Two edges form a face of the difference only if their solids lie on opposite
                // sides of the plane that both run along.
                let axis = direction_a.cross(edge_b.direction);
                let [b1, b2] = edge_b.inwards;
                let leans = [-a1, -a2, b1, b2].map(|inward| inward.dot(axis));
                let limit = LEAN * l1_norm(axis);
                let is_face = leans.iter().all(|&lean| lean < limit)
                    || leans.iter().all(|&lean| lean > -limit);
                if is_face { try_axis(axis) } else { None }
            })
        })
    };
    // Two flat solids in one plane have no other axis that lies in it.
    let by_rims = || {
        rim_axes(b)
            .chain(rim_axes(a).map(|axis| pose_a.transform_vector(axis)))
            .find_map(try_axis)
    };
    match by_face.or_else(by_edges).or_else(by_rims) {
        Some(axis) => Separation::Axis(to_f32(pose_b.transform_vector(axis) + 0.0)),
        None => Separation::Overlapping,
    }
}

/// The way into the solid from each edge whose faces are folded flat on each other.
fn rim_axes(solid: &PolyhedronData) -> impl Iterator<Item = DVec3> {
    let folds = solid.hull.edges.iter().map(|edge| edge.inwards);
    folds.filter_map(|[first, second]| (first.dot(second) > 1.0 - LEAN).then_some(first))
}

fn project(vertices: &[Xyz], axis: DVec3) -> Span {
    let nothing = Span::new(f64::INFINITY, f64::NEG_INFINITY);
    vertices.iter().fold(nothing, |span, &vertex| {
        span.including(to_f64(vertex).dot(axis))
    })
}
