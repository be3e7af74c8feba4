//! First and last contact, as A moves in a straight line.

use fearless_simd::Simd;
use glam::DVec3;

use super::{Against, Pair, Touch};
use crate::kernel::cores::Core;
use crate::kernel::entry::{Course, Landing};
use crate::kernel::nearest::Witness;
use crate::kernel::slabs::{Fold, Passage};
use crate::kernel::tolerance::NEAR;
use crate::math::{EPSILON, Span, l1_norm, min, outlined, unit};

#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub t: f32,
    /// Its witness points are where they lie at the start.
    pub touch: Touch,
    pub started_overlapping: bool,
}

/// What [`Pair::quick_touch`] finds.
pub(crate) enum Outlook {
    Miss,
    Hit(Arrival),
    /// The line of the motion entered before the start, so the shapes touch there or never.
    Past,
    Unsure,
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
    pub fn quick_touch<S: Simd>(&self, simd: S, motion: DVec3, max_t: f32) -> Outlook {
        // Only a skin rounds a pair that is searched, and the others are seldom sharp.
        if const { A::NEEDS_GUESS } {
            if !self.is_sharp() {
                return Outlook::Unsure;
            }
            let Some((times, axis)) = self.inline_passage(simd, motion, window(max_t)) else {
                return Outlook::Miss;
            };
            if times.low <= 0.0 {
                return Outlook::Past;
            }
            let Some(t) = in_time(times.low, max_t) else {
                return Outlook::Miss;
            };
            let travel = motion * times.low;
            let point = self.meeting_point::<S, true>(simd, travel, axis);
            Outlook::Hit(Arrival::after(t, travel, Touch::at(point, unit(axis))))
        } else {
            let speed = l1_norm(motion);
            if !self.has_clear_radius() || speed == 0.0 {
                return Outlook::Unsure;
            }
            let course = self.course(motion, self.rounded_window(speed, max_t));
            let (entry, trace) = self.a.entry(simd, &self.b, &course);
            if entry * speed <= self.near() {
                return if entry < 0.0 {
                    Outlook::Past
                } else {
                    Outlook::Unsure
                };
            }
            let Some(t) = in_time(entry, max_t) else {
                return Outlook::Miss;
            };
            let travel = motion * entry;
            match self.landed::<S, true>(simd, travel, trace()) {
                Some(touch) => Outlook::Hit(Arrival::after(t, travel, touch)),
                None => Outlook::Unsure,
            }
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
            return self.past_touch(simd);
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
        let speed = l1_norm(motion);
        if speed == 0.0 {
            return self.starting_touch(simd, 0.0);
        }
        let (entry, landing) = self.entry(simd, motion, self.rounded_window(speed, max_t));
        if entry * speed <= self.near() {
            let start = self.past_touch(simd);
            if start.is_some() || entry < 0.0 {
                return start;
            }
        }
        let (t, travel) = (in_time(entry, max_t)?, motion * entry);
        let touch = match self.landed::<S, false>(simd, travel, landing) {
            Some(touch) => touch,
            None => self.shifted(travel).any_touch(simd, f64::INFINITY)?,
        };
        Some(Arrival::after(t, travel, touch))
    }

    /// The touch once A has gone `travel`, if the cores are then so nearly a radius apart that
    /// their offset needs no root to make it a normal.
    #[inline(always)]
    fn landed<S: Simd, const HOT: bool>(
        &self,
        simd: S,
        travel: DVec3,
        landing: Option<Landing>,
    ) -> Option<Touch> {
        let Landing { point, offset } = match landing {
            Some(landing) => landing,
            None if A::NEEDS_GUESS => return None,
            None => {
                let witness = self.shifted(travel).witness::<S, HOT>(simd, DVec3::ZERO);
                Landing {
                    point: witness.b,
                    offset: witness.offset(),
                }
            }
        };
        let normal = offset * (1.0 / self.radius);
        let is_unit = (normal.length_squared() - 1.0).abs() <= NEAR;
        (is_unit && self.has_clear_radius()).then_some(Touch {
            witness: Witness {
                a: point + offset,
                b: point,
            },
            normal,
            gap: self.radius,
        })
    }

    /// An entry that is `near` the start counts as a touch there, whatever `max_t` is.
    #[inline(always)]
    fn rounded_window(&self, speed: f64, max_t: f32) -> Span {
        Span::new(0.0, window(max_t).high + self.near() / speed)
    }

    /// The touch at the start, for a line that has entered by then.
    #[inline(always)]
    pub fn past_touch<S: Simd>(&self, simd: S) -> Option<Arrival> {
        // The margin covers any disagreement between the entry and the distance, which could
        // otherwise each leave a touch to the other.
        let margin = if self.is_sharp() {
            f64::INFINITY
        } else {
            self.near()
        };
        self.starting_touch(simd, margin)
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
    pub fn entry<S: Simd>(&self, simd: S, motion: DVec3, window: Span) -> (f64, Option<Landing>) {
        outlined!(simd, {
            let course = self.course(motion, window);
            let (t, trace) = self.a.entry(simd, &self.b, &course);
            (t, if t <= window.high { trace() } else { None })
        })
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
            -self.entry(simd, -motion, Span::EVERYTHING).0
        }
    }
}
