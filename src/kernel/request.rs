//! What a sweep is asked, from the public call down to the kernel.

use glam::{DVec3, Vec3A};

use crate::math::{EPSILON, Span, Xyz, l1_norm, max, min, to_f64};
use crate::options::SweepOptions;

/// The motions of the caller's `a` and `b`, and how far to follow them.
#[derive(Clone, Copy)]
pub(crate) struct SweepRequest {
    pub motion_a: Vec3A,
    pub motion_b: Vec3A,
    pub options: SweepOptions,
    /// The latest time of a hit that is still wanted: `max_t`, or less once a set has a hit. It only
    /// ever drops a hit, since `ignore_separating` judges the motion up to `max_t`.
    pub limit: f32,
    /// The largest coordinate that `a` was rounded in, if it has since changed frame.
    pub outer_magnitude: f32,
}

impl SweepRequest {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(motion_a: Xyz, motion_b: Xyz, options: SweepOptions) -> Self {
        Self {
            motion_a: motion_a.into(),
            motion_b: motion_b.into(),
            options,
            limit: options.max_t,
            outer_magnitude: 0.0,
        }
    }

    /// `a`'s motion as `b` sees it.
    #[inline(always)]
    pub(super) fn relative_motion(&self) -> DVec3 {
        to_f64(self.motion_a) - to_f64(self.motion_b)
    }

    /// The same, unless the sweep is not one that can hit.
    #[inline(always)]
    pub(super) fn checked_motion(&self) -> Option<DVec3> {
        let motion = self.relative_motion();
        (l1_norm(motion) < f64::INFINITY && self.limit >= 0.0).then_some(motion)
    }

    /// A projection of `a` on `axis`, drawn out over the motion up to `max_t`.
    pub(super) fn swept(&self, start: Span, axis: DVec3) -> Span {
        // 0 × ∞, as the first operand, drops out.
        let travel = axis.dot(self.relative_motion()) * f64::from(self.options.max_t);
        Span::new(start.low + min(travel, 0.0), start.high + max(travel, 0.0))
    }

    /// Every time that may round to the limit or less.
    #[inline(always)]
    pub(super) fn window(&self) -> Span {
        let last = f64::from(self.limit) * (1.0 + EPSILON) + f64::from(f32::MIN_POSITIVE);
        Span::new(0.0, last)
    }
}
