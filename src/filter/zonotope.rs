//! A query's shape as a zonotope, a Minkowski sum of segments, plus a radius. Its projection on an
//! axis is a sum of absolute values, which takes no branch.

use glam::{DVec3, Vec3A};

use super::margin::{Unfilterable, check_magnitude};
use crate::math::{Xyz, axes_of, sqrt, to_f32};
use crate::primitives::ShapeRef;

/// A segment through the centre.
#[derive(Clone, Copy)]
pub(super) struct Generator {
    /// No longer than 1.
    pub direction: Vec3A,
    pub half_length: f32,
}

impl Generator {
    #[inline(always)]
    fn new(half: Vec3A) -> Self {
        let half_length = sqrt(f64::from(half.length_squared() + f32::MIN_POSITIVE)) as f32;
        Self {
            direction: half / half_length,
            half_length,
        }
    }
}

/// The sum of none, one or three generators.
#[derive(Clone, Copy)]
pub(super) enum Generators {
    Point,
    Segment(Generator),
    Box([Generator; 3]),
}

/// Generators about a centre, and a radius, which together hold a shape.
pub(super) struct Zonotope {
    pub center: Vec3A,
    pub generators: Generators,
    pub radius: f32,
    /// Of the box about `center` that holds the shape's core.
    pub half_extents: Vec3A,
}

impl Zonotope {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(shape: &ShapeRef<'_>) -> Result<Self, Unfilterable> {
        let zonotope = match *shape {
            ShapeRef::Sphere(sphere) => Self {
                center: sphere.center.into(),
                generators: Generators::Point,
                radius: sphere.radius.abs(),
                half_extents: Vec3A::ZERO,
            },
            ShapeRef::Capsule(capsule) => {
                let (center, half) = halve(capsule.a, capsule.b);
                Self {
                    center,
                    generators: Generators::Segment(Generator::new(half)),
                    radius: capsule.radius.abs(),
                    half_extents: half.abs(),
                }
            }
            ShapeRef::Aabb(aabb) => {
                let (center, half) = halve(aabb.min, aabb.max);
                Self::of_box(center, Vec3A::AXES, half)?
            }
            ShapeRef::Obb(obb) => {
                let axes = axes_of(&obb.rotation).map(to_f32);
                Self::of_box(obb.center.into(), axes, obb.half_extents.into())?
            }
            ShapeRef::Cylinder(solid) | ShapeRef::Cone(solid) => {
                let ((u, v), (half_height, radius)) =
                    (solid.axis.any_orthonormal_pair(), solid.dimensions());
                let half = to_f32(DVec3::new(radius, half_height, radius));
                Self::of_box(solid.center.into(), [u, solid.axis, v].map(to_f32), half)?
            }
            ShapeRef::Polyhedron(polyhedron) => {
                let (axes, half) = polyhedron.bounding_box();
                Self::of_box(to_f32(polyhedron.center()), axes.map(to_f32), to_f32(half))?
            }
            ShapeRef::Triangle(triangle) => {
                // The parallelogram of which it is half. The third edge is only an axis to try.
                let (_, along_b) = halve(triangle.a, triangle.b);
                let (_, along_c) = halve(triangle.a, triangle.c);
                let (center, across) = halve(triangle.b, triangle.c);
                let third = Generator {
                    half_length: 0.0,
                    ..Generator::new(across)
                };
                Self {
                    center,
                    generators: Generators::Box([
                        Generator::new(along_b),
                        Generator::new(along_c),
                        third,
                    ]),
                    radius: 0.0,
                    half_extents: along_b.abs() + along_c.abs(),
                }
            }
            ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => return Err(Unfilterable::OutOfRange),
        };
        check_magnitude(0.0, &[zonotope.center, Vec3A::splat(zonotope.radius)])?;
        Ok(zonotope)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn of_box(center: Vec3A, axes: [Vec3A; 3], half: Vec3A) -> Result<Self, Unfilterable> {
        if half.cmplt(Vec3A::ZERO).any() {
            return Err(Unfilterable::OutOfRange);
        }
        let generator = |axis: usize| Generator {
            direction: axes[axis],
            half_length: half[axis],
        };
        Ok(Self {
            center,
            generators: Generators::Box([generator(0), generator(1), generator(2)]),
            radius: 0.0,
            half_extents: axes[0].abs() * half.x + axes[1].abs() * half.y + axes[2].abs() * half.z,
        })
    }
}

/// The middle of two points, and the offset from there to the second. Neither can overflow.
#[inline(always)]
fn halve(from: Xyz, to: Xyz) -> (Vec3A, Vec3A) {
    let (from, to) = (Vec3A::from(from) * 0.5, Vec3A::from(to) * 0.5);
    (from + to, to - from)
}
