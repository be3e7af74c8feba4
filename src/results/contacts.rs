//! How shapes at rest lie to each other.

use super::declare::{impl_convert, result};
use crate::math::{Vector, Xyz, convert};

result! {
    /// The shortest push that frees `a` from `b`: `normal * depth`.
    #[doc(alias = "Penetration")]
    Contact<V> {
        /// The point of `a` that the push brings to `point_b`.
        point_a: V,
        /// The point on the surface of `b` where they then touch.
        point_b: V,
        /// The unit direction of the push, from `b` towards `a`.
        normal: V,
        /// The length of the push; negative for a near miss.
        depth: f32,
    }
}
impl_convert!(Contact, vectors: point_a, point_b, normal; others: depth);

result! {
    /// The nearest points of two shapes; one shared point if they overlap.
    ClosestPoints<V> {
        /// The point of `a`.
        point_a: V,
        /// The point of `b`.
        point_b: V,
        /// The distance between them.
        distance: f32,
    }
}
impl_convert!(ClosestPoints, vectors: point_a, point_b; others: distance);

result! {
    /// The point of a shape's surface that is nearest to a given point.
    #[doc(alias = "PointProjection")]
    SurfacePoint<V> {
        /// The point on the surface.
        point: V,
        /// A unit normal there, which points out of the shape.
        normal: V,
        /// How far the given point is along that normal; negative inside.
        signed_distance: f32,
    }
}

result! {
    /// The nearest points of two lines or segments, with their parameters.
    ClosestParameters<V> {
        /// The parameter of `point_a` along `a`.
        s: f32,
        /// The parameter of `point_b` along `b`.
        t: f32,
        /// The point of `a`.
        point_a: V,
        /// The point of `b`.
        point_b: V,
        /// The distance between them.
        distance: f32,
    }
}
impl_convert!(ClosestParameters, vectors: point_a, point_b; others: s, t, distance);

/// Where a shape lies relative to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Wholly on the side that the normal points to.
    Front,
    /// Wholly behind.
    Back,
    /// Touching or crossing.
    Straddling,
}
