//! Keeps `ignore_separating` from letting a thin shape through a mesh, or any flat shape.
//!
//! A shape about as thin as the tolerance is never deep in a triangle. It could slide past every
//! triangle at a seam, or sink from one side of a triangle to the other.

use glam::DVec3;

use super::still::distance;
use crate::kernel::operand::Operand;
use crate::kernel::pair::line_triangle;
use crate::kernel::request::SweepRequest;
use crate::kernel::support::SupportPoints;
use crate::math::{Span, axes_of, max, to_f32, to_f64};
use crate::primitives::ShapeRef;

/// A motion that crosses a plane at a greater sine than this was not meant to slide along it.
const STEEP: f64 = 1.0 / 64.0;

/// The unit normal of a shape that has an area, and reaches at most `half_width` to each side of its centroid.
fn flat_normal(shape: &ShapeRef<'_>, half_width: f64) -> Option<DVec3> {
    let thinnest = |axes: [DVec3; 3], half: DVec3| {
        let has_area = half.cmpgt(DVec3::splat(half_width)).bitmask().count_ones() == 2;
        has_area.then(|| axes[half.min_position()])
    };
    Some(match shape {
        ShapeRef::Triangle(triangle) => triangle.area_normal().normalize(),
        ShapeRef::Plane(plane) => plane.exact().0,
        ShapeRef::Aabb(aabb) => thinnest(DVec3::AXES, 0.5 * (to_f64(aabb.max) - to_f64(aabb.min)))?,
        ShapeRef::Obb(obb) => thinnest(axes_of(&obb.rotation), to_f64(obb.half_extents))?,
        ShapeRef::Cylinder(solid) | ShapeRef::Cone(solid) => {
            let (half_height, radius) = solid.dimensions();
            thinnest([solid.axis; 3], DVec3::new(half_height, radius, radius))?
        }
        ShapeRef::Polyhedron(polyhedron) if polyhedron.hull.faces.len() == 2 => {
            let hull = &polyhedron.hull;
            let normal = hull.faces.area_normals(&hull.vertices).next()?;
            (polyhedron.normal_matrix()? * normal).normalize()
        }
        ShapeRef::Polyhedron(_)
        | ShapeRef::Sphere(_)
        | ShapeRef::Capsule(_)
        | ShapeRef::HalfSpace(_) => return None,
    })
}

/// Whether `b` is flat, and `a`'s middle crosses it or its tip pierces it. `is_sinking` says that
/// the motion closes by more than its rounding.
#[inline(never)]
pub(super) fn passes_through(
    a: ShapeRef<'_>,
    b: ShapeRef<'_>,
    request: SweepRequest,
    tolerance: f64,
    is_sinking: bool,
) -> bool {
    let Some(normal) = flat_normal(&b, 1.5 * tolerance) else {
        return false;
    };
    // Not rounded to `f32`, which could take the middle out of the shape.
    let middle = a.centroid();
    let corners = match b {
        ShapeRef::Triangle(triangle) => {
            Some(triangle.vertices().map(|corner| to_f64(corner) - middle))
        }
        _ => None,
    };
    let to_plane = corners.map_or_else(|| b.centroid() - middle, |[corner, ..]| corner);
    let up = normal * 1f64.copysign(-normal.dot(to_plane));
    let (height, motion, max_t) = (
        -up.dot(to_plane),
        request.relative_motion(),
        f64::from(request.options.max_t),
    );

    // A radius that `f32` can resolve holds a shape on its own side. One with less may slide on either.
    let is_steep = -up.dot(motion) > STEEP * motion.length();
    let has_side =
        is_sinking && (is_steep || a.radius() + request.options.growth() > tolerance / 8.0);
    let overshoot = -request.swept(Span::point(height), up).gap();
    let crosses = overshoot > tolerance || (has_side && overshoot >= 0.0 && up.dot(motion) < 0.0);
    let Some(corners) = corners else {
        // What rests on it to within rounding may leave to either side, but not by creeping.
        let is_creeping = overshoot <= 4.0 * tolerance;
        let crossing = ShapeRef::point(to_f32(middle + motion * (height / -up.dot(motion))));
        return crosses
            && height > if is_creeping { 0.0 } else { tolerance / 8.0 }
            && f64::from(distance(&crossing, &b)) <= tolerance / 4.0;
    };
    if crosses && line_triangle(motion, corners, Span::new(0.0, max_t)).is_some() {
        return true;
    }

    let is_pointed = !matches!(
        a,
        ShapeRef::Sphere(_) | ShapeRef::Aabb(_) | ShapeRef::Obb(_)
    );
    let (travel, tip): (DVec3, DVec3) = (
        motion * max_t,
        SupportPoints::new(&Operand::new(&a), up).low - middle,
    );
    let (start_depth, drop) = (-(height + up.dot(tip)), -up.dot(travel));
    is_pointed
        && height - drop > tolerance
        && start_depth + drop > max(start_depth, 1.5 * tolerance)
        && line_triangle(
            tip,
            corners.map(|corner| corner - travel),
            Span::new(0.0, 1.0),
        )
        .is_some()
}
