//! Choosing the instruction set, once for each query.

use fearless_simd::{Level, Simd};

/// Work that is compiled for each instruction set.
pub(crate) trait Task {
    /// Must be `#[inline(always)]`, like all that it calls on lanes: only code inlined into the
    /// dispatcher may use the wider instructions.
    fn run<S: Simd>(self, simd: S);
}

/// Runs a task with the best instructions that the CPU has. Without `std` there is no detection,
/// and those are the ones enabled at compile time.
#[inline(always)]
pub(crate) fn run(task: impl Task) {
    let level = Level::try_detect().unwrap_or(Level::baseline());
    // `dispatch!` would also compile a copy for SSE4.2, which gains little on SSE2.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(simd) = level.as_avx512() {
        run_on(simd, task);
    } else if let Some(simd) = level.as_avx2() {
        run_on(simd, task);
    } else if let Some(simd) = level.as_sse2() {
        run_on(simd, task);
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    fearless_simd::dispatch!(level, simd => run_on(simd, task));
}

#[inline(always)]
fn run_on<S: Simd>(simd: S, task: impl Task) {
    simd.vectorize(
        #[inline(always)]
        || task.run(simd),
    );
}
