//! The closest points of a segment and a box.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::kernel::pair::cores::{BoxCore, SegmentCore};
use crate::kernel::witness::WitnessPoints;
use crate::math::{Compare, Span};
use crate::simd::{DVec3x4, Reduce};

/// The slope of the squared distance along the segment rises, and is linear between the places
/// where the segment crosses a face's plane. So those knots bracket its zero exactly.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn segment_box<S: Simd>(
    simd: S,
    &[start, end]: &SegmentCore,
    core: &BoxCore,
) -> WitnessPoints {
    let along = end - start;
    let with_end = |vector: DVec3, end: f64| [vector.x, vector.y, vector.z, end];
    let (starts, steps) = (DVec3x4::splat(simd, start), DVec3x4::splat(simd, along));
    let (low, high) = (
        DVec3x4::splat(simd, -core.half),
        DVec3x4::splat(simd, core.half),
    );

    let everything = Span::new(
        f64x4::splat(simd, f64::NEG_INFINITY),
        f64x4::splat(simd, f64::INFINITY),
    );
    let (mut bracket, mut slope) = (
        Span::new(f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0)),
        everything,
    );
    for crossings in [
        with_end(-core.half - start, 0.0),
        with_end(core.half - start, 1.0),
    ] {
        let knots: f64x4<S> = (f64x4::simd_from(simd, crossings)
            / f64x4::simd_from(simd, with_end(along, 1.0)))
        .clamp_unit();
        let points = starts + steps * knots;
        let slopes = steps.dot(points - points.greater(low).lesser(high));
        // Above every value for a knot before the zero, and below every value for one after it.
        let side = everything.high.copysign(-slopes);
        bracket = Span::new(
            knots.lesser(side).greater(bracket.low),
            knots.greater(side).lesser(bracket.high),
        );
        slope = Span::new(
            slopes.lesser(side).greater(slope.low),
            slopes.greater(side).lesser(slope.high),
        );
    }
    let (before, after, falling) = (
        bracket.low.max_element(),
        bracket.high.min_element(),
        slope.low.max_element(),
    );
    let fraction = (falling / (falling - slope.high.min_element())).clamp_unit();
    let a = start + along * (before + (after - before) * fraction);
    WitnessPoints {
        a,
        b: core.clamp(a),
    }
}
