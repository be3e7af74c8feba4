//! When a moving core first comes within a radius of another: the entry of an endless line into
//! their inflated difference.

pub(super) mod beam;
mod simplices;
mod solids;

use fearless_simd::prelude::*;
use glam::DVec3;

use super::tolerance::{NEAR, TOUCH};
use crate::math::{Quad, Span};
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
    /// The time of entry, which may be negative, or `MISS`, and a way to find where it was.
    fn entry<S: Simd>(&self, simd: S, b: &B, course: &Course) -> (f64, impl Trace);
}

/// Works out where an entry was, from the piece that was entered. It gives `None` if the kernel
/// cannot tell, and is called only for a hit.
pub(super) trait Trace: FnOnce() -> Option<Landing> {}

impl<F: FnOnce() -> Option<Landing>> Trace for F {}

/// A point of B's core, and the way from it to A's at the time of entry.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub point: DVec3,
    pub offset: DVec3,
}

#[inline(always)]
fn untraced(t: f64) -> (f64, impl Trace) {
    (t, || None)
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

    /// The landing, if no `height` of the difference along its offset is above the landing's own.
    /// One may be when a face was left to its edges.
    #[inline(always)]
    fn proven<S: Simd>(&self, landing: Landing, heights: Quad<S>) -> Option<Landing> {
        let is_behind = heights.simd_le(NEAR * self.size * self.radius);
        is_behind.all_true().then_some(landing)
    }
}
