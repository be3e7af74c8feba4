//! How deep a sweep goes, for `ignore_separating`.
//!
//! A plane keeps the shapes apart for the whole motion, to within a depth, exactly when the volume
//! that A sweeps overlaps B by no more than that.

use fearless_simd::Simd;
use glam::DVec3;

use super::cores::Core;
use super::local_frame::{FromOperand, OwnFrame};
use super::local_pair::LocalPair;
use super::minkowski::{Against, MinkowskiDifference};
use super::sat::{AnyGap, Extruded, Fold, Inflated, slabs};
use super::sweep::PairSweep;
use crate::math::{Span, l1_norm, min};
use crate::simd::DVec3x4;

impl<'a, A: Against<B> + FromOperand, B: Core + OwnFrame> LocalPair<'a, A, B> {
    /// For shapes that touch while they are closing, whether they stay at most `depth` deep.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(in crate::kernel) fn stays_within<S: Simd>(
        simd: S,
        sweep: PairSweep<'a, '_>,
        depth: f64,
    ) -> bool {
        let Some((Self { difference, .. }, motion)) = Self::moving(sweep) else {
            return false;
        };
        let max_t = f64::from(sweep.request.options.max_t);
        let radius = difference.radius - depth;
        let eroded = MinkowskiDifference {
            radius,
            ..difference
        };
        if !eroded.is_sharp() {
            // They are closing, so if the line enters at all, it does so ahead.
            return { eroded }.entry_time(simd, motion, Span::new(0.0, max_t))
                > min(max_t, f64::MAX);
        }

        // By this time A is far past B, and going on changes nothing.
        let travel = motion * min(max_t, 8.0 * difference.size / l1_norm(motion));
        let fold = Inflated {
            fold: AnyGap::new(simd),
            radius,
        };
        let mut swept = difference.fold_axes(simd, Extruded { fold, travel });
        // The swept volume has one more edge, which crosses with all the others to make more axes.
        let (a, b) = (&difference.a, &difference.b);
        for [x, y, z] in [DVec3::AXES, a.edge_directions(), b.edge_directions()] {
            let axes = DVec3x4::gather(simd, [x, y, z, z]).cross(travel);
            swept.add(axes, slabs(a, b, axes, difference.slack()));
        }
        swept.is_separated()
    }
}
