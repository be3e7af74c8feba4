//! Whether a voxel's contact has a real normal: one that points through no filled neighbour.

use glam::DVec3;

use super::touch::{ITERATION_ANGLE, LEAST_ANGLE, Normal, Request, rounding, top};
use crate::math::{Xyz, axes_of, max, to_f64};
use crate::primitives::ShapeRef;
use crate::results::Contact;

pub(super) fn classify(
    request: &Request<'_>,
    index: usize,
    voxel: &ShapeRef<'_>,
    contact: &Contact<Xyz>,
) -> Normal {
    let axes = match voxel {
        ShapeRef::Obb(obb) => axes_of(&obb.rotation),
        _ => DVec3::AXES,
    };
    let outwards = |(axis, is_along): (usize, bool)| {
        if is_along {
            axes[axis] + 0.0
        } else {
            0.0 - axes[axis]
        }
    };
    let is_covered = |&(axis, is_along): &(usize, bool)| {
        let neighbor = request.surface.neighbor(index, axis, is_along);
        neighbor.is_some_and(request.is_shown)
    };
    let normal = to_f64(contact.normal);
    // An edge's normal may lean along the edge by an iteration's error. A face's can be had exactly.
    let is_of_face = axes
        .iter()
        .any(|axis| axis.dot(normal).abs() > 1.0 - ITERATION_ANGLE * ITERATION_ANGLE);
    let is_behind_normal = |&face: &(usize, bool)| {
        let (cosine, outwards) = (normal.dot(outwards(face)), outwards(face));
        let inset = || top(voxel, outwards) - outwards.dot(to_f64(contact.point_b));
        cosine > ITERATION_ANGLE
            || (cosine > LEAST_ANGLE && (is_of_face || inset() <= 128.0 * rounding(voxel)))
    };
    let faces = (0..3).flat_map(|axis| [(axis, true), (axis, false)]);
    if !faces
        .clone()
        .filter(is_behind_normal)
        .any(|face| is_covered(&face))
    {
        // A solid has no back, so its faces need no more care than its edges.
        return Normal::Edge;
    }
    let open = faces.filter(|face| !is_covered(face)).map(outwards);
    // Without its parts through filled neighbours, the normal may be that of a real edge.
    let through_open = open.clone().map(|face| face * max(normal.dot(face), 0.0));
    let of_edge = through_open.sum::<DVec3>().try_normalize();
    let of_edge = of_edge.filter(|&edge| {
        open.clone()
            .all(|face| request.needs_edge_normal(edge, face))
    });
    let with_overlap = open
        .chain(of_edge)
        .map(|normal| (request.overlap_along(voxel, normal), normal));
    Normal::Ghost(
        with_overlap
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, normal)| normal),
    )
}
