//! Where rays, segments, lines, planes and triangles meet shapes.
//!
//! With NaN or infinity in a shape, every `Option` is `None`.

use crate::kernel;
use crate::kernel::classic::{planes, ray_triangle, triangles};
use crate::math::{Vector, Xyz, to_vec3a};
use crate::primitives::{Aabb, Line, Plane, Ray, Segment, Shape, Sphere, Triangle};
use crate::results::{Interval, PlaneIntersection, RayHit, TriangleHit, TriangleIntersection};

/// Where a ray first meets `shape`, at a `t` of at most `max_t`, which may be infinite.
///
/// A ray that starts in or on the shape hits at `t = 0`. One that lies in a face hits at the
/// first shared point. A zero direction tests the origin.
///
/// ```
/// # use sweepcast::{Ray, Sphere, ray_cast};
/// let ray = Ray::new([0.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
/// let hit = ray_cast(&ray, &Sphere::new([9.0, 0.0, 0.0], 1.0), f32::INFINITY).unwrap();
/// assert_eq!((hit.t, hit.point), (4.0, [8.0, 0.0, 0.0]));
/// ```
#[doc(
    alias = "cast_ray",
    alias = "raycast",
    alias = "trace",
    alias = "hitscan"
)]
#[inline(always)]
#[must_use]
pub fn ray_cast<S: Shape>(
    ray: &Ray<S::Vector>,
    shape: &S,
    max_t: f32,
) -> Option<RayHit<S::Vector>> {
    kernel::ray_cast(&ray.convert(), &shape.shape_ref(), max_t).map(RayHit::convert)
}

/// The stretch of a ray that is inside `shape`. `enter` is 0 if it starts inside, and `exit` is
/// infinite if it never leaves.
#[inline(always)]
#[must_use]
pub fn ray_interval<S: Shape>(ray: &Ray<S::Vector>, shape: &S) -> Option<Interval> {
    kernel::ray_interval(&ray.convert(), &shape.shape_ref())
}

/// Where a segment, followed from `a` to `b`, first meets `shape`, with `t` in [0, 1].
///
/// One that starts in or on the shape hits at `t = 0`, even with no length.
#[doc(alias = "linecast", alias = "line_trace")]
#[inline(always)]
#[must_use]
pub fn segment_cast<S: Shape>(
    segment: &Segment<S::Vector>,
    shape: &S,
) -> Option<RayHit<S::Vector>> {
    kernel::ray_cast(&ray_along(segment), &shape.shape_ref(), 1.0).map(RayHit::convert)
}

#[inline(always)]
fn ray_along<V: Vector>(segment: &Segment<V>) -> Ray<Xyz> {
    Ray {
        origin: segment.a.into(),
        direction: (to_vec3a(segment.b) - to_vec3a(segment.a)).into(),
    }
}

/// Where a ray first meets a plane, from either side. A ray in the plane hits at `t = 0`.
#[inline(always)]
#[must_use]
pub fn ray_plane_intersect<V: Vector>(ray: &Ray<V>, plane: &Plane<V>) -> Option<RayHit<V>> {
    ray_cast(ray, plane, f32::INFINITY)
}

/// Where a ray first meets a sphere; `t = 0` from inside.
#[inline(always)]
#[must_use]
pub fn ray_sphere_intersect<V: Vector>(ray: &Ray<V>, sphere: &Sphere<V>) -> Option<RayHit<V>> {
    ray_cast(ray, sphere, f32::INFINITY)
}

/// Where a ray first meets a box; `t = 0` from inside. A ray that runs along a face hits.
#[doc(alias = "slab_test")]
#[inline(always)]
#[must_use]
pub fn ray_aabb_intersect<V: Vector>(ray: &Ray<V>, aabb: &Aabb<V>) -> Option<RayHit<V>> {
    ray_cast(ray, aabb, f32::INFINITY)
}

