//! First and last contact as A moves in a straight line: a ray cast from the origin on the Minkowski
//! difference. Without a radius that is the swept SAT, and with one it is the pair's `Cast`.

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::Core;
use super::local_frame::{FromOperand, OwnFrame};
use super::local_pair::LocalPair;
use super::minkowski::Against;
use crate::kernel::operand::{Operand, Order};
use crate::kernel::output;
use crate::kernel::request::SweepRequest;
use crate::kernel::witness::CoreContact;
use crate::math::{Span, Xyz, l1_norm, normalize_or_y};
use crate::results::SweepHit;
use crate::simd::outlined;

/// A sweep's arguments. Its rarer cases start again from these, so that the usual one can keep the
/// cores in registers.
#[derive(Clone, Copy)]
pub(in crate::kernel) struct PairSweep<'a, 'b> {
    pub first: &'b Operand<'a>,
    pub second: &'b Operand<'a>,
    pub order: Order,
    pub request: &'b SweepRequest,
}

impl<'a, A: Against<B> + FromOperand, B: Core + OwnFrame> LocalPair<'a, A, B> {
    /// The pair and A's motion, unless the sweep is not one that can hit.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn moving(sweep: PairSweep<'a, '_>) -> Option<(Self, DVec3)> {
        let PairSweep {
            first,
            second,
            order,
            request,
        } = sweep;
        let pair = Self::new(first, second, order, request.options.growth())?;
        let motion = pair.frame.local_motion(request.checked_motion()?);
        Some((pair, motion))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn sweep<S: Simd>(
        simd: S,
        sweep: PairSweep<'a, '_>,
    ) -> Option<SweepHit<Xyz>> {
        let (pair, motion) = Self::moving(sweep)?;
        // Only a skin rounds two polytopes, and the other pairs are seldom sharp.
        match (pair.difference.is_sharp(), A::IS_SEARCHED) {
            (true, true) => pair.sharp_sweep(simd, motion, sweep),
            (false, false) => pair.rounded_sweep(simd, motion, sweep),
            (true, false) | (false, true) => outlined!(simd, {
                let (pair, motion) = Self::moving(sweep)?;
                if const { A::IS_SEARCHED } {
                    pair.rounded_sweep(simd, motion, sweep)
                } else {
                    pair.sharp_sweep(simd, motion, sweep)
                }
            }),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sharp_sweep<S: Simd>(
        &self,
        simd: S,
        motion: DVec3,
        sweep: PairSweep<'a, '_>,
    ) -> Option<SweepHit<Xyz>> {
        let (times, axis) = self
            .difference
            .slab_cast(simd, motion, sweep.request.window())?;
        if times.low <= 0.0 {
            return Self::hit_by_contact(simd, sweep, None, f64::INFINITY);
        }
        let (t, travel) = (
            output::time(times.low, sweep.request.limit)?,
            motion * times.low,
        );
        let point = self
            .difference
            .touching_point::<S, true>(simd, travel, axis);
        self.frame.sweep_hit(
            sweep.request,
            t,
            travel,
            CoreContact::touching(point, normalize_or_y(axis)),
            None,
        )
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn rounded_sweep<S: Simd>(
        &self,
        simd: S,
        motion: DVec3,
        sweep: PairSweep<'a, '_>,
    ) -> Option<SweepHit<Xyz>> {
        let (difference, request) = (&self.difference, sweep.request);
        let (speed, near) = (l1_norm(motion), difference.near());
        if speed == 0.0 {
            return Self::hit_by_contact(simd, sweep, None, 0.0);
        }
        // An entry that is `near` the start counts as a touch there, whatever the limit is.
        let input =
            difference.cast_input(motion, Span::new(0.0, request.window().high + near / speed));
        let (entry, contact) = difference.a.cast(simd, &difference.b, &input);
        if entry * speed <= near {
            // The margin covers any disagreement between the entry and the distance, which could
            // otherwise each leave a touch to the other.
            let start = Self::hit_by_contact(simd, sweep, None, near);
            if start.is_some() || entry < 0.0 {
                return start;
            }
        } else {
            let t = output::time(entry, request.limit)?;
            if let Some(contact) = contact()
                && difference.has_clear_radius()
            {
                return self
                    .frame
                    .sweep_hit(request, t, motion * entry, contact, None);
            }
        }
        Self::hit_by_contact(simd, sweep, Some(entry), f64::INFINITY)
    }

    /// The hit at a time of `entry`, or else at the start, from the shapes' contact there if they
    /// are within `margin`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn hit_by_contact<S: Simd>(
        simd: S,
        sweep: PairSweep<'a, '_>,
        entry: Option<f64>,
        margin: f64,
    ) -> Option<SweepHit<Xyz>> {
        outlined!(simd, {
            let (pair, motion) = Self::moving(sweep)?;
            let time = entry.unwrap_or(0.0);
            let (t, travel) = (output::time(time, sweep.request.limit)?, motion * time);
            let contact = pair
                .difference
                .after(travel)
                .contact::<S, false>(simd, margin)?;
            let depth = entry
                .is_none()
                .then_some(pair.difference.radius - contact.gap);
            pair.frame
                .sweep_hit(sweep.request, t, travel, contact, depth)
        })
    }

    /// The last time of contact, or a time before 0 if there is none.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn exit_time<S: Simd>(simd: S, sweep: PairSweep<'a, '_>) -> Option<f64> {
        let (Self { difference, .. }, motion) = Self::moving(sweep)?;
        Some(if motion == DVec3::ZERO {
            f64::INFINITY
        } else if difference.is_sharp() {
            let overlap = difference.overlap_times(simd, motion, Span::EVERYTHING);
            overlap.map_or(f64::NEG_INFINITY, |(times, _)| times.high)
        } else {
            -difference.entry_time(simd, -motion, Span::EVERYTHING)
        })
    }
}
