//! Closest points and distances.
//!
//! With NaN or infinity in the input, the results mean nothing.

use crate::kernel::{self, classic::lines};
use crate::math::{Vector, to_vec3a};
use crate::primitives::{Aabb, Convex, Line, Plane, Segment, Shape, ShapeRef, Triangle};
use crate::results::{ClosestParameters, ClosestPoints, Contact, SurfacePoint};

/// The point of `shape` nearest to `point`; `point` itself when it is inside.
///
/// ```
/// # use sweepcast::{Sphere, closest_point};
/// let ball = Sphere::new([0.0, 0.0, 0.0], 2.0);
/// assert_eq!(closest_point([8.0, 0.0, 0.0], &ball), [2.0, 0.0, 0.0]);
/// ```
#[doc(alias = "project_point")]
#[inline(always)]
#[must_use]
pub fn closest_point<S: Shape>(point: S::Vector, shape: &S) -> S::Vector {
    kernel::closest_point(point.into(), &shape.shape_ref()).into()
}

/// The point of `shape`'s surface nearest to `point`, from outside or from inside.
///
/// Where several are equally near, as from a sphere's centre, it gives one of them. A shape with no
/// volume is all surface, and its normal faces `point`. With input that is not finite, every number
/// is NaN.
///
/// ```
/// # use sweepcast::{Cylinder, closest_surface_point};
/// let well = Cylinder::new([0.0, -5.0, 0.0], [0.0, 5.0, 0.0], 2.0);
/// let wall = closest_surface_point([1.5, 0.0, 0.0], &well);
/// assert_eq!((wall.point, wall.normal), ([2.0, 0.0, 0.0], [1.0, 0.0, 0.0]));
/// assert_eq!(wall.signed_distance, -0.5);
/// ```
#[doc(alias = "signed_distance", alias = "SDF")]
#[inline(always)]
#[must_use]
pub fn closest_surface_point<S: Shape>(point: S::Vector, shape: &S) -> SurfacePoint<S::Vector> {
    let nowhere = Contact::new([f32::NAN; 3], [f32::NAN; 3], [f32::NAN; 3], f32::NAN);
    let contact = kernel::contact(
        &ShapeRef::point(point.into()),
        &shape.shape_ref(),
        f32::INFINITY,
    )
    .unwrap_or(nowhere);
    SurfacePoint::new(
        contact.point_b.into(),
        contact.normal.into(),
        0.0 - contact.depth,
    )
}

/// The distance between two shapes; 0 when they overlap.
#[inline(always)]
#[must_use]
pub fn distance<A: Convex, B: Shape<Vector = A::Vector>>(a: &A, b: &B) -> f32 {
    kernel::distance(&a.shape_ref(), &b.shape_ref())
}

/// The nearest points of two shapes; one shared point when they overlap.
///
/// Where many pairs of points are equally near, as for parallel faces, it gives one of them.
#[doc(alias = "witness_points")]
#[inline(always)]
#[must_use]
pub fn closest_points<A: Convex, B: Shape<Vector = A::Vector>>(
    a: &A,
    b: &B,
) -> ClosestPoints<A::Vector> {
    kernel::closest_points(&a.shape_ref(), &b.shape_ref()).convert()
}

/// The projection of `point` on a plane, from either side.
#[inline(always)]
#[must_use]
pub fn point_plane_closest<V: Vector>(point: V, plane: &Plane<V>) -> V {
    closest_point(point, plane)
}

/// The point of a segment nearest to `point`; its start if it has no length.
#[inline(always)]
#[must_use]
pub fn point_segment_closest<V: Vector>(point: V, segment: &Segment<V>) -> V {
    closest_point(point, segment)
}

/// The point of a box nearest to `point`; `point` itself when it is inside.
#[inline(always)]
#[must_use]
pub fn point_aabb_closest<V: Vector>(point: V, aabb: &Aabb<V>) -> V {
    closest_point(point, aabb)
}

/// The point of a triangle nearest to `point`. A triangle with no area acts as its edges.
#[inline(always)]
#[must_use]
pub fn point_triangle_closest<V: Vector>(point: V, triangle: &Triangle<V>) -> V {
    closest_point(point, triangle)
}

/// The squared distance from `point` to a segment, which may have no length.
#[inline(always)]
#[must_use]
pub fn point_segment_distance_squared<V: Vector>(point: V, segment: &Segment<V>) -> f32 {
    lines::point_segment_distance_squared(point.into(), &segment.convert())
}

/// The squared distance from `point` to a box; 0 when it is inside.
#[inline(always)]
#[must_use]
pub fn point_aabb_distance_squared<V: Vector>(point: V, aabb: &Aabb<V>) -> f32 {
    to_vec3a(point).distance_squared(to_vec3a(closest_point(point, aabb)))
}

/// The nearest points of two lines. For parallel lines `s` is 0, and a line with no direction is
/// its origin.
#[inline(always)]
#[must_use]
pub fn line_line_closest<V: Vector>(a: &Line<V>, b: &Line<V>) -> ClosestParameters<V> {
    lines::line_line(&a.ray().convert(), &b.ray().convert()).convert()
}

/// The nearest points of two segments, with `s` and `t` in [0, 1]. For parallel segments it gives
/// one of the nearest pairs.
#[inline(always)]
#[must_use]
pub fn segment_segment_closest<V: Vector>(a: &Segment<V>, b: &Segment<V>) -> ClosestParameters<V> {
    lines::segment_segment(&a.convert(), &b.convert()).convert()
}