/// Where a segment first meets a plane. A segment in the plane hits at `t = 0`.
#[inline(always)]
#[must_use]
pub fn segment_plane_intersect<V: Vector>(
    segment: &Segment<V>,
    plane: &Plane<V>,
) -> Option<RayHit<V>> {
    segment_cast(segment, plane)
}

/// Where a segment first meets a sphere; `t = 0` from inside.
#[inline(always)]
#[must_use]
pub fn segment_sphere_intersect<V: Vector>(
    segment: &Segment<V>,
    sphere: &Sphere<V>,
) -> Option<RayHit<V>> {
    segment_cast(segment, sphere)
}

/// Where a segment first meets a box; `t = 0` from inside.
#[inline(always)]
#[must_use]
pub fn segment_aabb_intersect<V: Vector>(
    segment: &Segment<V>,
    aabb: &Aabb<V>,
) -> Option<RayHit<V>> {
    segment_cast(segment, aabb)
}

/// Where a ray first meets a triangle, from either side.
///
/// No ray passes between triangles that share an edge or a corner. A ray in the triangle's plane
/// hits at the first shared point.
#[inline(always)]
#[must_use]
pub fn ray_triangle_intersect<V: Vector>(
    ray: &Ray<V>,
    triangle: &Triangle<V>,
) -> Option<TriangleHit<V>> {
    ray_triangle::ray(&ray.convert(), &triangle.convert(), f32::INFINITY).map(TriangleHit::convert)
}

/// Like [`ray_triangle_intersect`], with `t` in [0, 1].
#[inline(always)]
#[must_use]
pub fn segment_triangle_intersect<V: Vector>(
    segment: &Segment<V>,
    triangle: &Triangle<V>,
) -> Option<TriangleHit<V>> {
    ray_triangle::ray(&ray_along(segment), &triangle.convert(), 1.0).map(TriangleHit::convert)
}

/// Like [`ray_triangle_intersect`], but `t` may be negative. A line in the triangle's plane hits
/// at the shared point with the least `t`.
#[inline(always)]
#[must_use]
pub fn line_triangle_intersect<V: Vector>(
    line: &Line<V>,
    triangle: &Triangle<V>,
) -> Option<TriangleHit<V>> {
    ray_triangle::line(&line.ray().convert(), &triangle.convert()).map(TriangleHit::convert)
}

/// How two planes meet. They count as parallel when the cross of their normals is at most 8ε
/// long, or when one is not finite. Parallel planes coincide when their distances differ by at most
/// 4ε of the larger.
#[inline(always)]
#[must_use]
pub fn plane_plane_intersect<V: Vector>(a: &Plane<V>, b: &Plane<V>) -> PlaneIntersection<V> {
    match planes::two(&a.convert(), &b.convert()) {
        PlaneIntersection::Line(line) => PlaneIntersection::Line(Line::along(line.ray().convert())),
        PlaneIntersection::Parallel => PlaneIntersection::Parallel,
        PlaneIntersection::Coincident => PlaneIntersection::Coincident,
    }
}

/// The one point on three planes, or `None` if they share none or a whole line: that is, if
/// their normals are within 8ε of lying in one plane.
#[inline(always)]
#[must_use]
pub fn three_planes_intersect<V: Vector>(a: &Plane<V>, b: &Plane<V>, c: &Plane<V>) -> Option<V> {
    planes::three(&a.convert(), &b.convert(), &c.convert()).map(V::from)
}

/// What two triangles share: a point, a segment, or a polygon if they are coplanar to within
/// rounding. A triangle with no area acts as a segment or a point.
#[inline(always)]
#[must_use]
pub fn triangle_triangle_intersect<V: Vector>(
    a: &Triangle<V>,
    b: &Triangle<V>,
) -> Option<TriangleIntersection<V>> {
    triangles::intersection(&a.convert(), &b.convert()).map(triangles::Region::convert)
}
