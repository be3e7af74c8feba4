//! First and last contact, as A moves in a straight line.

use fearless_simd::Simd;
use glam::DVec3;

use super::{Against, Pair, Touch};
use crate::kernel::cores::Core;
use crate::kernel::entry::Course;
use crate::kernel::slabs::{Fold, Passage};
use crate::kernel::verdict::Verdict;
use crate::math::{EPSILON, Span, abs_sum, min, outlined, unit};

#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub t: f32,
    /// Its witness points are where they lie at the start.
    pub touch: Touch,
    pub started_overlapping: bool,
}

impl Arrival {
    /// From the touch once A has gone `travel`.
    #[inline(always)]
    fn after(t: f32, travel: DVec3, mut touch: Touch) -> Self {
        touch.witness.a -= travel;
        Self {
            t,
            touch,
            started_overlapping: false,
        }
    }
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
    /// The usual outcomes of [`first_touch`](Self::first_touch), with every kernel inlined and
    /// nothing else in their way.
    #[inline(always)]
    pub fn quick_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Verdict<Arrival> {
        // Only a skin rounds a pair that is searched, and the others are seldom sharp.
        if const { A::NEEDS_GUESS } {
            if !self.is_sharp() {
                return Verdict::Unsure;
            }
            let Some((times, axis)) = self.inline_passage(simd, motion, window(max_t)) else {
                return Verdict::Miss;
            };
            let Some(t) = in_time(times.low, max_t).filter(|_| times.low > 0.0) else {
                return Verdict::Unsure;
            };
            let travel = motion * times.low;
            let point = self.meeting_point::<S, true>(simd, travel, axis);
            Verdict::Hit(Arrival::after(t, travel, Touch::at(point, unit(axis))))
        } else {
            let speed = abs_sum(motion);
            if !self.has_clear_radius() || speed == 0.0 {
                return Verdict::Unsure;
            }
            let entry = self.a.entry(
                simd,
                &self.b,
                &self.course(motion, self.rounded_window(speed, max_t)),
            );
            if entry * speed <= self.near() {
                return Verdict::Unsure;
            }
            let Some(t) = in_time(entry, max_t) else {
                return Verdict::Miss;
            };
            let travel = motion * entry;
            let witness = self
                .a
                .shifted(travel)
                .nearest(simd, &self.b, DVec3::ZERO, self.near());
            Verdict::Hit(Arrival::after(t, travel, Touch::apart(witness)))
        }
    }

    #[inline(always)]
    pub fn first_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Option<Arrival> {
        if self.is_sharp() {
            self.sharp_touch(simd, motion, max_t)
        } else {
            self.rounded_touch(simd, motion, max_t)
        }
    }

    fn sharp_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Option<Arrival> {
        let (times, axis) = self.passage(simd, motion, window(max_t))?;
        if times.low <= 0.0 {
            return self.starting_touch(simd, f64::INFINITY);
        }
        let (t, travel) = (in_time(times.low, max_t)?, motion * times.low);
        Some(Arrival::after(
            t,
            travel,
            Touch::at(
                self.meeting_point::<S, false>(simd, travel, axis),
                unit(axis),
            ),
        ))
    }

    fn rounded_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Option<Arrival> {
        let speed = abs_sum(motion);
        if speed == 0.0 {
            return self.starting_touch(simd, 0.0);
        }
        let entry = self.entry(simd, motion, self.rounded_window(speed, max_t));
        if entry * speed <= self.near() {
            // The margin covers any disagreement between the two kernels, which could otherwise
            // each leave a touch to the other.
            let start = self.starting_touch(simd, self.near());
            if start.is_some() || entry < 0.0 {
                return start;
            }
        }
        let (t, travel) = (in_time(entry, max_t)?, motion * entry);
        Some(Arrival::after(
            t,
            travel,
            self.shifted(travel).any_touch(simd, f64::INFINITY)?,
        ))
    }

    /// An entry that is `near` the start counts as a touch there, whatever `max_t` is.
    #[inline(always)]
    fn rounded_window(&self, speed: f64, max_t: f32) -> Span {
        Span::new(0.0, window(max_t).high + self.near() / speed)
    }

    #[inline(always)]
    fn starting_touch<S: Simd>(&self, simd: S, margin: f64) -> Option<Arrival> {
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
