//! A shape on its way into a kernel.

use glam::{DVec3, Vec3A};

use crate::math::{Xyz, lanes, wide};
use crate::primitives::{Form, Frame, Plane};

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
    Obb(&'a Frame),
    Plane,
    HalfSpace,
}

impl<'a> Operand<'a> {
    #[inline(always)]
    pub fn new(form: &Form<'a>) -> Self {
        let of = |a: Xyz, b: Xyz, c: Xyz, size: f32, kind: Kind<'a>| Self {
            points: [lanes(a), lanes(b), lanes(c)],
            size,
            kind,
        };
        let at = |point: Xyz, size: f32, kind: Kind<'a>| of(point, point, point, size, kind);
        match *form {
            Form::Sphere(sphere) => at(sphere.center, sphere.radius, Kind::Sphere),
            Form::Capsule(core) => of(core.a, core.b, core.b, core.radius, Kind::Capsule),
            Form::Triangle(face) => of(face.a, face.b, face.c, 0.0, Kind::Triangle),
            Form::Aabb(aabb) => of(aabb.min, aabb.max, aabb.max, 0.0, Kind::Aabb),
            Form::Obb(frame) => at([0.0; 3], 0.0, Kind::Obb(frame)),
            Form::Plane(plane) => at(plane.normal(), plane.distance(), Kind::Plane),
            Form::HalfSpace(plane) => at(plane.normal(), plane.distance(), Kind::HalfSpace),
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
                wide(frame.center) - frame.reach(),
                wide(frame.center) + frame.reach(),
            );
        }
        let [a, b, c] = self.points;
        (
            wide(a.min(b).min(c)) - self.radius(),
            wide(a.max(b).max(c)) + self.radius(),
        )
    }
}
