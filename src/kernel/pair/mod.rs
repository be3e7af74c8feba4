//! The queries on two cores in one space, written once for every pair.

mod moving;
mod still;

use fearless_simd::Simd;
use glam::DVec3;

use super::axes::Axes;
use super::cores::{Core, Movable};
use super::entry::Entry;
use super::nearest::{Nearest, Witness};
use super::slabs::Fold;
use super::tolerance::{NEAR, TOUCH};
use crate::math::{Span, max, sqrt};
pub(super) use moving::{Arrival, Outlook, in_time};
pub(super) use still::Touch;

/// A core that has every kernel against `B`.
pub(super) trait Against<B>: Movable + Axes<B> + Nearest<B> + Entry<B> {}

impl<A: Movable + Axes<B> + Nearest<B> + Entry<B>, B> Against<B> for A {}

#[derive(Clone, Copy)]
pub(super) struct Pair<A, B> {
    pub a: A,
    pub b: B,
    /// The sum of both shapes' radii.
    pub radius: f64,
    /// What the tolerances are fractions of.
    pub size: f64,
}

impl<A: Against<B>, B: Core> Pair<A, B> {
    #[inline(always)]
    pub fn unchecked(a: A, b: B, radius: f64) -> Self {
        let size = a.magnitude() + b.magnitude() + radius;
        Self { a, b, radius, size }
    }

    /// `None` if anything is not finite.
    #[inline(always)]
    pub fn new(a: A, b: B, radius: f64) -> Option<Self> {
        Some(Self::unchecked(a, b, radius)).filter(Self::is_finite)
    }

    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        self.size < f64::INFINITY
    }

    #[inline(always)]
    pub fn slack(&self) -> f64 {
        TOUCH * self.size
    }

    #[inline(always)]
    pub fn near(&self) -> f64 {
        NEAR * self.size
    }

    /// Whether the radius is too small to count.
    #[inline(always)]
    pub fn is_sharp(&self) -> bool {
        self.radius <= self.near()
    }

    #[inline(always)]
    pub fn fold<S: Simd, F: Fold<S>>(&self, simd: S, mut fold: F) -> F {
        self.a.fold_axes(simd, &self.b, self.slack(), &mut fold);
        fold
    }

    /// The shadow of B − A on any axis.
    #[inline(always)]
    pub fn slab(&self, axis: DVec3) -> Span {
        self.b.project(axis).minus(self.a.project(axis))
    }

    /// The distance between the surfaces, given the cores' nearest points.
    #[inline(always)]
    pub fn clearance(&self, witness: &Witness) -> f64 {
        // Shared points that were searched for are only `near` each other.
        let noise = if A::NEEDS_GUESS {
            self.near()
        } else {
            self.slack()
        };
        let clearance = sqrt(witness.distance_squared()) - self.radius;
        max(clearance, 0.0) * f64::from(u8::from(clearance > noise))
    }

    #[inline(always)]
    fn shifted(&self, offset: DVec3) -> Self {
        Self {
            a: self.a.shifted(offset),
            ..*self
        }
    }
}
