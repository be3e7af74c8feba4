//! A ray cast on the inflated Minkowski difference: when a moving core first comes within a radius
//! of another.

mod boxes;
mod simplices;
mod thick_line;

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::kernel::tolerance::{NEAR, TOUCH};
use crate::kernel::witness::{CoreContact, WitnessPoints};
use crate::math::Span;
pub(crate) use thick_line::ThickLine;

/// A's relative motion, as a line through the origin.
pub(crate) struct CastInput {
    /// Not zero.
    pub motion: DVec3,
    /// Not so small as to count as none.
    pub radius: f64,
    /// The times of interest. A solid that the line is not in during them may give a `MISS`.
    pub window: Span,
    /// What the tolerances are fractions of.
    pub size: f64,
}

pub(crate) trait Cast<B> {
    /// The time at which the line enters, which may be negative or `MISS`, and a function that
    /// gives the contact then. Only a hit calls that, and it gives `None` if it cannot tell.
    fn cast<S: Simd>(
        &self,
        simd: S,
        b: &B,
        input: &CastInput,
    ) -> (f64, impl FnOnce() -> Option<CoreContact>);
}

impl CastInput {
    #[inline(always)]
    fn slack(&self) -> f64 {
        TOUCH * self.size
    }

    #[inline(always)]
    fn thick_line(&self) -> ThickLine {
        ThickLine::new(self.motion, self.radius, self.slack())
    }

    /// The contact at a point of B with A `offset` away, if that is so nearly a radius that it
    /// needs no root to make it a normal.
    #[inline(always)]
    fn contact(&self, b: DVec3, offset: DVec3) -> Option<CoreContact> {
        let normal = offset * (1.0 / self.radius);
        ((normal.length_squared() - 1.0).abs() <= NEAR).then_some(CoreContact {
            witness: WitnessPoints { a: b + offset, b },
            normal,
            gap: self.radius,
        })
    }

    /// The same, if the offset separates the cores: no corner of the difference has a height along
    /// it above the contact's. One may, when a narrow face was left to its edges.
    #[inline(always)]
    fn proven_contact<S: Simd>(
        &self,
        b: DVec3,
        offset: DVec3,
        heights: f64x4<S>,
    ) -> Option<CoreContact> {
        if heights.simd_le(NEAR * self.size * self.radius).all_true() {
            self.contact(b, offset)
        } else {
            None
        }
    }
}
