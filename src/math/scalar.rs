//! Scalar helpers.

/// The ε of the accuracy promise.
pub(crate) const EPSILON: f64 = f32::EPSILON as f64;

/// 2 to the power of `-exponent`.
pub(crate) const fn inverse_power_of_two(exponent: u64) -> f64 {
    f64::from_bits((1023 - exponent) << 52)
}

/// The smaller value, or `b` if either is NaN. Unlike `f64::min` this is one instruction, and
/// treats signed zeros alike on every CPU.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The larger value, or `b` if either is NaN.
#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn sqrt(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}

/// The least `f32` that is not below `value`.
#[inline]
pub(crate) fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    // Adding to the bits avoids the branch of `next_up`, which would be taken half the time.
    let step = i32::from(f64::from(nearest) < value) * ((nearest.to_bits() as i32 >> 31) | 1);
    f32::from_bits(nearest.to_bits().wrapping_add_signed(step))
}

/// The first of the items with the greatest measure.
#[inline]
pub(crate) fn index_of_greatest<T>(
    items: impl IntoIterator<Item = T>,
    measure: impl Fn(T) -> f64,
) -> usize {
    let (mut best, mut greatest) = (0, f64::NEG_INFINITY);
    for (index, value) in items.into_iter().map(measure).enumerate() {
        if value > greatest {
            (best, greatest) = (index, value);
        }
    }
    best
}
