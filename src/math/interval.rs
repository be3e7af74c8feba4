//! Closed intervals.

use super::Real;

/// The values from `low` to `high`: a projection on an axis, or a stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<T = f64> {
    pub low: T,
    pub high: T,
}

impl Span {
    pub const EVERYTHING: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
}

impl<T: Real> Span<T> {
    #[inline(always)]
    pub const fn new(low: T, high: T) -> Self {
        Self { low, high }
    }

    #[inline(always)]
    pub const fn point(value: T) -> Self {
        Self::new(value, value)
    }

    #[inline(always)]
    pub fn around(middle: T, radius: T) -> Self {
        Self::point(middle).widened(radius)
    }

    #[inline(always)]
    pub fn including(self, value: T) -> Self {
        Self::new(value.lesser(self.low), value.greater(self.high))
    }

    #[inline(always)]
    pub fn widened(self, margin: T) -> Self {
        Self::new(self.low - margin, self.high + margin)
    }

    /// Every value of `self` less every value of `other`.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    /// How far zero lies outside; negative when it is inside.
    #[inline(always)]
    pub fn gap(self) -> T {
        self.low.greater(-self.high)
    }
}
