//! Four `f64` lanes. Every operation used on them rounds as its scalar twin does, so the
//! instruction set changes the speed and never the bits.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::{Real, max, min};

pub(crate) type Quad<S> = f64x4<S>;

/// Evaluates an expression with `$simd` bound to AVX2 if the CPU has it, or else to the target's
/// baseline. All that it calls on lanes must be `#[inline(always)]`, or pass through
/// [`outlined`]: other functions are compiled without the wider instructions.
macro_rules! with_simd {
    ($simd:ident => $body:expr) => {{
        use fearless_simd::Level;
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        let result = {
            let level = Level::try_detect().unwrap_or(Level::baseline());
            match (level.as_avx2(), Level::baseline().as_sse2()) {
                (Some($simd), _) => fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    move || $body,
                ),
                (None, Some($simd)) => $crate::math::outlined!($simd, $body),
                (None, None) => unreachable!("the target has SSE2"),
            }
        };
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        let result = fearless_simd::dispatch!(Level::baseline(), $simd => $body);
        result
    }};
}

/// Evaluates an expression in a function of its own, which may use the instructions of `$simd`.
macro_rules! outlined {
    ($simd:expr, $body:expr) => {{
        // Declared at each use, so that the copies are spread over codegen units.
        #[inline(never)]
        fn call<S: fearless_simd::Simd, T>(simd: S, body: impl FnOnce() -> T) -> T {
            simd.vectorize(body)
        }
        call(
            $simd,
            #[inline(always)]
            move || $body,
        )
    }};
}

pub(crate) use {outlined, with_simd};

/// Whether kernels are worth several inlined copies. A mere fallback shares one, to build faster.
#[inline(always)]
pub(crate) const fn is_preferred<S: Simd>() -> bool {
    !IS_X86 || size_of::<S::f64s>() >= size_of::<Quad<S>>()
}

#[inline(always)]
pub(crate) fn quad<S: Simd>(simd: S, lanes: [f64; 4]) -> Quad<S> {
    lanes.simd_into(simd)
}

/// x86's own minimum and maximum treat NaN and signed zeros as [`Real`] asks; others' do not.
const IS_X86: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));

impl<S: Simd> Real for Quad<S> {
    #[inline(always)]
    fn filled(self, value: f64) -> Self {
        value.simd_into(self.simd)
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        if IS_X86 {
            self.min(other)
        } else {
            self.simd_lt(other).select(self, other)
        }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        if IS_X86 {
            self.max(other)
        } else {
            self.simd_gt(other).select(self, other)
        }
    }

    #[inline(always)]
    fn absolute(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn with_sign_of(self, sign: Self) -> Self {
        self.copysign(sign)
    }

    #[inline(always)]
    fn if_at_least(self, threshold: Self, yes: Self, no: Self) -> Self {
        self.simd_ge(threshold).select(yes, no)
    }
}

/// Questions about all four lanes, none of which may be NaN.
pub(crate) trait Across: Sized {
    fn least(self) -> f64;

    fn greatest(self) -> f64;

    /// The first lane that holds `value`.
    fn lane_of(self, value: f64) -> usize;
}

impl<S: Simd> Across for Quad<S> {
    #[inline(always)]
    fn least(self) -> f64 {
        min(min(self[0], self[2]), min(self[1], self[3]))
    }

    #[inline(always)]
    fn greatest(self) -> f64 {
        max(max(self[0], self[2]), max(self[1], self[3]))
    }

    #[inline(always)]
    fn lane_of(self, value: f64) -> usize {
        (self.simd_eq(self.filled(value)).to_bitmask() | 8).trailing_zeros() as usize & 3
    }
}
