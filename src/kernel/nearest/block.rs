//! The nearest points of a segment and a box.

use super::Witness;
use crate::kernel::cores::{Block, Edge};
use crate::math::{Span, clamp_unit, max, min};

/// The slope of the squared distance along the segment rises, and is linear between the places
/// where the segment crosses a face's plane. So those places bracket its zero exactly.
#[inline(always)]
pub(crate) fn edge_block(&[start, end]: &Edge, block: &Block) -> Witness {
    let along = end - start;
    let (low, high) = ((-block.half - start) / along, (block.half - start) / along);
    let knots = [0.0, 1.0, low.x, high.x, low.y, high.y, low.z, high.z].map(clamp_unit);
    let slopes = knots.map(|t| {
        let point = start + along * t;
        along.dot(point - block.clamp(point))
    });

    let (mut bracket, mut slope) = (Span::new(0.0, 1.0), Span::EVERYTHING);
    for (t, value) in knots.into_iter().zip(slopes) {
        // Pushes the knot out of whichever side it is not on, without a branch.
        let rising = f64::INFINITY.copysign(value);
        bracket.low = max(min(t, -rising), bracket.low);
        bracket.high = min(max(t, -rising), bracket.high);
        slope.low = max(min(value, -rising), slope.low);
        slope.high = min(max(value, -rising), slope.high);
    }
    let fraction = clamp_unit(slope.low / (slope.low - slope.high));
    let a = start + along * (bracket.low + (bracket.high - bracket.low) * fraction);
    Witness {
        a,
        b: block.clamp(a),
    }
}
