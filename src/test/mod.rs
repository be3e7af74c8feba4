//! Yes-or-no tests. Touching counts as overlapping.
//!
//! With NaN or infinity in the input, every `bool` is false and every `Option` is `None`.

use crate::kernel;
use crate::kernel::classic::polyhedra;
use crate::math::Vector;
use crate::primitives::{
    Aabb, Convex, ConvexPolyhedron, HalfSpace, Obb, Plane, Sealed, Shape, ShapeRef, Sphere,
    Triangle,
};
use crate::results::Side;

/// Whether two shapes touch or overlap.
///
/// ```
/// # use sweepcast::{Aabb, Sphere, overlap};
/// let trigger = Aabb::new([0.0; 3], [2.0; 3]);
/// assert!(overlap(&Sphere::new([3.0, 1.0, 1.0], 1.0), &trigger));
/// ```
#[doc(alias = "intersects", alias = "intersection_test")]
#[inline(always)]
#[must_use]
pub fn overlap<A: Convex, B: Shape<Vector = A::Vector>>(a: &A, b: &B) -> bool {
    kernel::overlap(&a.shape_ref(), &b.shape_ref())
}

/// Whether `point` is in or on `shape`. For a shape with no volume, it must lie on it.
#[inline(always)]
#[must_use]
pub fn contains_point<S: Shape>(shape: &S, point: S::Vector) -> bool {
    kernel::overlap(&ShapeRef::point(point.into()), &shape.shape_ref())
}

/// Which side of `plane` a shape is on. One that touches it, or is not finite, is `Straddling`.
#[doc(alias = "classify", alias = "frustum")]
#[inline(always)]
#[must_use]
pub fn plane_side<A: Convex>(a: &A, plane: &Plane<A::Vector>) -> Side {
    kernel::plane_side(&a.shape_ref(), &plane.shape_ref())
}

/// The unit axis, from `b` towards `a`, along which they are farthest apart; `None` when they
/// touch or overlap.
#[doc(alias = "SAT")]
#[inline(always)]
#[must_use]
pub fn separating_axis<A: Convex, B: Shape<Vector = A::Vector>>(a: &A, b: &B) -> Option<A::Vector> {
    if overlap(a, b) {
        return None;
    }
    Some(
        kernel::contact(&a.shape_ref(), &b.shape_ref(), f32::INFINITY)?
            .normal
            .into(),
    )
}

/// Gives [`overlap`] a name for each classic pair.
macro_rules! named_overlaps {
    ($($(#[$doc:meta])* $name:ident($a:ident, $b:ident);)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<V: Vector>(a: &$a<V>, b: &$b<V>) -> bool {
            overlap(a, b)
        }
    )*};
}

named_overlaps! {
    /// Whether two spheres touch or overlap.
    sphere_sphere_overlap(Sphere, Sphere);
    /// Whether a sphere touches a box or is inside it.
    sphere_aabb_overlap(Sphere, Aabb);
    /// Whether a sphere touches a triangle, which may have no area.
    sphere_triangle_overlap(Sphere, Triangle);
    /// Whether a sphere touches a plane. One wholly behind it does not: see [`plane_side`].
    sphere_plane_overlap(Sphere, Plane);
    /// Whether any of a sphere is on or behind the half-space's plane.
    sphere_half_space_overlap(Sphere, HalfSpace);
    /// Whether two boxes touch or overlap. The answer is exact.
    aabb_aabb_overlap(Aabb, Aabb);
    /// Whether a box touches or crosses a plane.
    aabb_plane_overlap(Aabb, Plane);
    /// Whether a box touches or holds a triangle, which may have no area.
    aabb_triangle_overlap(Aabb, Triangle);
    /// Whether two oriented boxes touch or overlap, with parallel edges too.
    obb_obb_overlap(Obb, Obb);
    /// Whether an oriented box touches or crosses a plane.
    obb_plane_overlap(Obb, Plane);
    /// Whether two triangles share a point. They may be coplanar, or have no area.
    triangle_triangle_overlap(Triangle, Triangle);
}

/// Whether two convex polyhedra touch or overlap.
///
/// Unlike [`overlap`], it counts a gap of up to ε times their own largest coordinate as a touch, so
/// that faces still touch after their poses are rounded.
#[inline(always)]
#[must_use]
pub fn polyhedron_polyhedron_overlap<V: Vector>(
    a: &ConvexPolyhedron<V>,
    b: &ConvexPolyhedron<V>,
) -> bool {
    polyhedra::overlap(a.data(), b.data())
}

/// A unit axis that separates two convex polyhedra, from `b` towards `a`; `None` when they touch
/// or overlap.
///
/// It is the first that works among the face normals, and then the edges' cross products. If
/// none does, as for flat shapes in one plane, or there are very many edges, it is the direction
/// between the closest points.
#[inline(always)]
#[must_use]
pub fn polyhedron_polyhedron_separating_axis<V: Vector>(
    a: &ConvexPolyhedron<V>,
    b: &ConvexPolyhedron<V>,
) -> Option<V> {
    polyhedra::separating_axis(a.data(), b.data()).map(V::from)
}
