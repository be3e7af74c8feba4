//! The filter for a moving sphere among moving spheres.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec3A;

use super::margin::{MAX_MAGNITUDE, margin};
use super::passed::Row;
use crate::math::Xyz;
use crate::primitives::Sphere;
use crate::simd::f32x8::Vec3x8;
use crate::simd::f32x8::{greater, lesser};

/// The centre, the motion, the radius, and [`MovingSphereFilter::padded_radius`].
pub(crate) const MOVING_ROWS: usize = 8;

pub(crate) struct MovingSphereFilter {
    center: Vec3A,
    motion: Vec3A,
    radius: f32,
}

impl MovingSphereFilter {
    /// Below this, a squared speed has lost too much to underflow to time a late approach.
    const LEAST_SPEED_SQUARED: f32 = f32::MIN_POSITIVE / (f32::EPSILON * f32::EPSILON);

    #[inline(always)]
    pub fn new(sphere: &Sphere<Xyz>, motion: Xyz, skin: f32) -> Self {
        let radius = sphere.radius.abs() + skin.max(0.0);
        Self {
            center: sphere.center.into(),
            motion: motion.into(),
            radius: Self::padded_radius(&Sphere { radius, ..*sphere }, motion),
        }
    }

    /// The radius with the sphere's share of the margin. It is infinite, and passes every filter,
    /// for a sphere that is huge or not finite.
    ///
    /// The kernel works on the relative motion, so its errors do not grow as both spheres travel on.
    #[inline]
    pub fn padded_radius(sphere: &Sphere<Xyz>, motion: Xyz) -> f32 {
        let radius = sphere.radius.abs();
        let reach = Vec3A::from(sphere.center).abs() + Vec3A::from(motion).abs() + radius;
        if reach.cmple(Vec3A::splat(MAX_MAGNITUDE)).all() {
            radius + margin(reach.max_element())
        } else {
            f32::INFINITY
        }
    }

    /// One bit for each sphere that may be touched by `max_t`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn lanes<S: Simd>(&self, simd: S, rows: &[Row; MOVING_ROWS], max_t: f32) -> u8 {
        let center = Vec3x8::load(simd, [&rows[0], &rows[1], &rows[2]]);
        let motion = Vec3x8::load(simd, [&rows[3], &rows[4], &rows[5]]);
        let offset = center - Vec3x8::splat(simd, self.center);
        let closing = Vec3x8::splat(simd, self.motion) - motion;
        let speed_squared = closing.positive_square();
        let nearest_t = lesser(greater(offset.dot(closing) / speed_squared, 0.0), max_t);
        let miss = offset - closing * nearest_t;
        let reach = f32x8::load_array_ref(simd, &rows[7]) + self.radius;
        // A NaN passes, for the kernel to refuse.
        let mut misses = miss.dot(miss).simd_gt(reach * reach);
        if max_t > 1.0 {
            misses &= speed_squared.simd_gt(Self::LEAST_SPEED_SQUARED);
        }
        !(misses.to_bitmask() as u8)
    }
}
