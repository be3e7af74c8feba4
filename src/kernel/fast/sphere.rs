//! Two spheres.

use glam::DVec3;

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::output;
use crate::kernel::request::SweepRequest;
use crate::kernel::tolerance::NEAR;
use crate::math::{
    EPSILON, Xyz, inverse_power_of_two, l1_norm, max, min, normalize_or_y, sqrt, to_f32, to_f64,
};
use crate::primitives::Sphere;
use crate::results::{Contact, SweepHit};

/// Where `a`'s centre is from `b`'s, and the distance at which they touch.
#[inline(always)]
pub(crate) fn offset_and_radius(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> (DVec3, f64) {
    (
        to_f64(a.center) - to_f64(b.center),
        f64::from(a.radius.abs()) + f64::from(b.radius.abs()),
    )
}

#[inline(always)]
pub(crate) fn overlap(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> bool {
    let (offset, radius) = offset_and_radius(a, b);
    (offset.length_squared() <= radius * radius) & (radius < f64::INFINITY)
}

/// NaN for spheres that are not finite.
#[inline(always)]
pub(crate) fn distance(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> f32 {
    let (offset, radius) = offset_and_radius(a, b);
    let gap = offset.length() - radius;
    // Halving gap + |gap| clamps at zero without a branch, and 0 × ∞ is NaN.
    ((gap + gap.abs()) * 0.5 + 0.0 * gap) as f32
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn contact(a: &Sphere<Xyz>, b: &Sphere<Xyz>, margin: f32) -> Option<Contact<Xyz>> {
    let (offset, radius) = offset_and_radius(a, b);
    let limit = radius + f64::from(margin);
    let is_within = offset.length_squared() <= limit * limit.abs();
    if !is_within {
        return None;
    }
    let (normal, depth) = (normalize_or_y(offset), radius - offset.length());
    let point_a = to_f64(a.center) - normal * f64::from(a.radius.abs());
    let point_b = to_f64(b.center) + normal * f64::from(b.radius.abs());
    output::contact([point_a, point_b], normal, depth, margin).filter(|_| depth.is_finite())
}

/// The terms of |offset + t·motion|² = radius². They cancel for a small, far sphere, but `f64`
/// still leaves 26 bits of the distance.
pub(crate) struct Quadratic {
    speed_squared: f64,
    closing: f64,
    excess: f64,
}

impl Quadratic {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(a: &Sphere<Xyz>, b: &Sphere<Xyz>, motion: DVec3, radius: f64) -> Self {
        let offset = to_f64(b.center) - to_f64(a.center);
        let excess = offset.length_squared() - radius * radius;
        Self {
            speed_squared: motion.length_squared(),
            closing: offset.dot(motion),
            excess,
        }
    }

    /// Whether the spheres touch when they are closest in [0, `limit`], or have no relative
    /// motion. It is one comparison, and so one branch, with no division before it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn may_touch_by(&self, limit: f64) -> bool {
        let approach = max(self.closing, 0.0);
        let reached = if limit == f64::INFINITY {
            approach * self.closing
        } else {
            let closest = min(approach, self.speed_squared * limit);
            closest * (2.0 * self.closing - closest)
        };
        reached >= self.speed_squared * self.excess
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn sweep(
    a: &Sphere<Xyz>,
    b: &Sphere<Xyz>,
    request: &SweepRequest,
) -> Verdict<SweepHit<Xyz>> {
    let (_, radius) = offset_and_radius(a, b);
    let (motion, radius, limit) = (
        request.relative_motion(),
        radius + request.options.growth(),
        request.limit,
    );
    let terms = Quadratic::new(a, b, motion, radius);
    // The margin lets through every time that rounds to `limit`, with room for rounding here.
    if !terms.may_touch_by(f64::from(limit) * (1.0 + 64.0 * EPSILON) + f64::from(f32::MIN_POSITIVE))
    {
        return Verdict::Miss;
    }
    let Quadratic {
        speed_squared,
        closing,
        excess,
    } = terms;
    if min(min(excess, closing), radius * radius - NEAR * NEAR * excess) <= 0.0 {
        return Verdict::Unsure;
    }
    let entry = (closing - sqrt(max(closing * closing - speed_squared * excess, 0.0)))
        * (1.0 / speed_squared);
    let Some(t) = output::time(entry, limit) else {
        return Verdict::Miss;
    };
    let normal = normal(
        motion * entry - (to_f64(b.center) - to_f64(a.center)),
        radius,
        excess,
    );
    hit(
        t,
        to_f64(b.center),
        DVec3::ZERO,
        b.radius,
        normal,
        radius,
        request,
    )
}

/// The direction of an offset that is `radius` long, but for the rounding of squares as large as
/// `far_squared`.
#[inline(always)]
pub(super) fn normal(offset: DVec3, radius: f64, far_squared: f64) -> DVec3 {
    const NEARBY: f64 = inverse_power_of_two(22);
    if radius * radius > NEARBY * far_squared {
        offset * (1.0 / radius)
    } else {
        normalize_or_y(offset)
    }
}

/// The hit on a sphere of `radius` at `origin + core`. `size` bounds `core` and the radius.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn hit(
    t: f32,
    origin: DVec3,
    core: DVec3,
    radius: f32,
    normal: DVec3,
    size: f64,
    request: &SweepRequest,
) -> Verdict<SweepHit<Xyz>> {
    let motion_b = to_f64(request.motion_b);
    // For a ray the test folds away, which a product with zero would not.
    let drift = if motion_b == DVec3::ZERO {
        -0.0
    } else {
        l1_norm(motion_b) * f64::from(t)
    };
    let is_safe = size + drift < f64::from(SAFE_MAGNITUDE);
    if !is_safe {
        return Verdict::Unsure;
    }
    let point = origin + motion_b * f64::from(t) + (core + normal * f64::from(radius.abs()));
    Verdict::Hit(SweepHit::new(t, to_f32(point), to_f32(normal), 0.0, false))
}
