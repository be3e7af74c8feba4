//! Choosing the instruction set, once for each query.

use fearless_simd::Simd;

/// Whether the target is the one on which the instructions are chosen at run time.
pub(super) const IS_X86: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));

/// Evaluates an expression with `$simd` bound to the best instructions that the CPU has for a type
/// of lanes. Without `std` there is no detection, and those are the ones enabled at compile time.
///
/// All that the expression calls on lanes must be inlined or pass through [`outlined`]: other
/// functions are compiled without the wider instructions.
macro_rules! with_simd {
    // Each level is one more copy to compile. SSE4.2 gains little on SSE2, and AVX-512 pays only
    // in the filters, through its mask registers.
    (f64x4, $simd:ident => $body:expr) => {
        $crate::simd::with_simd!([as_avx2], $simd => $body)
    };
    (f32x8, $simd:ident => $body:expr) => {
        $crate::simd::with_simd!([as_avx512, as_avx2], $simd => $body)
    };
    ([$($as_level:ident),*], $simd:ident => $body:expr) => {{
        use fearless_simd::Level;
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        let result = {
            let level = Level::try_detect().unwrap_or(Level::baseline());
            $(if let Some($simd) = level.$as_level() {
                fearless_simd::Simd::vectorize($simd, #[inline(always)] move || $body)
            } else)* {
                let $simd = Level::baseline().as_sse2().expect("the target has SSE2");
                $crate::simd::outlined!($simd, $body)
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
    !IS_X86 || size_of::<S::f64s>() >= size_of::<[f64; 4]>()
}
