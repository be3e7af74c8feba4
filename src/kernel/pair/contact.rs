//! Overlap, distance and depth of two cores at rest.
//!
//! A function with `INLINE` set gets its own copy of the kernel that it calls. The others share one.

use fearless_simd::Simd;
use glam::DVec3;

use super::closest::closest_points_after;
use super::cores::Core;
use super::minkowski::{Against, MinkowskiDifference};
use super::sat::{AnyGap, Fold, WidestGap};
use crate::kernel::fast::Verdict;
use crate::kernel::tolerance::CLEAR;
use crate::kernel::witness::{CoreContact, WitnessPoints};
use crate::math::{max, sqrt};
use crate::simd::{is_preferred, outlined};

impl<A: Against<B>, B: Core> MinkowskiDifference<A, B> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn overlaps<S: Simd>(&self, simd: S) -> bool {
        if const { A::IS_SEARCHED && is_preferred::<S>() } {
            return !self.fold_axes(simd, AnyGap::new(simd)).is_separated();
        }
        if A::IS_SEARCHED || self.is_sharp() {
            return { *self }.widest_gap(simd, 0.0).is_some();
        }
        let radius = self.radius + self.slack();
        self.witness::<S, true>(simd, DVec3::ZERO)
            .distance_squared()
            <= radius * radius
    }

    #[inline(always)]
    pub(super) fn distance<S: Simd>(&self, simd: S) -> f64 {
        let (guess, gap) = self.first_guess(simd);
        if gap <= 0.0 {
            0.0
        } else {
            self.surface_distance(&self.witness::<S, true>(simd, guess))
        }
    }

    /// The cores' closest points.
    #[inline(always)]
    pub(super) fn closest_points<S: Simd>(&self, simd: S) -> WitnessPoints {
        self.witness::<S, false>(simd, self.first_guess(simd).0)
    }

    /// The distance between the surfaces, given the cores' closest points.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn surface_distance(&self, witness: &WitnessPoints) -> f64 {
        // Shared points that were searched for are only `near` each other.
        let noise = if A::IS_SEARCHED {
            self.near()
        } else {
            self.slack()
        };
        let distance = sqrt(witness.distance_squared()) - self.radius;
        max(distance, 0.0) * f64::from(u8::from(distance > noise))
    }

    /// How the cores lie, unless the surfaces are more than `margin` apart.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn contact<S: Simd, const INLINE: bool>(
        &self,
        simd: S,
        margin: f64,
    ) -> Option<CoreContact> {
        let limit = self.radius + margin + self.slack();
        let mut guess = DVec3::ZERO;
        if const { A::IS_SEARCHED } {
            let (normal, gap) = self.widest_gap(simd, limit)?;
            if gap <= self.slack() {
                return Some(self.contact_along(simd, normal, gap));
            }
            guess = normal;
        }
        let witness = self.witness::<S, INLINE>(simd, guess);
        let (distance_squared, clear) = (witness.distance_squared(), CLEAR * self.size);
        if distance_squared <= clear * clear {
            // A copy, so that the usual path can keep the cores in registers.
            let contact = { *self }.close_contact(simd, witness);
            return contact.filter(|contact| contact.gap <= limit);
        }
        (distance_squared <= limit * limit.abs()).then(|| CoreContact::apart(witness))
    }

    /// The normal and the gap of [`contact`](Self::contact), for polytopes that overlap. It spares
    /// the search for their points.
    #[inline(always)]
    pub(super) fn push<S: Simd>(&self, simd: S, margin: f64) -> Verdict<(DVec3, f64)> {
        match self.widest_gap_inlined(simd, self.radius + margin + self.slack()) {
            None => Verdict::Miss,
            Some((normal, gap)) if gap <= self.slack() => Verdict::Hit((normal, gap)),
            Some(_) => Verdict::Unsure,
        }
    }

    /// The point of B that A just touches once it is moved by `offset`. `normal` has any length.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn touching_point<S: Simd, const INLINE: bool>(
        &self,
        simd: S,
        offset: DVec3,
        normal: DVec3,
    ) -> DVec3 {
        let (a, b, margin) = (&self.a, &self.b, 256.0 * self.slack());
        let plain = if const { INLINE || !A::IS_SEARCHED } {
            a.translated(offset).touching_point(simd, b, normal, margin)
        } else {
            outlined!(
                simd,
                a.translated(offset).touching_point(simd, b, normal, margin)
            )
        };
        match plain {
            Some(point) => point,
            // A copy, so that the usual path can keep the cores in registers.
            None => { *self }.witness_after(simd, offset, normal).b,
        }
    }

    #[inline(always)]
    fn witness<S: Simd, const INLINE: bool>(&self, simd: S, guess: DVec3) -> WitnessPoints {
        if const { INLINE && !A::IS_SEARCHED && is_preferred::<S>() } {
            self.a.closest_points(simd, &self.b, guess, self.near())
        } else {
            self.witness_after(simd, DVec3::ZERO, guess)
        }
    }

    #[inline(always)]
    fn witness_after<S: Simd>(&self, simd: S, offset: DVec3, guess: DVec3) -> WitnessPoints {
        closest_points_after(simd, &self.a, &self.b, offset, guess, self.near())
    }

    /// For a pair that is searched, its best axis and the gap along it.
    #[inline(always)]
    fn first_guess<S: Simd>(&self, simd: S) -> (DVec3, f64) {
        let anywhere = (DVec3::ZERO, f64::INFINITY);
        if A::IS_SEARCHED {
            self.widest_gap(simd, f64::INFINITY).unwrap_or(anywhere)
        } else {
            anywhere
        }
    }

    /// The best unit axis and the gap along it, unless that is above `limit`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn widest_gap<S: Simd>(&self, simd: S, limit: f64) -> Option<(DVec3, f64)> {
        outlined!(simd, self.widest_gap_inlined(simd, limit))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn widest_gap_inlined<S: Simd>(&self, simd: S, limit: f64) -> Option<(DVec3, f64)> {
        let widest = self.fold_axes(simd, WidestGap::new(simd, limit));
        if widest.is_separated() {
            None
        } else {
            Some(self.gap_along(widest.axis()))
        }
    }

    /// The better way along a unit axis, and the gap that way.
    #[inline(always)]
    fn gap_along(&self, axis: DVec3) -> (DVec3, f64) {
        let slab = self.project(axis);
        (
            axis * 1f64.copysign(-slab.high - slab.low + 0.0),
            slab.gap(),
        )
    }

    /// For cores that cross, or are so close that their offset may point anywhere.
    #[inline(never)]
    fn close_contact<S: Simd>(&self, simd: S, witness: WitnessPoints) -> Option<CoreContact> {
        let (axis, gap) = self.widest_gap(simd, f64::INFINITY)?;
        if gap <= self.slack() {
            return Some(self.contact_along(simd, axis, gap));
        }
        let distance = sqrt(witness.distance_squared());
        let (offset_normal, offset_gap) = self.gap_along(witness.offset() / distance);
        // The offset is the true normal unless rounding has spoiled it.
        let normal = if offset_gap + self.near() >= gap {
            offset_normal
        } else {
            axis
        };
        Some(CoreContact {
            witness,
            normal,
            gap: distance,
        })
    }

    /// Finds the points that meet once A is moved along the normal to close `gap`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn contact_along<S: Simd>(&self, simd: S, normal: DVec3, gap: f64) -> CoreContact {
        let b = self.touching_point::<S, false>(simd, normal * -gap, normal);
        CoreContact {
            witness: WitnessPoints {
                a: b + normal * gap,
                b,
            },
            normal,
            gap,
        }
    }
}
