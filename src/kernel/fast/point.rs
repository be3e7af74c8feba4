//! The point of a shape that is nearest to a given point.

use glam::{DVec3, Vec3A};

use crate::kernel::pair::BoxCore;
use crate::kernel::pair::closest::{TriangleLanes, closest_on_segment};
use crate::math::{Xyz, max, min, to_f32, to_f64, to_vec3a};
use crate::primitives::{Aabb, Capsule, ObbData, Plane, Sphere, Triangle};
use crate::simd::with_simd;

#[inline(always)]
pub(in crate::kernel) fn in_sphere(point: Xyz, sphere: &Sphere<Xyz>) -> Xyz {
    within_radius(point, to_f64(sphere.center), sphere.radius)
}

#[inline(always)]
pub(in crate::kernel) fn in_capsule(point: Xyz, &Capsule { a, b, radius }: &Capsule<Xyz>) -> Xyz {
    if radius == 0.0 {
        return on_segment(point, a, b);
    }
    within_radius(
        point,
        closest_on_segment(to_f64(point), &[to_f64(a), to_f64(b)]),
        radius,
    )
}

#[inline(always)]
pub(in crate::kernel) fn in_aabb(point: Xyz, aabb: &Aabb<Xyz>) -> Xyz {
    to_vec3a(point)
        .max(to_vec3a(aabb.min))
        .min(to_vec3a(aabb.max))
        .into()
}

#[inline(always)]
pub(in crate::kernel) fn on_plane(point: Xyz, plane: &Plane<Xyz>, is_solid_behind: bool) -> Xyz {
    let (normal, distance) = plane.exact();
    let height = normal.dot(to_f64(point)) - distance;
    let drop = if is_solid_behind {
        max(0.0, height)
    } else {
        height
    };
    to_f32(to_f64(point) - normal * drop)
}

#[inline(always)]
fn within_radius(point: Xyz, center: DVec3, radius: f32) -> Xyz {
    let (offset, radius) = (to_f64(point) - center, f64::from(radius.abs()));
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

pub(in crate::kernel) fn on_triangle(point: &Vec3A, triangle: &Triangle<Vec3A>) -> Xyz {
    with_simd!(f64x4, simd => {
        let face = [to_f64(triangle.a), to_f64(triangle.b), to_f64(triangle.c)];
        to_f32(TriangleLanes::new(simd, &face).closest_point(to_f64(*point)))
    })
}

#[inline]
pub(in crate::kernel) fn in_obb(point: Xyz, obb: &ObbData) -> Xyz {
    let (pose, core) = (
        obb.pose(),
        BoxCore {
            half: to_f64(obb.half_extents).abs(),
        },
    );
    let local = pose.inverse_transform_point(to_f64(point));
    to_f32(to_f64(point) - pose.transform_vector(local - core.clamp(local)))
}
