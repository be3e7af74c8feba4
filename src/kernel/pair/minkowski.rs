//! The Minkowski difference of two cores in one frame, B − A, inflated by a radius.

use fearless_simd::Simd;
use glam::DVec3;

use super::cast::{Cast, CastInput};
use super::closest::Closest;
use super::cores::{Core, Movable, TriangleCore};
use super::sat::{Fold, SeparatingAxes, SlabCast};
use crate::kernel::tolerance::{CLEAR, NEAR, TOUCH};
use crate::math::Span;
use crate::simd::{outlined, with_simd};

/// A core that has every kernel against `B`.
pub(crate) trait Against<B>: Movable + SeparatingAxes<B> + Closest<B> + Cast<B> {}

impl<A: Movable + SeparatingAxes<B> + Closest<B> + Cast<B>, B> Against<B> for A {}

#[derive(Clone, Copy)]
pub(crate) struct MinkowskiDifference<A, B> {
    pub a: A,
    pub b: B,
    /// The sum of both shapes' radii.
    pub radius: f64,
    /// What the tolerances are fractions of.
    pub size: f64,
}

impl<A: Against<B>, B: Core> MinkowskiDifference<A, B> {
    #[inline(always)]
    pub(super) fn unchecked(a: A, b: B, radius: f64) -> Self {
        let size = a.magnitude() + b.magnitude() + radius;
        Self { a, b, radius, size }
    }

    /// `None` if anything is not finite.
    #[inline(always)]
    pub fn new(a: A, b: B, radius: f64) -> Option<Self> {
        Some(Self::unchecked(a, b, radius)).filter(Self::is_finite)
    }

    #[inline(always)]
    pub(super) fn is_finite(&self) -> bool {
        self.size < f64::INFINITY
    }

    /// [`TOUCH`], as a length.
    #[inline(always)]
    pub(super) fn slack(&self) -> f64 {
        TOUCH * self.size
    }

    /// [`NEAR`], as a length.
    #[inline(always)]
    pub(super) fn near(&self) -> f64 {
        NEAR * self.size
    }

    /// Whether the radius is too small to count.
    #[inline(always)]
    pub(super) fn is_sharp(&self) -> bool {
        self.radius <= self.near()
    }

    /// Whether the cores are clearly apart when the surfaces touch.
    #[inline(always)]
    pub(super) fn has_clear_radius(&self) -> bool {
        self.radius > 2.0 * CLEAR * self.size
    }

    /// The same, once A is moved by `offset`.
    #[inline(always)]
    pub(super) fn after(&self, offset: DVec3) -> Self {
        Self {
            a: self.a.translated(offset),
            ..*self
        }
    }

    /// The projection of B − A on any axis.
    #[inline(always)]
    pub(super) fn project(&self, axis: DVec3) -> Span {
        self.b.project(axis).minus(self.a.project(axis))
    }

    #[inline(always)]
    pub(super) fn fold_axes<S: Simd, F: Fold<S>>(&self, simd: S, mut fold: F) -> F {
        self.a.fold_axes(simd, &self.b, self.slack(), &mut fold);
        fold
    }

    /// The times for which the cores themselves overlap as A moves, and the axis that they meet
    /// along, unless none is in `window`.
    #[inline(always)]
    pub(super) fn slab_cast<S: Simd>(
        &self,
        simd: S,
        motion: DVec3,
        window: Span,
    ) -> Option<(Span, DVec3)> {
        let cast = self.fold_axes(simd, SlabCast::new(simd, motion, window));
        if cast.is_separated() {
            None
        } else {
            Some((cast.times(), cast.axis()))
        }
    }

    /// [`slab_cast`](Self::slab_cast), in a function that the rarer queries share.
    #[inline(always)]
    pub fn overlap_times<S: Simd>(
        &self,
        simd: S,
        motion: DVec3,
        window: Span,
    ) -> Option<(Span, DVec3)> {
        outlined!(simd, self.slab_cast(simd, motion, window))
    }

    #[inline(always)]
    pub(super) fn cast_input(&self, motion: DVec3, window: Span) -> CastInput {
        CastInput {
            motion,
            radius: self.radius,
            window,
            size: self.size,
        }
    }

    /// When the line along a motion that is not zero enters a difference that is not sharp, in a
    /// function that the rarer queries share.
    #[inline(always)]
    pub(super) fn entry_time<S: Simd>(&self, simd: S, motion: DVec3, window: Span) -> f64 {
        outlined!(
            simd,
            self.a
                .cast(simd, &self.b, &self.cast_input(motion, window))
                .0
        )
    }
}

/// When a line through the origin is in a triangle, and the axis that it enters along, unless that
/// is not in `window`.
pub(crate) fn line_triangle(
    direction: DVec3,
    corners: TriangleCore,
    window: Span,
) -> Option<(Span, DVec3)> {
    let difference = MinkowskiDifference::new([DVec3::ZERO], corners, 0.0)?;
    with_simd!(f64x4, simd => difference.overlap_times(simd, direction, window))
}
