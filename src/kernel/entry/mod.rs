//! When a moving core first comes within a radius of another: the entry of an endless line into
//! their inflated difference.

pub(super) mod beam;
mod simplices;
mod solids;

use fearless_simd::Simd;
use glam::DVec3;

use super::tolerance::TOUCH;
use crate::math::Span;
use beam::Beam;

pub(super) struct Course {
    /// A's motion relative to B. Not zero.
    pub motion: DVec3,
    /// Not so small as to count as none.
    pub radius: f64,
    /// The times of interest. A solid that the line is not in during them may give a `MISS`.
    pub window: Span,
    /// What the tolerances are fractions of.
    pub size: f64,
}

pub(super) trait Entry<B> {
    /// The time of entry, which may be negative, or `MISS`.
    fn entry<S: Simd>(&self, simd: S, b: &B, course: &Course) -> f64;
}

impl Course {
    #[inline(always)]
    fn slack(&self) -> f64 {
        TOUCH * self.size
    }

    #[inline(always)]
    fn beam(&self) -> Beam {
        Beam::new(self.motion, self.radius, self.slack())
    }
}
