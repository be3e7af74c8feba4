//! Two spheres.

use glam::DVec3;

use super::{SAFE_MAGNITUDE, Verdict};
use crate::kernel::pair::in_time;
use crate::kernel::scene::Sweep;
use crate::kernel::tolerance::NEAR;
use crate::math::{Xyz, abs_sum, narrow, sqrt, unit, wide};
use crate::primitives::Sphere;
use crate::results::SweepHit;

/// Where `a`'s centre is from `b`'s, and the distance at which they touch.
#[inline(always)]
pub(crate) fn offset_and_reach(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> (DVec3, f64) {
    (
        wide(a.center) - wide(b.center),
        f64::from(a.radius.abs()) + f64::from(b.radius.abs()),
    )
}

#[inline(always)]
pub(crate) fn overlap(a: &Sphere<Xyz>, b: &Sphere<Xyz>) -> bool {
    let (offset, reach) = offset_and_reach(a, b);
    (offset.length_squared() <= reach * reach) & (reach < f64::INFINITY)
}

/// The terms of |offset + t·motion|² = reach².
pub(crate) struct Quadratic {
    closing: f64,
    excess: f64,
    discriminant: f64,
}

impl Quadratic {
    /// The discriminant cancels for a small, far sphere, but `f64` leaves 26 bits of the distance.
    #[inline(always)]
    pub fn new(offset: DVec3, motion: DVec3, reach: f64) -> Self {
        let (closing, excess) = (-offset.dot(motion), offset.length_squared() - reach * reach);
        Self {
            closing,
            excess,
            discriminant: closing * closing - motion.length_squared() * excess,
        }
    }

    /// Whether the spheres touch at any `t ≥ 0`.
    #[inline(always)]
    pub fn ever_touches(&self) -> bool {
        (self.discriminant >= 0.0) & ((self.closing > 0.0) | (self.excess <= 0.0))
    }
}

#[inline(always)]
pub(crate) fn sweep(a: &Sphere<Xyz>, b: &Sphere<Xyz>, sweep: &Sweep) -> Verdict<SweepHit<Xyz>> {
    let (offset, reach) = offset_and_reach(a, b);
    let (motion, reach) = (
        wide(sweep.motion_a) - wide(sweep.motion_b),
        reach + sweep.options.growth(),
    );
    let terms = Quadratic::new(offset, motion, reach);
    if !terms.ever_touches() {
        return Verdict::Miss;
    }
    if terms.excess <= 0.0 || reach * reach <= NEAR * NEAR * terms.excess {
        return Verdict::Unsure;
    }
    let entry = terms.excess / (terms.closing + sqrt(terms.discriminant));
    let Some(t) = in_time(entry, sweep.options.max_t) else {
        return Verdict::Miss;
    };
    let center = wide(b.center) + wide(sweep.motion_b) * f64::from(t);
    if abs_sum(center) + reach > f64::from(SAFE_MAGNITUDE) {
        return Verdict::Unsure;
    }
    let normal = unit(offset + motion * entry);
    let point = center + normal * f64::from(b.radius.abs());
    Verdict::Hit(SweepHit::new(t, narrow(point), narrow(normal), 0.0, false))
}
