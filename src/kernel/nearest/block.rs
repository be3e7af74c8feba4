//! The nearest points of a segment and a box.

use fearless_simd::Simd;
use glam::DVec3;

use super::Witness;
use crate::kernel::cores::{Block, Edge};
use crate::math::{Across, Quad, Quads, Real, Span, quad};

/// The slope of the squared distance along the segment rises, and is linear between the places
/// where the segment crosses a face's plane. So those knots bracket its zero exactly.
#[inline(always)]
pub(crate) fn edge_block<S: Simd>(simd: S, &[start, end]: &Edge, block: &Block) -> Witness {
    let along = end - start;
    let with_end = |vector: DVec3, end: f64| [vector.x, vector.y, vector.z, end];
    let (starts, steps) = (Quads::splat(simd, start), Quads::splat(simd, along));
    let (low, high) = (steps.filled(-block.half), steps.filled(block.half));

    let everything = Span::new(
        quad(simd, [f64::NEG_INFINITY; 4]),
        quad(simd, [f64::INFINITY; 4]),
    );
    let (mut bracket, mut slope) = (
        Span::new(quad(simd, [0.0; 4]), quad(simd, [1.0; 4])),
        everything,
    );
    for crossings in [
        with_end(-block.half - start, 0.0),
        with_end(block.half - start, 1.0),
    ] {
        let knots: Quad<S> =
            (quad(simd, crossings) / quad(simd, with_end(along, 1.0))).clamp_unit();
        let points = starts + steps * knots;
        let slopes = steps.dot(points - points.max(low).min(high));
        // Above every value for a knot before the zero, and below every value for one after it.
        let side = everything.high.with_sign_of(-slopes);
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
        bracket.low.greatest(),
        bracket.high.least(),
        slope.low.greatest(),
    );
    let fraction = (falling / (falling - slope.high.least())).clamp_unit();
    let a = start + along * (before + (after - before) * fraction);
    Witness {
        a,
        b: block.clamp(a),
    }
}
