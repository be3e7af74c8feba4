//! The classic tests that have a name of their own, beside the generic query that each must match.

use super::answer::Answer;
use super::case::Case;
use super::query::Query;
use super::spec::{Kind, Spec};
use glam::Vec3;
use sweepcast::*;

/// One of the library's shapes, made from the `Spec` of its kind.
pub trait FromSpec {
    fn from_spec(spec: Spec) -> Self;
}

macro_rules! convex_from_spec {
    ($($shape:ident),*) => {$(
        impl FromSpec for $shape<Vec3> {
            fn from_spec(spec: Spec) -> Self {
                match spec.convex() {
                    AnyConvex::$shape(shape) => shape,
                    _ => panic!("{spec:?} is of another kind"),
                }
            }
        }
    )*};
}

convex_from_spec!(Segment, Sphere, Capsule, Aabb, Obb, Triangle);

impl FromSpec for Plane<Vec3> {
    fn from_spec(spec: Spec) -> Self {
        spec.plane()
    }
}

impl FromSpec for HalfSpace<Vec3> {
    fn from_spec(spec: Spec) -> Self {
        Self::new(spec.plane())
    }
}

impl Spec {
    pub fn shape<S: FromSpec>(self) -> S {
        S::from_spec(self)
    }
}

pub struct Named {
    pub name: &'static str,
    pub query: Query,
    pub pair: (Kind, Kind),
    pub ask: fn(&Case) -> Answer,
}

macro_rules! named {
    ($($query:ident, |$case:ident| $answer:ident $arguments:tt: $($name:ident $a:ident $b:ident),*;)*) => {
        &[$($(Named {
            name: stringify!($name),
            query: Query::$query,
            pair: (Kind::$a, Kind::$b),
            ask: |$case| Answer::$answer($name $arguments),
        }),*),*]
    };
}

/// Rays among these have no `max_t`.
pub const NAMED: &[Named] = named! {
    ClosestPoint, |c| Point(c.a.position(), &c.b.shape()):
        point_plane_closest Point Plane,
        point_segment_closest Point Segment,
        point_aabb_closest Point Aabb,
        point_triangle_closest Point Triangle;
    Overlap, |c| Flag(&c.a.shape(), &c.b.shape()):
        sphere_sphere_overlap Sphere Sphere,
        sphere_aabb_overlap Sphere Aabb,
        sphere_triangle_overlap Sphere Triangle,
        sphere_plane_overlap Sphere Plane,
        sphere_half_space_overlap Sphere HalfSpace,
        aabb_aabb_overlap Aabb Aabb,
        aabb_plane_overlap Aabb Plane,
        aabb_triangle_overlap Aabb Triangle,
        obb_obb_overlap Obb Obb,
        obb_plane_overlap Obb Plane,
        triangle_triangle_overlap Triangle Triangle;
    RayCast, |c| Ray(&c.ray(), &c.b.shape()):
        ray_plane_intersect Point Plane,
        ray_sphere_intersect Point Sphere,
        ray_aabb_intersect Point Aabb;
    SegmentCast, |c| Ray(&c.segment(), &c.b.shape()):
        segment_plane_intersect Point Plane,
        segment_sphere_intersect Point Sphere,
        segment_aabb_intersect Point Aabb;
    Sweep, |c| Sweep(&c.a.shape(), c.motion_a, &c.b.shape(), c.motion_b):
        sphere_sphere_sweep Sphere Sphere,
        sphere_plane_sweep Sphere Plane,
        sphere_aabb_sweep Sphere Aabb,
        sphere_triangle_sweep Sphere Triangle,
        aabb_aabb_sweep Aabb Aabb,
        capsule_triangle_sweep Capsule Triangle;
    SweepInterval, |c| Interval(&c.a.shape(), c.motion_a, &c.b.shape(), c.motion_b):
        sphere_sphere_sweep_interval Sphere Sphere;
};
