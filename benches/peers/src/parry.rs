//! Our shapes as parry's.

use std::borrow::Borrow;
use std::sync::LazyLock;

use glam::{Mat3, Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::{ShapeCastHit, ShapeCastOptions};
use parry3d::shape::{self, ConvexPolyhedron, SupportMap};
use sweepcast::{Aabb, Capsule, Cone, Cylinder, Obb, Ray, Segment, Sphere, Triangle};

use crate::workloads::pairs::SweptPair;
use crate::workloads::random::{RandomShape, Sample};
use crate::workloads::rocks::{POOLS, Rock};

/// A shape around its own origin, and a pose: how parry's users hold one. Its iterations start
/// from the line between two origins, so shapes left in world space would slow it.
pub struct Posed<S> {
    pub pose: Pose,
    pub shape: S,
}

impl<S> Posed<S> {
    fn at(center: Vec3, shape: S) -> Self {
        let pose = Pose::from_translation(center);
        Self { pose, shape }
    }
}

pub trait ToParry: RandomShape {
    type Parry: shape::Shape + SupportMap;

    fn posed(&self) -> Posed<Self::Parry>;
}

impl ToParry for Segment<Vec3> {
    type Parry = shape::Segment;

    fn posed(&self) -> Posed<Self::Parry> {
        let center = self.a.midpoint(self.b);
        Posed::at(center, segment(&self.translated(-center)))
    }
}

impl ToParry for Sphere<Vec3> {
    type Parry = shape::Ball;

    fn posed(&self) -> Posed<Self::Parry> {
        Posed::at(self.center, shape::Ball::new(self.radius))
    }
}

impl ToParry for Capsule<Vec3> {
    type Parry = shape::Capsule;

    fn posed(&self) -> Posed<Self::Parry> {
        let center = self.a.midpoint(self.b);
        Posed::at(center, capsule(&self.translated(-center)))
    }
}

impl ToParry for Aabb<Vec3> {
    type Parry = shape::Cuboid;

    fn posed(&self) -> Posed<Self::Parry> {
        let bounds = aabb(self);
        Posed::at(bounds.center(), shape::Cuboid::new(bounds.half_extents()))
    }
}

impl ToParry for Obb<Vec3> {
    type Parry = shape::Cuboid;

    fn posed(&self) -> Posed<Self::Parry> {
        let [x, y, z] = self.axes();
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, z));
        Posed {
            pose: Pose::from_parts(self.center(), rotation),
            shape: shape::Cuboid::new(self.half_extents()),
        }
    }
}

impl ToParry for Triangle<Vec3> {
    type Parry = shape::Triangle;

    fn posed(&self) -> Posed<Self::Parry> {
        let center = (self.a + self.b + self.c) / 3.0;
        Posed::at(center, triangle(&self.translated(-center)))
    }
}

/// parry's cylinders and cones lie along Y.
fn along(center: Vec3, axis: Vec3) -> Pose {
    let side = axis.any_orthonormal_vector();
    Pose::from_parts(
        center,
        Quat::from_mat3(&Mat3::from_cols(side, axis, side.cross(axis))),
    )
}

impl ToParry for Cylinder<Vec3> {
    type Parry = shape::Cylinder;

    fn posed(&self) -> Posed<Self::Parry> {
        Posed {
            pose: along(self.center(), self.axis()),
            shape: shape::Cylinder::new(self.half_height(), self.radius()),
        }
    }
}

impl ToParry for Cone<Vec3> {
    type Parry = shape::Cone;

    fn posed(&self) -> Posed<Self::Parry> {
        Posed {
            pose: along(self.center(), self.axis()),
            shape: shape::Cone::new(self.half_height(), self.radius()),
        }
    }
}

/// A sample as parry's users hold it: by value, or as a reference to a shared hull.
pub trait Peer: Sample {
    type Parry: SupportMap;
    type Held: Borrow<Self::Parry>;

    fn held(&self) -> Posed<Self::Held>;
}

impl<S: ToParry> Peer for S {
    type Parry = S::Parry;
    type Held = S::Parry;

    fn held(&self) -> Posed<Self::Held> {
        self.posed()
    }
}

impl<const POOL: usize> Peer for Rock<POOL> {
    type Parry = ConvexPolyhedron;
    type Held = &'static ConvexPolyhedron;

    fn held(&self) -> Posed<Self::Held> {
        static PEERS: LazyLock<[Vec<ConvexPolyhedron>; 2]> = LazyLock::new(|| {
            let convert = |hull: &sweepcast::ConvexPolyhedron<Vec3>| {
                let vertices: Vec<Vec3> = hull.vertices().collect();
                ConvexPolyhedron::from_convex_hull(&vertices).expect("it has a volume")
            };
            POOLS
                .each_ref()
                .map(|pool| pool.iter().map(convert).collect())
        });
        Posed {
            pose: Pose::from_parts(self.center, self.rotation),
            shape: &PEERS[POOL][self.model],
        }
    }
}

pub fn posed_pair<A: ToParry, B: ToParry>((a, b): &(A, B)) -> (Posed<A::Parry>, Posed<B::Parry>) {
    (a.posed(), b.posed())
}

pub fn posed_sweep<A: ToParry, B: ToParry>(
    pair: &SweptPair<A, B>,
) -> SweptPair<Posed<A::Parry>, Posed<B::Parry>> {
    pair.map(A::posed, B::posed)
}

// World-space forms, for the functions of parry that need no pose.

pub fn ray(ray: &Ray<Vec3>) -> parry3d::query::Ray {
    parry3d::query::Ray::new(ray.origin, ray.direction)
}

pub fn segment(segment: &Segment<Vec3>) -> shape::Segment {
    shape::Segment::new(segment.a, segment.b)
}

pub fn capsule(capsule: &Capsule<Vec3>) -> shape::Capsule {
    shape::Capsule::new(capsule.a, capsule.b, capsule.radius)
}

pub fn triangle(triangle: &Triangle<Vec3>) -> shape::Triangle {
    shape::Triangle::new(triangle.a, triangle.b, triangle.c)
}

pub fn aabb(aabb: &Aabb<Vec3>) -> parry3d::bounding_volume::Aabb {
    parry3d::bounding_volume::Aabb::new(aabb.min, aabb.max)
}

/// A cast that ends at `max_t`, with parry's defaults otherwise.
#[inline]
pub fn until(max_t: f32) -> ShapeCastOptions {
    ShapeCastOptions::with_max_time_of_impact(max_t)
}

#[inline]
pub fn time_and_normal(hit: ShapeCastHit) -> (f32, Vec3) {
    (hit.time_of_impact, hit.normal2)
}

/// parry's fastest sweep of two spheres. Neither is turned, so no pose needs inverting.
#[inline]
pub fn sweep_balls(
    (a, motion_a): (&Sphere<Vec3>, Vec3),
    (b, motion_b): (&Sphere<Vec3>, Vec3),
    max_t: f32,
) -> Option<(f32, Vec3)> {
    parry3d::query::details::cast_shapes_ball_ball(
        &Pose::from_translation(b.center - a.center),
        motion_b - motion_a,
        &shape::Ball::new(a.radius),
        &shape::Ball::new(b.radius),
        until(max_t),
    )
    .map(time_and_normal)
}
