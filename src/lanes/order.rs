//! Minima and maxima taken on the bits of floats.
//!
//! As integers, numbers that are not negative keep their order, and negative ones stay below them.
//! That is enough wherever a result is clamped at zero, and CPUs have more and quicker units for it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

#[inline(always)]
fn bits<S: Simd>(value: f32x8<S>) -> i32x8<S> {
    value.bitcast()
}

/// The greater value or, if both are negative, either.
#[inline(always)]
pub(super) fn greater<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    bits(a).max(bits(b.simd_into(a.simd))).bitcast()
}

/// The lesser value or, if both are negative, either.
#[inline(always)]
pub(super) fn lesser<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    bits(a).min(bits(b.simd_into(a.simd))).bitcast()
}

/// Whether `a`, which is not negative, is at most `b`. Minus zero counts as negative.
#[inline(always)]
pub(super) fn at_most<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> mask32x8<S> {
    bits(a).simd_le(bits(b))
}

#[inline(always)]
pub(super) fn clamp_unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    lesser(greater(value, 0.0), 1.0)
}
