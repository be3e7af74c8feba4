//! What queries return.

use core::fmt;

use crate::math::{Vector, Xyz, convert};
use crate::primitives::{Line, Segment};

/// Declares a result: public fields, room for more, and a constructor that takes them in order.
macro_rules! result {
    (
        $(#[$meta:meta])*
        $name:ident $(<$vector:ident>)? { $($(#[$doc:meta])* $field:ident: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name $(<$vector>)? {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $(<$vector>)? $name $(<$vector>)? {
            /// Builds the result from its fields, in order.
            #[inline(always)]
            #[must_use]
            pub const fn new($($field: $type),*) -> Self {
                Self { $($field),* }
            }
        }
    };
}

/// Adds `convert`, from the kernels' arrays to the caller's vectors.
macro_rules! impl_convert {
    ($name:ident, vectors: $($vector:ident),*; others: $($other:ident),*) => {
        impl $name<Xyz> {
            #[inline(always)]
            pub(crate) fn convert<V: Vector>(self) -> $name<V> {
                $name { $($vector: convert(self.$vector),)* $($other: self.$other,)* }
            }
        }
    };
}

result! {
    /// The first contact of a sweep.
    #[doc(alias = "ShapeCastHit")]
    SweepHit<V> {
        /// When the shapes first touch, in units of their motions.
        t: f32,
        /// Where: on `b`, in world space at time `t`.
        point: V,
        /// The unit normal of a plane that separates the shapes there, from `b` towards `a`.
        normal: V,
        /// How deep the shapes overlapped at the start; otherwise 0.
        depth: f32,
        /// Whether they touched or overlapped at the start. Then `t` is 0, and the point, normal
        /// and depth are those of [`contact`](fn@crate::contact).
        started_overlapping: bool,
    }
}
impl_convert!(SweepHit, vectors: point, normal; others: t, depth, started_overlapping);

result! {
    /// Where a ray or a segment first meets a shape.
    RayHit<V> {
        /// How far along, in units of the ray's direction.
        t: f32,
        /// Where, on the shape.
        point: V,
        /// The shape's unit normal there, against the ray.
        normal: V,
        /// Whether the ray started in or on the shape. Then `t` is 0 and the normal is opposite
        /// the direction, or +Y if that is zero.
        started_inside: bool,
    }
}
impl_convert!(RayHit, vectors: point, normal; others: t, started_inside);

result! {
    /// Where a ray, a segment or a line first meets a triangle.
    TriangleHit<V> {
        /// How far along, in units of the direction.
        t: f32,
        /// Where, on the triangle.
        point: V,
        /// The unit normal there, against the direction. For a ray in the triangle's plane it is
        /// any that separates the two, and for one that starts on it, the direction reversed.
        normal: V,
        /// The weights of the corners `a`, `b` and `c` at `point`: none negative, with sum 1.
        /// A triangle with no area has several such sets, and this is one.
        barycentric: [f32; 3],
        /// Whether the triangle was met from its counter-clockwise side. False when it is met
        /// edge-on, or has no area.
        front_face: bool,
    }
}
impl_convert!(TriangleHit, vectors: point, normal; others: t, barycentric, front_face);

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

result! {
    /// The stretch of `t` for which two things touch.
    Interval {
        /// The first touch; 0 if they start touching.
        enter: f32,
        /// The last touch, however late; infinite if they never part.
        exit: f32,
    }
}

result! {
    /// The closest approach of two moving spheres.
    Approach {
        /// When their centres are closest; 0 if they are parting or keep their distance.
        t: f32,
        /// The distance between their surfaces then; 0 if they overlap.
        distance: f32,
    }
}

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

/// The outcome of [`path_sweep`](crate::path_sweep).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathSweep {
    /// The shape never touches.
    Clear,
    /// The shape is within the tolerance at this time, and touches nothing before it.
    Hit(f32),
    /// The search could go no further. The shape touches nothing before this time.
    Undecided(f32),
}

/// How two planes meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaneIntersection<V> {
    /// In this line, given by its point nearest the origin and a unit direction.
    Line(Line<V>),
    /// Nowhere.
    Parallel,
    /// Everywhere.
    Coincident,
}

/// What two triangles share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TriangleIntersection<V> {
    /// One point.
    Point(V),
    /// A segment.
    Segment(Segment<V>),
    /// An area, as coplanar triangles can.
    Polygon(Polygon<V>),
}

/// A flat convex polygon of three to six corners.
#[derive(Clone, Copy)]
pub struct Polygon<V> {
    pub(crate) corners: [V; 6],
    pub(crate) len: usize,
}

impl<V: Copy> Polygon<V> {
    /// The polygon with these corners, unchecked, or `None` unless they are three to six.
    #[must_use]
    pub fn new(vertices: &[V]) -> Option<Self> {
        let len = vertices.len();
        (3..=6).contains(&len).then(|| Self {
            corners: core::array::from_fn(|corner| vertices[corner.min(len - 1)]),
            len,
        })
    }
}

impl<V> Polygon<V> {
    /// The corners, in the winding of the first triangle.
    #[inline]
    #[must_use]
    pub fn vertices(&self) -> &[V] {
        &self.corners[..self.len]
    }
}

impl<V: PartialEq> PartialEq for Polygon<V> {
    fn eq(&self, other: &Self) -> bool {
        self.vertices() == other.vertices()
    }
}

impl<V: fmt::Debug> fmt::Debug for Polygon<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Polygon").field(&self.vertices()).finish()
    }
}
