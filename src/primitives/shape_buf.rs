//! A shape that is owned and has no vector type, as moving a [`ShapeRef`] gives one.

use glam::DMat3;

use super::{
    Aabb, AxialSolid, Capsule, Obb, ObbData, Plane, PolyhedronData, ShapeRef, Sphere, Triangle,
};
use crate::math::{Isometry, Xyz};

/// Holds what a [`ShapeRef`] borrows. It is `pub` only because a sealed trait names it.
#[derive(Clone, Debug)]
pub enum ShapeBuf {
    Sphere(Sphere<Xyz>),
    Capsule(Capsule<Xyz>),
    Triangle(Triangle<Xyz>),
    Aabb(Aabb<Xyz>),
    Obb(ObbData),
    Cylinder(AxialSolid),
    Cone(AxialSolid),
    Polyhedron(PolyhedronData),
    Plane(Plane<Xyz>),
    HalfSpace(Plane<Xyz>),
}

impl ShapeBuf {
    #[inline(always)]
    pub(crate) fn shape_ref(&self) -> ShapeRef<'_> {
        match self {
            Self::Sphere(sphere) => ShapeRef::Sphere(*sphere),
            Self::Capsule(capsule) => ShapeRef::Capsule(*capsule),
            Self::Triangle(triangle) => ShapeRef::Triangle(*triangle),
            Self::Aabb(aabb) => ShapeRef::Aabb(*aabb),
            Self::Obb(obb) => ShapeRef::Obb(obb),
            Self::Cylinder(solid) => ShapeRef::Cylinder(solid),
            Self::Cone(solid) => ShapeRef::Cone(solid),
            Self::Polyhedron(polyhedron) => ShapeRef::Polyhedron(polyhedron),
            Self::Plane(plane) => ShapeRef::Plane(*plane),
            Self::HalfSpace(plane) => ShapeRef::HalfSpace(*plane),
        }
    }
}

impl ShapeRef<'_> {
    /// The shape turned and moved, with each point rounded once. An aabb stays one unless it turns.
    #[inline]
    pub(crate) fn transformed(&self, pose: &Isometry) -> ShapeBuf {
        let moved = |point: Xyz| pose.transform_rounded(point);
        let moved_obb = |obb: &ObbData| ObbData {
            center: moved(obb.center),
            half_extents: obb.half_extents,
            rotation: pose.rotation * obb.rotation,
        };
        match *self {
            Self::Sphere(Sphere { center, radius }) => ShapeBuf::Sphere(Sphere {
                center: moved(center),
                radius,
            }),
            Self::Capsule(Capsule { a, b, radius }) => ShapeBuf::Capsule(Capsule {
                a: moved(a),
                b: moved(b),
                radius,
            }),
            Self::Triangle(Triangle { a, b, c }) => ShapeBuf::Triangle(Triangle {
                a: moved(a),
                b: moved(b),
                c: moved(c),
            }),
            Self::Aabb(Aabb { min, max }) if pose.rotation == DMat3::IDENTITY => {
                ShapeBuf::Aabb(Aabb {
                    min: moved(min),
                    max: moved(max),
                })
            }
            Self::Aabb(aabb) => ShapeBuf::Obb(moved_obb(Obb::from(aabb).data())),
            Self::Obb(obb) => ShapeBuf::Obb(moved_obb(obb)),
            Self::Cylinder(solid) => ShapeBuf::Cylinder(solid.transformed(pose)),
            Self::Cone(solid) => ShapeBuf::Cone(solid.transformed(pose)),
            Self::Polyhedron(polyhedron) => ShapeBuf::Polyhedron(polyhedron.transformed(pose)),
            Self::Plane(plane) => ShapeBuf::Plane(plane.posed(pose)),
            Self::HalfSpace(plane) => ShapeBuf::HalfSpace(plane.posed(pose)),
        }
    }
}
