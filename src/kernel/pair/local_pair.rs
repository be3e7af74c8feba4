//! Two shapes in the frame of the second, and the answers of their cores back in world space.

use fearless_simd::Simd;
use glam::DVec3;

use super::closest::segment_segment_with_parameters;
use super::cores::{Core, SegmentCore};
use super::local_frame::{FromOperand, LocalFrame, OwnFrame};
use super::minkowski::{Against, MinkowskiDifference};
use super::witness::CoreContact;
use crate::kernel::operand::{Operand, Order};
use crate::kernel::output::{self, NO_POINTS};
use crate::math::{Xyz, max, to_f32};
use crate::results::{ClosestParameters, ClosestPoints, Contact};

/// The functions that take operands are the table's entries, and take them in the pair's order.
pub(crate) struct LocalPair<'a, A, B> {
    pub(super) difference: MinkowskiDifference<A, B>,
    frame: LocalFrame<'a>,
    order: Order,
    /// The radii around the pair's A and B.
    radii: [f64; 2],
}

impl<'a, A: Against<B> + FromOperand, B: Core + OwnFrame> LocalPair<'a, A, B> {
    /// The skin goes to the caller's `a`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn unchecked(first: &Operand<'a>, second: &Operand<'a>, order: Order, skin: f64) -> Self {
        let (core_b, frame) = B::in_own_frame(second);
        let core_a = A::in_frame(first, &frame);
        let radius_a = if A::HAS_RADIUS { first.radius() } else { 0.0 };
        let radius_b = if B::HAS_RADIUS { second.radius() } else { 0.0 };
        let radii = match order {
            Order::Same => [radius_a + skin, radius_b],
            Order::Swapped => [radius_a, radius_b + skin],
        };
        let difference = MinkowskiDifference::unchecked(core_a, core_b, radii[0] + radii[1]);
        Self {
            difference,
            frame,
            order,
            radii,
        }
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

    /// The motion of the pair's A in B's frame, from that of the caller's `a` relative to `b`.
    #[inline(always)]
    pub(super) fn local_motion(&self, motion: DVec3) -> DVec3 {
        self.frame
            .inverse_transform_vector(self.order.orient(motion))
    }

    /// A point of the pair's A and one of B, as the caller's `a`'s and `b`'s.
    #[inline(always)]
    fn world_points(&self, first: DVec3, second: DVec3) -> [DVec3; 2] {
        let (first, second) = (
            self.frame.transform_point(first),
            self.frame.transform_point(second),
        );
        self.order.arrange(first, second).into()
    }

    /// The surface points of the caller's `a` and `b`, and the normal between them.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn world_contact(&self, contact: &CoreContact) -> ([DVec3; 2], DVec3) {
        let CoreContact {
            witness, normal, ..
        } = *contact;
        let points = self.world_points(
            witness.a - normal * self.radii[0],
            witness.b + normal * self.radii[1],
        );
        (
            points,
            self.order.orient(self.frame.transform_vector(normal)),
        )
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
        let (witness, [radius_a, radius_b]) = (pair.difference.closest_points(simd), pair.radii);
        let distance = pair.difference.surface_distance(&witness);
        // Each surface takes its share of the way between the cores; if they overlap, all of it.
        let way = max(distance + pair.difference.radius, f64::MIN_POSITIVE);
        let on_b = witness.b + witness.offset() * (radius_b / way);
        let on_a = if distance > 0.0 {
            witness.a - witness.offset() * (radius_a / way)
        } else {
            on_b
        };
        let [point_a, point_b] = pair.world_points(on_a, on_b);
        ClosestPoints::new(to_f32(point_a), to_f32(point_b), distance as f32)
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
        let (points, normal) = pair.world_contact(&contact);
        output::contact(points, normal, pair.difference.radius - contact.gap, margin)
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
        let [point_a, point_b] = pair.world_points(on_a, witness.b);
        ClosestParameters::new(
            s as f32,
            t as f32,
            to_f32(point_a),
            to_f32(point_b),
            distance as f32,
        )
    }
}
