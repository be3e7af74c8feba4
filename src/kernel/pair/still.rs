//! Overlap, distance and depth.

use fearless_simd::Simd;
use glam::DVec3;

use super::{Against, Pair};
use crate::kernel::cores::Core;
use crate::kernel::nearest::{Witness, nearest_at};
use crate::kernel::slabs::{Apart, Fold, WidestGap};
use crate::kernel::tolerance::CLEAR;
use crate::math::{is_preferred, outlined, sqrt};

/// How two cores lie: `witness.a` is `witness.b + normal · gap`.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub witness: Witness,
    /// Unit, from B towards A.
    pub normal: DVec3,
    /// The distance, or the least depth negated.
    pub gap: f64,
}

impl Touch {
    #[inline(always)]
    pub(super) fn at(point: DVec3, normal: DVec3) -> Self {
        Self {
            witness: Witness { a: point, b: point },
            normal,
            gap: 0.0,
        }
    }

    /// For cores that are clearly apart.
    #[inline(always)]
    pub(super) fn apart(witness: Witness) -> Self {
        let gap = sqrt(witness.distance_squared());
        Self {
            witness,
            normal: witness.offset() * (1.0 / gap),
            gap,
        }
    }
}

impl<A: Against<B>, B: Core> Pair<A, B> {
    /// Whether the cores are clearly apart when the surfaces touch.
    #[inline(always)]
    pub(super) fn has_clear_radius(&self) -> bool {
        self.radius > 2.0 * CLEAR * self.size
    }

    #[inline(always)]
    pub fn overlaps<S: Simd>(&self, simd: S) -> bool {
        if const { A::NEEDS_GUESS && is_preferred::<S>() } {
            return !self.fold(simd, Apart::new(simd)).is_settled();
        }
        if A::NEEDS_GUESS || self.is_sharp() {
            return { *self }.widest_gap(simd, 0.0).is_some();
        }
        let reach = self.radius + self.slack();
        self.witness::<S, true>(simd, DVec3::ZERO)
            .distance_squared()
            <= reach * reach
    }

    /// The cores' nearest points. Only a `HOT` caller of a formula gets its own copy of it.
    #[inline(always)]
    pub(super) fn witness<S: Simd, const HOT: bool>(&self, simd: S, guess: DVec3) -> Witness {
        if const { HOT && !A::NEEDS_GUESS && is_preferred::<S>() } {
            self.a.nearest(simd, &self.b, guess, self.near())
        } else {
            self.witness_at(simd, DVec3::ZERO, guess)
        }
    }

    /// The same, once A is moved by `offset`.
    #[inline(always)]
    pub fn witness_at<S: Simd>(&self, simd: S, offset: DVec3, guess: DVec3) -> Witness {
        nearest_at(simd, &self.a, &self.b, offset, guess, self.near())
    }

    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S) -> f64 {
        let (guess, gap) = self.first_guess(simd);
        if gap <= 0.0 {
            0.0
        } else {
            self.clearance(&self.witness::<S, true>(simd, guess))
        }
    }

    /// The point of B that A just touches once it is moved by `offset`. `normal` has any length.
    #[inline(always)]
    pub(super) fn meeting_point<S: Simd, const HOT: bool>(
        &self,
        simd: S,
        offset: DVec3,
        normal: DVec3,
    ) -> DVec3 {
        let margin = 256.0 * self.slack();
        let plain = if const { HOT || !A::NEEDS_GUESS } {
            self.a
                .shifted(offset)
                .meeting(simd, &self.b, normal, margin)
        } else {
            outlined!(
                simd,
                self.a
                    .shifted(offset)
                    .meeting(simd, &self.b, normal, margin)
            )
        };
        match plain {
            Some(point) => point,
            // A copy, so that the usual path can keep the pair in registers.
            None => { *self }.witness_at(simd, offset, normal).b,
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
    pub fn touch<S: Simd, const HOT: bool>(&self, simd: S, margin: f64) -> Option<Touch> {
        let limit = self.radius + margin + self.slack();
        let mut guess = DVec3::ZERO;
        if const { A::NEEDS_GUESS } {
            let (normal, gap) = self.widest_gap(simd, limit)?;
            if gap <= self.slack() {
                return Some(self.touch_along(simd, normal, gap));
            }
            guess = normal;
        }
        let witness = self.witness::<S, HOT>(simd, guess);
        let (distance_squared, clear) = (witness.distance_squared(), CLEAR * self.size);
        if distance_squared <= clear * clear {
            // A copy, so that the usual path can keep the pair in registers.
            let pair = *self;
            return pair
                .close_touch(simd, witness)
                .filter(|touch| touch.gap <= limit);
        }
        (distance_squared <= limit * limit.abs()).then(|| Touch::apart(witness))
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
        let b = self.meeting_point::<S, false>(simd, normal * -gap, normal);
        Touch {
            witness: Witness {
                a: b + normal * gap,
                b,
            },
            normal,
            gap,
        }
    }
}
