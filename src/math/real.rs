//! One number or several side by side, so that a formula is written once for both.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{max, min, sqrt};

pub(crate) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// `value` in every lane. `self` only says which lanes.
    fn filled(self, value: f64) -> Self;

    /// The smaller, or `other` if either is NaN.
    fn lesser(self, other: Self) -> Self;

    /// The larger, or `other` if either is NaN.
    fn greater(self, other: Self) -> Self;

    fn absolute(self) -> Self;

    fn root(self) -> Self;

    fn with_sign_of(self, sign: Self) -> Self;

    /// `yes` where `self` is at least `threshold`, and `no` elsewhere or on NaN.
    fn if_at_least(self, threshold: Self, yes: Self, no: Self) -> Self;

    /// Clamps to [0, 1]. NaN, as from the 0/0 of a collapsed edge, gives 0.
    #[inline(always)]
    fn clamp_unit(self) -> Self {
        self.greater(self.filled(0.0)).lesser(self.filled(1.0))
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        self.filled(1.0) / self
    }
}

impl Real for f64 {
    #[inline(always)]
    fn filled(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        min(self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        max(self, other)
    }

    #[inline(always)]
    fn absolute(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        sqrt(self)
    }

    #[inline(always)]
    fn with_sign_of(self, sign: Self) -> Self {
        self.copysign(sign)
    }

    #[inline(always)]
    fn if_at_least(self, threshold: Self, yes: Self, no: Self) -> Self {
        if self >= threshold { yes } else { no }
    }
}
