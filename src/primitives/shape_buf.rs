//! A shape that is owned and has no vector type, as moving a [`ShapeRef`] gives one.

use glam::{DMat3, DVec3};

use super::{
    Aabb, AxialSolid, Capsule, Obb, ObbData, Plane, PolyhedronData, ShapeRef, Sphere, Triangle,
};
use crate::math::{EPSILON, Isometry, Xyz, to_f32, to_f64};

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
    #[inline(always)]
    pub(crate) fn to_buf(self) -> ShapeBuf {
        match self {
            Self::Sphere(sphere) => ShapeBuf::Sphere(sphere),
            Self::Capsule(capsule) => ShapeBuf::Capsule(capsule),
            Self::Triangle(triangle) => ShapeBuf::Triangle(triangle),
            Self::Aabb(aabb) => ShapeBuf::Aabb(aabb),
            Self::Obb(obb) => ShapeBuf::Obb(*obb),
            Self::Cylinder(solid) => ShapeBuf::Cylinder(*solid),
            Self::Cone(solid) => ShapeBuf::Cone(*solid),
            Self::Polyhedron(polyhedron) => ShapeBuf::Polyhedron(polyhedron.clone()),
            Self::Plane(plane) => ShapeBuf::Plane(plane),
            Self::HalfSpace(plane) => ShapeBuf::HalfSpace(plane),
        }
    }

    /// The shape turned and moved, with each point rounded once. An aabb stays one unless it turns.
    #[cfg_attr(not(unoptimized), inline(always))]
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

    /// The shape scaled along the axes. A mirrored triangle keeps its front outwards. A radius, an
    /// obb and a plane need a [uniform](is_uniform) scale. Lengths take its least magnitude, so that
    /// the shape stays within its scaled box.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn scaled(&self, scale: DVec3) -> ShapeBuf {
        let (factor, signs) = (scale.abs().min_element(), DVec3::ONE.copysign(scale));
        let point = |point: Xyz| -> Xyz { to_f32(to_f64(point) * scale) };
        let length = |length: f32| (f64::from(length) * factor) as f32;
        let plane = |plane: Plane<Xyz>| {
            Plane::from_unit_normal(
                to_f32(to_f64(plane.normal()) * signs),
                length(plane.distance()),
            )
        };
        match *self {
            Self::Sphere(Sphere { center, radius }) => ShapeBuf::Sphere(Sphere {
                center: point(center),
                radius: length(radius),
            }),
            Self::Capsule(Capsule { a, b, radius }) => ShapeBuf::Capsule(Capsule {
                a: point(a),
                b: point(b),
                radius: length(radius),
            }),
            Self::Triangle(Triangle { a, b, c }) => {
                let (b, c) = if signs.element_product() < 0.0 {
                    (c, b)
                } else {
                    (b, c)
                };
                ShapeBuf::Triangle(Triangle {
                    a: point(a),
                    b: point(b),
                    c: point(c),
                })
            }
            Self::Aabb(Aabb { min, max }) => {
                let (min, max, is_flipped) = (to_f64(min), to_f64(max), scale.cmplt(DVec3::ZERO));
                ShapeBuf::Aabb(Aabb {
                    min: to_f32(DVec3::select(is_flipped, max, min) * scale),
                    max: to_f32(DVec3::select(is_flipped, min, max) * scale),
                })
            }
            Self::Obb(obb) => {
                // A box is its own mirror image, so mirroring its axes too leaves a rotation.
                let mirror = DMat3::from_diagonal(signs);
                ShapeBuf::Obb(ObbData {
                    center: point(obb.center),
                    half_extents: obb.half_extents.map(length),
                    rotation: mirror * obb.rotation * mirror,
                })
            }
            Self::Cylinder(solid) => ShapeBuf::Cylinder(solid.scaled(scale)),
            Self::Cone(solid) => ShapeBuf::Cone(solid.scaled(scale)),
            Self::Polyhedron(polyhedron) => ShapeBuf::Polyhedron(polyhedron.scaled(scale)),
            Self::Plane(shape) => ShapeBuf::Plane(plane(shape)),
            Self::HalfSpace(shape) => ShapeBuf::HalfSpace(plane(shape)),
        }
    }

    /// The shape [scaled](Self::scaled), and then [transformed](Self::transformed).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn scaled_and_transformed(&self, scale: DVec3, pose: &Isometry) -> ShapeBuf {
        if scale == DVec3::ONE {
            self.transformed(pose)
        } else {
            self.scaled(scale).shape_ref().transformed(pose)
        }
    }
}

/// Whether a scale's three magnitudes are equal, but for the rounding of a matrix's decomposition.
#[inline]
pub(crate) fn is_uniform(scale: DVec3) -> bool {
    scale.abs().max_element() <= scale.abs().min_element() * (1.0 + 16.0 * EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No public query shows which way a two-sided triangle faces.
    #[test]
    fn mirroring_keeps_a_front_outwards() {
        let roof = Triangle::new([0.0, 1.0, 0.0], [0.0, 1.0, 1.0], [1.0, 1.0, 0.0]);
        for scale in [
            [1.0; 3],
            [-1.0, 2.0, 1.0],
            [1.0, -2.0, 1.0],
            [-1.0, -2.0, 1.0],
            [-1.0; 3],
        ] {
            let ShapeBuf::Triangle(scaled) = ShapeRef::Triangle(roof).scaled(scale.into()) else {
                panic!("a triangle stays one");
            };
            assert_eq!(scaled.normal(), Some([0.0, scaled.a[1].signum(), 0.0]));
        }
    }
}
