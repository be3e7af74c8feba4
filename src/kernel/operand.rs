//! A shape on its way into a kernel.

use glam::{DVec3, Vec3A};

use crate::math::{Xyz, to_f64, to_vec3a};
use crate::primitives::{ObbData, Plane, ShapeRef};

/// Every kind of shape keeps its vectors in the same places, so that each is stored whole. In an
/// enum they overlap other variants' scalars, and are stored in pieces; a load that straddles two
/// stores then waits for all earlier work to retire, which costs a query about 20 ns.
pub(super) struct Operand<'a> {
    /// The corners of the core with the last one repeated, a box's least and greatest, or a normal.
    pub points: [Vec3A; 3],
    /// The radius, or a plane's distance.
    size: f32,
    pub kind: Kind<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    Sphere,
    Capsule,
    Triangle,
    Aabb,
    Obb(&'a ObbData),
    Plane,
    HalfSpace,
}

impl<'a> Operand<'a> {
    #[inline(always)]
    pub fn new(form: &ShapeRef<'a>) -> Self {
        let of = |a: Xyz, b: Xyz, c: Xyz, size: f32, kind: Kind<'a>| Self {
            points: [to_vec3a(a), to_vec3a(b), to_vec3a(c)],
            size,
            kind,
        };
        let at = |point: Xyz, size: f32, kind: Kind<'a>| of(point, point, point, size, kind);
        match *form {
            ShapeRef::Sphere(sphere) => at(sphere.center, sphere.radius, Kind::Sphere),
            ShapeRef::Capsule(core) => of(core.a, core.b, core.b, core.radius, Kind::Capsule),
            ShapeRef::Triangle(face) => of(face.a, face.b, face.c, 0.0, Kind::Triangle),
            ShapeRef::Aabb(aabb) => of(aabb.min, aabb.max, aabb.max, 0.0, Kind::Aabb),
            ShapeRef::Obb(frame) => at([0.0; 3], 0.0, Kind::Obb(frame)),
            ShapeRef::Plane(plane) => at(plane.normal(), plane.distance(), Kind::Plane),
            ShapeRef::HalfSpace(plane) => at(plane.normal(), plane.distance(), Kind::HalfSpace),
        }
    }

    /// The radius around a convex shape's core. A negative one counts as its magnitude.
    #[inline(always)]
    pub fn radius(&self) -> f64 {
        f64::from(self.size.abs())
    }

    /// The exact normal and distance of a plane or a half-space.
    #[inline(always)]
    pub fn plane(&self) -> Option<(DVec3, f64)> {
        matches!(self.kind, Kind::Plane | Kind::HalfSpace)
            .then(|| Plane::from_unit_normal(self.points[0], self.size).exact())
    }

    /// The least and greatest coordinates of a convex shape.
    #[inline(always)]
    pub fn bounds(&self) -> (DVec3, DVec3) {
        if let Kind::Obb(frame) = self.kind {
            return (
                to_f64(frame.center) - frame.reach(),
                to_f64(frame.center) + frame.reach(),
            );
        }
        let [a, b, c] = self.points;
        (
            to_f64(a.min(b).min(c)) - self.radius(),
            to_f64(a.max(b).max(c)) + self.radius(),
        )
    }
}
