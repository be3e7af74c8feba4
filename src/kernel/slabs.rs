//! Folds a pair's candidate axes three ways: into overlap, the widest gap, or a swept passage.
//!
//! A slab is the shadow of B − A on an axis of any length, and they come four at a time. The cores
//! overlap when every slab holds zero. A zero axis gives 0/0, which each comparison's order drops.

use fearless_simd::prelude::*;
use glam::DVec3;

use crate::math::{Across, Quad, Quads, Real, Span, max, min, quad, unit};

pub(super) type Slabs<S> = Span<Quad<S>>;

pub(super) trait Fold<S: Simd> {
    fn add(&mut self, axes: Quads<S>, slabs: Slabs<S>);

    /// Whether further axes can no longer matter.
    fn is_settled(&self) -> bool;

    /// Adds `edges` crossed with each coordinate axis. A point's shadows on those three are the
    /// components of point × edge.
    #[inline(always)]
    fn add_crosses(&mut self, edges: Quads<S>, low: Quads<S>, high: Quads<S>) {
        let (Quads::<S> { x, y, z }, zero) = (edges, edges.x.filled(0.0));
        self.add(Quads::new(zero, z, -y), Span::new(low.x, high.x));
        self.add(Quads::new(-z, zero, x), Span::new(low.y, high.y));
        self.add(Quads::new(y, -x, zero), Span::new(low.z, high.z));
    }
}

/// The axis with the highest score so far, in each lane.
struct Leaders<S: Simd> {
    scores: Quad<S>,
    axes: Quads<S>,
}

impl<S: Simd> Leaders<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self {
            scores: quad(simd, [f64::NEG_INFINITY; 4]),
            axes: Quads::splat(simd, DVec3::Y),
        }
    }

    #[inline(always)]
    fn offer(&mut self, scores: Quad<S>, axes: Quads<S>) {
        self.axes = Quads::select(scores.simd_gt(self.scores), axes, self.axes);
        self.scores = scores.greater(self.scores);
    }

    #[inline(always)]
    fn best_axis(&self) -> DVec3 {
        self.axes.lane(self.scores.lane_of(self.scores.greatest()))
    }
}

/// Whether any axis separates.
pub(super) struct Apart<S: Simd>(Quad<S>);

impl<S: Simd> Apart<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self(quad(simd, [0.0; 4]))
    }
}

impl<S: Simd> Fold<S> for Apart<S> {
    #[inline(always)]
    fn add(&mut self, _axes: Quads<S>, slabs: Slabs<S>) {
        self.0 = slabs.gap().greater(self.0);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.0.simd_gt(0.0).any_true()
    }
}

/// The axis with the widest gap, which for overlapping cores is the one of least depth.
pub(super) struct WidestGap<S: Simd> {
    /// Scored by the signed square of the gap, which needs no root.
    leaders: Leaders<S>,
    enough: f64,
}

impl<S: Simd> WidestGap<S> {
    /// Settles on any gap above `limit`.
    #[inline(always)]
    pub fn new(simd: S, limit: f64) -> Self {
        Self {
            leaders: Leaders::new(simd),
            enough: limit * limit.abs(),
        }
    }

    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        unit(self.leaders.best_axis())
    }
}

impl<S: Simd> Fold<S> for WidestGap<S> {
    #[inline(always)]
    fn add(&mut self, axes: Quads<S>, slabs: Slabs<S>) {
        let gaps = slabs.gap();
        self.leaders
            .offer(gaps * gaps.abs() / axes.length_squared(), axes);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.leaders.scores.simd_gt(self.enough).any_true()
    }
}

/// The times for which A, moving, is inside every slab.
pub(super) struct Passage<S: Simd> {
    motion: DVec3,
    window: Span,
    entries: Leaders<S>,
    exits: Quad<S>,
}

impl<S: Simd> Passage<S> {
    /// Settles once no time in `window` is left.
    #[inline(always)]
    pub fn new(simd: S, motion: DVec3, window: Span) -> Self {
        // A still axis whose slab is elsewhere is entered at infinity, or left before all time.
        let window = Span::new(max(window.low, f64::MIN), min(window.high, f64::MAX));
        Self {
            motion,
            window,
            entries: Leaders::new(simd),
            exits: quad(simd, [f64::INFINITY; 4]),
        }
    }

    #[inline(always)]
    pub fn times(&self) -> Span {
        Span::new(self.entries.scores.greatest(), self.exits.least())
    }

    /// The axis of the last slab entered, against the motion.
    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        let axis = self.entries.best_axis();
        axis * 1f64.copysign(-axis.dot(self.motion))
    }
}

impl<S: Simd> Fold<S> for Passage<S> {
    #[inline(always)]
    fn add(&mut self, axes: Quads<S>, slabs: Slabs<S>) {
        let slowness = axes.dot(axes.filled(self.motion)).inverse();
        let (at_low, at_high) = (slabs.low * slowness, slabs.high * slowness);
        self.entries.offer(at_low.lesser(at_high), axes);
        self.exits = at_low.greater(at_high).lesser(self.exits);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        let times = self.times();
        max(times.low, self.window.low) > min(times.high, self.window.high)
    }
}

/// Passes on slabs that are wider by a radius.
pub(super) struct Inflated<F> {
    pub fold: F,
    pub radius: f64,
}

impl<S: Simd, F: Fold<S>> Fold<S> for Inflated<F> {
    #[inline(always)]
    fn add(&mut self, axes: Quads<S>, slabs: Slabs<S>) {
        self.fold.add(
            axes,
            slabs.widened(axes.length_squared().root() * self.radius),
        );
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.fold.is_settled()
    }
}

/// Passes on the slabs of A drawn out along `travel`.
pub(super) struct Extruded<F> {
    pub fold: F,
    pub travel: DVec3,
}

impl<S: Simd, F: Fold<S>> Fold<S> for Extruded<F> {
    #[inline(always)]
    fn add(&mut self, axes: Quads<S>, slabs: Slabs<S>) {
        let along = axes.dot(axes.filled(self.travel));
        self.fold.add(
            axes,
            slabs.minus(Span::point(along.filled(0.0)).including(along)),
        );
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.fold.is_settled()
    }
}
