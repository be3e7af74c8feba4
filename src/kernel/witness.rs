//! Witness points: a point on each core that shows how far apart, or how deep, the cores are.

use core::hint::select_unpredictable;

use glam::DVec3;

use crate::math::{min, sqrt};

#[derive(Clone, Copy)]
pub(crate) struct WitnessPoints {
    pub a: DVec3,
    pub b: DVec3,
}

impl WitnessPoints {
    #[inline(always)]
    pub fn offset(&self) -> DVec3 {
        self.a - self.b
    }

    #[inline(always)]
    pub fn distance_squared(&self) -> f64 {
        self.offset().length_squared()
    }

    #[inline(always)]
    pub fn swapped(self) -> Self {
        Self {
            a: self.b,
            b: self.a,
        }
    }

    /// The closest candidate, and the first of equals.
    #[inline(always)]
    pub fn closest<const N: usize>(candidates: [Self; N]) -> Self {
        let (mut best, mut least) = (0, candidates[0].distance_squared());
        for (index, candidate) in candidates.iter().enumerate().skip(1) {
            best = select_unpredictable(candidate.distance_squared() < least, index, best);
            least = min(candidate.distance_squared(), least);
        }
        candidates[best]
    }
}

/// How two cores lie: `witness.a` is `witness.b + normal · gap`.
#[derive(Clone, Copy)]
pub(crate) struct CoreContact {
    pub witness: WitnessPoints,
    /// Unit, from B towards A.
    pub normal: DVec3,
    /// The distance, or the least depth negated.
    pub gap: f64,
}

impl CoreContact {
    /// For cores that just touch at a point.
    #[inline(always)]
    pub fn touching(point: DVec3, normal: DVec3) -> Self {
        Self {
            witness: WitnessPoints { a: point, b: point },
            normal,
            gap: 0.0,
        }
    }

    /// For cores that are clearly apart.
    #[inline(always)]
    pub fn apart(witness: WitnessPoints) -> Self {
        let gap = sqrt(witness.distance_squared());
        Self {
            witness,
            normal: witness.offset() * (1.0 / gap),
            gap,
        }
    }
}
