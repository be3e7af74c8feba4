//! A ray against an oriented box: the slab test, in the box's own frame.

use glam::DVec3;

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::output;
use crate::kernel::tolerance::TOUCH;
use crate::math::{Xyz, axes_of, l1_norm, max, min, to_f32, to_f64};
use crate::primitives::{ObbData, Ray};
use crate::results::RayHit;

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn cast(ray: &Ray<Xyz>, obb: &ObbData, max_t: f32) -> Verdict<RayHit<Xyz>> {
    let (offset, half) = (
        to_f64(ray.origin) - to_f64(obb.center),
        to_f64(obb.half_extents).abs(),
    );
    let (start, direction) = (
        obb.rotation.transpose_mul_vec3(offset),
        obb.rotation.transpose_mul_vec3(to_f64(ray.direction)),
    );
    let size = (offset.abs() + half).element_sum();
    let (far_side, inverse_speed) = ((half + TOUCH * size).copysign(direction), direction.recip());
    let (entries, exits) = (
        (-far_side - start) * inverse_speed,
        (far_side - start) * inverse_speed,
    );

    // 0 × ∞, as the first operand, drops out.
    let entry = max(entries.x, max(entries.y, max(entries.z, 0.0)));
    if entry > min(exits.x, min(exits.y, min(exits.z, f64::MAX))) {
        return Verdict::Miss;
    }
    let is_ordinary = entry > 0.0 && size + l1_norm(direction) < f64::from(SAFE_MAGNITUDE);
    if !is_ordinary {
        return Verdict::Unsure;
    }
    let Some(t) = output::time(entry, max_t) else {
        return Verdict::Miss;
    };
    let axis = (entries.cmpeq(DVec3::splat(entry)).bitmask() | 4).trailing_zeros() as usize;
    let normal = axes_of(&obb.rotation)[axis] * -1f64.copysign(direction[axis]) + 0.0;
    let point = obb
        .pose()
        .transform_point((start + direction * entry).max(-half).min(half));
    Verdict::Hit(RayHit::new(t, to_f32(point), to_f32(normal), false))
}
