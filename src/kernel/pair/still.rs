//! Overlap, distance and depth.

use fearless_simd::Simd;
use glam::DVec3;

use super::{Against, Pair};
use crate::kernel::cores::Core;
use crate::kernel::nearest::Witness;
use crate::kernel::slabs::{Apart, Fold, WidestGap};
use crate::kernel::tolerance::CLEAR;
use crate::math::{outlined, sqrt};

/// How two cores lie: `witness.a` is `witness.b + normal · gap`.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub witness: Witness,
    /// Unit, from B towards A.
    pub normal: DVec3,
    /// The distance, or the least depth negated.
    pub gap: f64,
}

impl<A: Against<B>, B: Core> Pair<A, B> {
    #[inline(always)]
    pub fn overlaps<S: Simd>(&self, simd: S) -> bool {
        if A::NEEDS_GUESS || self.is_sharp() {
            return !self.fold(simd, Apart::new(simd)).is_settled();
        }
        let reach = self.radius + self.slack();
        self.witness(simd, DVec3::ZERO).distance_squared() <= reach * reach
    }

    #[inline(always)]
    pub fn witness<S: Simd>(&self, simd: S, guess: DVec3) -> Witness {
        self.a.nearest(simd, &self.b, guess, self.near())
    }

    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S) -> f64 {
        let (guess, gap) = self.first_guess(simd);
        if gap <= 0.0 {
            0.0
        } else {
            self.clearance(&self.witness(simd, guess))
        }
    }

    /// For a pair that is searched, its best axis and the gap along it.
    #[inline(always)]
    pub fn first_guess<S: Simd>(&self, simd: S) -> (DVec3, f64) {
        let anywhere = (DVec3::ZERO, f64::INFINITY);
        if A::NEEDS_GUESS {
            self.widest_gap(simd, f64::INFINITY).unwrap_or(anywhere)
        } else {
            anywhere
        }
    }

    /// The best unit axis and the gap along it, unless that is above `limit`.
    #[inline(always)]
    fn widest_gap<S: Simd>(&self, simd: S, limit: f64) -> Option<(DVec3, f64)> {
        outlined!(simd, {
            let widest = self.fold(simd, WidestGap::new(simd, limit));
            if widest.is_settled() {
                None
            } else {
                Some(self.gap_along(widest.axis()))
            }
        })
    }

    /// The better way along a unit axis, and the gap that way.
    #[inline(always)]
    fn gap_along(&self, axis: DVec3) -> (DVec3, f64) {
        let slab = self.slab(axis);
        (
            axis * 1f64.copysign(-slab.high - slab.low + 0.0),
            slab.gap(),
        )
    }

    /// How the cores lie, unless the surfaces are more than `margin` apart.
    #[inline(always)]
    pub fn touch<S: Simd>(&self, simd: S, margin: f64) -> Option<Touch> {
        let limit = self.radius + margin + self.slack();
        let mut guess = DVec3::ZERO;
        if A::NEEDS_GUESS {
            let (normal, gap) = self.widest_gap(simd, limit)?;
            if gap <= self.slack() {
                return Some(self.touch_along(simd, normal, gap));
            }
            guess = normal;
        }
        let witness = self.witness(simd, guess);
        let (distance_squared, clear) = (witness.distance_squared(), CLEAR * self.size);
        if distance_squared <= clear * clear {
            // A copy, so that the usual path can keep the pair in registers.
            let pair = *self;
            return pair
                .close_touch(simd, witness)
                .filter(|touch| touch.gap <= limit);
        }
        (distance_squared <= limit * limit.abs()).then(|| {
            let gap = sqrt(distance_squared);
            Touch {
                witness,
                normal: witness.offset() * (1.0 / gap),
                gap,
            }
        })
    }

    /// For cores that cross, or are so close that their offset may point anywhere.
    #[inline(never)]
    fn close_touch<S: Simd>(&self, simd: S, witness: Witness) -> Option<Touch> {
        let (normal, gap) = self.widest_gap(simd, f64::INFINITY)?;
        if gap <= self.slack() {
            return Some(self.touch_along(simd, normal, gap));
        }
        let distance = sqrt(witness.distance_squared());
        let (offset_normal, offset_gap) = self.gap_along(witness.offset() / distance);
        // The offset is the true normal unless rounding has spoiled it.
        let normal = if offset_gap + self.near() >= gap {
            offset_normal
        } else {
            normal
        };
        Some(Touch {
            witness,
            normal,
            gap: distance,
        })
    }

    /// Finds the points that meet once A is moved along the normal to close `gap`.
    #[inline(always)]
    fn touch_along<S: Simd>(&self, simd: S, normal: DVec3, gap: f64) -> Touch {
        let b = self.meeting_point(simd, normal * -gap, normal);
        Touch {
            witness: Witness {
                a: b + normal * gap,
                b,
            },
            normal,
            gap,
        }
    }

    /// The point of B that A touches once it is moved by `offset`.
    #[inline(always)]
    pub(super) fn meeting_point<S: Simd>(&self, simd: S, offset: DVec3, normal: DVec3) -> DVec3 {
        outlined!(simd, self.shifted(offset).witness(simd, normal).b)
    }
}
