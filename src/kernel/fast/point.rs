//! The point of a shape that is nearest to a given point.

use glam::{DVec3, Vec3A};

use crate::kernel::pair::BoxCore;
use crate::kernel::pair::closest::{TriangleLanes, closest_on_segment};
use crate::math::{Xyz, max, min, to_f32, to_f64, to_vec3a};
use crate::primitives::{Capsule, ObbData, ShapeRef, Triangle};
use crate::simd::with_simd;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn closest(point: Xyz, shape: &ShapeRef<'_>) -> Xyz {
    match shape {
        ShapeRef::Sphere(sphere) => within_radius(point, to_f64(sphere.center), shape.radius()),
        ShapeRef::Capsule(Capsule { a, b, radius: 0.0 }) => on_segment(point, *a, *b),
        ShapeRef::Capsule(capsule) => {
            let core = closest_on_segment(to_f64(point), &[to_f64(capsule.a), to_f64(capsule.b)]);
            within_radius(point, core, shape.radius())
        }
        ShapeRef::Triangle(triangle) => on_triangle(&point.into(), &triangle.convert()),
        ShapeRef::Aabb(aabb) => to_vec3a(point)
            .max(to_vec3a(aabb.min))
            .min(to_vec3a(aabb.max))
            .into(),
        ShapeRef::Obb(obb) => in_obb(point, obb),
        ShapeRef::Plane(plane) | ShapeRef::HalfSpace(plane) => {
            let (normal, distance) = plane.exact();
            let height = normal.dot(to_f64(point)) - distance;
            let drop = if matches!(shape, ShapeRef::Plane(_)) {
                height
            } else {
                max(0.0, height)
            };
            to_f32(to_f64(point) - normal * drop)
        }
    }
}

#[inline(always)]
fn within_radius(point: Xyz, center: DVec3, radius: f64) -> Xyz {
    let offset = to_f64(point) - center;
    // Moving the point, by nothing if it is inside, returns it exactly there.
    to_f32(to_f64(point) - offset * max(1.0 - radius / offset.length(), 0.0))
}

/// Nothing cancels here, so `f32` is enough.
#[inline(always)]
fn on_segment(point: Xyz, a: Xyz, b: Xyz) -> Xyz {
    let (start, along) = (to_vec3a(a), to_vec3a(b) - to_vec3a(a));
    let t = (to_vec3a(point) - start).dot(along) / along.dot(along);
    (start + along * min(max(t, 0.0), 1.0)).into()
}

fn on_triangle(point: &Vec3A, triangle: &Triangle<Vec3A>) -> Xyz {
    with_simd!(f64x4, simd => {
        let face = [to_f64(triangle.a), to_f64(triangle.b), to_f64(triangle.c)];
        to_f32(TriangleLanes::new(simd, &face).closest_point(to_f64(*point)))
    })
}

#[inline]
fn in_obb(point: Xyz, obb: &ObbData) -> Xyz {
    let (pose, core) = (
        obb.pose(),
        BoxCore {
            half: to_f64(obb.half_extents).abs(),
        },
    );
    let local = pose.inverse_transform_point(to_f64(point));
    to_f32(to_f64(point) - pose.transform_vector(local - core.clamp(local)))
}
