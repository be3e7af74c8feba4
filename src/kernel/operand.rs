//! A shape on its way into a kernel.

use core::hint::black_box;

use glam::{DVec3, Vec3A};

use crate::math::{Xyz, to_vec3a};
use crate::primitives::{AxialSolid, ObbData, Plane, PolyhedronData, ShapeRef};

/// Every kind of shape keeps its vectors in the same places, so that each is stored whole. In an
/// enum they overlap other variants' scalars, and are stored in pieces; a load that straddles two
/// stores then waits for all earlier work to retire, which costs a query about 20 ns.
pub(super) struct Operand<'a> {
    /// The corners of the core with the last one repeated, a box's least and greatest, or a normal.
    pub points: [Vec3A; 3],
    /// The radius, or a plane's distance.
    scalar: f32,
    pub kind: CoreKind<'a>,
}

/// What a shape is without its radius. Match it exhaustively, so that a new kind cannot be missed.
#[derive(Clone, Copy)]
pub(super) enum CoreKind<'a> {
    Point,
    Segment,
    Triangle,
    /// An oriented box, or else the axis-aligned one between the first two points.
    Box(Option<&'a ObbData>),
    Cylinder(&'a AxialSolid),
    Cone(&'a AxialSolid),
    Polyhedron(&'a PolyhedronData),
    Plane {
        is_solid_behind: bool,
    },
}

impl<'a> Operand<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(shape: &ShapeRef<'a>) -> Self {
        let of = |a: Xyz, b: Xyz, c: Xyz, scalar: f32, kind: CoreKind<'a>| Self {
            points: [to_vec3a(a), to_vec3a(b), to_vec3a(c)],
            scalar,
            kind,
        };
        let at =
            |point: Xyz, scalar: f32, kind: CoreKind<'a>| of(point, point, point, scalar, kind);
        let flat = |plane: Plane<Xyz>, is_solid_behind: bool| {
            at(
                plane.normal(),
                plane.distance(),
                CoreKind::Plane { is_solid_behind },
            )
        };
        match *shape {
            ShapeRef::Sphere(sphere) => at(sphere.center, sphere.radius, CoreKind::Point),
            ShapeRef::Capsule(core) => of(core.a, core.b, core.b, core.radius, CoreKind::Segment),
            ShapeRef::Triangle(face) => of(face.a, face.b, face.c, 0.0, CoreKind::Triangle),
            ShapeRef::Aabb(aabb) => of(aabb.min, aabb.max, aabb.max, 0.0, CoreKind::Box(None)),
            ShapeRef::Obb(obb) => at([0.0; 3], 0.0, CoreKind::Box(Some(obb))),
            ShapeRef::Cylinder(solid) => at([0.0; 3], 0.0, CoreKind::Cylinder(solid)),
            ShapeRef::Cone(solid) => at([0.0; 3], 0.0, CoreKind::Cone(solid)),
            ShapeRef::Polyhedron(data) => {
                // This keeps the compiler from splitting any `shape` before its kind is known. Else the
                // floats that share a place with other kinds' pointers would pass through the stack.
                black_box(shape);
                at([0.0; 3], 0.0, CoreKind::Polyhedron(data))
            }
            ShapeRef::Plane(plane) => flat(plane, false),
            ShapeRef::HalfSpace(plane) => flat(plane, true),
        }
    }

    /// The radius around a convex shape's core. A negative one counts as its magnitude.
    #[inline(always)]
    pub fn radius(&self) -> f64 {
        f64::from(self.scalar.abs())
    }

    /// The exact normal and distance of a plane or a half-space.
    #[inline(always)]
    pub fn plane(&self) -> (DVec3, f64) {
        Plane::from_unit_normal(self.points[0], self.scalar).exact()
    }
}

/// Which of the caller's shapes a pair's kernel takes first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Same,
    Swapped,
}

impl Order {
    /// Converts two things between the caller's order and the kernel's.
    #[inline(always)]
    pub fn arrange<T>(self, first: T, second: T) -> (T, T) {
        match self {
            Self::Same => (first, second),
            Self::Swapped => (second, first),
        }
    }

    /// Converts a normal or a relative motion between the caller's order and the kernel's.
    #[inline(always)]
    pub fn orient(self, direction: DVec3) -> DVec3 {
        // Subtracting from zero, unlike negating, leaves no -0 in a normal.
        match self {
            Self::Same => direction + 0.0,
            Self::Swapped => 0.0 - direction,
        }
    }
}
