//! Closed intervals.

use super::{max, min};

/// The values from `low` to `high`: a shadow on an axis, or a stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub const EVERYTHING: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);

    #[inline(always)]
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    #[inline(always)]
    pub fn around(middle: f64, radius: f64) -> Self {
        Self::new(middle - radius, middle + radius)
    }

    #[inline(always)]
    pub fn including(self, value: f64) -> Self {
        Self::new(min(value, self.low), max(value, self.high))
    }

    #[inline(always)]
    pub fn widened(self, margin: f64) -> Self {
        Self::new(self.low - margin, self.high + margin)
    }

    /// Every value of `self` less every value of `other`.
    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self::new(self.low - other.high, self.high - other.low)
    }

    /// How far zero lies outside; negative when it is inside.
    #[inline(always)]
    pub fn gap(self) -> f64 {
        max(self.low, -self.high)
    }
}
