//! Folds a pair's candidate axes three ways: into overlap, the widest gap, or the times of a sweep.
//!
//! A slab is the projection of the Minkowski difference on an axis of any length, and they come four
//! at a time. The cores overlap when every slab holds zero. A zero axis gives 0/0, which each
//! comparison's order drops.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::DVec3;

use crate::math::{Compare, Span, max, min, normalize_or_y};
use crate::simd::{DVec3x4, Reduce};

pub(crate) type Slabs<S> = Span<f64x4<S>>;

pub(crate) trait Fold<S: Simd> {
    fn add(&mut self, axes: DVec3x4<S>, slabs: Slabs<S>);

    /// Whether the axes so far prove a miss, so that no further one can matter.
    fn is_separated(&self) -> bool;

    /// Adds `edges` crossed with each coordinate axis. A point's projections on those three are
    /// the components of point × edge.
    #[inline(always)]
    fn add_crosses(&mut self, edges: DVec3x4<S>, low: DVec3x4<S>, high: DVec3x4<S>) {
        let (DVec3x4::<S> { x, y, z }, zero) = (edges, f64x4::splat(edges.simd(), 0.0));
        self.add(DVec3x4::new(zero, z, -y), Span::new(low.x, high.x));
        self.add(DVec3x4::new(-z, zero, x), Span::new(low.y, high.y));
        self.add(DVec3x4::new(y, -x, zero), Span::new(low.z, high.z));
    }
}

/// The axis with the highest score so far, in each lane.
struct BestAxes<S: Simd> {
    scores: f64x4<S>,
    axes: DVec3x4<S>,
}

impl<S: Simd> BestAxes<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            scores: f64x4::splat(simd, f64::NEG_INFINITY),
            axes: DVec3x4::splat(simd, DVec3::Y),
        }
    }

    #[inline(always)]
    fn offer(&mut self, scores: f64x4<S>, axes: DVec3x4<S>) {
        self.axes = DVec3x4::select(scores.simd_gt(self.scores), axes, self.axes);
        self.scores = scores.greater(self.scores);
    }

    #[inline(always)]
    fn best_axis(&self) -> DVec3 {
        self.axes
            .lane(self.scores.lane_of(self.scores.max_element()))
    }
}

/// Whether any axis separates.
pub(crate) struct AnyGap<S: Simd>(f64x4<S>);

impl<S: Simd> AnyGap<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(f64x4::splat(simd, 0.0))
    }
}

impl<S: Simd> Fold<S> for AnyGap<S> {
    #[inline(always)]
    fn add(&mut self, _axes: DVec3x4<S>, slabs: Slabs<S>) {
        self.0 = slabs.gap().greater(self.0);
    }

    #[inline(always)]
    fn is_separated(&self) -> bool {
        self.0.simd_gt(0.0).any_true()
    }
}

/// The axis with the widest gap, which for overlapping cores is the one of least depth.
pub(crate) struct WidestGap<S: Simd> {
    /// Scored by the signed square of the gap, which needs no root.
    best: BestAxes<S>,
    limit_score: f64,
}

impl<S: Simd> WidestGap<S> {
    /// Only a gap above `limit` counts as separated.
    #[inline(always)]
    pub fn new(simd: S, limit: f64) -> Self {
        Self {
            best: BestAxes::new(simd),
            limit_score: limit * limit.abs(),
        }
    }

    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        normalize_or_y(self.best.best_axis())
    }
}

impl<S: Simd> Fold<S> for WidestGap<S> {
    #[inline(always)]
    fn add(&mut self, axes: DVec3x4<S>, slabs: Slabs<S>) {
        let gaps = slabs.gap();
        self.best
            .offer(gaps * gaps.abs() / axes.length_squared(), axes);
    }

    #[inline(always)]
    fn is_separated(&self) -> bool {
        self.best.scores.simd_gt(self.limit_score).any_true()
    }
}

/// The swept SAT: the slab test of a ray along A's motion, which gives the times when it is inside
/// every slab.
pub(crate) struct SlabCast<S: Simd> {
    motion: DVec3,
    window: Span,
    entries: BestAxes<S>,
    exits: f64x4<S>,
}

impl<S: Simd> SlabCast<S> {
    /// It is separated once no time in `window` is left.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(simd: S, motion: DVec3, window: Span) -> Self {
        // A still axis whose slab is elsewhere is entered at infinity, or left before all time.
        let window = Span::new(max(window.low, f64::MIN), min(window.high, f64::MAX));
        Self {
            motion,
            window,
            entries: BestAxes::new(simd),
            exits: f64x4::splat(simd, f64::INFINITY),
        }
    }

    #[inline(always)]
    pub fn times(&self) -> Span {
        Span::new(self.entries.scores.max_element(), self.exits.min_element())
    }

    /// The axis of the last slab entered, against the motion.
    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        let axis = self.entries.best_axis();
        axis * 1f64.copysign(-axis.dot(self.motion))
    }
}

impl<S: Simd> Fold<S> for SlabCast<S> {
    #[inline(always)]
    fn add(&mut self, axes: DVec3x4<S>, slabs: Slabs<S>) {
        let inverse_speed = 1.0 / axes.dot(self.motion);
        let (at_low, at_high) = (slabs.low * inverse_speed, slabs.high * inverse_speed);
        self.entries.offer(at_low.lesser(at_high), axes);
        self.exits = at_low.greater(at_high).lesser(self.exits);
    }

    #[inline(always)]
    fn is_separated(&self) -> bool {
        let times = self.times();
        max(times.low, self.window.low) > min(times.high, self.window.high)
    }
}

/// Passes on slabs that are wider by a radius.
pub(crate) struct Inflated<F> {
    pub fold: F,
    pub radius: f64,
}

impl<S: Simd, F: Fold<S>> Fold<S> for Inflated<F> {
    #[inline(always)]
    fn add(&mut self, axes: DVec3x4<S>, slabs: Slabs<S>) {
        self.fold.add(
            axes,
            slabs.widened(axes.length_squared().sqrt() * self.radius),
        );
    }

    #[inline(always)]
    fn is_separated(&self) -> bool {
        self.fold.is_separated()
    }
}

/// Passes on the slabs of the volume that A sweeps along `travel`.
pub(crate) struct Extruded<F> {
    pub fold: F,
    pub travel: DVec3,
}

impl<S: Simd, F: Fold<S>> Fold<S> for Extruded<F> {
    #[inline(always)]
    fn add(&mut self, axes: DVec3x4<S>, slabs: Slabs<S>) {
        let along = axes.dot(self.travel);
        self.fold.add(
            axes,
            slabs.minus(Span::point(f64x4::splat(along.simd, 0.0)).including(along)),
        );
    }

    #[inline(always)]
    fn is_separated(&self) -> bool {
        self.fold.is_separated()
    }
}
