//! First and last contact, as A moves in a straight line.

use glam::DVec3;

use super::{Against, Pair, Touch};
use crate::kernel::cores::Core;
use crate::kernel::entry::Course;
use crate::kernel::nearest::Witness;
use crate::kernel::slabs::Passage;
use crate::math::{EPSILON, Span, abs_sum, min};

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

impl<A: Against<B>, B: Core> Pair<A, B> {
    #[inline(always)]
    pub fn first_touch(&self, motion: DVec3, max_t: f32) -> Option<Arrival> {
        // Wide enough for every time that rounds to `max_t` or less.
        let window = Span::new(
            0.0,
            f64::from(max_t) * (1.0 + EPSILON) + f64::from(f32::MIN_POSITIVE),
        );
        if self.is_sharp() {
            self.sharp_arrival(motion, window, max_t)
        } else {
            self.rounded_arrival(motion, window, max_t)
        }
    }

    #[inline(never)]
    fn sharp_arrival(&self, motion: DVec3, window: Span, max_t: f32) -> Option<Arrival> {
        let passage = self.fold(Passage::new(motion, window));
        if passage.is_empty() {
            return None;
        }
        if passage.enter() <= 0.0 {
            return self.starting_touch(f64::INFINITY);
        }
        let t = in_time(passage.enter(), max_t)?;
        let (travel, normal) = (motion * passage.enter(), passage.normal());
        let b = self.meeting_point(travel, normal);
        let touch = Touch {
            witness: Witness { a: b - travel, b },
            normal,
            gap: 0.0,
        };
        Some(Arrival {
            t,
            touch,
            started_overlapping: false,
        })
    }

    #[inline(always)]
    fn rounded_arrival(&self, motion: DVec3, window: Span, max_t: f32) -> Option<Arrival> {
        let speed = abs_sum(motion);
        if speed == 0.0 {
            return self.starting_touch(0.0);
        }
        let entry = self.entry(motion, window);
        if entry * speed <= self.near() {
            // The margin covers any disagreement between the two kernels, which could otherwise
            // each leave a touch to the other.
            let start = self.starting_touch(self.near());
            if start.is_some() || entry < 0.0 {
                return start;
            }
        }
        let (t, travel) = (in_time(entry, max_t)?, motion * entry);
        let mut touch = self.shifted(travel).touch(f64::INFINITY)?;
        touch.witness.a -= travel;
        Some(Arrival {
            t,
            touch,
            started_overlapping: false,
        })
    }

    #[inline(never)]
    fn starting_touch(&self, margin: f64) -> Option<Arrival> {
        Some(Arrival {
            t: 0.0,
            touch: self.touch(margin)?,
            started_overlapping: true,
        })
    }

    /// For a pair that is not sharp, and a motion that is not zero.
    #[inline(never)]
    pub fn entry(&self, motion: DVec3, window: Span) -> f64 {
        self.a.entry(
            &self.b,
            &Course {
                motion,
                radius: self.radius,
                window,
                size: self.size,
            },
        )
    }

    #[inline(never)]
    pub fn passage(&self, motion: DVec3) -> Passage {
        self.fold(Passage::new(motion, Span::EVERYTHING))
    }

    /// The last time of contact, for shapes that touch at some time.
    pub fn last_touch(&self, motion: DVec3) -> f64 {
        if motion == DVec3::ZERO {
            f64::INFINITY
        } else if self.is_sharp() {
            self.passage(motion).exit
        } else {
            -self.entry(-motion, Span::EVERYTHING)
        }
    }
}
