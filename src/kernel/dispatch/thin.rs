//! Keeps `ignore_separating` from letting a thin shape through a mesh.
//!
//! A shape about as thin as the tolerance is never deep in a triangle. It could slide past every
//! triangle at a seam, or sink from one side of a triangle to the other.

use glam::DVec3;

use crate::kernel::operand::Operand;
use crate::kernel::pair::line_triangle;
use crate::kernel::request::SweepRequest;
use crate::kernel::support::SupportPoints;
use crate::math::{Span, Xyz, max, to_f64};
use crate::primitives::{ShapeRef, Triangle};

/// Whether `a`'s middle crosses the triangle, or its tip pierces it. `is_sinking` says that the
/// motion closes by more than its rounding.
#[inline(never)]
pub(super) fn passes_through(
    a: ShapeRef<'_>,
    triangle: Triangle<Xyz>,
    request: SweepRequest,
    tolerance: f64,
    is_sinking: bool,
) -> bool {
    // Not rounded to `f32`, which could take the middle out of the shape.
    let middle = a.centroid();
    let corners = triangle.vertices().map(|corner| to_f64(corner) - middle);
    let normal = triangle.area_normal().normalize();
    let up = normal * 1f64.copysign(-normal.dot(corners[0]));
    let (height, motion, max_t) = (
        -up.dot(corners[0]),
        request.relative_motion(),
        f64::from(request.options.max_t),
    );

    // A radius that `f32` can resolve holds a shape on its own side. One with less may lie on either.
    let has_side = is_sinking && a.radius() + request.options.growth() > tolerance / 8.0;
    let overshoot = -request.swept(Span::point(height), up).gap();
    let crosses = overshoot > tolerance || (has_side && overshoot >= 0.0 && up.dot(motion) < 0.0);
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
