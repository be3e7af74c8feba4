//! A query's shape, reduced to what the filters project.

use glam::Vec3A;

use super::{Unfit, check_magnitude};
use crate::math::{Xyz, axes_of, sqrt, to_f32};
use crate::primitives::ShapeRef;

/// A segment through the centre.
#[derive(Clone, Copy)]
pub(super) struct Strut {
    /// No longer than 1.
    pub direction: Vec3A,
    pub half_length: f32,
}

impl Strut {
    #[inline(always)]
    fn new(half: Vec3A) -> Self {
        let half_length = sqrt(f64::from(half.length_squared() + f32::MIN_POSITIVE)) as f32;
        Self {
            direction: half / half_length,
            half_length,
        }
    }
}

/// The sum of none, one or three struts.
#[derive(Clone, Copy)]
pub(super) enum Struts {
    Point,
    Rod(Strut),
    Block([Strut; 3]),
}

/// Struts and a radius, which together hold a shape.
pub(super) struct Envelope {
    pub center: Vec3A,
    pub struts: Struts,
    pub radius: f32,
    /// Of the box about `center` that holds the shape's core.
    pub half_extents: Vec3A,
}

impl Envelope {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(form: &ShapeRef<'_>) -> Result<Self, Unfit> {
        let envelope = match *form {
            ShapeRef::Sphere(sphere) => Self {
                center: sphere.center.into(),
                struts: Struts::Point,
                radius: sphere.radius.abs(),
                half_extents: Vec3A::ZERO,
            },
            ShapeRef::Capsule(capsule) => {
                let (center, half) = halve(capsule.a, capsule.b);
                Self {
                    center,
                    struts: Struts::Rod(Strut::new(half)),
                    radius: capsule.radius.abs(),
                    half_extents: half.abs(),
                }
            }
            ShapeRef::Aabb(aabb) => {
                let (center, half) = halve(aabb.min, aabb.max);
                Self::block(center, Vec3A::AXES, half)?
            }
            ShapeRef::Obb(frame) => {
                let axes = axes_of(&frame.rotation).map(to_f32);
                Self::block(frame.center.into(), axes, frame.half_extents.into())?
            }
            ShapeRef::Triangle(triangle) => {
                // The parallelogram of which it is half. The third edge is only an axis to try.
                let (_, along_b) = halve(triangle.a, triangle.b);
                let (_, along_c) = halve(triangle.a, triangle.c);
                let (center, across) = halve(triangle.b, triangle.c);
                let third = Strut {
                    half_length: 0.0,
                    ..Strut::new(across)
                };
                Self {
                    center,
                    struts: Struts::Block([Strut::new(along_b), Strut::new(along_c), third]),
                    radius: 0.0,
                    half_extents: along_b.abs() + along_c.abs(),
                }
            }
            ShapeRef::Plane(_) | ShapeRef::HalfSpace(_) => return Err(Unfit::OutOfRange),
        };
        check_magnitude(0.0, &[envelope.center, Vec3A::splat(envelope.radius)])?;
        Ok(envelope)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn block(center: Vec3A, axes: [Vec3A; 3], half: Vec3A) -> Result<Self, Unfit> {
        if half.cmplt(Vec3A::ZERO).any() {
            return Err(Unfit::OutOfRange);
        }
        let strut = |axis: usize| Strut {
            direction: axes[axis],
            half_length: half[axis],
        };
        Ok(Self {
            center,
            struts: Struts::Block([strut(0), strut(1), strut(2)]),
            radius: 0.0,
            half_extents: axes[0].abs() * half.x + axes[1].abs() * half.y + axes[2].abs() * half.z,
        })
    }
}

/// The middle of two points, and the way from there to the second. Neither can overflow.
#[inline(always)]
fn halve(from: Xyz, to: Xyz) -> (Vec3A, Vec3A) {
    let (from, to) = (Vec3A::from(from) * 0.5, Vec3A::from(to) * 0.5);
    (from + to, to - from)
}
