//! Overlap, distance and depth.

use glam::DVec3;

use super::{Against, Pair};
use crate::kernel::cores::Core;
use crate::kernel::nearest::Witness;
use crate::kernel::slabs::{Apart, Fold, WidestGap};
use crate::kernel::tolerance::CLEAR;
use crate::math::{max, sqrt};

/// How two cores lie: `witness.a` is `witness.b + normal · gap`.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub witness: Witness,
    /// Unit, from B towards A.
    pub normal: DVec3,
    /// The distance, or the least depth negated.
    pub gap: f64,
}

impl<A: Against<B>, B: Core> Pair<A, B> {
    #[inline(always)]
    pub fn overlaps(&self) -> bool {
        if A::NEEDS_GUESS || self.is_sharp() {
            return !self.fold(Apart::NOT_YET).is_settled();
        }
        let reach = self.radius + self.slack();
        self.witness(DVec3::ZERO).distance_squared() <= reach * reach
    }

    #[inline(always)]
    pub fn witness(&self, guess: DVec3) -> Witness {
        self.a.nearest(&self.b, guess, self.near())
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
    pub fn distance(&self) -> f64 {
        let (guess, gap) = self.first_guess();
        if gap <= 0.0 {
            0.0
        } else {
            self.clearance(&self.witness(guess))
        }
    }

    /// For a pair that is searched, its best axis and the gap along it.
    #[inline(always)]
    pub fn first_guess(&self) -> (DVec3, f64) {
        if A::NEEDS_GUESS {
            self.gap_along(self.widest_gap(f64::INFINITY).axis())
        } else {
            (DVec3::ZERO, f64::INFINITY)
        }
    }

    #[inline(never)]
    fn widest_gap(&self, limit: f64) -> WidestGap {
        self.fold(WidestGap::new(limit))
    }

    /// The better way along a unit axis, and the gap that way.
    #[inline(always)]
    fn gap_along(&self, axis: DVec3) -> (DVec3, f64) {
        let slab = self.b.project(axis).minus(self.a.project(axis));
        (
            axis * 1f64.copysign(-slab.high - slab.low + 0.0),
            slab.gap(),
        )
    }

    /// How the cores lie, unless the surfaces are more than `margin` apart.
    #[inline(always)]
    pub fn touch(&self, margin: f64) -> Option<Touch> {
        let limit = self.radius + margin + self.slack();
        let mut guess = DVec3::ZERO;
        if A::NEEDS_GUESS {
            let widest = self.widest_gap(limit);
            if widest.is_settled() {
                return None;
            }
            let (normal, gap) = self.gap_along(widest.axis());
            if gap <= self.slack() {
                return Some(self.touch_along(normal, gap));
            }
            guess = normal;
        }
        let witness = self.witness(guess);
        let (distance_squared, clear) = (witness.distance_squared(), CLEAR * self.size);
        if distance_squared <= clear * clear {
            return Some(self.close_touch(witness)).filter(|touch| touch.gap <= limit);
        }
        (distance_squared <= limit * limit.abs()).then(|| {
            let gap = sqrt(distance_squared);
            Touch {
                witness,
                normal: witness.offset() * (1.0 / gap),
                gap,
            }
        })
    }

    /// For cores that cross, or are so close that their offset may point anywhere.
    #[inline(never)]
    fn close_touch(&self, witness: Witness) -> Touch {
        let (normal, gap) = self.gap_along(self.widest_gap(f64::INFINITY).axis());
        if gap <= self.slack() {
            return self.touch_along(normal, gap);
        }
        let distance = sqrt(witness.distance_squared());
        let (offset_normal, offset_gap) = self.gap_along(witness.offset() / distance);
        Touch {
            witness,
            normal: if offset_gap > gap {
                offset_normal
            } else {
                normal
            },
            gap: distance,
        }
    }

    /// Finds the points that meet once A is moved along the normal to close `gap`.
    #[inline(always)]
    fn touch_along(&self, normal: DVec3, gap: f64) -> Touch {
        let b = self.meeting_point(normal * -gap, normal);
        Touch {
            witness: Witness {
                a: b + normal * gap,
                b,
            },
            normal,
            gap,
        }
    }

    /// The point of B that A touches once it is moved by `offset`.
    #[inline(never)]
    pub(super) fn meeting_point(&self, offset: DVec3, normal: DVec3) -> DVec3 {
        self.shifted(offset).witness(normal).b
    }
}
