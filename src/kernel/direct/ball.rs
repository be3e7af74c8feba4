//! Two spheres.

use glam::DVec3;

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::pair::in_time;
use crate::kernel::request::{self, Sweep};
use crate::kernel::tolerance::NEAR;
use crate::math::{
    EPSILON, Xyz, inverse_power_of_two, l1_norm, length, max, min, sqrt, to_f32, to_f64, unit,
};
use crate::primitives::Sphere;
use crate::results::{Contact, SweepHit};

/// Where `a`'s centre is from `b`'s, and the distance at which they touch.
#[inline(always)]
pub(crate) fn offset_and_reach(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> (DVec3, f64) {
    (
        to_f64(a.center) - to_f64(b.center),
        f64::from(a.radius.abs()) + f64::from(b.radius.abs()),
    )
}

#[inline(always)]
pub(crate) fn overlap(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> bool {
    let (offset, reach) = offset_and_reach(a, b);
    (offset.length_squared() <= reach * reach) & (reach < f64::INFINITY)
}

#[inline(always)]
pub(crate) fn contact(a: &Sphere<Xyz>, b: &Sphere<Xyz>, margin: f32) -> Option<Contact<Xyz>> {
    let (offset, reach) = offset_and_reach(a, b);
    let limit = reach + f64::from(margin);
    let is_within = offset.length_squared() <= limit * limit.abs();
    if !is_within {
        return None;
    }
    let (normal, depth) = (unit(offset), reach - length(offset));
    let point_a = to_f64(a.center) - normal * f64::from(a.radius.abs());
    let point_b = to_f64(b.center) + normal * f64::from(b.radius.abs());
    request::contact([point_a, point_b], normal, depth, margin).filter(|_| depth.is_finite())
}

/// The terms of |offset + t·motion|² = reach². They cancel for a small, far sphere, but `f64`
/// still leaves 26 bits of the distance.
pub(crate) struct Quadratic {
    speed_squared: f64,
    closing: f64,
    excess: f64,
}

impl Quadratic {
    #[inline(always)]
    pub fn new(a: &Sphere<Xyz>, b: &Sphere<Xyz>, motion: DVec3, reach: f64) -> Self {
        let way = to_f64(b.center) - to_f64(a.center);
        let excess = way.length_squared() - reach * reach;
        Self {
            speed_squared: motion.length_squared(),
            closing: way.dot(motion),
            excess,
        }
    }

    /// Whether the spheres touch when they are closest in [0, `max_t`], or have no relative
    /// motion. It is one comparison, and so one branch, with no division before it.
    #[inline(always)]
    pub fn may_touch_by(&self, max_t: f64) -> bool {
        let approach = max(self.closing, 0.0);
        let reached = if max_t == f64::INFINITY {
            approach * self.closing
        } else {
            let closest = min(approach, self.speed_squared * max_t);
            closest * (2.0 * self.closing - closest)
        };
        reached >= self.speed_squared * self.excess
    }
}

#[inline(always)]
pub(crate) fn sweep(a: &Sphere<Xyz>, b: &Sphere<Xyz>, sweep: &Sweep) -> Verdict<SweepHit<Xyz>> {
    let (_, reach) = offset_and_reach(a, b);
    let (motion, reach, max_t) = (
        sweep.motion(),
        reach + sweep.options.growth(),
        sweep.options.max_t,
    );
    let terms = Quadratic::new(a, b, motion, reach);
    // The margin lets through every time that rounds to `max_t`, with room for rounding here.
    if !terms.may_touch_by(f64::from(max_t) * (1.0 + 64.0 * EPSILON) + f64::from(f32::MIN_POSITIVE))
    {
        return Verdict::Miss;
    }
    let Quadratic {
        speed_squared,
        closing,
        excess,
    } = terms;
    if min(min(excess, closing), reach * reach - NEAR * NEAR * excess) <= 0.0 {
        return Verdict::Unsure;
    }
    let entry = (closing - sqrt(max(closing * closing - speed_squared * excess, 0.0)))
        * (1.0 / speed_squared);
    let Some(t) = in_time(entry, max_t) else {
        return Verdict::Miss;
    };
    let normal = normal(
        motion * entry - (to_f64(b.center) - to_f64(a.center)),
        reach,
        excess,
    );
    hit(
        t,
        to_f64(b.center),
        DVec3::ZERO,
        b.radius,
        normal,
        reach,
        sweep,
    )
}

/// The direction of an offset that is `reach` long, but for the rounding of squares as large as
/// `far_squared`.
#[inline(always)]
pub(super) fn normal(offset: DVec3, reach: f64, far_squared: f64) -> DVec3 {
    const NEARBY: f64 = inverse_power_of_two(22);
    if reach * reach > NEARBY * far_squared {
        offset * (1.0 / reach)
    } else {
        unit(offset)
    }
}

/// The hit on a ball of `radius` at `origin + core`. `size` bounds `core` and the radius.
#[inline(always)]
pub(super) fn hit(
    t: f32,
    origin: DVec3,
    core: DVec3,
    radius: f32,
    normal: DVec3,
    size: f64,
    sweep: &Sweep,
) -> Verdict<SweepHit<Xyz>> {
    let motion_b = to_f64(sweep.motion_b);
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
