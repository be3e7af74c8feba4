//! Asking for memory ahead of its use. Waiting for it is most of a large mesh's time.

const LINE_BYTES: usize = 64;

/// Starts to load a node or a leaf. The address need not be valid.
#[inline(always)]
pub(crate) fn prefetch(start: *const u8) {
    prefetch_lines::<5>(start);
}

/// Starts to load the cache line in which a value begins.
#[inline(always)]
pub(crate) fn prefetch_line<T>(value: &T) {
    prefetch_lines::<1>(core::ptr::from_ref(value).cast());
}

/// Starts to load all of a value.
#[inline(always)]
pub(crate) fn prefetch_value<T>(value: &T) {
    for offset in (0..size_of::<T>()).step_by(LINE_BYTES) {
        prefetch_lines::<1>(core::ptr::from_ref(value).cast::<u8>().wrapping_add(offset));
    }
}

/// Starts to load so many cache lines. The address need not be valid.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn prefetch_lines<const LINES: usize>(start: *const u8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn prefetch_line(_simd: Sse2, address: *const u8) {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    );
    if let Some(simd) = fearless_simd::Level::baseline().as_sse2() {
        for line in 0..LINES {
            prefetch_line(simd, start.wrapping_add(line * LINE_BYTES));
        }
    }
}

/// Other targets have no prefetch in safe Rust.
#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
#[inline(always)]
pub(crate) fn prefetch_lines<const LINES: usize>(_start: *const u8) {}
