//! Vectors in rows of four, and the scan for the one with the greatest dot product.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::simd::{DVec3x4, Highest, MAX_PLACES};

/// The most vectors in one scan.
pub(super) const MAX_SCANNED: usize = MAX_PLACES;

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
    let mut highest = Highest::new(simd);
    for row in rows {
        highest.offer(heights(simd, row, direction));
    }
    highest.finish()
}
