//! Folds a pair's candidate axes three ways: into overlap, the widest gap, or a swept passage.
//!
//! A slab is the shadow of B − A on an axis of any length. The cores overlap when every slab holds
//! zero. A zero axis gives 0/0, which the order of each comparison drops.

use glam::DVec3;

use crate::math::{Span, length, max, min, unit};

/// Three slabs side by side.
#[derive(Clone, Copy)]
pub(super) struct Slabs {
    pub low: DVec3,
    pub high: DVec3,
}

impl Slabs {
    #[inline(always)]
    pub fn around(middle: DVec3, radius: DVec3) -> Self {
        Self {
            low: middle - radius,
            high: middle + radius,
        }
    }

    /// The least and greatest of each component of `shadow` over some corners.
    #[inline(always)]
    pub fn of<const N: usize>(corners: &[DVec3; N], shadow: impl Fn(DVec3) -> DVec3) -> Self {
        let first = shadow(corners[0]);
        corners[1..].iter().fold(
            Self {
                low: first,
                high: first,
            },
            |slabs, &corner| {
                let next = shadow(corner);
                Self {
                    low: next.min(slabs.low),
                    high: next.max(slabs.high),
                }
            },
        )
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self {
            low: self.low - other.high,
            high: self.high - other.low,
        }
    }

    #[inline(always)]
    pub fn widened(self, margin: DVec3) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }
}

pub(super) trait Fold {
    fn add(&mut self, axis: DVec3, slab: Span);

    /// Whether further axes can no longer matter.
    fn is_settled(&self) -> bool;

    /// Y comes first, so that it wins a tie.
    #[inline(always)]
    fn add_three(&mut self, [x, y, z]: [DVec3; 3], Slabs { low, high }: Slabs) {
        self.add(y, Span::new(low.y, high.y));
        self.add(x, Span::new(low.x, high.x));
        self.add(z, Span::new(low.z, high.z));
    }

    /// Adds `edge` crossed with each coordinate axis. A point's shadows on those three are the
    /// components of point × edge.
    #[inline(always)]
    fn add_crosses(&mut self, edge: DVec3, slabs: Slabs) {
        let DVec3 { x, y, z } = edge;
        let axes = [
            DVec3::new(0.0, z, -y),
            DVec3::new(-z, 0.0, x),
            DVec3::new(y, -x, 0.0),
        ];
        self.add_three(axes, slabs);
    }
}

/// The item with the highest score so far, kept without a branch: a loser goes to a spare slot.
pub(super) struct Best<T> {
    pub score: f64,
    slots: [T; 2],
}

impl<T: Copy> Best<T> {
    #[inline(always)]
    pub fn new(score: f64, item: T) -> Self {
        Self {
            score,
            slots: [item; 2],
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, score: f64, item: T) {
        self.replace_if(score > self.score, item);
        self.score = max(score, self.score);
    }

    #[inline(always)]
    pub fn replace_if(&mut self, condition: bool, item: T) {
        self.slots[usize::from(condition)] = item;
    }

    #[inline(always)]
    pub fn item(&self) -> T {
        self.slots[1]
    }
}

/// Whether any axis separates.
pub(super) struct Apart(f64);

impl Apart {
    pub const NOT_YET: Self = Self(0.0);
}

impl Fold for Apart {
    #[inline(always)]
    fn add(&mut self, _axis: DVec3, slab: Span) {
        self.0 = max(slab.gap(), self.0);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.0 > 0.0
    }
}

/// The axis with the widest gap, which for overlapping cores is the one of least depth.
pub(super) struct WidestGap {
    /// Scored by the signed square of the gap, which needs no root.
    best: Best<DVec3>,
    enough: f64,
}

impl WidestGap {
    /// Settles on any gap above `limit`.
    #[inline(always)]
    pub fn new(limit: f64) -> Self {
        Self {
            best: Best::new(f64::NEG_INFINITY, DVec3::Y),
            enough: limit * limit.abs(),
        }
    }

    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        unit(self.best.item())
    }
}

impl Fold for WidestGap {
    #[inline(always)]
    fn add(&mut self, axis: DVec3, slab: Span) {
        let gap = slab.gap();
        self.best
            .offer(gap * gap.abs() / axis.length_squared(), axis);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.best.score > self.enough
    }
}

/// The times for which A, moving, is inside every slab.
pub(super) struct Passage {
    motion: DVec3,
    window: Span,
    last_entered: Best<DVec3>,
    pub exit: f64,
}

impl Passage {
    /// Settles once no time in `window` is left.
    #[inline(always)]
    pub fn new(motion: DVec3, window: Span) -> Self {
        let last_entered = Best::new(f64::NEG_INFINITY, motion);
        Self {
            motion,
            window,
            last_entered,
            exit: f64::INFINITY,
        }
    }

    #[inline(always)]
    pub fn enter(&self) -> f64 {
        self.last_entered.score
    }

    /// The unit normal of the last slab entered, against the motion.
    #[inline(always)]
    pub fn normal(&self) -> DVec3 {
        let axis = self.last_entered.item();
        unit(axis) * 1f64.copysign(-axis.dot(self.motion))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        // A still axis whose slab is elsewhere is entered at infinity, or left before all time.
        max(max(self.enter(), self.window.low), f64::MIN)
            > min(min(self.exit, self.window.high), f64::MAX)
    }
}

impl Fold for Passage {
    #[inline(always)]
    fn add(&mut self, axis: DVec3, slab: Span) {
        let slowness = 1.0 / axis.dot(self.motion);
        let (at_low, at_high) = (slab.low * slowness, slab.high * slowness);
        self.last_entered.offer(min(at_low, at_high), axis);
        self.exit = min(max(at_low, at_high), self.exit);
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.is_empty()
    }
}

/// Passes on slabs that are wider by a radius.
pub(super) struct Inflated<F> {
    pub fold: F,
    pub radius: f64,
}

impl<F: Fold> Fold for Inflated<F> {
    #[inline(always)]
    fn add(&mut self, axis: DVec3, slab: Span) {
        self.fold
            .add(axis, slab.widened(self.radius * length(axis)));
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

impl<F: Fold> Fold for Extruded<F> {
    #[inline(always)]
    fn add(&mut self, axis: DVec3, slab: Span) {
        self.fold.add(
            axis,
            slab.minus(Span::new(0.0, 0.0).including(axis.dot(self.travel))),
        );
    }

    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.fold.is_settled()
    }
}
