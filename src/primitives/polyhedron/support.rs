//! A hull's support point: its vertex that is farthest in a direction.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u64x4};
use glam::DVec3;

use crate::math::Compare;
use crate::simd::{DVec3x4, Reduce};

/// The low bits of a height carry its vertex's place in the scan, so that one maximum finds both.
const PLACE_BITS: u32 = 8;
const PLACE_MASK: u64 = (1 << PLACE_BITS) - 1;

/// Vertices in rows of four, with the last one repeated.
#[derive(Debug, PartialEq)]
pub(crate) struct VertexRows(Vec<[[f64; 4]; 3]>);

impl VertexRows {
    /// `vertices` is not empty.
    pub fn new(vertices: &[DVec3]) -> Self {
        let row = |four: &[DVec3]| {
            [0, 1, 2].map(|axis| [0, 1, 2, 3].map(|lane| four[lane.min(four.len() - 1)][axis]))
        };
        Self(vertices.chunks(4).map(row).collect())
    }

    /// A vertex within 2⁻⁴⁴ of the greatest height, and the same one on every CPU.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec3) -> DVec3 {
        let mut best = (f64::NEG_INFINITY, DVec3::ZERO);
        for rows in self.0.chunks(1 << (PLACE_BITS - 2)) {
            let (height, vertex) = scan(simd, rows, direction);
            if self.0.len() == rows.len() {
                return vertex;
            }
            if height > best.0 {
                best = (height, vertex);
            }
        }
        best.1
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn scan<S: Simd>(simd: S, rows: &[[[f64; 4]; 3]], direction: DVec3) -> (f64, DVec3) {
    let (mut highest, mut places) = (
        f64x4::splat(simd, f64::NEG_INFINITY),
        u64x4::simd_from(simd, [0, 1, 2, 3]),
    );
    for &[x, y, z] in rows {
        let vertices = DVec3x4::new(x.simd_into(simd), y.simd_into(simd), z.simd_into(simd));
        let bits: u64x4<S> = vertices.dot(direction).bitcast();
        highest = ((bits & !PLACE_MASK) | places)
            .bitcast::<f64x4<S>>()
            .greater(highest);
        places += 4;
    }
    let height = highest.max_element();
    let place = (height.to_bits() & PLACE_MASK) as usize;
    let [x, y, z] = &rows[(place / 4).min(rows.len() - 1)];
    (height, DVec3::new(x[place % 4], y[place % 4], z[place % 4]))
}
