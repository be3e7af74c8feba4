//! The distance from a point to the Minkowski difference, by GJK (Gilbert, Johnson and Keerthi).
//!
//! The closest point of a simplex bounds the distance from above, and the support plane along the
//! way from there bounds it from below.

use fearless_simd::Simd;
use glam::DVec3;

use super::difference::Difference;
use super::simplex::Simplex;
use super::steps::ran_out;
use crate::math::{Span, inverse_power_of_two, max, min, normalize_or_y};
use crate::simd::outlined;

const MAX_STEPS: u32 = 128;
const SHARE: f64 = inverse_power_of_two(14);

#[derive(Clone, Copy)]
pub(super) enum Distance {
    /// At most the low end of the range of interest, or too small to tell from none.
    Below,
    /// `normal` points from the difference to the target, and separates them by about `distance`.
    Found { distance: f64, normal: DVec3 },
    /// More than the high end of the range.
    Above,
}

/// What a search must find.
#[derive(Clone, Copy)]
pub(super) struct DistanceGoal {
    /// Outside it, only the side matters.
    pub range: Span,
    /// The bounds must come within a share of the surfaces' distance, held within this.
    pub tolerance: Span,
    /// If not, an earlier step's lower bound will do.
    pub needs_normal: bool,
}

impl DistanceGoal {
    #[inline(always)]
    pub fn with_normal(range: Span, tolerance: f64) -> Self {
        Self {
            range,
            tolerance: Span::point(tolerance),
            needs_normal: true,
        }
    }
}

/// Leaves the closest feature in `simplex`, which starts empty.
#[inline(always)]
pub(super) fn distance<S: Simd>(
    simd: S,
    difference: &Difference<'_>,
    target: DVec3,
    goal: &DistanceGoal,
    simplex: &mut Simplex,
) -> Distance {
    outlined!(simd, {
        let DistanceGoal {
            range,
            tolerance,
            needs_normal,
        } = *goal;
        let (low, high) = (
            max(range.low, tolerance.low),
            range.high + difference.slack(),
        );
        let mut offset = target - difference.center;
        if offset == DVec3::ZERO {
            offset = DVec3::Y;
        }
        let (mut length, mut lower, mut upper) =
            (offset.length(), f64::NEG_INFINITY, f64::INFINITY);
        for _ in 0..MAX_STEPS {
            let vertex = difference.support(simd, offset);
            let separation = offset.dot(target - vertex.point) * (1.0 / length);
            if separation > high {
                return Distance::Above;
            }
            lower = if needs_normal {
                separation
            } else {
                max(lower, separation)
            };
            let allowed = min(SHARE * (upper - difference.radius), tolerance.high);
            if upper - lower <= max(allowed, tolerance.low) {
                return Distance::Found {
                    distance: upper,
                    normal: offset / length,
                };
            }
            simplex.push(vertex);
            offset = simplex.reduce(target);
            if offset.length_squared() <= low * low {
                return Distance::Below;
            }
            length = offset.length();
            upper = length;
        }
        ran_out("GJK");
        let normal = normalize_or_y(offset);
        let lower = normal.dot(target - difference.support(simd, normal).point);
        if lower > low {
            Distance::Found {
                distance: lower,
                normal,
            }
        } else {
            Distance::Below
        }
    })
}
