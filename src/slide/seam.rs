//! Seams: the edges between members that lie flush.
//!
//! Flush members differ by their rounding δ, so a shape of radius r meets the edge of one with a
//! normal that is off by √(2δ/r). Pushed hard at such a wall, it would lose much of its speed.

use glam::DVec3;

use super::settings::ROUNDING;
use super::surface::CastHit;
use crate::kernel::project;
use crate::math::axes_of;
use crate::primitives::{ShapeBuf, ShapeRef};

/// The least cosine between a face's normal and that of a hit on its seam.
const SEAM_COSINE: f64 = 0.6;

/// A contact's normal that is this near to a face's differs from it only by rounding.
const FLUSH: f64 = 1.0 / 256.0;

/// The normal of a contact with `shape`. On a seam it is the face's, so that a floor stays level.
#[inline]
pub(super) fn contact_normal(shape: &ShapeBuf, normal: DVec3) -> DVec3 {
    let face = face_normal(shape, normal);
    if face.abs_diff_eq(normal, FLUSH) {
        face
    } else {
        normal
    }
}

/// Whether a hit is on the edge of a face, while `shape` at `offset` is `least_gap` or more in
/// front of that face's plane. Sliding along the face then clears the edge too.
pub(super) fn is_on_seam(
    hit: &CastHit,
    shape: &ShapeRef<'_>,
    offset: DVec3,
    least_gap: f64,
) -> bool {
    let (surface, normal) = (hit.surface, hit.face_normal);
    normal.dot(surface.normal) > SEAM_COSINE
        && !normal.abs_diff_eq(surface.normal, ROUNDING)
        && project(shape, normal).low + normal.dot(offset - surface.point) >= least_gap
}

/// The normal of the flat face that is nearest to `normal`, or `normal` if there is no such face.
pub(super) fn face_normal(shape: &ShapeBuf, normal: DVec3) -> DVec3 {
    let either_way = |axis: DVec3| axis * axis.dot(normal).signum();
    match shape {
        ShapeBuf::Triangle(triangle) => either_way(triangle.area_normal().normalize_or(normal)),
        ShapeBuf::Aabb(_) => nearest(&DVec3::AXES.map(either_way), normal),
        ShapeBuf::Obb(obb) => nearest(&axes_of(&obb.rotation).map(either_way), normal),
        ShapeBuf::Cylinder(solid) => either_way(solid.axis),
        ShapeBuf::Cone(solid) => -solid.axis,
        ShapeBuf::Polyhedron(polyhedron) => polyhedron.normal_matrix().map_or(normal, |to_world| {
            let local = polyhedron.linear.transpose_mul_vec3(normal);
            (to_world * nearest(&polyhedron.hull.normals, local)).normalize_or(normal)
        }),
        ShapeBuf::Sphere(_)
        | ShapeBuf::Capsule(_)
        | ShapeBuf::Plane(_)
        | ShapeBuf::HalfSpace(_) => normal,
    }
}

#[inline]
fn nearest(normals: &[DVec3], normal: DVec3) -> DVec3 {
    let nearer = |a: DVec3, b: DVec3| if a.dot(normal) < b.dot(normal) { b } else { a };
    normals.iter().copied().reduce(nearer).unwrap_or(normal)
}
