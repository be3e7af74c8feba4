//! One order for a set of points, however they were given.

use alloc::vec::Vec;

use glam::DVec3;

use crate::math::{Xyz, bounds_of, lexicographic, ordered_bits, sort_by_key, to_f64};

/// A Morton curve through a box.
pub(crate) struct Curve {
    low: DVec3,
    cells_per_unit: DVec3,
}

impl Curve {
    pub fn new((low, high): (DVec3, DVec3)) -> Self {
        Self {
            low,
            cells_per_unit: 1023.0 / (high - low).max(DVec3::splat(1e-300)),
        }
    }

    #[inline]
    fn cell(&self, point: Xyz) -> u32 {
        let DVec3 { x, y, z } = (to_f64(point) - self.low) * self.cells_per_unit;
        spread_bits(x as u32) << 2 | spread_bits(y as u32) << 1 | spread_bits(z as u32)
    }

    /// The index of one of some [`sorted`] points, whose box this curve runs through.
    #[inline(never)]
    pub fn position(&self, points: &[Xyz], point: Xyz) -> usize {
        let key = |point: Xyz| (self.cell(point), sort_key(point));
        let wanted = key(point);
        points
            .partition_point(|&other| key(other) < wanted)
            .min(points.len() - 1)
    }
}

/// Finite points, each once, along a Morton curve through their box: neighbours in space are then
/// mostly neighbours in memory. Leaving out points that are no corners of the hull keeps the order.
pub(crate) fn sorted(points: &[Xyz]) -> Vec<Xyz> {
    let curve = Curve::new(bounds_of(points.iter().copied().map(to_f64)));
    let cell_and_index =
        |(index, &point): (usize, &Xyz)| u64::from(curve.cell(point)) << 32 | index as u64;
    let mut keys: Vec<u64> = points.iter().enumerate().map(cell_and_index).collect();
    keys.sort_unstable();
    // Adding zero turns -0 into +0.
    let point = |&key: &u64| points[key as u32 as usize].map(|coordinate| coordinate + 0.0);
    let mut ordered: Vec<Xyz> = keys.iter().map(point).collect();
    let mut start = 0;
    for cell in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        let in_cell = &mut ordered[start..start + cell.len()];
        // Most often they are one vertex, repeated for each of its faces.
        if in_cell.iter().any(|&point| point != in_cell[0]) {
            sort_by_key(in_cell, sort_key);
        }
        start += cell.len();
    }
    ordered.dedup();
    ordered
}

/// A number that orders points by x, then y, then z, and is equal only for equal points.
#[inline]
pub(crate) fn sort_key(point: Xyz) -> u128 {
    lexicographic(point.map(ordered_bits))
}

/// Puts two zeros between each two of ten bits.
#[inline]
fn spread_bits(bits: u32) -> u32 {
    let steps = [
        (16, 0x0300_00ff),
        (8, 0x0300_f00f),
        (4, 0x030c_30c3),
        (2, 0x0924_9249),
    ];
    steps
        .into_iter()
        .fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
