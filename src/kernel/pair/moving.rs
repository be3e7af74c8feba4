//! First and last contact, as A moves in a straight line.

use fearless_simd::Simd;
use glam::DVec3;

use super::{Against, Pair, Touch};
use crate::kernel::cores::Core;
use crate::kernel::entry::Course;
use crate::kernel::nearest::Witness;
use crate::kernel::slabs::{Fold, Passage};
use crate::math::{EPSILON, Span, abs_sum, is_preferred, min, outlined, unit};

#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub t: f32,
    /// Its witness points are where they lie at the start.
    pub touch: Touch,
    pub started_overlapping: bool,
}

/// `t` as the caller will see it, if that is finite and at most `max_t`. Rounding first makes a
/// reported time a valid limit for the next query.
#[inline(always)]
pub(crate) fn in_time(t: f64, max_t: f32) -> Option<f32> {
    let t = t as f32;
    (t <= min(f32::MAX, max_t)).then_some(t)
}

/// Wide enough for every time that rounds to `max_t` or less.
#[inline(always)]
fn window(max_t: f32) -> Span {
    Span::new(
        0.0,
        f64::from(max_t) * (1.0 + EPSILON) + f64::from(f32::MIN_POSITIVE),
    )
}

impl<A: Against<B>, B: Core> Pair<A, B> {
    #[inline(always)]
    pub fn first_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Option<Arrival> {
        // Only a skin rounds a pair that is searched, and the others are seldom sharp.
        let pair = *self;
        if self.is_sharp() {
            if const { A::NEEDS_GUESS && is_preferred::<S>() } {
                self.sharp_arrival::<S, true>(simd, motion, max_t)
            } else {
                outlined!(simd, pair.sharp_arrival::<S, false>(simd, motion, max_t))
            }
        } else if const { !A::NEEDS_GUESS && is_preferred::<S>() } {
            self.rounded_arrival::<S, true>(simd, motion, max_t)
        } else {
            outlined!(simd, pair.rounded_arrival::<S, false>(simd, motion, max_t))
        }
    }

    /// A `HOT` caller gets its own copy of each kernel.
    #[inline(always)]
    fn sharp_arrival<S: Simd, const HOT: bool>(
        &self,
        simd: S,
        motion: DVec3,
        max_t: f32,
    ) -> Option<Arrival> {
        let (times, axis) = if const { HOT } {
            self.inline_passage(simd, motion, window(max_t))?
        } else {
            self.passage(simd, motion, window(max_t))?
        };
        if times.low <= 0.0 {
            return self.starting_touch(simd, f64::INFINITY);
        }
        let (t, travel) = (in_time(times.low, max_t)?, motion * times.low);
        let Witness { b, .. } = if const { HOT } {
            self.a
                .shifted(travel)
                .nearest(simd, &self.b, axis, self.near())
        } else {
            self.witness_at(simd, travel, axis)
        };
        let touch = Touch {
            witness: Witness { a: b - travel, b },
            normal: unit(axis),
            gap: 0.0,
        };
        Some(Arrival {
            t,
            touch,
            started_overlapping: false,
        })
    }

    #[inline(always)]
    fn rounded_arrival<S: Simd, const HOT: bool>(
        &self,
        simd: S,
        motion: DVec3,
        max_t: f32,
    ) -> Option<Arrival> {
        let speed = abs_sum(motion);
        if speed == 0.0 {
            return self.starting_touch(simd, 0.0);
        }
        // An entry this near counts as a touch at the start, whatever `max_t` is.
        let window = Span::new(0.0, window(max_t).high + self.near() / speed);
        let entry = if const { HOT } {
            self.a.entry(simd, &self.b, &self.course(motion, window))
        } else {
            self.entry(simd, motion, window)
        };
        if entry * speed <= self.near() {
            // The margin covers any disagreement between the two kernels, which could otherwise
            // each leave a touch to the other.
            let start = self.starting_touch(simd, self.near());
            if start.is_some() || entry < 0.0 {
                return start;
            }
        }
        let (t, travel) = (in_time(entry, max_t)?, motion * entry);
        let there = self.shifted(travel);
        let mut touch = if const { HOT } {
            there.touch::<S, true>(simd, f64::INFINITY)?
        } else {
            there.any_touch(simd, f64::INFINITY)?
        };
        touch.witness.a -= travel;
        Some(Arrival {
            t,
            touch,
            started_overlapping: false,
        })
    }

    #[inline(always)]
    fn starting_touch<S: Simd>(self, simd: S, margin: f64) -> Option<Arrival> {
        Some(Arrival {
            t: 0.0,
            touch: self.any_touch(simd, margin)?,
            started_overlapping: true,
        })
    }

    #[inline(always)]
    fn any_touch<S: Simd>(&self, simd: S, margin: f64) -> Option<Touch> {
        outlined!(simd, self.touch::<S, false>(simd, margin))
    }

    #[inline(always)]
    fn course(&self, motion: DVec3, window: Span) -> Course {
        Course {
            motion,
            radius: self.radius,
            window,
            size: self.size,
        }
    }

    /// For a pair that is not sharp, and a motion that is not zero.
    pub fn entry<S: Simd>(&self, simd: S, motion: DVec3, window: Span) -> f64 {
        outlined!(
            simd,
            self.a.entry(simd, &self.b, &self.course(motion, window))
        )
    }

    /// The times for which the cores themselves touch, and the axis that they meet along, unless
    /// none is in `window`.
    #[inline(always)]
    pub fn passage<S: Simd>(&self, simd: S, motion: DVec3, window: Span) -> Option<(Span, DVec3)> {
        outlined!(simd, self.inline_passage(simd, motion, window))
    }

    #[inline(always)]
    fn inline_passage<S: Simd>(
        &self,
        simd: S,
        motion: DVec3,
        window: Span,
    ) -> Option<(Span, DVec3)> {
        let passage = self.fold(simd, Passage::new(simd, motion, window));
        if passage.is_settled() {
            None
        } else {
            Some((passage.times(), passage.axis()))
        }
    }

    /// The last time of contact, or a time before 0 if there is none.
    pub fn last_touch<S: Simd>(&self, simd: S, motion: DVec3) -> f64 {
        if motion == DVec3::ZERO {
            f64::INFINITY
        } else if self.is_sharp() {
            self.passage(simd, motion, Span::EVERYTHING)
                .map_or(f64::NEG_INFINITY, |(times, _)| times.high)
        } else {
            -self.entry(simd, -motion, Span::EVERYTHING)
        }
    }
}
