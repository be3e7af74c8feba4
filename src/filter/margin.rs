//! How much filters pad their shapes, and the range in which that is enough.

use glam::Vec3A;

/// Up to this size, sums of products of two lengths do not overflow.
pub(crate) const MAX_MAGNITUDE: f32 = 1e15;

/// How far to grow a shape whose coordinates reach `magnitude`. Half is for the kernels, which may
/// report a touch across 8·ε·S, and half for the filter's own rounding.
pub(super) const MARGIN_PER_UNIT: f32 = 16.0 * f32::EPSILON;

/// Below this length squares underflow, and rounding errors stop shrinking with the shapes.
const LEAST_MARGIN: f32 = 1e-18;

#[inline(always)]
pub(crate) fn margin(magnitude: f32) -> f32 {
    magnitude * MARGIN_PER_UNIT + LEAST_MARGIN
}

/// The margin of boxes whose coordinates reach `magnitude`: infinite if a filter cannot judge them.
#[inline(always)]
pub(crate) fn box_margin(magnitude: f32) -> f32 {
    if magnitude <= MAX_MAGNITUDE {
        margin(magnitude)
    } else {
        f32::INFINITY
    }
}

/// Why a query has no filter.
pub(crate) enum Unfilterable {
    /// Nothing can answer it.
    NotFinite,
    /// It is huge or malformed, and what it hits is for the kernels to say.
    OutOfRange,
}

/// Checks the greatest coordinate of a query, and the vectors that it is made of.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn check_magnitude(magnitude: f32, parts: &[Vec3A]) -> Result<(), Unfilterable> {
    // A product with zero keeps a NaN, which a maximum would drop.
    let zero_or_nan: Vec3A = parts.iter().map(|&part| part * 0.0).sum();
    if zero_or_nan.is_nan() {
        Err(Unfilterable::NotFinite)
    } else if magnitude <= MAX_MAGNITUDE {
        Ok(())
    } else {
        Err(Unfilterable::OutOfRange)
    }
}
