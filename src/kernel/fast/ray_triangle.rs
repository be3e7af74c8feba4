//! A ray or a line against a triangle, by signed volumes.

use glam::DVec3;

use super::Verdict;
use crate::kernel::output;
use crate::kernel::tolerance::NEAR;
use crate::math::{Xyz, inverse_power_of_two, l1_norm, max, min, normalize_or_y, to_f32, to_f64};
use crate::primitives::{Ray, Triangle};
use crate::results::TriangleHit;

/// Bounds a volume's rounding error, relative to its three sides. Allowing it on every edge is
/// what leaves no crack between neighbours.
const ROUNDING: f64 = inverse_power_of_two(50);

/// Below this the ray grazes the plane, or the triangle is a sliver, and the time is unreliable.
const GRAZING: f64 = inverse_power_of_two(24);

/// With `both_ways`, the ray is a line.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn cast(
    ray: &Ray<Xyz>,
    triangle: &Triangle<Xyz>,
    max_t: f32,
    both_ways: bool,
) -> Verdict<TriangleHit<Xyz>> {
    let (corner, direction) = (to_f64(triangle.a), to_f64(ray.direction));
    let (e, f, offset) = (
        to_f64(triangle.b) - corner,
        to_f64(triangle.c) - corner,
        to_f64(ray.origin) - corner,
    );
    let (normal, moment) = (e.cross(f), direction.cross(offset));
    let facing = -normal.dot(direction);
    let (weight_b, weight_c) = (-moment.dot(f), moment.dot(e));
    let weight_a = facing - (weight_b + weight_c);

    let span = (e.abs() + f.abs()).element_sum();
    let (size, speed) = (span + l1_norm(offset), l1_norm(direction));
    let scale = speed * size * span;
    let (least, greatest) = (
        min(weight_a, min(weight_b, weight_c)),
        max(weight_a, max(weight_b, weight_c)),
    );
    if min(-least, greatest) > ROUNDING * scale {
        return Verdict::Miss;
    }
    let entry = normal.dot(offset) / facing;
    let is_reliable = (facing.abs() > GRAZING * scale) & (entry.abs() * speed > NEAR * size);
    if !is_reliable {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(if both_ways { entry.abs() } else { entry }, max_t)
        .filter(|_| both_ways || entry > 0.0)
    else {
        return Verdict::Miss;
    };
    let weights = (DVec3::new(weight_a, weight_b, weight_c) / facing)
        .max(DVec3::ZERO)
        .min(DVec3::ONE);
    let point = corner + (e * weights.y + f * weights.z);
    let normal = normalize_or_y(normal) * 1f64.copysign(facing) + 0.0;
    let t = t.copysign(entry as f32);
    Verdict::Hit(TriangleHit::new(
        t,
        to_f32(point),
        to_f32(normal),
        to_f32(weights),
        facing > 0.0,
    ))
}
