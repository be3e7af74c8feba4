//! The results of rays and sweeps.

use super::declare::{impl_convert, result};
use crate::math::{Vector, Xyz, convert};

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
    /// The first contact of a [`rigid_sweep`](crate::rigid_sweep).
    RigidHit<V> {
        /// When the shapes come within the tolerance, from 0 to 1. They do not touch before.
        t: f32,
        /// The point of `b` that is nearest to `a`, in world space at time `t`.
        point: V,
        /// The unit normal of a plane that separates the shapes then, from `b` towards `a`.
        normal: V,
        /// How deep the shapes overlapped at the start; otherwise 0.
        depth: f32,
        /// Whether they touched or overlapped at the start. Then `t` is 0, and the point, normal
        /// and depth are those of [`contact`](fn@crate::contact).
        started_overlapping: bool,
        /// Whether the shapes are within the tolerance at `t`. If not, the search could go no
        /// further: `t` is still safe, but they may touch later, or never.
        converged: bool,
    }
}
impl_convert!(RigidHit, vectors: point, normal; others: t, depth, started_overlapping, converged);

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
