//! Rounding a kernel's answer to `f32`. One that would overflow is a miss.

use glam::DVec3;

use super::request::SweepRequest;
use crate::math::{Xyz, max, min, to_f32, to_f64};
use crate::results::{ClosestPoints, Contact, SweepHit};

/// The answer for shapes that are not finite.
pub(super) const NO_POINTS: ClosestPoints<Xyz> =
    ClosestPoints::new([f32::NAN; 3], [f32::NAN; 3], f32::NAN);

/// `t` as the caller will see it, if that is finite and at most `limit`. Rounding first makes a
/// reported time a valid limit for the next query.
#[inline(always)]
pub(super) fn time(t: f64, limit: f32) -> Option<f32> {
    let t = t as f32;
    (t <= min(f32::MAX, limit)).then_some(t)
}

/// The hit, given the point of `b` as it lies at the start. A depth means that it began there.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn sweep_hit(
    request: &SweepRequest,
    t: f32,
    point: DVec3,
    normal: DVec3,
    depth: Option<f64>,
) -> Option<SweepHit<Xyz>> {
    let point = point + to_f64(request.motion_b) * f64::from(t);
    let reported = max(depth.unwrap_or(0.0), 0.0);
    fits(point.abs().max(DVec3::splat(reported))).then(|| {
        SweepHit::new(
            t,
            to_f32(point),
            to_f32(normal),
            reported as f32,
            depth.is_some(),
        )
    })
}

/// A contact that was let in by rounding lies exactly at the margin.
#[inline(always)]
pub(super) fn depth(depth: f64, margin: f32) -> f64 {
    max(depth, 0.0 - f64::from(margin))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn contact(
    [point_a, point_b]: [DVec3; 2],
    normal: DVec3,
    depth: f64,
    margin: f32,
) -> Option<Contact<Xyz>> {
    let depth = self::depth(depth, margin);
    let magnitudes = point_a.abs().max(point_b.abs());
    fits(magnitudes.max(DVec3::splat(depth.abs()))).then(|| {
        Contact::new(
            to_f32(point_a),
            to_f32(point_b),
            to_f32(normal),
            depth as f32,
        )
    })
}

#[inline(always)]
fn fits(magnitudes: DVec3) -> bool {
    magnitudes.max_element() <= f64::from(f32::MAX)
}
