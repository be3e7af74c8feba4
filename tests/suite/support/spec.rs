//! The numbers that a shape is built from. Both the library's shape and the oracle's come from these.

use super::body::{Body, wide};
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Segment,
    Sphere,
    Capsule,
    Aabb,
    Obb,
    Triangle,
    Plane,
    HalfSpace,
    /// The point of a point query, or the origin of a ray.
    Point,
}

impl Kind {
    pub const CONVEX: [Self; 6] = *Self::SHAPES.first_chunk().unwrap();
    pub const SHAPES: [Self; 8] = [
        Self::Segment,
        Self::Sphere,
        Self::Capsule,
        Self::Aabb,
        Self::Obb,
        Self::Triangle,
        Self::Plane,
        Self::HalfSpace,
    ];
}

/// The arguments of each shape's `new`, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spec {
    Segment(Vec3, Vec3),
    Sphere(Vec3, f32),
    Capsule(Vec3, Vec3, f32),
    Aabb(Vec3, Vec3),
    Obb(Vec3, Vec3, [f32; 4]),
    Triangle(Vec3, Vec3, Vec3),
    Plane(Vec3, f32),
    HalfSpace(Vec3, f32),
    Point(Vec3),
}

impl Spec {
    pub fn body(&self) -> Body {
        match *self {
            Self::Segment(a, b) => Body::capsule(a, b, 0.0),
            Self::Sphere(center, radius) => Body::sphere(center, radius),
            Self::Capsule(a, b, radius) => Body::capsule(a, b, radius),
            Self::Aabb(min, max) => Body::aabb(min, max),
            Self::Obb(center, half, rotation) => Body::obb(center, half, rotation),
            Self::Triangle(a, b, c) => Body::triangle(a, b, c),
            Self::Plane(normal, distance) => Body::flat(normal, distance, false),
            Self::HalfSpace(normal, distance) => Body::flat(normal, distance, true),
            Self::Point(point) => Body::point(point),
        }
    }

    /// Scaled about the origin, then moved, then rounded to f32.
    pub fn mapped(&self, scale: f64, offset: DVec3) -> Self {
        let at = |point: Vec3| (wide(point) * scale + offset).as_vec3();
        let long = |length: f32| (f64::from(length) * scale) as f32;
        let level = |normal: Vec3, distance: f32| {
            (f64::from(distance) * scale + wide(normal).dot(offset)) as f32
        };
        match *self {
            Self::Segment(a, b) => Self::Segment(at(a), at(b)),
            Self::Sphere(center, radius) => Self::Sphere(at(center), long(radius)),
            Self::Capsule(a, b, radius) => Self::Capsule(at(a), at(b), long(radius)),
            Self::Aabb(min, max) => Self::Aabb(at(min), at(max)),
            Self::Obb(center, half, rotation) => Self::Obb(at(center), half.map(long), rotation),
            Self::Triangle(a, b, c) => Self::Triangle(at(a), at(b), at(c)),
            Self::Plane(normal, distance) => Self::Plane(normal, level(normal, distance)),
            Self::HalfSpace(normal, distance) => Self::HalfSpace(normal, level(normal, distance)),
            Self::Point(point) => Self::Point(at(point)),
        }
    }

    pub fn moved(&self, offset: DVec3) -> Self {
        self.mapped(1.0, offset)
    }

    pub fn numbers(&mut self) -> Vec<&mut f32> {
        use std::slice::from_mut;
        let fields: Vec<&mut [f32]> = match self {
            Self::Segment(a, b) | Self::Aabb(a, b) => vec![a.as_mut(), b.as_mut()],
            Self::Sphere(v, n) | Self::Plane(v, n) | Self::HalfSpace(v, n) => {
                vec![v.as_mut(), from_mut(n)]
            }
            Self::Capsule(a, b, radius) => vec![a.as_mut(), b.as_mut(), from_mut(radius)],
            Self::Obb(center, half, turn) => vec![center.as_mut(), half.as_mut(), turn],
            Self::Triangle(a, b, c) => vec![a.as_mut(), b.as_mut(), c.as_mut()],
            Self::Point(point) => vec![point.as_mut()],
        };
        fields.into_iter().flatten().collect()
    }

    /// The point of a `Point`.
    pub fn position(&self) -> Vec3 {
        match *self {
            Self::Point(point) => point,
            _ => panic!("{self:?} is not a point"),
        }
    }
}
