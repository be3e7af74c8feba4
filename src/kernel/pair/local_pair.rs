//! Two shapes in the frame of the second, and the queries on them at rest.

use fearless_simd::Simd;

use super::closest::segment_segment_with_parameters;
use super::cores::{BoxCore, Core, ObbCore, SegmentCore};
use super::local_frame::{FromOperand, OwnFrame};
use super::minkowski::{Against, MinkowskiDifference};
use crate::kernel::fast::Verdict;
use crate::kernel::operand::{Operand, Order};
use crate::kernel::output::{self, NO_POINTS};
use crate::kernel::pair_frame::PairFrame;
use crate::math::{Xyz, to_f32};
use crate::results::{ClosestParameters, ClosestPoints, Contact};

/// The functions that take operands are the table's entries, and take them in the pair's order.
pub(crate) struct LocalPair<'a, A, B> {
    pub(super) difference: MinkowskiDifference<A, B>,
    pub(super) frame: PairFrame<'a>,
}

impl<'a, A: Against<B> + FromOperand, B: Core + OwnFrame> LocalPair<'a, A, B> {
    /// The skin goes to the caller's `a`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn unchecked(first: &Operand<'a>, second: &Operand<'a>, order: Order, skin: f64) -> Self {
        let (core_b, frame) = B::in_own_frame(second);
        let core_a = A::in_frame(first, &frame);
        let radius_a = if A::HAS_RADIUS { first.radius() } else { 0.0 };
        let radius_b = if B::HAS_RADIUS { second.radius() } else { 0.0 };
        let frame = PairFrame::new(frame, order, [radius_a, radius_b], skin);
        let difference = MinkowskiDifference::unchecked(core_a, core_b, frame.radius());
        Self { difference, frame }
    }

    /// `None` if anything is not finite.
    #[inline(always)]
    pub(super) fn new(
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        skin: f64,
    ) -> Option<Self> {
        let pair = Self::unchecked(first, second, order, skin);
        pair.difference.is_finite().then_some(pair)
    }

    #[inline(always)]
    pub(in crate::kernel) fn overlap<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
    ) -> bool {
        let Some(pair) = Self::new(first, second, Order::Same, 0.0) else {
            return false;
        };
        pair.difference.overlaps(simd)
    }

    #[inline(always)]
    pub(in crate::kernel) fn distance<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
    ) -> f32 {
        let Some(pair) = Self::new(first, second, Order::Same, 0.0) else {
            return f32::NAN;
        };
        pair.difference.distance(simd) as f32
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn closest_points<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
    ) -> ClosestPoints<Xyz> {
        let Some(pair) = Self::new(first, second, order, 0.0) else {
            return NO_POINTS;
        };
        let witness = pair.difference.closest_points(simd);
        pair.frame
            .closest_points(witness, pair.difference.surface_distance(&witness))
    }

    #[inline(always)]
    pub(in crate::kernel) fn contact<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        order: Order,
        margin: f32,
    ) -> Option<Contact<Xyz>> {
        let pair = Self::new(first, second, order, 0.0).filter(|_| !margin.is_nan())?;
        let contact = pair
            .difference
            .contact::<S, true>(simd, f64::from(margin))?;
        pair.frame.contact(&contact, margin)
    }
}

impl<'a> LocalPair<'a, ObbCore, BoxCore> {
    /// The normal and the depth of the contact, if the boxes overlap.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn push<S: Simd>(
        simd: S,
        first: &Operand<'a>,
        second: &Operand<'a>,
        margin: f32,
    ) -> Verdict<(Xyz, f32)> {
        let Some(pair) = Self::new(first, second, Order::Same, 0.0).filter(|_| !margin.is_nan())
        else {
            return Verdict::Miss;
        };
        pair.difference.push(simd, margin.into()).map(
            #[inline(always)]
            |(normal, gap)| {
                let depth = output::depth(0.0 - gap, margin);
                (to_f32(pair.frame.world_normal(normal)), depth as f32)
            },
        )
    }
}

impl<'a> LocalPair<'a, SegmentCore, SegmentCore> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn closest_parameters(
        a: &Operand<'a>,
        b: &Operand<'a>,
    ) -> ClosestParameters<Xyz> {
        let pair = Self::unchecked(a, b, Order::Same, 0.0);
        let (witness, s, t) =
            segment_segment_with_parameters(&pair.difference.a, &pair.difference.b);
        let distance = pair.difference.surface_distance(&witness);
        let on_a = if distance > 0.0 { witness.a } else { witness.b };
        let [point_a, point_b] = pair.frame.world_points(on_a, witness.b);
        ClosestParameters::new(
            s as f32,
            t as f32,
            to_f32(point_a),
            to_f32(point_b),
            distance as f32,
        )
    }
}
