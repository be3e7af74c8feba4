//! The greatest of many values that come four at a time, and its place among them.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u64x4};

use super::f64x4::Reduce;
use crate::math::Compare;

/// The low bits of a value carry its place, so that one maximum finds both.
const PLACE_BITS: u32 = 8;
const PLACE_MASK: u64 = (1 << PLACE_BITS) - 1;

/// The most values that one [`Highest`] can be offered.
pub(crate) const MAX_PLACES: usize = 1 << PLACE_BITS;

pub(crate) struct Highest<S: Simd> {
    values: f64x4<S>,
    places: u64x4<S>,
}

impl<S: Simd> Highest<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            values: f64x4::splat(simd, f64::NEG_INFINITY),
            places: u64x4::simd_from(simd, [0, 1, 2, 3]),
        }
    }

    /// Adds the next four. None may be infinite: with a place in its low bits that is a signalling
    /// NaN, which the maximum drops on x86 but keeps on aarch64.
    #[inline(always)]
    pub fn offer(&mut self, values: f64x4<S>) {
        let bits: u64x4<S> = values.bitcast();
        let marked: f64x4<S> = ((bits & !PLACE_MASK) | self.places).bitcast();
        self.values = marked.greater(self.values);
        self.places += 4;
    }

    /// The greatest value, to a relative 2⁻⁴⁴, and its place.
    #[inline(always)]
    pub fn finish(self) -> (f64, usize) {
        let value = self.values.max_element();
        (value, (value.to_bits() & PLACE_MASK) as usize)
    }
}
