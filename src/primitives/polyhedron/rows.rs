//! Vectors in rows of four, and the scan for the one with the greatest dot product.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u64x4};
use glam::DVec3;

use crate::math::Compare;
use crate::simd::{DVec3x4, Reduce};

/// The low bits of a height carry its vector's place in the scan, so that one maximum finds both.
const PLACE_BITS: u32 = 8;
const PLACE_MASK: u64 = (1 << PLACE_BITS) - 1;

/// The most vectors in one scan.
pub(super) const MAX_SCANNED: usize = 1 << PLACE_BITS;

/// The x, y and z of four vectors.
pub(super) type Row = [[f64; 4]; 3];

#[inline]
pub(super) fn row([a, b, c, d]: [DVec3; 4]) -> Row {
    [
        [a.x, b.x, c.x, d.x],
        [a.y, b.y, c.y, d.y],
        [a.z, b.z, c.z, d.z],
    ]
}

#[inline(always)]
pub(super) fn heights<S: Simd>(simd: S, &[x, y, z]: &Row, direction: DVec3) -> f64x4<S> {
    DVec3x4::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd)).dot(direction)
}

/// The greatest height, to a relative 2⁻⁴⁴, and its place. That may be out of range if the direction
/// is not finite.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn scan<S: Simd>(simd: S, rows: &[Row], direction: DVec3) -> (f64, usize) {
    let mut highest = f64x4::splat(simd, f64::NEG_INFINITY);
    let mut places = u64x4::simd_from(simd, [0, 1, 2, 3]);
    for row in rows {
        let bits: u64x4<S> = heights(simd, row, direction).bitcast();
        let marked: f64x4<S> = ((bits & !PLACE_MASK) | places).bitcast();
        highest = marked.greater(highest);
        places += 4;
    }
    let height = highest.max_element();
    (height, (height.to_bits() & PLACE_MASK) as usize)
}
