//! What the kernels need of `min` and `max`, and neither glam nor fearless_simd promises: with a NaN
//! on either side, or two zeros, the result is the second operand.
//!
//! The slab test drops 0 × ∞ that way, and other tests keep a NaN by putting it last.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3A, Vec4};

use super::with_simd;
use crate::math::Compare;

const UNORDERED: [(f32, f32); 6] = [
    (f32::NAN, 1.0),
    (f32::NAN, f32::NEG_INFINITY),
    (1.0, f32::NAN),
    (f32::INFINITY, f32::NAN),
    (0.0, -0.0),
    (-0.0, 0.0),
];

#[track_caller]
fn assert_second<const N: usize>(results: impl Fn(f32, f32) -> [[f64; N]; 2]) {
    for (a, b) in UNORDERED {
        // The compiler would otherwise work these out by its own rules.
        let (a, b) = core::hint::black_box((a, b));
        for result in results(a, b).into_iter().flatten() {
            let is_same = result.to_bits() == f64::from(b).to_bits();
            assert!(
                is_same || result.is_nan() && b.is_nan(),
                "{a}, {b}: {result}"
            );
        }
    }
}

#[test]
fn glam_gives_the_second_operand() {
    macro_rules! check {
        ($($vector:ty),*) => {$(
            assert_second(|a, b| {
                let (a, b) = (<$vector>::splat(From::from(a)), <$vector>::splat(From::from(b)));
                [a.min(b), a.max(b)].map(|result| result.to_array().map(f64::from))
            });
        )*};
    }
    check!(Vec3A, Vec4, DVec3);
}

#[test]
fn so_do_lanes_with_the_best_instructions_and_with_the_plainest() {
    #[inline(always)]
    fn results<S: Simd>(simd: S, a: f32, b: f32) -> [[f64; 4]; 2] {
        let (a, b) = (f64x4::splat(simd, a.into()), f64x4::splat(simd, b.into()));
        [a.lesser(b).into(), a.greater(b).into()]
    }
    assert_second(|a, b| with_simd!(f64x4, simd => results(simd, a, b)));
    assert_second(|a, b| {
        let plainest = fearless_simd::Level::baseline();
        fearless_simd::dispatch!(plainest, simd => results(simd, a, b))
    });
}
